package check_test

import (
	"fmt"
	"testing"
)

func TestFunctionTables(t *testing.T) {
	const base = `goals = ["fee"]
		[facts]
		grade = { ask = "?", choices = ["A", "B"] }
		months = { ask = "?", type = "integer", min = 1, max = 24 }
		fee.formula = "factor(grade, months)"
		[functions.factor]
		args = ["g", "n"]
		rows = "g | n | factor \n A | <= 12 | 1 \n B | - | 2 \n %s"`
	for rows, expected := range map[string]string{
		`A | > 12 | 3`:             "",
		`A | [13..24] | 3`:         "",
		`A | > 13 | 3`:             `gap: in some cases "fee" calls factor(g = A, n = 13), which matches no row of the function's table`,
		`- | < 6 | 3 \n - | - | 4`: `shadowed: row 3 of the function "factor" never gives its result: wherever it matches, an earlier row does too`,
	} {
		if actual := listMessages(t, fmt.Sprintf(base, rows)); actual != expected {
			t.Errorf("Analyze(a table that ends in %q) = %q, expected %q", rows, actual, expected)
		}
	}
}
