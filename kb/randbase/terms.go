package randbase

import (
	"fmt"
	"slices"

	"idss/kb/value"
)

// A term is a formula in two forms: its source text and its reference implementation.
type term struct {
	text string
	eval func(*record) value.Value
}

var evalError = value.NewError(value.Undefined) // the oracle does not distinguish error codes

func newConstant(text string, v value.Value) term {
	return term{text, func(*record) value.Value { return v }}
}

func newInteger(n int) term { return newConstant(fmt.Sprint(n), value.Int(int64(n))) }

func newFactRef(f *fact) term {
	return term{f.name, func(r *record) value.Value { return r.evalFact(f) }}
}

// newPreviousRef returns the term previous.f, which is NA in the first record.
func newPreviousRef(f *fact) term {
	return term{"previous." + f.name, func(r *record) value.Value {
		if r.index == 1 {
			return value.NA
		}
		return r.owner.items[r.index-2].evalFact(f)
	}}
}

func newConditional(condition, a, b term) term {
	return term{fmt.Sprintf("(if %s then %s else %s)", condition.text, a.text, b.text), func(r *record) value.Value {
		switch holds := condition.eval(r); {
		case holds.IsError():
			return evalError
		case holds.IsTrue():
			return a.eval(r)
		}
		return b.eval(r)
	}}
}

// newInfix returns the term "(a op b)", which apply evaluates.
func newInfix(op string, a, b term, apply func(x, y value.Value) value.Value) term {
	return term{fmt.Sprintf("(%s %s %s)", a.text, op, b.text), func(r *record) value.Value { return apply(a.eval(r), b.eval(r)) }}
}

var operations = map[string]func(x, y value.Value) value.Value{
	"+": value.Add, "-": value.Sub, "*": value.Mul, "/": value.Div,
	"sum": value.Add, "min": value.Min.Apply, "max": value.Max.Apply, "and": evalAnd, "or": evalOr,
}

// newOperation returns the term "(a op b)" for a key op of operations.
func newOperation(op string, a, b term) term { return newInfix(op, a, b, operations[op]) }

func evalNot(x value.Value) value.Value {
	if x.IsError() {
		return evalError
	}
	return value.Bool(!x.IsTrue())
}

func evalAnd(x, y value.Value) value.Value {
	if x.IsFalse() || y.IsFalse() {
		return value.False
	}
	if x.IsError() || y.IsError() {
		return evalError
	}
	return value.True
}

func evalOr(x, y value.Value) value.Value { return evalNot(evalAnd(evalNot(x), evalNot(y))) }

// A cellTest is a condition cell of a decision table, with its predicate on concrete values.
type cellTest struct {
	text    string
	matches func(value.Value) bool
}

// applyTo returns the condition that subject matches c. NA matches no cell.
func (c cellTest) applyTo(subject term) term {
	return term{subject.text + " in " + c.text, func(r *record) value.Value {
		if v := subject.eval(r); !v.IsError() {
			return value.Bool(!v.IsNA() && c.matches(v))
		}
		return evalError
	}}
}

// generateCell returns a random condition cell for a column of kind k.
func (gen *generator) generateCell(k factKind) cellTest {
	n := gen.IntN(3)
	compareTo := func(v value.Value, n int) int { return value.Compare(v, value.Int(int64(n))) }
	switch k {
	case boolKind:
		return cellTest{fmt.Sprint(n == 1), func(v value.Value) bool { return v.IsTrue() == (n == 1) }}
	case choiceKind:
		return pickRandom(gen.Sample, cellTest{choiceNames[n], func(v value.Value) bool { return compareTo(v, n) == 0 }},
			cellTest{"not(" + choiceNames[n] + ")", func(v value.Value) bool { return compareTo(v, n) != 0 }})
	}
	return pickRandom(gen.Sample, cellTest{fmt.Sprint("<= ", n), func(v value.Value) bool { return compareTo(v, n) <= 0 }},
		cellTest{fmt.Sprint("> ", n), func(v value.Value) bool { return compareTo(v, n) > 0 }},
		cellTest{fmt.Sprint(n), func(v value.Value) bool { return compareTo(v, n) == 0 }},
		cellTest{fmt.Sprintf("[%d..%d)", n, n+2), func(v value.Value) bool { return compareTo(v, n) >= 0 && compareTo(v, n+2) < 0 }})
}

