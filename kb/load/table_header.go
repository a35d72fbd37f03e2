package load

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

// tableColumn is a condition, conclusion, strength or explanation column. It has only a header if
// it is a numbering or annotation column, or if the header is invalid.
type tableColumn struct {
	header    columnHeader
	subject   *formula.Node // the tested formula
	then      *syntax.Node  // the name of the concluded fact
	strength  string        // cf, ls or ln
	ruleKey   string        // reason_code, reference or effective
	isBecause bool
	lang      value.Lang

	// spec is the format of the values in a condition, conclusion or strength column.
	spec *value.FormatSpec
	// fact is the tested or concluded fact, which is hidden if the header is a formula. It may be nil.
	fact          *kb.Fact
	unit          *columns.HeaderUnit       // nil if there is none
	notation      *columnNotation           // nil if the cells are parsed as they are written
	constantTests map[cellKey]*formula.Node // the cache of parseCondition
}

// getKind returns the kind of the column's values, or Invalid if it has none.
func (c *tableColumn) getKind() value.Kind {
	if c.spec == nil {
		return value.Invalid
	}
	return c.spec.Type.Kind
}

// A columnHeader is a header cell, split into a fact or a formula and its unit.
type columnHeader struct {
	cell    *syntax.Node
	subject *syntax.Node // cell without the unit
	name    string       // the name of the fact that subject matches, or else its text
	unit    string
}

// splitHeader splits cell. Brackets at its end hold a unit, unless they are part of a label or of
// a formula.
func (r ruleParser) splitHeader(cell *syntax.Node) columnHeader {
	header := columnHeader{cell: cell, subject: cell}
	if name := strings.Trim(cell.Text, "`"); r.function != nil && name == r.function.Name || r.findParameter(name) != nil {
		header.name = name
		return header
	}
	if text, unit := data.CutUnit(cell.Text); text != cell.Text && !r.namesFact(cell.Text) && !r.isValidFormula(cell.Text) {
		if r.namesFact(text) || value.LooksLikeUnit(unit) {
			header.subject = sliceCell(cell, 0, len(text))
			header.unit = unit
		}
	}
	header.name = strings.Trim(header.subject.Text, "`")
	if fact := r.builder.frame.MatchFact(header.name); fact != nil && (fact.Name == header.name || !r.isValidFormula(header.subject.Text)) {
		header.name = fact.Name
	}
	return header
}

// namesFact reports whether text is the name of a fact in scope, or a label of one in this frame.
func (r ruleParser) namesFact(text string) bool {
	name := strings.Trim(text, "`")
	return r.builder.frame.MatchFact(name) != nil || r.Lookup(name) != nil
}

// parseHeader classifies each cell of the header of layout. then holds the names of the concluded
// facts.
func (r ruleParser) parseHeader(layout tableLayout, then []*syntax.Node) []tableColumn {
	tableColumns := make([]tableColumn, len(layout.header.cells))
	missing := slices.Clone(then)
	var unmatched []*tableColumn
	for i, cell := range layout.header.cells {
		c := &tableColumns[i]
		c.header = r.splitHeader(cell.Node)
		name := c.header.name
		c.lang, c.isBecause = parseBecauseHeader(cell.Text)
		switch j := slices.IndexFunc(missing, func(node *syntax.Node) bool { return node.Text == name }); {
		case j >= 0:
			r.setConclusion(c, missing[j])
			missing = slices.Delete(missing, j, j+1)
		case r.findParameter(name) != nil:
			c.setSubject(r.findParameter(name))
		case c.isBecause:
		case r.Lookup(name) != nil:
			c.setSubject(formula.NewCrispRef(r.Lookup(name)))
		case slices.Contains(strengthKeys, name) && r.function == nil:
			c.strength = name
			c.spec = &value.FormatSpec{Type: numberType}
		case parseRuleKeyHeader(cell.Text) != "":
			r.setRuleKey(c, parseRuleKeyHeader(cell.Text))
		case isIgnoredHeader(cell.Text):
		case i == 0 && r.function == nil && isHitPolicyColumn(layout):
			r.checkHitPolicy(cell.Node, then)
		default:
			unmatched = append(unmatched, c)
		}
	}
	if r.function != nil && len(missing) > 0 {
		r.errorf(layout.header.span, "the table needs a column %q for the function's result", r.function.Name)
		return make([]tableColumn, len(tableColumns))
	}
	for _, c := range unmatched {
		c.setSubject(r.parseHeaderFormula(c.header.subject))
	}
	for _, node := range missing {
		span := node.SubstringSpan(0, len(node.Text))
		isSimilar := func(c *tableColumn) bool { return typo.FindClosest(c.header.subject.Text, []string{node.Text}) != "" }
		if r.resolveFact(r.builder.frame, node.Text, span) == nil {
			return make([]tableColumn, len(tableColumns)) // otherwise the intended column would be parsed as a condition
		}
		if !slices.ContainsFunc(unmatched, isSimilar) {
			r.errorf(span, "the table has no column %q", node.Text)
		}
	}
	return tableColumns
}

