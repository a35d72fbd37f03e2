package search

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

const (
	// maxUntriedMoves limits the pruned or pending moves that are drawn under a node.
	maxUntriedMoves = 9
	// gameNodeBytes estimates the memory of a node of a snapshot.
	gameNodeBytes = 160
)

// A gameView builds the panes and the caption of one snapshot of a game search.
type gameView struct {
	algorithm.GameSnapshot
	spec *kb.Search
	// focusedCutoff is the node to keep in view if there is no Focus, or nil.
	focusedCutoff *algorithm.GameNode
}

func (v runViewer) captureGame(snapshot algorithm.GameSnapshot) job.Capture {
	g := gameView{snapshot, v.host.GetRef().Fact.Search(), nil}
	if snapshot.Focus == nil {
		g.focusedCutoff = findCutoff(&snapshot.Root)
	}
	stateTitle := catalog.GameFocusTitle
	if g.focusedCutoff != nil {
		snapshot.State = g.focusedCutoff.State
	} else if snapshot.Focus == nil {
		stateTitle = catalog.GameStartTitle
	}
	state := v.searcher.DecodeState(snapshot.State)
	buildPosition := func(printer i18n.Printer) view.Content {
		return view.Frontier{Current: buildState(printer, g.spec, state)}
	}
	phase := job.Phase{Caption: g.formatCaption, Panes: []job.Localizer[view.Pane]{
		job.WithFallback(job.NewPane(catalog.GameTreeTitle, view.MainRegion, g.buildDiagram), buildPosition),
		job.NewPane(stateTitle, view.TopSideRegion, buildPosition),
	}}
	return job.Capture{Phases: []job.Phase{phase}, ByteCount: (gameNodeBytes+len(snapshot.State))*countGameNodes(&snapshot.Root) + bytesPerKeyByte*len(snapshot.State)}
}

// findCutoff returns the first node at or below node that has pruned moves and recorded children, or
// nil.
func findCutoff(node *algorithm.GameNode) *algorithm.GameNode {
	if node.Kind == algorithm.SearchedNode && len(node.Untried) > 0 && len(node.Children) > 0 {
		return node
	}
	for i := range node.Children {
		if cutoff := findCutoff(&node.Children[i]); cutoff != nil {
			return cutoff
		}
	}
	return nil
}

func countGameNodes(node *algorithm.GameNode) int {
	count := 1
	for i := range node.Children {
		count += countGameNodes(&node.Children[i])
	}
	return count
}

func formatPlayer(node *algorithm.GameNode) string {
	if node.IsMaximizer {
		return "MAX"
	}
	return "MIN"
}

func (g gameView) formatCaption(printer i18n.Printer) string {
	focus := g.Focus
	switch {
	case g.Horizon == 0:
		return printer.Sprintf(catalog.GameStart)
	case focus == nil && g.Root.Kind == algorithm.OpenNode:
		return printer.Sprintf(catalog.GameSummary, g.Horizon, printer.FormatInt(g.CutoffCount), printer.FormatInt(g.PrunedCount))
	case focus == nil:
		return printer.Sprintf(catalog.GameIterationEnd, g.Horizon, i18n.FormatFloat(g.Root.Value), printer.FormatInt(g.CutoffCount), printer.FormatInt(g.PrunedCount))
	case focus.Kind == algorithm.OpenNode:
		return printer.Sprintf(catalog.GameEnter, g.Horizon, formatPlayer(focus), len(focus.Untried), i18n.FormatFloat(focus.Alpha), i18n.FormatFloat(focus.Beta))
	case len(focus.Untried) > 0:
		return printer.Sprintf(catalog.GameCutoff, formatPlayer(focus), i18n.FormatFloat(focus.Alpha), i18n.FormatFloat(focus.Beta), len(focus.Untried), len(focus.Untried)+focus.TriedCount)
	}
	message := map[algorithm.GameNodeKind]catalog.Message{
		algorithm.SearchedNode: catalog.GameBackUp, algorithm.LeafNode: catalog.GameLeaf, algorithm.TransposedNode: catalog.GameTransposed,
	}[focus.Kind]
	return printer.Sprintf(message, i18n.FormatFloat(focus.Value), formatPlayer(g.Parent), i18n.FormatFloat(g.Parent.Value), i18n.FormatFloat(g.Parent.Alpha), i18n.FormatFloat(g.Parent.Beta))
}

func (g gameView) buildDiagram(printer i18n.Printer) view.Content {
	root := g.buildNode(printer, &g.Root)
	root.EdgeLabel = ""
	if g.Horizon == 0 {
		root.Lines = []view.Fragment{{Text: printer.Sprintf(catalog.StartCaption)}}
	}
	return view.TreeDiagram{Root: root, Legend: printer.ListLegendEntries(catalog.GameLegend, catalog.DiagramLegend)}
}

func (g gameView) buildNode(printer i18n.Printer, node *algorithm.GameNode) *view.DiagramNode {
	isFocus := node.IsFocus || node == g.focusedCutoff
	result := &view.DiagramNode{EdgeLabel: g.formatMove(printer, node.MoveID), Lines: listGameNodeLines(node, isFocus), IsFocus: isFocus}
	if len(node.Children) == 0 && node.TriedCount > 0 {
		result.OmittedCount = node.TriedCount + len(node.Untried)
		return result
	}
	result.OmittedCount = node.TriedCount
	for i := range node.Children {
		result.Children = append(result.Children, g.buildNode(printer, &node.Children[i]))
		if node.Children[i].Kind != algorithm.OpenNode {
			result.OmittedCount--
		}
	}
	mark := view.Fragment{Text: "×", Tone: view.BadTone}
	if node.Kind == algorithm.OpenNode {
		mark = view.Fragment{Text: "·", Tone: view.MutedTone}
	}
	shownCount := min(len(node.Untried), maxUntriedMoves)
	for _, move := range node.Untried[:shownCount] {
		result.Children = append(result.Children, &view.DiagramNode{EdgeLabel: g.formatMove(printer, move.ID), Lines: []view.Fragment{mark}})
	}
	result.OmittedCount += len(node.Untried) - shownCount
	return result
}

func (g gameView) formatMove(printer i18n.Printer, moveID int) string {
	if moveID >= len(g.spec.Moves) {
		return ""
	}
	return printer.FormatMove(g.spec, value.Int(int64(moveID)))
}

// listGameNodeLines returns the player and the value of node, and its window if it is open or is a
// cut-off in focus.
func listGameNodeLines(node *algorithm.GameNode, isFocus bool) []view.Fragment {
	score := i18n.FormatFloat(node.Value)
	switch node.Kind {
	case algorithm.LeafNode:
		return []view.Fragment{{Text: score}}
	case algorithm.TransposedNode:
		return []view.Fragment{{Text: "≡" + score}}
	default:
	}
	label, relation := view.Fragment{Text: "▼", Tone: view.SeriesTone(1)}, "≤"
	if node.IsMaximizer {
		label, relation = view.Fragment{Text: "▲", Tone: view.SeriesTone(0)}, "≥"
	}
	switch {
	case node.Kind == algorithm.SearchedNode && len(node.Untried) == 0:
		label.Text += score
		return []view.Fragment{label}
	case node.TriedCount > 0:
		label.Text += relation + score
	}
	if node.Kind == algorithm.SearchedNode && !isFocus {
		return []view.Fragment{label}
	}
	return []view.Fragment{label, {Text: "α=" + i18n.FormatFloat(node.Alpha) + " β=" + i18n.FormatFloat(node.Beta), Tone: view.AccentTone}}
}
