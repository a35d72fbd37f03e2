package nlu

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/value"
)

// The weight of a term, by where it occurs in a base.
const (
	titleWeight = 3.0
	labelWeight = 1.5
	proseWeight = 1.0
	// fullMatchBoost multiplies the weight if the sentence contains an entire title, label or
	// alias.
	fullMatchBoost = 1.25
)

const maxCandidates = 5

// A baseIndex holds the searchable terms of every available base.
type baseIndex struct {
	bases      []indexedBase
	vocabulary vocabulary
}

type indexedBase struct {
	*kb.Base
	texts []weightedTerms
	stems map[string]string // by word
	// loadProgram loads the whole base on its first call.
	loadProgram func() (*infer.Program, error)
}

// weightedTerms holds the terms of one title, label or question.
type weightedTerms struct {
	terms  []string
	weight float64
}

// buildIndex indexes the bases in dir and then those in library, so that a user's copy wins a
// tie with the bundled original.
func buildIndex(library session.Library, dir string) baseIndex {
	sourceRoots := slices.Concat(library.ListRootsIn(dir), library.ListRoots())
	bases := make([]indexedBase, len(sourceRoots))
	var group sync.WaitGroup
	semaphore := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, sourceRoot := range sourceRoots {
		semaphore <- struct{}{}
		group.Go(func() {
			defer func() { <-semaphore }()
			if base := load.LoadOutline(sourceRoot); base != nil && base.Root != nil {
				bases[i] = indexBase(base)
			}
		})
	}
	group.Wait()
	return newBaseIndex(slices.DeleteFunc(bases, func(indexed indexedBase) bool { return indexed.Base == nil }))
}

func newBaseIndex(bases []indexedBase) baseIndex {
	index := baseIndex{bases: bases, vocabulary: vocabulary{map[string]string{}, map[string]bool{}}}
	for _, indexed := range index.bases {
		index.vocabulary.addWords(indexed.stems)
	}
	return index
}

// indexBase extracts the weighted terms of base, and the stems of its words.
func indexBase(base *kb.Base) indexedBase {
	indexed := indexedBase{Base: base, stems: map[string]string{}}
	indexed.loadProgram = sync.OnceValues(func() (*infer.Program, error) { return session.Load(base.SourceRoot) })
	addTexts := func(weight float64, texts ...string) {
		for _, text := range texts {
			tokenized, weighted := tokenize(text), weightedTerms{weight: weight}
			tokenized.forEachTerm(func(term string, _ span) { weighted.terms = append(weighted.terms, term) })
			indexed.texts = append(indexed.texts, weighted)
			tokenized.collectStems(indexed.stems)
		}
	}
	addTexts(titleWeight, listTitleTexts(base)...)
	addTexts(proseWeight, base.About[:]...)
	isOperand := findDeriveOperands(base)
	for _, fact := range base.Facts {
		if fact.IsHidden || fact.IsMetadata || isOperand[fact] {
			continue
		}
		addTexts(proseWeight, fact.Ask.LocalizedText[:]...)
		addTexts(labelWeight, fact.ListNames()...)
		for _, option := range getOptions(fact) {
			addTexts(labelWeight, option.ListSpellings()...)
		}
	}
	return indexed
}

// A candidate is a base that shares terms with a sentence.
type candidate struct {
	base  indexedBase
	score float64
	// margin is score minus the threshold for a match.
	margin           float64
	matchesTitle     bool    // the sentence has a word of the base's title or aliases
	unknownWordCount float64 // words of the sentence that the base lacks
}

// rankCandidates returns the bases that best match input, in descending order of score.
func rankCandidates(bases []indexedBase, input *sentence) []candidate {
	queryTerms := map[string]bool{}
	input.forEachTerm(func(term string, _ span) { queryTerms[term] = true })
	weights, frequencies := make([]map[string]float64, len(bases)), map[string]float64{}
	for i, base := range bases {
		weights[i] = base.getTermWeights(queryTerms)
		for term, weight := range weights[i] {
			frequencies[term] += weight / titleWeight
		}
	}
	var all []candidate
	for i, base := range bases {
		if scored := scoreCandidate(base, input, weights[i], frequencies); scored.score > 0 {
			all = append(all, scored)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for i, scored := range all {
		if i == maxCandidates || scored.score < candidateRatio*all[0].score {
			return all[:i]
		}
	}
	return all
}

// scoreCandidate scores base for input. Each token counts once, with the weight of its best term,
// discounted by that term's frequency across bases.
func scoreCandidate(base indexedBase, input *sentence, weights, frequencies map[string]float64) candidate {
	best, seen := make([]float64, len(input.tokens)), map[string]bool{}
	input.forEachTerm(func(term string, tokens span) {
		weight := weights[term] / math.Sqrt(max(1, frequencies[term]))
		if seen[term] {
			weight /= 10
		}
		for i := tokens.from; i < tokens.to; i++ {
			best[i] = max(best[i], weight)
			seen[term] = true
		}
	})
	scored, whole := candidate{base: base}, segment{qualifiers: input.qualifiers}
	for i, word := range input.tokens {
		if word.isHan && slices.Contains(base.Aliases, word.key) { // a single character counts as a word if it is an alias
			best[i] = max(best[i], 2*titleWeight)
		}
		if input.isTimeQualifier(i) { // "previously" suits every base
			continue
		}
		scored.score += best[i] * word.wordCount()
		if best[i] == 0 && word.role == roleContent && !whole.isQualifier(i) && !input.isUnitEnd(word) {
			scored.unknownWordCount += word.wordCount()
		}
	}
	scored.margin = scored.score - minScore - unknownWordPenalty*math.Sqrt(scored.unknownWordCount)
	for _, weight := range weights {
		scored.matchesTitle = scored.matchesTitle || weight >= titleWeight
	}
	return scored
}

// getTermWeights returns the highest weight in this base of each of queryTerms that it
// contains.
func (indexed indexedBase) getTermWeights(queryTerms map[string]bool) map[string]float64 {
	weights := map[string]float64{}
	for _, weighted := range indexed.texts {
		weight := weighted.weight
		if !slices.ContainsFunc(weighted.terms, func(term string) bool { return !queryTerms[term] }) {
			weight *= fullMatchBoost
		}
		for _, term := range weighted.terms {
			if queryTerms[term] {
				weights[term] = max(weights[term], weight)
			}
		}
	}
	return weights
}

// listTitleTexts returns the name, titles and aliases of base.
func listTitleTexts(base *kb.Base) []string {
	return slices.Concat([]string{base.Name}, base.Title[:], base.Aliases)
}

// getValueType returns the type of fact's values. For an uncertain fact, that is the type of
// its candidate values.
func getValueType(fact *kb.Fact) value.Type { return *cmp.Or(fact.HypothesisType, &fact.Type) }

// getOptions returns the choices of fact or of its items, or nil.
func getOptions(fact *kb.Fact) []value.Option {
	if itemType := getValueType(fact).ItemType(); itemType.Kind == value.Choice {
		return itemType.Enum.Options
	}
	return nil
}
