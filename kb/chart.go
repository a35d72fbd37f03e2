package kb

import (
	"slices"

	"idss/kb/figure"
	"idss/kb/formula"
	"idss/kb/value"
)

// Chart declares a chart of some facts of a record or, if Over is set, of each item of a list.
type Chart struct {
	Name  string
	Kind  *figure.Kind
	Title Text
	When  *formula.Node
	Over  *formula.Node
	// ItemLocal and IndexLocal are the variables "it" and "index". If Over is a list of records,
	// the series are formulas of the item's frame.
	ItemLocal, IndexLocal *formula.Local
	Show                  []*Series
	X, Y, Color           *Series
	// Label names each point of a map.
	Label *Series
	// IsWorklist marks a table of records that the user opens one at a time, to answer their
	// questions and make their moves.
	IsWorklist bool
}

// HasWorklists reports whether any chart of the base is a worklist.
func (b *Base) HasWorklists() bool {
	return slices.ContainsFunc(b.Root.Charts, func(chart *Chart) bool { return chart.IsWorklist })
}

// Series is a formula that a chart plots.
type Series struct {
	SourceText string
	Formula    *formula.Node
	Marks      []*formula.Node // threshold lines, as formulas of the chart's frame
}

// GetTitle returns the title of the plotted fact, or the formula's source text.
func (s *Series) GetTitle(lang value.Lang) string {
	if fact := GetReferencedFact(s.Formula); fact != nil {
		return fact.GetTitle(lang)
	}
	return value.SanitizeLine(s.SourceText)
}
