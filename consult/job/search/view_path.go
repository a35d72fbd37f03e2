package search

import (
	"fmt"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

// Estimates of the memory that a phase retains.
const (
	pathTreeBytes = 24 << 10
	// bytesPerKeyByte is the size of a decoded state, per byte of its key.
	bytesPerKeyByte = 64
)

var statusMarks = map[algorithm.NodeStatus]view.Fragment{
	algorithm.InFrontier: {Text: "○", Tone: view.AccentTone},
	algorithm.Expanded:   {Text: "●", Tone: view.PlainTone},
	algorithm.Duplicate:  {Text: "≡", Tone: view.MutedTone},
	algorithm.Discarded:  {Text: "×", Tone: view.MutedTone},
	algorithm.Goal:       {Text: "★", Tone: view.GoodTone},
}

var selectionCaptions = map[algorithm.Method]catalog.Message{
	algorithm.AStar: catalog.SearchSelectAStar, algorithm.Greedy: catalog.SearchSelectGreedy, algorithm.Climb: catalog.SearchSelectClimb,
	algorithm.Breadth: catalog.SearchSelectOldest, algorithm.Reach: catalog.SearchSelectOldest, algorithm.Depth: catalog.SearchSelectNewest,
}

// A pathView builds the panes and captions of one snapshot of a path search.
type pathView struct {
	algorithm.TreeSnapshot
	spec         *kb.Search
	searchMethod algorithm.Method
	progress     method.Progress
	state        infer.State
	nextStates   []infer.State
}

func (v runViewer) capturePathSearch(snapshots []algorithm.TreeSnapshot) (capture job.Capture) {
	for i, snapshot := range snapshots {
		p := pathView{snapshot, v.host.GetRef().Fact.Search(), v.searcher.Config.Method, v.searcher.Progress(), v.searcher.DecodeState(snapshot.State), nil}
		for _, entry := range snapshot.Next {
			p.nextStates = append(p.nextStates, v.searcher.DecodeState(entry.State))
		}
		phase := job.Phase{Caption: p.formatSummary, Panes: []job.Localizer[view.Pane]{
			job.WithFallback(job.NewPane(catalog.SearchTreeTitle, view.MainRegion, p.buildDiagram), p.buildFrontier),
			job.NewPane(catalog.LiveState, view.TopSideRegion, p.buildFrontier),
		}}
		if len(snapshots) > 1 {
			phase.Name = []catalog.Message{catalog.SearchSelectPhase, catalog.SearchExpandPhase}[i]
			phase.Caption = []job.Localizer[string]{p.formatSelection, p.formatExpansion}[i]
		}
		capture.Phases = append(capture.Phases, phase)
		capture.ByteCount += pathTreeBytes + bytesPerKeyByte*len(snapshot.State)*(1+len(snapshot.Next))
	}
	return capture
}

func (p pathView) usesEstimate() bool {
	return p.searchMethod == algorithm.AStar || p.searchMethod == algorithm.Greedy || p.searchMethod == algorithm.Climb
}

// formatPriority returns the quantity by which the method orders node, such as "f = g + h = 1 + 4 = 5".
func (p pathView) formatPriority(printer i18n.Printer, node *algorithm.TreeNode) string {
	g, h := i18n.FormatFloat(node.Cost), i18n.FormatFloat(node.Estimate)
	switch {
	case p.searchMethod == algorithm.AStar:
		return fmt.Sprintf("f = g + h = %s + %s = %s", g, h, i18n.FormatFloat(node.Cost+node.Estimate))
	case p.usesEstimate():
		return "h = " + h
	}
	return printer.Sprintf(catalog.SearchDepthValue, printer.FormatInt(node.Depth))
}

func (p pathView) formatSelection(printer i18n.Printer) string {
	return printer.Sprintf(selectionCaptions[p.searchMethod], p.formatPriority(printer, p.Focus))
}

func (p pathView) formatExpansion(printer i18n.Printer) string {
	if p.progress.StopReason != method.Running {
		return p.formatSummary(printer)
	}
	return printer.Sprintf(catalog.SearchExpansion, p.AddedCount+p.DuplicateCount, p.AddedCount, p.DuplicateCount, printer.FormatInt(p.FrontierSize))
}

func (p pathView) formatSummary(printer i18n.Printer) string {
	expandedCount := printer.FormatInt(int(p.progress.Work))
	switch {
	case p.progress.Steps == 0:
		return printer.Sprintf(catalog.SearchStart)
	case p.Focus.Status == algorithm.Goal:
		return printer.Sprintf(catalog.SearchGoalFound, printer.FormatInt(p.Focus.Depth), i18n.FormatFloat(p.Focus.Cost), expandedCount)
	}
	return printer.Sprintf(catalog.SearchSummary, expandedCount, printer.FormatInt(p.FrontierSize), p.formatPriority(printer, p.Focus))
}

func (p pathView) buildDiagram(printer i18n.Printer) view.Content {
	legend := printer.ListLegendEntries(catalog.SearchLegend)
	switch p.searchMethod {
	case algorithm.AStar:
		legend = append([]string{"f=g+h"}, legend...)
	case algorithm.Climb:
		legend = append(legend, printer.Sprintf(catalog.SearchLegendDiscarded))
	case algorithm.Breadth, algorithm.Depth, algorithm.Reach:
		legend = append(legend, printer.Sprintf(catalog.SearchLegendDepth))
	default:
	}
	legend = append(legend, printer.ListLegendEntries(catalog.DiagramLegend)...)
	return view.TreeDiagram{Root: p.buildNode(printer, p.Root), OmittedLevelCount: p.Root.Depth, Legend: legend}
}

func (p pathView) buildNode(printer i18n.Printer, node *algorithm.TreeNode) *view.DiagramNode {
	label := statusMarks[node.Status]
	if node.IsOnPath && p.Focus.Status == algorithm.Goal {
		label.Tone = view.GoodTone
	}
	switch {
	case node.Status == algorithm.Duplicate:
	case p.searchMethod == algorithm.AStar:
		label.Text += " " + i18n.FormatFloat(node.Cost+node.Estimate) + "=" + i18n.FormatFloat(node.Cost) + "+" + i18n.FormatFloat(node.Estimate)
	case p.usesEstimate():
		label.Text += " h=" + i18n.FormatFloat(node.Estimate)
	default:
		label.Text += " d=" + strconv.Itoa(node.Depth)
	}
	result := &view.DiagramNode{Lines: []view.Fragment{label}, OmittedCount: node.OmittedCount, IsFocus: node.IsFocus}
	if node.Depth > 0 {
		result.EdgeLabel = printer.FormatMove(p.spec, value.Int(int64(node.MoveID)))
	}
	for _, child := range node.Children {
		result.Children = append(result.Children, p.buildNode(printer, child))
	}
	return result
}

// buildFrontier returns the state of the focus, and the head of the frontier.
func (p pathView) buildFrontier(printer i18n.Printer) view.Content {
	frontier := view.Frontier{
		Current: buildState(printer, p.spec, p.state),
		Columns: []figure.Column{{Title: printer.Sprintf(catalog.ColumnState)}, {Title: "g", Numeric: true}},
	}
	if p.usesEstimate() {
		frontier.Columns = append(frontier.Columns, figure.Column{Title: "h", Numeric: true})
	}
	for i, next := range p.Next {
		entry := view.FrontierEntry{Board: buildSoleBoard(printer, p.spec, p.nextStates[i]), Costs: []string{i18n.FormatFloat(next.Cost)}}
		if entry.Board == nil {
			entry.Text = printer.FormatState(p.spec, p.nextStates[i], nil)
		}
		if p.usesEstimate() {
			entry.Costs = append(entry.Costs, i18n.FormatFloat(next.Estimate))
		}
		frontier.Next = append(frontier.Next, entry)
	}
	return frontier
}
