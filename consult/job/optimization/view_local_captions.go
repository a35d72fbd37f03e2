package optimization

import (
	"math"
	"strconv"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

const (
	// maxCaptionValuesWidth and maxCaptionLabelWidth limit the named values and the objective's label
	// in a caption, in cells.
	maxCaptionValuesWidth = 60
	maxCaptionLabelWidth  = 18
	// probabilityDigitCount is the least number of significant digits of a probability or a draw.
	probabilityDigitCount = 3
)

func (s localSearchState) describeStart(printer i18n.Printer) string {
	move, message := s.getLastMove(), catalog.MoveStart
	if move.Number > 0 {
		message = catalog.MoveRestart
	}
	return printer.SprintfSpaced(message, strconv.Itoa(move.WalkerIndex+1), formatCaptionValues(printer, move.description), s.describeScore(printer, move.Proposal))
}

func formatCaptionValues(printer i18n.Printer, values value.LocalizedText) string {
	return i18n.Truncate(values[printer.Lang], maxCaptionValuesWidth)
}

func (s localSearchState) describeProposal(printer i18n.Printer) string {
	move := s.getLastMove()
	return printer.SprintfSpaced(catalog.MoveProposal, printer.FormatInt(int(move.Number)), formatCaptionValues(printer, move.description), s.describeEffect(printer, move))
}

// describeEffect states the change that decides move: that of the violation, or else that of the
// objective.
func (s localSearchState) describeEffect(printer i18n.Printer, move *loggedMove) string {
	label, objectives := s.formatCaptionLabel(printer), formatTransition(move.From.Objective, move.Proposal.Objective)
	switch {
	case math.IsNaN(move.Proposal.Objective):
		return printer.Sprintf(catalog.ScoreNotEvaluated)
	case move.changesViolation():
		return printer.SprintfSpaced(catalog.MoveViolation, formatTransition(move.From.Violation, move.Proposal.Violation))
	case move.IsWorse():
		return printer.SprintfSpaced(catalog.MoveWorse, label, objectives, formatShort(move.GetLoss()))
	case move.Outcome == metaheuristic.Improved:
		return printer.SprintfSpaced(catalog.MoveBetter, label, objectives, formatShort(-move.GetLoss()))
	}
	return printer.SprintfSpaced(catalog.MoveTied, label, formatShort(move.Proposal.Objective))
}

func (m *loggedMove) changesViolation() bool { return m.From.Violation != m.Proposal.Violation }

// hasDraw reports whether a random number decided m.
func (m *loggedMove) hasDraw() bool { return m.IsWorse() && m.Temperature > 0 }

// formatProbabilityAndDraw formats the probability and the draw of m so that their order is
// visible, and a probability just below 1 does not look certain.
func (m *loggedMove) formatProbabilityAndDraw() (probability, draw string) {
	probability, draw = formatDistinct(m.GetProbability(), m.GetDraw(), probabilityDigitCount)
	if probability == "1" {
		probability, _ = formatDistinct(m.GetProbability(), 1, probabilityDigitCount)
	}
	return probability, draw
}

func (s localSearchState) describeDecision(printer i18n.Printer) string {
	switch move := s.getLastMove(); {
	case move.Outcome == metaheuristic.RejectedViolation:
		return printer.Sprintf(catalog.DecideMoreViolation)
	case move.changesViolation():
		return printer.Sprintf(catalog.DecideLessViolation)
	case move.Outcome == metaheuristic.Improved:
		return printer.Sprintf(catalog.DecideImproved)
	case move.Outcome == metaheuristic.Tied:
		return printer.Sprintf(catalog.DecideTied)
	case !s.isAnnealing:
		return printer.Sprintf(catalog.DecideClimbWorse)
	case !move.hasDraw():
		return printer.Sprintf(catalog.DecideFrozen)
	default:
		return describeDraw(printer, move)
	}
}

func describeDraw(printer i18n.Printer, move *loggedMove) string {
	message := catalog.DecideRejectedWorse
	if move.IsAccepted() {
		message = catalog.DecideAcceptedWorse
	}
	probability, draw := move.formatProbabilityAndDraw()
	return printer.SprintfSpaced(message, formatShort(move.GetLoss()), formatShort(move.Temperature), probability, draw)
}

// A moveCounts counts moves, starting points excepted.
type moveCounts struct{ total, improved, tied, acceptedWorse int }

func countMoves(moves []*loggedMove) moveCounts {
	counts := map[metaheuristic.Outcome]int{}
	for _, move := range moves {
		counts[move.Outcome]++
	}
	return moveCounts{len(moves) - counts[metaheuristic.Started], counts[metaheuristic.Improved], counts[metaheuristic.Tied], counts[metaheuristic.AcceptedWorse]}
}

func (t moveCounts) countAccepted() int { return t.improved + t.tied + t.acceptedWorse }

func (s localSearchState) summarizeMoves(printer i18n.Printer) string {
	counts, last := countMoves(s.moves), s.getLastMove()
	walker, accepted, total := strconv.Itoa(last.WalkerIndex+1), strconv.Itoa(counts.countAccepted()), strconv.Itoa(counts.total)
	improved, tied := strconv.Itoa(counts.improved), strconv.Itoa(counts.tied)
	if !s.isAnnealing {
		return printer.SprintfSpaced(catalog.ClimbSummary, walker, accepted, total, improved, tied)
	}
	return printer.SprintfSpaced(catalog.AnnealSummary, formatShort(last.Temperature), walker, accepted, total, improved, tied, strconv.Itoa(counts.acceptedWorse))
}
