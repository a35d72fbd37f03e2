package randbase

import (
	"fmt"
	"slices"
	"strings"

	"idss/kb/value"
)

// A generator adds random facts to a frame and writes their TOML. Each fact depends only on
// earlier ones.
type generator struct {
	*Sample
	frame     *frame
	text      strings.Builder
	nameCount int
}

func (gen *generator) writeLine(format string, args ...any) {
	fmt.Fprintf(&gen.text, format+"\n", args...)
}

// generateName returns a unique name that starts with prefix.
func (gen *generator) generateName(prefix string) string {
	gen.nameCount++
	return fmt.Sprint(prefix, gen.nameCount)
}

var choiceNames = []string{"a", "b", "c"}

var typeDeclarations = [...]string{boolKind: `type = "bool"`, choiceKind: `choices = ["a", "b", "c"]`, integerKind: `type = "number"`, numberListKind: `list_of = "number"`}

// declareFact writes the header of a new fact of kind k, sometimes with a guard. The caller
// adds the fact to the frame.
func (gen *generator) declareFact(prefix string, k factKind) *fact {
	f := &fact{name: gen.generateName(prefix), kind: k, frame: gen.frame}
	gen.writeLine("\n[%sfacts.%s]", gen.frame.prefix, f.name)
	if len(gen.frame.facts) > 1 && gen.isOneIn(5) {
		f.guard = new(gen.generateCondition(1))
		gen.writeLine("when = %q", f.guard.text)
	}
	return f
}

// addQuestion adds a question of kind k, sometimes with a default or a rule.
func (gen *generator) addQuestion(k factKind) {
	f := gen.declareFact("q", k)
	gen.writeLine(`ask = "%s?"`, f.name)
	switch k {
	case integerKind:
		lo := -gen.IntN(2)
		f.domain = listFractions(lo, lo+2+gen.IntN(3), 1)
		gen.writeLine("type = \"integer\"\nmin = %d\nmax = %d", lo, lo+len(f.domain)-1)
	case continuousKind:
		f.domain = listFractions(0, 6, 2)
		gen.writeLine("type = \"number\"\nmin = 0\nmax = 3")
	default:
		f.domain = listFractions(0, 1+int(k), 1)
		gen.writeLine("%s", typeDeclarations[k])
	}
	switch {
	case k == continuousKind || len(gen.frame.facts) < 2:
	case gen.isOneIn(4):
		f.defaultTerm = new(gen.generateAnswer(f))
		gen.writeLine(`default = "=%s"`, f.defaultTerm.text)
	case gen.isOneIn(6):
		gen.addRule(gen.frame.prefix, f, gen.generateAnswer(f))
	}
	gen.frame.facts = append(gen.frame.facts, f)
}

// listFractions returns n / denominator for each n from lo to hi.
func listFractions(lo, hi int, denominator int64) (values []value.Value) {
	for n := lo; n <= hi; n++ {
		values = append(values, value.Div(value.Int(int64(n)), value.Int(denominator)))
	}
	return values
}

// generateAnswer returns a formula whose value is a valid answer to the question f.
func (gen *generator) generateAnswer(f *fact) term {
	if f.kind == integerKind {
		return newConditional(gen.generateCondition(0), newInteger(0), newInteger(1))
	}
	return gen.generateTerm(f.kind, 1)
}

// addDerivedFact adds a fact computed by a formula, or by rules with a random hit policy.
func (gen *generator) addDerivedFact() {
	k, hitPolicy := pickRandom(gen.Sample, boolKind, choiceKind, integerKind, integerKind), ""
	if byRules := !gen.isOneIn(3); byRules && k == integerKind {
		hitPolicy = pickRandom(gen.Sample, "first", "min", "max", "sum", "sum", "all")
	} else if byRules {
		hitPolicy = pickRandom(gen.Sample, "first", "unique")
	}
	f := gen.declareFact("d", k)
	f.hitPolicy = hitPolicy
	if hitPolicy == "all" {
		f.kind = numberListKind
	}
	gen.writeLine("%s", typeDeclarations[f.kind])
	if hitPolicy == "" {
		f.fallback = new(gen.generateTerm(k, 2))
		gen.writeLine("formula = %q", f.fallback.text)
	} else {
		gen.writeLine("combine = %q", hitPolicy)
		gen.addRules(f, k)
	}
	gen.frame.facts = append(gen.frame.facts, f)
}

