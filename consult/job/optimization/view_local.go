package optimization

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

const (
	// capturedMoveCount is the number of moves that an untraced capture reads from the run, and
	// maxLoggedMoves the number that the viewer keeps across captures.
	capturedMoveCount = 64
	maxLoggedMoves    = 128
	// maxPlottedWalkers limits the parallel searches that are marked on the objective's plot.
	maxPlottedWalkers = 50
	// scheduleSampleCount is the number of points on the cooling schedule.
	scheduleSampleCount = 100
	// trialByteCount and localCaptureByteCount are upper estimates of the memory of a logged move or
	// candidate, and of the rest of a capture.
	trialByteCount        = 1 << 10
	localCaptureByteCount = 16 << 10
)

// A localSearchViewer is the job.RunViewer of simulated annealing and hill climbing. A traced step
// makes one move.
type localSearchViewer struct {
	singleStepViewer
	log []*loggedMove // consecutive evaluations, oldest first
}

// A loggedMove is an immutable move. Its candidates keep only the values that a plot needs.
type loggedMove struct {
	metaheuristic.Move
	// description names the values that the move changes, or all the values of a starting point.
	description value.LocalizedText
}

// A localSearchState is what the panes and captions of one phase show.
type localSearchState struct {
	objectiveContext
	isAnnealing    bool
	hasConstraints bool
	walkerCount    int
	// moves holds the latest moves of one walker, oldest first. It is not empty.
	moves []*loggedMove
	// focusedMove is the move whose decision is shown.
	focusedMove *loggedMove
	// isPending is true if the last move is proposed, but not yet accepted or rejected.
	isPending          bool
	otherWalkers       []metaheuristic.Solution
	otherWalkerIndexes []int
	schedule           []figure.Point // temperature by evaluation, or nil if there is none to show
}

func (v *localSearchViewer) Capture() job.Capture {
	newMoveCount := v.updateLog()
	state := v.captureState()
	best := v.captureBest()
	bestPanes := state.listBestPanes(best)
	buildPhase := func(name catalog.Message, state localSearchState, caption job.Localizer[string]) job.Phase {
		return job.Phase{Name: name, Caption: caption, Panes: slices.Concat(state.listPanes(), bestPanes), HasOwnCurves: v.lacksCurves()}
	}
	capture := job.Capture{ByteCount: best.byteCount + localCaptureByteCount + newMoveCount*trialByteCount}
	switch last := state.getLastMove(); {
	case last.Outcome == metaheuristic.Started:
		capture.Phases = []job.Phase{buildPhase(catalog.PhaseStartPoint, state, state.describeStart)}
	case v.isTracing:
		pending := state
		pending.isPending = true
		capture.Phases = []job.Phase{
			buildPhase(catalog.PhasePropose, pending, state.describeProposal),
			buildPhase(catalog.PhaseDecide, state, state.describeDecision),
		}
	default:
		state.focusedMove = findLastWorseMove(state.moves)
		capture.Phases = []job.Phase{buildPhase(catalog.Message{}, state, state.summarizeMoves)}
	}
	return capture
}

// updateLog appends the moves since the last capture, and returns their number. It empties the log
// first if some moves in between are no longer available.
func (v *localSearchViewer) updateLog() (newMoveCount int) {
	moves := v.optimizer.ListMoves(capturedMoveCount)
	if len(moves) == 0 {
		moves = append(moves, v.optimizer.PreviewStart())
	}
	var lastEvaluation int64
	if len(v.log) > 0 {
		lastEvaluation = v.log[len(v.log)-1].Evaluation
	}
	if moves[0].Evaluation > lastEvaluation+1 {
		v.log = nil
	}
	for _, move := range moves {
		if move.Evaluation > lastEvaluation {
			v.log = append(v.log, v.copyMove(move))
			newMoveCount++
		}
	}
	v.log = slices.Delete(v.log, 0, max(0, len(v.log)-maxLoggedMoves))
	return newMoveCount
}

func (v *localSearchViewer) copyMove(move metaheuristic.Move) *loggedMove {
	logged := &loggedMove{Move: move}
	if move.Outcome == metaheuristic.Started {
		logged.description = v.optimizer.fitness.describeCandidate(move.Proposal.Candidate)
	} else {
		logged.description = v.optimizer.fitness.describeChange(move.From.Candidate, move.Proposal.Candidate)
	}
	logged.From = copyForPlot(move.From)
	logged.Proposal = copyForPlot(move.Proposal)
	return logged
}

// captureState returns the state of the walker that moved last.
func (v *localSearchViewer) captureState() localSearchState {
	config, last := v.optimizer.Config(), v.log[len(v.log)-1]
	state := localSearchState{
		objectiveContext: v.captureObjectiveContext(),
		isAnnealing:      config.Method == metaheuristic.Anneal, walkerCount: config.Population, focusedMove: last,
		hasConstraints: len(v.optimizer.Problem.Optimization.Constraints) > 0,
		moves:          slices.DeleteFunc(slices.Clone(v.log), func(move *loggedMove) bool { return move.WalkerIndex != last.WalkerIndex }),
	}
	if state.plot != nil {
		walkers := v.optimizer.PeekPopulation()
		for i, solution := range walkers[:min(len(walkers), maxPlottedWalkers)] {
			if i != last.WalkerIndex {
				state.otherWalkers = append(state.otherWalkers, copyForPlot(*solution))
				state.otherWalkerIndexes = append(state.otherWalkerIndexes, i)
			}
		}
	}
	if state.isAnnealing && figure.IsFinite(last.Temperature) {
		for i := range scheduleSampleCount + 1 {
			work := config.Evaluations * int64(i) / scheduleSampleCount
			state.schedule = append(state.schedule, figure.Point{X: float64(work), Y: v.optimizer.ComputeTemperature(last.WalkerIndex, work)})
		}
	}
	return state
}

func (s localSearchState) getLastMove() *loggedMove { return s.moves[len(s.moves)-1] }

// getScore returns what the search is minimizing or maximizing now: the violation of solution while
// the current solution is infeasible, and otherwise its objective.
func (s localSearchState) getScore(solution metaheuristic.Solution) float64 {
	if s.getLastMove().From.IsFeasible() {
		return solution.Objective
	}
	return solution.Violation
}

// formatScoreLabel returns the name of the result of getScore.
func (s localSearchState) formatScoreLabel(printer i18n.Printer) string {
	if s.getLastMove().From.IsFeasible() {
		return s.formatCaptionLabel(printer)
	}
	return printer.Sprintf(catalog.ColumnViolation)
}

// listDecidedMoves returns the moves whose outcome the phase shows.
func (s localSearchState) listDecidedMoves() []*loggedMove {
	if s.isPending {
		return s.moves[:len(s.moves)-1]
	}
	return s.moves
}

// findLastWorseMove returns the last of moves that the Metropolis criterion decided, or else the
// last.
func findLastWorseMove(moves []*loggedMove) *loggedMove {
	for _, move := range slices.Backward(moves) {
		if move.IsWorse() {
			return move
		}
	}
	return moves[len(moves)-1]
}
