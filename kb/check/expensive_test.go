package check

import (
	"fmt"
	"strings"
	"testing"

	"idss/kb/infer"
	"idss/kb/randbase"
)

// buildListChainBase returns a base that derives a chain of listCount lists from a data file. Its
// goal has ruleCount rules on the last list.
func buildListChainBase(listCount, ruleCount int) string {
	var text strings.Builder
	text.WriteString(`goals = ["level"]
		facts.rows = { list_of = "row", from.file = "rows.csv" }
		frames.row.facts.x.type = "number"
		facts.level = { type = "number", else = 0 }
		facts.list0.formula = "each(rows, it.x)"` + "\n")
	for i := 1; i < listCount; i++ {
		fmt.Fprintf(&text, "facts.list%d.formula = 'if mean(list%d) > %[1]d then list%[2]d[2..9] else each(list%[2]d, it - median(list%[2]d))'\n", i, i-1)
	}
	for i := range ruleCount {
		fmt.Fprintf(&text, "rules.r%d = { if = 'rms(list%d) = %[1]d', then.level = %[1]d }\n", i, listCount-1)
	}
	return text.String()
}

func TestExpensiveTargetsShareOneBudget(t *testing.T) {
	const listCount, ruleCount, maxStepCount = 6, 60, 2 * expensiveTotalBudget
	program := infer.Compile(randbase.MustLoad(t, buildListChainBase(listCount, ruleCount)))
	p := newProver(t.Context(), program)
	goal := program.Base.Goals[0]
	for ruleIndex := range ruleCount {
		_, result := p.findWitness(p.getTarget(goal), buildFiresPredicate(goal, ruleIndex), freeSettings)
		if result == infer.Unsatisfiable {
			t.Errorf("findWitness(rule %d) = Unsatisfiable, expected Satisfiable or SatUnknown", ruleIndex)
		}
	}
	if p.stepCount > maxStepCount {
		t.Errorf("findWitness() on %d rules took %d steps, expected at most %d", ruleCount, p.stepCount, maxStepCount)
	}
}
