package nlu

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/value"
)

// A binding is a candidate assignment of a literal to a fact.
type binding struct {
	amount
	literalIndex int
	fact         *kb.Fact
	value        value.Value
	nameMention  *mention // nil if only the unit identifies the fact
	score        float64
}

// isNameFirst reports whether the fact's name comes before the literal.
func (bound binding) isNameFirst() bool { return bound.nameMention.from < bound.tokens.from }

// hasFullName reports whether a complete name of the fact precedes the literal.
func (bound binding) hasFullName() bool {
	return bound.nameMention != nil && bound.nameMention.isFullMatch() && bound.isNameFirst()
}

// sharesName reports whether both bindings have the same literal, and every word that names
// other's fact also names this one's.
func (bound binding) sharesName(other binding) bool {
	return bound.literalIndex == other.literalIndex && bound.nameMention != nil && other.nameMention != nil &&
		!slices.ContainsFunc(other.nameMention.matched, func(i int) bool { return !slices.Contains(bound.nameMention.matched, i) })
}

// A literalBinder assigns numbers, dates, quoted texts and lists to facts.
type literalBinder struct {
	*parseState
	amounts     *amountParser
	attribution *attributionChecker
}

// readLiterals assigns literals to facts, highest score first. Nothing is assigned if two
// facts tie for one literal, or two literals for one fact. Numbers with no name are then tried
// by elimination and by range.
func (binder *literalBinder) readLiterals() {
	named := make([][]binding, len(binder.literals))
	for i := range named {
		named[i] = binder.findNamedBindings(i)
	}
	all := binder.resolveSharedNames(named)
	for i, lit := range binder.literals {
		if bound, ok := binder.bindByUnit(lit); ok {
			bound.literalIndex = i
			bound.score = 1
			all = append(all, bound)
		}
	}
	slices.SortStableFunc(all, func(a, b binding) int { return cmp.Compare(b.score, a.score) })
	byLiteral := binder.applyUncontestedBindings(all)
	for i, lit := range binder.literals {
		if len(named[i]) == 0 && lit.kind == value.Number && binder.isAssignable(lit) {
			binder.bindUnnamedNumber(lit, byLiteral[i])
		}
	}
}

// applyUncontestedBindings applies each of candidates, which is sorted by descending score, unless another
// competes for its literal or its fact. It returns all of candidates by the index of their literal.
func (binder *literalBinder) applyUncontestedBindings(candidates []binding) map[int][]binding {
	assigned, filled := map[int]bool{}, map[*kb.Fact]bool{}
	isAvailable := func(bound binding) bool {
		return !assigned[bound.literalIndex] && (!filled[bound.fact] || bound.hasFullName()) && (bound.nameMention == nil || !binder.isConsumed(*bound.nameMention))
	}
	byLiteral, byFact := map[int][]binding{}, map[*kb.Fact][]binding{}
	for _, bound := range candidates {
		byLiteral[bound.literalIndex] = append(byLiteral[bound.literalIndex], bound)
		byFact[bound.fact] = append(byFact[bound.fact], bound)
	}
	for _, bound := range candidates {
		isCompetitor := func(other binding) bool {
			if (other.literalIndex == bound.literalIndex) == (other.fact == bound.fact) {
				return false
			}
			if other.fact == bound.fact && other.hasFullName() && bound.hasFullName() && other.nameMention.span != bound.nameMention.span {
				return false // addAnswer resolves the conflict
			}
			if other.sharesName(bound) {
				return other.score > bound.score-0.05 || other.nameMention.skipPenalty > 0 && !bound.nameMention.isFullMatch()
			}
			return other.score > bound.score-0.05 && isAvailable(other)
		}
		if isAvailable(bound) && !slices.ContainsFunc(byLiteral[bound.literalIndex], isCompetitor) && !slices.ContainsFunc(byFact[bound.fact], isCompetitor) {
			assigned[bound.literalIndex] = true
			filled[bound.fact] = true
			binder.applyBinding(bound)
		}
	}
	return byLiteral
}

