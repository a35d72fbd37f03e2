package answer_test

import (
	"errors"
	"testing"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/load"
	"idss/kb/value"
)

func loadQuestionFrame(t testing.TB) *kb.Frame {
	const source = `goals = ["age"]
		[facts]
		age = { type = "integer", min = 0, max = 120, label = { en = "Age in years", zh = "年龄" }, aliases = ["how old"] }
		term = { choices = [12, 24] }
		sums = { list_of = "number" }
		tags = { list_of = "text", choices = ["red", "dark blue"] }
		loans = { list_of = "loan" }
		[frames.loan.facts]
		balance = { type = "number", min = 0 }
		double = { formula = "2 * balance" }`
	base, err := load.Load(kb.SourceRoot{FS: kb.NewMemoryFS(map[string][]byte{"base.toml": []byte(source)}), MainFile: "base.toml"})
	if err != nil {
		t.Fatal(err)
	}
	return base.Root
}

func TestParseValidAnswers(t *testing.T) {
	root := loadQuestionFrame(t)
	for _, c := range []struct {
		fact, text, expected string
		decimalComma         bool
	}{
		{"AGE_IN_YEARS", "30.0", "30", false},
		{"年龄", "３０", "30", false},
		{"How Old", "30", "30", false},
		{"term", "24", "24", false},
		{"sums", "1,2,3", "1; 2; 3", false},
		{"sums", "1 2.5 -3", "1; 2.5; -3", false},
		{"sums", "1,200, 3,400", "1200; 3400", false},
		{"sums", "[1, 2]", "1; 2", false},
		{"sums", "1.200,5; 2,5", "1200.5; 2.5", true},
		{"sums", "none", "", false},
		{"tags", "Dark Blue，red", "dark blue; red", false},
	} {
		fact := root.MatchFact(c.fact)
		if v, validationErr := answer.Parse(fact, c.text, c.decimalComma); validationErr != nil || fact.Type.Format(v) != c.expected {
			t.Errorf("Parse(%s, %q) = %q, %v, expected %q", c.fact, c.text, fact.Type.Format(v), validationErr, c.expected)
		}
	}
	for _, fact := range root.Questions {
		if v, _ := answer.Parse(fact, " ？", false); v != value.DontKnow {
			t.Errorf("Parse(%s, a question mark) = %v, expected don't know", fact.Name, v)
		}
	}
}

func TestParseInvalidAnswers(t *testing.T) {
	root := loadQuestionFrame(t)
	for _, c := range []struct {
		fact, text, path string
		expected         error
		decimalComma     bool
	}{
		{"age", "121", "age", kb.ErrOutOfRange, false},
		{"age", "1.5", "age", kb.ErrNotWhole, false},
		{"term", "18", "term", kb.ErrOutOfRange, false},
		{"sums", "1,200", "sums", value.ErrAmbiguousNumber, false},
		{"sums", "2; 1.200", "sums[2]", value.ErrAmbiguousNumber, true},
		{"sums", "1; ?", "sums[2]", kb.ErrNotList, false},
		{"tags", "red, green", "tags[2]", value.ErrNotChoice, false},
		{"loans", "5", "loans", kb.ErrNotRecord, false},
		{"loans", `[{}, {"balance": -1}]`, "loans[2].balance", kb.ErrOutOfRange, false},
		{"loans", `[{"double": 1}]`, "loans[1]", kb.ErrNotQuestion, false},
		{"loans", `[{"balance": 1, "Balance": 2}]`, "loans[1]", kb.ErrDuplicate, false},
	} {
		if _, validationErr := answer.Parse(root.LookupFact(c.fact), c.text, c.decimalComma); validationErr == nil || !errors.Is(validationErr, c.expected) || validationErr.Path != c.path {
			t.Errorf("Parse(%s, %q) error = %v, expected %s: %v", c.fact, c.text, validationErr, c.path, c.expected)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{"30", "1,200; 5%", "[red, 'dark blue']", `[{"balance": 1e3}, {"balance": null}]`} {
		f.Add(seed, false)
	}
	root := loadQuestionFrame(f)
	f.Fuzz(func(t *testing.T, text string, decimalComma bool) {
		for _, fact := range root.Questions {
			switch v, validationErr := answer.Parse(fact, text, decimalComma); {
			case validationErr != nil && validationErr.Error() != "", v == value.DontKnow:
			case !v.IsConcrete() || fact.RecordFrame() == nil && fact.ValidateValue(v, fact.Domain) != nil:
				t.Fatalf("Parse(%s, %q) = %v, expected an error or a value in the domain", fact.Name, text, v)
			}
		}
	})
}
