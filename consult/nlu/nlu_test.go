package nlu

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"idss/kb/infer"
	"idss/kb/randbase"
)

func TestUnassignedLiteralsAreReported(t *testing.T) {
	checkUnassigned(t, "testdata", map[string][]string{
		"a loan for a firm with 200 staff and payroll of 9 million yuan": {"200", "9 million"},
		"企业贷款，经营者素质120":                                                  {"120"},
		"a loan to a firm for 12 months or 24 months":                    {"12", "24"},
		"a loan to a firm with 2 million customers":                      {"2 million"},
		"包裹2公斤和3公斤":                                                      {"2", "3"},
		"iris, 5 cm":                                                     {"5"},
	})
}

func TestMissedDatesAndChoicesAreReported(t *testing.T) {
	checkUnassigned(t, "testdata/alike", map[string][]string{
		"marathon entry: 10 km, half marathon":  {"10 km", "half marathon"},
		"marathon entry, distance 15 km":        {"15"},
		"tenancy: she moved on 1 May 2026":      {"1 May 2026"},
		"tenancy deposit 6000 yuan rent unpaid": {"6000"},
		"租房住了6个月，2026年6月1日之前退租":                 {"6", "2026年6月1日"},
		"手机用了三年，还能保修吗":                          {"三"},
	})
}

// checkUnassigned checks that each sentence in cases gives no answer and exactly the listed
// unassigned texts.
func checkUnassigned(t *testing.T, dir string, cases map[string][]string) {
	for sentence, expected := range cases {
		results, err := Interpret(library, dir, sentence)
		if err != nil || len(results) == 0 {
			t.Fatalf("Interpret(%q) = %v, %v; expected an interpretation", sentence, results, err)
		}
		if result := results[0]; len(result.Answers) > 0 || !slices.Equal(result.Unassigned, expected) {
			t.Errorf("Interpret(%q) = %d answers and unassigned %q, expected 0 and %q", sentence, len(result.Answers), result.Unassigned, expected)
		}
	}
}

func TestLongSentenceIsRejected(t *testing.T) {
	if _, err := Interpret(library, "testdata", strings.Repeat("贷", MaxSentenceLength+1)); !errors.Is(err, ErrTooLong) {
		t.Errorf("Interpret() = %v, expected ErrTooLong", err)
	}
}

// checkAnswers checks that each answer of result is valid for its fact, and that no fact has
// two.
func checkAnswers(t *testing.T, text string, result *Interpretation) {
	for i, a := range result.Answers {
		isDuplicate := slices.ContainsFunc(result.Answers[:i], func(b Answer) bool { return b.Fact == a.Fact })
		if isDuplicate || a.Fact.ValidateValue(a.Value, a.Fact.Domain) != nil {
			t.Errorf("interpretSentence(%q): %s = %v, expected one valid answer", text, a.Fact.Name, a.Value)
		}
	}
	result.NewSession()
}

func TestAnyTextGivesAllowedAnswers(t *testing.T) {
	pieces := strings.Split("loan|term|A|a|not|or|,|.|5|-|%|万|一|半|两|年|点|百分之|期限|素质|抵押|\"|“|2027-01-02|1 2 3|half|İ|\xff|n't|$|days|left|e|grade|没有|6|months|rent|元|居室| | | ", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"loan", "testdata/leave", "mycin", "eight-puzzle", "testdata/alike/tenancy"} {
		program, err := library.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		for range randbase.GetSeedCount(100) {
			text := ""
			for range random.IntN(14) {
				text += pieces[random.IntN(len(pieces))]
			}
			checkAnswers(t, text, interpretSentence(program, parseSentence(text, vocabulary{})))
		}
	}
}

func FuzzRead(f *testing.F) {
	var programs []*infer.Program
	for _, name := range []string{"loan", "mycin", "testdata/leave", "testdata/plain/donor", "testdata/plain/parking", "testdata/alike/tenancy", "testdata/alike/freight"} {
		program, err := library.Open(name)
		if err != nil {
			f.Fatal(err)
		}
		programs = append(programs, program)
	}
	for _, seed := range []string{
		"AA级企业申请500万元抵押贷款，期限24个月，能批吗？", "I'm 17 years old, 55kg, no tattoo, burn or pregnent", "car, 6",
		`holi day from 5 March 2027, "x", 1 2 3, two weeks ago`, "2025年3月1日入住两居室，押金6000元 six months, 20 ft, zone 2",
	} {
		f.Add(seed)
	}
	vocab := buildIndex(library, "testdata/plain").vocabulary
	f.Fuzz(func(t *testing.T, text string) {
		for _, program := range programs {
			checkAnswers(t, text, interpretSentence(program, parseSentence(text[:min(len(text), MaxSentenceLength)], vocab)))
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		if _, err := Interpret(library, "testdata", "AA级企业申请500万元抵押贷款，期限24个月，能批吗？"); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkManyNumbersAndQuestions(b *testing.B) {
	base := "title = 'Cargo'\ngoals = ['total']\nfacts.total.formula = 'q0'\n"
	for i := range 1000 {
		base += fmt.Sprintf("facts.q%d = { label = 'Load %[1]d (kg)', type = 'number', unit = 'kg' }\n", i)
	}
	dir := b.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "loads.toml"), []byte(base), 0o600); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if results, err := Interpret(library, dir, "cargo "+strings.Repeat("load 2.5 kg ", 80)); len(results) == 0 {
			b.Fatalf("Interpret() = %v, %v; expected an interpretation", results, err)
		}
	}
}
