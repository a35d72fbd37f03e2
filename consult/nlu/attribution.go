package nlu

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// This file detects values that fit a fact but describe something else, as their own phrase
// shows. They are left unassigned. scope.go does the same for whole segments.

// Function words and their stems, in the format of token.isOneOf.
const (
	prepositions  = " for over at on to "
	relativeWords = " with whose that which who "
	auxiliaries   = " has have had ve "
	determiners   = " a an the our my "
	aspectMarkers = " 了 已 已经 "
)

// The maximum gap in words between a party and a value that describes it, by the value's
// position.
const maxGapBeforeParty, maxGapAfterParty = 2.25, 3.5

// An attributionChecker tests whether the context of a value ties it to something other than
// a given fact. It does not modify the state.
type attributionChecker struct {
	*parseState
	parties []mention // the result of findPartyMentions
}

func newAttributionChecker(state *parseState) *attributionChecker {
	checker := &attributionChecker{parseState: state}
	checker.parties = checker.findPartyMentions()
	return checker
}

// isMisattributed reports whether the value at tokens, which fact could take, describes
// another party, subject or time.
func (checker *attributionChecker) isMisattributed(fact *kb.Fact, tokens span) bool {
	return checker.isExcluded(fact, tokens) || checker.isInAgentPhrase(fact, tokens) || checker.describesParty(fact, tokens) || checker.isStartOfChange(tokens) || checker.isMonthlyAmount(fact, tokens)
}

// isStartOfChange reports whether tokens are the A of "from A to B" or "从A到B".
func (s *sentence) isStartOfChange(tokens span) bool {
	end := s.tokens[tokens.to-1].to
	switch s.tokenAt(tokens.from - 1).key {
	case "from":
		return s.tokenAt(tokens.to).key == "to"
	case "从", "由":
		return strings.ContainsAny(s.lower[end:min(end+15, len(s.lower))], "到至为成")
	}
	return false
}

// isInAgentPhrase reports whether tokens describe the agent of a passive verb, as in
// "backed by a grade A firm" or "由A级企业提供". A question's value that directly follows "by",
// as in "backed by a bank", says who the agent is, and so is not a description.
func (checker *attributionChecker) isInAgentPhrase(fact *kb.Fact, tokens span) bool {
	isDescription := !fact.IsQuestion()
	for i := tokens.from - 1; checker.tokenAt(i).role != roleClauseBreak; i-- {
		current := checker.tokenAt(i)
		switch {
		case current.key == "by" && checker.tokenAt(i-1).role == roleContent, current.key == "由" && !checker.tokenAt(i-1).isOneOf(" 理 自 路 "):
			return isDescription
		case current.isOneOf(relativeWords):
			isDescription = true
		case current.isOneOf(prepositions), current.role == roleAnd:
			return false
		}
	}
	return false
}

// isWhoQuestion reports whether fact's question asks for a party.
func isWhoQuestion(fact *kb.Fact) bool {
	return slices.ContainsFunc(fact.Ask.LocalizedText[:], func(question string) bool {
		return strings.Contains(question, "谁") || slices.Contains(strings.Fields(strings.ToLower(question)), "who")
	})
}

// findPartyMentions returns the mentions of a party other than the subject: the name of a
// fact that asks "who", or a choice that its question repeats.
func (checker *attributionChecker) findPartyMentions() (parties []mention) {
	for _, party := range checker.facts {
		if !isWhoQuestion(party) {
			continue
		}
		for _, match := range checker.mentions {
			if !match.isFullMatch() || match.isQuestion {
				continue
			}
			if match.fact == party && match.option < 0 || match.fact != party && match.option >= 0 && checker.repeatsChoice(party, match) {
				parties = append(parties, match)
			}
		}
	}
	return parties
}

// repeatsChoice reports whether the wording of party has a name of the mentioned choice.
func (checker *attributionChecker) repeatsChoice(party *kb.Fact, choice mention) bool {
	return slices.ContainsFunc(checker.phrases[choice.fact], func(name phrase) bool {
		return name.option == choice.option && !name.isNegative && !slices.ContainsFunc(name.tokens, func(word token) bool { return !checker.hasAnyKeyword(party, word.key) })
	})
}

