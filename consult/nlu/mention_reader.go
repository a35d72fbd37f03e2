package nlu

import (
	"slices"

	"idss/kb/answer"
	"idss/kb/value"
)

// A mentionReader extracts the answers that are stated in words: choices, yes and no.
type mentionReader struct {
	*parseState
	attribution *attributionChecker
	binder      *literalBinder // to detect a number in a choice's label that is another fact's value
}

// readMentions extracts choice and yes/no answers from the full matches if fullMatches is
// true, and otherwise from the partial ones.
func (reader *mentionReader) readMentions(fullMatches bool) {
	for _, match := range reader.mentions {
		if match.isFullMatch() != fullMatches || !reader.isUnclaimed(match) || reader.isConsumed(match) || match.particle != "" && reader.isAmbiguous(match) {
			continue
		}
		switch {
		case match.option >= 0:
			reader.readChoice(match)
		case getValueKind(match.fact) == value.Boolean:
			reader.readYesNo(match)
		case fullMatches && !match.isQuestion && !reader.isCommonWord(match) && !reader.isShadowedByQuestion(match) && reader.tokenAt(match.from-1).role != roleLiteral:
			reader.claimTokens(match)
			reader.readNone(match)
		}
	}
}

// addAnswerText parses text as the answer to match's fact, and records it unless it is invalid or
// hedged.
func (reader *mentionReader) addAnswerText(match mention, text string) {
	if parsed, validationErr := answer.Parse(match.fact, text, false); validationErr == nil && !reader.isHedged(match.span) {
		reader.valueSpans = append(reader.valueSpans, match.span)
		reader.addAnswer(match.fact, parsed, match.from)
	}
}

// readYesNo records yes or no for the fact of match, if match is strong enough and is a
// statement.
func (reader *mentionReader) readYesNo(match mention) {
	repeatsQuestion := match.isQuestion && match.wordCount >= 2 && match.coverage >= 0.4 && match.strength >= 1
	if !match.isFullMatch() && !repeatsQuestion && (match.coverage <= 0.62 || match.wordCount < 1 || match.isQuestion && match.wordCount == 1 && reader.tokenAt(match.to).key == "s" || !match.fact.IsQuestion()) || reader.isOnlyDegree(match) && !match.isFullMatch() {
		return
	}
	if match.fact == reader.Base.Goals[0] && !match.fact.IsAsked || reader.lacksDistinctiveWord(match) || reader.isInQuestion(match) && (!match.fact.IsAsked || reader.isQuestionFocus(match)) || reader.hasNeutralPredicate(match) || reader.hasNegatedPredicate(match) && !reader.negatesOwnPredicate(match) {
		return
	}
	if reader.namesOtherConcept(match) {
		return
	}
	reader.claimAndConsumeTokens(match)
	isAmbiguous := reader.isObjectOfAction(match) || !reader.isNegated(match) && reader.isContradicted(match)
	switch {
	case isAmbiguous || reader.isExcluded(match.fact, match.span):
		reader.valueSpans = append(reader.valueSpans, match.span)
		reader.superseded[match.from] = true
	case reader.isNegated(match) != match.isNegative:
		reader.addAnswerText(match, "no")
	default:
		reader.addAnswerText(match, "yes")
	}
}

// namesOtherConcept reports whether match, of a yes/no fact, is more probably the topic of the base or
// part of the name of another fact.
func (reader *mentionReader) namesOtherConcept(match mention) bool {
	if !match.isFullMatch() && len(match.matched) == 1 && match.strength < 0.6 && !reader.isElided(match.fact, match.from) { // a word that several facts share
		return true
	}
	if match.isQuestion && len(match.matched) == 1 && len(match.tokens) > 2 { // one word of a long question
		return true
	}
	isParty := slices.ContainsFunc(reader.qualifiers, func(word qualifier) bool { return word.kind == otherParty && word.span == match.span })
	if isParty && reader.tokenAt(match.to).isOneOf(" s 的 ") { // as in "my wife's salary"
		return true
	}
	isIdentifier := !match.isAlias && match.text == match.fact.Name && len(tokenize(match.fact.Label.In(value.English)).tokens) > 1
	next := reader.tokenAt(reader.skipStopWords(match.to, 1))
	if reader.hasOnlyTitleWords(match) && (!match.isFullMatch() || isIdentifier && next.role != roleNegation && !next.isOneOf(negativePredicates)) {
		return true
	}
	if !match.fact.IsQuestion() && !match.isAlias && (reader.hasOnlyTitleWords(match) || !reader.isInPhraseOrder(match) || reader.tokenAt(match.to).role == roleLiteral) {
		return true
	}
	return reader.isInLongerMention(match, func(other mention) bool {
		isModified := other.fact.IsAsked && other.from == match.from-1 && !reader.tokens[other.from].isHan
		return isModified || other.isAlias && (other.fact == reader.Base.Goals[0] || other.fact.IsAsked && other.option < 0)
	})
}

// readNone interprets a negated match: "no burn" as the fact's choice "none", if it has one, and
// "no children" as a count of 0.
func (reader *mentionReader) readNone(match mention) {
	if reader.isExcluded(match.fact, match.span) {
		return
	}
	if next := reader.tokenAt(match.to).role; isCountFact(match.fact) && match.fact.IsAsked && reader.followsNegation(match) && (next == roleClauseBreak || next == roleAnd) {
		reader.addAnswerText(match, "0")
	}
	for _, wording := range reader.phrases[match.fact] {
		if wording.option >= 0 && len(wording.tokens) == 1 && wording.tokens[0].role == roleNegation && reader.isNegated(match) {
			reader.addAnswerText(match, getOptions(match.fact)[wording.option].Name)
		}
	}
}

// isOnlyDegree reports whether match has only words such as "high" or "none".
func (reader *mentionReader) isOnlyDegree(match mention) bool {
	return !slices.ContainsFunc(match.matched, func(i int) bool {
		return reader.tokens[i].role == roleContent && reader.tokens[i].key != "own" || reader.tokens[i].compound != ""
	})
}

// lacksDistinctiveWord reports whether match omits its phrase's degree word, such as "low", or the rare
// word that ends an English phrase: "yellow leaves" does not match "yellow spots".
func (reader *mentionReader) lacksDistinctiveWord(match mention) bool {
	return slices.ContainsFunc(match.tokens, func(word token) bool {
		ends := word == match.tokens[len(match.tokens)-1] && reader.getWeight(word) > 0.5
		return (word.role == roleDegree || ends) && !slices.ContainsFunc(match.matched, func(i int) bool { return reader.tokens[i].key == word.key })
	})
}
