package nlu

import (
	"slices"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/value"
)

// This file adds the answers that a sentence implies without naming their fact.

// readElidedNegations answers no to the yes/no fact of an excluded segment if the next segment only
// negates it, as in "the other pump has a leak, this one has none".
func (reader *mentionReader) readElidedNegations() {
	for i := 1; i < len(reader.segments); i++ {
		previous, part := reader.segments[i-1], reader.segments[i]
		if !reader.isAnchored(part.from) || !reader.isBareNegation(part) {
			continue
		}
		var excluded []mention
		for _, match := range reader.mentions {
			isExcludedAnswer := reader.superseded[match.from] && reader.owners[match.from] == match.fact && reader.getSegment(match.from).span == previous.span
			if isExcludedAnswer && !slices.ContainsFunc(excluded, func(other mention) bool { return other.fact == match.fact }) {
				excluded = append(excluded, match)
			}
		}
		if len(excluded) != 1 || getValueKind(excluded[0].fact) != value.Boolean || excluded[0].isNegative {
			continue
		}
		parsed, validationErr := answer.Parse(excluded[0].fact, "no", false)
		if validationErr == nil {
			reader.addAnswer(excluded[0].fact, parsed, part.from)
		}
	}
}

// isBareNegation reports whether part has a negation, and otherwise only function words, qualifiers
// and, before the negation, words of the base's title.
func (state *parseState) isBareNegation(part segment) (isNegated bool) {
	for i := part.from; i < part.to; i++ {
		word := state.tokens[i]
		isNegated = isNegated || word.role == roleNegation
		if word.role == roleHedge || word.isContent() && !part.isQualifier(i) && (isNegated || !state.titlePhrase.hasKey(word.key)) {
			return false
		}
	}
	return isNegated
}

// addGuardAnswers adds the only choice that makes the guard of an answered fact true: a fact that is
// asked only when method = 'card' implies that choice.
func (state *parseState) addGuardAnswers() {
	for _, given := range slices.Clone(state.Answers) {
		if given.Fact.When == nil || getOptions(given.Fact) == nil || state.tentative[given.Fact] || state.conflicting[given.Fact] || state.isApplicable(given.Fact) {
			continue
		}
		if choices := state.listEnablingChoices(given); len(choices) == 1 {
			state.Answers = append(state.Answers, choices[0])
		}
	}
}

// listEnablingChoices returns each answer to an unanswered choice question that makes the guard of
// given's fact true.
func (state *parseState) listEnablingChoices(given Answer) (choices []Answer) {
	for _, fact := range kb.ListDependencies([]*kb.Fact{given.Fact}) {
		if !fact.IsAsked || fact.Type.Kind != value.Choice || state.isAnswered(fact) || !slices.Contains(state.facts, fact) {
			continue
		}
		for _, option := range getOptions(fact) {
			parsed, validationErr := answer.Parse(fact, option.Name, false)
			if validationErr != nil {
				continue
			}
			state.Answers = append(state.Answers, Answer{fact, parsed, given.tokenIndex})
			last := len(state.Answers) - 1
			if state.isApplicable(given.Fact) {
				choices = append(choices, state.Answers[last])
			}
			state.Answers = state.Answers[:last]
		}
	}
	return choices
}

// bindByPresentTime binds lit to the only question with its unit whose wording has the "now" of lit's
// segment, provided that the sentence names no other unanswered fact with that unit.
func (binder *literalBinder) bindByPresentTime(lit literal) (binding, bool) {
	bound, ok := binder.findUniqueBinding(lit, func(fact *kb.Fact) bool {
		return !binder.isAnswered(fact) && binder.amounts.getAmount(lit, fact).matchesUnit && slices.ContainsFunc(binder.getSegment(lit.from).qualifiers, func(word qualifier) bool {
			return word.kind == presentTime && binder.usesWords(fact, word.text)
		})
	})
	if !ok || binder.tokenAt(lit.from-1).isOneOf(" to 改成 改为 设为 定为 调整为 调整到 ") {
		return bound, false
	}
	namesOtherFact := slices.ContainsFunc(binder.mentions, func(match mention) bool {
		return match.fact != bound.fact && match.fact.IsAsked && match.fact.Unit == bound.fact.Unit && match.isFullMatch() && !binder.isAnswered(match.fact)
	})
	part := binder.getSegment(lit.from)
	return bound, !namesOtherFact && binder.hasOnlyExpectedWords(bound.tokens, func(i int) bool { return binder.consumed[i] || part.isQualifier(i) })
}
