package infer

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// Limits on the exact search for the best next question.
const (
	// MaxExactQuestionCombinations limits the combinations of missing answers.
	MaxExactQuestionCombinations = 10_000
	// maxPlanStates limits the partial assignments. 13 yes/no questions have 1.6 million.
	maxPlanStates = 1 << 21
)

// RankByExpectedCost returns the unknowns of goals that isAskable accepts, best question
// first. The best question minimizes the expected cost of deciding all goals, assuming that
// each choice, and each interval that the rules distinguish, is equally likely. It is exact up
// to MaxExactQuestionCombinations. Otherwise, and after the first element, the order is by
// estimated influence on the goals divided by cost.
func (e *Eval) RankByExpectedCost(goals []Thunk, isAskable func(Ref) bool) []Ref {
	s := e.newBranchAndPrune(func() value.Value {
		values := make([]value.Value, len(goals))
		for i, goal := range goals {
			values[i] = goal()
		}
		return value.UnknownIfAnySymbolic(values...)
	})
	unknowns := slices.DeleteFunc(e.CollectUnknowns(s.rootValue), func(u *Unknown) bool { return !isAskable(e.LookupVar(u.Var)) })
	influence := e.walker.EstimateInfluence(s.rootValue)
	influencePerCost := func(u *Unknown) float64 { return influence[u.Var] / (e.LookupVar(u.Var).Fact.Cost + 1e-9) }
	slices.SortStableFunc(unknowns, func(a, b *Unknown) int { return cmp.Compare(influencePerCost(b), influencePerCost(a)) })
	ranking := make([]Ref, len(unknowns))
	for i, u := range unknowns {
		ranking[i] = e.LookupVar(u.Var)
	}
	if p := newQuestionPlanner(s, goals, unknowns); p != nil && len(p.questions) > 1 {
		if best := p.findBestQuestion(); best >= 0 {
			ranking = append([]Ref{p.questions[best].Ref}, ranking...)
		}
	}
	return ranking
}

// A questionPlanner finds the best question by dynamic programming over partial assignments.
// An index into states is a mixed-radix number with one digit for each question: 0 if it is
// unasked, and otherwise 1 plus the index of the answer's part.
type questionPlanner struct {
	*branchAndPrune
	goals          []Thunk
	questions      []plannedQuestion
	states         []planState
	outcomeClasses [][]value.Value // the distinct tuples of goal values
	// hasDontKnow is true if some question has a part for "don't know".
	hasDontKnow bool
}

// A plannedQuestion is a question whose answers are partitioned into parts. stride is the
// weight of its digit in a state index.
type plannedQuestion struct {
	Ref
	variable      value.Var
	parts         []value.IntervalSet // ends with nil, for "don't know", if a known() call tests that
	probabilities []float32           // by part index
	stride        int
	isGuarded     bool
}

// A planState summarizes all completions of one partial assignment. cost is the minimum
// expected cost of the remaining questions, and the masks have one bit for each question.
type planState struct {
	cost           float32
	class          uint16 // 1-based outcome class of all completions, or 0 if they differ
	neededMask     uint32 // questions whose exact values the outcome depends on
	applicableMask uint32 // questions that apply in every completion
}

// newQuestionPlanner returns a planner for unknowns, or nil if it would exceed the limits.
func newQuestionPlanner(s *branchAndPrune, goals []Thunk, unknowns []*Unknown) *questionPlanner {
	p := &questionPlanner{branchAndPrune: s, goals: goals}
	stateCount, combinations := 1, 1
	var domains []value.Domain
	for _, u := range unknowns {
		hasRole := func(role value.VarRole) bool {
			return slices.ContainsFunc(unknowns, func(other *Unknown) bool { return other.Var == withRole(u.Var, role) })
		}
		q := plannedQuestion{Ref: s.LookupVar(u.Var), variable: withRole(u.Var, value.RoleAnswer), parts: []value.IntervalSet{value.AllValues}, stride: stateCount}
		if u.Var.Role != value.RoleKnown {
			q.parts = s.partitionAnswers(u)
		} else if hasRole(value.RoleAnswer) {
			continue
		}
		q.isGuarded = !q.EvalGuard().IsTrue()
		combinations *= len(q.parts)
		if hasRole(value.RoleKnown) {
			q.parts = append(q.parts, nil)
			p.hasDontKnow = true
		}
		stateCount *= len(q.parts) + 1
		domains = append(domains, u.Domain)
		p.questions = append(p.questions, q)
		if stateCount > maxPlanStates || combinations > MaxExactQuestionCombinations {
			return nil
		}
	}
	p.states = make([]planState, stateCount)
	for i, domain := range domains {
		p.questions[i].assignProbabilities(domain)
	}
	return p
}

