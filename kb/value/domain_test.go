package value

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// A symbolicSample is a possibly symbolic value with some of its completions.
type symbolicSample struct {
	symbolic    Value
	completions []Value
}

// newRandomSample returns a random subset of domain, whose endpoints are infinite or multiples
// of 0.5 in [-4, 4].
func newRandomSample(r *rand.Rand, domain Domain) symbolicSample {
	randomEndpoint := func(unbounded Endpoint) Endpoint {
		if r.IntN(6) == 0 {
			return unbounded
		}
		return Endpoint{Div(Int(r.Int64N(17)-8), Int(2)), r.IntN(2) == 0}
	}
	var intervals IntervalSet
	for range 1 + r.IntN(2) {
		intervals = intervals.Union(NewInterval(randomEndpoint(lowestEndpoint), randomEndpoint(highestEndpoint)))
	}
	if r.IntN(4) == 0 {
		intervals = NewPoint(Int(r.Int64N(7) - 3))
	}
	domain.IntegersOnly = domain.IntegersOnly || r.IntN(3) == 0
	domain = domain.Restrict(intervals)
	var completions []Value
	for i := int64(-18); i <= 18; i++ {
		if v := Div(Int(i*max(1, i*i/300*7)), Int(4)).reduce(); domain.Intervals.Contains(v) && (!domain.IntegersOnly || v.IsInteger()) {
			completions = append(completions, v)
		}
	}
	domain.MayBeNA = r.IntN(8) == 0
	if domain.MayBeNA {
		completions = append(completions, NA)
	}
	if r.IntN(8) == 0 {
		domain = domain.WithError(NoMatchingRule)
		completions = append(completions, NewError(NoMatchingRule))
	}
	if len(completions) == 0 {
		return symbolicSample{one, []Value{one}}
	}
	return symbolicSample{NewVariable(Var{Slot: r.Int32(), Role: RoleAnswer}, domain, Value{}), completions}
}

func formatDomain(v Value) string {
	domain := v.Domain()
	return fmt.Sprintf("{%s whole=%t na=%t fault=%t}", numberType.FormatCell(domain.Intervals), domain.IntegersOnly, domain.MayBeNA, domain.MayFail())
}

// includesCompletion reports whether concrete is a possible result of symbolic.
func includesCompletion(symbolic, concrete Value) bool {
	domain := symbolic.Domain()
	return domain.Covers(concrete.Domain()) && (!domain.IntegersOnly || !concrete.IsConcrete() || concrete.IsInteger())
}

