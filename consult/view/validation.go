package view

import "idss/kb/figure"

// A Validation compares a base's score with observed outcomes.
type Validation struct {
	Title string
	// Metrics holds the headline figures. Setup names the data, the bad outcome and the score.
	Metrics, Setup []ValidationField
	Warnings       []ValidationWarning
	Assumptions    []AssumptionGroup
	Panels         []ValidationPanel
}

// A ValidationField is a labeled text.
type ValidationField struct{ Label, Text string }

// A ValidationWarning is a sentence, with an optional list below it.
type ValidationWarning struct {
	Text    string
	Details []string
}

// A ValidationPanel is one analysis. Note says how to read it. Table may have no columns.
type ValidationPanel struct {
	Title, Note string
	Plot        figure.Plot
	Table       figure.Table
}
