package session

import (
	"time"

	"idss/kb/answer"
	"idss/kb/value"
)

// getTypedNotation returns the notation of an answer that the user types, at a prompt or in a flag.
func (sess *Session) getTypedNotation(percent answer.PercentNotation) answer.Notation {
	notation := answer.Notation{Percent: percent, AllowsArithmetic: true}
	if sess.Now != nil {
		year, month, day := sess.Now().Date()
		notation.Today = value.DateFromTime(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
	}
	return notation
}
