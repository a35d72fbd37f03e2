package formula_test

import (
	"testing"

	"idss/kb/infer"
	"idss/kb/value"
)

func TestReplaceRespectsTextLimit(t *testing.T) {
	const source = "replace(join(each([1..300], 'a'), ''), 'a', join(each([1..300], '$0'), ''))"
	base, err := loadFormula(`goals = ["it_gives"]`, source)
	if err != nil {
		t.Fatal(err)
	}
	actual := infer.Compile(base).NewEval().Root.Ref(base.Root.LookupFact("it_gives")).Value()
	if !actual.IsError() || actual.EvalError().Code != value.TextTooLong {
		t.Errorf("%s = %v, expected a TextTooLong error", source, actual)
	}
}
