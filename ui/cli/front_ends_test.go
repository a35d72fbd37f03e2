//go:build unix

package cli

import (
	"encoding/csv"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A questionKind is a fact's declaration, and texts that a person may type in answer.
type questionKind struct {
	declaration string
	answers     []string
}

var questionKinds = []questionKind{
	{`type = "number"`, []string{"12", "1,200.50", "(35)", "４２", "seventy-five", "5k", "?"}},
	{`type = "number", unit = "%"`, []string{"5%", "120%", "0.5%", "百分之八", "5", "12.5", "?"}},
	{`list_of = "number", unit = "%"`, []string{"5%; 7%", "20%"}},
	{`type = "number", unit = "万元"`, []string{"500", "500万", "¥5,000,000", "一千二百万"}},
	{`type = "number", unit = "m"`, []string{"3", "300cm", "1.2 km"}},
	{`type = "integer", unit = "months"`, []string{"18", "两年", "3 years", "?"}},
	{`type = "date"`, []string{"2027-01-31", "31/01/2027", "2027年3月4日", "4 Mar 2027 09:30"}},
	{`type = "text"`, []string{"007", "back", "Why", "Zoe\u0308", "a\u00a0b", "1e3", "?"}},
	{`list_of = "number"`, []string{"1; 2; 3", "10 20", "4, 5", "none"}},
}

// addPercentSign converts answer, as typed at a question of kind, to the equivalent flag or cell.
func addPercentSign(kind questionKind, answer string) string {
	if strings.Contains(kind.declaration, `"%"`) && strings.Trim(answer, "0123456789.") == "" {
		return answer + "%"
	}
	return answer
}

// A randomCase is a base whose goals repeat its questions, and an answer to each.
type randomCase struct {
	source       string
	names        []string
	typedAnswers []string // as typed at a question
	flagAnswers  []string // as written in a flag or a cell
}

func generateCase(seed uint64) (c randomCase) {
	random := rand.New(rand.NewPCG(seed, 0))
	var goals []string
	for i, index := range random.Perm(len(questionKinds))[:6] {
		kind, name := questionKinds[index], fmt.Sprint("q", i)
		answer := kind.answers[random.IntN(len(kind.answers))]
		c.source += fmt.Sprintf("facts.%s = { ask = \"Question %[1]s?\", %s }\nfacts.copy_%[1]s.formula = %[1]q\n", name, kind.declaration)
		c.names = append(c.names, name)
		c.typedAnswers = append(c.typedAnswers, answer)
		c.flagAnswers = append(c.flagAnswers, addPercentSign(kind, answer))
		goals = append(goals, `"copy_`+name+`"`)
	}
	c.source = "goals = [" + strings.Join(goals, ", ") + "]\n" + c.source
	return c
}

// runForJSON runs idss with input on stdin, and returns the members of the object it prints.
func runForJSON(t *testing.T, directory, input string, args ...string) (members map[string]jsontext.Value) {
	t.Helper()
	cmd := newCommandIn(t, directory, append([]string{"idss", "--json"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	output, _ := cmd.Output() // an undecided goal exits with 3
	if err := json.Unmarshal(output, &members); err != nil {
		t.Fatalf("idss %q printed %q, expected a JSON object: %v", args, output, err)
	}
	return members
}

// formatGoals returns the goals of c among members, in order.
func (c randomCase) formatGoals(t *testing.T, members map[string]jsontext.Value) (text string) {
	t.Helper()
	if nested := members["goals"]; nested != nil {
		requireNoError(t, json.Unmarshal(nested, &members))
	}
	for _, name := range c.names {
		goal := members["copy_"+name]
		requireNoError(t, goal.Compact())
		text += string(goal) + " "
	}
	return text
}

func (c randomCase) answerOnScreens(t *testing.T, directory string) {
	t.Helper()
	process := startOnPTY(t, newCommandIn(t, directory, "idss", "consult", "base.toml", "--name", "screens"))
	keys := ""
	for i, answer := range c.typedAnswers {
		process.sendKeys(keys, "Question "+c.names[i]+"?")
		keys = answer + "\r"
		if answer == "?" {
			keys = "\t"
		}
	}
	process.sendKeys(keys, "What if")
	process.sendKeys("q", "")
	_ = process.cmd.Wait() // the saved case is what is compared
}

func TestFrontEndsAgree(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c, directory := generateCase(seed), t.TempDir()
			requireNoError(t, os.WriteFile(filepath.Join(directory, "base.toml"), []byte(c.source), 0o600))
			flags := []string{"run", "base.toml"}
			for i, answer := range c.flagAnswers {
				flags = append(flags, "--set", c.names[i]+"="+answer)
			}
			var table strings.Builder
			requireNoError(t, csv.NewWriter(&table).WriteAll([][]string{c.names, c.flagAnswers}))
			c.answerOnScreens(t, directory)

			expected := c.formatGoals(t, runForJSON(t, directory, "", flags...))
			for frontEnd, members := range map[string]map[string]jsontext.Value{
				"screens":    runForJSON(t, directory, "", "cases", "show", "screens"),
				"plain mode": runForJSON(t, directory, strings.Join(c.typedAnswers, "\n")+"\n", "consult", "base.toml", "--no-save"),
				"batch":      runForJSON(t, directory, table.String(), "batch", "base.toml", "-"),
			} {
				if actual := c.formatGoals(t, members); actual != expected {
					t.Errorf("%s with %q = %s, expected %s as from run", frontEnd, c.typedAnswers, actual, expected)
				}
			}
		})
	}
}
