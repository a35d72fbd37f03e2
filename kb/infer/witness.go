package infer

import (
	"slices"

	"idss/kb/value"
)

// An Assignment is a value for one question.
type Assignment struct {
	Ref
	Value value.Value
}

// A SatResult is the outcome of FindWitness.
type SatResult uint8

// The values of SatResult.
const (
	Satisfiable   SatResult = iota
	Unsatisfiable           // proved to have no witness
	SatUnknown              // no witness was found within the budget
)

// A WitnessQuery describes a search for answers that make Condition true.
type WitnessQuery struct {
	Condition Thunk
	// IsFree reports whether the search may assign a question. If nil, it may assign any.
	IsFree func(Ref) bool
	// Preferred returns the value that a question's answer should be close to, or the zero
	// Value. It may be nil.
	Preferred func(Ref) value.Value
	Budget    int // in the units of Eval.Steps
}

// FindWitness returns answers that make query.Condition true for all values of the remaining
// unknowns.
func (e *Eval) FindWitness(query WitnessQuery) ([]Assignment, SatResult) {
	// Pass 0 does no bisection, and finds most witnesses quickly by fixing variables. Pass 1
	// bisects, which finds the others or proves that none exists. Both branch on derived
	// variables, which is faster, but misses a witness that spans several such branches when
	// none is certain to hold. Pass 2 therefore does not branch on them.
	var last witnessSearch
	for pass, bisections := range []int{maxBisections, 0, maxBisections} {
		if pass == 1 && !last.hasFixedVariable || pass == 2 && !last.hasSymbolicFeasibility {
			continue
		}
		w := witnessSearch{branchAndPrune: e.newBranchAndPrune(query.Condition), WitnessQuery: query, skipDerived: pass == 2}
		w.budget = query.Budget / 2
		w.canExtendBudget = false
		w.bisections = bisections
		if !w.searchBox() {
			slices.Reverse(w.assignments)
			return w.assignments, Satisfiable
		}
		if !w.isInconclusive {
			return nil, Unsatisfiable
		}
		last = w
	}
	return nil, SatUnknown
}

// A witnessSearch is one pass of FindWitness.
type witnessSearch struct {
	*branchAndPrune
	WitnessQuery
	assignments            []Assignment // innermost first
	skipDerived            bool         // do not branch on derived variables
	hasSymbolicFeasibility bool         // a branch on a derived variable stayed undetermined
	hasFixedVariable       bool
	isInconclusive         bool // some box was neither refuted nor verified
}

func (w *witnessSearch) getPreferredValue(ref Ref) value.Value {
	if w.Preferred == nil {
		return value.Value{}
	}
	return w.Preferred(ref)
}

func (w *witnessSearch) canBranch(c value.BranchPoint) bool {
	if c.Var.Role == value.RoleDerived {
		return !w.skipDerived
	}
	return w.IsFree == nil || w.IsFree(w.LookupVar(c.Var))
}

// searchBox searches the current box for a witness. It returns false if it finds one, which
// stops the traversal.
func (w *witnessSearch) searchBox() bool {
	v, feasible := w.evalBox()
	target := value.And(feasible, v)
	if yes, _ := v.PossibleTruths(); feasible.IsFalse() || !yes {
		return true
	}
	if target.IsTrue() {
		return false
	}
	if !w.isBudgetExhausted() {
		if c, ok := w.selectBranch(v, branchAtTest, w.canBranch); ok {
			return w.searchBranch(c)
		} else if c, ok := w.selectBranch(target, branchBisect, w.canBranch); ok {
			return w.searchBranch(c)
		}
	}
	if feasible.IsTrue() && w.isTrueInAllBoxes() {
		return false
	}
	w.isInconclusive = true
	w.hasSymbolicFeasibility = w.hasSymbolicFeasibility || feasible.IsSymbolic()
	return w.isBudgetExhausted() || w.fixVariable(target)
}

// IsTautology reports whether condition can be proved, within budget steps, to be true for all
// values of its unknowns.
func (e *Eval) IsTautology(condition Thunk, budget int) bool {
	s := e.newBranchAndPrune(condition)
	s.budget = budget
	s.canExtendBudget = false
	return s.isTrueInAllBoxes()
}