func withRole(variable value.Var, role value.VarRole) value.Var {
	variable.Role = role
	return variable
}

// assignProbabilities weights each part by the number of elementary intervals of domain that
// it contains, which are delimited by all the base's tests of the fact. Intervals merge as
// answers eliminate the rules that distinguished them, and must keep their total probability.
func (q *plannedQuestion) assignProbabilities(domain value.Domain) {
	finest := Unknown{Domain: domain, Endpoints: slices.Concat(q.parts...)}
	if kind := q.Fact.Type.Kind; kind == value.Number || kind == value.Date {
		finest.Endpoints = append(finest.Endpoints, collectComparedConstants(q.Record.eval.Base, q.Fact)...)
	}
	ranges, partIndex := finest.Partition(), 0
	q.probabilities = make([]float32, len(q.parts))
	for _, r := range ranges {
		for partIndex < len(q.parts)-1 && q.parts[partIndex+1] != nil && len(r.Restrict(q.parts[partIndex]).Intervals) == 0 {
			partIndex++
		}
		q.probabilities[partIndex] += 1 / float32(len(ranges))
	}
}

// collectComparedConstants returns the endpoints of every test of question in base.
func collectComparedConstants(base *kb.Base, question *kb.Fact) (endpoints []value.Endpoint) {
	for _, fact := range base.Facts {
		for _, node := range fact.ListFormulas() {
			kb.WalkWithCallees(node, func(node *formula.Node) {
				if operand, test, ok := node.ToIntervalTest(); ok && operand != node && kb.GetReferencedFact(operand) == question {
					endpoints = append(endpoints, test...)
				}
			})
		}
	}
	return endpoints
}

// partitionAnswers partitions the domain of u into single values if there are few, and
// otherwise into the intervals that the rules distinguish.
func (s *branchAndPrune) partitionAnswers(u *Unknown) (parts []value.IntervalSet) {
	kind, ok := s.classifyBranch(value.BranchPoint{Var: u.Var, Domain: u.Domain})
	switch {
	case !ok && u.Endpoints == nil:
		return []value.IntervalSet{value.AllValues}
	case ok && kind == branchAtTest || u.Endpoints == nil && u.Domain.Count() <= 20:
		for v := range u.Domain.Intervals.Values() {
			parts = append(parts, value.NewPoint(v))
		}
		return parts
	}
	for _, part := range u.Partition() {
		parts = append(parts, part.Intervals)
	}
	return parts
}

// findBestQuestion returns the index of the question to ask first, or -1 if none is needed or
// the budget is exhausted.
func (p *questionPlanner) findBestQuestion() int {
	if !p.tabulateLeaves(0, 0) {
		return -1
	}
	// A state's successors have higher indexes, so descending order solves them first.
	digits := make([]int, len(p.questions))
	for i, q := range p.questions {
		digits[i] = len(q.parts)
	}
	unasked, first := uint32(0), -1
	for stateIndex := len(p.states) - 1; stateIndex >= 0; stateIndex-- {
		if unasked != 0 {
			first = p.solveState(stateIndex, unasked)
		}
		for i := range digits {
			digits[i]--
			if digits[i] >= 0 {
				if digits[i] == 0 {
					unasked |= 1 << i
				}
				break
			}
			digits[i] = len(p.questions[i].parts)
			unasked &^= 1 << i
		}
	}
	return first
}

