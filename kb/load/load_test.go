package load_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/syntax"
	"idss/kb/value"
)

func loadText(text string) (*kb.Base, error) {
	return load.Load(kb.SourceRoot{FS: fstest.MapFS{"base.toml": {Data: []byte(text)}}, MainFile: "base.toml"})
}

// forEachTestFile calls visit for each TOML file in a subdirectory of testdata.
func forEachTestFile(t testing.TB, directory string, visit func(name, text string)) {
	names, _ := filepath.Glob(filepath.Join("testdata", directory, "*.toml"))
	if len(names) == 0 {
		t.Fatalf("no files in %s", directory)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		visit(name, string(text))
	}
}

// loadWithIncludes loads text as the file name, alongside the include files in testdata.
func loadWithIncludes(t *testing.T, name, text string) (*kb.Base, error) {
	files := fstest.MapFS{filepath.Base(name): {Data: []byte(text)}}
	forEachTestFile(t, "bases/parts", func(name, text string) { files["parts/"+filepath.Base(name)] = &fstest.MapFile{Data: []byte(text)} })
	return load.Load(kb.SourceRoot{FS: files, MainFile: filepath.Base(name)})
}

// encodeVariants returns text in the encodings and line endings that editors produce.
func encodeVariants(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{"plain": text, "bom": "\ufeff" + text, "crlf": crlf, "utf16le": little, "utf16be": big, "unended": strings.TrimSpace(text)}
}

func runEmbeddedTests(t *testing.T, name, text string) {
	base, err := loadWithIncludes(t, name, text)
	if err != nil || len(base.Tests) == 0 {
		t.Fatalf("Load(%s) error = %v, expected a base with tests", name, err)
	}
	program := infer.Compile(base)
	for _, test := range base.Tests {
		if _, failures, _ := session.RunTest(t.Context(), program, test); len(failures) > 0 {
			t.Errorf("RunTest(%q) = %v, expected no failures", test.Name, failures)
		}
	}
}

func TestBasesPassEmbeddedTests(t *testing.T) {
	forEachTestFile(t, "bases", func(name, text string) {
		for form, saved := range encodeVariants(text) {
			t.Run(filepath.Base(name)+"/"+form, func(t *testing.T) { runEmbeddedTests(t, name, saved) })
		}
	})
}

