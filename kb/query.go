package kb

import (
	"fmt"
	"iter"
	"slices"

	"idss/kb/formula"
	"idss/kb/relation"
	"idss/kb/typo"
	"idss/kb/value"
)

// Query selects the rows of a relation that match an atom.
type Query struct {
	Atom
	// Values holds a root-frame formula for each of Columns.
	Values []*formula.Node
	// equalColumns holds the pairs of columns that share a variable.
	equalColumns [][2]int
}

// ParseQuery parses text as a relation's name, or as one atom whose arguments are variables,
// literals and fact names.
func (b *Base) ParseQuery(text string) (*Query, error) {
	text = value.Normalize(text)
	names := b.ListRelationNames()
	call, syntaxErr := formula.Parse(text, func(name string) bool { return b.Root.factsByName[name] != nil })
	switch {
	case names == nil:
		return nil, fmt.Errorf("%s has no relations", value.SanitizeLine(b.Name))
	case syntaxErr != nil:
		return nil, fmt.Errorf("in the query: %w", syntaxErr)
	case call.Kind != formula.Call && !call.IsName():
		return nil, fmt.Errorf("a query is one atom, such as %s with a ?variable or a 'value' for each column", b.Relations[0].FormatSignature())
	case !slices.Contains(names, call.Name):
		return nil, fmt.Errorf("unknown relation %q%s", call.Name, typo.FormatSuggestion(call.Name, names))
	}
	q := &Query{Atom: Atom{Relation: b.Relations[slices.Index(names, call.Name)]}}
	if r := q.Relation; !call.IsName() && len(call.Args) != len(r.Columns) {
		return nil, fmt.Errorf("%s has %d columns, and the query gives %d", r.FormatSignature(), len(r.Columns), len(call.Args))
	}
	for i, arg := range call.Args {
		if IsVariable(arg) {
			if first := slices.IndexFunc(call.Args, func(node *formula.Node) bool { return IsVariable(node) && node.Name == arg.Name }); first < i {
				q.equalColumns = append(q.equalColumns, [2]int{first, i})
			}
		} else if !IsWildcard(arg) {
			v, err := b.parseQueryArgument(q.Relation.Columns[i], arg, text[arg.From:arg.To])
			if err != nil {
				return nil, fmt.Errorf("the column %s: %w", q.Relation.Columns[i].Name, err)
			}
			q.Columns = append(q.Columns, i)
			q.Values = append(q.Values, v)
		}
	}
	return q, nil
}

// parseQueryArgument converts arg, a fact name or a literal, to a formula of column's type.
func (b *Base) parseQueryArgument(column *Fact, arg *formula.Node, written string) (*formula.Node, error) {
	switch fact := b.Root.factsByName[arg.Name]; {
	case arg.IsName() && fact != nil:
		var checker formula.Checker
		node := checker.Coerce(formula.NewCrispRef(fact), column.Type)
		if checker.Errors != nil {
			return nil, checker.Errors[0]
		}
		return node, nil
	case arg.IsName():
		return nil, fmt.Errorf("%q is not a fact; write '%[1]s' for a value, or ?%[1]s for a variable", arg.Name)
	case arg.Kind == formula.Const:
		written = arg.Name
	case arg.Kind != formula.Negate:
		return nil, fmt.Errorf("%q is not a ?variable, a value or a fact", written)
	}
	v, err := column.Parse(written, false)
	if err != nil {
		return nil, fmt.Errorf("%q %w", written, err)
	}
	return formula.NewConstant(v, column.Type), nil
}

// SelectRows yields the indexes of the matching rows of table. values holds the concrete values of
// q.Values.
func (q *Query) SelectRows(table *relation.Table, values []value.Value) iter.Seq[int] {
	rows := table.Select(q.BuildPattern(values))
	if q.equalColumns == nil {
		return rows
	}
	return func(yield func(int) bool) {
		for row := range rows {
			differs := func(pair [2]int) bool { return !table.HasEqualColumns(row, pair[0], pair[1]) }
			if !slices.ContainsFunc(q.equalColumns, differs) && !yield(row) {
				return
			}
		}
	}
}

func IsVariable(node *formula.Node) bool {
	return node.IsName() && node.Name[0] == '?' && !IsWildcard(node)
}

func IsWildcard(node *formula.Node) bool {
	return node.IsName() && (node.Name == "_" || node.Name == "?_")
}
