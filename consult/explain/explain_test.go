package explain_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

var update = flag.Bool("update", false, "rewrite the transcripts")

const cardsAnswer = `cards=[{"balance":100,"days":0},{"balance":250,"days":45}]`

// Each input is the fact to explain, followed by the answers. The prefix ! marks an override, and
// the prefix ? selects ExplainQuestion.
var transcriptInputs = []string{
	"advice history=clean income=10000 debt=6004",
	"advice history=late income=3000 debt=1000 age=40",
	"advice history=clean income=3 debt=1 age=22 member=no",
	"advice history=clean debt=? age=22",
	"advice history=clean income=0 debt=5",
	"advice age=22 member=no income=1 debt=1",
	"advice history=clean !ratio=0.7",
	"good income=6000 history=clean",
	"good income=100 history=clean",
	"limit limit=300",
	"points member=yes income=2500 history=late",
	"points income=500 history=clean member=no",
	"points income=2500 history=clean",
	"cap income=2500 history=late",
	"cap income=2500",
	"flags age=20 member=no history=late",
	"flags age=40 history=clean",
	"band age=30 history=late",
	"band age=70 history=late",
	"band age=20",
	"band history=clean",
	"limit member=yes",
	"limit member=no limit=300",
	"limit member=no",
	"years member=no",
	"years member=?",
	"cost debt=1000 age=40 member=yes",
	"cost debt=1000 rate=3%",
	"bonus member=yes age=40",
	"bonus age=40",
	"vouched referee=? member=no opened=2021-03-04",
	"vouched referee=Ann",
	"vouched member=yes",
	"owed " + cardsAnswer,
	`owed cards=[{"balance":100}]`,
	"owed",
	"late " + cardsAnswer,
	"typical cards=[]",
	"closing " + cardsAnswer,
	"?history",
	"?income history=clean",
	"?member history=clean income=3 debt=1 age=22 member=no",
	"?age history=fraud",
}

func runTranscriptInput(t *testing.T, printer i18n.Printer, input string) string {
	program, err := session.Library{Bundled: os.DirFS("testdata")}.Open("shop")
	if err != nil {
		t.Fatal(err)
	}
	sess, fields := session.New(program, session.Unattended), strings.Fields(input)
	for _, field := range fields[1:] {
		set := sess.SetFromFlag
		if field[0] == '!' {
			set = sess.SetOverride
			field = field[1:]
		}
		if name, text, _ := strings.Cut(field, "="); set(name, text) != nil {
			t.Fatalf("setting %s failed, expected no error", field)
		}
	}
	if name, ok := strings.CutPrefix(fields[0], "?"); ok {
		question, _ := sess.FindFact(name)
		return strings.Join(explain.ExplainQuestion(printer, sess, question), "\n") + "\n"
	}
	if validationErr := sess.SetGoals(fields[:1]); validationErr != nil {
		t.Fatal(validationErr)
	}
	roots := explain.ExplainGoals(printer, sess)
	explain.ExpandTrees(printer, roots)
	if reason := explain.ExplainUndecided(printer, sess, sess.Outcome().Goals[0]); reason != "" {
		return explain.FormatTrees(roots) + "(" + reason + ")\n"
	}
	return explain.FormatTrees(roots)
}

func TestTranscripts(t *testing.T) {
	for lang, code := range value.LangCodes {
		var actual []string
		for _, input := range transcriptInputs {
			actual = append(actual, fmt.Sprintf("> %s\n%s", input, runTranscriptInput(t, i18n.Printer{Lang: value.Lang(lang)}, input)))
		}
		path := "testdata/shop." + code + ".txt"
		if *update {
			if err := os.WriteFile(path, []byte(strings.Join(actual, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		expected, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range actual {
			if !strings.Contains(string(expected)+"\n", text+"\n") {
				t.Errorf("explanation = \n%[2]s\nexpected it to occur in %[1]s", path, text)
			}
		}
	}
}

func TestExplainingLeavesSessionUnchanged(t *testing.T) {
	randbase.ForEachSample(t, 100, checkExplanationIsRepeatable)
}

func FuzzExplain(f *testing.F) {
	f.Add(uint32(1))
	f.Fuzz(func(t *testing.T, seed uint32) {
		sample := randbase.New(t, int(seed))
		if err := errors.Join(checkExplanationIsRepeatable(sample), checkCandidateRulesAreListed(sample)); err != nil {
			t.Errorf("%v in\n%s", err, sample.TOML)
		}
	})
}

// checkExplanationIsRepeatable verifies that a random session is explained identically twice, and
// that no missing question is explained as irrelevant.
func checkExplanationIsRepeatable(sample *randbase.Sample) error {
	printer := i18n.Printer{Lang: value.Lang(sample.IntN(2))}
	sess := session.New(infer.Compile(sample.Base), session.Mode(sample.IntN(2)))
	sess.Restore(sample.GenerateAnswers(sample.Float64(), true), nil)
	formatExplanation := func() string {
		roots := explain.ExplainGoals(printer, sess)
		explain.ExpandTrees(printer, roots)
		return explain.FormatTrees(roots)
	}
	text := formatExplanation()
	for _, question := range sess.Outcome().ListMissing() {
		irrelevantPrefix := printer.SprintfSpaced(catalog.NoLongerNeeded, printer.FormatLabel(question))
		if why := explain.ExplainQuestion(printer, sess, question)[0]; strings.HasPrefix(why, irrelevantPrefix) {
			return fmt.Errorf("ExplainQuestion(%s) = %q, expected a relevant question", question.Path(), why)
		}
	}
	if again := formatExplanation(); again != text || strings.Contains(text, "%!") {
		return fmt.Errorf("%s: second explanation =\n%s\nexpected no formatting error, and the same as the first:\n%s", sample.FormatAnswers(sess.Answers()), again, text)
	}
	return nil
}

func TestOpenListIsExplainedAsUndecided(t *testing.T) {
	sess := session.New(infer.Compile(randbase.MustLoad(t, `goals = ['heavy']
facts.loans = { ask = '?', list_of = 'loan' }
frames.loan.facts.balance = { ask = '?', type = 'number', min = 0 }
facts.heavy.formula = 'sum(loans, it.balance) > 100'`)), session.Interactive)
	if sess.AddRecord("loans") != nil || sess.SetFromFlag("loans[1].balance", "60") != nil {
		t.Fatal("adding a loan failed, expected no error")
	}
	if text := explain.ExplainGoals(i18n.Printer{}, sess)[0].Text; !strings.Contains(text, "undecided") {
		t.Errorf("ExplainGoals()[0].Text = %q, expected it to contain undecided", text)
	}
}
