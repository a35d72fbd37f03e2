package nlu

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// A segment is a part of a clause that makes one statement.
type segment struct {
	span
	qualifiers []qualifier   // those inside the segment
	kinds      qualifierKind // the union of their kinds
	// exclusions are the qualifiers, of this segment or of another, that tie it to something other
	// than the present case.
	exclusions []qualifier
}

func (part segment) has(kinds qualifierKind) bool { return part.kinds&kinds != 0 }

// A scopeResolver finds the segments of a sentence and the scope of each qualifier.
type scopeResolver struct{ *parseState }

// resolveScopes fills state.segments, with their exclusions.
func resolveScopes(state *parseState) {
	resolver := &scopeResolver{parseState: state}
	resolver.splitSegments(slices.DeleteFunc(slices.Clone(state.qualifiers), resolver.isPartOfName))
	for i := range resolver.segments {
		resolver.classifySubject(&resolver.segments[i])
	}
	for i, part := range resolver.segments {
		for _, word := range part.qualifiers {
			scope := resolver.findScope(i, word)
			for j := scope.from; j < scope.to; j++ {
				resolver.segments[j].exclusions = append(resolver.segments[j].exclusions, word)
			}
		}
	}
}

// isPartOfName reports whether word belongs to the name of a fact or a choice, as "other" does in
// "other sites open".
func (resolver *scopeResolver) isPartOfName(word qualifier) bool {
	return word.kind&(otherTime|otherInstance|otherParty) != 0 && slices.ContainsFunc(resolver.mentions, func(match mention) bool {
		isAdjacent := match.from <= word.to && match.to >= word.from && (match.from < word.from || match.to > word.to)
		isName := word.kind == otherParty && match.span == word.span
		return (isAdjacent || isName) && match.fact.IsAsked && !match.isQuestion && match.coverage > 0.6 && strings.Contains(match.text, word.text)
	})
}

// splitSegments fills resolver.segments. A segment starts at a clause break, a conjunction, a bracket,
// a dash, a comparison, and a request or "now" that follows another statement.
func (resolver *scopeResolver) splitSegments(qualifiers []qualifier) {
	resolver.segments = []segment{{}}
	for i, word := range resolver.tokens {
		var current qualifier
		if len(qualifiers) > 0 && qualifiers[0].from == i {
			current, qualifiers = qualifiers[0], qualifiers[1:]
		}
		last := &resolver.segments[len(resolver.segments)-1]
		isPunctuated := strings.ContainsAny(resolver.lower[resolver.tokenAt(i-1).to:word.from], "()—–")
		startsStatement := current.kind&(comparison|contrast) != 0 ||
			current.kind&presentTime != 0 && last.has(otherTime|pastTense) ||
			current.kind&request != 0 && (last.has(otherTime|otherInstance|presentTense) && !word.isHan || resolver.hasLiteral(last.span))
		if word.role == roleClauseBreak || word.role == roleAnd || word.key == "whose" || isPunctuated || startsStatement {
			if resolver.hasStatement(*last) {
				resolver.segments = append(resolver.segments, segment{span: span{i, i}})
				last = &resolver.segments[len(resolver.segments)-1]
			}
		}
		last.to = i + 1
		if current.kind != 0 {
			last.qualifiers = append(last.qualifiers, current)
			last.kinds |= current.kind
		}
	}
}

// hasStatement reports whether part has a content word that is not a qualifier. If it has none, as
// in "last year,", it belongs to the segment that follows.
func (resolver *scopeResolver) hasStatement(part segment) bool {
	for i := part.from; i < part.to; i++ {
		if (resolver.tokens[i].isContent() || resolver.tokens[i].role == roleNegation) && !part.isQualifier(i) {
			return true
		}
	}
	return part.has(presentTense | pastTense)
}

func (s *sentence) hasLiteral(tokens span) bool {
	return slices.ContainsFunc(s.tokens[tokens.from:tokens.to], func(word token) bool { return word.role == roleLiteral })
}

func (part segment) isQualifier(index int) bool {
	return slices.ContainsFunc(part.qualifiers, func(word qualifier) bool { return word.from <= index && index < word.to })
}

