package session

import (
	"slices"

	"github.com/BurntSushi/toml"

	"idss/kb"
	"idss/kb/value"
)

// indexFile declares the groups and the order of the bundled bases.
const indexFile = "parts/library.toml"

// An indexGroup is one top-level table of indexFile.
type indexGroup struct {
	Title  translations            `toml:"title"`
	Topics map[string]translations `toml:"bases"` // by base name
}

// translations holds a text by language code.
type translations map[string]string

func (t translations) toLocalizedText() (text value.LocalizedText) {
	for lang, code := range value.LangCodes {
		text[lang] = t[code]
	}
	return text
}

// A LibraryEntry is the metadata of a bundled base.
type LibraryEntry struct {
	*kb.Base
	// Group is the title of the base's group, and Topic is the technique that it demonstrates.
	Group, Topic value.LocalizedText
}

// ListByGroup returns the bundled bases in the order of indexFile. Bases that the index omits are
// appended to its last group.
func (l Library) ListByGroup() (entries []LibraryEntry) {
	ungrouped := l.DescribeBundled()
	groups, keys := l.readIndex()
	var title value.LocalizedText
	for _, key := range keys {
		group := groups[key[0]]
		title = group.Title.toLocalizedText()
		if len(key) < 3 || key[1] != "bases" {
			continue
		}
		name := key[2]
		if i := slices.IndexFunc(ungrouped, func(base *kb.Base) bool { return base.Name == name }); i >= 0 {
			entries = append(entries, LibraryEntry{ungrouped[i], title, group.Topics[name].toLocalizedText()})
			ungrouped = slices.Delete(ungrouped, i, i+1)
		}
	}
	for _, base := range ungrouped {
		entries = append(entries, LibraryEntry{Base: base, Group: title})
	}
	return entries
}

// readIndex returns the groups of indexFile by name, and all its keys in file order. Both are nil
// if the file is missing or invalid.
func (l Library) readIndex() (groups map[string]indexGroup, keys []toml.Key) {
	metadata, err := toml.DecodeFS(l.Bundled, indexFile, &groups)
	if err != nil {
		return nil, nil
	}
	return groups, metadata.Keys()
}
