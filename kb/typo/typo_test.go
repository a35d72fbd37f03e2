package typo

import (
	"strings"
	"testing"
)

func TestFindClosest(t *testing.T) {
	longName := strings.Repeat("a", maxWordBytes+1)
	for _, test := range []struct{ word, names, expected string }{
		{"incom", "age income outcome", "income"},
		{"INCOME", "age Income", "Income"},
		{"kitten", "sitting", "sitting"}, // distance 3, the limit for 6 runes
		{"kitten", "sittings", ""},
		{"cart", "card care", "card"}, // the first of a tie
		{"rates", "gate rate", "rate"},
		{"temp", "age temperature temporary", "temperature"},
		{"temp", "temperature team", "team"}, // edit distance outranks a prefix
		{"income_per_year", "in income", "income"},
		{"te", "temperature", ""},
		{"年收人", "年龄 年收入", "年收入"},
		{"age", "", ""},
		{longName, longName, ""},
	} {
		if actual := FindClosest(test.word, strings.Fields(test.names)); actual != test.expected {
			t.Errorf("FindClosest(%q, %q) = %q, expected %q", test.word, test.names, actual, test.expected)
		}
	}
}

func TestFormatSuggestion(t *testing.T) {
	for _, test := range []struct{ word, names, expected string }{
		{"gren", "red green", `; did you mean "green"?`},
		{"purple", "red green", "; expected one of red, green"},
		{"purple", "a b c d e f g h i j k l m", ""},
		{"purple", "", ""},
	} {
		if actual := FormatSuggestion(test.word, strings.Fields(test.names)); actual != test.expected {
			t.Errorf("FormatSuggestion(%q, %q) = %q, expected %q", test.word, test.names, actual, test.expected)
		}
	}
}

func TestIsSimilar(t *testing.T) {
	for pair, expected := range map[[2]string]bool{
		{"incmoe", "income"}: true, {"ag", "age"}: true, {"年收人", "年收入"}: true,
		{"outcome", "income"}: false, {"aeg", "age"}: false, {"y", "x"}: false,
	} {
		if actual := IsSimilar(pair[0], pair[1]); actual != expected {
			t.Errorf("IsSimilar(%q, %q) = %v, expected %v", pair[0], pair[1], actual, expected)
		}
	}
}

func TestIsSingleEdit(t *testing.T) {
	for pair, expected := range map[[2]string]bool{
		{"morgage", "mortgage"}: true, {"reciept", "receipt"}: true, {"pregnent", "pregnant"}: true, {"yelllow", "yellow"}: true,
		{"willing", "wilting"}: false, {"atypical", "typical"}: false, {"planet", "plant"}: false, {"string", "strong"}: false,
	} {
		if actual := IsSingleEdit(pair[0], pair[1]); actual != expected {
			t.Errorf("IsSingleEdit(%q, %q) = %v, expected %v", pair[0], pair[1], actual, expected)
		}
	}
}
