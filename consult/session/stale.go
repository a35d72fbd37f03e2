package session

import (
	"errors"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// hasDynamicBounds reports whether the validity of an answer to fact can depend on other answers.
func hasDynamicBounds(fact *kb.Fact) bool {
	return fact.IsQuestion() && (fact.Min != nil || fact.Max != nil || fact.Length != nil || fact.Variants != nil || fact.IsMoveList())
}

// ListStaleErrors returns an error for each answer that violates a bound derived from other
// answers. A command that cannot ask again must reject those answers.
func (sess *Session) ListStaleErrors() []*kb.ValidationError {
	return slices.DeleteFunc(slices.Clone(sess.staleErrors), sess.isResizableLengthError)
}

// excludeStaleAnswers records the stale answers in staleErrors, and resets Eval without them.
func (sess *Session) excludeStaleAnswers() {
	if len(sess.dynamicallyBounded) == 0 {
		return
	}
	var staleRefs []infer.Ref
	walkQuestions(sess.Eval.Root, func(container infer.Ref) bool {
		return slices.ContainsFunc(sess.dynamicallyBounded, newDescendantPredicate(container.Fact))
	}, func(ref infer.Ref) {
		if !hasDynamicBounds(ref.Fact) || len(staleRefs) == maxStaleAnswers {
			return
		}
		if validationErr := ref.ValidateAnswer(); validationErr != nil {
			sess.staleErrors = append(sess.staleErrors, validationErr)
			staleRefs = append(staleRefs, ref)
		}
	})
	usable := sess.answers
	for i, ref := range slices.Backward(staleRefs) { // a record's fields before its list
		var replacement value.Value
		if length := sess.staleErrors[i].Allowed; sess.isResizableLengthError(sess.staleErrors[i]) {
			replacement = value.NewRawList(resizeRecords(getAnswer(usable, ref).Items(), length.Intervals.Lo().Value.Ordinal()))
		} else if ref.Fact.IsMoveList() && !ref.Fact.IsAsked { // no interview asks again, so the legal moves stand
			replacement = value.NewRawList(ReplayMoves(sess, ref).AppliedMoves)
		}
		usable = withAnswer(usable, ref, replacement)
		sess.Eval.AnswerSources = withContainerSources(sess.Eval.AnswerSources, ref.Record)
	}
	if staleRefs != nil {
		sess.Eval.Reset(usable, sess.overrides)
	}
}

// isResizableLengthError reports whether staleErr only says that a list of records must now have
// another length. An interactive session then resizes the list for evaluation, and keeps any
// surplus records in case the length changes back.
func (sess *Session) isResizableLengthError(staleErr *kb.ValidationError) bool {
	return !sess.Eval.UseDefaults && errors.Is(staleErr, kb.ErrWrongLength) && staleErr.Fact.RecordFrame() != nil &&
		staleErr.Allowed.Count() == 1 && staleErr.Allowed.Restrict(value.NewClosedInterval(value.Int(0), value.Int(formula.MaxItems))).Count() == 1
}

// maxStaleAnswers keeps excludeStaleAnswers from taking quadratic time on a long list of invalid
// records. Further stale answers are found as the first are corrected.
const maxStaleAnswers = 100
