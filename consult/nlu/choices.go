package nlu

import (
	"slices"
	"strings"

	"idss/kb/value"
)

// readChoice records the choice that choice mentions as an answer, if it is unambiguous and not
// negated.
func (reader *mentionReader) readChoice(choice mention) {
	if first := reader.tokens[choice.from]; !choice.fact.IsQuestion() && choice.isFullMatch() && first.isUpperCase && first.role == roleContent {
		reader.valueSpans = append(reader.valueSpans, choice.span) // so that an unused code such as A is reported
	}
	if choice.fact.Length != nil || !reader.selectsChoice(choice) || reader.isAmbiguous(choice) || reader.hasNumberMismatch(choice) {
		return
	}
	if choice.isNegative && !reader.isNegated(choice) { // "account" is not the choice "no account"
		return
	}
	if reader.attribution.isMisattributed(choice.fact, choice.span) {
		reader.discardChoice(choice)
		return
	}
	reader.claimAndConsumeTokens(choice)
	if reader.isNegated(choice) == choice.isNegative || !reader.tokens[choice.from].isContent() {
		reader.addAnswerText(choice, getOptions(choice.fact)[choice.option].Name)
		reader.tentative[choice.fact] = choice.fact.When != nil && choice.wordCount <= 1 && choice.functionWords == nil && !reader.hasAdjacentFactName(choice)
	}
}

// selectsChoice reports whether choice is strong enough evidence to select its choice.
func (reader *mentionReader) selectsChoice(choice mention) bool {
	first := reader.tokens[choice.from]
	letter := choice.wordCount == 1 && first.to-first.from == 1
	isCode := choice.wordCount == 1 && first.isUpperCase && getOptions(choice.fact)[choice.option].Name == reader.text[first.from:first.to]
	switch {
	case !choice.fact.IsQuestion(): // "should we lend?" states nothing, but a code such as AA does
		return choice.isFullMatch() && (isCode && !letter || reader.hasAdjacentFactName(choice) && (first.isUpperCase || !reader.isInQuestion(choice)))
	case choice.coverage < 0.5, !choice.isFullMatch() && (reader.hasOnlyTitleWords(choice) || reader.isAnswered(choice.fact)), reader.isTitleQuote(choice):
		return false
	case reader.hasAdjacentFactName(choice):
		return true
	case choice.wordCount == 1 && !choice.isAlias && (reader.isCompoundHead(choice.to) || reader.tokenAt(choice.from-1).isUpperCase && reader.isUnknownNoun(choice.from-1)): // as in "blood pressure"
		return false
	case letter || choice.wordCount < 1 && (!choice.isNegative || choice.verbatimLength == 0) || reader.isOnlyDegree(choice):
		return false
	}
	return choice.isFullMatch() || first.isHan && choice.skipPenalty == 0 && choice.coverage > 0.65 || choice.strength >= 0.9 && (choice.wordCount >= 2 || choice.coverage >= 0.6)
}

// hasAdjacentFactName reports whether the fact of choice is named next to it, or its name
// is elided.
func (reader *mentionReader) hasAdjacentFactName(choice mention) bool {
	return choice.isFullMatch() && reader.isElided(choice.fact, choice.from) || slices.ContainsFunc(reader.mentionsByFact[choice.fact], func(name mention) bool {
		isDisjoint := name.to <= choice.from || name.from >= choice.to
		return name.option < 0 && isDisjoint && reader.isUnclaimed(name) && (name.isFullMatch() || name.strength >= 0.2) && reader.measureGap(name.span, choice.span) < 1.3
	})
}

