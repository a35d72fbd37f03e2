package infer_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

func newEval(base *kb.Base, answers ...value.Value) *infer.Eval {
	e := infer.Compile(base).NewEval()
	e.Reset(answers, nil)
	return e
}

func findRef(e *infer.Eval, name string) infer.Ref { return e.Root.Ref(e.Base.Root.LookupFact(name)) }

// isSameValueOrDomain reports whether a and b are equal, or are symbolic with equal domains.
func isSameValueOrDomain(a, b value.Value) bool {
	if a.IsSymbolic() && b.IsSymbolic() {
		return a.Domain().Covers(b.Domain()) && b.Domain().Covers(a.Domain())
	}
	return value.Equal(a, b)
}

func TestBranchAndPruneRestoresMemos(t *testing.T) {
	randbase.ForEachSample(t, 500, func(s *randbase.Sample) error {
		answers := s.GenerateAnswers(0.3, true)
		used, fresh := newEval(s.Base, answers...), newEval(s.Base, answers...)
		for _, goal := range s.Base.Goals {
			ref := used.Root.Ref(goal)
			for _, question := range used.FindUnknownRefs(ref.Verdict().Value) {
				used.IsRelevant(ref.Thunk(), question)
			}
		}
		for _, fact := range s.Base.Root.Facts {
			if fact.RecordFrame() == nil && !isSameValueOrDomain(used.Root.Ref(fact).Value(), fresh.Root.Ref(fact).Value()) {
				return fmt.Errorf("with %s, %s = %v after branch-and-prune, expected %v", s.FormatAnswers(answers), fact.Name, used.Root.Ref(fact).Value(), fresh.Root.Ref(fact).Value())
			}
		}
		return nil
	})
}

// The same rules are written as a table, which is indexed, and with each operand wrapped in a
// function call, which prevents indexing. 1,100 rules span two index blocks.
func TestRuleIndexMatchesLinearScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var rows, rules strings.Builder
	for i := range 1100 {
		x, y := r.IntN(60)-10, float64(r.IntN(4000))/4
		xCell := []string{"[%d..%d)", "(%d..%d]", "[%d..%d]"}[i%3]
		xCell, yCell := fmt.Sprintf(xCell, x, x+3), fmt.Sprintf("(%v..%v]", y, y+25)
		condition := "same(x) in " + xCell
		if i%50 == 0 {
			yCell = "-"
		} else {
			condition += " and same(y) in " + yCell
		}
		fmt.Fprintf(&rows, "| %s | %s | %d | %[3]d |\n", xCell, yCell, i)
		fmt.Fprintf(&rules, "r%d = { if = '%s', then = { scanned_first = %[1]d, scanned_sum = %[1]d } }\n", i, condition)
	}
	e := newEval(randbase.MustLoad(t, `goals = ["first"]
		functions.same = { args = ["v"], formula = "v" }
		[facts]
		x = { type = "number" }
		y = { type = "number", when = "x != 7" }
		first = { type = "number", else = -1 }
		scanned_first = { type = "number", else = -1 }
		total = { type = "number", combine = "sum" }
		scanned_sum = { type = "number", combine = "sum" }
		[tables.t]
		then = ["first", "total"]
		rows = '''| x | y | first | total |`+"\n"+rows.String()+"'''\n[rules]\n"+rules.String()))
	for i := range 1000 {
		answers := []value.Value{value.Div(value.Int(r.Int64N(70)-15), value.Int(1+r.Int64N(2))), value.Div(value.Int(r.Int64N(4200)), value.Int(4))}
		if i%20 < 2 {
			answers[i%2] = value.Value{}
		}
		e.Reset(answers, nil)
		for indexed, scanned := range map[string]string{"first": "scanned_first", "total": "scanned_sum"} {
			if !isSameValueOrDomain(findRef(e, indexed).Value(), findRef(e, scanned).Value()) {
				t.Fatalf("with answers %v, %s = %v, expected %v as in a linear scan", answers, indexed, findRef(e, indexed).Value(), findRef(e, scanned).Value())
			}
		}
	}
}