// bindUnnamedNumber assigns lit, which no name accompanies, by the first heuristic that applies. candidates
// holds its bindings that were not applied.
func (binder *literalBinder) bindUnnamedNumber(lit literal, candidates []binding) {
	if bound, ok := binder.bindByEllipsis(lit); ok {
		binder.applyBinding(bound)
		return
	}
	if lit.isWeakNumeral {
		return
	}
	if bound, ok := binder.bindByElimination(lit); ok && len(candidates) == 0 {
		binder.applyBinding(bound)
	} else if bound, ok := binder.bindByPresentTime(lit); ok {
		binder.applyBinding(bound)
	} else if bound, ok := binder.bindByRange(lit); ok {
		binder.applyBinding(bound)
	}
}

// tryBinding parses lit as a value of fact, which name mentions unless it is nil. It returns
// false if the value is invalid, inexact or about something else.
func (binder *literalBinder) tryBinding(lit literal, fact *kb.Fact, name *mention) (binding, bool) {
	quantity := binder.amounts.getAmount(lit, fact)
	if quantity.text == "" || quantity.isAge && !binder.isAgeFact(fact) {
		return binding{}, false
	}
	isInexact := binder.isInexactValue(fact, quantity.tokens)
	if bands := binder.bands[fact]; bands != nil {
		direction := binder.getBoundDirection(quantity.tokens)
		isInexact = isInexact && direction == 0
		quantity.text = findBand(bands, quantity, direction)
		if quantity.text == "" || !quantity.matchesUnit && isTimeUnit(bands[0].unit) {
			return binding{}, false
		}
	}
	if binder.hasOtherCompound(fact, lit) {
		return binding{}, false
	}
	counted := *fact
	counted.Unit = quantity.unitName
	parsed, validationErr := answer.Parse(&counted, quantity.text, false)
	if validationErr == nil && isPercentage(quantity.text) && isOutOfHundred(fact) {
		parsed = value.Mul(parsed, value.Int(100))
		validationErr = fact.ValidateValue(parsed, fact.Domain)
	}
	if validationErr == nil && binder.isLoss(fact, quantity.tokens) && parsed.Float64() > 0 {
		parsed = value.Mul(parsed, value.Int(-1))
		validationErr = fact.ValidateValue(parsed, fact.Domain)
	}
	bound := binding{amount: quantity, fact: fact, value: parsed, nameMention: name}
	return bound, validationErr == nil && !isInexact && !binder.attribution.isMisattributed(fact, quantity.tokens) && (!quantity.isUnitless || !binder.attribution.countsOtherNoun(bound))
}

// applyBinding records bound as an answer, and consumes the tokens of its value and name.
func (binder *literalBinder) applyBinding(bound binding) {
	binder.addAnswer(bound.fact, bound.value, bound.tokens.from)
	if bound.nameMention != nil {
		binder.claimAndConsumeTokens(*bound.nameMention)
	}
	for i := bound.tokens.from; i < bound.tokens.to; i++ {
		binder.owners[i] = bound.fact
		binder.consumed[i] = true
	}
}

// isAssignable reports whether lit is unclaimed, and neither hedged nor negated.
func (binder *literalBinder) isAssignable(lit literal) bool {
	return binder.owners[lit.from] == nil && !binder.isHedged(lit.span) && binder.tokenAt(binder.skipStopWords(lit.from-1, -1)).role != roleNegation
}

// findUniqueBinding returns the binding for lit if exactly one question that satisfies
// isEligible accepts it.
func (binder *literalBinder) findUniqueBinding(lit literal, isEligible func(*kb.Fact) bool) (unique binding, found bool) {
	for _, fact := range binder.facts {
		if !fact.IsAsked || binder.isOperand[fact] || binder.bands[fact] != nil || !isEligible(fact) {
			continue
		}
		bound, ok := binder.tryBinding(lit, fact, nil)
		if bound.unitName != binder.units[fact] && strings.HasSuffix(fact.Unit.In(value.English), "/h") { // "40 km" is not a speed
			continue
		}
		if ok && found {
			return unique, false
		}
		if ok {
			unique, found = bound, true
		}
	}
	return unique, found
}

