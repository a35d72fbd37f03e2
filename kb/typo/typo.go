// Package typo matches misspelled words to known names.
//
// The tolerance depends on the cost of a false match. [FindClosest] is the most tolerant, since it
// only adds a suggestion to an error. [IsSimilar] decides whether there is an error at all.
// [IsSingleEdit] is the strictest, since its caller corrects the word without asking.
package typo

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	maxWordBytes   = 256 // bounds the quadratic cost of an edit distance
	minPrefixBytes = 3
	maxListedNames = 12
)

// FindClosest returns the element of names with the least edit distance to word, ignoring case.
// If none is within about half the length of word, it returns the first name that is a prefix of
// word or starts with it, or else "".
func FindClosest(word string, names []string) string {
	if len(word) > maxWordBytes {
		return ""
	}
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	closest := ""
	maxDistance := max(length/2, min(length-1, 2), 1)
	for _, name := range names {
		lowerName := strings.ToLower(name)
		if distance, ok := computeDistance(word, lowerName, maxDistance); ok {
			closest = name
			maxDistance = distance - 1
		} else if closest == "" && isEitherPrefix(word, lowerName) {
			closest = name
		}
	}
	return closest
}

// FormatSuggestion returns the suffix for an error about the unknown name word: the closest of
// names, or else all of them if there are at most 12.
func FormatSuggestion(word string, names []string) string {
	if closest := FindClosest(word, names); closest != "" {
		return fmt.Sprintf("; did you mean %q?", closest)
	}
	if len(names) == 0 || len(names) > maxListedNames {
		return ""
	}
	return "; expected one of " + strings.Join(names, ", ")
}

// IsSimilar reports whether the edit distance from word to name is at most about a third of the
// length of name.
func IsSimilar(word, name string) bool {
	_, ok := computeDistance(word, name, (utf8.RuneCountInString(name)+1)/3)
	return ok
}

// IsSingleEdit reports whether word is the English word name, of five letters or more, with one
// transposition, omission, insertion or vowel substitution. Other substitutions, and edits of the
// first letter, too often produce a real word: "willing" is not "wilting".
func IsSingleEdit(word, name string) bool {
	prefixLength := 0
	for prefixLength < min(len(word), len(name)) && word[prefixLength] == name[prefixLength] {
		prefixLength++
	}
	a, b := word[prefixLength:], name[prefixLength:]
	switch {
	case prefixLength == 0 || len(name) < 5:
		return false
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]:
		return true
	case len(name) < 6 || a == "" || b == "": // a different ending makes a different word
		return false
	}
	areVowels := strings.Trim(a[:1]+b[:1], "aeiouy") == ""
	return a[1:] == b || a == b[1:] || areVowels && len(name) > 6 && a[1:] == b[1:]
}

// computeDistance returns the Levenshtein distance between a and b, in runes. ok is false if it
// exceeds maxDistance.
func computeDistance(a, b string, maxDistance int) (distance int, ok bool) {
	lengthDifference := utf8.RuneCountInString(a) - utf8.RuneCountInString(b)
	if max(lengthDifference, -lengthDifference) > maxDistance {
		return 0, false
	}
	distance = levenshtein.ComputeDistance(a, b)
	return distance, distance <= maxDistance
}

// isEitherPrefix reports whether one of a and b is a prefix of the other, and has at least
// minPrefixBytes.
func isEitherPrefix(a, b string) bool {
	length := min(len(a), len(b))
	return length >= minPrefixBytes && a[:length] == b[:length]
}
