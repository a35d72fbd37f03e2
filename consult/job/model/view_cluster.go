package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
)

// A clusterViewer is the job.RunViewer of ART and of competitive learning.
type clusterViewer struct{ runViewer }

func (v clusterViewer) SetTracing(isEnabled bool) {
	v.training.GetClusterRun().SetSampleTracing(isEnabled)
}

// A clusterCapture holds what every phase of one step shows.
type clusterCapture struct {
	learner.ClusterSnapshot
	spec       *jobspec.Model
	projection learner.Projection
	isART      bool
	epochCount int
	// groups summarizes the clusters after the step, in the units of the data.
	groups []learner.Cluster
}

// Capture shows the clusters and, after a step of one sample, the competition for it.
func (v clusterViewer) Capture() job.Capture {
	run := v.training.GetClusterRun()
	c := &clusterCapture{
		ClusterSnapshot: run.TakeSnapshot(), spec: v.training.Spec, projection: run.Projection,
		isART: v.training.Config().Method() == learner.ART, epochCount: run.Progress().Steps,
		groups: v.training.TakeSnapshot().Clusters,
	}
	for i := range c.groups {
		c.groups[i].Centre = slices.Clone(c.groups[i].Centre[:min(len(c.spec.Inputs), maxClusterColumns)])
	}
	var phases []job.Phase
	switch {
	case c.PreviousState == nil:
		phases = []job.Phase{{Caption: c.describeEpoch, Panes: c.buildPanes(&c.State, noCluster)}}
	case c.isART:
		phases = c.buildARTPhases()
	default:
		phases = c.buildCompetitivePhases()
	}
	// Each of two states has two numbers for a position, and each cluster has a box, a score and a summary.
	const valuesPerCluster = 20 + maxClusterColumns
	positionCount := countValues(c.State.Members) + countValues(c.State.Trails) + len(c.State.Unseen)
	return job.Capture{Phases: phases, ByteCount: v.estimateClassicBytes(4*positionCount+valuesPerCluster*len(c.State.Boxes), len(phases))}
}

func (c *clusterCapture) describeEpoch(printer i18n.Printer) string {
	switch {
	case c.ART != nil:
		return printer.Sprintf(catalog.ARTEpoch, c.epochCount, printer.FormatInt(c.RowCount), c.Vigilance, len(c.State.Boxes))
	case c.Competitive != nil:
		return printer.Sprintf(catalog.CompetitiveEpoch, c.epochCount, printer.FormatInt(c.RowCount), c.Competitive.Rate)
	case c.isART:
		return printer.Sprintf(catalog.ARTStart, c.Vigilance)
	}
	return printer.Sprintf(catalog.CompetitiveStart, len(c.State.Boxes))
}

func (c *clusterCapture) buildCompetitivePhases() []job.Phase {
	trace := c.Competitive
	distancePane := job.NewPane(catalog.MemoryDistancePane, view.TopSideRegion, c.buildDistances)
	describeWinner := func(printer i18n.Printer) string {
		return printer.Sprintf(catalog.CompetitiveWon, trace.Winner+1, c.Row+1, trace.SquaredDistances[trace.Winner])
	}
	return []job.Phase{
		{Name: catalog.ClusterCompetePhase, Caption: describeWinner, Panes: append(c.buildPanes(c.PreviousState, trace.Winner), distancePane)},
		{Name: catalog.ClusterLearnPhase, Caption: c.describeMove, Panes: append(c.buildPanes(&c.State, trace.Winner), distancePane)},
	}
}

// describeMove shows the computation of the winner's update on the first axis for which the sample has a value.
func (c *clusterCapture) describeMove(printer i18n.Printer) string {
	winner, rate := c.Competitive.Winner, c.Competitive.Rate
	for i, axis := range c.projection.Axes {
		if math.IsNaN(c.Sample[i]) {
			continue
		}
		name := shortenName(formatClassicUnit(printer, c.spec, axis.Unit))
		before, after := c.PreviousState.Boxes[winner].Low[i], c.State.Boxes[winner].Low[i]
		return printer.Sprintf(catalog.CompetitiveMoved, winner+1, name, before, rate, c.Sample[i], before, after)
	}
	return printer.Sprintf(catalog.CompetitiveUnmoved, winner+1, rate)
}

// buildDistances lists the centres that are nearest to the sample.
func (c *clusterCapture) buildDistances(printer i18n.Printer) view.Content {
	const barWidth = 6
	distances := c.Competitive.SquaredDistances
	clusters := listIndexes(len(distances))
	slices.SortStableFunc(clusters, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	var lines view.Lines
	for _, cluster := range clusters[:min(len(clusters), maxRankedRows)] {
		bar := formatRatioBar(distances[cluster]/slices.Max(distances), barWidth)
		if cluster == c.Competitive.Winner {
			bar = "◂ " + printer.Sprintf(catalog.ClusterWinner)
		}
		lines = append(lines, view.Line{
			formatClusterKey(cluster), {Text: fmt.Sprintf(" %.4f ", distances[cluster])}, {Text: bar, Tone: view.SeriesTone(cluster)},
		})
	}
	return lines
}

// formatClusterKey returns the symbol and the number of the cluster at index.
func formatClusterKey(index int) view.Fragment {
	return view.Fragment{Text: fmt.Sprintf("%c%-2d", view.SeriesSymbol(index), index+1), Tone: view.SeriesTone(index)}
}
