package ruleedit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
	"idss/knowledge"
)

var library = session.Library{Bundled: knowledge.Files}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func writeAndLoadBase(t testing.TB, text string) (string, *infer.Program) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "base.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, must(library.Open(path))
}

func checkErrorReason(t *testing.T, description string, err error, reason *catalog.Message) {
	t.Helper()
	if e, ok := errors.AsType[*Error](err); !ok || e.Reason != reason {
		t.Errorf("%s: error = %v, expected %q", description, err, reason[0])
	}
}

const shopBase = `goals = ["advice"]
facts.sum = { label = { en = "Sum owed", zh = "欠款" }, type = "number", unit = "万元" }
facts.a = { type = "number" }
facts.b = { type = "number" }
facts.a_b = { type = "number" }
facts.due = { type = "date" }
facts.note = { type = "text" }
facts.single = { label = "Not married", type = "bool" }
facts."规则" = { type = "bool" }
facts.kind.choices = { shop = "Shop or stall", farm = { en = "Farm", zh = "农场" }, mill = "Mill" }
facts.advice = { choices = ["lend", "refuse"], else = "lend" }
facts.fee = { type = "number", else = 0 }
facts.watch = { type = "bool", else = true }
facts.twice.formula = "a * 2"
`

func TestSentences(t *testing.T) {
	_, program := writeAndLoadBase(t, shopBase)
	for sentence, expected := range map[string]string{
		"IF sum owed > 1,200 THEN advice is Refuse.":                   `sum > 1200 | advice = "refuse"`,
		"如果欠款大于500万，则 advice 为 refuse。":                                `sum > 500 | advice = "refuse"`,
		"如果（欠款＞＝５）而且并非（规则）则并非（watch）":                                  `(sum >= 5) and not 规则 | watch = false`,
		"if kind is shop or stall or not married then watch":           `kind = 'shop' or single | watch = true`,
		"if kind not in [农场, Mill] then fee = 5% and watch":            `kind not in ['farm', 'mill'] | fee = 0.05, watch = true`,
		"If the sum owed is over 5万, then the fee is 1":                `sum > 5 | fee = 1`,
		"if a is at least b and b is not under 2 then watch":           `a >= b and b >= 2 | watch = true`,
		"if kind is farm or mill and single then watch":                `kind in ['farm', 'mill'] and single | watch = true`,
		"if kind is not farm or mill or single then watch":             `kind not in ['farm', 'mill'] or single | watch = true`,
		"if kind is farm or mill or shop then watch":                   `kind in ['farm', 'mill', 'shop'] | watch = true`,
		"如果欠款不超过5而且没有规则则 watch":                                        `sum <= 5 and not 规则 | watch = true`,
		"if a - b > 0 then fee = max(a, b) * 1.5":                      `a - b > 0 | fee = "=max(a, b) * 1.5"`,
		"if a in [1..5) and (b < 1 or b > 2) then fee = -1":            `a in [1..5) and (b < 1 or b > 2) | fee = -1`,
		"if (a > 1) or (b > 1e3) then (fee = 1), (not watch)":          `(a > 1) or (b > 1000) | fee = 1, watch = false`,
		"if due < 2026-03-01 and note is rush then watch":              `due < date('2026-03-01') and note = 'rush' | watch = true`,
		`if note = "it's then" then watch`:                             `note = \"it's then\" | watch = true`,
		"if a is between 1 and 5 and single then watch":                `a in [1..5] and single | watch = true`,
		"if a not between -1.5 and 1,200, then watch":                  `a not in [-1.5..1200] | watch = true`,
		"if a is not between b and 9 then watch":                       `a not in [b..9] | watch = true`,
		"if the sum owed is between 3 and 5 million then watch":        `sum in [300..500] | watch = true`,
		"if a between 500 and 2 million then watch":                    `a in [500..2000000] | watch = true`,
		"if a between one hundred and two hundred and five then watch": `a in [100..205] | watch = true`,
		"if due is between 2026-03-01 and 2026-04-01 then watch":       `due in [date('2026-03-01')..date('2026-04-01')] | watch = true`,
		"如果欠款在3到5万之间，则 watch":                                          `sum in [3..5] | watch = true`,
		"如果欠款介于十和二十之间而且规则则 watch":                                      `sum in [10..20] and 规则 | watch = true`,
		"如果（欠款不在 1 至 2 之间）则 watch":                                     `sum not in [1..2] | watch = true`,
		"if a > b then watch because {so} \"they\" say":                `a > b | watch = true` + "\nbecause = \"{{so}} \\\"they\\\" say\"",
	} {
		ins, err := PlanInsertion(t.Context(), program, sentence, Position{Placement: First})
		if err != nil {
			t.Errorf("PlanInsertion(%q) = %v, expected no error", sentence, err)
			continue
		}
		_, actual, _ := strings.Cut(ins.Text, `if = "`)
		actual = strings.NewReplacer("\"\nthen = { ", " | ", " }", "").Replace(actual)
		if actual != expected {
			t.Errorf("PlanInsertion(%q) = %s, expected %s", sentence, actual, expected)
		}
	}
	for sentence, reason := range map[string]*catalog.Message{
		"":                     &catalog.TeachSyntaxError,
		"single then watch":    &catalog.TeachSyntaxError,
		"if single then":       &catalog.TeachSyntaxError,
		"if singel then watch": &catalog.TeachUnknown,
		"if a > ? then watch":  &catalog.TeachBlank,
		"if single then advice is lend or refuse":  &catalog.TeachNoValue,
		"if single then fee is over 5":             &catalog.TeachNoValue,
		"if single then fee is between 1 and 5":    &catalog.TeachNoValue,
		"if kind between farm and mill then watch": &catalog.TeachUnknown,
		"if single then fee":                       &catalog.TeachNoValue,
		"if single then watch and not watch":       &catalog.TeachDuplicateConclusion,
		"if single then twice = 1":                 &catalog.TeachInvalid,
		"if watch then watch":                      &catalog.TeachInvalid,
		"if a then watch":                          &catalog.TeachInvalid,
		"if twice > 4 and a < 1 then watch":        &catalog.TeachNeverHolds,
		strings.Repeat("(", MaxSentenceLength+1):   &catalog.TeachTooLong,
	} {
		_, err := PlanInsertion(t.Context(), program, sentence, Position{Placement: First})
		checkErrorReason(t, sentence, err, reason)
	}
}

