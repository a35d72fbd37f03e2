package nlu

import (
	"slices"
	"testing"
)

func TestAttributionSentences(t *testing.T) { checkSentences(t, "testdata/attribution.txt") }

func TestMisattributedValuesAreReported(t *testing.T) {
	checkUnassigned(t, "testdata", map[string][]string{
		"a loan to a firm formerly rated AA, not B":          {"AA", "B"},
		"a loan backed by an AA firm":                        {"AA"},
		"a loan to a firm exporting for 7 years":             {"7"},
		"a loan to a firm for 3 months and 12 days":          {"3 months and 12"},
		"the supplier is rated AA and the firm wants a loan": {"AA"},
		"企业想贷款，供应商评级AA":                                      {"AA"},
	})
}

func TestDurationOfAnotherChoiceIsReported(t *testing.T) {
	bases := buildIndex(library, "testdata")
	for _, sentence := range []string{"企业经营8年", "personal loan, in business for 8 years"} {
		results, err := bases.interpret(sentence)
		if err != nil || len(results) == 0 {
			t.Fatalf("interpret(%q) = %v, %v; expected an interpretation", sentence, results, err)
		}
		if actual, expected := results[0].Unassigned, []string{"8"}; !slices.Equal(actual, expected) {
			t.Errorf("interpret(%q).Unassigned = %q, expected %q", sentence, actual, expected)
		}
	}
}
