package session_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// applyStep applies one step of a script: "path=answer", "path=" to clear an answer,
// "path=default", "force name=value", "add list", "drop list" to remove its first record, or "end
// list".
func applyStep(sess *session.Session, step string) *kb.ValidationError {
	verb, argument, _ := strings.Cut(step, " ")
	switch path, text, _ := strings.Cut(step, "="); {
	case verb == "add":
		return sess.AddRecord(argument)
	case verb == "drop":
		return sess.RemoveRecord(argument, 1)
	case verb == "end":
		return sess.EndList(argument)
	case verb == "force":
		return sess.SetOverride(strings.TrimPrefix(path, "force "), text)
	case text == "":
		return sess.SetAnswer(path, value.Value{})
	case text == "default":
		return sess.SetAnswer(path, value.AcceptedDefault)
	default:
		return sess.SetFromFlag(path, text)
	}
}

// runScript runs script in a new session of the base toml. Each line has an optional step, then
// optionally -> and the expected summary.
func runScript(t *testing.T, toml, script string) *session.Session {
	t.Helper()
	sess := newSession(t, toml)
	for line := range strings.Lines(strings.TrimSpace(script)) {
		step, expected, hasExpectation := strings.Cut(line, "->")
		step = strings.TrimSpace(step)
		if step != "" {
			requireValid(t, applyStep(sess, step))
		}
		if hasExpectation {
			assertSummary(t, sess, strings.TrimSpace(expected))
		}
	}
	return sess
}

const (
	personBase = `
goals = ["adult", "spare"]
facts.age = { ask = "?", type = "integer", min = 0, max = 120 }
facts.income = { ask = "?", type = "number", min = 0 }
facts.rent = { ask = "?", type = "number", min = 0, max = "=income", when = "adult", default = "=income / 3" }
facts.adult.formula = "age >= 18"
facts.spare.formula = "if adult then income - rent else income"`

	loanListBase = `
goals = ["total"]
facts.loans = { ask = "?", label = "Other loans", list_of = "loan" }
facts.total.formula = "sum(loans, it.balance)"
frames.loan.facts.balance = { ask = "?", type = "integer", min = 0, max = 9 }
frames.loan.facts.colour = { ask = "?", choices = ["red", "blue"] }`

	familyBase = `
goals = ["total"]
facts.n = { ask = "?", type = "integer", min = 0, max = 3 }
facts.children = { list_of = "child", length = "=n" }
facts.total.formula = "sum(children, it.age)"
frames.child.facts.age = { ask = "?", type = "integer", min = 0, max = 9 }`
)

