package present_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/infer"
	"idss/kb/randbase"
)

// permitBase lacks the rules of permit, and its fallback.
const permitBase = `goals = ["permit"]
	[facts]
	height = { ask = "?", type = "number", min = 0 }
	width = { ask = "?", type = "number", min = 0 }
	zone = { ask = "?", choices = ["town", "rural"] }
	max_height = { default = 12 }
	tall = { formula = "height > 20" }
	size = { formula = "if width < 10 then 'small' else if width < 30 then 'medium' else 'large'", choices = ["small", "medium", "large"] }
	load_factor = { formula = "if width > 8 then 3 else if width >= 6 then 1 else 2" }
	load = { formula = "height * load_factor" }
	floors = { ask = "?", type = "integer", min = 1 }
	stairs = { formula = "if floors > 3.5 then 2 else 1" }
	nested = { formula = "if width > 1 then (if height > 10 then 'no' else 'ok') else 'no'", choices = ["ok", "no"] }
	objections = { combine = "all", choices = ["shadow", "access"] }
	[facts.permit]
	choices.grant = { en = "Grant", severity = "success" }
	choices.review = { en = "Review", severity = "warning" }
	choices.deny = { en = "Deny", severity = "danger" }
	%s
	[rules]
	shadow = { if = "height >= 15", then.objections = "shadow" }
	access = { if = "width < 4", then.objections = "access" }
	%s`

// newPermitSession returns a session of permitBase. rules has "condition: conclusion" items,
// separated by semicolons, in which the condition "else" gives the fallback.
func newPermitSession(t *testing.T, base, rules, answers string) *session.Session {
	t.Helper()
	var fallback, declarations string
	for i, rule := range strings.Split(rules, "; ") {
		condition, conclusion, _ := strings.Cut(rule, ": ")
		if condition == "else" {
			fallback = fmt.Sprintf("else = %q", conclusion)
		} else {
			declarations += fmt.Sprintf("rule%d = { if = %q, then.permit = %q }\n", i, condition, conclusion)
		}
	}
	sess := session.New(infer.Compile(randbase.MustLoad(t, fmt.Sprintf(base, fallback, declarations))), session.Unattended)
	for answer := range strings.FieldsSeq(answers) {
		path, text, _ := strings.Cut(answer, "=")
		validationErr := sess.SetFromFlag(path, text)
		if validationErr != nil {
			t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", path, text, validationErr)
		}
	}
	return sess
}

// formatLimits returns the limits of sess as text, with "*" before each deciding one.
func formatLimits(sess *session.Session) (lines []string) {
	for _, limit := range present.ListLimits(i18n.Printer{}, sess) {
		line := fmt.Sprintf("%s %s, %s, %s", limit.Label, limit.ValueText, limit.LimitText, limit.MarginText)
		if limit.IsDeciding {
			line = "*" + line
		}
		lines = append(lines, line)
	}
	return lines
}

