package nlu

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A parseState is the state that the passes over one sentence and one base share.
type parseState struct {
	*sentence
	lexicon
	*Interpretation
	mentions []mention // in descending order of rank
	// mentionsByFact and mentionsByStart index mentions by fact and by first token.
	mentionsByFact  map[*kb.Fact][]mention
	mentionsByStart map[int][]mention
	// owners holds the fact that has claimed each token.
	owners []*kb.Fact
	// consumed marks the tokens that supplied a value or named its fact.
	consumed []bool
	// A conflicting fact was given two values. A tentative one was answered by a single word,
	// which is kept only if the other answers show that the fact applies.
	conflicting, tentative map[*kb.Fact]bool
	// valueSpans holds the words that supplied an answer, even if it was later discarded.
	valueSpans []span
	// superseded marks the first token of each value that its fact claimed but did not take.
	superseded map[int]bool
	segments   []segment
}

// newParseState finds the mentions of program's facts in input. No token is claimed yet.
func newParseState(program *infer.Program, input *sentence) *parseState {
	baseLexicon := newLexicon(program.Base)
	state := &parseState{
		sentence:        input.normalizeNumerals(baseLexicon),
		lexicon:         baseLexicon,
		Interpretation:  &Interpretation{Base: program.Base, program: program},
		mentionsByFact:  map[*kb.Fact][]mention{},
		mentionsByStart: map[int][]mention{},
		owners:          make([]*kb.Fact, len(input.tokens)),
		consumed:        make([]bool, len(input.tokens)),
		conflicting:     map[*kb.Fact]bool{},
		superseded:      map[int]bool{},
		tentative:       map[*kb.Fact]bool{},
	}
	state.findMentions()
	resolveScopes(state)
	return state
}

// findMentions fills state.mentions and its indexes.
func (state *parseState) findMentions() {
	state.mentions = state.findAllMentions(state.sentence)
	slices.SortStableFunc(state.mentions, func(a, b mention) int {
		return cmp.Or(cmp.Compare(b.computeRank(), a.computeRank()), state.computePriority(b)-state.computePriority(a), b.verbatimLength-a.verbatimLength)
	})
	for _, match := range state.mentions {
		state.mentionsByFact[match.fact] = append(state.mentionsByFact[match.fact], match)
		state.mentionsByStart[match.from] = append(state.mentionsByStart[match.from], match)
	}
}

// computePriority breaks ties in rank. A verbatim multi-word name comes first, then a
// question, then a goal.
func (state *parseState) computePriority(match mention) (priority int) {
	if match.verbatimLength > 0 && match.wordCount > 1 {
		priority = 3
	}
	switch {
	case match.fact.IsAsked:
		return priority + 2
	case slices.Contains(state.Base.Goals, match.fact):
		return priority + 1
	}
	return priority
}

// isUnclaimed reports whether no fact other than match's has claimed any of match's tokens.
func (state *parseState) isUnclaimed(match mention) bool {
	return !slices.ContainsFunc(match.matched, func(i int) bool { return state.owners[i] != nil && state.owners[i] != match.fact })
}

func (state *parseState) isConsumed(match mention) bool {
	return slices.ContainsFunc(match.matched, func(i int) bool { return state.consumed[i] })
}

// claimTokens assigns the tokens of match to its fact.
func (state *parseState) claimTokens(match mention) {
	for _, i := range match.matched {
		state.owners[i] = match.fact
	}
}

// claimAndConsumeTokens is like claimTokens, but also marks the tokens consumed.
func (state *parseState) claimAndConsumeTokens(match mention) {
	state.claimTokens(match)
	for _, i := range match.matched {
		state.consumed[i] = true
	}
}

func (state *parseState) isAnswered(fact *kb.Fact) bool {
	return slices.ContainsFunc(state.Answers, func(given Answer) bool { return given.Fact == fact })
}

// addAnswer records newValue as the value of fact. A second, different value extends a list. For
// any other fact, the value that is requested or anchored to the present case wins, and otherwise
// both conflict.
func (state *parseState) addAnswer(fact *kb.Fact, newValue value.Value, tokenIndex int) {
	isCurrent := func(index int) bool { return state.isAnchored(index) || state.getSegment(index).has(request) }
	switch i := slices.IndexFunc(state.Answers, func(existing Answer) bool { return existing.Fact == fact }); {
	case i < 0:
		state.Answers = append(state.Answers, Answer{fact, newValue, tokenIndex})
	case fact.Type.Format(newValue) == fact.Type.Format(state.Answers[i].Value):
	case getValueKind(fact) == value.List:
		state.Answers[i].Value = value.NewRawList(slices.Concat(state.Answers[i].Value.Items(), newValue.Items()))
	case isCurrent(tokenIndex) == isCurrent(state.Answers[i].tokenIndex):
		state.conflicting[fact] = true
	case isCurrent(tokenIndex):
		state.superseded[state.Answers[i].tokenIndex] = true
		state.Answers[i] = Answer{fact, newValue, tokenIndex}
	default:
		state.superseded[tokenIndex] = true
	}
}

