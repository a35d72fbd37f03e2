package tui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"idss/consult/cases"
	"idss/consult/diff"
	"idss/consult/i18n"
	"idss/consult/mapping"
	"idss/consult/session"
	"idss/kb/randbase"
	"idss/kb/value"
)

// TestRandomUseOfEachBase covers each start state in both languages, if it gets twelve seeds for each base.
func TestRandomUseOfEachBase(t *testing.T) {
	bases := library.Names()
	for seed := range randbase.GetSeedCount(len(bases)) {
		i, round := seed%len(bases), seed/len(bases)
		t.Run(fmt.Sprint(bases[i], "/", seed), func(t *testing.T) {
			runFuzzer(t, seed, value.Lang(i+round/int(startStateCount))%2, route{base: bases[i], start: startState(i/2+round) % startStateCount})
		})
	}
}

func TestRandomUseOfEachScreen(t *testing.T) {
	for seed := range randbase.GetSeedCount(len(routes)) {
		i, round := seed%len(routes), seed/len(routes)
		t.Run(fmt.Sprint(routes[i].target, "/", seed), func(t *testing.T) { runFuzzer(t, seed, value.Lang(i+round)%2, routes[i]) })
	}
}

// A route leads to the screen at which a fuzzer starts. A step is a key, =TEXT to
// paste, or edit, which changes works.toml.
type route struct {
	target, base string
	start        startState
	steps        string
}

var routes = []route{
	{"homeScreen", "plant", atHome, "a"},
	{"interpretationScreen", "trade-credit", atHome, "a =AA级企业申请500万元抵押贷款 enter"},
	{"interpretationMenu", "loan", atHome, "a =mycin，prospector enter"},
	{"baseMenu", "works", atHome, "/ =works enter =7 enter ctrl+r H edit esc g enter"},
	{"casesScreen", "works", atHome, "/ =works enter =7 enter ctrl+r H esc c"},
	{"caseComparison", "works", atHome, "/ =works enter =7 enter ctrl+r H esc c D ctrl+r H g space down c"},
	{"browser", "mycin", atHome, "/ =mycin ctrl+o"},
	{"article", "loan", atHome, "/ =fixed-asset ctrl+o enter"},
	{"copyConfirmation", "plant", atHome, "/ =plant ctrl+o e"},
	{"inventoryScreen", "plant", atHome, "m"},
	{"inventoryScreen", "plant", atHome, "m 4 / =works"},
	{"previewPage", "plant", atHome, "m / =c.csv enter enter"},
	{"filePreview", "plant", atHome, "m / =sampled enter r =a.csv enter"},
	{"mappingScreen", "plant", atHome, "m / =xor.csv enter r =a.csv enter"},
	{"useMenu", "plant", atHome, "m 3 / =backprop enter p"},
	{"standaloneRun", "plant", atHome, "m 3 / =alphabeta enter enter"},
	{"planScreen", "plant", atHome, "m 4 / =tax-audit enter p"},
	{"textControl", "works", unanswered, ""},
	{"choiceControl", "plant", unanswered, ""},
	{"certaintyControl", "prospector", unanswered, ""},
	{"recordsControl", "loan-portfolio", unanswered, ""},
	{"movesControl", "shared-tools", atJob, ""},
	{"actionMenu", "sampled", unanswered, ""},
	{"mappingChooser", "guarantee-circles", unanswered, "down enter =b.csv enter"},
	{"mappingScreen", "loan-portfolio", unanswered, "down enter =c.csv enter"},
	{"mappingChooser", "loan-portfolio", unanswered, "down enter =c.csv enter down enter"},
	{"filePicker", "loan-portfolio", unanswered, "down enter"},
	{"filePreview", "guarantee-circles", unanswered, "enter"},
	{"summaryTab", "wheat-fertiliser", finished, ""},
	{"page", "un-pay", finished, "f1"},
	{"explanationTab", "loan", finished, "tab"},
	{"whatIfTab", "loan", finished, "tab tab"},
	{"answersTab", "works", allDontKnow, "tab tab tab tab"},
	{"riskTab", "works", allDontKnow, "tab tab tab"},
	{"forwardTab", "urgent-orders", finished, "shift+tab"},
	{"counterfactualScreen", "loan", finished, "t"},
	{"testSaver", "works", allDontKnow, "T"},
	{"clauseStep", "loan", halfAnswered, "ctrl+r r"},
	{"ruleTextStep", "mycin", finished, "r tab"},
	{"positionStep", "plant", finished, "r enter enter enter"},
	{"previewStep", "plant", finished, "r enter enter enter enter"},
	{"liveScreen", "peak", atJob, "n"},
	{"liveScreen", "eight-puzzle", finished, "n"},
	{"liveScreen", "backprop-step", finished, "n"},
	{"settingsScreen", "peak", atJob, "n r"},
	{"gameScreen", "tic-tac-toe", atJob, ""},
	{"diffScreen", "works.toml", atDiff, ""},
	{"diffItemScreen", "works.toml", atDiff, "enter"},
}

