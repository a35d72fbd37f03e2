package nlu

import (
	"slices"

	"idss/kb"
)

// This file examines what a sentence says of a yes/no fact after it names it. A bare name means yes,
// so a predicate that may contradict it leaves the fact unanswered.

// failureWords are stems that may contradict a name earlier in their segment, as in "the lookup gives
// an error". They are in the format of token.isOneOf.
const failureWords = " error fail timeout unreach refus expir finish complet ceas gon low poor weak wrong 错 低 弱 坏 断 丢 满 "

// maxPredicateLength is the number of words after a name in which a failure word is sought.
const maxPredicateLength = 3

// isContradicted reports whether the rest of the sentence may contradict match, which is not negated.
func (reader *mentionReader) isContradicted(match mention) bool {
	return reader.hasUnknownNegation(match) || reader.precedesFailureWord(match) || reader.hasNegatedLabelWord(match)
}

// precedesFailureWord reports whether a negation or one of failureWords follows match in its segment,
// before the mention of any other answer.
func (reader *mentionReader) precedesFailureWord(match mention) bool {
	wordCount := 0.0
	for i := match.to; i < reader.getSegment(match.from).to && wordCount <= maxPredicateLength; i++ {
		word := reader.tokens[i]
		if word.role == roleInterrogative || word.role == roleOr || reader.isAnswerToken(i, match.fact) {
			return false
		}
		isFinalNegation := word.role == roleNegation && !reader.tokenAt(reader.skipStopWords(i+1, 1)).isContent()
		if isFinalNegation || word.isOneOf(failureWords) && !reader.isLabelWord(match.fact, word) {
			return true
		}
		if word.isContent() {
			wordCount += word.wordCount()
		}
	}
	return false
}

// hasNegatedLabelWord reports whether a later clause ends by negating a word of the label of match's
// fact, as in "my wife works and is not dependent" for "Dependent spouse".
func (reader *mentionReader) hasNegatedLabelWord(match mention) bool {
	for i := match.to; i < len(reader.tokens); i++ {
		negated := reader.skipStopWords(i+1, 1)
		isLast := reader.tokenAt(negated+1).role == roleClauseBreak
		hasSubject := reader.tokenAt(reader.skipStopWords(i-1, -1)).isContent()
		if reader.tokens[i].role == roleNegation && isLast && !hasSubject && reader.isLabelWord(match.fact, reader.tokenAt(negated)) && !reader.isAnswerToken(negated, match.fact) {
			return true
		}
	}
	return false
}

// isLabelWord reports whether word is in a name or label of fact.
func (l lexicon) isLabelWord(fact *kb.Fact, word token) bool {
	return slices.ContainsFunc(l.phrases[fact], func(wording phrase) bool { return !wording.isAlias && !wording.isQuestion && wording.hasKey(word.key) })
}

// actionVerbs are stems whose object need not be present or working, as in "restarted the router".
const actionVerbs = " prevent avoid buy restart reboot chang reset replac 防 买 找 启 换 "

// isObjectOfAction reports whether match follows one of actionVerbs, or is what a question such as
// "could it be mites?" or "how do I find my address?" asks about.
func (s *sentence) isObjectOfAction(match mention) bool {
	before := s.skipStopWords(match.from-1, -1)
	if s.tokenAt(before).isOneOf(actionVerbs) || s.tokenAt(before).key == "止" && s.tokenAt(before-1).key == "防" {
		return true
	}
	start := s.expandToClause(match.from).from
	isHowQuestion := s.tokenAt(start).key == "how" && s.tokenAt(start+1).isOneOf(" do can to ") && match.from-start <= 5
	return isHowQuestion && before > start && s.tokenAt(before).key == "find" || s.tokenAt(start).isOneOf(" could can ") && s.tokenAt(match.from-1).key == "be"
}

// hasEnded reports whether match is said to be over, as in "the trial is over" or 试用期已经过了.
func (s *sentence) hasEnded(match mention) bool {
	for i := match.to; i <= s.skipStopWords(match.to, 1) && i < len(s.tokens); i++ {
		word, next := s.tokens[i], s.tokenAt(i+1)
		isOver := word.key == "over" && s.tokenAt(i-1).isOneOf(" is was s ") && !next.isContent() && !next.isOneOf(determiners)
		if isOver || word.isOneOf(" end finish expir pas 满 ") || word.key == "结" && next.key == "束" || word.key == "过" && s.tokenAt(i-1).isOneOf(" 已 已经 期 ") {
			return true
		}
	}
	return s.tokenAt(match.from-1).key == "了" && s.tokenAt(match.from-2).key == "过" && !s.tokenAt(match.from-3).isContent()
}

// findChineseNegation returns the index of the 不 that follows match, directly or after one verb
// as in 网页打不开, or -1.
func (s *sentence) findChineseNegation(match mention) int {
	next := s.skipStopWords(match.to, 1)
	for i := next; i <= next+2 && s.tokenAt(i).isHan; i++ {
		word := s.tokens[i]
		if word.key == "不到" || word.key == "不" && (i == next || s.tokenAt(i+1).isOneOf(resultComplements)) {
			return i
		}
		if word.role != roleContent {
			break
		}
	}
	return -1
}

// hasNegatedResult reports whether a negated result follows match, as in 路由器连不上.
func (s *sentence) hasNegatedResult(match mention) bool {
	negation := s.findChineseNegation(match)
	if negation < 0 {
		return false
	}
	end := negation + 1
	if s.tokens[negation].key == "不" {
		if !s.tokenAt(end).isOneOf(resultComplements) {
			return false
		}
		end++
	}
	return !s.tokenAt(s.skipStopWords(end, 1)).isContent()
}

// hasUnknownNegation reports whether a Chinese negation follows match that implies neither yes nor
// no, as in 漏水不严重, and does not belong to the mention of another fact.
func (reader *mentionReader) hasUnknownNegation(match mention) bool {
	negation := reader.findChineseNegation(match)
	return negation >= 0 && !reader.hasNegatedResult(match) && reader.tokenAt(reader.skipStopWords(negation+1, 1)).isContent() && !reader.isAnswerToken(negation+1, match.fact) && !reader.isAnswerToken(negation+2, match.fact)
}
