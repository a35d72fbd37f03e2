package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"idss/kb/method"
)

// A graph is an adjacency list. A state is a node index in decimal, the start is 0 and the goal is
// the last node.
type graph [][]Move

func parseState(state string) int {
	n, _ := strconv.Atoi(state)
	return n
}

func (g graph) addEdge(from, to int, cost float64) {
	g[from] = append(g[from], Move{len(g[from]), cost, strconv.Itoa(to)})
}

func (g graph) newProblem(estimates []float64) Problem {
	return Problem{
		Start:     "0",
		ListMoves: func(s string) []Move { return g[parseState(s)] },
		IsGoal:    func(s string) bool { return parseState(s) == len(g)-1 },
		Estimate:  func(s string) float64 { return estimates[parseState(s)] },
	}
}

// computeDistances returns the minimum cost from each state to the goal, by Bellman-Ford.
func (g graph) computeDistances() []float64 {
	d := slices.Repeat([]float64{math.Inf(1)}, len(g))
	d[len(g)-1] = 0
	for range g {
		for from, moves := range g {
			for _, m := range moves {
				d[from] = min(d[from], m.Cost+d[parseState(m.To)])
			}
		}
	}
	return d
}

func runToCompletion(t *testing.T, problem Problem, m Method, budget int64) (Result, method.Progress) {
	t.Helper()
	run := New(problem, Config{m, budget, MaxPlies})
	for run.Progress().StopReason == method.Running {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return run.Findings(), run.Progress()
}

// checkPathCost checks that path leads from the start to the goal, and returns its cost.
func (g graph) checkPathCost(t *testing.T, path []Move) (total float64) {
	t.Helper()
	current := 0
	for _, m := range path {
		if !slices.Contains(g[current], m) {
			t.Fatalf("path has move %v from state %d, expected an edge of the graph", m, current)
		}
		current = parseState(m.To)
		total += m.Cost
	}
	if current != len(g)-1 {
		t.Fatalf("path ends at state %d, expected %d", current, len(g)-1)
	}
	return total
}

// The heuristic is admissible but not consistent, so A* must reopen states.
func TestAStarAgreesWithBreadthFirst(t *testing.T) {
	for seed := range uint64(1000) {
		r, weighted := rand.New(rand.NewPCG(seed, 1)), int(seed%2)
		g := make(graph, 2+r.IntN(30))
		for range 2 * len(g) {
			g.addEdge(r.IntN(len(g)), r.IntN(len(g)), float64(1+weighted*(r.IntN(9)-1)))
		}
		distances, estimates := g.computeDistances(), make([]float64, len(g))
		for i, d := range distances {
			estimates[i] = r.Float64() * min(d, 99)
		}
		for _, m := range []Method{Breadth, Depth, Greedy, AStar, Reach} {
			result, p := runToCompletion(t, g.newProblem(estimates), m, 1e6)
			switch optimal := m == AStar || weighted == 0 && (m == Breadth || m == Reach); {
			case result.Found == math.IsInf(distances[0], 1) || !result.Found && p.StopReason != method.Completed:
				t.Fatalf("seed %d: %s Found = %v, expected a completed search that agrees with the goal distance %g", seed, m, result.Found, distances[0])
			case result.Found && g.checkPathCost(t, result.Path) != distances[0] && optimal:
				t.Fatalf("seed %d: %s path cost = %g, expected %g", seed, m, g.checkPathCost(t, result.Path), distances[0])
			}
		}
	}
}

func TestStopReasons(t *testing.T) {
	g := make(graph, 5) // state 1 has the best estimate but is a dead end
	g.addEdge(0, 1, 1)
	g.addEdge(0, 2, 1)
	g.addEdge(2, 3, 1)
	g.addEdge(3, 4, 1)
	problem := g.newProblem([]float64{3, 1, 2, 1, 0})
	if result, progress := runToCompletion(t, problem, Climb, 99); result.Found || progress.StopReason != method.Converged || result.Current != "1" {
		t.Errorf("Climb = %+v, %+v, expected Converged at state 1 with no path", result, progress)
	}
	if result, _ := runToCompletion(t, g.newProblem([]float64{3, 4, 2, 1, 0}), Climb, 99); len(result.Path) != 3 {
		t.Errorf("Climb with a monotonic heuristic = %+v, expected a path of 3 moves", result)
	}
	if result, progress := runToCompletion(t, problem, Breadth, 2); result.Found || progress.StopReason != method.BudgetExhausted || progress.Work != 2 {
		t.Errorf("Breadth with budget 2 = %+v, %+v, expected BudgetExhausted with Work 2 and no path", result, progress)
	}
	if result, _ := runToCompletion(t, problem, Reach, 99); result.StateCount != 5 || result.DeadlockCount != 1 || !slices.Equal(result.Deadlocks[0], g[0][:1]) {
		t.Errorf("Reach = %+v, expected 5 states and one deadlock, at state 1", result)
	}
}

func minimax(problem Problem, state string, plies int) float64 {
	var scores []float64
	for _, m := range problem.ListMoves(state) {
		if plies > 0 && !problem.IsGoal(state) {
			scores = append(scores, minimax(problem, m.To, plies-1))
		}
	}
	switch {
	case scores == nil:
		return problem.Score(state)
	case problem.IsMaximizerTurn(state):
		return slices.Max(scores)
	}
	return slices.Min(scores)
}

// Turns need not alternate, and states have transpositions.
func TestAlphaBetaAgreesWithMinimax(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 2))
		g := make(graph, 3+r.IntN(18))
		for from := range len(g) - 1 {
			for range 1 + r.IntN(3) {
				g.addEdge(from, from+1+r.IntN(min(5, len(g)-1-from)), 1)
			}
		}
		problem, numbers := g.newProblem(nil), r.Perm(len(g))
		problem.IsGoal = func(s string) bool { return s != "0" && numbers[parseState(s)]%5 == 0 }
		problem.IsMaximizerTurn = func(s string) bool { return numbers[parseState(s)]%2 == 0 }
		problem.Score = func(s string) float64 { return float64(numbers[parseState(s)]%7 - 3) }
		for _, budget := range []int64{30, 1e6} {
			result, _ := runToCompletion(t, problem, AlphaBeta, budget)
			plies := result.Plies
			if result.Exact {
				plies = len(g)
			}
			if expected := minimax(problem, "0", plies); result.Variations[0].Score != expected || budget > 30 && !result.Exact {
				t.Fatalf("seed %d: AlphaBeta = %+v, expected best score %g, and Exact with the large budget", seed, result, expected)
			}
			for _, line := range result.Variations {
				if expected := minimax(problem, line.Moves[0].To, plies-1); line.Score != expected || problem.Score(line.Moves[len(line.Moves)-1].To) != expected {
					t.Fatalf("seed %d: variation = %+v, expected score %g", seed, line, expected)
				}
			}
		}
	}
}