// addRules gives f a table or individual rules with results of kind k, and usually an else.
func (gen *generator) addRules(f *fact, k factKind) {
	if f.kind != numberListKind && !gen.isOneIn(4) {
		f.fallback = new(gen.generateTerm(k, 0))
		gen.writeLine(`else = "=%s"`, f.fallback.text)
	}
	if gen.isOneIn(3) {
		gen.addTable(f, k)
		return
	}
	for range 1 + gen.IntN(4) {
		gen.addRule(gen.frame.prefix, f, gen.generateTerm(k, gen.IntN(2)))
	}
}

// addRule adds a rule with a random condition that sets f to then. prefix is the TOML key
// prefix of the rule's frame.
func (gen *generator) addRule(prefix string, f *fact, then term) {
	r := rule{gen.generateCondition(gen.IntN(3)), then}
	gen.writeLine("\n[%srules.%s]\nif = %q\nthen.%s = \"=%s\"", prefix, gen.generateName("r"), r.condition.text, f.name, then.text)
	f.rules = append(f.rules, r)
}

// addTable adds a decision table for f, with results of kind k.
func (gen *generator) addTable(f *fact, k factKind) {
	columns := slices.DeleteFunc(gen.listVisibleFacts(), func(f *fact) bool { return f.kind == numberListKind })
	gen.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	columns = columns[:min(len(columns), 1+gen.IntN(3))]
	gen.writeLine("\n[%stables.%s]\nthen = [%q]\nrows = \"\"\"", gen.frame.prefix, gen.generateName("t"), f.name)
	for _, column := range columns {
		gen.text.WriteString("| " + column.name + " ")
	}
	gen.writeLine("| %s |", f.name)
	for range 3 + gen.IntN(4) {
		r := rule{newConstant("true", value.True), gen.generateTerm(k, 0)}
		for _, column := range columns {
			text := "-"
			if !gen.isOneIn(4) {
				c := gen.generateCell(column.kind)
				text = c.text
				r.condition = newOperation("and", r.condition, c.applyTo(newFactRef(column)))
			}
			gen.text.WriteString("| " + text + " ")
		}
		gen.writeLine("| =%s |", r.then.text)
		f.rules = append(f.rules, r)
	}
	gen.writeLine(`"""`)
}

// addRecordList adds a list of records with a running total, and a subframe that matches some
// of the records and contributes a higher-priority rule.
func (gen *generator) addRecordList() {
	gen.writeLine("\n[facts.%s]\nask = \"Which?\"\nlist_of = \"item\"", RecordListName)
	gen.item = &frame{prefix: "frames.item.", owner: gen.root}
	gen.frame = gen.item
	gen.addQuestion(integerKind)
	gen.addQuestion(factKind(gen.IntN(2)))

	total, step := &fact{name: gen.generateName("d"), kind: integerKind, frame: gen.item}, gen.generateTerm(integerKind, 0)
	isFirst := term{"index = 1", func(r *record) value.Value { return value.Bool(r.index == 1) }}
	total.fallback = new(newConditional(isFirst, step, newOperation("+", newPreviousRef(total), step)))
	gen.writeLine("\n[frames.item.facts.%s]\ntype = \"number\"\nformula = %q", total.name, total.fallback.text)
	gen.item.facts = append(gen.item.facts, total)

	membership, f := gen.generateFactTest(gen.item.facts[gen.IntN(2)]), &fact{name: gen.generateName("d"), kind: integerKind, frame: gen.item, hitPolicy: "first"}
	gen.writeLine("\n[frames.special]\nis_a = \"item\"\nwhen = %q", membership.text)
	gen.addRule("frames.special.", f, gen.generateTerm(integerKind, 1))
	f.rules[0].condition = newConditional(membership, f.rules[0].condition, newConstant("false", value.False))
	gen.writeLine("\n[frames.item.facts.%s]\ntype = \"number\"", f.name)
	gen.addRules(f, integerKind)
	gen.item.facts = append(gen.item.facts, f)
	gen.frame = gen.root
}
