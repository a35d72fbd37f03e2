package nlu

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/infer"
)

// interpretSentence extracts the answers and the goal that input gives to program's base. Each
// pass claims tokens, so the order of the passes is their precedence.
func interpretSentence(program *infer.Program, input *sentence) *Interpretation {
	state := newParseState(program, input)
	attribution := newAttributionChecker(state)
	binder := &literalBinder{parseState: state, amounts: newAmountParser(state), attribution: attribution}
	reader := &mentionReader{parseState: state, attribution: attribution, binder: binder}

	reader.readMentions(true)
	binder.readLiterals()
	reader.readMentions(false)
	binder.markContestedAnswers()
	reader.readElidedNegations()
	state.addGuardAnswers()
	state.finalizeAnswers()
	state.collectUnassigned()

	namedGoal := (&goalFinder{state}).findGoal()
	state.parsedGoal = cmp.Or(namedGoal, state.Base.Goals[0])
	state.isWeak = namedGoal == nil && state.hasWeakEvidence()
	state.Goal = state.parsedGoal
	return state.Interpretation
}

// finalizeAnswers removes the conflicting answers and the tentative ones that do not apply, and
// sorts the rest by position.
func (state *parseState) finalizeAnswers() {
	state.Answers = slices.DeleteFunc(state.Answers, func(given Answer) bool { return state.conflicting[given.Fact] })
	state.Answers = slices.DeleteFunc(slices.Clone(state.Answers), func(given Answer) bool { return state.tentative[given.Fact] && !state.isApplicable(given.Fact) })
	slices.SortStableFunc(state.Answers, func(left, right Answer) int { return left.tokenIndex - right.tokenIndex })
}

// isApplicable reports whether the guard of fact is true, given the answers so far.
func (state *parseState) isApplicable(fact *kb.Fact) bool {
	eval := state.program.NewEval()
	eval.Reset(state.buildSlotValues())
	return eval.Root.Ref(fact).EvalGuard().IsTrue()
}

// collectUnassigned fills state.Unassigned with the literals and value words that produced no
// answer.
func (state *parseState) collectUnassigned() {
	texts := make([]string, len(state.tokens))
	for _, lit := range state.literals {
		if state.isNumeral(lit) {
			texts[lit.from] = state.text[lit.start:lit.end]
		}
	}
	for _, tokens := range state.valueSpans {
		clear(texts[tokens.from:tokens.to])
		texts[tokens.from] = state.text[state.tokens[tokens.from].from:state.tokens[tokens.to-1].to]
	}
	for i, text := range texts {
		if text != "" && !state.isUsed(i) {
			state.Unassigned = append(state.Unassigned, text)
		}
	}
}

// isNumeral reports whether lit is certainly a literal, and not an article or part of a word, as
// the 一 of 一般 is.
func (state *parseState) isNumeral(lit literal) bool {
	first, next := state.tokens[lit.from], state.tokenAt(lit.to)
	hasUnit := state.tokenAt(state.skipStopWords(lit.to, 1)).compound != "" || next.isOneOf(measureWords) || next.isOneOf(classifiers) || state.isUnitEnd(next)
	switch {
	case !lit.isWeakNumeral:
		return true
	case first.role == roleStopWord:
		return !first.isHan && state.isUnitEnd(next) && !state.isRate(lit.span)
	case first.isOneOf(" 一 十 百 千 万 半 零 "):
		return hasUnit || !next.isContent() && !state.tokenAt(lit.from-1).isContent()
	}
	return true
}

// isUsed reports whether the value at the token index is an answer.
func (state *parseState) isUsed(index int) bool {
	owner := state.owners[index]
	return owner != nil && !state.superseded[index] && state.isAnswered(owner)
}

// hasWeakEvidence reports whether there is no answer, or only a choice that one unrelated word
// could have matched.
func (state *parseState) hasWeakEvidence() bool {
	if len(state.Answers) == 1 && state.isUnknownNoun(1) && state.tokens[0].key == "my" { // the sentence is about something else
		return true
	}
	return len(state.Answers) == 0 || len(state.Answers) == 1 && getOptions(state.Answers[0].Fact) != nil && !state.consumed[min(state.Answers[0].tokenIndex+1, len(state.consumed)-1)]
}