// In each layout, « and » enclose the inserted text.
func TestLayouts(t *testing.T) {
	const facts = "goals = ['y']\nfacts.x.type = 'number'\nfacts.y = { type = 'number', else = 0 }\n"
	const keys = "if = \"x > 5\"\nthen = { y = 9 }\n"
	const section, inline = "[rules.taught_y]\n" + keys, `taught_y = { if = "x > 5", then = { y = 9 } }`
	const overlapping, disjoint = "{ if = 'x > 1', then.y = 1 }", "{ if = 'x < 0', then.y = 2 }"
	const rows = "rows = '''\n| x | y |\n| > 1 | 1 |\n# last'''\n"
	for _, layout := range []string{
		facts + "[rules.a]\nif = 'x < 0'\nthen.y = 2 # own\n\n# Banner\n\n«" + section + "\n»# Of b,\n# still\n[rules.b]\nif = 'x > 1'\nthen.y = 1\n",
		facts + "[rules]\na = " + disjoint + "\n«  " + inline + "\n»  # Of b\n  b = " + overlapping + "\n",
		facts + "[rules]\n«taught_y.if = \"x > 5\"\ntaught_y.then = { y = 9 }\n»b.if = 'x > 1'\nb.then.y = 1\n",
		facts + "«rules." + inline + "\n»rules.b = " + overlapping + "\ntitle = 'T'\n",
		facts + "rules = { a = " + disjoint + ", «" + inline + ", »b = " + overlapping + " }\n",
		facts + "rules = {« " + inline + ",» a = " + disjoint + " }\n[tables.t]\nthen = 'y'\n" + rows,
		facts + "«" + section + "\n»[tables]\nt.then = 'y'\nt." + rows,
		facts + "[tables.t]\nthen = 'y'\n" + strings.Replace(rows, "> 1", "< 1", 1) + "«" + section + "\n»[rules.b.then]\ny = 1\n",
		facts + "«rules." + inline + "\n»tables.t = { then = 'y', rows = \"x | y\\n> 1 | 1\" }\ntitle = 'T'\n",
		facts + "«" + section + "\n»[tables]\nt = { then = 'y', rows = \"x | y\\n> 1 | 1\" }\n[rules]\na = " + disjoint + "\n",
		facts + "title = 'T'\n«\n" + section + "»\n# Tests\n[tests.t]\nexpect.x = '?'\n",
		facts + "[rules]\na = " + disjoint + "\n«" + inline + "\n»",
		facts + "title = 'T'«\n\n" + section + "»",
	} {
		for _, encode := range []func(string) string{
			strings.Clone,
			func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
			func(s string) string {
				return must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s))
			},
		} {
			head, remaining, _ := strings.Cut(layout, "«")
			added, tail, _ := strings.Cut(remaining, "»")
			path, program := writeAndLoadBase(t, encode(head+tail))
			var position Position
			if rules := program.Base.Root.LookupFact("y").Rules; slices.ContainsFunc(rules, func(rule *kb.Rule) bool { return rule.Name == "b" }) {
				position = Position{Before, "b"}
			} else if slices.ContainsFunc(rules, func(rule *kb.Rule) bool { return rule.Name == "t" }) {
				position = Position{Before, "t"}
			}
			ins, err := PlanInsertion(t.Context(), program, "if x > 5 then y = 9", position)
			if err == nil {
				err = ins.Write()
			}
			if actual := string(must(os.ReadFile(path))); err != nil || actual != encode(head+added+tail) {
				t.Fatalf("Write() = %v with the file\n%s\nexpected\n%s", err, actual, layout)
			}
			if err := toml.Unmarshal([]byte(head+added+tail), new(any)); err != nil {
				t.Errorf("toml.Unmarshal() = %v, expected no error for\n%s", err, layout)
			}
			sess := session.New(must(library.Open(path)), session.Unattended)
			_ = sess.SetFromFlag("x", "6")
			if !value.Equal(sess.Outcome().Goals[0].Verdict.Value, value.Int(9)) {
				t.Errorf("y = %v, expected 9 for\n%s", sess.Outcome().Goals[0].Verdict.Value, layout)
			}
		}
	}
}

