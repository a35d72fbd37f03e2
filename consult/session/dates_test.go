package session_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"idss/kb/value"
)

// The regions of an unknown date must be exact, so each is evaluated at its endpoints.
func TestDateRegionsAreExactAtEndpoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		known := fmt.Sprintf("date(%d, %d, 1) - %d", 1990+random.IntN(40), 1+random.IntN(12), random.IntN(4))
		for _, format := range []string{
			"years_between(x, %s)", "years_between(%s, x)", "months_between(x, %s)", "months_between(%s, x)",
			"add_months(x, 13) - (%s)", "year(x) - year(%s)",
		} {
			formula := fmt.Sprintf(format+" %s %d", known, []string{"<", ">=", "=", "<="}[random.IntN(4)], random.IntN(40)-10)
			sess := newSession(t, "goals = ['g']\nfacts.x = { ask = '?', type = 'date' }\nfacts.g.formula = '"+formula+"'")
			x, _ := sess.FindFact("x")
			regions := sess.Eval.FindRegions(sess.Eval.Root.Ref(sess.Goals[0]).Value, x)
			for _, region := range regions {
				for _, end := range region.Intervals {
					if end.Value.IsInfinite() {
						continue
					}
					requireValid(t, sess.SetAnswer("x", end.Value))
					if actual := sess.Outcome().Goals[0].Verdict.Value; actual != region.Value {
						t.Fatalf("%s at %s = %v, expected the region's value %v", formula, x.Fact.Type.Format(end.Value), actual, region.Value)
					}
				}
			}
			if len(regions) == 1 && regions[0].Value != value.False { // some dates are never exactly a month after another
				t.Fatalf("regions of %s = 1, expected at least 2", formula)
			}
		}
	}
}

func TestYearsBetweenIsBoundedByDateRange(t *testing.T) {
	sess := newSession(t, `goals = ['age', 'adult', 'ever']
facts.born = { ask = '?', type = 'date', min = 1950-06-01, max = 2000-02-29 }
facts.when = { ask = '?', type = 'date' }
facts.age.formula = 'years_between(born, date(2027, 2, 27))'
facts.ever.formula = 'years_between(when, date(2027, 2, 27))'
facts.adult.formula = 'age >= 18'`)
	assertSummary(t, sess, "asking: age = 26 to 76; adult = yes; ever = not known; missing born when")
}
