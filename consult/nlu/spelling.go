package nlu

import (
	"slices"
	"strings"

	"idss/kb/typo"
)

// irregularForms maps each word that suffix stripping cannot handle to its base form.
var irregularForms = map[string]string{
	"length": "long", "width": "wide", "depth": "deep", "weight": "weigh", "aged": "age",
	"children": "child", "people": "person", "bought": "buy", "sold": "sell",
	"burnt": "burn", "grew": "grow", "grown": "grow", "held": "hold", "sent": "send",
}

// stemWord strips common suffixes from an English word, so that its inflections compare equal.
func stemWord(word string) string {
	trimSuffix := func(minLength int, endings ...string) {
		for _, ending := range endings {
			if remaining, ok := strings.CutSuffix(word, ending); ok && len(remaining) >= minLength {
				word = remaining
				return
			}
		}
	}
	trimSuffix(4, "us")
	if !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		trimSuffix(3, "s")
	}
	if regular, ok := irregularForms[word]; ok {
		word = regular
	}
	trimSuffix(4, "ly", "ness", "ity", "ful", "ure")
	trimSuffix(3, "ing", "ed", "ion", "ment", "able", "est")
	trimSuffix(3, "e")
	trimSuffix(3, "y", "i")
	if length := len(word); length > 3 && word[length-1] == word[length-2] && word[length-1] >= 'a' && word[length-1] <= 'z' {
		word = word[:length-1]
	}
	return strings.ReplaceAll(word, "iz", "is")
}

// A vocabulary is the set of non-Chinese words that some bases use.
type vocabulary struct {
	stems      map[string]string // by word
	knownStems map[string]bool   // by stem
}

func (v vocabulary) addWords(stems map[string]string) {
	for word, stem := range stems {
		v.stems[word] = stem
		v.knownStems[stem] = true
	}
}

// collectStems adds each non-Chinese content word of s to stems, with its stem.
func (s *sentence) collectStems(stems map[string]string) {
	for _, word := range s.tokens {
		if !word.isHan && word.role == roleContent {
			stems[s.getWord(word)] = word.key
		}
	}
}

// correctSpelling corrects the tokens of input in place. It joins "green house" into "greenhouse",
// and replaces an unknown word that is a typo of exactly one known word.
func (v vocabulary) correctSpelling(input *sentence) {
	for i := 0; i < len(input.tokens); i++ {
		word, next := &input.tokens[i], input.tokenAt(i+1)
		if word.isHan || word.role != roleContent {
			continue
		}
		joined, twoWords := stemWord(input.getWord(*word)+input.getWord(next)), v.knownStems[word.key] && v.knownStems[next.key]
		if next.role == roleContent && v.knownStems[joined] && joined != word.key && !twoWords {
			word.key = joined
			word.to = next.to
			input.tokens = slices.Delete(input.tokens, i+1, i+2)
		} else if !v.knownStems[word.key] {
			word.key = v.findCorrection(input.getWord(*word), word.key, next.role == roleLiteral)
		}
	}
}

// findCorrection returns the stem of the only known word of which typed is a typo, or else
// originalKey. If precedesNumber is true, typed may also be an abbreviation, as in "temp 38".
func (v vocabulary) findCorrection(typed, originalKey string, precedesNumber bool) string {
	found := originalKey
	for word, key := range v.stems {
		short := precedesNumber && len(typed) >= 3 && len(word) >= len(typed)+4 && strings.HasPrefix(word, typed)
		if !short && !typo.IsSingleEdit(typed, word) || key == found {
			continue
		}
		if found != originalKey {
			return originalKey
		}
		found = key
	}
	return found
}
