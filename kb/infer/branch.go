package infer

import (
	"slices"

	"idss/kb/value"
)

// An Unknown is a variable that a symbolic value depends on, with its domain and the endpoints
// of the intervals that rules test it against.
type Unknown struct {
	Var       value.Var
	Domain    value.Domain
	Endpoints []value.Endpoint
}

// CollectUnknowns returns the variables that v depends on, in traversal order. It omits
// derived variables.
func (e *Eval) CollectUnknowns(v value.Value) []*Unknown {
	var unknowns []*Unknown
	byName := map[value.Var]*Unknown{}
	e.walker.VisitBranchPoints(v, func(cut value.BranchPoint) bool {
		if cut.Var.Role == value.RoleDerived {
			return true
		}
		u := byName[cut.Var]
		if u == nil {
			u = &Unknown{Var: cut.Var, Domain: cut.Domain}
			byName[cut.Var] = u
			unknowns = append(unknowns, u)
		}
		u.Endpoints = append(u.Endpoints, cut.Subset...)
		return true
	})
	return unknowns
}

// Partition splits u.Domain at u.Endpoints, and returns the nonempty parts in order.
func (u *Unknown) Partition() (parts []value.Domain) {
	slices.SortFunc(u.Endpoints, value.Endpoint.Compare)
	from := value.AllValues.Lo()
	for _, to := range append(slices.Clip(u.Endpoints), value.AllValues.Hi()) {
		if span := value.NewInterval(from, to); span != nil {
			if part := u.Domain.Restrict(span); len(part.Intervals) > 0 {
				parts = append(parts, part)
			}
		}
		from = to
	}
	return parts
}

// A branchKind is a way to choose a branch point. Lower kinds are preferred.
type branchKind uint8

const (
	branchAtTest      branchKind = iota // at a rule's test, or among choices
	branchFiniteRange                   // at the middle of a finite range
	branchBisect                        // at the middle of any range
)

// A branch divides a box in two: where the variable is in Part, and where it is not.
type branch struct {
	value.BranchPoint
	kind branchKind
}

// selectBranch returns the branch of v that has the lowest kind, up to maxKind, among those
// that isAllowed accepts. A nil isAllowed accepts all.
func (s *branchAndPrune) selectBranch(v value.Value, maxKind branchKind, isAllowed func(value.BranchPoint) bool) (best branch, found bool) {
	var ranges []value.BranchPoint
	s.walker.VisitBranchPoints(v, func(c value.BranchPoint) bool {
		if isAllowed != nil && !isAllowed(c) {
			return true
		}
		switch kind, ok := s.classifyBranch(c); {
		case !ok || kind > maxKind:
		case kind == branchBisect:
			ranges = append(ranges, c)
		case !found || kind < best.kind:
			best = branch{c, kind}
			found = true
		}
		return !found || best.kind != branchAtTest
	})
	if !found && len(ranges) > 0 && s.bisections < maxBisections {
		turn := max(s.bisections, -s.bisections) // FindRegions starts with a negative count
		best = branch{ranges[turn%len(ranges)], branchBisect}
		found = true
	}
	if found && best.Subset == nil {
		best.Subset = best.Domain.Intervals.Bisect()
	} else if found && s.branchCounts[best.Var] >= medianBranchThreshold {
		best.Subset = s.findMedianPart(v, best.BranchPoint)
	}
	return best, best.Subset != nil && s.dividesBox(best)
}

// findMedianPart returns the values below the median of the endpoints at which v tests
// first.Var. If there are only a few endpoints, it returns first.Part.
func (s *branchAndPrune) findMedianPart(v value.Value, first value.BranchPoint) value.IntervalSet {
	var endpoints []value.Endpoint
	lo, hi := first.Domain.Intervals.Lo(), first.Domain.Intervals.Hi()
	s.walker.VisitBranchPoints(v, func(c value.BranchPoint) bool {
		for _, endpoint := range c.Subset {
			if c.Var == first.Var && endpoint.Compare(lo) > 0 && endpoint.Compare(hi) < 0 {
				endpoints = append(endpoints, endpoint)
			}
		}
		return true
	})
	if len(endpoints) <= medianBranchThreshold {
		return first.Subset
	}
	slices.SortFunc(endpoints, value.Endpoint.Compare)
	return value.NewInterval(value.AllValues.Lo(), endpoints[len(endpoints)/2])
}

// dividesBox reports whether both sides of c intersect the current box. A branch taken from a
// value computed outside the box may not, and would be selected forever.
func (s *branchAndPrune) dividesBox(c branch) bool {
	box, narrowed := s.box[c.Var]
	return !narrowed || len(box.Intersect(c.Subset)) > 0 && len(box.Subtract(c.Subset)) > 0
}

// classifyBranch returns the kind of branch that c allows. ok is false for a variable that
// cannot be branched on: a pending job, a list or text.
func (s *branchAndPrune) classifyBranch(c value.BranchPoint) (result branchKind, ok bool) {
	if c.Subset != nil || c.Var.Role == value.RoleKnown {
		return branchAtTest, true
	}
	switch kind := s.LookupVar(c.Var).Fact.Type.Kind; {
	case c.Var.Role == value.RolePending || kind == value.List || kind == value.Text:
		return 0, false
	case kind == value.Boolean || kind == value.Choice:
		return branchAtTest, true
	case c.Domain.Count() <= MaxExactCombinations:
		return branchFiniteRange, true
	}
	return branchBisect, true
}
