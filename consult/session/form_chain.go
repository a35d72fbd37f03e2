package session

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
)

// FindDependencyChain returns the shortest chain of facts from question to the first goal that
// depends on it, including both, or nil if there is none. For an unanswered question, the chain
// has no fact of the base that is already decided.
func (sess *Session) FindDependencyChain(question infer.Ref) []*kb.Fact {
	isAnswered := !question.Answer().IsZero()
	isTraversable := func(fact *kb.Fact) bool {
		if fact.Frame != sess.Base.Root || fact == question.Fact {
			return true
		}
		ref := sess.Eval.Root.Ref(fact)
		if fact.Derive != nil && !isDeriving(ref) {
			return false
		}
		return isAnswered || question.Record.Owner != nil || ref.Value().IsSymbolic()
	}
	for _, goal := range sess.Outcome().Goals {
		if goal.IsDecided() && !isAnswered {
			continue
		}
		if chain := findShortestChain(goal.Fact, question.Fact, isTraversable); chain != nil {
			return slices.DeleteFunc(chain, func(fact *kb.Fact) bool { return fact.IsHidden })
		}
	}
	return nil
}

// findShortestChain searches breadth first from goal for target, through the dependencies for which
// isTraversable returns true. It returns the facts from target to goal, or nil.
func findShortestChain(goal, target *kb.Fact, isTraversable func(*kb.Fact) bool) (chain []*kb.Fact) {
	dependents := map[*kb.Fact]*kb.Fact{goal: nil}
	for queue := []*kb.Fact{goal}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		if current == target {
			for fact := target; fact != nil; fact = dependents[fact] {
				chain = append(chain, fact)
			}
			return chain
		}
		if !isTraversable(current) {
			continue
		}
		for _, root := range current.ListFormulas() {
			kb.WalkWithCallees(root, func(node *formula.Node) {
				fact := kb.GetReferencedFact(node)
				if _, isVisited := dependents[fact]; fact != nil && !isVisited {
					dependents[fact] = current
					queue = append(queue, fact)
				}
			})
		}
	}
	return nil
}
