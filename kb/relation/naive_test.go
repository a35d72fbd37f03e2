package relation_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/relation"
	"idss/kb/value"
)

// A random program has relations r0 to r5 over the integers below domainSize, two per stratum. A
// rule reads its own and lower strata, and negates only lower ones.
const (
	domainSize    = 4
	variableCount = 3
	relationCount = 6
)

// A term encodes a constant (below domainSize), a variable (the next variableCount values) or the
// wildcard.
type term int

const wildcard = term(domainSize + variableCount)

func (t term) String() string { return []string{"0", "1", "2", "3", "?x", "?y", "?z", "_"}[t] }

type binding [variableCount]int

func (b binding) resolveTerm(t term) int {
	if t < domainSize {
		return int(t)
	}
	return b[t-domainSize]
}

type atom struct {
	relation int
	terms    []term
	negated  bool
}

func (a atom) String() string {
	text := fmt.Sprintf("r%d(%s)", a.relation, strings.ReplaceAll(strings.Trim(fmt.Sprint(a.terms), "[]"), " ", ", "))
	if a.negated {
		return "not " + text
	}
	return text
}

type row [1 + 3]int // the relation ID, then the columns

func (a atom) instantiate(b binding) row {
	r := row{a.relation}
	for i, t := range a.terms {
		r[1+i] = b.resolveTerm(t)
	}
	return r
}

func (a atom) holds(b binding, rows map[row]bool) bool {
	i := slices.Index(a.terms, wildcard)
	if i < 0 {
		return rows[a.instantiate(b)] != a.negated
	}
	for v := range term(domainSize) {
		if (atom{a.relation, slices.Replace(slices.Clone(a.terms), i, i+1, v), false}).holds(b, rows) {
			return !a.negated
		}
	}
	return a.negated
}

var comparisons = map[string]func(a, b, limit int) bool{
	"%v < %v":          func(a, b, _ int) bool { return a < b },
	"%v != %v":         func(a, b, _ int) bool { return a != b },
	"%v + %v <= limit": func(a, b, limit int) bool { return a+b <= limit },
}

type rule struct {
	head atom
	body []atom
	test string
	a, b term
	// If next is a variable, the rule binds it to (a + 1) mod domainSize.
	next term
}

type program struct {
	arities  [relationCount]int
	baseRows map[row]bool
	rules    []rule
	text     string
}

func newProgram(rng *rand.Rand) *program {
	p := &program{baseRows: map[row]bool{}, text: "goals = ['r5']\nfacts.limit = { type = 'integer', min = 0, max = 6 }\n"}
	for r := range p.arities {
		p.arities[r] = 1 + rng.IntN(3)
		var rows []string
		for range rng.IntN(9 - r) {
			a := p.newAtom(r, func() term { return term(rng.IntN(domainSize)) })
			p.baseRows[a.instantiate(binding{})], rows = true, append(rows, strings.ReplaceAll(fmt.Sprint(a.terms), " ", ","))
		}
		p.text += fmt.Sprintf("relations.r%d = { columns = { %s }, rows = [%s] }\n",
			r, strings.Join([]string{"a = 'number'", "b = 'number'", "c = 'number'"}[:p.arities[r]], ", "), strings.Join(rows, ", "))
	}
	for range 4 + rng.IntN(8) {
		p.addRule(rng)
	}
	return p
}

func (p *program) newAtom(r int, pick func() term) atom {
	a := atom{relation: r}
	for range p.arities[r] {
		a.terms = append(a.terms, pick())
	}
	return a
}

func (p *program) addRule(rng *rand.Rand) {
	head, bound := rng.IntN(relationCount), []term{term(rng.IntN(domainSize))}
	pickBound := func() term { return bound[rng.IntN(len(bound))] }
	var r rule
	for range 1 + rng.IntN(3) {
		r.body = append(r.body, p.newAtom(rng.IntN(head|1+1), func() term {
			t := term(domainSize - 1 + rng.IntN(variableCount+2))
			if t != wildcard {
				bound = append(bound, t)
			}
			return t
		}))
	}
	r.test = slices.Sorted(maps.Keys(comparisons))[rng.IntN(len(comparisons))]
	r.a = pickBound()
	r.b = pickBound()
	var conditions []string
	if rng.IntN(3) == 0 {
		r.next = term(domainSize + rng.IntN(variableCount))
		bound = append(bound, r.next)
		conditions = append(conditions, fmt.Sprintf("%v = mod(%v + 1, %d)", r.next, r.a, domainSize))
	}
	if head >= 2 && rng.IntN(2) == 0 {
		absent := p.newAtom(rng.IntN(head&^1), func() term { return []term{pickBound(), pickBound(), wildcard}[rng.IntN(3)] })
		r.body = append(r.body, atom{absent.relation, absent.terms, true})
	}
	if rng.IntN(2) == 0 {
		r.test = ""
	} else {
		conditions = append(conditions, fmt.Sprintf(r.test, r.a, r.b))
	}
	for _, a := range r.body {
		conditions = append(conditions, a.String())
	}
	rng.Shuffle(len(conditions), func(i, j int) { conditions[i], conditions[j] = conditions[j], conditions[i] })
	r.head = p.newAtom(head, pickBound)
	p.text += fmt.Sprintf("rules.n%d = { if = %q, then = %q }\n", len(p.rules), strings.Join(conditions, " and "), r.head)
	p.rules = append(p.rules, r)
}

