package session_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"idss/consult/session"
	"idss/kb/value"
)

// shopBase has a long list that depends on no answer, fields of it that do, a list whose length is
// an answer, and a relation that is read as a list.
var shopBase = `goals = ['price', 'dear', 'owed', 'listed', 'below', 'linked']
facts.code = { ask = '?', type = 'integer', min = 0, max = 120 }
facts.limit = { ask = '?', type = 'integer', min = 0, max = 9 }
facts.months = { ask = '?', type = 'integer', min = 0, max = 3 }
facts.member = { ask = '?', type = 'bool' }
facts.goods = { list_of = 'good', length = 100 }
facts.codes.formula = 'each(goods, it.number)'
facts.price.formula = 'sum(where(goods, it.number = code), it.cost)'
facts.dear.formula = 'if member then count(goods, it.over = true) else count(goods, it.over = member)'
facts.listed.formula = 'code in codes'
facts.plan = { list_of = 'month', length = '=months' }
facts.owed.formula = 'sum(plan, it.due) + sum(goods[3].parts, it.due)'
facts.below.formula = 'if member then count(next, it.a = code) else 0'
facts.linked.formula = 'count(near, it.b > months)'
frames.good.facts.number.formula = 'mod(index * 7, 60)'
frames.good.facts.cost.formula = 'mod(index, 11)'
frames.good.facts.over.formula = 'cost > limit'
frames.good.facts.parts = { list_of = 'month', length = '=months' }
frames.month.facts.due = { type = 'number', formula = 'if index = 1 then price else previous.due + 1' }
relations.next = { columns = { a = 'integer', b = 'integer' }, rows = [` + repeatNumbered(40, ", ", "[#, 1#]") + `] }
relations.near.columns = { a = 'integer', b = 'integer' }
rules.near = { if = 'next(?a, ?b) and ?a <= limit', then = 'near(?a, ?b)' }
`

func TestRestoreIncrementalMatchesRestore(t *testing.T) {
	for seed := range uint64(12) {
		random, sess := rand.New(rand.NewPCG(seed, 1)), newSession(t, shopBase)
		answers := make([]value.Value, len(sess.Base.Root.Facts))
		for step := range 25 {
			answers = slices.Clone(answers)
			for name, limit := range map[string]int64{"code": 70, "limit": 10, "months": 4, "member": 2} {
				fact := sess.Base.Root.LookupFact(name)
				if random := rand.New(rand.NewPCG(seed, uint64(step*100+fact.Slot))); step == 0 || random.IntN(3) == 0 {
					answers[fact.Slot] = value.Int(random.Int64N(limit))
					if random.IntN(6) == 0 {
						answers[fact.Slot] = value.DontKnow
					}
				}
			}
			sess.RestoreIncremental(answers)
			sess.Goals = sess.Base.Goals[random.IntN(len(sess.Base.Goals)):] // varies the order in which records are created
			fresh := session.New(sess.Eval.Program, session.Interactive)
			fresh.Goals = sess.Goals
			fresh.Restore(answers, nil)
			if actual, expected := formatDecidedGoals(sess), formatDecidedGoals(fresh); actual != expected {
				t.Fatalf("seed %d, step %d: goals after RestoreIncremental = %s, expected %s", seed, step, actual, expected)
			}
		}
	}
}

func TestRestoreIncrementalReusesListIndex(t *testing.T) {
	sess := newSession(t, shopBase)
	requireValid(t, sess.SetGoals([]string{"price", "listed"}))
	for code := range int64(10) {
		answers := make([]value.Value, len(sess.Base.Root.Facts))
		answers[sess.Base.Root.LookupFact("code").Slot] = value.Int(code)
		sess.RestoreIncremental(answers)
		sess.Outcome()
		if code > 3 && sess.Eval.Steps() > 20 {
			t.Fatalf("code=%d: Outcome() took %d steps, expected at most 20", code, sess.Eval.Steps())
		}
	}
}
