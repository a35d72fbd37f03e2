package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
)

// addRequiredQuestions adds to o.pending each unanswered question that an interview must ask even if
// it cannot change a goal, and marks it as relevant. The screens ask metadata separately.
func (o *Outcome) addRequiredQuestions() {
	if o.sess.IsUnattended() || !o.sess.hasRequiredQuestions {
		return
	}
	walkQuestions(o.sess.Eval.Root, isShortAnsweredList, func(ref infer.Ref) {
		variant, _ := ref.SelectVariant()
		if !isRequired(ref) || !variant.IsAsked || ref.Fact.IsMetadata || !ref.Fact.IsAskedWhole() || !isUnanswered(ref) || !takesAnswer(ref) {
			return
		}
		o.relevance[ref] = true
		if !slices.Contains(o.pending, ref) {
			o.pending = append(o.pending, ref)
		}
	})
}

// isShortAnsweredList reports whether list is short, and is not the result of a job.
func isShortAnsweredList(list infer.Ref) bool { return list.Fact.Job == nil && isShortList(list) }

// isInScene reports whether a scene lists fact by name.
func isInScene(fact *kb.Fact) bool {
	return fact.QuestionGroup != nil && slices.Contains(fact.QuestionGroup.Facts, fact)
}

// isRequired reports whether ref is required, or is a field of a required record that is asked field
// by field.
func isRequired(ref infer.Ref) bool {
	variant, _ := ref.SelectVariant()
	record := ref.Record
	return variant.IsRequired || record.Owner != nil && !record.OwnerFact.IsAskedWhole() && isRequired(record.Owner.Ref(record.OwnerFact))
}

// takesAnswer reports whether ref has no value yet, and may apply.
func takesAnswer(ref infer.Ref) bool { return ref.Value().IsSymbolic() }

// ListSkipped returns the base's own questions that the interview has passed over, in question order:
// those before the next question, or all once there is none. A question that is not in a scene counts
// only if it applies and a goal refers to it.
func (sess *Session) ListSkipped() (skipped []infer.Ref) {
	next := sess.Outcome().Next
	if next.Fact != nil && sess.Base.MinimizeQuestions { // any question may still come
		return nil
	}
	isReferenced := map[*kb.Fact]bool{}
	for _, fact := range kb.ListDirectDependencies(sess.Goals) {
		isReferenced[fact] = true
	}
	for _, fact := range sess.Base.Root.Questions {
		if next.Fact != nil && fact.QuestionOrder >= getRootFact(next).QuestionOrder {
			break
		}
		ref := sess.Eval.Root.Ref(fact)
		source := ref.Trace().Source
		isSkipped := source == infer.Unanswered || source == infer.Derived && ref.Answer().IsZero() || source == infer.NotApplicable && isInScene(fact) && ref.Answer().IsZero()
		if fact.IsAsked && !fact.IsMetadata && isSkipped && (isInScene(fact) || isReferenced[fact]) {
			skipped = append(skipped, ref)
		}
	}
	return skipped
}
