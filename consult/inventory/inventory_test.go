package inventory_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/inventory"
	"idss/consult/job"
	_ "idss/consult/job/builtin"
	"idss/consult/mapping"
	"idss/consult/session"
	"idss/kb"
	"idss/knowledge"
)

const shopBase = `goals = ["advice", "total", "share"]
facts.size = { ask = "Size?", type = "number" }
facts.prices = { from = "prices.csv", list_of = "item" }
frames.item.facts.price = { type = "number" }
facts.total.formula = "sum(each(prices, it.price))"
facts.advice = { choices = ["buy", "wait"], else = "wait" }
facts.share.type = "number"
models.demand = { from = "sales.csv", method = "tree", inputs = ["size"], target = "sold", held_out = 0 }
rules.popular = { if = "predict(demand) > 5 and total < 100", then = { advice = "buy" } }
tables.shares = { from = "shares.csv", then = ["share"] }
tests.large = { given = { size = 4 }, expect = { total = 5 } }
`

var shopFiles = map[string]string{
	"shop.toml":  shopBase,
	"prices.csv": "price\n2\n3\n",
	"sales.csv":  "size,sold\n1,1\n2,2\n3,8\n4,9\n",
	"shares.csv": "size,share\n< 3,1\n>= 3,2\n",
	"spare.csv":  "Preis;Notiz\n40;x\n2;y\n",
	"notes.txt":  "not data",
	"other.toml": "name = 'not a base'",
	"typo.toml":  "goals = [",
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// enterShop changes to a temporary directory that holds shopFiles.
func enterShop(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range shopFiles {
		writeFile(t, name, text)
	}
}

func loadInventory(t *testing.T, library session.Library) *inventory.Inventory {
	t.Helper()
	loaded, err := inventory.Load(t.Context(), library, ".")
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// findItem loads the working directory, and returns its item of type T called name.
func findItem[T inventory.Item](t *testing.T, name string) (found T) {
	t.Helper()
	var descriptions []string
	for _, item := range slices.Concat(loadInventory(t, session.Library{Bundled: fstest.MapFS{}}).Items[:]...) {
		typed, ok := item.(T)
		if ok && item.Describe(i18n.Printer{}).Name == name {
			return typed
		}
		if base, isBase := item.(*inventory.Base); isBase {
			descriptions = append(descriptions, fmt.Sprint(base.Name, base.Err))
		}
	}
	t.Fatalf("Load() has the bases %q, expected an item called %q", descriptions, name)
	return found
}

func TestLoadListsItemsWithTheirUses(t *testing.T) {
	enterShop(t)
	loaded := loadInventory(t, session.Library{Bundled: fstest.MapFS{}})
	for section, expected := range map[inventory.Section][]string{
		inventory.DataSection: {
			"prices.csv  [{shop prices advice, total}]", "sales.csv  [{shop demand advice}]", "shares.csv  [{shop share share}]", "spare.csv unused []",
		},
		inventory.ModelSection:     {"shop.demand not trained [{shop advice advice}]"},
		inventory.KnowledgeSection: {"shop  []", "typo.toml error []"},
	} {
		var actual []string
		for _, item := range loaded.Items[section] {
			description := item.Describe(i18n.Printer{})
			actual = append(actual, fmt.Sprint(description.Name, " ", description.State, " ", description.Uses))
		}
		slices.Sort(actual)
		if !slices.Equal(actual, expected) {
			t.Errorf("Load().Items[%s] = %q, expected %q", section.Title().English(), actual, expected)
		}
	}
}

func TestBuildPlanFollowsDependencies(t *testing.T) {
	enterShop(t)
	base := findItem[*inventory.Base](t, "shop")
	for index, expected := range []string{
		"Answers [size] |Data [sales.csv] demand|Method [Rule induction (tree)] demand|Model [demand] |Data [prices.csv] prices|Formulas [total] |Rules [popular] advice",
		"Data [prices.csv] prices|Formulas [total] ",
		"Answers [size] |Data [shares.csv] share|Rules [shares] share",
	} {
		goal := base.Version.Goals[index]
		var steps []string
		for _, step := range base.BuildPlan(i18n.Printer{}, goal) {
			steps = append(steps, fmt.Sprint(step.Kind.Title().English(), " ", step.Names, " ", step.Result))
		}
		if actual := strings.Join(steps, "|"); actual != expected {
			t.Errorf("BuildPlan(%s) = %q, expected %q", goal.Name, actual, expected)
		}
	}
}

func TestBuildPlanListsObjectiveBeforeOptimization(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "box.toml", `goals = ["verdict"]
facts.side = { type = "integer", min = 0, max = 9 }
facts.area.formula = "side * (9 - side)"
facts.verdict.formula = "area > 10"
problems.best = { method = "enumerate", vary = ["side"], maximise = "area" }
`)
	base := findItem[*inventory.Base](t, "box")
	var actual []string
	for _, step := range base.BuildPlan(i18n.Printer{}, base.Version.Goals[0]) {
		actual = append(actual, step.Names...)
	}
	if expected := []string{"area", "generate-and-test (enumerate)", "best", "verdict"}; !slices.Equal(actual, expected) {
		t.Errorf("BuildPlan(verdict) names %q, expected %q", actual, expected)
	}
}

func completeRun(t *testing.T, run inventory.Run) error {
	ref, _ := run.Session.FindFact(run.Path)
	started, err := run.Session.StartJob(t.Context(), ref, run.Session.GetRunOptions(ref))
	if err != nil {
		return err
	}
	return job.RunToCompletion(t.Context(), started)
}

func TestModelStateFollowsTrainingEditingAndClearing(t *testing.T) {
	enterShop(t)
	checkState := func(after string, expected job.CacheState) *inventory.Model {
		t.Helper()
		model := findItem[*inventory.Model](t, "shop.demand")
		if model.State != expected {
			t.Fatalf("after %s, State = %v, expected %v", after, model.State, expected)
		}
		return model
	}
	example, err := findItem[*inventory.Method](t, "tree").PrepareExample(t.Context())
	if err != nil || completeRun(t, example) != nil {
		t.Fatalf("PrepareExample() = %v, expected a run that completes", err)
	}
	run, err := checkState("an example", job.CacheMissing).PrepareRun(t.Context())
	if err != nil || completeRun(t, run) != nil {
		t.Fatalf("PrepareRun() = %v, expected a run that completes", err)
	}
	checkState("training", job.CacheCurrent)
	writeFile(t, "sales.csv", shopFiles["sales.csv"]+"5,9\n")
	if err := checkState("editing the data", job.CacheStale).Clear(); err != nil {
		t.Fatal(err)
	}
	checkState("Clear", job.CacheMissing)
}

func TestClearKeepsFileThatIsNotModel(t *testing.T) {
	enterShop(t)
	writeFile(t, "shop.demand.model", "my notes")
	err := findItem[*inventory.Model](t, "shop.demand").Clear()
	if actual, _ := os.ReadFile("shop.demand.model"); err != nil || string(actual) != "my notes" {
		t.Errorf("Clear() = %v and leaves %q, expected no error and %q", err, actual, "my notes")
	}
}

func openReplacement(t *testing.T, name string, file datafile.File) (*session.Session, error) {
	table := findItem[*inventory.Data](t, name)
	replacement, err := table.NewReplacement(table.Uses[0])
	if err != nil {
		return nil, err
	}
	reading, err := mapping.New(t.Context(), replacement.Session, replacement.Path, file, nil).Read(t.Context())
	if err != nil {
		return nil, err
	}
	return replacement.Open(t.Context(), reading)
}

func TestReplacementAppliesMappingAndChangesNoFile(t *testing.T) {
	enterShop(t)
	file := datafile.File{Path: "spare.csv"}
	if _, err := openReplacement(t, "prices.csv", file); err == nil || !strings.Contains(err.Error(), "price") {
		t.Errorf("replacing prices.csv without a mapping = %v, expected an error that names the column price", err)
	}
	file.Columns = []kb.ColumnMapping{{Header: "Preis", Fact: "price"}}
	sess, err := openReplacement(t, "prices.csv", file)
	if err != nil {
		t.Fatal(err)
	}
	total, _ := sess.FindFact("total")
	if actual := total.Fact.FormatInput(total.Value()); actual != "42" {
		t.Errorf("total with spare.csv = %s, expected 42", actual)
	}
	for name, expected := range shopFiles {
		if actual, _ := os.ReadFile(name); string(actual) != expected {
			t.Errorf("ReadFile(%s) = %q, expected %q", name, actual, expected)
		}
	}
}

func TestReplacementTrainsModelOnMappedColumns(t *testing.T) {
	enterShop(t)
	writeFile(t, "new.csv", "Menge,Groesse\n70,1\n71,2\n72,3\n")
	file := datafile.File{Path: "new.csv"}
	file.Columns = []kb.ColumnMapping{{Header: "Menge", Fact: "sold"}, {Header: "Groesse", Fact: "size"}}
	sess, err := openReplacement(t, "sales.csv", file)
	if err != nil {
		t.Fatal(err)
	}
	sess.DeferJobs = false
	if err := session.NewDialogue(sess).RunPendingJobs(t.Context()); err != nil {
		t.Fatal(err)
	}
	size, _ := sess.ParseAnswer("size", "1")
	_ = sess.SetAnswer("size", size)
	advice := sess.Outcome().Goals[0].Verdict.Value
	if actual := sess.Base.Goals[0].FormatInput(advice); actual != "buy" {
		t.Errorf("advice for size 1 with new.csv = %q, expected buy", actual)
	}
	if actual := findItem[*inventory.Model](t, "shop.demand").State; actual != job.CacheMissing {
		t.Errorf("State after training on a replacement = %v, expected CacheMissing", actual)
	}
}

func TestDecisionTableIsNotReplaceable(t *testing.T) {
	enterShop(t)
	if _, err := openReplacement(t, "shares.csv", datafile.File{Path: "spare.csv"}); !errors.Is(err, inventory.ErrNotReplaceable) {
		t.Errorf("replacing shares.csv = %v, expected ErrNotReplaceable", err)
	}
}

func TestEveryBundledItemHasWorkingAction(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, item := range slices.Concat(loadInventory(t, session.Library{Bundled: knowledge.Files}).Items[:]...) {
		var err error
		switch item := item.(type) {
		case *inventory.Data:
			_, err = item.NewReplacement(item.Uses[0])
			err = errors.Join(err, item.ReadPreviews(t.Context())[0].Err)
		case *inventory.Model:
			_, err = item.PrepareRun(t.Context())
		case *inventory.Method:
			if _, lookupErr := exec.LookPath("highs"); item.Name == "highs" && lookupErr != nil {
				continue // the solver is an optional program
			}
			_, err = item.PrepareExample(t.Context())
		case *inventory.Base:
			err = item.Err
		}
		if err != nil {
			t.Errorf("the action on %s = %v, expected no error", item.Describe(i18n.Printer{}).ID, err)
		}
	}
}

func BenchmarkLoadLibrary(b *testing.B) {
	library, directory := session.Library{Bundled: knowledge.Files}, b.TempDir()
	for b.Loop() {
		if _, err := inventory.Load(b.Context(), library, directory); err != nil {
			b.Fatal(err)
		}
	}
}
