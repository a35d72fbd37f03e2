package tui

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/loaded"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/randbase"
	"idss/kb/value"
)

// remoteRoutes start at the home screen of a server with one base.
var remoteRoutes = []route{
	{target: "homeScreen", base: "works"},
	{target: "interpretationScreen", base: "loan", steps: "a =AA级企业申请500万元抵押贷款 enter"},
	{target: "article", base: "works", steps: "b enter"},
	{target: "browser", base: "sampled", steps: "b"},
	{target: "filePreview", base: "sampled", steps: "enter enter"},
	{target: "actionMenu", base: "sampled", steps: "enter"},
	{target: "explanationTab", base: "sampled", steps: "enter enter enter tab down"},
	{target: "recordsControl", base: "loan-portfolio", steps: "enter"},
	{target: "summaryTab", base: "works", steps: "enter =7 enter ctrl+r"},
	{target: "casesScreen", base: "works", steps: "enter =7 enter ctrl+r H c"},
	{target: "approvalConfirmation", base: "works", steps: "enter =7 enter ctrl+r H c A"},
	{base: "peak", steps: "enter"},
}

// hostActions holds the help text of each key that reaches the host.
var hostActions = []catalog.Message{
	catalog.KeySuspend, catalog.InventoryKey, catalog.BrowseKeyEdit, catalog.TeachKey, catalog.FileKey,
	catalog.KeySaveTest, catalog.KeyReport, catalog.KeyExportTable, catalog.KeyHistory, catalog.KeyMapColumns,
}

// An action that reaches requireHostAccess fails this test by panicking.
func TestRandomRemoteUseLeavesHostUntouched(t *testing.T) {
	for seed := range randbase.GetSeedCount(3 * len(remoteRoutes)) {
		r := remoteRoutes[seed%len(remoteRoutes)]
		t.Run(fmt.Sprint(r.base, "/", seed), func(t *testing.T) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // a run's spare workers would spin on the fake clock
			directory := enterSandbox(t)
			writeSandboxFile(t, "a.csv", "x\n1\n3\n")
			expected := readDirectory(t, directory)
			synctest.Test(t, func(t *testing.T) { fuzzRemoteSession(t, seed, directory, r) })
			if actual := readDirectory(t, directory); !maps.Equal(actual, expected) {
				t.Errorf("readDirectory() = %q, expected %q", actual, expected)
			}
		})
	}
}

func fuzzRemoteSession(t *testing.T, seed int, directory string, r route) {
	name := r.base
	if !library.IsBundled(name) {
		name = filepath.Join(directory, name)
	}
	version, err := loaded.New(session.Library{Bundled: library.Bundled, HidesDirectories: true}.Open(name))
	if err != nil {
		t.Fatal(err)
	}
	store := cases.NewStore(t.TempDir(), time.Now)
	defer store.Close()
	remote := &Remote{UserName: "ann", ListBases: func() []*loaded.Base { return []*loaded.Base{version} }}
	fuzz := &fuzzer{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, dir: directory, base: version.Base, pressCounts: map[string]int{}}
	fuzz.a = newApp(Options{Printer: i18n.Printer{Lang: value.Lang(seed / len(remoteRoutes) % 2)}, Saving: &Saving{Store: store}, Remote: remote})
	fuzz.followRoute(r)
	for range 100 {
		checkRemoteScreen(fuzz)
		for len(fuzz.pending) > 0 && fuzz.IntN(4) > 0 {
			fuzz.runRandomCommand()
		}
		message := fuzz.generateMessage()
		if _, isReload := message.(callbackMsg); isReload || fuzz.IntN(4) == 0 {
			message = parseKey(pickRandom(fuzz, strings.Fields("e r m p s x T ctrl+o ctrl+z f2")...))
		}
		fuzz.send(message)
	}
	fuzz.a.storeRunResults()
}

// checkRemoteScreen fails if the screen offers a host action, or shows a directory or an unserved file.
func checkRemoteScreen(fuzz *fuzzer) {
	for _, b := range fuzz.a.keys() {
		if slices.Contains(hostActions, b.help) {
			fuzz.fail("keys() binds %q to %q, expected no host action", b.keys, b.help[0])
		}
	}
	content := fuzz.a.View().Content
	for _, text := range []string{os.TempDir(), "b.csv"} {
		if strings.Contains(content, text) {
			fuzz.fail("View() contains %q, expected it not to:\n%s", text, content)
		}
	}
}

func writeSandboxFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// readDirectory returns the content of each entry of directory, by name. A subdirectory's is "".
func readDirectory(t *testing.T, directory string) map[string]string {
	entries, err := os.ReadDir(directory)
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(directory, entry.Name()))
		contents[entry.Name()] = string(content)
	}
	return contents
}

// A new file that reaches the host must call requireHostAccess, or be added to isGuardedByCaller.
func TestFilesThatReachHostRequireAccess(t *testing.T) {
	hostPackages := []string{"os", "os/exec", "syscall", "net", "idss/kb/atomicfile", "idss/kb/data", "idss/consult/ruleedit", "idss/consult/inventory"}
	isGuardedByCaller := func(name string) bool {
		prefixes := []string{"editor_command", "shell_", "inventory_", "rule_wizard_"}
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	for name, source := range readDirectory(t, ".") {
		if filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || isGuardedByCaller(name) || strings.Contains(source, ".requireHostAccess()") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if slices.Contains(hostPackages, strings.Trim(spec.Path.Value, `"`)) {
				t.Errorf("%s imports %s, expected a call of requireHostAccess in it", name, spec.Path.Value)
			}
		}
	}
}

func TestRemoteErrorOmitsStoreDirectory(t *testing.T) {
	store := cases.NewStore(t.TempDir(), time.Now)
	defer store.Close()
	a := newApp(Options{Saving: &Saving{Store: store}, Remote: &Remote{ListBases: func() []*loaded.Base { return nil }}})
	actual := a.FormatError(&cases.Error{Code: cases.ErrCorruptCase, Subject: store.Path()})
	if expected := filepath.Base(store.Path()) + " is corrupt"; actual != expected {
		t.Errorf("FormatError() = %q, expected %q", actual, expected)
	}
}
