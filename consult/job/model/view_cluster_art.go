package model

import (
	"fmt"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/classic"
)

// maxVigilancePhases limits the tests of one sample that have a phase. The last test always has one.
const maxVigilancePhases = 6

var artOutcomeMessages = map[classic.ARTOutcome]catalog.Message{
	classic.BoxUnchanged: catalog.ARTUnchanged, classic.BoxExpanded: catalog.ARTExpanded,
	classic.ClusterAdded: catalog.ARTAdded, classic.ClusterLimitReached: catalog.ARTFull,
}

func (c *clusterCapture) buildARTPhases() []job.Phase {
	candidates := c.ART.Candidates
	testCount := 1 + slices.IndexFunc(candidates, func(candidate classic.Candidate) bool { return candidate.Resonates })
	if testCount == 0 {
		testCount = len(candidates)
	}
	phases := []job.Phase{{
		Name: catalog.ClusterCompetePhase, Caption: c.describeChoice,
		Panes: append(c.buildPanes(c.PreviousState, candidates[0].Cluster), c.newVigilancePane(0)),
	}}
	for index := range testCount {
		if index >= maxVigilancePhases-1 && index < testCount-1 {
			continue
		}
		phases = append(phases, job.Phase{
			Name:    catalog.ClusterVigilancePhase,
			Caption: func(printer i18n.Printer) string { return c.describeTest(printer, index) },
			Panes:   append(c.buildPanes(c.PreviousState, candidates[index].Cluster), c.newVigilancePane(index+1)),
		})
	}
	cluster := c.ART.Cluster
	for _, removed := range c.ART.RemovedClusters {
		if removed < c.ART.Cluster {
			cluster--
		}
	}
	return append(phases, job.Phase{
		Name: catalog.ClusterLearnPhase, Caption: c.describeOutcome,
		Panes: append(c.buildPanes(&c.State, cluster), c.newVigilancePane(testCount)),
	})
}

func (c *clusterCapture) describeChoice(printer i18n.Printer) string {
	first := c.ART.Candidates[0]
	return printer.Sprintf(catalog.ARTChosen, c.Row+1, first.Cluster+1, first.Overlap, classic.ChoiceBias, first.WeightNorm, first.Activation)
}

// describeTest shows the computation of the vigilance test of the candidate at index.
func (c *clusterCapture) describeTest(printer i18n.Printer, index int) string {
	candidate, message := c.ART.Candidates[index], catalog.ARTFailed
	if candidate.Resonates {
		message = catalog.ARTPassed
	}
	text := printer.Sprintf(message, candidate.Cluster+1, candidate.Overlap, candidate.PatternNorm, candidate.ComputeMatch(), c.Vigilance)
	if skippedCount := index + 1 - maxVigilancePhases; skippedCount > 0 {
		return printer.Sprintf(catalog.ARTSkipped, skippedCount, text)
	}
	return text
}

func (c *clusterCapture) describeOutcome(printer i18n.Printer) string {
	text := printer.Sprintf(artOutcomeMessages[c.ART.Outcome], c.ART.Cluster+1, c.Row+1)
	if removedCount := len(c.ART.RemovedClusters); removedCount > 0 {
		return printer.Sprintf(catalog.ARTRemoved, text, removedCount)
	}
	return text
}

// newVigilancePane lists the candidates in the order of testing, with the first testCount results.
func (c *clusterCapture) newVigilancePane(testCount int) job.Localizer[view.Pane] {
	const maxRowCount = 6
	return job.NewPane(catalog.ClusterVigilancePhase, view.TopSideRegion, func(printer i18n.Printer) view.Content {
		lines := view.Lines{{{Text: printer.Sprintf(catalog.ARTTableHeading), Tone: view.MutedTone}, {Text: fmt.Sprintf(" ρ=%g", c.Vigilance), Tone: view.AccentTone}}}
		startIndex := max(0, testCount-maxRowCount)
		for index := startIndex; index < min(len(c.ART.Candidates), startIndex+maxRowCount); index++ {
			candidate := c.ART.Candidates[index]
			line := view.Line{formatClusterKey(candidate.Cluster), {Text: fmt.Sprintf(" %.3f", candidate.Activation)}}
			if index < testCount {
				line = append(line, formatTestResult(printer, candidate)...)
			}
			lines = append(lines, line)
		}
		return lines
	})
}

func formatTestResult(printer i18n.Printer, candidate classic.Candidate) view.Line {
	result := view.Fragment{Text: "< " + printer.Sprintf(catalog.ARTReset), Tone: view.BadTone}
	if candidate.Resonates {
		result = view.Fragment{Text: "≥ " + printer.Sprintf(catalog.ARTResonance), Tone: view.GoodTone}
	}
	return view.Line{{Text: fmt.Sprintf(" %.3f ", candidate.ComputeMatch())}, result}
}