// runFuzzer follows r and then sends random input. A seed is reproducible, because the
// clock is a fake and commands run on the fuzzer's goroutine.
func runFuzzer(t *testing.T, seed int, lang value.Lang, r route) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // a run's spare workers would spin on the fake clock
	dir := enterSandbox(t)
	synctest.Test(t, func(t *testing.T) {
		fuzz := &fuzzer{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, dir: dir, pressCounts: map[string]int{}}
		defer func() {
			if cause := recover(); cause != nil {
				fuzz.fail("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		store := cases.NewStore(filepath.Join(dir, ".home"), time.Now)
		defer store.Close()
		c := startSession(t, r.base)
		o := Options{Library: library, Printer: i18n.Printer{Lang: lang}, Saving: &Saving{Store: store}, MappingStore: mapping.NewStore(filepath.Join(dir, ".home"))}
		fuzz.base = c.Base
		if r.start == atDiff {
			o.Diff = proveEdit(t, o.Printer, c)
		} else if r.start != atHome {
			o.Session, o.Job = c, fuzz.prepareSession(c, r)
		}
		fuzz.a = newApp(o)
		fuzz.followRoute(r)
		fuzz.sendRandomInput()
		fuzz.a.storeRunResults()
	})
}

// proveEdit compares the base of works, which is works.toml, with an edited copy.
func proveEdit(t *testing.T, printer i18n.Printer, works *session.Session) *diff.Proof {
	text, err := os.ReadFile("works.toml")
	if err != nil {
		t.Fatal(err)
	}
	writeSandboxFile(t, "edited.toml", strings.NewReplacer("= 'oak'", "= 'elm'", "* 100", "* 90", "max = 0.5", "max = 0.4").Replace(string(text)))
	proof, err := diff.Prove(t.Context(), printer, [2]*session.Session{works, startSession(t, "edited.toml")})
	if err != nil {
		t.Fatal(err)
	}
	return proof
}

// enterSandbox changes to a temporary directory with a base and data files, and directs all writes there.
// The editor is never launched, as only a tea.Program would do that.
func enterSandbox(t *testing.T) string {
	works, err := os.ReadFile("testdata/works.toml")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	t.Chdir(dir)
	for _, name := range []string{"IDSS_HOME", "HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "VISUAL"} {
		t.Setenv(name, filepath.Join(dir, ".home"))
	}
	for name, text := range map[string]string{
		"works.toml":   string(works),
		"sampled.toml": `goals = ["total"]` + "\n" + `facts = { x = { ask = "?", list_of = "number", from = "a.csv" }, total.formula = "sum(x)" }`,
		"a.csv":        "x,y\n1,2\n3,\n",
		"b.csv":        "\xb3\xa4,x\n1,2\n",
		"c.csv":        "单位：万\n客户;x;x;;day\n华东\a\u202e;1.200;2;;01/02/2026\nBolt;3.400;4;5;03/04/2026\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

type startState int

const (
	atHome startState = iota
	finished
	unanswered
	atJob
	halfAnswered
	allDontKnow
	startStateCount // of the states that every base has
	atDiff
)
