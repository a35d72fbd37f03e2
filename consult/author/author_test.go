package author

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/syntax"
	"idss/knowledge"
)

func openProgram(t *testing.T, path string) *infer.Program {
	t.Helper()
	program, err := session.Library{Bundled: knowledge.Files}.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestProposedTestsPassAndFire(t *testing.T) {
	proposed := 0
	randbase.ForEachSample(t, 100, func(s *randbase.Sample) error {
		claimed, fired := FiredRules{}, FiredRules{}
		tests := claimed.ProposeTests(t.Context(), infer.Compile(s.Base))
		program := infer.Compile(randbase.MustLoad(t, s.TOML+"\n"+strings.Join(tests, "\n")))
		for i, test := range program.Base.Tests {
			sess, failures, _ := session.RunTest(t.Context(), program, test)
			sess.Eval.CollectFiredRules(fired)
			if failures != nil {
				return fmt.Errorf("this fails:\n%s", tests[i])
			}
		}
		expectedUnfired, _ := claimed.FindUnfired(s.Base)
		if actualUnfired, _ := fired.FindUnfired(program.Base); len(actualUnfired) > len(expectedUnfired) {
			return fmt.Errorf("%d rules are left unfired, not %d", len(actualUnfired), len(expectedUnfired))
		}
		proposed += len(tests)
		return nil
	})
	if proposed < 100 {
		t.Errorf("ProposeTests() returned %d tests in total, expected at least 100", proposed)
	}
}

// The bundled bases hold every kind of answer and of goal.
func TestSaveTestInCopyOfEachBundledBase(t *testing.T) {
	for _, name := range (session.Library{Bundled: knowledge.Files}).Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "copy.toml")
			if _, err := CopyBase(openProgram(t, name).Base, path); err != nil {
				t.Fatal(err)
			}
			program := openProgram(t, path)
			for _, test := range program.Base.Tests {
				if sess, _, _ := session.RunTest(t.Context(), program, test); sess.Outcome().Status != session.NeedsAnswer {
					if _, err := SaveTest(t.Context(), sess, ""); err != nil {
						t.Error(err)
					}
					return
				}
			}
		})
	}
}

func TestSaveTestPreservesFileContent(t *testing.T) {
	const text = "\ufeffgoals = ['x']  # mine\r\nfacts.x.formula = '1 / 3'"
	path := filepath.Join(t.TempDir(), "a.toml")
	checkFile := func(expected string) {
		t.Helper()
		actual, _ := os.ReadFile(path)
		if info, _ := os.Stat(path); string(actual) != expected || info.Mode().Perm() != 0o600 {
			t.Errorf("file = %q with mode %v, expected %q with mode 0600", actual, info.Mode(), expected)
		}
	}
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(text)
	sess := session.New(openProgram(t, path), session.Interactive)
	write(text + " # since")
	if _, err := SaveTest(t.Context(), sess, ""); err != nil {
		t.Fatal(err)
	}
	checkFile(text + " # since\r\n\r\n[tests.case]\r\ngiven = {}\r\nexpect = { x = 0.333333333333333 }\r\n")
	for changed, reason := range map[string]catalog.Message{text + "\ntests = {}": catalog.TestCannotAppend, strings.Replace(text, "3", "4", 1): catalog.TestDiffers} {
		write(changed)
		_, err := SaveTest(t.Context(), sess, "")
		if writeErr, ok := errors.AsType[*WriteError](err); !ok || writeErr.Reason != reason {
			t.Errorf("SaveTest() = %v, expected %s", err, reason[0])
		}
		checkFile(changed)
	}
}

func TestDeeplyNestedValueFailsToParse(t *testing.T) {
	var deep any = 1
	for range 70 {
		deep = []any{deep}
	}
	if _, diagnostic := syntax.ParseTOML(&syntax.File{Text: "a = " + FormatInlineTOML(deep)}); diagnostic == nil || !strings.Contains(diagnostic.Error(), "64") {
		t.Errorf("ParseTOML() = %v, expected an error about the nesting limit", diagnostic)
	}
}

func TestATestIsAWitnessUnlessItOverrides(t *testing.T) {
	const base = `goals = ["v"]
		facts.x = { type = "integer", min = 0, max = 9 }
		problems.p = { vary = ["x"], maximize = "x" }
		facts.v = { type = "number", else = 0 }
		rules.top = { if = "x = 9", then = { v = 1 } }
		tests.t.expect.v = 1
		`
	for extra, expected := range map[string]int{"": 0, "tests.t.override.x = 9": 1} {

		findings, err := Check(t.Context(), infer.Compile(randbase.MustLoad(t, base+extra)))
		if err != nil || len(findings) != expected || expected > 0 && findings[0].Kind != check.Inconclusive {
			t.Errorf("Check() with %q = %v, %v; expected %d inconclusive findings", extra, findings, err, expected)
		}
	}
}

// FuzzSaveTest checks that SaveTest only appends, for any file ending, test name and answer.
func FuzzSaveTest(f *testing.F) {
	const base = "goals = ['echo']\nfacts.said = { ask = 'What?', type = 'text' }\nfacts.echo.formula = 'said'\n"
	f.Add("[tests.case]\r\nexpect.echo = '?' # last", "", "=\"北京\"\\")
	f.Add("tests.a.given.said = 'x'\ntests.a.expect.echo = '''\nx'''", "b.c", "[1..2]")
	f.Add("", "\xec", "0")
	path := filepath.Join(f.TempDir(), "a.toml")
	f.Fuzz(func(t *testing.T, ending, name, answer string) {
		if err := os.WriteFile(path, []byte(base+ending), 0o600); err != nil {
			t.Fatal(err)
		}
		program, err := session.Library{Bundled: knowledge.Files}.Open(path)
		if err != nil {
			return
		}
		sess := session.New(program, session.Interactive)
		if sess.SetFromFlag("said", answer) != nil {
			return
		}
		test, err := SaveTest(t.Context(), sess, name)
		after, _ := os.ReadFile(path)
		added, hasPrefix := strings.CutPrefix(string(after), base+ending)
		if !hasPrefix || (err == nil) != (added != "") {
			t.Fatalf("SaveTest() = %v with the file %q, expected an append on success and no change on error", err, after)
		} else if err == nil && (name != "" && test.Name != string([]rune(name)) || len(openProgram(t, path).Base.Tests) != len(program.Base.Tests)+1) {
			t.Errorf("SaveTest(%q) = %q and appended %q, expected one new test of that name", name, test.Name, added)
		}
	})
}
