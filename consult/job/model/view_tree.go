package model

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	"idss/kb/method"
	"idss/kb/method/tree"
	"idss/kb/value"
)

const (
	// maxPruningPhases limits the prunings that a traced step shows one by one.
	maxPruningPhases = 32
	// treeNodeBytes estimates the memory of a node of a snapshot, without its class counts.
	treeNodeBytes = 256
	// gainBarWidth is the length of the longest bar of gain, in cells.
	gainBarWidth = 6
)

// A treeViewer is the job.RunViewer of a decision tree.
type treeViewer struct {
	runViewer
	isTracing bool
}

// A treeView builds the panes and the caption of one phase.
type treeView struct {
	*tree.Snapshot
	spec *jobspec.Model
	// nodeCount is the number of nodes that exist in the phase.
	nodeCount int
	// appliedPrunings holds the prunings made before the phase.
	appliedPrunings []tree.Pruning
	focusIndex      int // -1 if there is no focus
}

func (v *treeViewer) SetTracing(isEnabled bool) {
	v.isTracing = isEnabled
	v.training.GetTreeRun().SetTracing(isEnabled)
}

// Capture shows each split of a traced level and, when the run has ended, each pruning.
func (v *treeViewer) Capture() job.Capture {
	snapshot := v.training.GetTreeRun().TakeSnapshot()
	current := treeView{&snapshot, v.training.Spec, 2*snapshot.LeafCount - 1, nil, -1}
	var phases []job.Phase
	for _, split := range snapshot.Splits {
		phases = append(phases, current.buildSplitPhase(split))
	}
	if v.isTracing && len(snapshot.Prunings) <= maxPruningPhases {
		for i := range snapshot.Prunings {
			phases = append(phases, current.buildPruningPhase(i))
		}
	}
	if hasEnded := v.training.Progress().StopReason != method.Running; hasEnded || phases == nil {
		current.appliedPrunings = snapshot.Prunings
		summary := job.Phase{Caption: current.formatSummary, Panes: append(current.buildPanes(), job.MovePanes(v.captureSummaryPanes(), view.TopSideRegion)...)}
		if phases != nil {
			summary.Name = catalog.DecisionResultPhase
		}
		phases = append(phases, summary)
	}
	classCount := len(snapshot.Nodes[0].ClassCounts)
	return job.Capture{Phases: phases, ByteCount: len(snapshot.Nodes)*(treeNodeBytes+8*classCount) + 8*classCount*classCount + len(phases)<<10}
}

func (t treeView) buildPanes() []job.Localizer[view.Pane] {
	return []job.Localizer[view.Pane]{job.NewPane(catalog.DecisionTreeTitle, view.MainRegion, t.buildDiagram)}
}

func (t treeView) buildSplitPhase(split tree.Split) job.Phase {
	t.focusIndex = split.NodeIndex
	t.nodeCount = t.Nodes[split.NodeIndex].Yes + 2
	gainsPane := job.NewPane(catalog.DecisionGainsTitle, view.TopSideRegion, func(printer i18n.Printer) view.Content {
		return t.buildGainBars(printer, split.Candidates)
	})
	return job.Phase{Name: catalog.DecisionSplitPhase, Caption: t.formatSplit, Panes: append(t.buildPanes(), gainsPane)}
}

func (t treeView) buildPruningPhase(index int) job.Phase {
	pruning := t.Prunings[index]
	t.focusIndex = pruning.NodeIndex
	t.appliedPrunings = t.Prunings[:index]
	formatCaption := func(printer i18n.Printer) string {
		format := i18n.FormatApproximate
		return printer.Sprintf(catalog.DecisionPruning, t.formatByTargetType(printer, catalog.DecisionTotalGini, catalog.DecisionSquaredError),
			format(pruning.LeafLoss), format(t.Penalty), format(pruning.LeafLoss+t.Penalty),
			format(pruning.SubtreeLoss), pruning.LeafCount, format(t.Penalty), format(pruning.SubtreeLoss+float64(pruning.LeafCount)*t.Penalty))
	}
	return job.Phase{Name: catalog.DecisionPrunePhase, Caption: formatCaption, Panes: t.buildPanes()}
}

// formatByTargetType formats classification or regression, according to the type of the target.
func (t treeView) formatByTargetType(printer i18n.Printer, classification, regression catalog.Message) string {
	if t.Nodes[0].ClassCounts == nil {
		return printer.Sprintf(regression)
	}
	return printer.Sprintf(classification)
}

func (t treeView) formatSplit(printer i18n.Printer) string {
	node, format := t.Nodes[t.focusIndex], i18n.FormatApproximate
	yes, no := t.Nodes[node.Yes], t.Nodes[node.Yes+1]
	return printer.Sprintf(catalog.DecisionSplit, t.formatTest(printer, node.Test), t.formatByTargetType(printer, catalog.DecisionGini, catalog.DecisionVariance),
		format(node.Impurity), yes.Support, node.Support, format(yes.Impurity), no.Support, node.Support, format(no.Impurity), format(t.ComputeGain(t.focusIndex)))
}

func (t treeView) formatSummary(printer i18n.Printer) string {
	leafCount := printer.FormatInt(t.LeafCount)
	switch {
	case t.PrunedLeafCount == 0 && t.LeafCount == 1:
		return printer.Sprintf(catalog.DecisionStart, printer.FormatInt(t.Nodes[0].Support), t.formatByTargetType(printer, catalog.DecisionGini, catalog.DecisionVariance), i18n.FormatApproximate(t.Nodes[0].Impurity))
	case t.PrunedLeafCount == 0:
		return printer.Sprintf(catalog.DecisionGrowing, leafCount)
	case t.IsCrossValidated:
		return printer.Sprintf(catalog.DecisionPruned, printer.FormatInt(t.PrunedLeafCount), leafCount, i18n.FormatApproximate(t.Penalty),
			t.formatByTargetType(printer, catalog.DecisionTotalGiniUnit, catalog.DecisionSquaredErrorUnit))
	}
	return printer.Sprintf(catalog.DecisionUnvalidated, printer.FormatInt(t.PrunedLeafCount), leafCount)
}

// buildGainBars returns a bar for each of candidates, which are sorted by gain.
func (t treeView) buildGainBars(printer i18n.Printer, candidates []tree.Candidate) view.Content {
	var lines view.Lines
	for i, candidate := range candidates {
		name := value.SanitizeLine(t.spec.Inputs[candidate.Input].Name)
		if candidate.IsMissingIndicator {
			name = printer.Sprintf(catalog.DecisionIsMissing, name)
		}
		if candidate.IsAdjusted {
			name += "*"
		}
		barWidth, tone := 0, view.PlainTone
		if candidate.Gain > 0 {
			barWidth = countFilledCells(candidate.Gain/candidates[0].Gain, gainBarWidth)
		}
		if i == 0 {
			tone = view.AccentTone
		}
		lines = append(lines, view.Line{
			{Text: strings.Repeat("█", barWidth), Tone: tone},
			{Text: strings.Repeat("░", gainBarWidth-barWidth), Tone: view.FaintTone},
			{Text: " " + formatGain(candidate.Gain) + " " + name, Tone: tone},
		})
	}
	if slices.ContainsFunc(candidates, func(candidate tree.Candidate) bool { return candidate.IsAdjusted }) {
		lines = append(lines, view.Line{{Text: printer.Sprintf(catalog.DecisionAdjusted), Tone: view.MutedTone}})
	}
	return lines
}