// newNimProblem returns a game of Nim. A state has one byte per heap, then 1 if the maximizer
// moves.
func newNimProblem(heaps ...byte) Problem {
	turn := func(s string) bool { return s[len(heaps)] == 1 }
	over := func(s string) bool { return slices.Max([]byte(s[:len(heaps)])) == 0 }
	return Problem{
		Start: string(append(heaps, 1)), IsGoal: over, IsMaximizerTurn: turn,
		ListMoves: func(s string) (moves []Move) {
			for i := range heaps {
				for left := range s[i] {
					next := []byte(s)
					next[i], next[len(heaps)] = left, 1-s[len(heaps)]
					moves = append(moves, Move{len(moves), 1, string(next)})
				}
			}
			return moves
		},
		Score: func(s string) float64 {
			if !over(s) {
				return 0
			}
			return 1 - 2*float64(s[len(heaps)])
		},
	}
}

// By Bouton's theorem, a move wins if and only if it leaves heaps whose XOR is 0.
func TestNimIsSolvedWithinTheDefaultBudget(t *testing.T) {
	for _, heaps := range [][]byte{{1, 3, 5, 7}, {2, 3, 5, 7}, {7, 9, 12, 0}} {
		result, _ := runToCompletion(t, newNimProblem(heaps...), AlphaBeta, DefaultConfig().Budget)
		if !result.Exact {
			t.Fatalf("heaps %v: Exact = false at %d plies, expected true", heaps, result.Plies)
		}
		for _, line := range result.Variations {
			s := line.Moves[0].To
			if wins := s[0]^s[1]^s[2]^s[3] == 0; wins != (line.Score == 1) || wins != (len(line.Moves)%2 == 1) {
				t.Errorf("heaps %v: move to %v scores %g in %d moves, expected a win: %v", heaps, []byte(s), line.Score, len(line.Moves), wins)
			}
		}
	}
}