// solveState computes the state at stateIndex from its successors, and returns the index of
// its best question, or -1. unasked is the mask of its unasked questions.
func (p *questionPlanner) solveState(stateIndex int, unasked uint32) (best int) {
	q := &p.questions[bits.TrailingZeros32(unasked)]
	s := p.states[stateIndex+q.stride]
	for part := 2; part <= len(q.parts); part++ {
		next := &p.states[stateIndex+part*q.stride]
		s.neededMask |= next.neededMask
		s.applicableMask &= next.applicableMask
		if next.class != s.class {
			s.class = 0
		}
	}
	s.cost = 0
	best = -1
	if s.class == 0 || s.neededMask&unasked != 0 {
		minCost := float32(math.MaxFloat32)
		for remaining := unasked & s.applicableMask; remaining != 0; remaining &= remaining - 1 {
			i := bits.TrailingZeros32(remaining)
			q, total := &p.questions[i], float32(0)
			for part, probability := range q.probabilities {
				total += probability * p.states[stateIndex+(part+1)*q.stride].cost
			}
			if cost := float32(q.Fact.Cost) + total; cost < minCost*(1-1e-5) {
				minCost = cost
				s.cost = cost
				best = i
			}
		}
	}
	p.states[stateIndex] = s
	return best
}

// tabulateLeaves computes the fully answered states inside the current box, in which the
// questions before questionIndex have the answers that stateIndex encodes. It returns false if
// the budget is exhausted.
func (p *questionPlanner) tabulateLeaves(questionIndex, stateIndex int) bool {
	v := p.thunk()
	guards := []value.Value{v}
	for _, q := range p.questions {
		if q.isGuarded {
			guards = append(guards, q.EvalGuard())
		}
	}
	blocker := value.UnknownIfAnySymbolic(guards...)
	if questionIndex == len(p.questions) || !blocker.IsSymbolic() {
		p.fillLeaves(questionIndex, stateIndex, p.evalLeaf())
		return p.Steps()-p.startSteps < extendedBudget/10
	}
	q, part := p.questions[questionIndex], 0
	next := func() bool {
		part++
		return p.tabulateLeaves(questionIndex+1, stateIndex+part*q.stride)
	}
	last := len(q.parts) - 1
	if q.parts[last] != nil {
		return p.visitParts(q.variable, next, q.parts...)
	}
	given := withRole(q.variable, value.RoleKnown)
	answered := func() bool { return p.visitParts(q.variable, next, q.parts[:last]...) }
	return p.visitParts(given, answered, value.NewPoint(value.True)) && p.visitParts(given, next, value.NewPoint(value.False))
}

// fillLeaves stores s for every combination of answers from questionIndex onward.
func (p *questionPlanner) fillLeaves(questionIndex, stateIndex int, s planState) {
	if questionIndex == len(p.questions) {
		p.states[stateIndex] = s
		return
	}
	for part := range p.questions[questionIndex].parts {
		p.fillLeaves(questionIndex+1, stateIndex+(part+1)*p.questions[questionIndex].stride, s)
	}
}

// evalLeaf returns the planState of the current box.
func (p *questionPlanner) evalLeaf() (s planState) {
	outcome := make([]value.Value, len(p.goals))
	for i, goal := range p.goals {
		outcome[i] = goal()
		if p.hasDontKnow { // the answer stays symbolic, although every completion may agree
			outcome[i] = p.Settle(goal)
		}
	}
	const recent = 64 // outcomes are compared with only this many recent classes
	from := max(0, len(p.outcomeClasses)-recent)
	class := slices.IndexFunc(p.outcomeClasses[from:], func(c []value.Value) bool { return slices.EqualFunc(c, outcome, value.StructurallyEqual) })
	if class < 0 {
		class = len(p.outcomeClasses) - from
		p.outcomeClasses = append(p.outcomeClasses, outcome)
	}
	s.class = uint16(from + class + 1)
	for i, q := range p.questions {
		if !q.isGuarded || q.EvalGuard().IsTrue() {
			s.applicableMask |= 1 << i
		}
	}
	p.walker.VisitVars(value.UnknownIfAnySymbolic(outcome...), func(variable value.Var) {
		if i := slices.IndexFunc(p.questions, func(q plannedQuestion) bool { return q.variable == variable }); i >= 0 {
			s.neededMask |= 1 << i
		}
	})
	return s
}
