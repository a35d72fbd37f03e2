package optimization_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"idss/consult/view"
)

func TestDifferentialFormulaGivesTheChild(t *testing.T) {
	_, phases := traceFirstGeneration(t, strings.Replace(localCurveBase, ", bits = 10", "", 1), "population", "10")
	checkedCount := 0
	for _, group := range findLocalContent[view.ChromosomeTable](t, phases[1]).Groups {
		if len(group.Rows) != 6 { // two parents, two donors, the markers and the child
			continue
		}
		var genes [6]float64
		for i, row := range group.Rows {
			genes[i], _ = strconv.ParseFloat(joinLoci(row), 64)
		}
		var mateWeight, donorWeight float64
		formula := group.Rows[4].Note
		if _, err := fmt.Sscan(strings.Join(regexp.MustCompile(`\d\.\d+`).FindAllString(formula, 2), " "), &mateWeight, &donorWeight); err != nil {
			t.Fatalf("formula = %q, expected two weights", formula)
		}
		expected := min(max(genes[0]+mateWeight*(genes[1]-genes[0])+donorWeight*(genes[2]-genes[3]), -1), 2)
		if math.Abs(genes[5]-expected) > 0.005 {
			t.Errorf("child of %s = %v, expected %v", formula, genes[5], expected)
		}
		checkedCount++
	}
	if checkedCount == 0 {
		t.Error("the crossover table has no donors, expected a differential crossover")
	}
}

func TestBestSolutionHasThePrecisionOfTheMetrics(t *testing.T) {
	initial, _ := traceFirstGeneration(t, localCurveBase, textbookOptions...)
	if actual := findLocalContent[view.Fields](t, initial)[0].Text; actual != "3.16245" {
		t.Errorf("best objective = %q, expected 3.16245", actual)
	}
}

func TestInverOverIsExplained(t *testing.T) {
	const source = `goals = ["length"]
facts.stops = { list_of = "number", default = [3, 9, 1, 7, 5, 8, 2, 6] }
facts.length.formula = "sum(differences(stops), abs(it))"
problems.p = { arrange = ["stops"], minimize = "length", method = "genetic" }`
	_, phases := traceFirstGeneration(t, source, "population", "10")
	if actual := phases[1].Caption; !strings.Contains(actual, "Inver-over") {
		t.Errorf("Caption = %q, expected it to explain inver-over", actual)
	}
}