// isAmbiguous reports whether the words of match fit another choice equally well, or both "check
// in" and "check out", and the context does not disambiguate them.
func (reader *mentionReader) isAmbiguous(match mention) bool {
	return slices.ContainsFunc(reader.mentionsByStart[match.from], func(other mention) bool {
		switch {
		case match.option >= 0 && other.option >= 0 && other.fact != match.fact && match.fact.IsAsked && other.fact.IsAsked && other.span == match.span && match.to == match.from+1 && !match.isAlias && other.coverage > 0.2:
			return !reader.hasAdjacentFactName(match)
		case (other.option < 0) != (match.option < 0) || other.span != match.span || other.wordCount < match.wordCount || other.isFullMatch() != match.isFullMatch() || other.fact.IsQuestion() != match.fact.IsQuestion():
			return false
		case match.option < 0:
			return other.fact != match.fact && other.particle != "" && other.particle != match.particle
		case other.fact == match.fact:
			return other.option != match.option && other.verbatimLength >= match.verbatimLength && other.isNegative == reader.isNegated(other)
		}
		return !reader.hasAdjacentFactName(match)
	})
}

// isTitleQuote reports whether choice and an adjacent word quote the base's title. For example,
// "marathon entry" does not select the choice marathon.
func (reader *mentionReader) isTitleQuote(choice mention) bool {
	quotes := func(from, to int) bool {
		return reader.tokenAt(from).isContent() && reader.tokenAt(to).isContent() && strings.Contains(reader.titlePhrase.text, reader.lower[reader.tokenAt(from).from:reader.tokenAt(to).to])
	}
	return quotes(choice.from-1, choice.to-1) || quotes(choice.from, choice.to)
}

// hasNumberMismatch reports whether choice, which mentions a label such as "10 km" or "zone 2", has
// a different number, or uses the label's number in another sense.
func (reader *mentionReader) hasNumberMismatch(choice mention) bool {
	i := slices.IndexFunc(reader.literals, func(lit literal) bool { return lit.kind == value.Number && slices.Contains(choice.matched, lit.from) })
	if i < 0 {
		numbered := slices.ContainsFunc(choice.tokens, func(word token) bool { return word.role == roleLiteral })
		return numbered && (reader.tokenAt(choice.from-1).role == roleLiteral || reader.tokenAt(choice.to).role == roleLiteral)
	}
	lit, after := reader.literals[i], reader.tokenAt(choice.to)
	remaining := strings.Trim(reader.lower[lit.end:max(lit.end, reader.tokens[choice.to-1].to)], " -")
	isAmount := lit.from == choice.from && (remaining == "" || value.IsUnit(remaining))
	switch {
	case lit.isWeakNumeral && !isAmount && !isDigit(rune(reader.tokens[lit.from].key[0])): // as in "half marathon"
		return false
	case reader.isInexactValue(choice.fact, choice.span) && reader.tokenAt(reader.skipStopWords(choice.from-1, -1)).role != roleOr:
		return true
	case !isAmount || reader.hasAdjacentFactName(choice):
		return isAmount && remaining == "" && !choice.isFullMatch() && after.role == roleContent
	}
	return !choice.isFullMatch() || after.role == roleContent && !reader.titlePhrase.hasKey(after.key) || len(reader.binder.findNamedBindings(i)) > 0 || !reader.hasOnlyExpectedWords(choice.span, reader.isRecognizedToken)
}

// isRecognizedToken reports whether the token at index is a literal, a verb after "want to",
// or part of a word that the base uses.
func (reader *mentionReader) isRecognizedToken(index int) bool {
	return reader.tokens[index].role == roleLiteral || reader.isDesiredVerb(index) || slices.ContainsFunc(slices.Concat(reader.mentionsByStart[index-1], reader.mentionsByStart[index]), func(match mention) bool {
		return match.wordCount >= 1 && slices.Contains(match.matched, index)
	})
}

// discardChoice reports choice as unassigned. It also consumes the adjacent name of its fact,
// which would otherwise be interpreted as the goal.
func (reader *mentionReader) discardChoice(choice mention) {
	reader.valueSpans = append(reader.valueSpans, choice.span)
	reader.superseded[choice.from] = true
	for _, name := range reader.mentionsByFact[choice.fact] {
		if name.span == choice.span || name.option < 0 && name.isFullMatch() && reader.measureGap(name.span, choice.span) < 1 {
			for _, i := range name.matched {
				reader.consumed[i] = true
			}
		}
	}
}
