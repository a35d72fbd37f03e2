package nlu

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// maxNameDistance is the maximum number of tokens between a literal and the name of its fact.
const maxNameDistance = 12

// findNamedBindings returns a scored binding for each fact that is named near the literal at
// literalIndex and accepts its value.
func (binder *literalBinder) findNamedBindings(literalIndex int) (all []binding) {
	lit := binder.literals[literalIndex]
	if !binder.isAssignable(lit) {
		return nil
	}
	for start := lit.from - maxNameDistance; start < lit.to+maxNameDistance; start++ {
		for j := range binder.mentionsByStart[start] {
			name := &binder.mentionsByStart[start][j]
			quantity := binder.amounts.getAmount(lit, name.fact)
			if name.option >= 0 || quantity.text == "" {
				continue
			}
			score := binder.scoreProximity(lit, quantity, *name)
			if score == 0 || !quantity.matchesUnit && lit.isWeakNumeral && !binder.confirmsNumeral(*name, lit) {
				continue
			}
			if name.from > lit.from && !name.isFullMatch() && binder.followsOtherName(name.fact, lit) {
				continue
			}
			if bound, ok := binder.tryBinding(lit, name.fact, name); ok {
				bound.literalIndex = literalIndex
				bound.score = score
				if bound.matchesUnit {
					bound.score++
				}
				all = append(all, bound)
			}
		}
	}
	return all
}

// followsOtherName reports whether lit is the complement of a numeric fact other than fact, as in
// "the price is 5% tax".
func (binder *literalBinder) followsOtherName(fact *kb.Fact, lit literal) bool {
	if !binder.tokenAt(lit.from-1).isOneOf(copulas) || lit.from < 2 {
		return false
	}
	owner := binder.owners[lit.from-2]
	return owner != nil && owner != fact && getValueKind(owner) == value.Number
}

// confirmsNumeral reports whether name shows that the weak numeral lit is a number: name names the
// fact just before it, or is the noun that it counts, as in "三个孩子".
func (binder *literalBinder) confirmsNumeral(name mention, lit literal) bool {
	counts := isCountFact(name.fact) && name.isFullMatch()
	if next := binder.tokenAt(lit.to); !name.fact.IsQuestion() || name.to <= lit.from && next.isHan && next.role == roleContent && !next.isOneOf(measureWords) { // as in 一共
		return false
	}
	return name.wordCount >= 1 && binder.measureGap(name.span, lit.span) < 0.3 && (binder.tokens[lit.from].role != roleStopWord || counts && binder.tokens[lit.from].isHan) && (name.to <= lit.from || counts)
}

// resolveSharedNames flattens named, which is indexed by literal, and resolves each name that
// lies between two literals which could both be its value. The ends of the sequence decide:
// names lead in "rent 5 deposit 9", and trail in "5 rent 9 deposit".
func (binder *literalBinder) resolveSharedNames(named [][]binding) (all []binding) {
	type side struct {
		name  span
		leads bool
	}
	claimed := map[side]bool{}
	for _, bound := range slices.Concat(named...) {
		claimed[side{bound.nameMention.span, bound.isNameFirst()}] = true
	}
	isContested := func(bound binding) bool { return claimed[side{bound.nameMention.span, !bound.isNameFirst()}] }
	// These are true at i+1 if literal i has a name on that side that its neighbor does not need.
	hasLeadingName, hasTrailingName := make([]bool, len(named)+2), make([]bool, len(named)+2)
	for i := range named {
		j := len(named) - 1 - i
		hasLeadingName[i+1] = slices.ContainsFunc(named[i], func(bound binding) bool { return bound.isNameFirst() && (!isContested(bound) || hasLeadingName[i]) })
		hasTrailingName[j+1] = slices.ContainsFunc(named[j], func(bound binding) bool { return !bound.isNameFirst() && (!isContested(bound) || hasTrailingName[j+2]) })
	}
	for i, bindings := range named {
		bindings = slices.DeleteFunc(slices.Clone(bindings), func(bound binding) bool {
			if bound.isNameFirst() {
				return isContested(bound) && !hasLeadingName[i] && (hasTrailingName[i+1] || binder.isAdjunctMarker(bound.nameMention.to) && bound.fact.Type.Kind == value.Number)
			}
			return isContested(bound) && hasLeadingName[i+1] && !hasTrailingName[i+2]
		})
		if !binder.isBetweenTwoNames(bindings) {
			all = append(all, bindings...)
		}
	}
	return all
}

