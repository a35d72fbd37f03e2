package learn

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"idss/kb/dataset"
	"idss/kb/value"
)

// choiceNames holds the names by which a table refers to the choices of a column.
type choiceNames struct {
	cells    []string // by level index
	fallback string   // "" unless the column is an input with named choices
}

// getChoiceNames returns the names for column, which it computes once.
func (w *baseWriter) getChoiceNames(column *dataset.Column) choiceNames {
	names, isCached := w.choiceNames[column]
	if isCached {
		return names
	}
	names.cells = sanitizeChoiceNames(column.Levels)
	if column != w.Target && column.Format.Type.Kind == value.Choice {
		names.fallback = newNameSet(slices.Concat(column.Levels, names.cells)).addUnique("other")
	}
	if w.choiceNames == nil {
		w.choiceNames = map[*dataset.Column]choiceNames{}
	}
	w.choiceNames[column] = names
	return names
}

// getFallbackName returns the name of the choice that stands for the unseen categories of column, or
// "" if it has none, as a yes/no column does not.
func (w *baseWriter) getFallbackName(column *dataset.Column) string {
	return w.getChoiceNames(column).fallback
}

// formatChoiceCell returns the table cell that matches the levels of column at levelIndexes, and its
// fallback choice if it has one and includesFallback is true. It must match at least one choice.
func (w *baseWriter) formatChoiceCell(column *dataset.Column, levelIndexes []int, includesFallback bool) string {
	var included, excluded []string
	addChoice := func(name string, isIncluded bool) {
		if isIncluded {
			included = append(included, quoteChoice(name))
		} else {
			excluded = append(excluded, quoteChoice(name))
		}
	}
	for level, name := range w.getChoiceNames(column).cells {
		addChoice(name, slices.Contains(levelIndexes, level))
	}
	if fallback := w.getFallbackName(column); fallback != "" {
		addChoice(fallback, includesFallback)
	}
	switch {
	case len(excluded) == 0:
		return "-"
	case len(excluded) < len(included):
		return "not(" + strings.Join(excluded, ", ") + ")"
	}
	return strings.Join(included, ", ")
}

// quoteChoice returns the choice name as a table cell, quoted if it could be parsed as
// something else.
func quoteChoice(name string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _/.-'", r)
	}
	if strings.ContainsFunc(name, needsQuotes) || name == "-" {
		return `"` + name + `"`
	}
	return name
}

// sanitizeChoiceNames returns a unique name for each of levels that a table cell can hold. Most
// levels are unchanged; writeChoices declares the names of the others as aliases.
func sanitizeChoiceNames(levels []string) []string {
	names, usedNames := slices.Clone(levels), newNameSet(levels)
	for i, level := range levels {
		name := strings.TrimLeft(level, "=' ")
		if name != level || quoteChoice(name) != name || strings.Contains(name, "..") || strings.Contains(name, "''") {
			name = choiceSanitizer.Replace(name)
		}
		if name != level {
			names[i] = usedNames.addUnique(name)
		}
	}
	return names
}

var choiceSanitizer = strings.NewReplacer(`'`, "_", `"`, "_", "“", "_", "”", "_", "‘", "_", "’", "_", "＂", "_", "＇", "_", "｜", "_", "..", "_")

// A nameSet holds names folded by value.FoldName, as choices are matched.
type nameSet map[string]bool

func newNameSet(names []string) nameSet {
	set := nameSet{"": true}
	for _, name := range names {
		set[value.FoldName(name)] = true
	}
	return set
}

// addUnique adds and returns name, with a numeric suffix if set already contains it.
func (set nameSet) addUnique(name string) string {
	unique := name
	for suffix := 2; set[value.FoldName(unique)]; suffix++ {
		unique = name + "_" + strconv.Itoa(suffix)
	}
	set[value.FoldName(unique)] = true
	return unique
}