// describesParty reports whether tokens stand in one phrase with a party of
// findPartyMentions. Only a derived fact or a number can be confused in this way.
func (checker *attributionChecker) describesParty(fact *kb.Fact, tokens span) bool {
	return slices.ContainsFunc(checker.parties, func(party mention) bool {
		isName := party.option < 0
		if party.fact == fact || fact.IsQuestion() && (!isName || getValueKind(fact) != value.Number) {
			return false
		}
		between := checker.tokens[min(party.to, tokens.to):max(party.from, tokens.from, min(party.to, tokens.to))]
		isSeparated := slices.ContainsFunc(between, func(word token) bool { return word.isOneOf(prepositions) || word.role == roleAnd && word.key != "with" })
		if isSeparated || checker.measureGap(party.span, tokens) > maxGapAfterParty {
			return false
		}
		next := checker.tokenAt(party.to)
		if party.to <= tokens.from { // not a modifier of the subject, as in "guaranteed loan grade A"
			return isName && !checker.isAdjunctMarker(tokens.from-1) || len(between) > 0 && !checker.titlePhrase.hasKey(next.key) && !isName
		}
		// The value is the subject's in "an A firm with a sponsor" and "an A firm sponsored by X".
		describesSubject := slices.ContainsFunc(between, func(word token) bool { return word.isOneOf(adjunctMarkers) && !word.isOneOf(determiners) }) || next.isContent() || next.key == "by"
		return !fact.IsQuestion() && !describesSubject && checker.measureGap(party.span, tokens) <= maxGapBeforeParty
	})
}

// expandToClause returns the clause that contains the token at index. A conjunction ends it.
func (s *sentence) expandToClause(index int) span {
	isBoundary := func(i int) bool { return s.tokenAt(i).role == roleClauseBreak || s.tokenAt(i).role == roleAnd }
	clause := span{index, index}
	for !isBoundary(clause.from - 1) {
		clause.from--
	}
	for !isBoundary(clause.to) {
		clause.to++
	}
	return clause
}

// hasUnrelatedHead reports whether the word before tokens is unknown to the base, as in
// "revenue of 9 million", or names a numeric fact other than fact.
func (checker *attributionChecker) hasUnrelatedHead(fact *kb.Fact, tokens span) bool {
	i := tokens.from - 1
	for (checker.tokenAt(i).role == roleStopWord || checker.tokenAt(i).key == "down") && (!checker.isAdjunctMarker(i) || fact.Type.Kind == value.Date && checker.tokenAt(i).key == "on") {
		i--
	}
	word := checker.tokenAt(i)
	if fact.IsMoney() && checker.isCompoundHead(tokens.to) { // as in "a $500 machine"
		return true
	}
	modified := tokens.to
	if checker.tokenAt(modified).key == "的" {
		modified++
	}
	if checker.tokenAt(modified).role == roleContent && checker.titlePhrase.hasKey(checker.tokenAt(modified).key) && checker.isKnownWord(span{modified, min(modified+2, len(checker.tokens))}) { // as in "a 3 kg parcel"
		return false
	}
	if word.role != roleContent || checker.getSegment(i).isQualifier(i) || checker.isAdjunctMarker(i) || checker.consumed[i] || checker.isUnitEnd(word) || i == tokens.from-1 && (checker.isDesiredVerb(i) || checker.isMeasurementVerb(word, fact)) {
		return false
	}
	if owner := checker.owners[i]; owner != nil {
		return owner != fact && getValueKind(owner) == value.Number
	}
	return checker.frequencies[word.key] == 0 || word.isHan && checker.tokenAt(i-1).role == roleContent && checker.frequencies[checker.tokenAt(i-1).key] == 0 && checker.frequencies[word.key] < 2
}

