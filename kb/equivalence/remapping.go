package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/value"
)

// unlistedAnswer stands for every text that matches no choice.
const unlistedAnswer = "(any unlisted answer)"

// listRemappedAnswers returns a fallback for each pair of different choices that one text selects
// in the questions before and after, as a label, an alias or through the fallback choice.
func listRemappedAnswers(before, after *kb.Fact) (fallbacks []Fallback) {
	types := [2]value.Type{before.Type.LeafType(), after.Type.LeafType()}
	if types[Old].Kind != value.Choice || types[New].Kind != value.Choice {
		return nil
	}
	texts := []string{unlistedAnswer}
	for _, option := range slices.Concat(types[Old].Enum.Options, types[New].Enum.Options) {
		texts = append(texts, option.ListSpellings()...)
	}
	for _, text := range texts {
		choices := [2]value.Value{parseChoice(types[Old], text), parseChoice(types[New], text)}
		isListed := slices.ContainsFunc(fallbacks, func(fallback Fallback) bool { return fallback.choices == choices })
		if choices[Old].IsConcrete() && choices[New].IsConcrete() && types[Old].Format(choices[Old]) != types[New].Format(choices[New]) && !isListed {
			fallbacks = append(fallbacks, Fallback{Fact: before, Kind: Remapped, Text: text, choices: choices})
		}
	}
	return fallbacks
}

// parseChoice returns the choice of choiceType that the answer text selects, or the zero Value.
func parseChoice(choiceType value.Type, text string) value.Value {
	choice, err := answer.ParseWithNotation(&kb.Fact{Type: choiceType, Domain: choiceType.Domain()}, text, answer.Notation{})
	if err != nil {
		return value.Value{}
	}
	return choice
}

// hasFallbackChoice reports whether fact accepts a text that matches none of its choices.
func hasFallbackChoice(fact *kb.Fact) bool {
	_, exists := fact.Type.LeafType().GetFallback()
	return exists
}

// dropsFallbackChoice reports whether before accepts a text that matches no choice, and after does not.
func dropsFallbackChoice(before, after *kb.Fact) bool {
	return hasFallbackChoice(before) && !hasFallbackChoice(after)
}

func isRootScalar(fact *kb.Fact) bool { return fact.Frame.Owner == nil && isScalar(fact.Type) }
