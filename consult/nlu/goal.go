package nlu

import (
	"slices"

	"idss/kb"
)

// A goalFinder selects the goal from the mentions that supplied no answer.
type goalFinder struct{ *parseState }

// findGoal returns the derived fact that the sentence asks for, or nil.
func (finder *goalFinder) findGoal() (goal *kb.Fact) {
	best := 0.0
	for _, match := range finder.mentions {
		if !finder.couldBeGoal(match) {
			continue
		}
		score, listed := match.computeRank(), slices.Contains(finder.Base.Goals, match.fact)
		if finder.isInQuestion(match) {
			score *= 2
		}
		if score > best && (match.isFullMatch() && (listed || finder.isInQuestion(match)) || listed && finder.isInQuestion(match) && finder.coversMostOfPhrase(match)) {
			goal, best = match.fact, score
		}
	}
	return goal
}

// couldBeGoal reports whether match names a derived fact and is not part of an answer.
func (finder *goalFinder) couldBeGoal(match mention) bool {
	if match.option >= 0 || match.fact.IsAsked || match.fact.RecordFrame() != nil || finder.isAnswered(match.fact) || !match.isAlias && (finder.isCommonWord(match) || finder.hasOnlyTitleWords(match)) {
		return false
	}
	return (finder.isUnclaimed(match) || match.isAlias && finder.isInQuestion(match)) && !slices.Contains(finder.consumed[match.from:match.to], true) && finder.tokenAt(match.to).role != roleLiteral && (finder.isInQuestion(match) || finder.isAdjunctMarker(match.to) || finder.tokenAt(finder.skipStopWords(match.to, 1)).role != roleLiteral)
}

// coversMostOfPhrase reports whether match has the distinctive words of its phrase, or its
// first or last half.
func (finder *goalFinder) coversMostOfPhrase(match mention) bool {
	atEnd := finder.tokens[match.from].key == match.tokens[0].key || finder.tokens[match.to-1].key == match.tokens[len(match.tokens)-1].key
	return match.strength >= 0.7 && (match.coverage > 0.6 || match.coverage > 0.45 && atEnd)
}