func TestLanguageReferenceLoadsAsOneBase(t *testing.T) {
	page, err := os.ReadFile("../../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	text := ""
	for _, block := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllSubmatch(page, -1) {
		text += string(block[1])
	}
	runEmbeddedTests(t, "language.toml", text)
}

// errorMarkerPattern matches an expected diagnostic, "# ERROR «source text» part of the message".
// The marker is on the diagnostic's line, or on the line after a table row.
var errorMarkerPattern = regexp.MustCompile(`ERROR «(.*?)» ([^#]*)`)

func TestDiagnostics(t *testing.T) {
	forEachTestFile(t, "diagnostics", func(name, text string) {
		for encoding, saved := range encodeVariants(text) {
			_, err := loadWithIncludes(t, name, saved)
			errs, _ := errors.AsType[syntax.ErrorList](err)
			lineNumber := 0
			for i, line := range strings.Split(text, "\n") {
				if line[:min(1, len(line))] != "#" {
					lineNumber = i + 1
				}
				for _, m := range errorMarkerPattern.FindAllStringSubmatch(line, -1) {
					j := slices.IndexFunc(errs, func(e *syntax.Error) bool {
						return e.Span.Line() == lineNumber && e.Span.File.Text[e.Span.From:e.Span.To] == m[1] && strings.Contains(e.Message, strings.TrimSpace(m[2]))
					})
					if j < 0 {
						t.Errorf("Load(%s as %s) = %v, expected %s on line %d", name, encoding, errs, m[0], lineNumber)
					} else {
						errs = slices.Delete(errs, j, j+1)
					}
				}
			}
			if len(errs) > 0 || err == nil {
				t.Errorf("Load(%s as %s) has the unmarked diagnostics %v, expected an error with only the marked ones", name, encoding, errs)
			}
			if t.Failed() {
				return
			}
		}
	})
}

func TestDiagnosticShowsSourceLine(t *testing.T) {
	_, err := loadText("goals = ['x']\n[facts]\n\"年龄\".type = 'number'\nx.formula = \"年龄 + 年令\"\n")
	expected := `base.toml:4:19: unknown name "年令"; did you mean "年龄"?
    x.formula = "年龄 + 年令"
                        ^^^^`
	if err == nil || err.Error() != expected {
		t.Errorf("Load() error =\n%v\nexpected\n%s", err, expected)
	}
}

func TestInvalidTOMLDiagnostics(t *testing.T) {
	for text, expected := range map[string]string{
		"title = “Loans”":          "base.toml:1:9: TOML needs straight quotes",
		"title ＝ 'Loans'":          "base.toml:1:7: TOML needs the plain ASCII form",
		"[facts.年龄]":               "base.toml:1:8: a key or a value in this script needs quotes",
		"\ntitle = Loans":          "text needs quotes",
		"\ntitle = '\xb4\xfb\xbf'": "base.toml:2:10: this file is not UTF-8",
		"title = '\x1b[2J'":        "title = '\ufffd[2J'",
		"title = \"\"\"never":      "base.toml:1:",
		"":                         "a base needs goals",
	} {
		if _, err := loadText(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Load(%q) error = %v, expected %q", text, err, expected)
		}
	}
}

func TestIncludeCannotLeaveDirectory(t *testing.T) {
	dir := t.TempDir()
	inner := filepath.Join(dir, "inner")
	err := errors.Join(os.Mkdir(inner, 0o700),
		os.WriteFile(filepath.Join(dir, "other.toml"), []byte("facts.x.formula = 1"), 0o600),
		os.WriteFile(filepath.Join(inner, "base.toml"), []byte("goals = ['x']\ninclude = ['link.toml']"), 0o600),
		os.Symlink("../other.toml", filepath.Join(inner, "link.toml")))
	if err != nil {
		t.Skip(err)
	}
	if _, err := load.Open(filepath.Join(inner, "base.toml")); err == nil || !strings.Contains(err.Error(), "a symbolic link leads outside") {
		t.Errorf("Open() error = %v, expected the symbolic link to be rejected", err)
	}
}

func TestTextsAreTrimmedAndInterpolated(t *testing.T) {
	base, err := loadText("goals = ['x']\nfacts.x = { type = 'bool', ask = \"\\n {{a}} {1 + 1}\\u001b?\\n\" }")
	if err != nil {
		t.Fatal(err)
	}
	actual := ""
	for _, part := range base.Goals[0].Ask.GetParts(value.Chinese) {
		actual += part.Literal
		if part.Formula != nil {
			actual += "…"
		}
	}
	if expected := "{a} …\ufffd?"; actual != expected {
		t.Errorf("Ask.GetParts() = %q, expected %q", actual, expected)
	}
}

// checkLoadResult checks that loading text yields either a base that can be evaluated or
// diagnostics without control characters.
func checkLoadResult(t *testing.T, text string) {
	base, err := loadText(text)
	if err != nil {
		if strings.ContainsFunc(err.Error(), func(r rune) bool { return r != '\n' && value.IsControl(r) }) {
			t.Fatalf("Load() error = %q, expected no control characters", err)
		}
		return
	}
	e := infer.Compile(base).NewEval()
	for _, fact := range base.Root.Facts {
		if e.Root.Ref(fact).Value().IsZero() {
			t.Fatalf("Value(%s) = the zero Value, expected a value", fact.Name)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, directory := range []string{"bases", "diagnostics"} {
		forEachTestFile(f, directory, func(_, text string) { f.Add(text) })
	}
	f.Fuzz(checkLoadResult)
}

// Substituting whole values reaches code that byte-level fuzzing rarely does.
func TestAnyValueUnderAnyKey(t *testing.T) {
	assignment := regexp.MustCompile(`\w = ("[^"\n]+"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[\w.-]+)`)
	replacements := []string{`""`, `"="`, `"=x"`, `"?"`, `-1`, `1e999`, `true`, `2026-01-02`, `[]`, `[[]]`, `[1, "a"]`, `[{}]`, `{}`, `{ a = [] }`}
	mutationCount := 0
	forEachTestFile(t, "bases", func(_, text string) {
		for _, match := range assignment.FindAllStringSubmatchIndex(text, -1) {
			for range 4 {
				mutationCount++
				checkLoadResult(t, text[:match[2]]+replacements[mutationCount%len(replacements)]+text[match[3]:])
			}
		}
	})
}

func FuzzTable(f *testing.F) {
	f.Add("| n | c | out | because |\n|--|--|--|--|\n| (1..5], >= 9 | not(a, 'b') | =n * 2 | Since {n} |")
	f.Add("d | t | n + 1 | out\n[2026-01-01..2026-02-01) | 'x, y' | ＜ 5% | 1")
	f.Fuzz(func(t *testing.T, rows string) {
		checkLoadResult(t, `goals = ["out"]
			facts = { n.type = "number", c.choices = ["a", "b"], d.type = "date", t.type = "text", out.type = "number" }
			tables.t.then = ["out"]
			tables.t.rows = """`+rows+`"""`)
	})
}