// setConclusion makes column conclude the fact that then names.
func (r ruleParser) setConclusion(column *tableColumn, then *syntax.Node) {
	*column = tableColumn{header: column.header, then: then}
	if r.function == nil {
		column.fact = r.builder.frame.LookupFact(then.Text)
	}
	if column.fact != nil {
		column.spec = getConclusionFormat(column.fact)
	}
}

// setSubject makes c a condition on subject, unless that is nil.
func (c *tableColumn) setSubject(subject *formula.Node) {
	if subject != nil {
		c.subject = subject
		c.spec = kb.GetFormatSpec(subject)
		c.fact = kb.GetReferencedFact(subject)
	}
}

// parseBecauseHeader recognizes the headers "because", "because.en" and "because.zh".
func parseBecauseHeader(header string) (lang value.Lang, ok bool) {
	suffix, ok := strings.CutPrefix(strings.ToLower(header), "because")
	i := slices.Index(value.LangCodes[:], strings.Trim(suffix, " ._()"))
	return value.Lang(max(i, 0)), ok && (suffix == "" || i >= 0)
}

// parseHeaderFormula returns a reference to a hidden fact for the formula in header, so that it is
// evaluated once for all rows.
func (r ruleParser) parseHeaderFormula(header *syntax.Node) *formula.Node {
	if header.Text == "" {
		r.errorf(header.Span, "this column has no header")
		return nil
	}
	body := r.parseFormula(header, value.Type{})
	if body.Type.Kind == value.Invalid && !body.Type.IsBottom {
		return nil
	}
	if r.function != nil { // a fact can't read the parameters
		return body
	}
	fact := r.addHiddenFact(r.builder, value.SanitizeLine(header.Text), header.Span, body)
	fact.FormatSpec = *kb.GetFormatSpec(body)
	return formula.NewFactRef(fact)
}

// applyColumnUnits gives each of tableColumns the unit in its header, or else the one that file,
// which may be nil, states above the header.
func (r ruleParser) applyColumnUnits(tableColumns []tableColumn, file *tableFile) {
	var numericFacts []*kb.Fact
	for _, c := range tableColumns {
		if c.fact != nil && c.getKind() == value.Number {
			numericFacts = append(numericFacts, c.fact)
		}
	}
	for i := range tableColumns {
		c := &tableColumns[i]
		unit := c.header.unit
		if file != nil && unit != "1" && !value.LooksLikeUnit(unit) && slices.Contains(numericFacts, c.fact) {
			stated, isCertain := columns.ChooseStatedUnit(file.statedUnits, c.fact, numericFacts)
			if isCertain {
				unit = cmp.Or(stated, unit)
			} else if !file.isArchived { // an older saved case ignored the caption
				r.errorf(c.header.cell.Span, `the unit %q above the header may not apply to this column; write "%s (%[1]s)" if it does, or "%[2]s (1)" if not`, stated, c.header.subject.Text)
			}
		}
		if unit != "" && c.getKind() != value.Invalid {
			r.setColumnUnit(c, unit)
		}
	}
}

// setColumnUnit gives column the unit, or reports that it does not fit the column's values.
func (r ruleParser) setColumnUnit(column *tableColumn, unit string) {
	header := column.header
	var isCompatible bool
	column.unit, isCompatible = columns.NewHeaderUnit(column.spec, unit)
	switch factUnit := column.spec.Unit.In(value.English); {
	case isCompatible:
	case column.getKind() != value.Number:
		r.errorf(header.cell.Span, "%q is %s, so it can't have the unit %q", header.name, column.spec.Type, unit)
	case factUnit == "":
		r.errorf(header.cell.Span, `numbers in %q can't be converted, because %q has no "unit"`, unit, header.name)
	default:
		r.errorf(header.cell.Span, "%q can't be converted to %q, the unit of %q", unit, factUnit, header.name)
	}
}