func TestConsultations(t *testing.T) {
	for _, test := range []struct{ name, toml, script string }{
		{"numbers are exact", `goals = ["a", "b"]
			facts.x = { ask = "?", type = "number" }
			facts.a.formula = "x + 2.2 = 3.3"
			facts.b.formula = "x / 3 * 3 = x"`, `
			x=1.1 -> decided: a = yes; b = yes`},
		{"an unknown guard neither holds nor fails", `goals = ["bonus"]
			facts.member = { ask = "?", type = "bool" }
			facts.bonus = { type = "number", else = 0 }
			rules.r = { if = "member", then.bonus = 50 }`, `
			         -> asking: bonus = 0 or 50; missing member
			member=? -> undetermined: bonus = 0 or 50`},
		{"a negated cell", `goals = ["ok"]
			facts.history = { ask = "?", choices = ["late", "fraud"] }
			facts.ok = { type = "bool", else = false }
			tables.t = { then = ["ok"], rows = "| history | ok |\n| not(fraud) | true |" }`, `
			history=late  -> decided: ok = yes
			history=fraud -> decided: ok = no`},
		{"no needless question", `goals = ["rent"]
			facts.food = { ask = "?", type = "number" }
			facts.rent = { ask = "?", type = "number" }
			facts.total.formula = "rent + food"`, `
			       -> asking: rent = not known; missing rent
			rent=5 -> decided: rent = 5`},
		{"points in hand end it", `goals = ["pass"]
			facts.a = { ask = "?", type = "number", min = 0, max = 60 }
			facts.b = { ask = "?", type = "number", min = 0, max = 40 }
			facts.pass.formula = "a + b >= 50"`, `
			a=60 -> decided: pass = yes
			a=9  -> decided: pass = no
			a=10 -> asking: pass = no or yes; missing b`},
		{"a fault never reaches else", `goals = ["ok"]
			facts.x = { ask = "?", type = "number" }
			facts.ok = { type = "bool", else = false }
			rules.r = { if = "1 / x > 2", then.ok = true }`, `
			x=0 -> undetermined: ok = can't be worked out`},
		{"going back keeps later answers and renews conclusions", personBase, `
			age=30
			income=900
			rent=100 -> decided: adult = yes; spare = 800
			age=31   -> decided: adult = yes; spare = 800
			age=15   -> decided: adult = no; spare = 900
			age=     -> asking: adult = no or yes; spare = 800 or 900; missing age
			age=20   -> decided: adult = yes; spare = 800`},
		{"an accepted default follows, and never replaces don't know", personBase, `
			age=30
			income=900   -> asking: adult = yes; spare = 0 to 900; missing rent
			rent=default -> decided: adult = yes; spare = 600
			income=300   -> decided: adult = yes; spare = 200
			rent=?       -> undetermined: adult = yes; spare = 0 to 300`},
		{"a question whose guard is not known is still asked", personBase, `
			age=?
			income=900 -> asking: adult = no or yes; spare = 0 to 900; missing rent
			rent=0     -> undetermined: adult = no or yes; spare = 900`},
		{"a stale answer is asked again, and kept", personBase, `
			age=30
			income=900
			rent=500
			income=400 -> asking: adult = yes; spare = 0 to 400; missing rent; stale rent
			age=15     -> decided: adult = no; spare = 400
			age=30
			income=600 -> decided: adult = yes; spare = 100`},
		{"an override cuts off what is behind it", personBase, `
			force adult=no -> asking: adult = no; spare = at least 0; missing income
			age=50
			income=7       -> decided: adult = no; spare = 7`},
		{"an unanswered list isn't an empty one", loanListBase, `
			          -> asking: total = at least 0; missing loans
			loans=?   -> undetermined: total = at least 0
			end loans -> decided: total = 0`},
		{"records are typed in one by one", loanListBase, `
			add Other loans    -> asking: total = at least 0; missing loans[1].balance
			loans[1].balance=2 -> asking: total = at least 0
			add loans
			loans[2].balance=5
			end loans          -> decided: total = 7
			drop Other loans   -> asking: total = at least 0
			end loans          -> decided: total = 5`},
		{"records follow their list's length", familyBase, `
			n=1               -> asking: total = 0 to 9; missing children[1].age
			children[1].age=4 -> decided: total = 4
			n=2               -> asking: total = 4 to 13; missing children[2].age
			children[2].age=1 -> decided: total = 5
			n=1               -> decided: total = 4
			children[1].age=3
			n=2               -> decided: total = 4`},
		{"changing one field of a default record keeps the rest", `goals = ["area"]
			facts.room = { type = "box", default = { w = 2, h = 3 } }
			facts.area.formula = "room.w * room.h"
			frames.box.facts = { w = { ask = "?", type = "number" }, h = { ask = "?", type = "number" } }`, `
			         -> decided: area = 6
			room.w=5 -> decided: area = 15`},
	} {
		t.Run(test.name, func(t *testing.T) { runScript(t, test.toml, test.script) })
	}
}

