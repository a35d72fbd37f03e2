package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"
)

// A generator writes simulated inputs to a directory, from templates whose data (dot) is a size.
type generator struct {
	*rand.Rand
	dir       string
	size      int
	templates *template.Template
	questions []question
}

type question struct{ name, kind string }

// declarations maps each kind of question to the TOML keys that declare it.
var declarations = map[string]string{
	"bool":   `type = "bool"`,
	"mostly": `type = "bool"`,
	"level":  `choices = ["low", "medium", "high"]`,
	"count":  "type = \"integer\"\nmin = 0\nmax = 99",
	"money":  "type = \"number\"\nmin = 0",
	"date":   `type = "date"`,
	"text":   `type = "text"`,
	"factor": "certainty = true",
	"chance": "prior = 0.3",
}

func newGenerator(dir string, size int) *generator {
	check(os.RemoveAll(dir))
	check(os.MkdirAll(dir, 0o700))
	g := &generator{Rand: rand.New(rand.NewPCG(11, 12)), dir: dir, size: size}
	g.templates = template.New("").Funcs(template.FuncMap{
		"seq":             makeSequence,
		"add":             func(a, b int) int { return a + b },
		"mul":             func(a, b int) int { return a * b },
		"div":             func(a, b int) int { return a / b },
		"mod":             func(a, b int) int { return a % b },
		"repeat":          strings.Repeat,
		"randomInt":       func(low, high int) int { return low + g.IntN(high-low+1) },
		"randomChoice":    g.pickRandom,
		"randomAnswer":    g.generateAnswer,
		"declareQuestion": g.declareQuestion,
		"declareField":    declareField,
		"renderFile": func(name, template string, size int) string {
			g.renderFile(name, template, size)
			return ""
		},
	})
	return g
}

// makeSequence returns the integers from 1 to n.
func makeSequence(n int) []int {
	items := make([]int, n)
	for i := range items {
		items[i] = i + 1
	}
	return items
}

func (g *generator) pickRandom(choices ...string) string { return choices[g.IntN(len(choices))] }

// generateAnswer returns a random answer to a question of the given kind, as input text.
func (g *generator) generateAnswer(kind string) string {
	switch kind {
	case "bool":
		return g.pickRandom("true", "false")
	case "mostly":
		return g.pickRandom("true", "true", "true", "false")
	case "level":
		return g.pickRandom("low", "medium", "high")
	case "count":
		return strconv.Itoa(g.IntN(100))
	case "money":
		return fmt.Sprintf("%d.%02d", g.IntN(100_000), g.IntN(100))
	case "date":
		return fmt.Sprintf("%d-%02d-%02d", 2023+g.IntN(4), 1+g.IntN(12), 1+g.IntN(28))
	case "text":
		return g.pickRandom("TMP-", "std-", "Env-") + strconv.Itoa(g.IntN(10_000))
	}
	return g.pickRandom("0.1", "0.4", "0.7", "0.9")
}

// declareQuestion records a question and returns its TOML table. The question has a default, so that
// Enter answers it.
func (g *generator) declareQuestion(name, kind string) string {
	g.questions = append(g.questions, question{name, kind})
	return fmt.Sprintf("[facts.%s]\nask = \"What about %[1]s?\"\ndefault = %q\n%s\n", name, g.generateAnswer(kind), declarations[kind])
}

// declareField returns the inline table of a record's question. Its prompt contains kind, for
// newResponder to match.
func declareField(kind string) string {
	return fmt.Sprintf(`{ ask = "What %s?", %s }`, kind, strings.ReplaceAll(declarations[kind], "\n", ", "))
}

// newResponder returns a function that answers plain-mode prompts, and enters recordCount records in a
// list.
func (g *generator) newResponder(recordCount int) func(prompt string) string {
	return func(prompt string) string {
		for kind := range declarations {
			if strings.Contains(prompt, "What "+kind+"?") {
				return g.generateAnswer(kind)
			}
		}
		if strings.Contains(prompt, "What about") {
			return ""
		}
		recordCount--
		if recordCount < 0 {
			return "no"
		}
		return "yes"
	}
}

// formatAnswers applies format to each question's name and a random answer, and joins the results with
// commas.
func (g *generator) formatAnswers(format string) string {
	items := make([]string, len(g.questions))
	for i, q := range g.questions {
		items[i] = fmt.Sprintf(format, q.name, g.generateAnswer(q.kind))
	}
	return strings.Join(items, ",")
}

func (g *generator) renderFile(name, template string, size int) {
	var b strings.Builder
	check(g.templates.ExecuteTemplate(&b, template, size))
	g.writeFile(name, b.String())
}

func (g *generator) writeFile(name, text string) {
	check(os.WriteFile(filepath.Join(g.dir, name), []byte(text), 0o600))
}
