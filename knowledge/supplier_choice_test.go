package knowledge_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/knowledge"
)

// A publishedMatrix is one comparison matrix of saaty.json.
type publishedMatrix struct {
	Names            []string
	Judgements       [][3]any  // first, second and ratio
	Weights          []float64 `json:"expected_weights"`
	NumpyWeights     []float64 `json:"numpy_weights"`
	ConsistencyRatio float64   `json:"expected_cr"`
}

func (m publishedMatrix) formatRows(criterion string) string {
	var rows strings.Builder
	for _, judgement := range m.Judgements {
		fmt.Fprintf(&rows, "%s,%v,%v,%v\n", criterion, judgement[0], judgement[1], judgement[2])
	}
	return rows.String()
}

// setAnswers sets each path of pathsAndTexts to the text that follows it.
func setAnswers(t *testing.T, sess *session.Session, pathsAndTexts ...string) {
	t.Helper()
	for i := 0; i < len(pathsAndTexts); i += 2 {
		if validationErr := sess.SetFromFlag(pathsAndTexts[i], pathsAndTexts[i+1]); validationErr != nil {
			t.Fatal(validationErr)
		}
	}
}

func startChoiceWithRows(t *testing.T, criteria, options []string, rows string) *session.Session {
	t.Helper()
	path := filepath.Join(t.TempDir(), "judgements.csv")
	if err := os.WriteFile(path, []byte("criterion,first,second,ratio\n"+rows), 0o600); err != nil {
		t.Fatal(err)
	}
	sess := startSessionWithFile(t, "supplier-choice", "judgements", path)
	setAnswers(t, sess, "criteria", strings.Join(criteria, ","), "options", strings.Join(options, ","))
	return sess
}

func TestSupplierChoiceMatchesSaatyReference(t *testing.T) {
	var reference struct {
		Drinks publishedMatrix
		Cities struct {
			Criteria publishedMatrix
			Options  map[string]publishedMatrix
			Scores   map[string]float64 `json:"expected_overall"`
		}
	}
	if err := json.Unmarshal([]byte(readFile(t, getReferencePath(t, "saaty.json"))), &reference); err != nil {
		t.Fatal(err)
	}
	drinks, cities := reference.Drinks, reference.Cities
	sess := startChoiceWithRows(t, []string{"use"}, drinks.Names, drinks.formatRows("use"))
	assertNear(t, sess, "consistency_ratio", drinks.ConsistencyRatio, 5e-4)
	for i, weight := range drinks.Weights {
		assertNear(t, sess, fmt.Sprintf("results[%d].score", i+1), weight, 5e-4)
	}

	rows, options := cities.Criteria.formatRows(""), cities.Options["Jobs"].Names
	for criterion, matrix := range cities.Options {
		rows += matrix.formatRows(criterion)
	}
	sess = startChoiceWithRows(t, cities.Criteria.Names, options, rows)
	for i, weight := range cities.Criteria.NumpyWeights {
		assertNear(t, sess, fmt.Sprintf("matrices[%d].weight", i+2), weight, 1e-6)
	}
	for i, option := range options {
		assertNear(t, sess, fmt.Sprintf("results[%d].score", i+1), cities.Scores[option], 5e-4)
	}
}

func TestJudgementsStayWithTheirPairs(t *testing.T) {
	program, err := session.Library{Bundled: knowledge.Files}.OpenOrigin("supplier-choice")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Interactive)
	setAnswers(t, sess, "criteria", "Cost", "options", "A, B, C", "judgements", "none")
	setAnswers(t, sess, "comparisons[1].answer", "2", "comparisons[2].answer", "1/3", "comparisons[3].answer", "5")
	for _, step := range []struct{ path, text, expected string }{
		{"options", "C, B, A", "Cost: B / C=5;Cost: A / C=1/3;Cost: A / B=2;"},
		{"options", "A, A, C", ""},
		{"options", "D, A, C", "Cost: A / D=;Cost: C / D=;Cost: A / C=1/3;"},
		{"options", "C, A", "Cost: A / C=1/3;"},
		{"criteria", "Size, Cost", "Cost / Size=;Size: A / C=;Cost: A / C=1/3;"},
	} {
		setAnswers(t, sess, step.path, step.text)
		if actual := formatComparisons(sess); actual != step.expected {
			t.Errorf("comparisons after %s = %q: %q, expected %q", step.path, step.text, actual, step.expected)
		}
	}
}

// formatComparisons returns "name=answer;" for each comparison that applies.
func formatComparisons(sess *session.Session) string {
	list, _ := sess.FindFact("comparisons")
	var text strings.Builder
	for _, handle := range list.Value().Items() {
		record := sess.Eval.LookupRecord(handle)
		answer, answerText := record.Ref(record.Frame.LookupFact("answer")), ""
		if answer.Answer().IsConcrete() {
			answerText = answer.Fact.FormatInput(answer.Answer())
		}
		fmt.Fprintf(&text, "%s=%s;", record.Ref(record.Frame.LookupFact("name")).Value().Text(), answerText)
	}
	return text.String()
}