// isCommonWord reports whether match is a single word that many facts use.
func (state *parseState) isCommonWord(match mention) bool {
	return match.wordCount <= 1 && match.strength < 0.3
}

// isShadowedByQuestion reports whether match names a derived fact before a number, and also
// matches a question with the same unit, which the user is more likely to be answering.
func (state *parseState) isShadowedByQuestion(match mention) bool {
	return state.tokenAt(state.skipStopWords(match.to, 1)).role == roleLiteral && !match.fact.IsQuestion() && slices.ContainsFunc(state.mentions, func(other mention) bool {
		hasSameUnit := other.fact.Unit == match.fact.Unit && match.fact.Unit != value.LocalizedText{}
		isParaphrase := match.verbatimLength == 0 && other.isFullMatch() && other.fact.Type.Kind == value.Number
		overlapsStart := other.from < match.from && other.to > match.from && other.to < match.to
		isSameName := other.span == match.span || other.isFullMatch() && (other.to == match.to || overlapsStart)
		return isSameName && other.fact.IsAsked && (!other.isQuestion || other.wordCount >= 2) && (hasSameUnit || isParaphrase)
	})
}

// hasOnlyTitleWords reports whether match is shorter than two words and occurs entirely in the
// base's title or aliases.
func (state *parseState) hasOnlyTitleWords(match mention) bool {
	return match.wordCount < 2 && !slices.ContainsFunc(match.matched, func(i int) bool { return !state.titlePhrase.hasKey(state.tokens[i].key) })
}

// hasOnlyExpectedWords reports whether every content word in the clause around tokens is in
// the base's title or satisfies isAllowed.
func (state *parseState) hasOnlyExpectedWords(tokens span, isAllowed func(token int) bool) bool {
	for i, word := range state.tokens {
		if word.clause == state.tokens[tokens.from].clause && word.isContent() && (i < tokens.from || i >= tokens.to) && !state.titlePhrase.hasKey(word.key) && !isAllowed(i) {
			return false
		}
	}
	return true
}

// isInexactValue reports whether the literal at tokens is a limit, a change, an alternative,
// or a past time that fact does not ask for: "more than 5", "up by 5", "12 or 24", "5 years
// ago".
func (state *parseState) isInexactValue(fact *kb.Fact, tokens span) bool {
	before, after, hasSecondLiteral := state.tokenAt(state.skipStopWords(tokens.from-1, -1)), state.tokenAt(tokens.to), state.tokenAt(tokens.to+1).role == roleLiteral
	switch {
	case fact.Type.Kind == value.Date && (before.isOneOf(" befor after ") || after.isOneOf(" 前 后 之 ")):
		return true
	case fact.Type.Kind == value.Number && (state.tokenAt(tokens.from-1).key == "by" || state.tokenAt(tokens.from-1).key == "from" && after.key == "to" && hasSecondLiteral):
		return true
	case state.tokenAt(tokens.from-1).key == "of" && state.tokenAt(tokens.from-2).key == "out" && before.role == roleLiteral: // the scale of "80 out of 100"
		return true
	case state.isRate(tokens), state.isDifference(tokens):
		return true
	case before.key == "第" && state.tokenAt(tokens.to-1).isOneOf(" 档 级 "): // an ordinal names a level exactly
		before.role = roleStopWord
	case after.key == "ago" && state.hasAnyKeyword(fact, "ago", stemWord("since")):
		after.role = roleStopWord
	}
	isOr := func(word token) bool { return word.role == roleOr && word.key != "、" }
	either := isOr(before) || isOr(after) && hasSecondLiteral
	return either || before.role == roleBound && !before.isOneOf(postfixBounds) || after.role == roleBound && after.key != "under" || after.key == "多"
}

// isRate reports whether tokens are the "a year" of "5 dollars a year" or "a quarter of a year".
func (s *sentence) isRate(tokens span) bool {
	before := s.tokenAt(tokens.from - 1)
	return s.tokens[tokens.from].isOneOf(" a an ") && (before.role == roleLiteral || s.isUnitEnd(before) || before.key == "of" && s.tokenAt(tokens.from-2).isOneOf(" quarter third "))
}

// isDifference reports whether tokens measure a change or a comparison: "5 degrees colder than",
// "比室外高5度", "降了5度".
func (s *sentence) isDifference(tokens span) bool {
	before := s.tokenAt(s.skipStopWords(tokens.from-1, -1))
	hasTarget := s.tokenAt(tokens.from - 1).isOneOf(changeTargets)
	return s.tokenAt(tokens.to+1).key == "than" || s.tokenAt(tokens.to).isOneOf(comparatives) || before.isOneOf(changeVerbs) && !hasTarget
}
