package feel

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Names is a set of declared names, as a trie whose nodes are numbered from the root, 0. The zero value
// is empty.
type Names struct {
	children   map[trieEdge]int
	isComplete map[int]bool // the path to this node spells a name
}

type trieEdge struct {
	parent    int
	character rune
}

// NormalizeName returns name with each run of white space as one space, as FEEL compares names.
func NormalizeName(name string) string { return strings.Join(strings.Fields(name), " ") }

// Add declares name.
func (n *Names) Add(name string) {
	name = NormalizeName(name)
	if measureWord(name) == len(name) {
		return
	}
	if n.children == nil {
		n.children = map[trieEdge]int{}
		n.isComplete = map[int]bool{}
	}
	node := 0
	for _, character := range name {
		edge := trieEdge{node, character}
		if n.children[edge] == 0 {
			n.children[edge] = len(n.children) + 1
		}
		node = n.children[edge]
	}
	n.isComplete[node] = true
}

// measureLongest returns the length of the longest declared name of several words or symbols with
// which text starts, or 0. Each space of a name matches any white space, and a name can't end inside
// a word.
func (n *Names) measureLongest(text string) (longest int) {
	for node, rest := 0, text; rest != ""; {
		character, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		if unicode.IsSpace(character) {
			character = ' '
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		}
		node = n.children[trieEdge{node, character}]
		if node == 0 {
			break
		}
		if n.isComplete[node] && (!isNamePart(character) || measureWord(rest) == 0) {
			longest = len(text) - len(rest)
		}
	}
	return longest
}

func isNameStart(r rune) bool {
	return r == '_' || r == '?' || unicode.IsLetter(r) || r > unicode.MaxLatin1 && r != utf8.RuneError && unicode.Is(unicode.So, r)
}

func isNamePart(r rune) bool {
	return isNameStart(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '·'
}

// measureWord returns the length of the run of name characters at the start of text.
func measureWord(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, isNamePart))
}

// separatorKeywords end a name that is not declared.
var separatorKeywords = []string{"and", "or", "in", "then", "else", "return", "satisfies", "between", "instance"}

// measureWords returns the length of the words at the start of text, up to a separator keyword.
func measureWords(text string) int {
	end := measureWord(text)
	for {
		rest := strings.TrimLeftFunc(text[end:], unicode.IsSpace)
		word := rest[:measureWord(rest)]
		if word == "" || slices.Contains(separatorKeywords, word) {
			return end
		}
		end = len(text) - len(rest) + len(word)
	}
}
