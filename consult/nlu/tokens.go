package nlu

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"idss/kb/value"
)

// A token is an English word, a Chinese character or function word, a run of digits, or a
// punctuation mark.
type token struct {
	key         string // a stem, in lower case
	role        tokenRole
	from, to    int // byte offsets in the text
	clause      int
	isHan       bool
	isUpperCase bool
	// compound is the date, range or unit that the token is part of, if any. The token matches
	// only within it.
	compound string
}

func (t token) isContent() bool {
	return t.role == roleContent || t.role == roleDegree || t.role == roleLiteral
}

// isOneOf reports whether t's key is in words, where each word has a space on both sides.
func (t token) isOneOf(words string) bool { return strings.Contains(words, " "+t.key+" ") }

// wordCount returns t's length in words. A Chinese token counts as half.
func (t token) wordCount() float64 {
	if t.isHan {
		return 0.5
	}
	return 1
}

// A sentence is a tokenized text.
type sentence struct {
	text, lower     string // of the same length
	tokens          []token
	literals        []literal
	qualifiers      []qualifier
	questionClauses map[int]bool // by clause index
}

// parseSentence tokenizes text, corrects its spelling against vocab, and finds its questions
// and literals.
func parseSentence(text string, vocab vocabulary) *sentence {
	input := tokenize(spokenDegreesPattern().ReplaceAllString(text, "$1.${2}度"))
	vocab.correctSpelling(input)
	input.questionClauses = map[int]bool{}
	for i, word := range input.tokens {
		opens := (i == 0 || input.tokens[i-1].clause != word.clause) && word.isOneOf(questionOpeners)
		if word.role == roleInterrogative || opens || word.key == "?" {
			input.questionClauses[word.clause] = true
		}
	}
	input.findLiterals()
	input.qualifiers = input.findQualifiers()
	return input
}

