//go:build unix

package tui

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"idss/consult/cases"
	"idss/consult/session"
)

const inventoryBase = `goals = ["advice", "total"]
facts.prices = { ask = "Which prices?", from = "prices.csv", list_of = "item" }
frames.item.facts.price = { type = "number" }
frames.item.facts.count = { type = "number" }
facts.size = { type = "number", default = 4 }
facts.total.formula = "sum(each(prices, it.price * it.count))"
facts.advice = { choices = ["buy", "wait"], else = "wait" }
models.demand = { from = "sales.csv", method = "tree", inputs = ["size"], target = "sold", held_out = 0 }
rules.popular = { if = "predict(demand) > 5 and total < 100", then = { advice = "buy" } }
tests.right = { given = { size = 4 }, expect = { total = 5 } }
tests.wrong = { given = { size = 4 }, expect = { total = 6 } }
`

// openInventory opens the four bases in a temporary directory, with an empty library. It returns
// the store of saved cases.
func openInventory(t *testing.T, width, height int) (*terminal, *cases.Store) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"shop.toml":  inventoryBase,
		"typo.toml":  "goals = [",
		"prices.csv": "price,count\n2,1\n3,1\n",
		"sales.csv":  "size,sold\n1,1\n2,2\n3,8\n4,9\n",
		"spare.csv":  "Preis,count\n40,1\n2,1\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	store := cases.NewStore(t.TempDir(), time.Now)
	t.Cleanup(func() { store.Close() })
	term := openTerminal(t, Options{Library: session.Library{Bundled: fstest.MapFS{}}, Saving: &Saving{Store: store}}, width, height)
	term.press("", "m bases", "/ filter")
	term.press("m", "[Database 3]", "Model base 1", "Knowledge base 2")
	return term, store
}

func TestInventoryPreviewsAndFiltersData(t *testing.T) {
	term, _ := openInventory(t, 80, 24)
	term.press("/prices", "[Database 1]", "Used by shop", "advice, total", "price  count")
	term.press(esc, "[Database 3]", "› prices.csv")
	term.click("spare.csv", "No base uses it.", "Preis  count")
	term.press(enter, "Rows: 2", "←→ columns")
	term.press("l", "\n count")
	term.press(esc+"/typo", "[Knowledge base 1]", "✗ error", "array is incomplete")
	term.press(esc+ctrlL, "四库管理", "数据库 3", "模型库 1", "方法库", "[知识库 2]")
	term.click("模型库", "未训练")
}

func TestInventoryReplacesDataThroughMapping(t *testing.T) {
	term, _ := openInventory(t, 80, 24)
	term.press("/prices"+enter+"r", "Replace prices.csv", "No file is changed.")
	term.press("spare.csv"+enter, "Read as", "No column yet")
	term.press(enter+"price"+enter+"c", "Replace prices.csv", "enter consult")
	term.press(enter, "42", "Result")
	if actual, _ := os.ReadFile("prices.csv"); string(actual) != "price,count\n2,1\n3,1\n" {
		t.Errorf("ReadFile(prices.csv) = %q, expected its original content", actual)
	}
}

func TestInventoryTrainsAndClearsModel(t *testing.T) {
	term, store := openInventory(t, 140, 40)
	checkModelFiles := func(expectedCount int) {
		t.Helper()
		if paths, _ := filepath.Glob("*.model"); len(paths) != expectedCount {
			t.Fatalf("Glob(*.model) = %q, expected %d files", paths, expectedCount)
		}
	}
	term.press("3", "› tree", "Used by shop")
	term.press("s", "held_out = 0.2")
	term.press(esc+enter, "Rule induction", "✓ done")
	checkModelFiles(0)
	term.press(esc+"2", "not trained")
	term.press(enter, "✓ done")
	term.press(enter, "✓ trained", "Learnt from 4 cases")
	term.press("d", "Clear the model shop.demand?", "shop.demand.model")
	term.press("n", "✓ trained")
	checkModelFiles(1)
	term.press("dy", "Cleared shop.demand.", "not trained")
	checkModelFiles(0)
	if summaries, _ := store.List(cases.Filter{}); len(summaries) != 0 {
		t.Errorf("List() = %v, expected no saved case", summaries)
	}
}

func TestInventoryChecksTestsAndPlansBase(t *testing.T) {
	term, _ := openInventory(t, 80, 24)
	term.press("4", "› shop", "popular", "item")
	term.press("t", "1 passed, 1 failed", "✗ wrong", "total should be 6, but is 5")
	term.press(esc+"c", "[Findings")
	term.press(esc+"p", "Solution plan", "sales.csv → demand", "Rule induction (tree)", "popular → advice")
	term.press(down, "1 Data", "prices.csv → prices", "2 Formulas  total")
	term.press(enter, "Which prices?")
}

func TestInventoryReloadsAfterEditingBrokenBase(t *testing.T) {
	editor := filepath.Join(t.TempDir(), "editor")
	if err := os.WriteFile(editor, []byte("#!/bin/sh\ncp shop.toml typo.toml\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("VISUAL", editor)
	term, _ := openInventory(t, 80, 24)
	term.press("4"+down, "› typo.toml", "e edit")
	term.press("e", "Model base 2", "t test")
}
