// Package randbase generates small random knowledge bases for tests, and computes their
// expected results by brute force.
//
// Every formula is generated in two forms: as text for the TOML file, and as a Go function of
// a complete set of answers. The oracle runs those functions on every completion of a partial
// set of answers, so it shares only concrete arithmetic with the evaluator.
package randbase

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"idss/kb"
	"idss/kb/load"
	"idss/kb/value"
)

// A Sample is a random knowledge base with its oracle. It is not safe for concurrent use.
type Sample struct {
	TOML string
	Base *kb.Base

	*rand.Rand
	root, item *frame // item is nil if the base has no list of records
	goals      []*fact
}

// RecordListName is the name of a sample's list of records, if it has one.
const RecordListName = "items"

type factKind uint8

const (
	boolKind factKind = iota
	choiceKind
	integerKind
	continuousKind // a real-valued question, which is compared only with integers
	numberListKind
)

// A frame holds the facts declared so far for the root or for the list's records.
type frame struct {
	prefix string // the key prefix of its TOML tables
	facts  []*fact
	owner  *frame
}

type fact struct {
	name          string
	kind          factKind
	frame         *frame
	domain        []value.Value // of a question: one value per class that formulas can distinguish
	defaultTerm   *term
	isReadByKnown bool // some formula calls known() on it

	guard     *term
	rules     []rule
	hitPolicy string
	fallback  *term // the formula or the else value
}

type rule struct{ condition, then term }

// MustLoad loads a base from the source text toml, and fails the test on any error.
func MustLoad(t testing.TB, toml string) *kb.Base {
	t.Helper()
	base, err := load.Load(kb.SourceRoot{FS: fstest.MapFS{"base.toml": {Data: []byte(toml)}}, MainFile: "base.toml"})
	if err != nil {
		t.Fatalf("%v\n%s", err, toml)
	}
	return base
}

// New generates the sample for seed, deterministically.
func New(t testing.TB, seed int) *Sample {
	t.Helper()
	s := &Sample{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), root: &frame{}}
	gen := &generator{Sample: s, frame: s.root}
	gen.addQuestion(boolKind)
	gen.addQuestion(integerKind)
	for range 1 + s.IntN(3) {
		if s.isOneIn(4) {
			gen.addDerivedFact()
		}
		gen.addQuestion(factKind(s.IntN(4)))
	}
	if s.isOneIn(3) {
		gen.addRecordList()
	}
	for range 1 + s.IntN(4) {
		gen.addDerivedFact()
	}
	var goals []string
	for i := range 1 + s.IntN(2) {
		goal := s.root.facts[len(s.root.facts)-1-i]
		if goal.kind != continuousKind {
			s.goals = append(s.goals, goal)
			goals = append(goals, fmt.Sprintf("%q", goal.name))
		}
	}
	s.TOML = fmt.Sprintf("goals = [%s]\n%s", strings.Join(goals, ", "), &gen.text)
	s.Base = MustLoad(t, s.TOML)
	return s
}

// isOneIn returns true with probability 1/n.
func (s *Sample) isOneIn(n int) bool { return s.IntN(n) == 0 }

func pickRandom[T any](s *Sample, items ...T) T { return items[s.IntN(len(items))] }

// GenerateAnswers returns random answers, indexed by slot. Each question is answered with the
// given probability, sometimes with DontKnow if allowDontKnow is true. The list of records is
// always answered, but its records' questions may not be.
func (s *Sample) GenerateAnswers(probability float64, allowDontKnow bool) []value.Value {
	fill := func(f *frame, loaded *kb.Frame, probability float64) []value.Value {
		answers := make([]value.Value, len(loaded.Facts))
		for _, q := range f.facts {
			if slot := loaded.LookupFact(q.name).Slot; q.domain != nil && s.Float64() < probability {
				answers[slot] = pickRandom(s, q.domain...)
				if allowDontKnow && s.isOneIn(5) {
					answers[slot] = value.DontKnow
				}
			}
		}
		return answers
	}
	answers := fill(s.root, s.Base.Root, probability)
	if list := s.Base.Root.LookupFact(RecordListName); list != nil {
		records := make([]value.Value, s.IntN(4))
		for i := range records {
			records[i] = value.NewRawList(fill(s.item, list.RecordFrame(), (2+probability)/3))
		}
		answers[list.Slot] = value.NewRawList(records)
	}
	return answers
}

// FormatAnswers formats answers as JSON for `idss run --answers`.
func (s *Sample) FormatAnswers(answers []value.Value) string {
	return formatAnswers(s.Base.Root, answers)
}

// formatAnswers returns answers as a JSON object, with null for "don't know".
func formatAnswers(frame *kb.Frame, answers []value.Value) string {
	var fields []string
	for slot, v := range answers {
		switch f := frame.Facts[slot]; {
		case v == value.DontKnow:
			fields = append(fields, fmt.Sprintf("%q: null", f.Name))
		case v.IsList():
			var records []string
			for _, record := range v.Items() {
				records = append(records, formatAnswers(f.RecordFrame(), record.Items()))
			}
			fields = append(fields, fmt.Sprintf("%q: [%s]", f.Name, strings.Join(records, ", ")))
		case v.IsConcrete():
			fields = append(fields, fmt.Sprintf("%q: %q", f.Name, f.Type.Format(v)))
		}
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// GetSeedCount returns the number of seeds that a test should try: IDSS_SEEDS if it is set,
// and otherwise defaultCount.
func GetSeedCount(defaultCount int) int {
	if n, err := strconv.Atoi(os.Getenv("IDSS_SEEDS")); err == nil {
		return n
	}
	return defaultCount
}

// ForEachSample runs test on the samples for GetSeedCount(defaultCount) seeds. It reports
// every failure, and logs the TOML of the first three.
func ForEachSample(t *testing.T, defaultCount int, test func(*Sample) error) {
	t.Helper()
	failures := 0
	for seed := range GetSeedCount(defaultCount) {
		s := New(t, seed)
		if err := test(s); err != nil {
			t.Errorf("seed %d: %v", seed, err)
			failures++
			if failures <= 3 {
				t.Log(s.TOML)
			}
		}
	}
}
