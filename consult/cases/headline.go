package cases

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb/value"
)

// headlineToken matches a number or a single letter.
var headlineToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(-[\p{Sc}]?)?\d+(,\d{3})*(\.\d+)?|\pL`)
})

// isSameHeadline reports whether a headline from format 1 and a recomputed one state the
// same value of some kind. Case, punctuation, digit grouping, decimal places and the
// wording around a number may all differ between versions of idss, and are ignored.
func isSameHeadline(saved, recomputed value.LocalizedText, kind value.Kind) bool {
	savedText, recomputedText := saved[value.English], recomputed[value.English]
	if savedText == "" || recomputedText == "" {
		return savedText == recomputedText
	}
	savedTokens, recomputedTokens := tokenizeHeadline(savedText, kind), tokenizeHeadline(recomputedText, kind)
	if strings.HasSuffix(savedText, "…") && strings.HasSuffix(recomputedText, "…") {
		completeCount := max(0, min(len(savedTokens), len(recomputedTokens))-1)
		savedTokens, recomputedTokens = savedTokens[:completeCount], recomputedTokens[:completeCount]
	}
	return slices.EqualFunc(savedTokens, recomputedTokens, isSameToken)
}

// tokenizeHeadline splits headline into numbers and single letters. It omits the letters if
// kind is Number.
func tokenizeHeadline(headline string, kind value.Kind) (tokens []string) {
	for _, token := range headlineToken().FindAllString(strings.ToLower(headline), -1) {
		number := strings.Map(keepNumberRune, token)
		if number != "" {
			tokens = append(tokens, number)
		} else if kind != value.Number {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// keepNumberRune is a strings.Map function that deletes all but digits, minus signs and
// decimal points.
func keepNumberRune(r rune) rune {
	if strings.ContainsRune("-.0123456789", r) {
		return r
	}
	return -1
}

// isSameToken compares numbers by value. A number with a fraction also equals one that
// rounds to it. An integer does not, because it may be exact.
func isSameToken(a, b string) bool {
	numberA, isNumberA := new(big.Rat).SetString(a)
	numberB, isNumberB := new(big.Rat).SetString(b)
	if !isNumberA || !isNumberB {
		return a == b
	}
	_, fractionA, _ := strings.Cut(a, ".")
	_, fractionB, _ := strings.Cut(b, ".")
	decimalPlaces := min(len(fractionA), len(fractionB))
	if decimalPlaces == 0 {
		return numberA.Cmp(numberB) == 0
	}
	return numberA.FloatString(decimalPlaces) == numberB.FloatString(decimalPlaces)
}
