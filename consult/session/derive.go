package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// pinDerivedAnswers returns the answers of sess with each derived question marked as such. It then
// stays derived while an analysis leaves one of its operands unknown.
func pinDerivedAnswers(sess *Session) []value.Value {
	answers := sess.answers
	if !slices.ContainsFunc(sess.Base.Facts, func(fact *kb.Fact) bool { return fact.Derive != nil }) {
		return answers
	}
	walkQuestions(sess.Eval.Root, isShortAnsweredList, func(ref infer.Ref) {
		if ref.Trace().Source == infer.Derived {
			answers = withAnswer(answers, ref, value.AcceptedDefault)
		}
	})
	return answers
}
