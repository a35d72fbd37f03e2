package model

import (
	"math"
	"slices"

	"idss/kb/method/neural"
)

const (
	// MaxSnapshotUnits is the number of units of each layer that the snapshot of a large network holds.
	MaxSnapshotUnits = 16
	// maxSnapshotWeights is the number of weights above which a network is large.
	maxSnapshotWeights = 10_000
	// maxPlottedWeights limits the cost of evaluating a network at every point of a plot.
	maxPlottedWeights = 1200
	maxPlaneRows      = 300
)

// A NetworkSnapshot is a copy of the state of a layered network's training.
type NetworkSnapshot struct {
	Config neural.Config
	// LayerWidths holds the number of units in each layer, starting with the inputs.
	LayerWidths []int
	WeightCount int
	// Layers holds the current weights, or the best once training has stopped. For a large network it
	// holds only those between the first MaxSnapshotUnits units of each layer.
	Layers []neural.Layer
	// BestEpoch is the one-based epoch whose weights are kept, or 0 during the first.
	BestEpoch int
	// InputNames names the input units that Layers holds.
	InputNames []string
	Classes    []string
	// Trace records the last Step, or is nil if that was not traced. SampleRow is the index in the
	// data of its first sample, whose target is SampleTarget.
	Trace        *neural.UpdateTrace
	SampleRow    int
	SampleTarget float64
	// Plane is nil unless the network classifies two inputs or fits a number to one.
	Plane *Plane
}

// A Plane holds training rows in the two dimensions of the data: both inputs of a classifier, or the
// input and the target of a regression. An input with two levels has the coordinates 0 and 1.
type Plane struct {
	Names [2]string
	// Rows is a sample of the rows that have both coordinates.
	Rows []PlaneRow
	// Sample is the traced row. A coordinate is NaN if it is missing or no row was traced.
	Sample PlaneRow

	inputs     rowEncoding
	target     columnEncoding
	classCount int
}

// A PlaneRow is a row's position in a Plane. Class is 0 for a regression.
type PlaneRow struct {
	X, Y  float64
	Class int
}

// HasNetwork reports whether t trains a layered network.
func (t *Training) HasNetwork() bool { return t.trainer != nil }

// CountWeights returns the number of weights. It requires HasNetwork.
func (t *Training) CountWeights() int { return t.trainer.CountWeights() }

// TakeNetworkSnapshot returns the current state for display. It requires HasNetwork.
func (t *Training) TakeNetworkSnapshot() NetworkSnapshot {
	unitLimit := math.MaxInt
	if t.CountWeights() > maxSnapshotWeights {
		unitLimit = MaxSnapshotUnits
	}
	encoding := newStandardEncoding(t.template.Inputs, t.config.network.scaling)
	names := encoding.listUnitNames(t.template.Inputs)
	snapshot := NetworkSnapshot{
		Config: t.config.network.Config, LayerWidths: t.trainer.ListLayerWidths(), WeightCount: t.CountWeights(),
		Layers: t.trainer.CopyLayers(unitLimit), InputNames: slices.Clone(names[:min(len(names), unitLimit)]),
		Classes: t.template.Target.Levels, Trace: t.trainer.LastTrace(), Plane: t.buildPlane(encoding),
		BestEpoch: t.trainer.GetBestEpoch(),
	}
	if snapshot.Trace != nil {
		snapshot.SampleRow = t.fittedRows[snapshot.Trace.Row]
		snapshot.SampleTarget = t.data.Target.Values[snapshot.SampleRow]
		if snapshot.Plane != nil {
			snapshot.Plane.Sample = t.locateRow(snapshot.SampleRow)
		}
	}
	return snapshot
}

// buildPlane returns the plane of the data, or nil if there is none. encoding is that of the inputs.
func (t *Training) buildPlane(encoding rowEncoding) *Plane {
	inputCount := 2
	if t.template.countClasses() == 0 {
		inputCount = 1
	}
	if len(encoding) != inputCount || t.CountWeights() > maxPlottedWeights {
		return nil
	}
	plane := &Plane{
		Sample: PlaneRow{X: math.NaN(), Y: math.NaN()}, inputs: slices.Clone(encoding),
		target: t.config.network.scaling.newColumnEncoding(t.template.Target), classCount: t.template.countClasses(),
	}
	plane.Names[1] = t.template.Target.Name
	for i, field := range t.template.Inputs {
		plane.Names[i] = encoding[i : i+1].listUnitNames([]Field{field})[0]
		switch len(field.Levels) {
		case 0:
		case 2:
			// The unit takes the values between the levels too, so that the boundary is the network's own.
			plane.inputs[i] = columnEncoding{Scale: 1, Flag: encoding[i].Flag}
		default:
			return nil
		}
	}
	for _, index := range sampleEvenly(t.fittedRows, maxPlaneRows) {
		if row := t.locateRow(index); !math.IsNaN(row.X + row.Y) {
			plane.Rows = append(plane.Rows, row)
		}
	}
	if len(plane.Rows) == 0 {
		return nil
	}
	return plane
}

func (t *Training) locateRow(index int) PlaneRow {
	x, target := t.data.Inputs[0].Values[index], t.data.Target.Values[index]
	if len(t.data.Inputs) == 1 {
		return PlaneRow{X: x, Y: target}
	}
	return PlaneRow{X: x, Y: t.data.Inputs[1].Values[index], Class: int(target)}
}

// NewPredictor returns a function from inputs to the class or number that layers predict, or to NaN
// after an overflow. It is safe for concurrent use.
func (p *Plane) NewPredictor(layers []neural.Layer) func(inputs []float64) float64 {
	network := neural.Network{Inputs: p.inputs.countUnits(), Classes: p.classCount, Layers: layers}
	return (&networkPredictor{Net: network, Coding: p.inputs, Target: p.target}).predict
}

// ComputeSeparatingLine returns the line a·x + b·y + c = 0 on which the net input of the first unit
// of layer is 0. layer must be the first of a classifier.
func (p *Plane) ComputeSeparatingLine(layer neural.Layer) (a, b, c float64) {
	x, y := p.inputs[0], p.inputs[1]
	a = float64(layer.Weight(0, 0)) / x.Scale
	b = float64(layer.Weight(x.countUnits(), 0)) / y.Scale
	return a, b, float64(layer.Biases[0]) - a*x.Shift - b*y.Shift
}