// classifySubject marks part as about the case if the base knows its subject, and adds an otherParty
// qualifier if the base does not. "My" in "my neighbour" does not refer to the case.
func (resolver *scopeResolver) classifySubject(part *segment) {
	subject, found := resolver.findSubject(*part)
	switch {
	case !found:
		if resolver.hasDefiniteTitleNoun(*part) {
			part.kinds |= ownSubject
		}
	case resolver.isUnknownNoun(subject.from-1) && resolver.tokenAt(subject.from-2).isOneOf(" the its their "): // as in "the parent company"
		part.qualifiers = append(part.qualifiers, qualifier{span: span{subject.from - 1, subject.from}, kind: otherParty})
		part.kinds |= otherParty
	case resolver.titlePhrase.hasKey(resolver.tokens[subject.to-1].key) && !resolver.tokens[subject.from].isHan:
		part.kinds |= ownSubject
	case (!resolver.isKnownWord(subject) || resolver.tokenAt(subject.from).key == "其") && (!part.has(ownSubject) || resolver.tokenAt(subject.to).key == "s" || resolver.namesOtherSubject(*part)):
		part.qualifiers = append(part.qualifiers, qualifier{span: subject, kind: otherParty})
		part.kinds |= otherParty
	}
	if part.has(otherParty | otherInstance) {
		part.kinds &^= ownSubject
	}
}

// namesOtherSubject reports whether the subject of the case is named before part, or is emphasized
// or requests an amount after it. If not, an unknown subject such as "my fern" is that of the case.
func (resolver *scopeResolver) namesOtherSubject(part segment) bool {
	return !part.has(emphasis) && slices.ContainsFunc(resolver.segments, func(other segment) bool {
		return other.from > part.from && (other.has(emphasis) || other.has(ownSubject) && other.has(request) && resolver.hasLiteral(other.span)) || other.from < part.from && resolver.hasTitleWord(other.span)
	})
}

// findScope returns the range of segments that word, in the segment at index, ties to something
// other than the present case.
func (resolver *scopeResolver) findScope(index int, word qualifier) span {
	rest := resolver.segments[index+1:]
	isFollowedBy := func(kinds qualifierKind) bool {
		return slices.ContainsFunc(rest, func(part segment) bool { return part.has(kinds) })
	}
	switch word.kind {
	case comparison:
		return span{index, index + 1}
	case request:
		if slices.ContainsFunc(resolver.facts, func(fact *kb.Fact) bool { return slices.Contains(fact.Aliases, word.text) }) {
			return span{index, index + 1}
		}
	case pastTense:
		if len(rest) > 0 && rest[0].has(presentTime) && !resolver.segments[index].has(presentTime) {
			return span{index, index + 1}
		}
	case otherTime:
		if resolver.segments[index].has(request) && isFuture(word) { // a request is for the future anyway
			break
		}
		return span{resolver.findScopeStart(index), resolver.findScopeEnd(index, presentTime, presentTense|request)}
	case otherInstance:
		return span{index, resolver.findScopeEnd(index, ownSubject|presentTime, request)}
	case otherParty:
		isContrasted := len(rest) > 0 && rest[0].has(contrast) && resolver.hasDefiniteTitleNoun(rest[0])
		// A party that opens the sentence is the subject of the case, unless another subject follows.
		if index > 0 && !resolver.segments[index].has(request) || isFollowedBy(ownSubject) || word.text != "" && (isFollowedBy(thirdPerson) || isContrasted) {
			return span{index, resolver.findScopeEnd(index, ownSubject, request|thirdPerson)}
		}
	}
	return span{}
}

// findScopeStart returns the first segment that an adverbial of time in the segment at index
// qualifies. In "wilting and dry last week" that is the one before.
func (resolver *scopeResolver) findScopeStart(index int) int {
	for index > 0 && resolver.tokens[resolver.segments[index].from].role == roleAnd && !resolver.segments[index].has(pastTense) &&
		!resolver.segments[index-1].has(presentTime|presentTense|request) {
		index--
	}
	return index
}

