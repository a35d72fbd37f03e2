package nlu

import "slices"

// optionalWords are the function words of an alias that a sentence may omit.
const optionalWords = " a an the s is are 的 了 是 着 "

// listFunctionWords returns the keys in all, the tokens of the alias p, that p.tokens omits and a
// sentence must have. Only an alias of one word, or an ordered one, needs any.
func (p *phrase) listFunctionWords(all []token) (keys []string) {
	wordCount := 0.0
	for _, word := range p.tokens {
		wordCount += word.wordCount()
	}
	if wordCount > 1 && !p.isOrdered {
		return nil
	}
	for _, word := range all {
		if !p.hasKey(word.key) && word.role != roleNegation && !word.isOneOf(optionalWords) {
			keys = append(keys, word.key)
		}
	}
	return keys
}

// satisfiesAlias reports whether match, a full match of an alias, has the alias's function words
// within two tokens, and its order if that matters.
func (s *sentence) satisfiesAlias(match mention) bool {
	nearby := s.tokens[max(0, match.from-2):min(match.to+2, len(s.tokens))]
	for _, key := range match.functionWords {
		if !slices.ContainsFunc(nearby, func(word token) bool { return word.key == key }) {
			return false
		}
	}
	return !match.isOrdered || s.isInPhraseOrder(match)
}

// isInPhraseOrder reports whether match has all the words of its phrase, in the same order.
func (s *sentence) isInPhraseOrder(match mention) bool {
	return slices.EqualFunc(match.matched, match.tokens, func(i int, word token) bool { return s.tokens[i].key == word.key })
}
