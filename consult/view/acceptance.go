package view

// An AcceptanceTest draws a random number against a probability, on a bar from 0 to 1.
type AcceptanceTest struct {
	// Header is shown above the bar, and Footer below it.
	Header, Footer Lines
	// Probability is the length of the bar's accepting part, or NaN if it is not known yet.
	Probability float64
	// Draw is the random number, or NaN if none was drawn.
	Draw                                float64
	DrawLabel, AcceptLabel, RejectLabel string
}

func (AcceptanceTest) isContent() {}
