// Package nlu interprets a sentence as a base, a goal and some answers: intent classification
// and slot filling.
//
// All its domain knowledge comes from the text of the bases: titles, descriptions, labels,
// aliases, questions, units and choices. Its only knowledge of English and Chinese is the
// function words in grammar.go and qualifiers.go.
//
// A sentence is split into tokens: word stems, Chinese characters and literals, which are
// numbers, dates and quoted texts. Typos are corrected. Each base is scored by the terms that
// it shares with the sentence, and rare terms weigh more. The best few are loaded, and in each
// interpretSentence finds the mentions of facts and choices, which claim tokens by rank.
// A literal is bound to the fact that is named next to it, or to the only fact with its unit
// or range.
//
// A value is assigned only on evidence that it belongs to that fact, now, of this subject. The
// sentence is cut into segments, and a qualifier such as "last year" or "my neighbour's" excludes
// the segments in its scope (scope.go). Anything else is reported as unassigned, never guessed.
package nlu

import (
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"idss/consult/session"
	"idss/kb/infer"
)

// MaxSentenceLength is the limit on a sentence, in characters.
const MaxSentenceLength = 1000

// ErrTooLong is returned for a sentence longer than MaxSentenceLength.
var ErrTooLong = errors.New("the sentence is too long")

const (
	maxInterpretations = 3
	// A base is loaded if it scores candidateRatio of the best score, and returned if it reaches
	// alternativeRatio with its answers counted.
	candidateRatio, alternativeRatio = 0.5, 0.85
	answerWeight                     = 1.5
	// A base matches if it scores minScore, plus unknownWordPenalty times the square root of the
	// number of words that it lacks. It needs weakEvidencePenalty more if the interpretation is
	// weak and the sentence has no word of its title.
	minScore, unknownWordPenalty, weakEvidencePenalty = 2.0, 0.6, 0.6
)

// Interpret returns the interpretations of text against the bases in library and in dir, best
// first. It returns several only if they score about equally, and none if no base matches. If
// the best match fails to load, the error holds its diagnostics.
func Interpret(library session.Library, dir, text string) ([]*Interpretation, error) {
	if utf8.RuneCountInString(text) > MaxSentenceLength {
		return nil, ErrTooLong
	}
	return buildIndex(library, dir).interpret(text)
}

// InterpretAmong is like Interpret, for the bases of programs.
func InterpretAmong(programs []*infer.Program, text string) ([]*Interpretation, error) {
	if utf8.RuneCountInString(text) > MaxSentenceLength {
		return nil, ErrTooLong
	}
	bases := make([]indexedBase, len(programs))
	for i, program := range programs {
		bases[i] = indexBase(program.Base)
		bases[i].loadProgram = func() (*infer.Program, error) { return program, nil }
	}
	return newBaseIndex(bases).interpret(text)
}

// interpret returns the interpretations of text that score near the best, in descending order. It
// returns an error only if the clear best candidate does not load.
func (index baseIndex) interpret(text string) (results []*Interpretation, err error) {
	input := parseSentence(text, index.vocabulary)
	for i, scored := range rankCandidates(index.bases, input) {
		program, err := scored.base.loadProgram()
		if err != nil && i == 0 && scored.margin >= 0 {
			return nil, err
		}
		if err != nil {
			continue
		}
		result := interpretSentence(program, input)
		weight := answerWeight * float64(len(result.Answers))
		if result.isWeak && !scored.matchesTitle {
			scored.margin -= weakEvidencePenalty + min(1, scored.unknownWordCount)*weight/2 // among unknown words, a choice may match by accident
		}
		result.score = scored.score + weight
		if scored.margin+weight/2 >= 0 {
			results = append(results, result)
		}
	}
	slices.SortStableFunc(results, func(a, b *Interpretation) int { return cmp.Compare(b.score, a.score) })
	for i, result := range results {
		if i == maxInterpretations || result.score < alternativeRatio*results[0].score {
			return results[:i], nil
		}
	}
	return results, nil
}