// bindByUnit binds lit to the only question that has its unit.
func (binder *literalBinder) bindByUnit(lit literal) (binding, bool) {
	bound, ok := binder.findUniqueBinding(lit, func(fact *kb.Fact) bool { return binder.amounts.getAmount(lit, fact).matchesUnit })
	return bound, ok && binder.isAssignable(lit) && (bound.isAge || !binder.attribution.hasUnrelatedHead(bound.fact, bound.tokens) && !binder.attribution.isOtherPeriod(bound.fact, bound.tokens))
}

// bindByEllipsis binds lit to the fact that an earlier, excluded segment names, as in "the rent was
// 5 last year, now it is 7".
func (binder *literalBinder) bindByEllipsis(lit literal) (binding, bool) {
	bound, ok := binder.findUniqueBinding(lit, func(fact *kb.Fact) bool { return !binder.isAnswered(fact) && binder.isElided(fact, lit.from) })
	isNumber := !lit.isWeakNumeral || bound.tokens.to > lit.to || !binder.tokenAt(lit.to).isContent() && binder.tokens[lit.from].role != roleStopWord
	return bound, ok && isNumber && !binder.attribution.hasUnrelatedHead(bound.fact, bound.tokens)
}

// bindByElimination binds lit to the only unanswered question that has its unit, provided that
// every other word of its clause is consumed or in the base's title.
func (binder *literalBinder) bindByElimination(lit literal) (binding, bool) {
	bound, ok := binder.findUniqueBinding(lit, func(fact *kb.Fact) bool {
		return binder.amounts.getAmount(lit, fact).matchesUnit && !binder.isAnswered(fact)
	})
	return bound, ok && !binder.attribution.isOtherPeriod(bound.fact, bound.tokens) && binder.hasOnlyExpectedWords(bound.tokens, func(i int) bool { return binder.consumed[i] })
}

// bindByRange binds a number that has no name and no unit, if exactly one question that needs
// an answer accepts it. A question with no upper limit would accept any year or code, so it
// takes only a non-integer.
func (binder *literalBinder) bindByRange(lit literal) (binding, bool) {
	before := binder.skipStopWords(lit.from-1, -1)
	isIsolated := binder.tokenAt(before).role == roleClauseBreak || binder.consumed[before] || binder.titlePhrase.hasKey(binder.tokenAt(before).key)
	isDesired := slices.ContainsFunc(binder.tokens[before+1:lit.from], func(word token) bool { return word.isOneOf(" want wants like 想 要 ") })
	if !isIsolated || isDesired || binder.tokenAt(binder.skipStopWords(lit.to, 1)).isContent() && !binder.isAdjunctMarker(lit.to) {
		return binding{}, false
	}
	bound, ok := binder.findUniqueBinding(lit, func(fact *kb.Fact) bool { return !fact.HasDefault() && !binder.isAnswered(fact) })
	return bound, ok && !binder.hasCompetingLiteral(lit, bound.fact) && (!bound.value.IsInteger() || bound.fact.ValidateValue(value.Int(1900), bound.fact.Domain) != nil)
}

// hasCompetingLiteral reports whether an unassigned literal other than number could be fact's
// value.
func (binder *literalBinder) hasCompetingLiteral(number literal, fact *kb.Fact) bool {
	return slices.ContainsFunc(binder.literals, func(other literal) bool {
		_, fits := binder.tryBinding(other, fact, nil)
		return fits && other != number && !other.isWeakNumeral && binder.isAssignable(other)
	})
}

// isCountFact reports whether fact is an integer with no unit.
func isCountFact(fact *kb.Fact) bool {
	return fact.Type.Kind == value.Number && fact.Domain.IntegersOnly && fact.Unit == value.LocalizedText{}
}

// isDesiredVerb reports whether the token at index is the verb in "want to borrow" or "想借".
func (s *sentence) isDesiredVerb(index int) bool {
	before := s.tokenAt(index - 1).key
	return before == "想" || before == "要" || before == "to" && s.isAdjunctMarker(index-2)
}

func (s *sentence) isAdjunctMarker(index int) bool { return s.tokenAt(index).isOneOf(adjunctMarkers) }
