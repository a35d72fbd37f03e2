package tui

import (
	"strings"
	"testing"

	"idss/consult/batch"
	"idss/consult/i18n"
	"idss/consult/validate"
	"idss/kb"
	"idss/kb/data"
)

func TestValidationScreenShowsEachPanel(t *testing.T) {
	requireNoError := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	sess := startSession(t, "loan")
	requireNoError(validate.SelectScore(sess, "management"))
	source := data.NewStreamSource("loans.csv", strings.NewReader("management,late\n90,no\n80,no\n70,yes\n60,no\n50,yes\n"))
	table, err := data.Open(t.Context(), source, batch.NewReadOptions(sess, kb.FileOptions{}))
	requireNoError(err)
	rows, err := batch.New(t.Context(), sess, table, batch.Options{})
	requireNoError(err)
	population, err := validate.ReadPopulation(t.Context(), rows, table, 1)
	requireNoError(err)
	result, err := validate.New(sess, i18n.Printer{}, population, nil, "")
	requireNoError(err)

	term := openTerminal(t, Options{Validation: result}, 80, 24)
	term.press("", "[Overview]", "AUC 0.833", "lower is riskier")
	term.press(tabKey, "[ROC curve]", "83.3% of pairs")
	term.press(tabKey+tabKey, "[Cut-offs]", "≥ 80")
	term.press("\x0c", "[阈值]", "通过率")
}
