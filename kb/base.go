// Package kb defines a loaded knowledge base. Package load builds it, and it is immutable afterwards.
//
// A [Base] consists of facts, each of which takes its value from an answer, a formula, rules or a
// [Job]. Decision tables have been lowered to rules, and inheritance to variants of a fact, which a
// record selects by their conditions. The base itself is the single record of a root [Frame], so
// every feature of a base also works in a frame.
package kb

import (
	"cmp"
	"slices"
	"sync"

	"idss/kb/syntax"
	"idss/kb/value"
)

// A Base is a loaded knowledge base.
type Base struct {
	Name         string // the main file's name, without ".toml"
	Title, About value.LocalizedText
	Aliases      []string // synonyms for the base's subject
	Goals        []*Fact
	// Metadata holds the questions that describe a case and decide nothing. The first names it.
	Metadata          []*Fact
	MinimizeQuestions bool // order the questions to minimize their expected cost

	// AsOf is the date against which each Rule.Effective is tested, or nil.
	AsOf *Fact

	Root   *Frame
	Frames []*Frame // Root first
	Facts  []*Fact  // every fact and variant, by ID
	Tests  []*Test
	// ModelFacts holds the fact of each learned model, in declaration order.
	ModelFacts []*Fact

	Relations []*Relation // by ID
	// MissingTranslations holds the user-facing texts that have only one language.
	MissingTranslations []MissingTranslation
	// IsBilingual is true if at least one text has both languages.
	IsBilingual bool
	// Warnings holds what the loader suspects but cannot prove to be an error.
	Warnings []*syntax.Error

	SourceRoot   SourceRoot
	Files        []*syntax.File // the main file, then the included files
	TableSources []*DataSource  // the data files that were read for decision tables

	comparisonsOnce sync.Once // builds comparisons
	comparisons     comparisonIndex
}

// HasUnaskedDefault reports whether the fact has a default and is never asked.
func (f *Fact) HasUnaskedDefault() bool {
	return f.IsInput && !f.IsAsked && f.Job == nil && f.HasDefault()
}

// ReadsSample reports whether source names a file that some question offers as its sample.
func (b *Base) ReadsSample(source *DataSource) bool {
	return slices.ContainsFunc(b.Facts, func(fact *Fact) bool {
		offered := fact.GetDataSource()
		return fact.IsAsked && offered != nil && offered.File == source.File
	})
}

// CompareSpans orders p and q by file and then by offset. Spans in data files sort first.
func (b *Base) CompareSpans(p, q syntax.Span) int {
	return cmp.Or(slices.Index(b.Files, p.File)-slices.Index(b.Files, q.File), cmp.Compare(p.File.Name, q.File.Name), p.From-q.From)
}

// FindIncludedBases returns the included files that declare goals, and so are also standalone
// bases. A declaration that is unused here may be used there.
func (b *Base) FindIncludedBases() map[*syntax.File]bool {
	isBase := map[*syntax.File]bool{}
	for _, file := range b.Files[1:] {
		document, _ := syntax.ParseTOML(file)
		isBase[file] = document.Get("goals") != nil
	}
	return isBase
}

// ListRelationNames returns the names of the base's relations, indexed by ID.
func (b *Base) ListRelationNames() (names []string) {
	for _, r := range b.Relations {
		names = append(names, r.Name())
	}
	return names
}