func TestListLimits(t *testing.T) {
	const twoLimits = "height > max_height: deny; width < 5: review; else: grant"
	for _, test := range []struct {
		rules, answers string
		expected       []string
	}{
		{twoLimits, "height=12.5 width=4", []string{"*height 12.5, at most 12, over by 0.5", "width 4, at least 5, short by 1"}},
		{twoLimits, "height=6 width=4", []string{"*width 4, at least 5, short by 1", "height 6, at most 12, 6 to spare"}},
		{twoLimits, "height=12 width=8", []string{"height 12, at most 12, at the limit", "width 8, at least 5, 3 to spare"}},
		{twoLimits, "height=13", []string{"*height 13, at most 12, over by 1"}},
		{twoLimits, "width=8", nil},
		{"max_height < height: deny; else: grant", "height=13", []string{"*height 13, at most 12, over by 1"}},
		{"height / width > 2: deny; else: grant", "height=9 width=3", []string{"*height ÷ width 3, at most 2, over by 1"}},
		{"height = 13: deny; else: grant", "height=13", nil},
		{"not (height <= 9 and width <= 9): deny; else: grant", "height=10 width=3", []string{"*height 10, at most 9, over by 1", "width 3, at most 9, 6 to spare"}},
		{"width >= 8: grant; width >= 6: review; width < 6: deny", "width=5", []string{"*width 5, at least 6, short by 1", "width 5, at least 8, short by 3"}},
		{"width in [2..6): deny; width >= 6: grant", "width=2.5", []string{"*width 2.5, at least 6, short by 3.5"}},
		{"height > 9 and width < 5: deny; else: grant", "height=10 width=7", []string{"width 7, at least 5, 2 to spare"}},
		{"height <= 9 and width >= 5: grant; else: deny", "height=10 width=4", []string{"*height 10, at most 9, over by 1", "*width 4, at least 5, short by 1"}},
		{"height <= 9: grant; width >= 5: grant; else: deny", "height=10 width=7", []string{"width 7, at least 5, 2 to spare"}},
		{"height > 9: deny; width >= 5: grant; else: deny", "height=10 width=7", []string{"*height 10, at most 9, over by 1", "width 7, at least 5, 2 to spare"}},
		{"zone = 'town' and height > 5: deny; zone = 'rural' and height > 9: deny; else: grant", "zone=rural height=7", []string{"height 7, at most 9, 2 to spare"}},
		{"width > 50: review; height > 9: deny; else: grant", "height=10 width=7", []string{"*height 10, at most 9, over by 1", "width 7, at most 50, 43 to spare"}},
		{"height > sqrt(2): deny; else: grant", "height=2", []string{"*height 2, at most 1.41421, over by 0.585786"}},
		{"tall: deny; else: grant", "height=21", []string{"*height 21, at most 20, over by 1"}},
		{"size != 'small': deny; else: grant", "width=29", []string{"*width 29, below 10, over by 19"}},
		{"count(objections) > 0: deny; else: grant", "height=16 width=5", []string{"*height 16, below 15, over by 1", "width 5, at least 4, 1 to spare"}},
		{"'access' in objections: deny; else: grant", "height=16 width=3", []string{"*width 3, at least 4, short by 1"}},

		// The subject also reaches the goal through another number.
		{"width < 2 or load > 15: deny; else: grant", "height=10 width=7", []string{"width 7, at least 6, 1 to spare", "load 10, at most 15, 5 to spare"}},
		{"width > 20 or load > 15: deny; else: grant", "height=10 width=7", []string{"width 7, at most 8, 1 to spare", "load 10, at most 15, 5 to spare"}},
		{"width < 2 or load > 25: deny; else: grant", "height=10 width=7", []string{"load 10, at most 25, 15 to spare", "width 7, at least 2, 5 to spare"}},
		{"height > 20 or load > 15: deny; else: grant", "height=10 width=7", []string{"load 10, at most 15, 5 to spare"}},
		{"floors > 9 or stairs > 1: deny; else: grant", "floors=2", []string{"stairs 1, at most 1, at the limit", "floors 2, at most 3.5, 1.5 to spare"}},
		{"height / width > 9 or load > 15: deny; else: grant", "height=10 width=7", []string{"load 10, at most 15, 5 to spare"}},
		{"height / width > 4: deny; else: grant", "height=9 width=3", []string{"height ÷ width 3, at most 4, 1 to spare"}},

		// The branch that was taken has a conditional of its own.
		{"nested = 'no': deny; else: grant", "height=9 width=5", []string{"height 9, at most 10, 1 to spare", "width 5, above 1, 4 to spare"}},
		{"nested = 'no': deny; else: grant", "height=20 width=5", []string{"*height 20, at most 10, over by 10"}},
		{"width > 1: =if height > 10 then 'deny' else 'grant'; else: deny", "height=9 width=5", []string{"height 9, at most 10, 1 to spare", "width 5, above 1, 4 to spare"}},
		{"width > 1: =if height > 10 then 'deny' else 'grant'; else: deny", "height=20 width=5", []string{"*height 20, at most 10, over by 10"}},
		{"width < 1: deny; else: =if height > 10 then 'deny' else 'grant'", "height=9 width=5", []string{"height 9, at most 10, 1 to spare", "width 5, at least 1, 4 to spare"}},
	} {
		actual := formatLimits(newPermitSession(t, permitBase, test.rules, test.answers))
		if !slices.Equal(actual, test.expected) {
			t.Errorf("ListLimits(%q, %q) = %q, expected %q", test.rules, test.answers, actual, test.expected)
		}
	}
}

func TestListLimitsWithoutSeverities(t *testing.T) {
	base := strings.NewReplacer(`, severity = "success"`, "", `, severity = "warning"`, "", `, severity = "danger"`, "").Replace(permitBase)
	sess := newPermitSession(t, base, "width < 4: deny; width < 8: review; else: grant", "width=5")
	actual, expected := formatLimits(sess), []string{"*width 5, below 8, 3 away"}
	if !slices.Equal(actual, expected) {
		t.Fatalf("ListLimits() = %q, expected %q", actual, expected)
	}
	if status := present.ListLimits(i18n.Printer{}, sess)[0].Status; status != view.NeutralLimit {
		t.Errorf("ListLimits()[0].Status = %v, expected %v", status, view.NeutralLimit)
	}
}

func TestHeadlineSymbolAndJSONSeverity(t *testing.T) {
	for _, test := range []struct{ answers, symbol, severity string }{
		{"height=1 width=1", "✓", "success"},
		{"height=3 width=1", "!", "warning"},
		{"height=9 width=1", "✗", "danger"},
		{"height=9 width=0", "⚠", ""},
		{"height=9", "?", ""},
	} {
		sess := newPermitSession(t, permitBase, "height / width > 5: deny; height / width > 2: review; else: grant", test.answers)
		symbol := present.BuildResult(i18n.Printer{}, sess).Headline.GetSymbol()
		severity := present.BuildDecision(i18n.Printer{}, sess, present.DecisionOptions{}).Severity
		if symbol != test.symbol || severity != test.severity {
			t.Errorf("symbol and severity for %q = %q, %q, expected %q, %q", test.answers, symbol, severity, test.symbol, test.severity)
		}
	}
}
