package model

import (
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	learner "idss/kb/method/model"
)

const (
	// noCluster is the focus of a phase that has no sample.
	noCluster = -1
	// maxOutlinedClusters is the most clusters whose boxes and numbers are all drawn. More would hide
	// the rows.
	maxOutlinedClusters = 12
)

// buildPanes returns the map of state, in which the sample is joined to focusedCluster, and the table
// of the clusters.
func (c *clusterCapture) buildPanes(state *learner.ClusterState, focusedCluster int) []job.Localizer[view.Pane] {
	buildTable := func(printer i18n.Printer) view.Content {
		return view.Figures{buildClusterTable(printer, c.spec, c.groups)}
	}
	buildMap := func(printer i18n.Printer) view.Content { return c.buildMap(printer, state, focusedCluster) }
	// The table assigns every row, which would anticipate the sample's phases or ART's first epoch.
	tableRegion := view.TabRegion
	if focusedCluster == noCluster && len(state.Unseen) == 0 {
		tableRegion = view.SideRegion
	}
	return []job.Localizer[view.Pane]{
		job.WithFallback(job.NewPane(catalog.ClusterMapPane, view.MainRegion, buildMap), buildTable),
		job.NewPane(catalog.Groups, tableRegion, buildTable),
	}
}

func (c *clusterCapture) buildMap(printer i18n.Printer, state *learner.ClusterState, focusedCluster int) view.Scatter {
	axes := c.projection.Axes
	scatter := view.Scatter{X: c.buildAxis(printer, axes[0]), Y: view.ScatterAxis{Lo: -1, Hi: 1}}
	if len(axes) > 1 {
		scatter.Y = c.buildAxis(printer, axes[1])
	}
	if c.projection.UnitCount > len(axes) {
		scatter.X.Title = printer.Sprintf(catalog.ClusterAxisOfMany, scatter.X.Title, c.projection.UnitCount)
	}
	layers := []view.Layer{{Points: convertPositions(state.Unseen...), Tone: view.MutedTone}}
	for cluster, box := range state.Boxes {
		if c.isART && (len(state.Boxes) <= maxOutlinedClusters || cluster == focusedCluster) {
			isDotted := focusedCluster != noCluster && cluster != focusedCluster
			layers = append(layers, view.Layer{Points: outlineBox(box), Tone: view.SeriesTone(cluster), IsLine: true, IsDotted: isDotted})
		}
	}
	for cluster, members := range state.Members {
		layers = append(layers, view.Layer{Points: convertPositions(members...), Tone: view.SeriesTone(cluster), Symbol: view.SeriesSymbol(cluster)})
	}
	for _, trail := range state.Trails {
		layers = append(layers, view.Layer{Points: convertPositions(trail...), Tone: view.PlainTone, IsLine: true})
	}
	centres := buildCentreLayers(printer, state)
	if focusedCluster == noCluster {
		scatter.Layers = slices.Concat(layers, centres)
		return scatter
	}
	points := convertPositions(c.Sample, state.Boxes[focusedCluster].ComputeCentre())
	link := view.Layer{Points: points, Tone: view.FocusTone, IsLine: true, IsDotted: true}
	sample := view.Layer{Name: printer.Sprintf(catalog.ClusterRow, c.Row+1), Points: points[:1], Tone: view.SelectedTone, Symbol: '◉'}
	scatter.Layers = slices.Concat([]view.Layer{link}, layers, centres, []view.Layer{sample})
	return scatter
}

// buildAxis returns an axis that spans the data, so that it does not move during the run.
func (c *clusterCapture) buildAxis(printer i18n.Printer, axis learner.Axis) view.ScatterAxis {
	const margin = 1e-9 // keeps a row at either end inside, despite rounding
	title := shortenName(formatClassicUnit(printer, c.spec, axis.Unit))
	return view.ScatterAxis{Title: title, Lo: axis.Low, Hi: axis.Low + axis.Range*(1+margin)}
}

// buildCentreLayers marks each of the first nine centres with its number, and any other with a diamond.
func buildCentreLayers(printer i18n.Printer, state *learner.ClusterState) (layers []view.Layer) {
	for cluster, box := range state.Boxes {
		layer := view.Layer{Points: convertPositions(box.ComputeCentre()), Tone: view.SelectedTone, Symbol: '◆'}
		switch {
		case cluster < 9:
			layer.Symbol = '1' + rune(cluster)
		case cluster < maxOutlinedClusters:
			layer.Labels = []string{strconv.Itoa(cluster + 1)}
		}
		layers = append(layers, layer)
	}
	layers[0].Name = printer.Sprintf(catalog.ClusterCentre)
	return layers
}

// outlineBox returns a closed path around box, or nil if it is empty on an axis.
func outlineBox(box learner.Box) []figure.Point {
	low, high := box.Low, box.High
	if low[0] > high[0] || low[1] > high[1] {
		return nil
	}
	return convertPositions(low, learner.Position{high[0], low[1]}, high, learner.Position{low[0], high[1]}, low)
}

func convertPositions(positions ...learner.Position) []figure.Point {
	points := make([]figure.Point, len(positions))
	for i, position := range positions {
		points[i] = figure.Point{X: position[0], Y: position[1]}
	}
	return points
}