// isBetweenTwoNames reports whether bindings attach one amount to different facts directly on
// each side, as in "deposit £600 rent unpaid".
func (binder *literalBinder) isBetweenTwoNames(bindings []binding) bool {
	findAdjacent := func(leads bool) int {
		return slices.IndexFunc(bindings, func(bound binding) bool {
			full := bound.nameMention.isFullMatch() || binder.tokens[bound.nameMention.from].isHan && bound.nameMention.wordCount >= 1 && !bound.nameMention.isQuestion
			return bound.isNameFirst() == leads && bound.matchesUnit && bound.fact.Type.Kind == value.Number && full && binder.measureGap(bound.nameMention.span, bound.tokens) == 0
		})
	}
	leading, trailing := findAdjacent(true), findAdjacent(false)
	return leading >= 0 && trailing >= 0 && bindings[leading].fact != bindings[trailing].fact && binder.tokenAt(binder.skipStopWords(bindings[trailing].nameMention.to, 1)).role != roleLiteral
}

// isExplicitOverride reports whether number directly follows name, which names a derived fact and
// nothing else. The first goal is excluded, because it is what the user is asking for.
func (binder *literalBinder) isExplicitOverride(name mention, number span) bool {
	shared := slices.ContainsFunc(binder.owners[max(0, name.from-1):name.to], func(fact *kb.Fact) bool { return fact != nil && fact != name.fact })
	return !shared && !binder.isShadowedByQuestion(name) && name.fact != binder.Base.Goals[0] && binder.measureGap(name.span, number) < 0.35 && !binder.isAdjunctMarker(number.from-1)
}

// findPhraseStart returns the token index of the nearest earlier mention that completes name's
// phrase, as in "petals 4 cm long", or -1.
func (binder *literalBinder) findPhraseStart(name mention) int {
	start := -1
	for _, other := range binder.mentionsByFact[name.fact] {
		if other.phrase == name.phrase && other.to <= name.from && !name.isFullMatch() && !other.isFullMatch() && binder.tokens[other.from].key != binder.tokens[name.from].key && other.coverage+name.coverage > 0.999 {
			start = max(start, other.from)
		}
	}
	return start
}

// isCompletedEarlier reports whether the words that name lacks all occur before it, as "nitrogen" does
// in "nitrogen 75, efficiency 35%".
func (s *sentence) isCompletedEarlier(name mention) bool {
	return !name.isFullMatch() && !name.isQuestion && name.wordCount >= 1 && !slices.ContainsFunc(name.tokens, func(word token) bool {
		return !slices.ContainsFunc(s.tokens[:name.to], func(earlier token) bool { return earlier.key == word.key })
	})
}

// isFalseAttachment reports whether name is adjacent to lit but does not name it: "not bought on
// X", "booked on X for departure", "X of the deposit", "rent and deposit are X and Y".
func (binder *literalBinder) isFalseAttachment(name mention, lit literal, tokens span) bool {
	if name.from > lit.from {
		isTenure := binder.tokenAt(tokens.to).key == "with" && isTimeUnit(binder.units[name.fact].In(value.English)) // as in "six years with the firm"
		if !isTenure && binder.getSegment(name.from).span != binder.getSegment(lit.from).span {
			return true
		}
		partOf := binder.tokenAt(tokens.to).key == "of" && binder.tokenAt(tokens.to+1).isOneOf(" the my our his her their ") && name.fact.IsMoney()
		return partOf || lit.kind == value.Date && binder.tokenAt(lit.from-1).key == "on" && binder.tokenAt(lit.from-2).role == roleContent
	}
	isAnd := func(i int) bool { return binder.tokenAt(i).role == roleAnd || binder.tokenAt(i).key == "和" }
	and := name.from - 1
	if binder.tokenAt(and).role == roleStopWord && !isAnd(and) {
		and--
	}
	paired := isAnd(and) && binder.tokenAt(and-1).role == roleContent && !binder.isUnitEnd(binder.tokenAt(and-1)) && isAnd(tokens.to) && binder.tokenAt(tokens.to+1).role == roleLiteral
	return paired || !name.isNegative && slices.ContainsFunc(binder.tokens[max(0, name.from-1):lit.from], func(word token) bool { return word.role == roleNegation })
}

