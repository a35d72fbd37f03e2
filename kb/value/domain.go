package value

import "cmp"

// A Domain is the set of possible results of a value: intervals of concrete values, and
// possibly NA and an error.
type Domain struct {
	Intervals    IntervalSet
	IntegersOnly bool // only the integers in Intervals are possible
	MayBeNA      bool
	err          packedError
}

// maxIntervals bounds the cost of an operation. A domain with more intervals is widened to its
// hull, and branch-and-prune recovers the precision where it is needed.
const maxIntervals = 32

var boolDomain = Domain{Intervals: IntervalSet{{False, false}, {True, true}}, IntegersOnly: true}

// Domain returns the possible results of v. For a list, it describes only NA and errors.
func (v Value) Domain() Domain {
	switch v.d {
	case tagSymbolic:
		return v.node().Domain
	case tagNA:
		return Domain{IntegersOnly: true, MayBeNA: true}
	case tagError:
		return Domain{IntegersOnly: true, err: packedError(v.n)}
	case tagList, tagNone:
		return Domain{IntegersOnly: true}
	}
	return Domain{Intervals: NewPoint(v), IntegersOnly: v.IsExact() && v.IsInteger()}
}

// MayFail reports whether domain includes an error.
func (domain Domain) MayFail() bool { return domain.err != 0 }

// WithError returns domain with an error added. An existing error takes precedence over code.
func (domain Domain) WithError(code ErrorCode) Domain {
	domain.err = cmp.Or(domain.err, packedError(code))
	return domain
}

// Count returns the number of concrete values in domain, or +Inf.
func (domain Domain) Count() float64 { return domain.Intervals.Count(domain.IntegersOnly) }

// Union returns the results that are possible in domain or in other.
func (domain Domain) Union(other Domain) Domain {
	u := Domain{IntegersOnly: domain.IntegersOnly && other.IntegersOnly, MayBeNA: domain.MayBeNA || other.MayBeNA, err: cmp.Or(domain.err, other.err)}
	u.Intervals = domain.Intervals.Union(other.Intervals)
	if u.IntegersOnly {
		u.Intervals = u.Intervals.ToIntegers()
	}
	return u
}

// Restrict returns domain with its concrete values limited to allowed.
func (domain Domain) Restrict(allowed IntervalSet) Domain {
	domain.Intervals = domain.Intervals.Intersect(allowed)
	if domain.IntegersOnly {
		domain.Intervals = domain.Intervals.ToIntegers()
	}
	return domain
}

// Covers reports whether every possible result of other is in domain.
func (domain Domain) Covers(other Domain) bool {
	_, outside := other.Intervals.testOverlap(domain.Intervals, other.IntegersOnly)
	return !outside && (domain.MayBeNA || !other.MayBeNA) && (domain.MayFail() || !other.MayFail())
}

// A symbolicNode is the representation of a symbolic value: its domain, and the operation that
// produced it.
type symbolicNode struct {
	Domain
	list *ListView // the possible items, if the value is a list

	// A nil op means an opaque dependency on args.
	op       *Op
	args     [3]Value
	test     IntervalSet // set if op is &inOp
	variable Var         // set if op is &varOp

	visitEpoch, traceEpoch uint32 // visited marks of a Walker and a DependencyTracer
	isDependent            bool
}

// These operations have no implementation. Their addresses identify kinds of symbolicNode.
var varOp, inOp, notOp, andOp, orOp, selectOp, identityOp Op

// newValue returns the value with this domain that op produces from the operands a, b and c.
// It is symbolic unless domain has only one result.
func (domain Domain) newValue(op *Op, a, b, c Value) Value {
	if domain.IntegersOnly {
		domain.Intervals = domain.Intervals.ToIntegers()
	}
	switch {
	case len(domain.Intervals) == 0 && !domain.MayFail():
		return NA
	case len(domain.Intervals) == 0 && !domain.MayBeNA:
		return domain.err.toValue()
	case len(domain.Intervals) == 2 && !domain.MayBeNA && !domain.MayFail() && isPoint(domain.Intervals[0], domain.Intervals[1]):
		return domain.Intervals[0].Value
	case len(domain.Intervals) > 2*maxIntervals && op != &varOp:
		domain.Intervals = domain.Intervals.Hull()
	}
	return (&symbolicNode{Domain: domain, op: op, args: [3]Value{a, b, c}}).toValue()
}

// NewOpaque returns a value with the given domain that is an unspecified function of
// dependencies. It may be an error if any symbolic dependency may.
func NewOpaque(domain Domain, dependencies ...Value) Value {
	var joined Value
	for _, c := range dependencies {
		if c.IsSymbolic() {
			domain.err = cmp.Or(domain.err, c.node().err)
			joined = joinDependencies(joined, c)
		}
	}
	return domain.newValue(nil, joined, Value{}, Value{})
}

// joinDependencies returns a placeholder that depends on every variable that a or b depends
// on.
func joinDependencies(a, b Value) Value {
	switch {
	case !a.IsSymbolic():
		return b
	case !b.IsSymbolic():
		return a
	}
	return (&symbolicNode{args: [3]Value{a, b}}).toValue()
}

// A Var identifies a variable of branch-and-prune: a fact of a record, in one role.
type Var struct {
	Record, Slot int32
	Role         VarRole
}

// A VarRole distinguishes the variables of one fact.
type VarRole uint8

// The roles of a Var.
const (
	RoleAnswer   VarRole = iota + 1 // the user's answer
	RoleKnown                       // whether the user knows the answer
	RoleDerived                     // a computed number that can be branched on
	RolePending                     // the result of a file or run that is not yet available
	RoleExternal                    // a variable that an infer.Interceptor created, which Slot identifies
)

// NewVariable returns the value of variable, which ranges over domain. For RoleDerived,
// definition is the symbolic value that variable names.
func NewVariable(variable Var, domain Domain, definition Value) Value {
	v := domain.newValue(&varOp, definition, Value{}, Value{})
	if v.IsSymbolic() {
		v.node().variable = variable
	}
	return v
}

// StructurallyEqual reports whether a and b apply the same operations to the same variables.
// It may report false for equivalent values.
func StructurallyEqual(a, b Value) bool {
	budget := 10_000 // shared operands could make the comparison exponential
	return structurallyEqual(a, b, &budget)
}

// structurallyEqual implements StructurallyEqual. It decrements *budget for each pair of
// nodes, and reports false once that is exhausted.
func structurallyEqual(a, b Value, budget *int) bool {
	if !a.IsSymbolic() || !b.IsSymbolic() || a == b {
		return Equal(a, b)
	}
	node, other := a.node(), b.node()
	*budget--
	if *budget < 0 || node.op == nil || node.op != other.op || node.variable != other.variable {
		return false
	}
	differs := false
	node.test.sweep(other.test, func(_ Endpoint, inS, inT bool) { differs = differs || inS != inT })
	return !differs && structurallyEqual(node.args[0], other.args[0], budget) &&
		structurallyEqual(node.args[1], other.args[1], budget) && structurallyEqual(node.args[2], other.args[2], budget)
}
