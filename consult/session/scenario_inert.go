package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
)

// findUnusedQuestions returns the questions of sess whose answers cannot affect a goal: metadata,
// and those that only serve to derive a question that has a direct answer.
func findUnusedQuestions(sess *Session) map[*kb.Fact]bool {
	isInert := map[*kb.Fact]bool{}
	for _, fact := range sess.Base.Metadata {
		isInert[fact] = true
	}
	needed := kb.ListDirectDependencies(sess.Goals)
	for _, fact := range sess.Base.Facts {
		if fact.Derive == nil {
			continue
		}
		operands := fact.ListDeriveOperands()
		if fact.Frame != sess.Base.Root || sess.Eval.Root.Ref(fact).Trace().Source != infer.Answered {
			needed = slices.Concat(needed, operands)
		}
		for _, operand := range operands {
			isInert[operand] = true
		}
	}
	for _, fact := range needed {
		delete(isInert, fact)
	}
	return isInert
}