// hasOtherCompound reports whether the best name of fact before the number lit, in its segment, is
// part of the name of something else.
func (binder *literalBinder) hasOtherCompound(fact *kb.Fact, lit literal) bool {
	if lit.kind != value.Number {
		return false
	}
	start := binder.getSegment(lit.from).from
	for _, previous := range binder.literals {
		if previous.to <= lit.from && !previous.isWeakNumeral {
			start = max(start, previous.to)
		}
	}
	index := slices.IndexFunc(binder.mentionsByFact[fact], func(name mention) bool {
		return name.option < 0 && (!name.isQuestion || name.skipPenalty == 0) && name.from >= start && name.to <= lit.from && name.wordCount >= 1 && binder.isUnclaimed(name)
	})
	return index >= 0 && binder.isInOtherCompound(binder.mentionsByFact[fact][index])
}

// isInOtherCompound reports whether name forms a compound with a noun that the base
// never uses: "soil temperature" and "loan fee" are not the temperature and the loan.
func (binder *literalBinder) isInOtherCompound(name mention) bool {
	if !binder.tokens[name.from].isContent() {
		return false
	}
	if binder.tokens[name.from].isHan {
		return name.skipPenalty > 0 || name.verbatimLength == 0 && binder.isUnknownCharacter(name.from-1) && name.wordCount <= 1 && !slices.ContainsFunc(binder.mentionsByStart[name.from], func(other mention) bool { return other.fact == name.fact && other.verbatimLength > 0 })
	}
	isModified := binder.isUnknownNoun(name.from-1) && binder.tokens[name.from-1].to+1 == binder.tokens[name.from].from && binder.tokenAt(name.from-2).isOneOf(determiners)
	return isModified || binder.isCompoundHead(name.to)
}

// measureNameGap is measureGap for a name and a literal. A consumed choice between them counts
// little, as in "entered the half marathon on", and "and" makes the gap infinite.
func (binder *literalBinder) measureNameGap(first, second span) float64 {
	gap := binder.measureGap(first, second)
	for i := min(first.to, second.to); i < max(first.from, second.from); i++ {
		word := binder.tokens[i]
		if word.role == roleAnd && word.key != "with" {
			return infiniteGap
		}
		if binder.consumed[i] && word.role != roleStopWord {
			gap -= 0.75 * word.wordCount()
		}
	}
	return gap
}

// includeStartOfChange extends tokens, the B of "from A to B", back to "from".
func (s *sentence) includeStartOfChange(tokens span) span {
	for _, previous := range s.literals {
		isAdjacent := previous.to <= tokens.from && s.measureGap(previous.span, tokens) < 1
		if isAdjacent && s.isStartOfChange(previous.span) {
			return span{previous.from - 1, tokens.to}
		}
	}
	return tokens
}

// scoreProximity scores name as the name of lit's fact, where quantity is lit with its unit. It
// returns 0 if name is too weak or too far away.
func (binder *literalBinder) scoreProximity(lit literal, quantity amount, name mention) float64 {
	if !binder.isUnclaimed(name) || (name.isQuestion || !name.isFullMatch() && name.from > lit.from && !binder.tokens[name.from].isHan) && binder.hasOnlyTitleWords(name) || name.from < lit.to && name.to > quantity.tokens.from || name.from > quantity.tokens.from && name.to <= quantity.tokens.to || binder.isFalseAttachment(name, lit, quantity.tokens) {
		return 0
	}
	if name.isQuestion && binder.hasOnlyQualifiers(name) {
		return 0
	}
	gap, maxGap := binder.measureNameGap(name.span, binder.includeStartOfChange(quantity.tokens)), 1.45
	if name.from > quantity.tokens.from && !quantity.matchesUnit {
		maxGap = 0.35
	}
	if name.from == quantity.tokens.to {
		if phraseStart := binder.findPhraseStart(name); phraseStart >= 0 {
			name.strength = 1 + 4/float64(name.from-phraseStart)
		}
	}
	if binder.isCompletedEarlier(name) {
		name.strength += 0.3
	}
	isConfident := name.isFullMatch() || name.fact.IsQuestion() && (name.strength >= 0.45 && name.wordCount >= 1 || (quantity.matchesUnit || binder.tokens[name.from].isHan && name.wordCount >= 1 && !name.isQuestion) && name.strength >= 0.2 && gap < 0.5)
	if !isConfident || gap > maxGap || !name.fact.IsQuestion() && !binder.isExplicitOverride(name, quantity.tokens) {
		return 0
	}
	score := (1 + name.strength + name.coverage) / (1 + name.skipPenalty) / (1 + gap)
	switch {
	case name.from < quantity.tokens.from:
		return score
	case gap == 0 && name.fact.IsAsked && lit.kind == value.Number && binder.tokenAt(binder.skipStopWords(name.to, 1)).role != roleLiteral: // as in "3 adults"
		return 1.3 * score
	}
	return 0.6 * score
}
