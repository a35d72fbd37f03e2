package view

import "idss/kb/figure"

// A TrialLog lists the latest candidates of an optimization, the newest first. It shows as many as
// fit.
type TrialLog struct {
	figure.Table
	// Tones holds the tone of each row's outcome.
	Tones []Tone
}

// The indexes of the columns of a TrialLog that are not numbers.
const (
	TrialOutcomeColumn = 1
	TrialValuesColumn  = 2 // truncated if there is too little room
)

func (TrialLog) isContent() {}
