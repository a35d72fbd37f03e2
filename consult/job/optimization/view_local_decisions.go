package optimization

import (
	"math"
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/metaheuristic"
)

// buildMoveTable lists the moves, the latest first.
func (s localSearchState) buildMoveTable(printer i18n.Printer) view.Content {
	var tones []view.Tone
	table := figure.Table{Columns: []figure.Column{
		{Title: "#", Numeric: true}, {Title: printer.Sprintf(catalog.ColumnMoveOutcome)}, {Title: printer.Sprintf(catalog.ColumnMoveChange)},
		{Title: s.formatScoreLabel(printer), Numeric: true}, {Title: "Δ", Numeric: true},
	}}
	if s.isAnnealing {
		table.Columns = append(table.Columns, figure.Column{Title: "p", Numeric: true}, figure.Column{Title: "u", Numeric: true})
	}
	for i, move := range slices.Backward(s.moves) {
		isPending := s.isPending && i == len(s.moves)-1
		outcome := move.formatOutcome(printer)
		if isPending {
			outcome = view.Fragment{Text: "?", Tone: view.FocusTone}
		}
		row := s.formatMoveRow(printer, move, outcome.Text, isPending)
		tones = append(tones, outcome.Tone)
		table.Rows = append(table.Rows, row[:len(table.Columns)])
	}
	return view.TrialLog{Table: table, Tones: tones}
}

func (s localSearchState) formatMoveRow(printer i18n.Printer, move *loggedMove, outcome string, isPending bool) []string {
	var probability, draw string
	switch {
	case isPending:
	case move.hasDraw():
		probability, draw = move.formatProbabilityAndDraw()
	case move.Outcome != metaheuristic.Started:
		probability = formatShort(move.GetProbability())
	}
	return []string{printer.FormatInt(int(move.Number)), outcome, move.description[printer.Lang], formatShort(s.getScore(move.Proposal)), move.formatLoss(), probability, draw}
}

var outcomeStyles = map[metaheuristic.Outcome]struct {
	name catalog.Message
	tone view.Tone
}{
	metaheuristic.Started:           {catalog.OutcomeStarted, view.PlainTone},
	metaheuristic.Improved:          {catalog.OutcomeImproved, view.GoodTone},
	metaheuristic.Tied:              {catalog.OutcomeTied, view.GoodTone},
	metaheuristic.AcceptedWorse:     {catalog.OutcomeByChance, view.WarningTone},
	metaheuristic.RejectedWorse:     {catalog.OutcomeWorse, view.BadTone},
	metaheuristic.RejectedViolation: {catalog.OutcomeMoreViolation, view.BadTone},
}

func (m *loggedMove) formatOutcome(printer i18n.Printer) view.Fragment {
	style := outcomeStyles[m.Outcome]
	if m.IsAccepted() && m.changesViolation() {
		style.name = catalog.OutcomeLessViolation
	}
	return view.Fragment{Text: printer.Sprintf(style.name), Tone: style.tone}
}

// buildDecisionPane shows how the focused move is decided, and the acceptance rate.
func (s localSearchState) buildDecisionPane(printer i18n.Printer) view.Pane {
	title := printer.SprintfSpaced(catalog.PaneMoveDecision, printer.FormatInt(int(s.focusedMove.Number)))
	if s.focusedMove.Outcome == metaheuristic.Started {
		title = printer.Sprintf(catalog.PaneStartPoint)
	}
	return view.Pane{Title: title, Region: view.TopSideRegion, BuildContent: func(int) view.Content {
		footer := view.Lines{s.formatDecision(printer), s.formatAcceptanceRate(printer)}
		if s.isAnnealing {
			return s.buildAcceptanceTest(printer, footer)
		}
		return append(view.Lines{{{Text: "Δ = " + s.focusedMove.formatLoss()}}}, footer...)
	}}
}

// formatLoss formats Δ, or returns a dash if the objective does not decide m.
func (m *loggedMove) formatLoss() string {
	if m.Outcome == metaheuristic.Started || m.changesViolation() {
		return formatShort(math.NaN())
	}
	return formatShort(m.GetLoss())
}

func (s localSearchState) buildAcceptanceTest(printer i18n.Printer, footer view.Lines) view.AcceptanceTest {
	move, formula := s.focusedMove, "p = exp(−Δ/T)"
	test := view.AcceptanceTest{
		Footer: footer, Probability: move.GetProbability(), Draw: math.NaN(),
		AcceptLabel: printer.Sprintf(catalog.ZoneAccept), RejectLabel: printer.Sprintf(catalog.ZoneReject),
	}
	switch {
	case s.isPending || move.Outcome == metaheuristic.Started:
		test.Probability = math.NaN()
		formula = "p = ?"
	case move.hasDraw():
		probability, draw := move.formatProbabilityAndDraw()
		formula += " = " + probability
		test.Draw = move.GetDraw()
		test.DrawLabel = "u = " + draw
	default:
		formula = "p = " + formatShort(test.Probability)
	}
	test.Header = view.Lines{
		{{Text: "T = " + formatShort(move.Temperature), Tone: view.WarningTone}, {Text: "  Δ = " + move.formatLoss()}},
		{{Text: formula}},
	}
	return test
}

// formatDecision states whether the focused move was accepted and why, once that is decided.
func (s localSearchState) formatDecision(printer i18n.Printer) view.Line {
	move := s.focusedMove
	if s.isPending || move.Outcome == metaheuristic.Started {
		return nil
	}
	decision := move.formatOutcome(printer)
	comparison, message := "✗ u ≥ p", catalog.OutcomeRejected
	if move.IsAccepted() {
		comparison, message = "✓ u < p", catalog.OutcomeAccepted
	}
	if move.hasDraw() {
		decision.Text = comparison
	}
	decision.Text = printer.Sprintf(message, decision.Text)
	return view.Line{decision}
}

func (s localSearchState) formatAcceptanceRate(printer i18n.Printer) view.Line {
	counts := countMoves(s.listDecidedMoves())
	if counts.total == 0 {
		return nil
	}
	percentage := strconv.Itoa(int(math.Round(100*float64(counts.countAccepted())/float64(counts.total)))) + "%"
	return view.Line{{Text: printer.SprintfSpaced(catalog.AcceptanceRate, strconv.Itoa(counts.countAccepted()), strconv.Itoa(counts.total), percentage), Tone: view.MutedTone}}
}
