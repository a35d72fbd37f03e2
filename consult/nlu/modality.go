package nlu

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// isInQuestion reports whether match is in an interrogative clause.
func (s *sentence) isInQuestion(match mention) bool {
	return s.questionClauses[s.tokens[match.from].clause]
}

// isQuestionFocus reports whether match is what its clause asks about, and so is not a statement,
// as in "是否泄漏", "泄漏吗", "is it leaking?" or "can I patch it?".
func (s *sentence) isQuestionFocus(match mention) bool {
	first := match.from
	for ; s.tokenAt(first-1).role != roleClauseBreak; first-- {
		if s.tokenAt(first-1).role == roleAnd {
			return false
		}
	}
	after := s.tokenAt(s.skipStopWords(match.to, 1))
	inverted := slices.Contains([]string{"is", "are", "does", "do"}, s.tokens[first].key)
	return s.tokenAt(s.skipStopWords(match.from-1, -1)).role == roleInterrogative && s.tokens[match.from].isHan || after.key == "吗" || inverted && after.role == roleClauseBreak ||
		match.from == first+2 && s.tokens[first].isOneOf(questionOpeners) && s.tokens[first+1].isOneOf(" i we ")
}

// isHedged reports whether the clause that contains tokens expresses uncertainty.
func (s *sentence) isHedged(tokens span) bool {
	clause := s.tokens[tokens.from].clause
	for i, word := range s.tokens {
		isAdjective := word.isOneOf(" unknown 未知 ") && s.tokenAt(i+1).isContent()
		if word.clause == clause && (word.role == roleHedge && !isAdjective || word.key == "might" && !s.questionClauses[clause]) {
			return true
		}
	}
	return false
}

// hasNeutralPredicate reports whether match is followed by "is normal" or another of
// neutralPredicates.
func (s *sentence) hasNeutralPredicate(match mention) bool {
	isNeutral := func(index int) bool {
		word := s.tokenAt(index)
		return word.isContent() && slices.ContainsFunc(neutralPredicates, func(predicate string) bool { return strings.HasPrefix(s.lower[word.from:], predicate) })
	}
	next := s.skipStopWords(match.to, 1)
	if !match.isFullMatch() && s.tokenAt(next).isContent() { // one more noun may intervene, as in "immune system is normal"
		return isNeutral(next) || isNeutral(s.skipStopWords(next+1, 1)) || isNeutral(s.skipStopWords(next+2, 1))
	}
	return isNeutral(next)
}

// hasNegatedPredicate reports whether match is the subject of a negated predicate, as in "the leak
// is not serious" or "the internet isn't working", which imply neither yes nor no.
func (s *sentence) hasNegatedPredicate(match mention) bool {
	return s.tokenAt(match.to).isOneOf(copulas) && s.tokenAt(match.to+1).role == roleNegation && s.tokenAt(s.skipStopWords(match.to+2, 1)).isContent()
}

// negatesOwnPredicate reports whether match is followed by a negation and a word of its fact's
// wording, as in "DNS isn't resolving" for the label "Names resolve".
func (reader *mentionReader) negatesOwnPredicate(match mention) bool {
	negation := reader.skipStopWords(match.to, 1)
	predicate := reader.tokenAt(reader.skipStopWords(negation+1, 1))
	return match.option < 0 && reader.tokenAt(negation).role == roleNegation && predicate.isContent() && !predicate.isHan && reader.hasAnyKeyword(match.fact, predicate.key)
}

// isNegated reports whether a negation is inside match, ends the clause just after it, or precedes
// it.
func (reader *mentionReader) isNegated(match mention) bool {
	if slices.ContainsFunc(reader.tokens[match.from:match.to], func(word token) bool { return word.role == roleNegation }) {
		return true
	}
	after := reader.skipStopWords(match.to, 1)
	if match.option < 0 && (reader.tokenAt(after).isOneOf(negativePredicates) || reader.hasNegatedResult(match) || reader.hasEnded(match)) || reader.negatesOwnPredicate(match) {
		return true
	}
	if next := reader.tokenAt(reader.skipStopWords(after+1, 1)).role; reader.tokenAt(after).role == roleNegation && (next == roleClauseBreak || next == roleAnd) {
		return true
	}
	return reader.followsNegation(match)
}

// followsNegation reports whether a negation precedes match by at most two words. Its scope
// extends past another fact's mention only in a list, as in "no leak or rattle".
func (reader *mentionReader) followsNegation(match mention) bool {
	if reader.tokenAt(match.from-2).key == "out" && reader.tokenAt(match.from-1).key == "of" && !match.isNegative && len(match.functionWords) == 0 { // as in "out of patches"
		return true
	}
	wordCount, inList := 0.0, false
	for i := match.from - 1; wordCount <= 2; i-- {
		switch word := reader.tokenAt(i); {
		case word.role == roleNegation || word.key == "不到" && !reader.startsLiteral(i+1) || word.isOneOf(implicitNegations) && reader.skipStopWords(i+1, 1) == match.from:
			return true
		case word.role == roleOr || word.key == "和" || word.key == "," && reader.isListComma(i):
			wordCount = 0
			inList = true
		case word.role == roleClauseBreak || word.role == roleAnd:
			return false
		case !word.isContent():
		case !inList && (word.role == roleLiteral || reader.isAnswerToken(i, match.fact)):
			return false
		default:
			wordCount += word.wordCount()
		}
	}
	return false
}

// isListComma reports whether the token at index comma is followed by the rest of a list such
// as "leak, rattle or vibration".
func (s *sentence) isListComma(comma int) bool {
	for i, words := comma+1, 0; words <= 2; i++ {
		switch word := s.tokenAt(i); {
		case word.key == ",":
			words = 0
		case word.role == roleOr:
			return !word.isHan
		case word.isHan || word.role != roleContent && word.role != roleDegree:
			return false
		default:
			words++
		}
	}
	return false
}

// isAnswerToken reports whether the token at index is part of a choice, or of the name of a
// yes/no question other than current.
func (reader *mentionReader) isAnswerToken(index int, current *kb.Fact) bool {
	return slices.ContainsFunc(reader.mentions, func(match mention) bool {
		return match.isFullMatch() && match.fact.IsAsked && (match.option >= 0 || getValueKind(match.fact) == value.Boolean && match.fact != current) && slices.Contains(match.matched, index)
	})
}
