package nlu

import (
	"slices"
	"strings"
	"unicode/utf8"

	"idss/kb"
	"idss/kb/value"
)

// A phrase is one tokenized name, label, alias or question of a fact or of one of its choices.
type phrase struct {
	fact   *kb.Fact
	option int    // the choice's index, or -1 for the fact itself
	text   string // in lower case
	tokens []token
	// isQuestion is true for the fact's question, which a sentence usually repeats only in part.
	isQuestion     bool
	isAlias        bool // an alias matches only in full
	isNegative     bool
	hasConjunction bool   // contains "and"
	particle       string // the "in" that distinguishes "check in" from "check out"
	// functionWords holds the keys that a short or ordered alias needs besides its tokens, such as the
	// "very" of "very risky".
	functionWords []string
	isOrdered     bool // the tokens match only in their order
}

// newPhrase tokenizes text, keeping only its content words and bounds.
func newPhrase(fact *kb.Fact, option int, text string) phrase {
	result := phrase{fact: fact, option: option}
	if option >= 0 {
		result.isAlias = slices.Contains(getOptions(fact)[option].Aliases, text)
	} else if fact != nil {
		result.isAlias = slices.Contains(fact.Aliases, text)
	}
	if len(text) == 1 {
		text = "(" + strings.ToUpper(text) // a letter, not an article
	}
	tokenized := tokenize(text)
	all := tokenized.tokens
	result.text = tokenized.lower
	for i, word := range all {
		result.hasConjunction = result.hasConjunction || word.role == roleAnd
		if word.isOneOf(verbParticles) && tokenized.tokenAt(i-1).role == roleContent {
			result.particle = word.key
		}
		result.isNegative = result.isNegative || word.role == roleNegation
		if word.isContent() || word.role == roleBound || result.isAlias && word.isOneOf(distributives) {
			result.tokens = append(result.tokens, word)
		}
	}
	if result.tokens == nil && (option >= 0 || result.isAlias) { // such as "None", or the alias "want"
		result.tokens = all
		result.isNegative = false
	}
	result.isOrdered = result.isAlias && option >= 0 && isWhoQuestion(fact)
	if result.isAlias {
		result.functionWords = result.listFunctionWords(all)
	}
	return result
}

func (p *phrase) hasKey(key string) bool {
	return slices.ContainsFunc(p.tokens, func(word token) bool { return word.key == key })
}

// containsWords reports whether p contains text, as whole words if it is English.
func (p *phrase) containsWords(text string) bool {
	if text[0] >= utf8.RuneSelf {
		return strings.Contains(p.text, text)
	}
	return strings.Contains(" "+strings.Join(strings.FieldsFunc(p.text, func(char rune) bool { return !isLetter(char) }), " ")+" ", " "+text+" ")
}

// collectPhrases returns all the phrases for fact and its choices.
func collectPhrases(fact *kb.Fact) (phrases []phrase) {
	for _, name := range fact.ListNames() {
		for _, text := range splitAlternatives(name) {
			phrases = append(phrases, newPhrase(fact, -1, text))
		}
	}
	for _, text := range fact.Ask.LocalizedText {
		wording := newPhrase(fact, -1, text)
		wording.isQuestion = true
		wording.isNegative = false
		phrases = append(phrases, wording)
	}
	for i, choice := range getOptions(fact) {
		for _, text := range choice.ListSpellings() {
			phrases = append(phrases, newPhrase(fact, i, text))
			if digits := convertNumeral(strings.ToLower(text)); digits != strings.ToLower(text) && text != choice.Name {
				phrases = append(phrases, newPhrase(fact, i, digits))
			}
			if parts := splitAlternatives(text); len(parts) == 2 && isSingleWord(parts[0]) && isSingleWord(parts[1]) {
				phrases = append(phrases, newPhrase(fact, i, parts[0]), newPhrase(fact, i, parts[1]))
			}
		}
	}
	return phrases
}

// splitAlternatives splits a text such as "insects or webs" into its alternatives.
func splitAlternatives(text string) []string {
	return strings.Split(strings.ReplaceAll(text, " or ", "或"), "或")
}

// isSingleWord reports whether text is one token, or two that begin with a Chinese character.
func isSingleWord(text string) bool {
	tokens := tokenize(text).tokens
	return len(tokens) == 1 || len(tokens) == 2 && tokens[0].isHan
}