func TestSymbolicResultsIncludeEveryCompletion(t *testing.T) {
	numbers, factors := numberType.Domain(), Domain{Intervals: NewClosedInterval(Int(-1), one)}
	asBinary := func(f func(Value) Value) func(a, b Value) Value { return func(a, _ Value) Value { return f(a) } }
	for name, c := range map[string]struct {
		f    func(a, b Value) Value
		a, b Domain
	}{
		"add": {Add, numbers, numbers}, "sub": {Sub, numbers, numbers}, "mul": {Mul, numbers, numbers}, "div": {Div, numbers, numbers},
		"pow": {Pow.Apply, numbers, numbers}, "mod": {Mod.Apply, numbers, numbers}, "round": {Round.Apply, numbers, numbers},
		"min": {Min.Apply, numbers, numbers}, "max": {Max.Apply, numbers, numbers},
		"abs": {asBinary(Abs.ApplyUnary), numbers, numbers}, "floor": {asBinary(Floor.ApplyUnary), numbers, numbers}, "ceil": {asBinary(Ceil.ApplyUnary), numbers, numbers},
		"sqrt": {asBinary(Sqrt.ApplyUnary), numbers, numbers}, "exp": {asBinary(Exp.ApplyUnary), numbers, numbers}, "ln": {asBinary(Ln.ApplyUnary), numbers, numbers},
		"sin": {asBinary(Sin.ApplyUnary), numbers, numbers}, "cos": {asBinary(Cos.ApplyUnary), numbers, numbers},
		"float": {asBinary(ToFloat.ApplyUnary), numbers, numbers},
		"whole": {asBinary(ToInteger), numbers, numbers}, "applies": {asBinary(TestApplicable), numbers, numbers},
		"<": {Lt.Apply, numbers, numbers}, "<=": {Le.Apply, numbers, numbers}, "=": {Eq.Apply, numbers, numbers},
		">": {Gt.Apply, numbers, numbers}, ">=": {Ge.Apply, numbers, numbers}, "!=": {Ne.Apply, numbers, numbers},
		"and": {And, boolDomain, boolDomain}, "or": {Or, boolDomain, boolDomain}, "not": {asBinary(Not), boolDomain, boolDomain},
		"choose":      {func(a, b Value) Value { return Select(a, b, half) }, boolDomain, numbers},
		"confine":     {func(a, _ Value) Value { return RequireInRange(a, NewClosedInterval(zero, Int(2)), OutOfRange) }, numbers, numbers},
		"corroborate": {CombineCertainty.Apply, factors, factors},
		"floats":      {func(a, b Value) Value { return Sub(Div(Exp.ApplyUnary(a), b), Mul(Sqrt.ApplyUnary(b), a)) }, numbers, numbers},
	} {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(5, 6))
			for range 3000 {
				a, b := newRandomSample(r, c.a), newRandomSample(r, c.b)
				symbolic := c.f(a.symbolic, b.symbolic)
				for range 12 {
					x, y := a.completions[r.IntN(len(a.completions))], b.completions[r.IntN(len(b.completions))]
					if actual := c.f(x, y); !includesCompletion(symbolic, actual) {
						t.Fatalf("%s(%s, %s) = %s, expected it to include %s(%s, %s) = %s",
							name, formatDomain(a.symbolic), formatDomain(b.symbolic), formatDomain(symbolic),
							name, formatDomain(x), formatDomain(y), formatDomain(actual))
					}
				}
			}
		})
	}
}

func TestSymbolicResultsAreTight(t *testing.T) {
	x := NewVariable(Var{Role: RoleAnswer}, Domain{Intervals: NewInterval(Endpoint{zero, true}, Endpoint{Int(10), true})}, Value{})
	member := NewVariable(Var{Slot: 1, Role: RoleAnswer}, boolDomain, Value{})
	for expected, v := range map[string]Value{
		"(5..15]": Add(x, Int(5)), "[-20..0)": Mul(x, Int(-2)), ">= 0.1": Div(one, x), "0": Mul(x, zero),
		"0, 50": Select(member, Int(50), zero), "1": Gt.Apply(x, zero), "[1..10]": Ceil.ApplyUnary(x),
	} {
		if actual := numberType.FormatCell(v.Domain().Intervals); actual != expected || v.Domain().MayFail() {
			t.Errorf("Domain() = %s, expected %s with no error", formatDomain(v), expected)
		}
	}
}

func TestIntervalSetOperations(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		s, u := newRandomSample(r, numberType.Domain()).symbolic.Domain().Intervals, newRandomSample(r, numberType.Domain()).symbolic.Domain().Intervals
		v := Div(Int(r.Int64N(41)-20), Int(4))
		inS, inU := s.Contains(v), u.Contains(v)
		if s.Union(u).Contains(v) != (inS || inU) || s.Intersect(u).Contains(v) != (inS && inU) || s.Subtract(u).Contains(v) != (inS && !inU) ||
			v.IsInteger() && s.ToIntegers().Contains(v) != inS {
			t.Fatalf("a Union, Intersect, Subtract or ToIntegers of {%s} and {%s} is wrong at %s, expected it to agree with Contains = %t and %t",
				numberType.FormatCell(s), numberType.FormatCell(u), numberType.Format(v), inS, inU)
		}
	}
}
