package load

import (
	"slices"

	"idss/kb"
	"idss/kb/figure"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

var (
	chartKinds = figure.ListKindNames()
	chartKeys  = []string{"kind", "title", "show", "over", "x", "y", "color", "label", "marks", "when", "worklist"}
)

// defineCharts parses the charts of builder's frame, including inherited charts and those of its
// variants.
func (p lowerPass) defineCharts(builder *frameBuilder) {
	isDefined := map[string]bool{}
	for _, decl := range append([]*frameDecl{builder.decl}, builder.variantDecls...) {
		sections := decl.sections
		if decl == builder.decl {
			sections = decl.listSections()
		}
		for _, section := range sections {
			for _, node := range p.getSubtables(section.Get("charts")) {
				if decl == builder.decl && isDefined[node.Key] {
					continue // overridden by a child frame
				}
				isDefined[node.Key] = true
				chart := chartParser{p.newScope(builder, decl)}.parseChart(node)
				if decl != builder.decl {
					chart.When = formula.NewAnd(formula.NewFactRef(builder.variantConditions[decl]), chart.When)
				}
				builder.frame.Charts = append(builder.frame.Charts, chart)
			}
		}
	}
}

// chartParser parses chart declarations.
type chartParser struct{ scope }

// parseChart parses the declaration of a chart. With "over", its series are formulas of each item
// of that list.
func (p chartParser) parseChart(node *syntax.Node) *kb.Chart {
	p.checkKeys(node, "a chart", chartKeys)
	kind := p.parseEnum(p.requireKey(node, "a chart", "kind", chartKeys), chartKinds)
	chart := &kb.Chart{Name: node.Key, Kind: &figure.Kinds[kind], Title: p.parseText(node.Get("title")), When: p.parseCondition(node.Get("when"))}
	itemParser := p
	if over := node.Get("over"); p.expectKind(over, syntax.String) {
		chart.Over = p.parseFormula(over, value.ListType(value.Type{}))
		if chart.Over.Kind == formula.BadNode {
			return chart
		}
		chart.ItemLocal = &formula.Local{Name: "it", Type: chart.Over.Type.ItemType()}
		chart.IndexLocal = &formula.Local{Name: "index", Type: numberType}
		if frame, ok := chart.ItemLocal.Type.Frame.(*kb.Frame); ok {
			itemParser = chartParser{p.newScope(p.buildersByFrame[frame], p.buildersByFrame[frame].decl)}
		}
	}
	for _, show := range p.getStrings(p.requireKey(node, "a chart", "show", chartKeys)) {
		series := itemParser.parseSeries(chart, show)
		if itemKind := series.Formula.Type.ItemType().Kind; chart.Kind.Accepts == figure.NumericContent && itemKind != value.Number && itemKind != value.Invalid {
			p.errorf(show.Span, "this is %s, but this kind of chart requires numbers", series.Formula.Type)
		}
		chart.Show = append(chart.Show, series)
	}
	chart.X = itemParser.parseSeries(chart, node.Get("x"))
	chart.Y = itemParser.parseSeries(chart, node.Get("y"))
	chart.Color = itemParser.parseSeries(chart, node.Get("color"))
	chart.Label = itemParser.parseSeries(chart, node.Get("label"))
	if isSatisfied := chart.Kind.IsSatisfied; isSatisfied != nil && !isSatisfied(figure.KeySet{HasOver: chart.Over != nil, HasX: chart.X != nil, HasY: chart.Y != nil, HasColor: chart.Color != nil, PlottedCount: len(chart.Show)}) {
		p.errorf(node.KeySpan, "a %s needs %s", chart.Kind.Name, chart.Kind.Requirement)
	}
	p.parseMarks(chart, node.Get("marks"))
	if key := node.Get("worklist"); p.parseBool(key) {
		p.defineWorklist(chart, key)
	}
	return chart
}

// defineWorklist makes chart a worklist, as its entry key requests. The moves of its records are then
// made from the worklist, so no interview asks for them and an empty cell means no moves.
func (p chartParser) defineWorklist(chart *kb.Chart, key *syntax.Node) {
	var frame *kb.Frame
	if chart.Over != nil {
		frame, _ = chart.ItemLocal.Type.Frame.(*kb.Frame)
	}
	switch {
	case p.builder.frame.Owner != nil:
		p.errorf(key.KeySpan, `"worklist" is only for a chart of the base, not of a frame`)
	case !chart.Kind.IsTable() || frame == nil:
		p.errorf(key.KeySpan, `"worklist" requires kind = "table", and a list of records in "over"`)
	case !slices.ContainsFunc(frame.Facts, (*kb.Fact).IsQuestion):
		p.errorf(key.KeySpan, `"worklist" requires a question or a manual problem in the frame %q`, frame.Name)
	default:
		chart.IsWorklist = true
		for _, fact := range frame.Facts {
			if fact.IsMoveList() {
				fact.IsAsked = false
				fact.IfBlank = fact.Default
			}
		}
	}
}

// parseSeries parses node as a fact's name or a formula. It returns nil if node is absent or not a
// string.
func (p chartParser) parseSeries(chart *kb.Chart, node *syntax.Node) *kb.Series {
	if !p.expectKind(node, syntax.String) {
		return nil
	}
	if fact := p.Lookup(node.Text); fact != nil {
		return &kb.Series{SourceText: node.Text, Formula: formula.NewFactRef(fact)}
	}
	return &kb.Series{SourceText: node.Text, Formula: p.parseSubstring(node, 0, len(node.Text), func(check *formula.Checker, tree *formula.Node) *formula.Node {
		if chart.Over != nil {
			check.Locals = []*formula.Local{chart.ItemLocal, chart.IndexLocal}
		}
		return check.Check(tree)
	})}
}

// parseMarks parses marks, a table from series to threshold values, into the chart's series.
func (p chartParser) parseMarks(chart *kb.Chart, marks *syntax.Node) {
	all := slices.DeleteFunc(append([]*kb.Series{chart.X}, chart.Show...), func(series *kb.Series) bool { return series == nil })
	names := make([]string, len(all))
	for i, series := range all {
		names[i] = series.SourceText
	}
	for _, node := range p.getEntries(marks) {
		i := slices.Index(names, node.Key)
		if i < 0 {
			p.errorf(node.KeySpan, "the chart doesn't show %q%s", node.Key, typo.FormatSuggestion(node.Key, names))
			continue
		}
		spec := *kb.GetFormatSpec(all[i].Formula)
		spec.Type = spec.Type.ItemType()
		for _, mark := range asList(node) {
			all[i].Marks = append(all[i].Marks, p.parseValue(mark, &spec))
		}
	}
}