// isTrueInAllBoxes reports whether the thunk is provably true throughout the current box.
func (s *branchAndPrune) isTrueInAllBoxes() bool {
	v, feasible := s.evalBox()
	if feasible.IsFalse() || v.IsTrue() || !v.IsSymbolic() && !feasible.IsSymbolic() || s.isBudgetExhausted() {
		return feasible.IsFalse() || v.IsTrue()
	}
	c, ok := s.selectBranch(v, branchFiniteRange, nil)
	if !ok {
		c, ok = s.selectBranch(feasible, branchFiniteRange, nil)
	}
	return ok && s.visitBranch(c, s.isTrueInAllBoxes)
}

// searchBranch searches both sides of c, starting with the one nearer the preferred value.
func (w *witnessSearch) searchBranch(c branch) bool {
	parts := []value.IntervalSet{c.Subset, value.AllValues.Subtract(c.Subset)}
	preferred := w.getPreferredValue(w.LookupVar(c.Var))
	if point, ok := c.Domain.FindNearest(preferred); c.Var.Role == value.RoleAnswer && preferred.IsConcrete() && ok && !c.Subset.Contains(point) {
		slices.Reverse(parts)
	}
	if c.kind == branchBisect {
		w.bisections++
		defer func() { w.bisections-- }()
	}
	return w.searchParts(c.BranchPoint, parts...)
}

// largeBound replaces an infinite endpoint of a domain.
var largeBound = value.Int(1e12)

// fixVariable fixes one unknown of v at the value nearest the preferred one, and then at each
// end of its domain, and continues the search. With all unknowns but one fixed, arithmetic can
// be inverted exactly. That solves constraints such as x + y = 10, which bisection only
// approximates.
func (w *witnessSearch) fixVariable(v value.Value) bool {
	var fixed *value.BranchPoint
	w.walker.VisitBranchPoints(v, func(c value.BranchPoint) bool {
		if _, ok := w.classifyBranch(c); ok && c.Var.Role == value.RoleAnswer && w.canBranch(c) {
			fixed = &c
		}
		return fixed == nil
	})
	if fixed == nil {
		return true
	}
	var points []value.IntervalSet
	for _, target := range []value.Value{w.getPreferredValue(w.LookupVar(fixed.Var)), largeBound, value.Sub(value.Int(0), largeBound)} {
		point, ok := fixed.Domain.FindNearest(target)
		if isDate := w.LookupVar(fixed.Var).Fact.Type.Kind == value.Date; ok && (!isDate || value.ValidDates.Contains(point)) && !slices.ContainsFunc(points, func(p value.IntervalSet) bool { return p.Contains(point) }) {
			points = append(points, value.NewPoint(point))
		}
	}
	w.hasFixedVariable = true
	return w.searchParts(*fixed, points...)
}

// searchParts searches with c.Var restricted to each of parts. If it finds a witness, it
// records a value for c.Var and returns false.
func (w *witnessSearch) searchParts(c value.BranchPoint, parts ...value.IntervalSet) bool {
	return w.visitParts(c.Var, func() bool {
		ref := w.LookupVar(c.Var)
		answer, ok := c.Domain.Restrict(w.box[c.Var]).FindNearest(w.getPreferredValue(ref))
		if !ok && c.Var.Role != value.RoleDerived {
			w.isInconclusive = true
			return true
		}
		if w.searchBox() {
			return true
		}
		w.recordAssignment(Assignment{ref, answer}, c.Var.Role)
		return false
	}, parts...)
}

// recordAssignment adds assignment to the witness, unless an inner box has assigned that
// question. For a variable of known(), which role identifies, it converts false to "don't
// know" and true to an allowed answer.
func (w *witnessSearch) recordAssignment(assignment Assignment, role value.VarRole) {
	i := slices.IndexFunc(w.assignments, func(other Assignment) bool { return other.Ref == assignment.Ref })
	switch {
	case role == value.RoleDerived:
		return
	case role == value.RoleKnown && assignment.Value.IsFalse():
		assignment.Value = value.DontKnow
		if i >= 0 {
			w.assignments[i] = assignment
		}
	case role == value.RoleKnown:
		variant, _ := assignment.SelectVariant()
		allowed := assignment.AllowedDomain(variant)
		if part, ok := w.box[assignment.Record.newVar(assignment.Fact.Slot, value.RoleAnswer)]; ok {
			allowed = allowed.Restrict(part)
		}
		assignment.Value, _ = allowed.FindNearest(w.getPreferredValue(assignment.Ref))
	}
	if i < 0 {
		w.assignments = append(w.assignments, assignment)
	}
}
