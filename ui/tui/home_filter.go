package tui

import (
	"slices"
	"strings"
	"unicode"

	"idss/kb/value"
)

// A matchRank says where a filter's text occurs in an entry. Lower ranks are listed first.
type matchRank int

const (
	exactNameMatch matchRank = iota
	namePrefixMatch
	nameWordMatch
	titleWordMatch
	titleMatch // a substring of the title or the name
	topicMatch
	descriptionMatch // for a saved case, any match that only the store finds
	noMatch
)

// rankEntries returns the entries that match filter, best first. Equal ones keep their order.
func rankEntries(entries []homeEntry, filter *textField) (ranked []homeEntry) {
	var entriesByRank [noMatch + 1][]homeEntry
	for _, entry := range entries {
		rank := computeMatchRank(entry, filter)
		entry.group = value.LocalizedText{}
		entriesByRank[rank] = append(entriesByRank[rank], entry)
	}
	return slices.Concat(entriesByRank[:noMatch]...)
}

func computeMatchRank(entry homeEntry, filter *textField) matchRank {
	name, query := value.FoldName(entry.name), value.FoldName(strings.TrimRight(filter.text(), "-"))
	switch {
	case name == query:
		return exactNameMatch
	case strings.HasPrefix(name, query):
		return namePrefixMatch
	case containsWords(entry.name, filter.text()):
		return nameWordMatch
	case slices.ContainsFunc(entry.title[:], func(title string) bool { return containsWords(title, filter.text()) }):
		return titleWordMatch
	case filter.matches(entry.name) || filter.matches(entry.title[:]...):
		return titleMatch
	case filter.matches(entry.topic[:]...):
		return topicMatch
	case entry.summary != nil || filter.matches(entry.description[:]...):
		return descriptionMatch
	}
	return noMatch
}

// containsWords reports whether the words of query occur consecutively in text, ignoring case.
func containsWords(text, query string) bool {
	delimitWords := func(phrase string) string {
		words := strings.FieldsFunc(strings.ToLower(phrase), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return " " + strings.Join(words, " ") + " "
	}
	return delimitWords(query) != "  " && strings.Contains(delimitWords(text), delimitWords(query))
}
