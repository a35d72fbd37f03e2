// Package totals recognizes the rows of a table that total the rows above them, by their labels
// and their numbers.
package totals

import (
	"slices"
	"strings"

	"idss/kb/value"
)

// A Label says how strongly a row's text marks it as a total.
type Label uint8

// The labels, from weakest to strongest.
const (
	NoLabel Label = iota
	// WeakLabel may also be a record's name, as "Total North" and "Total Energies" show.
	WeakLabel
	// GroupLabel names a group and its total, as "North Total" and "华北小计" do.
	GroupLabel
	// PlainLabel is a word such as Total, and nothing else.
	PlainLabel
	// MemoLabel marks a part of an amount above, as "of which overdue" does. It need not add up.
	MemoLabel
)

var (
	plainLabels = []string{"total", "totals", "subtotal", "subtotals", "grandtotal", "sum", "average", "合计", "总计", "小计", "共计", "总和", "汇总", "平均", "平均值",
		"合計", "總計", "小計", "summe", "gesamt", "gesamtsumme", "zwischensumme", "insgesamt", "übertrag", "somme", "soustotal", "totale", "totaal", "carriedforward"}
	labelWords    = []string{"total", "totals", "subtotal", "sub-total", "summe", "zwischensumme", "gesamt"}
	chineseWords  = []string{"合计", "总计", "小计", "共计", "汇总", "合計", "總計", "小計"}
	memoPrefixes  = []string{"of which", "thereof", "davon ", "darunter ", "其中"}
	groupPrefixes = []string{"total for ", "total of ", "total:", "total - ", "subtotal", "sub-total", "sub total", "grand total", "sum of ", "summe ", "zwischensumme "}
)

// labelCharacters holds a part of each label that may be surrounded by other than ASCII.
var labelCharacters = []string{"计", "計", "总", "均", "其中", "otal", "OTAL", "umme", "UMME", "ertrag", "ｔ"}

// maxLabelBytes is the length above which a cell is not a label.
const maxLabelBytes = 100

// ClassifyLabel returns the label that cell is.
func ClassifyLabel(cell string) Label {
	if !mayBeLabel(cell) {
		return NoLabel
	}
	cell = strings.ToLower(strings.TrimSpace(cell))
	if bracketIndex := strings.IndexAny(cell, "(（"); bracketIndex > 0 && strings.ContainsAny(cell[bracketIndex:], "0123456789") { // as in "Total (12 staff)"
		cell = cell[:bracketIndex]
	}
	cell = strings.TrimRight(cell, ":： ")
	words := strings.Fields(cell)
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(cell, prefix) }
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(cell, suffix) }
	switch {
	case len(words) == 0:
		return NoLabel
	case slices.ContainsFunc(memoPrefixes, hasPrefix):
		return MemoLabel
	case slices.Contains(plainLabels, value.FoldName(cell)):
		return PlainLabel
	case slices.Contains(labelWords, words[len(words)-1]), slices.ContainsFunc(chineseWords, hasSuffix), slices.ContainsFunc(groupPrefixes, hasPrefix):
		return GroupLabel
	case slices.Contains(labelWords, words[0]), words[0] == "all", slices.ContainsFunc(chineseWords, hasPrefix):
		return WeakLabel
	}
	return NoLabel
}

// labelStarts, labelContinuations and labelEndings mark the first two, the second and third, and the
// last two bytes that a label can have, as packLowercase gives them.
var labelStarts, labelContinuations, labelEndings [1 << 16]bool

func init() {
	for _, word := range slices.Concat(plainLabels, labelWords, groupPrefixes, memoPrefixes, []string{"all"}) {
		labelStarts[packLowercase(word)] = true
		labelContinuations[packLowercase(word[1:])] = true
	}
	for _, word := range labelWords {
		labelEndings[packLowercase(word[len(word)-2:])] = true
	}
}

// packLowercase returns the first two bytes of text as one number, with ASCII letters in lowercase.
func packLowercase(text string) uint16 {
	const lowercaseBits = 0x2020
	return uint16(text[0]) | uint16(text[1])<<8 | lowercaseBits
}

// mayBeLabel is a fast check of the ends of cell, which rejects numbers and most names.
func mayBeLabel(cell string) bool {
	if len(cell) < len("sum") || len(cell) > maxLabelBytes {
		return false
	}
	first, last := cell[0], cell[len(cell)-1]
	switch {
	case first > '~' || last > '~':
		return slices.ContainsFunc(labelCharacters, func(character string) bool { return strings.Contains(cell, character) })
	case first <= ' ' || last <= ' ' || last == ':' || last == ')':
		return true
	}
	return labelStarts[packLowercase(cell)] && continuesAsLabel(cell) || labelEndings[packLowercase(cell[len(cell)-2:])]
}

// continuesAsLabel reports whether the third byte of cell may be that of a label. It rejects names such
// as "Industry" and "Toys", which share only two letters with one.
func continuesAsLabel(cell string) bool {
	third := cell[2] | ' '
	return third < 'a' || third > 'z' || labelContinuations[packLowercase(cell[1:])]
}

// maxLabelColumns is how many of a row's first cells may hold its label, beside the first nonblank
// one.
const maxLabelColumns = 4

// FindLabel returns the label of the row cells, and the index of its cell. A label after another
// nonblank cell may be an ordinary value, and so is weak.
func FindLabel(cells []string) (label Label, index int) {
	isFirst := true
	for index, cell := range cells {
		if !isFirst && index >= maxLabelColumns {
			break
		}
		if cell != "" && cell[0]-'0' <= 9 && cell[len(cell)-1]-'0' <= 9 { // most cells are numbers
			isFirst = false
			continue
		}
		label := ClassifyLabel(cell)
		switch {
		case label != NoLabel && isFirst:
			return label, index
		case label != NoLabel:
			return WeakLabel, index
		}
		isFirst = isFirst && strings.TrimSpace(cell) == ""
	}
	return NoLabel, 0
}
