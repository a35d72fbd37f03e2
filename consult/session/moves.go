package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// The moves of a manual problem are entered one at a time, like the records of a list. After each
// move, the session asks any question that the move depends on, and then asks for the next move,
// until EndMoves is called or the goal state is reached.

// ReplayMoves returns the position that the moves entered for problem lead to.
func ReplayMoves(sess *Session, problem infer.Ref) infer.Position {
	return problem.EvalPosition(getAnswer(sess.answers, problem).Items())
}

// setMoves replaces the moves at path. If keepOpen is true, the session asks for more.
func setMoves(sess *Session, path string, moves []value.Value, keepOpen bool) *kb.ValidationError {
	validationErr := sess.SetAnswer(path, value.NewRawList(moves))
	if validationErr == nil && keepOpen {
		sess.openLists = append(sess.openLists, path)
	}
	return validationErr
}

// BeginMoves makes problem the next question, keeping the moves entered so far.
func BeginMoves(sess *Session, problem infer.Ref) *kb.ValidationError {
	return setMoves(sess, problem.Path(), getAnswer(sess.answers, problem).Items(), true)
}

// AppendMoves appends newMoves to the moves of problem. If a move depends on a "don't know"
// answer, that question is asked again. A move whose formulas fail closes the move list, and the
// state takes its evaluation error.
func AppendMoves(sess *Session, problem infer.Ref, newMoves ...value.Value) *kb.ValidationError {
	path, moves := problem.Path(), slices.Concat(ReplayMoves(sess, problem).AppliedMoves, newMoves)
	position := problem.EvalPosition(moves)
	if position.ReplayStatus.IsFalse() {
		return problem.NewIllegalMoveError(position, moves[len(position.AppliedMoves)])
	}
	for _, ref := range sess.Eval.FindUnknownRefs(position.ReplayStatus) {
		if ref.Answer() == value.DontKnow {
			sess.answers = withAnswer(sess.answers, ref, value.Value{})
		}
	}
	return setMoves(sess, path, moves, !position.ReplayStatus.IsError())
}

// UndoMove removes the last applied move of problem, if any.
func UndoMove(sess *Session, problem infer.Ref) *kb.ValidationError {
	applied := ReplayMoves(sess, problem).AppliedMoves
	return setMoves(sess, problem.Path(), applied[:max(0, len(applied)-1)], true)
}

// EndMoves closes the move list of problem. It keeps only the moves that are still legal on replay.
func EndMoves(sess *Session, problem infer.Ref) *kb.ValidationError {
	return setMoves(sess, problem.Path(), ReplayMoves(sess, problem).AppliedMoves, false)
}

// findNextMoveQuestion returns the first unanswered question that blocks the replay of problem's
// moves, or problem itself if there is none.
func findNextMoveQuestion(sess *Session, problem infer.Ref) infer.Ref {
	pending := slices.DeleteFunc(sess.Eval.FindUnknownRefs(ReplayMoves(sess, problem).ReplayStatus), func(ref infer.Ref) bool { return !isUnanswered(ref) })
	if len(pending) > 0 {
		return slices.MinFunc(pending, compareQuestionOrder)
	}
	return problem
}

// closeSolvedProblems closes each open move list that has reached its goal state.
func closeSolvedProblems(sess *Session) {
	sess.openLists = slices.DeleteFunc(sess.openLists, func(path string) bool {
		ref, _ := sess.FindFact(path)
		if ref.Fact == nil || !ref.Fact.IsMoveList() {
			return false
		}
		position := ReplayMoves(sess, ref)
		return position.AtGoal && position.ReplayStatus.IsTrue() && len(position.AppliedMoves) > 0
	})
}