// findScopeEnd returns the segment at which the scope of a qualifier in the segment at index ends.
// That is the next one that returns to the case with a qualifier of returnKinds. If there is none,
// the scope ends with the clause. A contrast, or a qualifier of stopKinds, always ends it.
func (resolver *scopeResolver) findScopeEnd(index int, returnKinds, stopKinds qualifierKind) int {
	returns := slices.ContainsFunc(resolver.segments[index+1:], func(part segment) bool { return part.has(returnKinds) })
	isParenthetical := strings.Contains(resolver.lower[resolver.tokenAt(resolver.segments[index].from-1).to:resolver.tokens[resolver.segments[index].from].from], "(")
	end := index + 1
	for ; end < len(resolver.segments) && !isParenthetical; end++ {
		part := resolver.segments[end]
		if part.has(returnKinds|stopKinds|contrast) || !returns && resolver.tokens[part.from].role != roleAnd {
			break
		}
	}
	return end
}

// getSegment returns the segment that contains the token at index.
func (state *parseState) getSegment(index int) segment {
	return state.segments[slices.IndexFunc(state.segments, func(part segment) bool { return index < part.to })]
}

// isExcluded reports whether the value at tokens is in the scope of a qualifier that the wording of
// fact does not use. "Last year" excludes a grade, but not "What was its revenue last year?".
func (state *parseState) isExcluded(fact *kb.Fact, tokens span) bool {
	return slices.ContainsFunc(state.getSegment(tokens.from).exclusions, func(word qualifier) bool {
		if word.kind == otherInstance && word.from >= tokens.to && state.tokenAt(word.to).isContent() { // it modifies a later noun
			return false
		}
		if word.kind == request && fact.Type.Kind != value.Number {
			return false
		}
		text := strings.Replace(word.text, "another", "other", 1)
		return text == "" || !state.usesWords(fact, text)
	})
}

// usesWords reports whether a phrase of fact or of its choices contains text.
func (l lexicon) usesWords(fact *kb.Fact, text string) bool {
	return slices.ContainsFunc(l.phrases[fact], func(wording phrase) bool { return wording.containsWords(text) })
}

// hasOnlyQualifiers reports whether every word of match is in a qualifier, as in "last year".
func (state *parseState) hasOnlyQualifiers(match mention) bool {
	return !slices.ContainsFunc(match.matched, func(i int) bool { return !state.isTimeQualifier(i) })
}

// isTimeQualifier reports whether the token at index is part of an otherTime qualifier.
func (s *sentence) isTimeQualifier(index int) bool {
	return slices.ContainsFunc(s.qualifiers, func(word qualifier) bool { return word.kind == otherTime && word.from <= index && index < word.to })
}

// isAnchored reports whether the segment of the token at index says that it is about the present case.
func (state *parseState) isAnchored(index int) bool {
	part := state.getSegment(index)
	return part.has(presentTime|ownSubject) && len(part.exclusions) == 0
}

// isElided reports whether the segment of the token at index omits the name of fact because an
// excluded segment before it has just mentioned fact, as in "grade A last year, but B now".
func (state *parseState) isElided(fact *kb.Fact, index int) bool {
	part := state.getSegment(index)
	if part.from == 0 || !state.isAnchored(index) && !part.has(contrast) {
		return false
	}
	previous := state.getSegment(part.from - 1)
	return len(previous.exclusions) > 0 && slices.ContainsFunc(state.mentionsByFact[fact], func(match mention) bool {
		return match.isFullMatch() && match.from >= previous.from && match.to <= previous.to && !state.isInLongerMention(match, mention.isFullMatch)
	})
}

// isInLongerMention reports whether a mention of another fact, which satisfies isEligible, has
// all the tokens of match and more: "outside address" contains "address".
func (state *parseState) isInLongerMention(match mention, isEligible func(mention) bool) bool {
	return slices.ContainsFunc(state.mentions, func(other mention) bool {
		return other.fact != match.fact && len(other.matched) > len(match.matched) && isEligible(other) &&
			!slices.ContainsFunc(match.matched, func(i int) bool { return !slices.Contains(other.matched, i) })
	})
}
