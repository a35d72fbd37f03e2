package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/randbase"
)

// explainGoal returns the reason and the explanation tree of the first goal of base.
func explainGoal(t *testing.T, base, answers string) (reason, tree string) {
	t.Helper()
	sess := session.New(infer.Compile(randbase.MustLoad(t, base)), session.Unattended)
	for answer := range strings.FieldsSeq(answers) {
		path, text, _ := strings.Cut(answer, "=")
		validationErr := sess.SetFromFlag(path, text)
		if validationErr != nil {
			t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", path, text, validationErr)
		}
	}
	printer := i18n.Printer{}
	roots := explain.ExplainGoals(printer, sess)
	explain.ExpandTrees(printer, roots)
	return explain.FormatDecidingReasons(printer, sess.Outcome().Goals[0].Ref), explain.FormatTrees(roots)
}

func TestOnlyDecidingRulesGiveReasons(t *testing.T) {
	const base = `goals = ["level"]
		facts.heat = { ask = "?", type = "integer" }
		facts.level = { %s = "integer", combine = %q }
		[rules]
		warm = { if = "heat > 10", then.level = 2, because = "Warm" }
		hot = { if = "heat > 20", then.level = 3, because = "Hot." }
		normal = { if = "heat > 0", then.level = 1, because = "Normal" }
		boiling = { if = "heat > 30", then.level = 3, because = "Boiling" }`
	for combine, expected := range map[string]string{
		"first": "Warm",
		"min":   "Normal",
		"max":   "Hot. Boiling",
		"sum":   "Warm; Hot. Normal; Boiling",
		"all":   "Warm; Hot. Normal; Boiling",
	} {
		typeKey := "type"
		if combine == "all" {
			typeKey = "list_of"
		}
		actual, tree := explainGoal(t, fmt.Sprintf(base, typeKey, combine), "heat=40")
		if actual != expected {
			t.Errorf("FormatDecidingReasons(%s) = %q, expected %q", combine, actual, expected)
		}
		for _, reason := range []string{"Warm", "Hot", "Normal", "Boiling"} {
			if strings.Contains(tree, reason) != strings.Contains(expected, reason) {
				t.Errorf("ExplainFact(%s) =\n%sexpected only the reasons %q", combine, tree, expected)
			}
		}
	}
}

func TestRoundingPreservesComparisonsInReasons(t *testing.T) {
	const base = `goals = ["alarm"]
		[facts]
		load = { ask = "?", type = "number", places = 1 }
		share = { formula = "load / 100", unit = "%%", places = 0 }
		limit = { formula = 7.96, places = 0 }
		alarm = { type = "bool", else = false }
		[rules]
		idle = { if = "load < 2", then.alarm = false }
		main = { if = %q, then.alarm = true, because = %q }`
	for _, test := range []struct{ condition, because, load, expected string }{
		{"load > 8", "{load} is over 8", "8.003", "8.003 is over 8"},
		{"load > 8", "{load} is over 8", "9.123", "9.1 is over 8"},
		{"load < 8", "{load} is under the limit", "7.9996", "7.9996 is under the limit"},
		{"load >= 8.04", "{load} is at least 8.04", "8.04", "8.04 is at least 8.04"},
		{"load > limit", "{load} is over {limit}", "7.98", "7.98 is over 7.96"},
		{"load > 0", "{load} is not idle", "2.01", "2.01 is not idle"},
		{"load * 2 > 16", "{load} is over 8", "8.01", "8.01 is over 8"},
		{"load > 8", "{share} is over 8%", "8.2", "8.2% is over 8%"},
	} {
		actual, _ := explainGoal(t, fmt.Sprintf(base, test.condition, test.because), "load="+test.load)
		if actual != test.expected {
			t.Errorf("FormatDecidingReasons(%q, load=%s) = %q, expected %q", test.because, test.load, actual, test.expected)
		}
	}
}

func TestExplanationNamesInapplicableOperand(t *testing.T) {
	_, tree := explainGoal(t, `goals = ["fit"]
		facts.tested = { ask = "?", type = "bool" }
		facts.mark = { ask = "?", type = "number", when = "tested" }
		facts.fit = { type = "bool", else = true }
		rules.failed = { if = "mark < 40", then.fit = false }`, "tested=no")
	const expected = "mark doesn't apply (so mark < 40 is false)"
	if !strings.Contains(tree, expected) {
		t.Errorf("ExplainFact(fit) =\n%sexpected it to contain %q", tree, expected)
	}
}

func TestConflictExplanationsListBothRules(t *testing.T) {
	sess := session.New(infer.Compile(randbase.MustLoad(t, `goals = ["postage"]
		facts.grams = { ask = "?", type = "integer" }
		facts.postage = { type = "integer", combine = "unique" }
		rules.letter = { if = "grams <= 100", then.postage = 1, because = "A letter" }
		rules.parcel = { if = "grams >= 100", then.postage = 4, because = "A parcel" }`)), session.Unattended)
	validationErr := sess.SetFromFlag("grams", "100")
	if validationErr != nil {
		t.Fatalf("SetFromFlag(grams, 100) = %v, expected nil", validationErr)
	}
	target, validationErr := session.ParseTarget(sess, "postage=1")
	if validationErr != nil {
		t.Fatalf("ParseTarget(postage=1) = %v, expected nil", validationErr)
	}
	printer := i18n.Printer{}
	for call, roots := range map[string][]*explain.Node{"Goals": explain.ExplainGoals(printer, sess), "WhyNot": {explain.ExplainUnmetTarget(printer, sess, target)}} {
		explain.ExpandTrees(printer, roots)
		tree := explain.FormatTrees(roots)
		if !strings.Contains(tree, "A letter") || !strings.Contains(tree, "A parcel") {
			t.Errorf("%s =\n%sexpected the reasons of both rules", call, tree)
		}
	}
	reason := explain.FormatDecidingReasons(printer, sess.Outcome().Goals[0].Ref)
	if reason != "" {
		t.Errorf("FormatDecidingReasons(postage) = %q, expected no reason", reason)
	}
}