// countsOtherNoun reports whether bound's unitless number is followed by a unit or noun that
// is not its fact's, as in "200 staff".
func (checker *attributionChecker) countsOtherNoun(bound binding) bool {
	next, hasUnit := checker.tokenAt(bound.tokens.to), bound.fact.Unit != value.LocalizedText{}
	if last := checker.tokenAt(bound.tokens.to - 1); !bound.matchesUnit && last.isOneOf(" degre 度 ") && !checker.hasAnyKeyword(bound.fact, last.key) && !checker.hasAnyKeyword(bound.fact, stemWord("temperature"), "温") {
		return true
	}
	if next.role != roleContent || slices.ContainsFunc(checker.literals, func(lit literal) bool { return lit.from == bound.tokens.to }) || isUnitAbbreviation(bound.fact.Unit, next.key) {
		return false
	}
	isInverted := checker.tokens[checker.expandToClause(bound.tokens.from).from].isOneOf(" is would ")
	if isInverted && bound.hasFullName() && !value.IsUnit(checker.getWord(next)) && checker.tokenAt(bound.tokens.to+1).role == roleClauseBreak { // as in "is a quota of 900 safe?"
		return false
	}
	if checker.startsCountedNoun(bound.tokens.to, bound.fact) {
		return true
	}
	if next.isHan && bound.nameMention != nil && bound.hasFullName() { // a count needs a measure word
		return hasUnit && checker.startsUnknownUnit(bound.tokens.to) || next.isOneOf(classifiers) && !checker.hasAnyKeyword(bound.fact, next.key) || checker.isUnitEnd(next) || checker.isUnitEnd(checker.tokenAt(bound.tokens.to+1))
	}
	if next.key == "ppm" && bound.fact.Unit.In(value.English) == "mg/kg" {
		return false
	}
	if !hasUnit && !bound.fact.Domain.IntegersOnly && isWeightUnit(checker.getWord(next)) {
		return false
	}
	return hasUnit && value.IsUnit(checker.getWord(next)) || !slices.ContainsFunc(checker.mentionsByStart[bound.tokens.to], func(match mention) bool {
		if hasUnit && !bound.matchesUnit && match.fact == bound.fact && !match.isFullMatch() && !next.isHan { // "12 auditors" are not "auditors' hours"
			return false
		}
		return match.fact == bound.fact || match.wordCount >= 1 && match.coverage >= 0.5 || bound.matchesUnit && match.isFullMatch()
	})
}

// startsUnknownUnit reports whether one to three Chinese characters that the base never uses start at
// the token index and end their clause, as the unit does in 压力1.2兆帕.
func (checker *attributionChecker) startsUnknownUnit(index int) bool {
	end := index
	for checker.isUnknownCharacter(end) {
		end++
	}
	return end > index && end-index <= 3 && checker.tokenAt(checker.skipStopWords(end, 1)).role == roleClauseBreak
}

// startsCountedNoun reports whether the name of a count other than fact starts at the token index
// and has no number after it, so that it takes the number before it, as in "for 4 children".
func (checker *attributionChecker) startsCountedNoun(index int, fact *kb.Fact) bool {
	return !checker.tokens[index].isHan && fact.IsMoney() && slices.ContainsFunc(checker.mentionsByStart[index], func(name mention) bool {
		return name.fact != fact && name.fact.IsAsked && isCountFact(name.fact) && name.isFullMatch() && checker.tokenAt(name.to).role != roleLiteral && checker.tokenAt(name.to).key != "is"
	})
}

// isMeasurementVerb reports whether verb is probably a verb such as "reads" in "it reads 14 bar".
// It returns false if fact is money or time, whose units measure too many things.
func (s *sentence) isMeasurementVerb(verb token, fact *kb.Fact) bool {
	word := s.getWord(verb)
	isVerb := strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")
	unit := strings.ToLower(fact.Unit.In(value.English))
	return isVerb && unit != "" && !fact.IsPercent() && !fact.IsMoney() && (!value.IsUnit(unit) || isWeightUnit(unit))
}
