package nlu

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// isOtherPeriod reports whether duration, which only its unit ties to fact, measures
// something that the base doesn't have: "trading for 10 years", "10 years of experience".
func (checker *attributionChecker) isOtherPeriod(fact *kb.Fact, duration span) bool {
	if !isTimeUnit(strings.ToLower(checker.units[fact].In(value.English))) {
		return false
	}
	return checker.followsOtherActivity(fact, duration) || checker.followsOtherChoice(fact, duration) || checker.precedesOtherNoun(fact, duration)
}

// isRelevant reports whether the token at index is a quantity, or a word of the base's
// title or of fact's wording.
func (checker *attributionChecker) isRelevant(fact *kb.Fact, index int) bool {
	word := checker.tokenAt(index)
	return word.role == roleLiteral || checker.isUnitEnd(word) || checker.titlePhrase.hasKey(word.key) || checker.hasAnyKeyword(fact, word.key)
}

// followsOtherActivity reports whether duration says how long something irrelevant to fact
// has gone on.
func (checker *attributionChecker) followsOtherActivity(fact *kb.Fact, duration span) bool {
	governor := checker.skipStopWords(duration.from-1, -1)
	if checker.tokenAt(governor).role != roleContent || checker.getSegment(governor).isQualifier(governor) {
		return false
	}
	clause := checker.expandToClause(duration.from)
	isUnknown := !checker.isRelevant(fact, governor)
	if checker.tokenAt(governor).isHan {
		hasAspect := slices.ContainsFunc(checker.tokens[max(clause.from, governor-2):duration.from], func(word token) bool { return word.isOneOf(aspectMarkers) })
		isUnknownVerb := !checker.consumed[governor] && checker.tokenAt(governor-1).role == roleContent && !checker.isRelevant(fact, governor-1)
		return isUnknown && (hasAspect || isUnknownVerb)
	}
	if !slices.ContainsFunc(checker.tokens[governor:duration.from], func(word token) bool { return word.key == "for" }) {
		return false
	}
	if !checker.consumed[governor] {
		isState := checker.tokenAt(governor-1).key == "in" || checker.tokenAt(clause.from-2).key == "been" // as in "in business for 10 years"
		if isState || isUnknown && (checker.isParticiple(governor) || checker.tokenAt(governor-1).isOneOf(determiners)) {
			return true
		}
	}
	for i := governor - 1; i >= clause.from && checker.tokenAt(i).role != roleLiteral; i-- {
		if checker.tokenAt(i).key == "been" || checker.tokenAt(i).isOneOf(auxiliaries) && checker.isParticiple(i+1) {
			predicate := checker.skipStopWords(i+1, 1)
			return !checker.consumed[predicate] && !checker.isRelevant(fact, predicate)
		}
	}
	return false
}

// followsOtherChoice reports whether duration says how long another fact's choice has held, as
// in "unemployed for 2 years" or "失业2年": the choice is the predicate of its clause, and nothing
// before it ties the clause to fact.
func (checker *attributionChecker) followsOtherChoice(fact *kb.Fact, duration span) bool {
	governor := checker.skipStopWords(duration.from-1, -1)
	if !checker.tokenAt(governor).isContent() || checker.isRelevant(fact, governor) {
		return false
	}
	owner := checker.owners[governor]
	if owner == nil || !checker.consumed[governor] || getOptions(owner) == nil {
		return false
	}
	isHan := checker.tokens[governor].isHan
	isState := checker.tokenAt(governor - 1).isOneOf(" in been ")
	if !isHan && (checker.tokenAt(governor+1).key != "for" || !isState && !checker.isParticiple(governor)) {
		return false
	}
	if isState {
		return true
	}
	for i := checker.expandToClause(governor).from; i < governor; i++ {
		word := checker.tokens[i]
		// A Chinese title shares characters with too many subjects to be evidence.
		if word.role == roleLiteral || checker.hasAnyKeyword(fact, word.key) || !isHan && checker.titlePhrase.hasKey(word.key) {
			return false
		}
	}
	return true
}

// isParticiple reports whether the token at index has the ending of an English participle.
func (s *sentence) isParticiple(index int) bool {
	word := s.getWord(s.tokenAt(index))
	return slices.ContainsFunc([]string{"ing", "ed", "wn", "en"}, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// precedesOtherNoun reports whether duration quantifies a noun that is irrelevant to fact.
func (checker *attributionChecker) precedesOtherNoun(fact *kb.Fact, duration span) bool {
	end := duration.to
	if checker.tokenAt(end).key == "in" && checker.tokenAt(end+1).role == roleContent && !checker.consumed[end+1] {
		return true
	}
	if checker.tokenAt(end).isOneOf(" of s 的 ") {
		end++
	}
	wordCount := 0.0
	for ; checker.tokenAt(end).role == roleContent || checker.tokenAt(end).role == roleDegree; end++ {
		if checker.isRelevant(fact, end) || checker.owners[end] != nil {
			return false
		}
		wordCount += checker.tokenAt(end).wordCount()
	}
	isPreposition := wordCount == 1 && checker.tokenAt(end).isOneOf(determiners) // as in "3 years against a house"
	isRate := wordCount > 0 && checker.tokens[duration.from].key == "一"          // as in 一年赚多少
	return (wordCount >= 1 || isRate) && !isPreposition
}