// spokenDegreesPattern matches "38度5", which is 38.5.
var spokenDegreesPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d)度(\d)\b`) })

var contractions = strings.NewReplacer("can't", "can not", "won't", "will not", "n't", " not", "n’t", " not", "､", "、", "｡", "。")

// tokenize normalizes text and splits it into tokens, numbering the clauses. An idiom becomes
// one token.
func tokenize(text string) *sentence {
	result := &sentence{text: contractions.Replace(width.Fold.String(value.Normalize(strings.ToValidUTF8(text, " "))))}
	result.lower = strings.Map(func(char rune) rune {
		if lower := unicode.ToLower(char); utf8.RuneLen(lower) == utf8.RuneLen(char) {
			return lower
		}
		return char
	}, result.text)
	result.tokens = make([]token, 0, len(result.text)/3+1)
	for offset, clause := 0, 0; offset < len(result.text); {
		scanned := result.scanToken(offset)
		offset = scanned.to
		if scanned.key == "" {
			continue
		}
		if last := len(result.tokens) - 1; last >= 0 && !scanned.isHan && rolesByIdiom[result.lower[result.tokens[last].from:scanned.to]] != roleContent {
			result.tokens[last].role = rolesByIdiom[result.lower[result.tokens[last].from:scanned.to]]
			result.tokens[last].to = scanned.to
			continue
		}
		scanned.clause = clause
		result.tokens = append(result.tokens, scanned)
		if scanned.role == roleClauseBreak {
			clause++
		}
	}
	return result
}

func isHan(char rune) bool    { return char >= 0x3400 && unicode.Is(unicode.Han, char) }
func isDigit(char rune) bool  { return char >= '0' && char <= '9' }
func isLetter(char rune) bool { return unicode.IsLetter(char) && !isHan(char) }

// scanToken returns the token at the byte offset. Its key is empty for a space or
// insignificant punctuation.
func (s *sentence) scanToken(offset int) token {
	text := s.lower[offset:]
	first, size := utf8.DecodeRuneInString(text)
	scanned := token{from: offset, isHan: isHan(first)}
	switch {
	case isDigit(first):
		size = measureDigits(text)
		scanned.key = text[:size]
		scanned.role = roleLiteral
	case isLetter(first):
		size = len(text) - len(strings.TrimLeftFunc(text, func(char rune) bool { return isLetter(char) || isDigit(char) }))
		if letters := strings.IndexFunc(text[:size], isDigit); letters > 0 && value.IsUnit(text[:letters]) && letters > 1 {
			size = letters // RMB500
		}
		scanned.isUpperCase = s.text[offset:offset+size] == strings.ToUpper(text[:size])
		scanned.key = text[:size]
		scanned.role = rolesByWord()[text[:size]]
		if scanned.role == roleStopWord && scanned.isUpperCase && size == 1 && s.isLetterName(offset) {
			scanned.role = roleContent
		} else if scanned.isContent() {
			scanned.key = stemWord(scanned.key)
		}
	case scanned.isHan || first == '、':
		for wordSize := size * min(4, len(text)/size); wordSize >= size && scanned.role == roleContent; wordSize -= size {
			scanned.key = text[:wordSize]
			scanned.role = rolesByWord()[text[:wordSize]]
		}
		if scanned.role == roleContent || slices.ContainsFunc(falseNegations, func(word string) bool { return strings.HasPrefix(text, word) }) {
			scanned.role = roleContent
			scanned.key = text[:size]
		}
		size = len(scanned.key)
	case strings.ContainsRune(",;.!?。\n", first):
		scanned.key = text[:size]
		scanned.role = roleClauseBreak
	}
	scanned.to = offset + size
	return scanned
}

// isLetterName reports whether the capital letter at offset is a name, as in "grade A", and
// not a word, as in "A firm".
func (s *sentence) isLetterName(offset int) bool {
	before, after := strings.TrimSpace(s.text[:offset]), s.text[offset+1:]
	opens := before == "" || strings.ContainsAny(before[len(before)-1:], ".?!:")
	return s.text[offset] != 'I' && (!opens || !strings.HasPrefix(after, " "))
}

// measureDigits returns the byte length of the number that text begins with. A comma is
// included only before exactly three digits.
func measureDigits(text string) int {
	run := func(offset int) int { return len(text) - offset - len(strings.TrimLeftFunc(text[offset:], isDigit)) }
	length := run(0)
	for length < len(text) && (text[length] == '.' && run(length+1) > 0 || text[length] == ',' && run(length+1) == 3) {
		length += 1 + run(length+1)
	}
	return length
}

// A span is a half-open range of token indexes.
type span struct{ from, to int }

// findTokenSpan returns the tokens that begin between the byte offsets from and to.
func (s *sentence) findTokenSpan(from, to int) span {
	index := func(offset int) int {
		i, _ := slices.BinarySearchFunc(s.tokens, offset, func(word token, offset int) int { return word.from - offset })
		return i
	}
	return span{index(from), index(to)}
}

// tokenAt returns the token at index, or a clause break if index is out of range.
func (s *sentence) tokenAt(index int) token {
	if index < 0 || index >= len(s.tokens) {
		return token{role: roleClauseBreak}
	}
	return s.tokens[index]
}

func (s *sentence) getWord(word token) string { return s.lower[word.from:word.to] }

// skipStopWords returns the index of the first token that is not a stop word, starting at
// index and moving by step.
func (s *sentence) skipStopWords(index, step int) int {
	for s.tokenAt(index).role == roleStopWord {
		index += step
	}
	return index
}

// measureGap returns the distance in words between a and second, or infiniteGap if a clause break
// or a literal separates them.
func (s *sentence) measureGap(first, second span) (wordCount float64) {
	for i := min(first.to, second.to); i < max(first.from, second.from); i++ {
		switch word := s.tokens[i]; word.role {
		case roleClauseBreak, roleLiteral:
			return infiniteGap
		case roleStopWord:
			wordCount += 0.1
		default:
			wordCount += word.wordCount()
		}
	}
	return wordCount
}

const infiniteGap = 100

// forEachTerm calls visit with each search term: a word, a pair of Chinese characters, or an
// isolated character.
func (s *sentence) forEachTerm(visit func(term string, tokens span)) {
	joined := func(i int) bool {
		left, right := s.tokenAt(i), s.tokenAt(i+1)
		return left.isHan && right.isHan && left.isContent() && right.isContent() && left.to == right.from
	}
	for i, word := range s.tokens {
		switch {
		case joined(i):
			visit(s.lower[word.from:s.tokens[i+1].to], span{i, i + 2})
		case word.isContent() && word.role != roleLiteral && !joined(i-1):
			visit(word.key, span{i, i + 1})
		}
	}
}
