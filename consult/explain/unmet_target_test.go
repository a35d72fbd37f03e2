package explain_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// Each input is a target, followed by the answers.
var unmetTargetInputs = []string{
	"advice=lend history=fraud income=10000 debt=6004 age=22 member=no",
	"advice=refuse history=clean income=10 debt=6 age=40",
	"advice=refer history=fraud age=22 member=no",
	"advice=refer history=fraud age=30 member=yes",
	"advice=refer history=clean age=22",
	"advice=lend history=clean !ratio=0.7 age=30",
	"good=yes income=500 history=late member=no",
	"points>=50 income=2500 history=clean member=no",
	"flags=young age=27 member=no history=late",
	"band=3 age=57 history=late",
	"band=4 age=57 history=late",
	"bonus>10 member=yes age=28",
	"vouched=yes referee=? member=yes years=3 opened=2020-01-04",
	"years>3 member=no",
}

func formatUnmetTarget(printer i18n.Printer, sess *session.Session, target session.Target) string {
	tree := []*explain.Node{explain.ExplainUnmetTarget(printer, sess, target)}
	explain.ExpandTrees(printer, tree)
	return explain.FormatTrees(tree)
}

func TestUnmetTargetTranscript(t *testing.T) {
	source, err := os.ReadFile("testdata/shop.toml")
	if err != nil {
		t.Fatal(err)
	}
	program, actual := infer.Compile(randbase.MustLoad(t, string(source))), ""
	for i, input := range unmetTargetInputs {
		sess, fields := session.New(program, session.Unattended), strings.Fields(input)
		target, validationErr := session.ParseTarget(sess, fields[0])
		for _, answer := range fields[1:] {
			if name, text, _ := strings.Cut(answer, "="); validationErr != nil {
				break
			} else if name[0] == '!' {
				validationErr = sess.SetOverride(name[1:], text)
			} else {
				validationErr = sess.SetFromFlag(name, text)
			}
		}
		if validationErr != nil {
			t.Fatal(validationErr)
		}
		actual += "# " + input + "\n" + formatUnmetTarget(i18n.Printer{}, sess, target) + "\n"
		if i < 3 {
			actual += formatUnmetTarget(i18n.Printer{Lang: value.Chinese}, sess, target) + "\n"
		}
	}
	const path = "testdata/whynot.txt"
	if *update {
		if err := os.WriteFile(path, []byte(actual), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if expected, _ := os.ReadFile(path); actual != string(expected) {
		t.Errorf("ExplainUnmetTarget() differs from the expected %s; run with -update to see the difference", path)
	}
}

func TestUnmetTargetListsEveryCandidateRule(t *testing.T) {
	randbase.ForEachSample(t, 300, checkCandidateRulesAreListed)
}

func checkCandidateRulesAreListed(sample *randbase.Sample) error {
	sess := session.New(infer.Compile(sample.Base), session.Unattended)
	sess.Restore(sample.GenerateAnswers(0.8, true), nil)
	for _, fact := range sample.Base.Root.Facts {
		target := session.Target{Fact: fact, Relation: value.Eq, Value: value.Int(sample.Int64N(2))}
		if fact.IsHidden || fact.RecordFrame() != nil {
			continue
		}
		text, source := formatUnmetTarget(i18n.Printer{}, sess, target), sess.Eval.Root.Ref(fact).Trace().Source
		if sess.Eval.Settle(target.NewCondition(sess.Eval.Root)).IsTrue() || fact.Type.Kind != value.Choice || source != infer.FromRules && source != infer.FromElse {
			continue
		}
		for _, rule := range fact.Rules {
			if rule.Then.IsConcrete() && value.Equal(rule.Then.Value, target.Value) && !strings.Contains(text, rule.Span.String()+"\n") {
				return fmt.Errorf("%s: ExplainUnmetTarget() =\n%s\nexpected it to cite %s", sample.FormatAnswers(sess.Answers()), text, rule.Span)
			}
		}
	}
	return nil
}
