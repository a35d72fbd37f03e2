package session

import "idss/kb/value"

// CloneWithoutPendingQuestions returns a copy of sess in which each question that was never asked takes its
// default, or else is answered "don't know". A list that is still open counts as unknown.
func (sess *Session) CloneWithoutPendingQuestions() *Session {
	answers := sess.answers
	if list, isOpen := findOpenList(sess); isOpen {
		answers = withAnswer(answers, list, value.DontKnow)
	}
	for _, fact := range sess.Base.Root.Questions {
		hasOtherSource := fact.HasDefault() || fact.Derive != nil || fact.RecordFrame() != nil
		if !hasOtherSource && getItem(answers, fact.Slot).IsZero() {
			answers = withAnswer(answers, sess.Eval.Root.Ref(fact), value.DontKnow)
		}
	}
	clone := sess.Clone()
	clone.Eval.UseDefaults = true
	clone.Restore(answers, sess.overrides)
	return clone
}
