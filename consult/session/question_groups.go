package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
)

// A GroupState is the progress of a question group.
type GroupState uint8

// The states of a question group.
const (
	GroupUpcoming GroupState = iota
	GroupCurrent
	GroupDone
	GroupSkipped // none of its questions was needed
)

// GetGroupState returns the progress of group, a question group of the root frame.
func (o *Outcome) GetGroupState(group *kb.QuestionGroup) GroupState {
	isInGroup := func(ref infer.Ref) bool { return FindQuestionGroup(ref) == group }
	switch {
	case o.Next.Fact != nil && isInGroup(o.Next):
		return GroupCurrent
	case o.Next.Fact != nil && slices.ContainsFunc(o.listRemaining(), isInGroup):
		return GroupUpcoming
	case slices.ContainsFunc(group.Facts, func(fact *kb.Fact) bool {
		ref := o.sess.Eval.Root.Ref(fact)
		return !ref.Answer().IsZero() && o.sess.isApplicable(ref)
	}):
		return GroupDone
	}
	return GroupSkipped
}

// FindQuestionGroup returns the root frame's question group that contains ref, or nil.
func FindQuestionGroup(ref infer.Ref) *kb.QuestionGroup {
	for ref.Record.Owner != nil {
		ref = infer.Ref{Record: ref.Record.Owner, Fact: ref.Record.OwnerFact}
	}
	return ref.Fact.QuestionGroup
}