// A mention is a span of the sentence that matches some of a phrase's words.
type mention struct {
	*phrase
	span
	matched []int // token indexes
	// wordCount measures the matched words, and skipPenalty the unmatched Chinese characters
	// between them.
	wordCount, skipPenalty float64
	// strength is the sum of the matched words' weights, and coverage is its ratio to the weight
	// of the whole phrase.
	strength, coverage float64
	// verbatimLength is the length of the phrase if the sentence contains it exactly, and
	// otherwise 0.
	verbatimLength int
}

func (m mention) isFullMatch() bool { return m.coverage > 0.999 }

// computeRank returns the score that orders mentions which compete for tokens. Higher wins.
func (m mention) computeRank() float64 { return m.wordCount*m.coverage + m.strength/10 - m.skipPenalty }

// A lexicon holds the phrases of one base, and the weighted number of facts that use each
// word.
type lexicon struct {
	facts   []*kb.Fact
	phrases map[*kb.Fact][]phrase
	units   map[*kb.Fact]value.LocalizedText // results of inferUnit
	bands   map[*kb.Fact][]band              // results of listBands
	// isOperand marks the facts that only a "derive" needs. A number is bound to one only by name.
	isOperand   map[*kb.Fact]bool
	frequencies map[string]float64
	titlePhrase phrase // all the words of the base's title and aliases
}

// newLexicon collects the phrases and units of the visible root facts of base. A word's frequency
// weighs the title most and derived facts least.
func newLexicon(base *kb.Base) lexicon {
	result := lexicon{phrases: map[*kb.Fact][]phrase{}, units: map[*kb.Fact]value.LocalizedText{}, frequencies: map[string]float64{}}
	result.bands = map[*kb.Fact][]band{}
	result.isOperand = findDeriveOperands(base)
	count := func(weight float64, phrases []phrase) {
		seen := map[string]bool{}
		for _, wording := range phrases {
			for _, word := range wording.tokens {
				if !seen[word.key] {
					result.frequencies[word.key] += weight
					seen[word.key] = true
				}
			}
		}
	}
	result.titlePhrase = newPhrase(nil, -1, strings.Join(listTitleTexts(base), " "))
	count(2, []phrase{result.titlePhrase})
	for _, fact := range base.Root.Facts {
		if fact.IsHidden || fact.IsMetadata {
			continue
		}
		phrases, weight := collectPhrases(fact), 1.0
		if !fact.IsQuestion() {
			weight = 0.25
		}
		count(weight, phrases)
		result.facts = append(result.facts, fact)
		result.phrases[fact] = phrases
		result.units[fact] = inferUnit(fact)
		if bands := listBands(fact); bands != nil {
			result.bands[fact] = bands
			result.units[fact] = inferBandUnit(fact, bands)
		}
	}
	return result
}

// findDeriveOperands returns the facts that the goals of base need only through a Derive formula.
func findDeriveOperands(base *kb.Base) map[*kb.Fact]bool {
	isOperand := map[*kb.Fact]bool{}
	for _, fact := range kb.ListDependencies(base.Goals) {
		isOperand[fact] = true
	}
	for _, fact := range kb.ListDirectDependencies(base.Goals) {
		delete(isOperand, fact)
	}
	return isOperand
}

// hasAnyKeyword reports whether the names or question of fact contain one of keys.
func (l lexicon) hasAnyKeyword(fact *kb.Fact, keys ...string) bool {
	return slices.ContainsFunc(l.phrases[fact], func(wording phrase) bool {
		return wording.option < 0 && slices.ContainsFunc(keys, wording.hasKey)
	})
}

// isAgeFact reports whether fact is an age in years.
func (l lexicon) isAgeFact(fact *kb.Fact) bool {
	unit := l.units[fact].In(value.English)
	return strings.HasSuffix(unit, "岁") || slices.Contains([]string{"", "year", "years", "年"}, unit) && l.hasAnyKeyword(fact, ageKeywords...)
}

// containsText reports whether the title or any phrase of the base contains text.
func (l lexicon) containsText(text string) bool {
	return strings.Contains(l.titlePhrase.text, text) || slices.ContainsFunc(l.facts, func(fact *kb.Fact) bool {
		return slices.ContainsFunc(l.phrases[fact], func(wording phrase) bool { return strings.Contains(wording.text, text) })
	})
}

// getWeight returns the weight of word, which is inversely proportional to the number of facts
// that use it.
func (l lexicon) getWeight(word token) float64 {
	return word.wordCount() / max(1, l.frequencies[word.key])
}

