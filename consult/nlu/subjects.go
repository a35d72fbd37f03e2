package nlu

import (
	"slices"
	"strings"

	"idss/kb/value"
)

// subjectLinks follow a subject: finite verbs and possessive markers, in the format of
// token.isOneOf.
const subjectLinks = " is are was were has have had s 的 是 "

// findSubject returns the noun that part is about: the content words before the first of
// subjectLinks, or before the first name of a fact. Of an English noun phrase it returns
// only the last word.
func (state *parseState) findSubject(part segment) (subject span, found bool) {
	for i := part.from; i < part.to; i++ {
		word := state.tokens[i]
		switch {
		case word.key == "的" && subject.to != i: // as in 他的
		case word.isOneOf(subjectLinks) || subject.to == i && state.startsName(i) && (word.isHan || part.from > 0):
			return subject, subject.to == i && subject.to > subject.from && (!word.isHan || subject.to-subject.from > 1)
		case state.startsLiteral(i), word.role == roleInterrogative, word.isOneOf(prepositions), word.isOneOf(" that which who "):
			return span{}, false
		case word.role != roleContent || part.isQualifier(i) || !word.isHan && !state.isNoun(i) && !state.tokenAt(i+1).isOneOf(subjectLinks) || strings.HasSuffix(state.getWord(word), "ly"):
		case word.isHan && subject.to == i:
			subject.to++
		default:
			subject = span{i, i + 1}
		}
	}
	return span{}, false
}

// startsName reports whether the complete name of a numeric or derived fact starts at the token index.
func (state *parseState) startsName(index int) bool {
	return slices.ContainsFunc(state.mentionsByStart[index], func(name mention) bool {
		return name.option < 0 && name.isFullMatch() && name.wordCount >= 1 && (!name.fact.IsQuestion() || getValueKind(name.fact) == value.Number)
	})
}

// isKnownWord reports whether the base uses a word in tokens. Unrelated Chinese words share
// characters, so one character counts only if it is a whole name.
func (state *parseState) isKnownWord(tokens span) bool {
	for i := tokens.from; i < tokens.to; i++ {
		word := state.tokens[i]
		if !word.isHan && state.frequencies[word.key] > 0 || slices.Contains(state.Base.Aliases, word.key) ||
			slices.ContainsFunc(state.mentionsByStart[i], mention.isFullMatch) ||
			word.isHan && i+1 < tokens.to && state.containsText(word.key+state.tokens[i+1].key) {
			return true
		}
	}
	return false
}

// hasDefiniteTitleNoun reports whether part has "the" before a word of the base's title.
func (state *parseState) hasDefiniteTitleNoun(part segment) bool {
	for i := part.from; i+1 < part.to; i++ {
		if state.tokens[i].key == "the" && state.titlePhrase.hasKey(state.tokens[i+1].key) {
			return true
		}
	}
	return false
}

// hasTitleWord reports whether tokens contain a word of the base's title or aliases.
func (state *parseState) hasTitleWord(tokens span) (found bool) {
	state.forEachTerm(func(term string, at span) {
		isTitleTerm := state.titlePhrase.hasKey(term) || state.tokens[at.from].isHan && strings.Contains(state.titlePhrase.text, term)
		found = found || isTitleTerm && at.from >= tokens.from && at.to <= tokens.to
	})
	return found
}

// isNoun reports whether the token at index is an English content word that has no ending of a verb,
// an adjective or an adverb.
func (s *sentence) isNoun(index int) bool {
	word := s.tokenAt(index)
	text := strings.TrimSuffix(s.getWord(word), "ss")
	return word.role == roleContent && !word.isHan && !slices.ContainsFunc(nonNounEndings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

// isUnknownNoun reports whether the token at index is an English noun that the base never uses.
func (state *parseState) isUnknownNoun(index int) bool {
	return state.isNoun(index) && !state.isKnownWord(span{index, index + 1}) && !state.getSegment(index).isQualifier(index) && !state.isUnitEnd(state.tokens[index])
}

// isUnknownCharacter reports whether the token at index is a Chinese content character that the
// base never uses.
func (state *parseState) isUnknownCharacter(index int) bool {
	word := state.tokenAt(index)
	return word.isHan && word.role == roleContent && state.frequencies[word.key] == 0 && !state.getSegment(index).isQualifier(index) && !state.isUnitEnd(word)
}

// startsLiteral reports whether a literal other than an article starts at the token index.
func (s *sentence) startsLiteral(index int) bool {
	return s.tokens[index].role != roleStopWord && slices.ContainsFunc(s.literals, func(lit literal) bool { return lit.from == index })
}

// isCompoundHead reports whether the token at index is an unknown noun that the word before it
// modifies, as in "loan fee". What follows shows that the "rose" of "the rent rose to 5" is a verb.
func (state *parseState) isCompoundHead(index int) bool {
	return state.isUnknownNoun(index) && state.tokenAt(index-1).key != "s" && !state.tokenAt(index+1).isOneOf(" to up down back in a an the ")
}
