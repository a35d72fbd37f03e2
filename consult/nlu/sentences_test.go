package nlu

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/knowledge"
)

var library = session.Library{Bundled: knowledge.Files}

// summarizeBest formats the best interpretation of sentence like a line of
// testdata/development.txt.
func summarizeBest(t *testing.T, bases baseIndex, sentence string) string {
	t.Helper()
	results, err := bases.interpret(sentence)
	if err != nil {
		t.Fatal(err)
	} else if len(results) == 0 {
		return "-||"
	}
	result, goal := results[0], ""
	if result.Goal != result.Base.Goals[0] {
		goal = result.Goal.Name
	}
	var answers []string
	for _, a := range result.Answers {
		answers = append(answers, a.Fact.Name+"="+formatAnswer(a))
	}
	slices.Sort(answers)
	return filepath.Base(result.GetBaseName()) + "|" + goal + "|" + strings.Join(answers, "; ")
}

func formatAnswer(a Answer) string {
	switch fact := a.Fact; {
	case fact.HasCertaintyFactors():
		for i, factor := range a.Value.Items() {
			if factor.Float64() != 0 && getOptions(fact) != nil {
				return getOptions(fact)[i].Name
			}
		}
		return map[bool]string{true: "true", false: "false"}[a.Value.Items()[0].Float64() > 0]
	case fact.HypothesisType != nil:
		return fact.HypothesisType.Format(a.Value)
	}
	return strings.NewReplacer("[", "", "]", "", "; ", ",", "'", "").Replace(a.Fact.Type.Format(a.Value))
}

func TestDevelopmentSentences(t *testing.T) { checkSentences(t, "testdata/development.txt") }

func TestSentencesForBasesWithoutAliases(t *testing.T) {
	checkSentences(t, "testdata/plain/sentences.txt")
}

func TestSentencesForSimilarFacts(t *testing.T) {
	checkSentences(t, "testdata/alike/sentences.txt")
}

// checkSentences checks each sentence in file against the bundled bases and those in file's
// directory.
func checkSentences(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	bases := buildIndex(library, filepath.Dir(file))
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		line, allowPartial := strings.CutPrefix(line, "~ ")
		cells := strings.Split(line, "|")
		answers := strings.Split(strings.TrimSpace(cells[3]), "; ")
		slices.Sort(answers)
		expected := strings.TrimSpace(cells[1]) + "|" + strings.TrimSpace(cells[2]) + "|" + strings.Join(answers, "; ")
		if actual := summarizeBest(t, bases, cells[0]); actual != expected && (!allowPartial || !isPartOf(actual, expected)) {
			t.Errorf("interpret(%q) = %s, expected %s", cells[0], actual, expected)
		}
	}
}

// isPartOf reports whether the summary actual has no answer, or else has the base of expected and a
// subset of its answers.
func isPartOf(actual, expected string) bool {
	actualFields, expectedFields := strings.Split(actual, "|"), strings.Split(expected, "|")
	return actualFields[2] == "" || actualFields[0] == expectedFields[0] && !slices.ContainsFunc(strings.Split(actualFields[2], "; "), func(answer string) bool {
		return answer != "" && !slices.Contains(strings.Split(expectedFields[2], "; "), answer)
	})
}
