package nlu

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// markContestedAnswers marks a numeric answer as conflicting if a later request or contrast has an
// unused number that its fact could take, as in "I've used 5 days and want 3 more".
func (binder *literalBinder) markContestedAnswers() {
	for _, given := range binder.Answers {
		part := binder.getSegment(given.tokenIndex)
		if given.Fact.Type.Kind != value.Number || part.has(request|emphasis) {
			continue
		}
		if slices.ContainsFunc(binder.literals, func(lit literal) bool { return lit.from >= part.to && binder.isAlternativeValue(given.Fact, lit) }) {
			binder.conflicting[given.Fact] = true
		}
	}
}

// isAlternativeValue reports whether lit is unused, is in a request, a contrast or the present, and has no unit or
// name that rules out fact.
func (binder *literalBinder) isAlternativeValue(fact *kb.Fact, lit literal) bool {
	part, quantity := binder.getSegment(lit.from), binder.amounts.getAmount(lit, fact)
	if !part.has(request|contrast|presentTime) || binder.isExcluded(fact, lit.span) || !binder.isAssignable(lit) || !binder.isNumeral(lit) || quantity.text == "" {
		return false
	}
	before, after := binder.skipStopWords(lit.from-1, -1), binder.tokenAt(quantity.tokens.to)
	hasOtherName := binder.tokenAt(before).isContent() && !part.isQualifier(before)
	return !hasOtherName && (quantity.matchesUnit || !after.isContent() || after.key == "mor")
}

// lossWords are stems that make the number after them negative, in the format of token.isOneOf.
const lossWords = " los lost deficit 亏 "

// isLoss reports whether one of lossWords precedes the number at tokens and is not in the label of fact.
func (state *parseState) isLoss(fact *kb.Fact, tokens span) bool {
	before := state.skipStopWords(tokens.from-1, -1)
	if state.tokenAt(before).key == "损" {
		before--
	}
	isNamedLoss := func(word token) bool { return word.isOneOf(lossWords) && !state.isLabelWord(fact, word) }
	return fact.Type.Kind == value.Number && (isNamedLoss(state.tokenAt(before)) || isNamedLoss(state.tokenAt(tokens.to)))
}

// isMonthlyAmount reports whether fact asks for a yearly amount of money and the segment of tokens
// gives a monthly one.
func (state *parseState) isMonthlyAmount(fact *kb.Fact, tokens span) bool {
	if !fact.IsMoney() || !state.hasAnyKeyword(fact, "year", "annual", "年") || state.hasAnyKeyword(fact, "month", "月") {
		return false
	}
	part := state.getSegment(tokens.from)
	for i := part.from; i < part.to; i++ {
		isDuration := state.tokenAt(i-1).role == roleLiteral || state.tokenAt(i-1).key == "个"
		if state.tokens[i].isOneOf(" month 月 ") && !isDuration && (i < tokens.from || i >= tokens.to) {
			return true
		}
	}
	return false
}