func TestValidationErrorLeavesSessionUnchanged(t *testing.T) {
	for _, test := range []struct {
		toml, script, step string
		expected           error
	}{
		{personBase, "", "age=121", kb.ErrOutOfRange},
		{personBase, "", "agee=1", kb.ErrUnknownFact},
		{personBase, "", "adult=yes", kb.ErrNotQuestion},
		{personBase, "", "force adult=?", kb.ErrInvalidOverride},
		{personBase, "", "add age", kb.ErrNotList},
		{personBase, "", "end age", kb.ErrNotList},
		{personBase, "age=30\nincome=900\nrent=5", "rent=901", kb.ErrOutOfRange},
		{loanListBase, "", "drop loans", kb.ErrUnknownFact},
		{loanListBase, "add loans", "loans[2].balance=1", kb.ErrUnknownFact},
		{loanListBase, "add loans", "loans[0].balance=1", kb.ErrUnknownFact},
		{loanListBase, "add loans", "loans.balance=1", kb.ErrUnknownFact},
		{familyBase, "n=2", `children=[{"age":1}]`, kb.ErrWrongLength},
		{familyBase, "", "children[1].age=1", kb.ErrUnknownFact},
	} {
		sess := runScript(t, test.toml, test.script)
		summaryBefore := formatSummary(sess)
		if validationErr := applyStep(sess, test.step); validationErr == nil || !errors.Is(validationErr, test.expected) {
			t.Errorf("applyStep(%q) = %v, expected %v", test.step, validationErr, test.expected)
		}
		assertSummary(t, sess, summaryBefore)
	}
}

func TestUnattendedSessionReportsUsedDefaults(t *testing.T) {
	sess := session.New(infer.Compile(randbase.MustLoad(t, personBase)), session.Unattended)
	requireValid(t, sess.SetFromFlag("income", "900"))
	for age, expected := range map[string][]string{"30": {"rent"}, "15": nil} {
		requireValid(t, sess.SetFromFlag("age", age))
		if actual := listPaths(sess.Assumptions().Defaults); !slices.Equal(actual, expected) || sess.Outcome().Status != session.Decided {
			t.Errorf("age=%s: Defaults = %v and summary = %q, expected %v and the status decided", age, actual, formatSummary(sess), expected)
		}
	}
}

func TestDescribeQuestionReturnsDefaultAndStaleAnswer(t *testing.T) {
	sess := runScript(t, personBase, "age=30\nincome=900\nrent=500\nincome=300")
	question := sess.DescribeQuestion(sess.Outcome().Next)
	if !value.Equal(question.Default, value.Int(100)) || !value.Equal(question.CurrentAnswer, value.Int(500)) || question.StaleError == nil {
		t.Errorf("DescribeQuestion(rent) = %+v, expected Default 100, CurrentAnswer 500 and a StaleError", question)
	}
}

func TestListAnsweredOmitsInapplicableQuestions(t *testing.T) {
	sess := runScript(t, personBase, "rent=5\nincome=900\nage=15")
	if actual := listPaths(sess.ListAnswered()); !slices.Equal(actual, []string{"age", "income"}) {
		t.Errorf("ListAnswered() = %v, expected [age income]", actual)
	}
}

func TestCloneIsIndependent(t *testing.T) {
	sess := runScript(t, loanListBase, `loans=[{"balance":1}]`)
	clone := sess.Clone()
	requireValid(t, clone.SetFromFlag("loans[1].balance", "2"))
	assertSummary(t, clone, "decided: total = 2")
	requireValid(t, sess.SetFromFlag("loans[1].colour", "red"))
	assertSummary(t, sess, "decided: total = 1")
}

func TestOpenListDecidesNoGoal(t *testing.T) {
	sess := newSession(t, `goals = ['advice', 'fee']
facts.amount = { ask = '?', type = 'number' }
facts.fee.formula = 'amount / 100'
facts.loans = { ask = '?', list_of = 'loan' }
frames.loan.facts.balance = { ask = '?', type = 'number', min = 0 }
facts.advice = { choices = ['lend', 'refer'], else = 'lend' }
rules.heavy = { if = 'sum(loans, it.balance) > 100', then.advice = 'refer' }`)
	requireValid(t, sess.SetFromFlag("amount", "500"))
	requireValid(t, sess.AddRecord("loans"))
	requireValid(t, sess.SetFromFlag("loans[1].balance", "60"))
	assertSummary(t, sess, "asking: advice = lend or refer; fee = 5")
	if unanswered, _ := sess.Outcome().ListBlockingQuestions(sess.Outcome().Goals[0]); !slices.Equal(listPaths(unanswered), []string{"loans"}) {
		t.Errorf("ListBlockingQuestions(advice) = %v, expected [loans]", listPaths(unanswered))
	}
	requireValid(t, sess.EndList("loans"))
	assertSummary(t, sess, "decided: advice = lend; fee = 5")
}
