package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"idss/kb/method"
	"idss/kb/method/classic"
)

// Limits on a ClusterState.
const (
	maxPlottedRows = maxSampleTracedRows
	maxTrailCount  = 30
	maxTrailLength = 64
)

// A clusterStepper is the classic.Run of ART or of competitive learning.
type clusterStepper interface {
	method.Run
	StepSample()
}

// A ClusterRun is the run of ART or of competitive learning. It tracks the clusters in a Projection.
type ClusterRun struct {
	clusterStepper
	Projection Projection

	// Exactly one of art and competitive is not nil.
	art         *classic.Run[classic.ART, classic.ARTTrace]
	competitive *classic.Run[classic.Competitive, classic.CompetitiveTrace]

	patterns       [][]float64
	trainingRows   []int
	plottedIndexes []int // indexes into patterns
	trails         [][]Position
	isTracing      bool
	previousState  *ClusterState
}

// GetClusterRun returns the run of ART or of competitive learning, or nil for another method.
func (t *Training) GetClusterRun() *ClusterRun {
	run, _ := t.run.(*ClusterRun)
	return run
}

func (t *Training) newARTRun(run *classic.Run[classic.ART, classic.ARTTrace], encoding rowEncoding, patterns [][]float64) *ClusterRun {
	r := &ClusterRun{clusterStepper: run, art: run}
	r.initializePlot(t.trainingRows, encoding, patterns)
	return r
}

func (t *Training) newCompetitiveRun(run *classic.Run[classic.Competitive, classic.CompetitiveTrace], encoding rowEncoding, patterns [][]float64) *ClusterRun {
	r := &ClusterRun{clusterStepper: run, competitive: run}
	r.initializePlot(t.trainingRows, encoding, patterns)
	return r
}

func (r *ClusterRun) initializePlot(trainingRows []int, encoding rowEncoding, patterns [][]float64) {
	r.patterns, r.trainingRows = patterns, trainingRows
	// An evenly spaced sample could miss whole clusters if the rows are in a periodic order.
	indexes := rand.New(rand.NewPCG(0, 0)).Perm(len(patterns))
	r.plottedIndexes = slices.Sorted(slices.Values(indexes[:min(len(indexes), maxPlottedRows)]))
	var plotted [][]float64
	for _, index := range r.plottedIndexes {
		plotted = append(plotted, patterns[index])
	}
	r.Projection = newProjection(encoding, plotted)
	r.extendTrails()
}

// SetSampleTracing makes each Step one sample, unless the data is large. The result is the same.
func (r *ClusterRun) SetSampleTracing(isEnabled bool) {
	r.isTracing = isEnabled && len(r.patterns) <= maxSampleTracedRows
}

// Step implements method.Run.
func (r *ClusterRun) Step() (err error) {
	r.previousState = nil
	if r.Progress().StopReason != method.Running {
		return nil
	}
	if r.isTracing {
		r.previousState = new(r.copyState())
		r.StepSample()
	} else {
		err = r.clusterStepper.Step()
	}
	r.removeTrails()
	r.extendTrails()
	return err
}

// removeTrails removes the trails of the clusters that the last step removed.
func (r *ClusterRun) removeTrails() {
	if r.art == nil {
		return
	}
	for _, cluster := range r.art.LastTrace().RemovedClusters {
		if cluster < len(r.trails) {
			r.trails = slices.Delete(r.trails, cluster, cluster+1)
		}
	}
}

// extendTrails appends each centre that has moved to its trail. A full trail loses every second point.
func (r *ClusterRun) extendTrails() {
	for cluster := range min(r.getNetwork().Count(), maxTrailCount) {
		if cluster == len(r.trails) {
			r.trails = append(r.trails, nil)
		}
		trail, centre := r.trails[cluster], r.getBox(cluster).ComputeCentre()
		if len(trail) == maxTrailLength {
			for i := range maxTrailLength / 2 {
				trail[i] = trail[2*i]
			}
			trail = trail[:maxTrailLength/2]
		}
		if len(trail) == 0 || trail[len(trail)-1] != centre {
			trail = append(trail, centre)
		}
		r.trails[cluster] = trail
	}
}

func (r *ClusterRun) getNetwork() clusterNetwork {
	if r.art != nil {
		return r.art.PeekNetwork()
	}
	return r.competitive.PeekNetwork()
}

func (r *ClusterRun) getBox(cluster int) Box {
	if r.art != nil {
		network := r.art.PeekNetwork()
		return Box{r.Projection.projectPattern(network.Low[cluster]), r.Projection.projectPattern(network.High[cluster])}
	}
	centre := r.Projection.projectPattern(r.competitive.PeekNetwork().Weights[cluster])
	return Box{centre, centre}
}

// A ClusterState holds the clusters at one moment.
type ClusterState struct {
	Boxes []Box
	// Trails holds the earlier centres of the first clusters.
	Trails [][]Position
	// Members holds the plotted rows of each cluster, and Unseen those that ART has yet to be given.
	// A row is omitted if one of its coordinates is missing.
	Members [][]Position
	Unseen  []Position
}

func (r *ClusterRun) copyState() ClusterState {
	network, work := r.getNetwork(), r.Progress().Work
	state := ClusterState{Members: make([][]Position, network.Count())}
	for cluster := range network.Count() {
		state.Boxes = append(state.Boxes, r.getBox(cluster))
	}
	for _, trail := range r.trails {
		state.Trails = append(state.Trails, slices.Clone(trail))
	}
	for _, index := range r.plottedIndexes {
		switch position := r.Projection.projectPattern(r.patterns[index]); {
		case math.IsNaN(position[0] + position[1]):
		case r.art != nil && int64(index) >= work:
			state.Unseen = append(state.Unseen, position)
		default:
			cluster := network.AssignCluster(r.patterns[index])
			state.Members[cluster] = append(state.Members[cluster], position)
		}
	}
	return state
}

// A ClusterSnapshot holds the clusters and, if the last step was one sample, what that did to them.
type ClusterSnapshot struct {
	State    ClusterState
	RowCount int
	// Vigilance is ART's threshold.
	Vigilance float64
	// ART or Competitive is the trace of the latest sample. Both are nil before the first.
	ART         *classic.ARTTrace
	Competitive *classic.CompetitiveTrace
	// Row is the index in the data of that sample, and Sample is its position.
	Row    int
	Sample Position
	// PreviousState precedes the last step, and is nil unless that was one sample.
	PreviousState *ClusterState
}

// TakeSnapshot returns the current state for display.
func (r *ClusterRun) TakeSnapshot() ClusterSnapshot {
	s := ClusterSnapshot{State: r.copyState(), RowCount: len(r.patterns), PreviousState: r.previousState}
	if r.art != nil {
		s.ART, s.Vigilance = r.art.LastTrace(), r.art.PeekNetwork().Vigilance
	} else {
		s.Competitive = r.competitive.LastTrace()
	}
	var index int
	switch {
	case s.ART != nil:
		index = s.ART.PatternIndex
	case s.Competitive != nil:
		index = s.Competitive.PatternIndex
	}
	s.Row, s.Sample = r.trainingRows[index], r.Projection.projectPattern(r.patterns[index])
	return s
}
