package search

import (
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/infer"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

const (
	// A list is shown as a board if it fills a square whose side is within these bounds.
	minBoardSide, maxBoardSide = 3, 10
	// recentMoveCount is the number of moves in Position.RecentHistory.
	recentMoveCount = 9
	// maxFrameMoves limits the moves whose boards a Route shows.
	maxFrameMoves = 100
)

// buildBoard returns list, the value of fact, as a board, or nil if its length is not suitable.
// A 0 is an empty cell.
func buildBoard(printer i18n.Printer, fact *kb.Fact, list value.Value) view.Board {
	items := list.Items()
	side := int(math.Sqrt(float64(len(items))))
	if side < minBoardSide || side > maxBoardSide || side*side != len(items) {
		return nil
	}
	itemSpec := fact.FormatSpec
	itemSpec.Type = itemSpec.Type.ItemType()
	cells := make([]string, len(items))
	for i, item := range items {
		cells[i] = value.SanitizeLine(printer.FormatValue(&itemSpec, item))
		if cells[i] == "0" {
			cells[i] = "·"
		}
	}
	return slices.Collect(slices.Chunk(cells, side))
}

// buildSoleBoard returns state as a board if that is its only variable, and otherwise nil.
func buildSoleBoard(printer i18n.Printer, spec *kb.Search, state infer.State) view.Board {
	if len(spec.State) != 1 {
		return nil
	}
	return buildBoard(printer, spec.State[0], state[0])
}

// buildState returns the view of state, in which a square list is a board and any other fact a
// labeled variable.
func buildState(printer i18n.Printer, spec *kb.Search, state infer.State) (result view.State) {
	for i, fact := range spec.State {
		variable := view.StateVariable{Label: fact.GetTitle(printer.Lang)}
		switch board := buildBoard(printer, fact, state[i]); {
		case !state[i].IsConcrete():
			variable.IsUnknown = true
			variable.Text = printer.Sprintf(catalog.NotKnown)
		case board != nil:
			result.Boards = append(result.Boards, board)
			continue
		case spec.Places[fact]:
			variable.IsPlace = true
			variable.Text = printer.FormatNumber(state[i])
			variable.TokenCount = countTokens(state[i])
		default:
			variable.Text = printer.FormatValue(&fact.FormatSpec, state[i])
		}
		result.Variables = append(result.Variables, variable)
	}
	return result
}

// countTokens returns marking as an integer, or -1 if it is negative or fractional.
func countTokens(marking value.Value) int64 {
	if count, isInteger := marking.Int64(); isInteger && count >= 0 {
		return count
	}
	return -1
}

// BuildPosition returns the view of position, which belongs to the search spec.
func BuildPosition(printer i18n.Printer, spec *kb.Search, position infer.Position) view.Position {
	applied := position.AppliedMoves
	result := view.Position{
		State:        buildState(printer, spec, position.State),
		AppliedCount: len(applied),
		History:      printer.FormatMoves(spec, applied),
		TerminalText: printer.FormatTerminalState(position),
		IsScored:     !position.Score.IsZero(),
	}
	if len(applied) > recentMoveCount {
		result.RecentHistory = "… → " + printer.FormatMoves(spec, applied[len(applied)-recentMoveCount:])
	} else if len(applied) > 0 {
		result.RecentHistory = result.History
	}
	for i, status := range position.MoveStatuses {
		move := value.Int(int64(i))
		result.Moves = append(result.Moves, view.Move{Value: move, Text: printer.FormatAvailableMove(spec, position, move), IsCandidate: !status.IsFalse()})
	}
	return result
}

// BuildRoute returns the view of report, the result of a search of spec that explanation explains.
func BuildRoute(printer i18n.Printer, spec *kb.Search, report *Report, explanation *view.Tree) view.Route {
	route := view.Route{Headline: explanation.Text, IsError: explanation.Kind == view.ErrorNode}
	start := buildSoleBoard(printer, spec, report.Start)
	if start == nil || !report.Found || !slices.Contains(algorithm.PathMethods, report.Method) {
		for _, node := range explanation.Children() {
			route.Details = append(route.Details, node.Text)
		}
		return route
	}
	shownSteps := report.Path[:min(len(report.Path), maxFrameMoves)]
	route.OmittedCount = len(report.Path) - len(shownSteps)
	route.Frames = []view.RouteFrame{{Caption: printer.Sprintf(catalog.StartCaption), Board: start}}
	for i, step := range shownSteps {
		caption := printer.FormatInt(i+1) + ". " + printer.FormatMove(spec, step.Move)
		route.Frames = append(route.Frames, view.RouteFrame{Caption: caption, Board: buildSoleBoard(printer, spec, step.State)})
	}
	return route
}

// BuildComparison returns a table with a row for each of reports, searches of spec by different
// methods.
func BuildComparison(printer i18n.Printer, spec *kb.Search, reports []*Report) figure.Table {
	table := figure.Table{Columns: []figure.Column{
		{Title: printer.Sprintf(catalog.ColumnMethod)},
		{Title: printer.Sprintf(catalog.ColumnResult)},
		{Title: printer.Sprintf(catalog.ColumnMoves), Numeric: true},
		{Title: printer.Sprintf(catalog.ColumnCost), Numeric: true},
		{Title: printer.Sprintf(catalog.ColumnExpanded), Numeric: true},
	}}
	for _, report := range reports {
		outcome, ok := i18n.SearchResultNames[report.FailureCode(spec)]
		if !ok {
			outcome = catalog.LiveFailed
		}
		moveCount, cost := "–", "–"
		if report.Found {
			moveCount = printer.FormatInt(len(report.Path))
			cost = printer.FormatNumber(report.Path.Cost())
		}
		methodName := printer.Sprintf(i18n.SearchMethodNames[report.Method])
		table.Rows = append(table.Rows, []string{methodName, printer.Sprintf(outcome), moveCount, cost, printer.FormatInt(int(report.Expanded))})
	}
	return table
}