func (r rule) holds(b binding, rows map[row]bool, limit int) bool {
	return !slices.ContainsFunc(r.body, func(a atom) bool { return !a.holds(b, rows) }) &&
		(r.test == "" || comparisons[r.test](b.resolveTerm(r.a), b.resolveTerm(r.b), limit)) &&
		(r.next == 0 || b.resolveTerm(r.next) == (b.resolveTerm(r.a)+1)%domainSize)
}

// evaluateNaively returns the reference model: for each stratum, it applies every rule under every
// binding until a fixed point.
func (p *program) evaluateNaively(limit int) map[row]bool {
	rows := maps.Clone(p.baseRows)
	for layer := range relationCount / 2 {
		for before := -1; before != len(rows); {
			before = len(rows)
			for _, r := range p.rules {
				for i := range domainSize * domainSize * domainSize {
					if b := (binding{i % domainSize, i / domainSize % domainSize, i / domainSize / domainSize}); r.head.relation/2 == layer && r.holds(b, rows, limit) {
						rows[r.head.instantiate(b)] = true
					}
				}
			}
		}
	}
	return rows
}

func toTestRow(r infer.Row) row {
	out := row{r.Relation.ID}
	for i, v := range r.Values() {
		out[1+i] = v.Ordinal()
	}
	return out
}

// checkProof verifies the proof of r recursively down to base rows, checking each step against
// truth.
func (p *program) checkProof(r infer.Row, truth, proved map[row]bool, limit, depth int) error {
	proof := r.Proof()
	if proved[toTestRow(r)] || proof == nil && p.baseRows[toTestRow(r)] {
		return nil
	}
	if proof == nil || depth > len(truth) {
		return fmt.Errorf("%v is neither given nor grounded", toTestRow(r))
	}
	var b binding
	for _, bound := range proof.Bindings {
		if name := bound.Local.Name; name != "" {
			b[name[1]-'x'] = bound.Value.Ordinal()
		}
	}
	var n int
	if _, err := fmt.Sscanf(proof.Rule.Name, "n%d", &n); err != nil || p.rules[n].head.instantiate(b) != toTestRow(r) || !p.rules[n].holds(b, truth, limit) {
		return fmt.Errorf("%s with %v doesn't give %v", proof.Rule.Name, b, toTestRow(r))
	}
	for i, clause := range proof.Rule.Lowered.Body {
		if clause.Kind == relation.Match {
			if err := p.checkProof(proof.Premises[i], truth, proved, limit, depth+1); err != nil {
				return err
			}
		}
	}
	proved[toTestRow(r)] = true
	return nil
}

// One evaluator is reused with several limits, which also tests its cached models. When the limit
// is unanswered, a concrete relation must be the same for every limit.
func TestSemiNaiveAgreesWithNaive(t *testing.T) {
	derived := 0
	for seed := range uint64(250) {
		p := newProgram(rand.New(rand.NewPCG(seed, 7)))
		e := infer.Compile(randbase.MustLoad(t, p.text)).NewEval()
		for i, limit := range []int{1, 4, 1, 6, 0} {
			answers := make([]value.Value, len(e.Base.Root.Facts))
			if i < 3 {
				answers[e.Base.Root.LookupFact("limit").Slot] = value.Int(int64(limit))
			}
			e.Reset(answers, nil)
			truth, actual, proved := p.evaluateNaively(limit), map[row]bool{}, map[row]bool{}
			expected := maps.Clone(truth)
			for _, r := range e.Base.Relations {
				model := e.EvalRelationModel(r)
				if model.IsSymbolic() && i >= 3 {
					maps.DeleteFunc(expected, func(row row, _ bool) bool { return row[0] == r.ID })
					continue
				}
				for n := range r.GetTable(model).Len() {
					row := infer.Row{Eval: e, Relation: r, Index: n}
					if actual[toTestRow(row)] {
						t.Fatalf("row %v occurs twice, expected once, in\n%s", toTestRow(row), p.text)
					}
					if err := p.checkProof(row, truth, proved, limit, 0); i < 3 && err != nil {
						t.Fatalf("checkProof() = %v, expected nil, with limit %d in\n%s", err, limit, p.text)
					}
					actual[toTestRow(row)] = true
				}
			}
			derived += len(proved)
			if !maps.Equal(actual, expected) {
				t.Fatalf("with limit %d, Model() rows = %v\nexpected %v\n%s", limit, actual, expected, p.text)
			}
		}
	}
	if derived < 2000 {
		t.Errorf("derived row count = %d, expected at least 2000", derived)
	}
}
