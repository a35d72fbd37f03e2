package session_test

import (
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb/infer"
)

func TestCounterfactualsRespectActionable(t *testing.T) {
	const base = `goals = ["ok"]
		[facts]
		size = { ask = "?", type = "number", min = 0, actionable = "decrease" }
		deposit = { ask = "?", type = "integer", min = 0, max = 90, actionable = "increase" }
		plan = { ask = "?", choices = ["basic", "plus", "full"], actionable = "increase" }
		insured = { ask = "?", type = "bool" }
		excess = { ask = "?", type = "integer", when = "insured", default = 30, actionable = "decrease" }
		cover = { ask = "?", type = "integer", min = 0, when = "insured", actionable = "decrease" }
		ok.formula = "`
	for condition, expected := range map[string]string{
		"size >= 60":                     "impossible",
		"size >= 51 or size <= 10":       "size=10",
		"deposit <= 19 or deposit >= 80": "deposit=80",
		"size - deposit >= 40":           "impossible",
		"plan = 'basic'":                 "impossible",
		"plan != 'plus'":                 "plan=full",
		"excess >= 40":                   "impossible",
		"excess <= 10":                   "insured=true excess=10",
		"cover >= 70":                    "insured=true cover=70",
	} {
		sess := newSession(t, base+condition+`"`)
		for answer := range strings.FieldsSeq("size=50 deposit=20 plan=plus insured=no") {
			path, text, _ := strings.Cut(answer, "=")
			requireValid(t, sess.SetFromFlag(path, text))
		}
		target, validationErr := session.ParseTarget(sess, "ok=yes")
		requireValid(t, validationErr)
		changes, satResult := session.FindCounterfactuals(sess, target)
		actual := formatCounterfactuals(changes...)
		if satResult == infer.Unsatisfiable {
			actual = "impossible"
		}
		if actual != expected {
			t.Errorf("FindCounterfactuals(%s) = %q, expected %q", condition, actual, expected)
		}
	}
}

func TestCounterfactualsNeverProposeFallbackChoice(t *testing.T) {
	const base = `goals = ["ok"]
		[facts]
		home = { ask = "?", choices = { rent = {}, unlisted = { fallback = true }, own = {} } }
		size = { ask = "?", type = "integer" }
		ok.formula = "`
	for _, test := range []struct{ condition, answers, expected string }{
		{"home != 'rent'", "home=rent", "home=own"},
		{"home != 'rent'", "", "home=own"},
		{"home = 'unlisted'", "home=rent", ""},
		{"home = 'own'", "home=unlisted", "home=own"},
		{"home = 'unlisted' and size >= 5", "home=unlisted size=1", "size=5"},
	} {
		sess := newSession(t, base+test.condition+`"`)
		for answer := range strings.FieldsSeq(test.answers) {
			path, text, _ := strings.Cut(answer, "=")
			requireValid(t, sess.SetFromFlag(path, text))
		}
		target, validationErr := session.ParseTarget(sess, "ok=yes")
		requireValid(t, validationErr)
		changes, _ := session.FindCounterfactuals(sess, target)
		actual := formatCounterfactuals(changes...)
		if actual != test.expected {
			t.Errorf("FindCounterfactuals(%s) with %q = %q, expected %q", test.condition, test.answers, actual, test.expected)
		}
	}
}
