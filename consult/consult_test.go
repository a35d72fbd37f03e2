package consult_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"idss/consult"
	"idss/knowledge"
)

const orderBase = `
goals = ["unit_price"]
facts.total = { ask = "Total?", type = "number", min = 0 }
facts.discount = { ask = "Discount?", type = "number", min = 0, max = "=total", default = 0 }
facts.quantity = { ask = "Quantity?", type = "number", min = 0 }
facts.unit_price.formula = "(total - discount) / quantity"
`

func loadBase(t *testing.T, source string, language consult.Language) *consult.Base {
	t.Helper()
	base, err := consult.Load(fstest.MapFS{"main.toml": {Data: []byte(source)}}, "main.toml", language)
	if err != nil {
		t.Fatalf("Load() = %v, expected no error", err)
	}
	return base
}

func TestLoadReportsPosition(t *testing.T) {
	files := fstest.MapFS{"main.toml": {Data: []byte("goals = ['g']\nfacts.g.formula = 'nothing + 1'\n")}}
	_, err := consult.Load(files, "main.toml", consult.English)
	if err == nil || !strings.Contains(err.Error(), "main.toml:2:") {
		t.Errorf("Load() = %v, expected an error at main.toml:2", err)
	}
}

func TestDecideErrors(t *testing.T) {
	for _, test := range []struct {
		language          consult.Language
		answers, expected string
	}{
		{consult.English, `{"total": }`, "answers:1:"},
		{consult.English, `[1]`, "answers:1:"},
		{consult.English, `{"totl": 1}`, `"total"`},
		{consult.English, `{"total": -1}`, "total"},
		{consult.English, `{"total": 5, "discount": 6, "quantity": 1}`, "discount"},
		{consult.English, `{"total": 5, "quantity": 0}`, "zero"},
		{consult.Chinese, `{"total": 5, "quantity": 0}`, "零"},
	} {
		decision, err := loadBase(t, orderBase, test.language).Decide(t.Context(), []byte(test.answers))
		if err == nil || !strings.Contains(err.Error(), test.expected) {
			t.Errorf("Decide(%s) = %+v, %v, expected an error with %q", test.answers, decision, err, test.expected)
		}
	}
}

func TestDecideListsDefaults(t *testing.T) {
	base := loadBase(t, orderBase, consult.English)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			decision, err := base.Decide(t.Context(), []byte(`{"total": 0.3, "quantity": 3}`))
			if err != nil || string(decision.Goals[0].Value) != "0.1" || len(decision.Assumptions) != 1 {
				t.Errorf("Decide() = %+v, %v, expected 0.1 with one assumption", decision, err)
			}
		})
	}
	group.Wait()
}

func TestSessionDialogue(t *testing.T) {
	session := loadBase(t, orderBase, consult.English).NewSession()
	var asked []string
	for _, line := range []string{"10", "11", "back", "20", "", "4"} {
		question, err := session.NextQuestion(t.Context())
		if err != nil || question == nil {
			t.Fatalf("NextQuestion() before %q = %v, %v, expected a question", line, question, err)
		}
		asked = append(asked, question.Path)
		if line == "back" {
			session.GoBack()
			continue
		}
		err = session.Answer(line)
		if isOutOfBounds := line == "11"; (err != nil) != isOutOfBounds {
			t.Errorf("Answer(%q) = %v, expected an error: %v", line, err, isOutOfBounds)
		}
	}
	if expected := []string{"total", "discount", "discount", "total", "discount", "quantity"}; !slices.Equal(asked, expected) {
		t.Errorf("NextQuestion() gave %q, expected %q", asked, expected)
	}
	if err := session.Answer("1"); err == nil {
		t.Error("Answer() after the last question = nil, expected an error")
	}
	decision, err := session.Decide(t.Context())
	if err != nil || decision.Goals[0].Text != "5" {
		t.Errorf("Decide() = %+v, %v, expected 5", decision, err)
	}
}

func TestDecideRunsJobsUnderContext(t *testing.T) {
	base, err := consult.Load(knowledge.Files, "peak.toml", consult.English)
	if err != nil {
		t.Fatalf("Load() = %v, expected no error", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := base.Decide(cancelled, []byte("{}")); !errors.Is(err, context.Canceled) {
		t.Errorf("Decide(cancelled) = %v, expected %v", err, context.Canceled)
	}
	decision, err := base.Decide(t.Context(), []byte("{}"))
	if err != nil || !decision.IsDecided {
		t.Errorf("Decide() = %+v, %v, expected a decision", decision, err)
	}
}
