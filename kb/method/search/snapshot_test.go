package search

import (
	"reflect"
	"testing"

	"idss/kb/method"
)

// newLetterProblem returns a problem whose states are letters, with unit costs and the goal "z".
func newLetterProblem(successors map[string]string, values map[string]float64) Problem {
	getValue := func(state string) float64 { return values[state] }
	return Problem{
		Start: "a", Estimate: getValue, Score: getValue,
		IsGoal:          func(state string) bool { return state == "z" },
		IsMaximizerTurn: func(state string) bool { return state != "b" },
		ListMoves: func(state string) (moves []Move) {
			for i, letter := range successors[state] {
				moves = append(moves, Move{i, 1, string(letter)})
			}
			return moves
		},
	}
}

func stepOrFail(t *testing.T, run Run) {
	t.Helper()
	if err := run.Step(); err != nil {
		t.Fatal(err)
	}
}

func TestTracingPreservesResult(t *testing.T) {
	for _, m := range []Method{Breadth, Depth, Greedy, AStar, Climb, Reach, AlphaBeta} {
		problem := newLetterProblem(map[string]string{"a": "bc", "b": "ad", "c": "dz"}, map[string]float64{"a": 2, "b": 1, "c": 1, "d": 1})
		if m == AlphaBeta {
			problem = newNimProblem(2, 3, 4)
		}
		config := Config{m, 1e6, MaxPlies}
		plain, traced := New(problem, config), New(problem, config)
		for plain.Progress().StopReason == method.Running {
			stepOrFail(t, plain)
		}
		for i := 0; traced.Progress().StopReason == method.Running; i++ {
			traced.SetTracing(i%3 != 2)
			switch run := traced.(type) {
			case PathRun:
				run.ListSnapshots()
			case GameRun:
				run.TakeSnapshot()
			}
			stepOrFail(t, traced)
		}
		if !reflect.DeepEqual(traced.Findings(), plain.Findings()) || traced.Progress().Work != plain.Progress().Work {
			t.Errorf("%s: traced Findings() = %+v after %d states, expected %+v after %d", m, traced.Findings(), traced.Progress().Work, plain.Findings(), plain.Progress().Work)
		}
	}
}

func TestSnapshotShowsExpansion(t *testing.T) {
	run := New(newLetterProblem(map[string]string{"a": "bc", "b": "ad"}, map[string]float64{"b": 1, "c": 5, "d": 3}), DefaultConfig())
	run.SetTracing(true)
	stepOrFail(t, run)
	stepOrFail(t, run)
	snapshots := run.(PathRun).ListSnapshots()
	if selected := snapshots[0]; selected.State != "b" || selected.Focus.Status != InFrontier {
		t.Errorf("selection = %q, %+v, expected b in the frontier", selected.State, selected.Focus)
	}
	expected := []*TreeNode{{Cost: 2, Depth: 2, Status: Duplicate}, {MoveID: 1, Cost: 2, Estimate: 3, Depth: 2}}
	if actual := snapshots[1].Focus.Children; !reflect.DeepEqual(actual, expected) {
		t.Errorf("children = %+v, expected %+v", actual, expected)
	}
}

func TestSnapshotShowsCutoff(t *testing.T) {
	// The MIN node b gets 3 from c, so the MAX node d is cut off by its first leaf, 5.
	run := New(newLetterProblem(map[string]string{"a": "b", "b": "cd", "d": "efg"}, map[string]float64{"c": 3, "e": 5}), Config{AlphaBeta, 100, MaxPlies})
	run.SetTracing(true)
	var cutoffs [][3]float64
	for run.Progress().StopReason == method.Running {
		stepOrFail(t, run)
		if focus := run.(GameRun).TakeSnapshot().Focus; focus != nil && focus.Kind == SearchedNode && len(focus.Untried) > 0 {
			cutoffs = append(cutoffs, [3]float64{focus.Alpha, focus.Beta, float64(len(focus.Untried))})
		}
	}
	if expected := [][3]float64{{5, 3, 2}}; !reflect.DeepEqual(cutoffs, expected) {
		t.Errorf("alpha, beta and pruned count of each cut-off = %v, expected %v", cutoffs, expected)
	}
}