// generateComparison returns a comparison of a and b with a random operator.
func (gen *generator) generateComparison(a, b term) term {
	op := pickRandom(gen.Sample, "<", "<=", "=", "!=", ">=", ">")
	orders := map[string][]int{"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}[op]
	return newInfix(op, a, b, func(x, y value.Value) value.Value {
		if x.IsError() || y.IsError() {
			return evalError
		}
		return value.Bool(!x.IsNA() && !y.IsNA() && slices.Contains(orders, value.Compare(x, y)))
	})
}

// listVisibleFacts returns a new slice of the facts of the current frame and its owner.
func (gen *generator) listVisibleFacts() []*fact {
	if gen.frame.owner == nil {
		return slices.Clone(gen.frame.facts)
	}
	return slices.Concat(gen.frame.facts, gen.frame.owner.facts)
}

// pickFact returns a random visible fact of kind k, biased toward later ones, or nil.
func (gen *generator) pickFact(k factKind) *fact {
	facts := slices.DeleteFunc(gen.listVisibleFacts(), func(f *fact) bool { return f.kind != k })
	if len(facts) == 0 {
		return nil
	}
	return facts[max(gen.IntN(len(facts)), gen.IntN(len(facts)))]
}

// generateTerm returns a random formula of kind k, with at most depth levels of operators.
func (gen *generator) generateTerm(k factKind, depth int) term {
	switch f := gen.pickFact(k); {
	case k == boolKind:
		return gen.generateCondition(depth)
	case depth > 0 && gen.isOneIn(4):
		return newConditional(gen.generateCondition(depth-1), gen.generateTerm(k, depth-1), gen.generateTerm(k, depth-1))
	case k == choiceKind:
		n := gen.IntN(3)
		return newConstant("'"+choiceNames[n]+"'", value.Int(int64(n)))
	case depth > 0 && gen.isOneIn(5):
		return newOperation("/", gen.generateTerm(k, depth-1), newFactRef(f))
	case depth > 0:
		return newOperation(pickRandom(gen.Sample, "+", "+", "-", "*"), gen.generateTerm(k, depth-1), gen.generateTerm(k, depth-1))
	case gen.frame == gen.root && gen.item != nil && gen.isOneIn(2):
		return gen.generateFold()
	case gen.isOneIn(2):
		return newFactRef(f)
	}
	return newInteger(gen.IntN(4))
}

// generateCondition returns a random Boolean formula with at most depth levels of operators.
func (gen *generator) generateCondition(depth int) term {
	switch f := pickRandom(gen.Sample, gen.listVisibleFacts()...); {
	case depth > 0 && gen.isOneIn(6):
		inner := gen.generateCondition(depth - 1)
		return term{"(not " + inner.text + ")", func(r *record) value.Value { return evalNot(inner.eval(r)) }}
	case depth > 0 && gen.isOneIn(4):
		return gen.generateComparison(newOperation("+", newFactRef(gen.pickFact(integerKind)), gen.generateTerm(integerKind, depth-1)), gen.generateTerm(integerKind, 0))
	case depth > 0:
		return newOperation(pickRandom(gen.Sample, "and", "and", "or"), gen.generateCondition(depth-1), gen.generateCondition(depth-1))
	case f.domain != nil && gen.isOneIn(8):
		f.isReadByKnown = true
		return term{"known(" + f.name + ")", func(r *record) value.Value { return r.evalKnown(f) }}
	default:
		return gen.generateFactTest(f)
	}
}

// generateFactTest returns a random condition on f.
func (gen *generator) generateFactTest(f *fact) term {
	switch f.kind {
	case boolKind:
		return newFactRef(f)
	case choiceKind:
		return gen.generateComparison(newFactRef(f), gen.generateTerm(choiceKind, 0))
	case numberListKind:
		return gen.generateComparison(term{"sum(" + f.name + ")", func(r *record) value.Value {
			if list := r.evalFact(f); list.IsList() {
				return aggregate("sum", list.Items())
			}
			return evalError
		}}, newInteger(gen.IntN(4)))
	}
	return gen.generateComparison(newFactRef(f), newInteger(gen.IntN(3)))
}

// generateFold returns a random numeric aggregate over one field of the records.
func (gen *generator) generateFold() term {
	f, op := pickRandom(gen.Sample, gen.item.facts...), pickRandom(gen.Sample, "sum", "sum", "min", "max")
	text, key := fmt.Sprintf("%s(%s, it.%s)", op, RecordListName, f.name), newFactRef(f)
	if f.kind != integerKind || gen.isOneIn(3) {
		test := gen.generateFactTest(f)
		text = "it." + test.text
		if f.kind != boolKind {
			text = "(it." + test.text[1:]
		}
		op = "sum"
		text = fmt.Sprintf("count(%s, %s)", RecordListName, text)
		key = newConditional(test, newInteger(1), newInteger(0))
	}
	return term{text, func(r *record) value.Value {
		keys := make([]value.Value, len(r.items))
		for i, item := range r.items {
			keys[i] = key.eval(item)
		}
		return aggregate(op, keys)
	}}
}

// aggregate returns the "sum", "min" or "max" of values, as op says.
func aggregate(op string, values []value.Value) value.Value {
	result := value.Int(0)
	if op != "sum" && len(values) == 0 {
		return evalError
	}
	if op != "sum" {
		result = values[0]
	}
	for _, v := range values {
		result = operations[op](result, v)
	}
	return result
}
