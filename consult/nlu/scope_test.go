package nlu

import (
	"slices"
	"testing"
)

func TestQualifiedSentences(t *testing.T) { checkSentences(t, "testdata/qualifiers.txt") }

func TestEverydaySentences(t *testing.T) { checkSentences(t, "testdata/everyday.txt") }

func TestVariedWording(t *testing.T) { checkSentences(t, "testdata/wording.txt") }

func TestUnusedValuesAreListed(t *testing.T) {
	bases := buildIndex(library, "testdata")
	for sentence, expected := range map[string][]string{
		"a loan to a firm rated AAA last year but now A":                       {"AAA"},
		"温室湿度七成，温度19度":                                                         {"七成"},
		"企业有三家工厂，八成产品出口，想贷款200万":                                               {"三", "八成"},
		"企业贷款，项目风险一般，帮我看一下":                                                    nil,
		"a loan to a firm with one factory and twenty-five staff":              {"one", "twenty-five"},
		"the other greenhouse is at 25, this one is at 11":                     {"25"},
		"the plant had insects last week, now the soil is dry":                 {"insects"},
		"the plant was wilting last week, now it is not wilting":               {"plant was wilting"},
		"loan term 12 months, sorry, term 24 months":                           {"12", "24"},
		"loan term 12 months, actually the term is 24 months":                  {"12"},
		"Applicant has savings of 99.5 DM, employed for 3.5 years":             {"3.5"},
		"UN staff member with a 7-year-old child and two dogs":                 {"7", "two"},
		"孩子八岁，联合国基薪九万美元，住了十年":                                                  {"八", "十"},
		"the company loan fee is 500 yuan, one and a half percent of the loan": {"500", "one and a half"},
	} {
		results, err := bases.interpret(sentence)
		if err != nil || len(results) == 0 {
			t.Fatalf("interpret(%q) = %v, %v; expected an interpretation", sentence, results, err)
		}
		if actual := results[0].Unassigned; !slices.Equal(actual, expected) {
			t.Errorf("interpret(%q).Unassigned = %q, expected %q", sentence, actual, expected)
		}
	}
}