// A fold in a frame is memoized and indexed. The same fold in the root frame is neither, and
// is evaluated for the record at index "at".
func TestMemoizedFoldsMatchUnmemoizedFolds(t *testing.T) {
	for _, fold := range []string{
		"sum(items, it.x)", "count(items, it.g = @g)", "count(items, it.g = @g and it.x > @x)", "count(items, @g = it.x / 2 * 2)",
		"mean(where(items, it.g = @g), it.x)", "sum(where(items, it.g = @g and index > 5), index)", "count(items, 1 / it.x = @g)",
		"sum(items, it.x * @x)", "if any(items, it.g = @x) then 1 else 0", "if all(items, it.g = @g) then 1 else 0",
		"count(items, it.g > @x)", "count(items, @g >= it.x and it.g != 1)", "count(where(items, it.x < @x))", "count(items, 1 / it.x <= @g)",
		"sum(where(items, it.x <= @x and it.g = @g), it.x + 1)", "sum(where(items, index < 5 * @x), 1 / it.x)", "sum(where(items, it.x > @x), index)",
		"if any(items, it.g = @g and it.x > @x) then 1 else 0", "count(items, it.x > @x and it.g < @g)",
	} {
		base := randbase.MustLoad(t, fmt.Sprintf(`goals = ["plain", "quick"]
			facts.items.list_of = "item"
			facts.at.type = "integer"
			facts.plain.formula = %q
			facts.quick.formula = "each(items, if index = at then it.y else 0)[at]"
			[frames.item.facts]
			x = { type = "integer", min = 0, max = 3 }
			g = { type = "integer", min = 0, max = 3, when = "index != 3" }
			y.formula = %q`, strings.ReplaceAll(fold, "@", "items[at]."), strings.ReplaceAll(fold, "@", "")))
		r := rand.New(rand.NewPCG(1, 2))
		for range 30 {
			const recordCount = 60 // enough for each group of g to get a sorted index
			records := make([]value.Value, recordCount)
			for i := range records {
				records[i] = value.NewRawList([]value.Value{value.Int(r.Int64N(4)), value.Int(r.Int64N(4))})
			}
			for range r.IntN(3) {
				records[r.IntN(recordCount)].Items()[r.IntN(2)] = value.Value{}
			}
			e := newEval(base, value.NewRawList(records), value.Int(1+r.Int64N(recordCount)))
			for _, record := range slices.Backward(findRef(e, "items").Records()) {
				record.Ref(record.Frame.LookupFact("y")).Verdict()
			}
			unmemoized := findRef(e, "plain").Verdict()
			memoized := findRef(e, "quick").Verdict()
			a, b := unmemoized.Possible, memoized.Possible
			if unmemoized.Value.IsSymbolic() != memoized.Value.IsSymbolic() || !slices.Equal(getHullEndpoints(a), getHullEndpoints(b)) {
				t.Fatalf("bounds of memoized %s = %v, expected %v", fold, getHullEndpoints(b), getHullEndpoints(a))
			}
		}
	}
}

func TestRunningTotalMayDependOnEarlierTotals(t *testing.T) {
	base := randbase.MustLoad(t, `goals = ["last"]
		facts.items.list_of = "item"
		facts.last.formula = "items[20].total"
		[frames.item.facts]
		day.type = "integer"
		amount.formula = "if index = 1 then 1 else previous.total"
		total.formula = "sum(where(items, it.day <= day), it.amount)"`)
	records := make([]value.Value, 20)
	for i := range records {
		records[i] = value.NewRawList([]value.Value{value.Int(int64(i))})
	}
	if actual, expected := findRef(newEval(base, value.NewRawList(records)), "last").Value(), value.Int(1<<19); !value.Equal(actual, expected) {
		t.Errorf("last = %v, expected %v", actual, expected)
	}
}

// An index of each prefix would take quadratic memory.
func TestRankInPrefixBuildsNoIndexes(t *testing.T) {
	const itemCount, maxBytes = 1000, 10 << 20
	e := newEval(randbase.MustLoad(t, fmt.Sprintf(`goals = ["pairs"]
		functions.count_lower = { args = ["v"], formula = "count(xs[1..v], it < v)" }
		facts.xs.formula = "range(1, %d)"
		facts.pairs.formula = "sum(xs, count_lower(it))"`, itemCount)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	actual := findRef(e, "pairs").Value()
	runtime.ReadMemStats(&after)
	if expected := value.Int(itemCount * (itemCount - 1) / 2); !value.Equal(actual, expected) {
		t.Errorf("pairs = %v, expected %v", actual, expected)
	}
	if allocatedBytes := after.TotalAlloc - before.TotalAlloc; allocatedBytes > maxBytes {
		t.Errorf("evaluating pairs allocated %d bytes, expected at most %d", allocatedBytes, maxBytes)
	}
}

func getHullEndpoints(domain value.Domain) (ends []float64) {
	for _, endpoint := range domain.Intervals.Hull() {
		ends = append(ends, endpoint.Value.Float64())
	}
	return ends
}

func TestFirstMatchingRuleIsDeterministic(t *testing.T) {
	base := randbase.MustLoad(t, `goals = ["y"]
		facts = { x.type = "number", y.type = "number" }
		rules.z = { if = "x > 0", then.y = 1 }
		rules.a = { if = "x > 1", then.y = 2 }`)
	for range 1000 {
		if y := findRef(newEval(base, value.Int(5)), "y").Value(); y != value.Int(1) {
			t.Fatalf("y.Value() with x = 5 is %v, expected 1", y)
		}
	}
}

func TestCycleThroughPreviousIsAnError(t *testing.T) {
	e := newEval(randbase.MustLoad(t, `goals = ["last"]
		facts.items = { list_of = "item", length = 3 }
		facts.last.formula = "items[-1].b"
		[frames.item.facts]
		a = { type = "number", formula = "last" }
		b = { type = "number", formula = "if index = 1 then 0 else previous.a" }`))
	if v := findRef(e, "last").Value(); !v.IsError() || v.EvalError().Code != value.CircularReference {
		t.Errorf("last.Value() = %v, expected a circular dependency error", v)
	}
}

func TestPartitionOfConditionalQuestion(t *testing.T) {
	e := newEval(randbase.MustLoad(t, `goals = ["band"]
		facts.member.type = "bool"
		facts.years = { type = "number", min = 0, when = "member" }
		facts.band.formula = "if years < 2 then 1 else if years < 5 then 2 else 3"`))
	ranges := e.CollectUnknowns(findRef(e, "band").Value())
	i := slices.IndexFunc(ranges, func(u *infer.Unknown) bool { return e.LookupVar(u.Var).Path() == "years" })
	if parts := ranges[i].Partition(); len(parts) != 3 {
		t.Errorf("years.Partition() = %v, expected 3 parts", parts)
	}
}