func (l lexicon) findAllMentions(input *sentence) (all []mention) {
	for _, fact := range l.facts {
		for i := range l.phrases[fact] {
			for _, run := range input.findPhraseRuns(&l.phrases[fact][i]) {
				match := l.newMention(input, &l.phrases[fact][i], run)
				if !match.isAlias || match.isFullMatch() && (match.option < 0 || match.skipPenalty < 1) && input.satisfiesAlias(match) {
					all = append(all, match)
				}
			}
		}
	}
	return all
}

// findPhraseRuns returns each run of wording's words within a clause, as token indexes. A run may
// skip one other word, but not a number or a conjunction.
func (s *sentence) findPhraseRuns(wording *phrase) (runs [][]int) {
	var run []int
	for j, word := range s.tokens {
		if !wording.hasKey(word.key) || len(word.key) == 1 && word.role != roleLiteral && !word.isContent() || !strings.Contains(wording.text, word.compound) {
			continue
		}
		if next := s.tokenAt(j + 1); wording.particle != "" && next.isOneOf(verbParticles) && next.key != wording.particle {
			continue
		}
		switch runLength := len(run); {
		case runLength == 0:
		case !s.canExtendRun(run[runLength-1], j, wording):
			runs = append(runs, run)
			run = nil
		case !s.isTokenExhausted(run, word, wording):
		case runLength < len(wording.tokens) && s.tokens[run[0]].key == word.key: // the phrase may begin at the run's second token
			runs = append(runs, run)
			run = slices.Clone(run[1:])
		default:
			runs = append(runs, run)
			run = nil
		}
		run = append(run, j)
	}
	if run != nil {
		runs = append(runs, run)
	}
	return runs
}

// canExtendRun reports whether the token at next is close enough to the one at last to belong
// to the same mention of wording.
func (s *sentence) canExtendRun(last, next int, wording *phrase) bool {
	isSeparated := slices.ContainsFunc(s.tokens[last:next], func(word token) bool {
		return word.role == roleAnd && (!wording.hasConjunction || wording.isQuestion) || word.role == roleClauseBreak
	})
	if isSeparated && wording.option >= 0 && next-last == 2 { // a choice's label may have a comma in it
		return len(wording.tokens) > 2 && s.tokens[last+1].key == "," && strings.Contains(wording.text, ",")
	}
	if wording.option >= 0 && (s.tokens[last].role == roleLiteral || s.tokens[next].role == roleLiteral) && s.measureGap(span{last, last + 1}, span{next, next + 1}) > 0.45 {
		return false // "2 boxes to zone 5" is not zone 2
	}
	counts := getValueKind(wording.fact) == value.Number && slices.ContainsFunc(s.literals, func(lit literal) bool { return lit.from > last && lit.to <= next && s.tokens[lit.from].isHan })
	return !isSeparated && !counts && s.measureGap(span{last, last + 1}, span{next, next + 1}) < 1.45
}

// isTokenExhausted reports whether run already contains word's key as many times as wording does.
func (s *sentence) isTokenExhausted(run []int, word token, wording *phrase) bool {
	surplus := 0
	for _, i := range run {
		if s.tokens[i].key == word.key {
			surplus++
		}
	}
	for _, phraseToken := range wording.tokens {
		if phraseToken.key == word.key {
			surplus--
		}
	}
	return surplus >= 0
}

// newMention scores the tokens in run as a mention of wording.
func (l lexicon) newMention(input *sentence, wording *phrase, run []int) mention {
	result, totalWeight := mention{phrase: wording, span: span{run[0], run[len(run)-1] + 1}, matched: run}, 0.0
	for _, word := range wording.tokens {
		totalWeight += l.getWeight(word)
	}
	for _, i := range run {
		result.wordCount += input.tokens[i].wordCount()
		result.strength += l.getWeight(input.tokens[i])
	}
	for i := result.from; i < result.to; i++ {
		if word := input.tokens[i]; word.isHan && word.role == roleContent && !slices.Contains(run, i) {
			result.skipPenalty += 0.6
		}
	}
	result.coverage = result.strength / totalWeight
	if from, to := input.tokens[result.to-1].to-len(wording.text), input.tokens[result.from].from+len(wording.text); from <= to && strings.Contains(input.lower[max(0, from):min(to, len(input.lower))], wording.text) {
		result.verbatimLength = len(wording.text)
	}
	return result
}

func getValueKind(fact *kb.Fact) value.Kind { return getValueType(fact).Kind }