func TestNewRulePrecedesIncludedRule(t *testing.T) {
	common, _ := writeAndLoadBase(t, shopBase+"rules.taught_fee = { then.fee = 1 }\n")
	path := filepath.Join(filepath.Dir(common), "main.toml")
	if err := os.WriteFile(path, []byte("include = 'base.toml'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ins := must(PlanInsertion(t.Context(), must(library.Open(path)), "if single then fee = 2", Position{Placement: First}))
	if first := ins.After.Base.Root.LookupFact("fee").Rules[0]; ins.Path != path || first.Name != "taught_fee_2" || ins.Line != 3 {
		t.Errorf("PlanInsertion() = %s:%d with %s first, expected %s:3 with taught_fee_2 first", ins.Path, ins.Line, first.Name, path)
	}
}

func TestWriteRejectsModifiedFile(t *testing.T) {
	path, program := writeAndLoadBase(t, shopBase)
	ins := must(PlanInsertion(t.Context(), program, "if single then watch", Position{Placement: First}))
	if err := os.WriteFile(path, []byte(shopBase+"# mine\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	checkErrorReason(t, "writing", ins.Write(), &catalog.TeachChanged)
	if string(must(os.ReadFile(path))) != shopBase+"# mine\n" {
		t.Errorf("file after Write = %q, expected the external edit to be preserved", must(os.ReadFile(path)))
	}
}

func TestABundledBaseIsCopiedOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	ins := must(PlanInsertion(t.Context(), must(library.Open("plant")), "如果（植物正在枯萎）而且并非（叶子有黄斑）则（植物缺少足够的水）", Position{Placement: First}))
	if err := ins.Write(); err != nil {
		t.Fatal(err)
	}
	const rule = "[rules.taught_lacks_water]\nif = \"wilting and not yellow_spots\"\nthen = { lacks_water = true }\n\n"
	expected := strings.Replace(string(must(fs.ReadFile(knowledge.Files, "plant.toml"))), "[rules.wilting]", rule+"[rules.wilting]", 1)
	if actual := string(must(os.ReadFile("plant.toml"))); actual != expected {
		t.Errorf("file after Write =\n%s\nexpected\n%s", actual, expected)
	}
	checkErrorReason(t, "a second copy", ins.Write(), &catalog.TeachExists)
}

func TestPreviewFindsTheTestsAndCasesThatChange(t *testing.T) {
	_, program := writeAndLoadBase(t, shopBase+`tests.big = { given.sum = 9, expect.advice = "lend" }
tests.small = { given.sum = 1, expect.advice = "lend" }
tests.wished = { given.sum = 8, expect.advice = "refuse" }`)
	store := cases.NewStore(t.TempDir(), time.Now)
	defer store.Close()
	var sess *session.Session
	for _, sum := range []string{"2", "7"} {
		sess = session.New(program, session.Interactive)
		_ = sess.SetFromFlag("sum", sum)
		saver := must(store.NewSaver("owes " + sum))
		saver.Observe(sess)
		if err := saver.Flush(); err != nil {
			t.Fatalf("Flush() = %v, expected no error", err)
		}
	}
	var actual []string
	for _, line := range must(must(PlanInsertion(t.Context(), program, "if sum > 5 then advice = refuse", Position{Placement: First})).ComputePreview(t.Context(), store, sess)).FormatLines(i18n.Printer{}) {
		actual = append(actual, line.Text)
	}
	const change = "advice: lend → refuse"
	if expected := []string{
		"This case", change, "Tests that change: 2 of 3", "big: would fail", change, "wished: would pass", change,
		"Saved cases that change: 1 of 2", "owes 7", change,
	}; !slices.Equal(actual, expected) {
		t.Errorf("FormatLines() = %q, expected %q", actual, expected)
	}
}

// Every selectable clause must parse back to its fact, identically in both languages.
func TestBundledClausesRoundTrip(t *testing.T) {
	for _, name := range library.Names() {
		program := must(library.Open(name))
		base := program.Base
		clauses := slices.Concat(ListConditions(base, nil), ListConclusions(base, nil))
		if len(base.Tests) > 0 && !slices.ContainsFunc(base.Facts, hasJob) {
			sess, _, _ := session.RunTest(t.Context(), program, base.Tests[0])
			clauses = append(clauses, ListConditions(base, sess)...)
		}
		for _, clause := range clauses {
			var read value.LocalizedText
			for lang, text := range clause.Text {
				s := scanner{root: base.Root}
				err := s.scan(text)
				read[lang] = formatFormula(s.tokens)
				if err != nil || !slices.ContainsFunc(s.tokens, func(t token) bool { return t.fact == clause.Fact }) || len(s.tokens) > 3 {
					t.Errorf("%s: scan(%q) = %s, %v; expected at most 3 tokens that include %s", name, text, read[lang], err, clause.Fact.Name)
				}
			}
			if read[0] != read[1] {
				t.Errorf("%s: scan(%q) = %q, expected the same formula in both languages", name, clause.Text, read)
			}
		}
	}
}

func hasJob(fact *kb.Fact) bool { return fact.Job != nil }

func FuzzPlan(f *testing.F) {
	_, program := writeAndLoadBase(f, shopBase)
	for _, seed := range []string{
		"if single and kind in [shop, 农场] then advice = lend because x", "如果欠款在3到5万之间，则 watch", "if a is not between b and 9 then fee = a * 2",
		"if due is after 2026-03-01 or note is 'x' then not watch", "如果（枯萎）则（", "if ) then ( . ` ' 1e", "if ٣ then ＝",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sentence string) {
		ins, err := PlanInsertion(t.Context(), program, sentence, Position{Placement: First})
		if err != nil {
			return
		}
		if remaining := strings.Replace(string(ins.newContent), ins.Text, "", 1); strings.ReplaceAll(remaining, "\n", "") != strings.ReplaceAll(shopBase, "\n", "") {
			t.Errorf("new content without Text %q = %q, expected the original base", ins.Text, remaining)
		}
	})
}
