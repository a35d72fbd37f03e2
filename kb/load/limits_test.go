package load_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"idss/kb/load"
)

// repeatNumbered repeats text n times, replacing # with the iteration index i, @ with i+1 and ~
// with i+2.
func repeatNumbered(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "@", strconv.Itoa(i+1), "~", strconv.Itoa(i+2)).Replace(text))
	}
	return b.String()
}

const minimalBase = "goals = ['x']\nfacts.x.type = 'number'\n"

func TestLimits(t *testing.T) {
	formula := func(text string) string { return "facts.y.formula = '" + text + "'" }
	for _, c := range [][2]string{
		{"larger than the limit of 16 MB", strings.Repeat(" ", load.MaxSourceBytes)},
		{"nest at most 64 deep", "about = " + strings.Repeat("[", 100) + strings.Repeat("]", 100)},
		{"nest", "about = " + strings.Repeat("[", 1_000_000)},
		{"nest at most 64 deep", "tests.t.expect" + strings.Repeat(".x", 100_000) + " = 1"},
		{"at most 65536 bytes", formula(strings.Repeat("1+", 40_000) + "1")},
		{"nest at most 200 deep", formula(strings.Repeat("(", 60_000))},
		{"nest at most 200 deep", formula(strings.Repeat("-", 60_000))},
		{"nest at most 200 deep", formula(strings.Repeat("2^", 30_000))},
		{"at most 1000000 operations", formula(strings.Repeat("true = (", 40) + "true" + strings.Repeat(") = true", 40))},
		{"at most 5000000 operations", repeatNumbered(12, "facts.y#.formula = '"+strings.Repeat("true = (", 17)+"true"+strings.Repeat(") = true", 17)+"'\n")},
		{"too long or too large", "facts.y.formula = 1e1001"},
		{"1 to 256 bytes", "facts." + strings.Repeat("y", 257) + ".type = 'bool'"},
		{"a cell can be at most", "tables.t = { then = 'x', rows = \"1 + 1 | x\\n" + strings.Repeat("> 1, ", 20_000) + "1 | 1\" }"},
		{"a chain of more than", repeatNumbered(4, "facts.y#.formula = 'y@"+strings.Repeat("+1", 30_000)+"'\n") + "facts.y4.formula = 1"},
		{"at most 300 kB of formulas", repeatNumbered(15_000, "functions.f#.formula = 'f@() + 1'\n") + "functions.f15000.formula = '1'"},
		{"32 MB of formulas", repeatNumbered(99, "functions.f# = { args = ['a', 'b', 'c'], formula = 'f@([a], b, c) + f@(a, [b], c) + f@(a, b, [c])' }\n") + formula("f0(1, 1, 1)")},
		{"at most 50 levels", repeatNumbered(10_000, "frames.f@.is_a = 'f#'\n") + "frames.f0 = {}"},
		{"at most 50 levels", repeatNumbered(10_000, "frames.f#.is_a = 'f@'\n") + "frames.f10000 = {}"},
		{"at most 1000 frames", repeatNumbered(1001, "frames.f# = { is_a = 'f', when = 'true' }\n") + "frames.f = {}"},
		{"records can nest at most 50 deep", repeatNumbered(10_000, "frames.f#.facts.a.type = 'f@'\n") + "frames.f10000 = {}"},
		{"at most 200000 facts", repeatNumbered(40, "frames.f#.facts = { a.type = 'f@', b.type = 'f~' }\n") + "frames.f40 = {}\nframes.f41 = {}"},
		{"32 MB of formulas", repeatNumbered(1000, "frames.f#.is_a = 'f'\n") + "frames.f.facts.a.formula = '1" + strings.Repeat(" ", 60_000) + "'"},
	} {
		t.Run(c[0], func(t *testing.T) {
			if _, err := loadText(minimalBase + c[1]); err == nil || !strings.Contains(err.Error(), c[0]) || strings.Count(err.Error(), "base.toml") > 3 {
				t.Errorf("Load() error = %.600v, expected at most 3 diagnostics, including %q", err, c[0])
			}
		})
	}
}

// largeBaseGenerators holds a generator of a base of size n for each dimension in which a base can
// grow.
var largeBaseGenerators = map[string]func(n int) string{
	"rules": func(n int) string {
		return "facts.y.type = 'number'\n" + repeatNumbered(n, "[rules.r#]\nif = 'y > # and y <= @'\nthen = { x = # }\nbecause = 'Since {y}.'\n")
	},
	"table": func(n int) string {
		return "facts.y.type = 'number'\n[tables.t]\nthen = 'x'\nrows = \"\"\"\ny | x | because\n" + repeatNumbered(n, "[#..@) | # | \\u00e9\n") + `"""`
	},
	"chain": func(n int) string {
		return repeatNumbered(n, "facts.y#.formula = 'y@ + 1'\n") + fmt.Sprintf("facts.y%d.formula = 1", n)
	},
	"choices": func(n int) string {
		return "facts.c.choices = [" + repeatNumbered(n, "'c#',") + "]\n" + repeatNumbered(n, "facts.y#.formula = 'c = c#'\n")
	},
	"calls": func(n int) string {
		return "functions.f = { args = ['c'], formula = \"c = 'a'\" }\n" + repeatNumbered(n/2, "facts.c#.choices = ['a']\nfacts.y#.formula = 'f(c#)'\n")
	},
	"inherited": func(n int) string {
		return "frames.b.is_a = 'a'\nframes.b.when = 'true'\n" + repeatNumbered(n, "frames.a.facts.y#.type = 'bool'\nframes.b.facts.y#.label = 'Y'\n")
	},
	"sections": func(n int) string {
		return repeatNumbered(n, "facts.y#.type = 'bool'\nscenes.s#.ask = 'y#'\ncharts.c# = { kind = 'bars', show = 'x' }\nfunctions.f#.formula = '#'\ntests.t#.expect.x = 1\n")
	},
}

func TestLargeBasesLoad(t *testing.T) {
	for name, text := range largeBaseGenerators {
		if _, err := loadText(minimalBase + text(10_000)); err != nil {
			t.Errorf("Load(%s) error = %.300v, expected none", name, err)
		}
	}
}

func TestExcessDiagnosticsAreCounted(t *testing.T) {
	_, err := loadText(minimalBase + repeatNumbered(10_000, "facts.fact#.formula = 'fict# + f#(1)'\n"))
	if err == nil || !strings.HasSuffix(err.Error(), "… and 19800 more") {
		t.Errorf("Load() error = %.300v, expected the suffix %q", err, "… and 19800 more")
	}
}

// BenchmarkLoad should take three times as long at the larger size.
func BenchmarkLoad(b *testing.B) {
	for name, text := range largeBaseGenerators {
		for _, n := range []int{10_000, 30_000} {
			source := minimalBase + text(n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if _, err := loadText(source); err != nil {
						b.Fatalf("%.300v", err)
					}
				}
			})
		}
	}
}
