package load

import (
	"errors"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

var dataSourceKeys = []string{"file", "query", "sheet", "encoding", "columns", "decimal", "date_order", "optional", "lenient"}

func init() { RegisterJobKey("from", parseDataSourceJob) }

func parseDataSourceJob(c JobContext, node *syntax.Node) kb.Job {
	if source := parseDataSource(c, node); source != nil {
		return source
	}
	return nil
}

// parseDataSource parses from = "file.csv" or from = { file = …, query = … }. It returns nil if
// node is nil or invalid.
func parseDataSource(c JobContext, node *syntax.Node) *kb.DataSource {
	file := node
	if node != nil && node.Kind == syntax.Table {
		c.CheckKeys(node, `a "from"`, dataSourceKeys)
		file = c.RequireKey(node, `a "from"`, "file", dataSourceKeys)
	}
	name, ok := c.ParsePath(file)
	if !ok {
		return nil
	}
	source := &kb.DataSource{Span: file.Span, File: name, FileOptions: parseFileOptions(c, node)}
	source.IsOptional = c.ParseBool(node.Get("optional"))
	source.IsLenient = c.ParseBool(node.Get("lenient"))
	if source.Query != "" {
		bindQueryParameters(c, source, node.Get("query"))
	}
	return source
}

// parseFileOptions parses the keys of from that say how its file is read.
func parseFileOptions(c JobContext, from *syntax.Node) kb.FileOptions {
	options := kb.FileOptions{Sheet: c.ParseString(from.Get("sheet")), Encoding: c.ParseString(from.Get("encoding")), Query: c.ParseString(from.Get("query"))}
	var isValid bool
	if node := from.Get("decimal"); node != nil {
		options.DecimalMark, isValid = value.ParseDecimalMark(node.Text)
		if !isValid {
			c.Errorf(node.Span, `"decimal" must be "." or ","`)
		}
	}
	if node := from.Get("date_order"); node != nil {
		options.DateOrder, isValid = value.ParseDateOrder(node.Text)
		if !isValid {
			c.Errorf(node.Span, `"date_order" must be "dmy" or "mdy"`)
		}
	}
	if node := from.Get("columns"); node != nil && c.scope.expectKind(node, syntax.Table) {
		for _, item := range node.Items {
			options.Columns = append(options.Columns, kb.ColumnMapping{Header: item.Key, Fact: c.ParseString(item)})
		}
	}
	return options
}

// newReadOptions returns the options for reading source while the base is loaded.
func newReadOptions(base *kb.Base, source *kb.DataSource, isKnown func(header string) bool) data.Options {
	return data.Options{IsKnown: isKnown, FileOptions: source.FileOptions, IsArchived: base.SourceRoot.IsArchived}
}

// bindQueryParameters resolves each :name parameter of source.Query to a fact.
func bindQueryParameters(c JobContext, source *kb.DataSource, query *syntax.Node) {
	var err error
	source.Params, err = data.ParseParameters(source.Query)
	if err != nil {
		if e, ok := errors.AsType[*data.Error](err); ok && e.Code == data.QueryRejected {
			err = errors.New("a query must be one SELECT, whose parameters are written :name")
		}
		c.Errorf(query.Span, "%v", err)
	}
	for _, name := range source.Params {
		fact := c.LookupFact(name)
		switch {
		case fact == nil:
			c.Errorf(query.Span, "the parameter :%s is not a fact%s", name, typo.FormatSuggestion(name, c.ListFactNames()))
		case fact.FactType().Kind >= value.List:
			c.Errorf(query.Span, "the parameter :%s is %s, but must be a single value", name, fact.FactType())
		default:
			source.Values = append(source.Values, formula.NewFactRef(fact))
		}
	}
}
