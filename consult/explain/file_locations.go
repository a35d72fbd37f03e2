package explain

import (
	"slices"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// citeFile records that the value of node is written at location. The text says so too, unless the
// parent node has already cited that location.
func (b *nodeBuilder) citeFile(node *Node, location infer.FileLocation) {
	node.FileLocation = location
	if location != b.parentLocation {
		node.Text = b.SprintfSpaced(catalog.FileFrom, node.Text, b.FormatFileLocation(location))
	}
}

// describeAnswerSource completes node with the source of the answer to ref: the user or a file.
func (e factExplainer) describeAnswerSource(node *Node, ref infer.Ref) {
	switch location, hasCell := ref.LocateAnswer(); {
	case location.File == "":
		node.Text = e.SprintfSpaced(catalog.AsAnswered, node.Text)
	case !hasCell: // copied from the default of an enclosing record
		node.Kind = Derived
		node.Text = e.SprintfSpaced(catalog.ByDefault, node.Text)
	case ref.IsEditedFileAnswer():
		node.Text = e.SprintfSpaced(catalog.FromEditedFile, node.Text, e.FormatFileLocation(location))
	default:
		e.citeFile(node, location)
		e.addFileItems(ref)
	}
}

// describeUnknownAnswer completes node for an empty cell or a "don't know", with its row if it was
// read from a file.
func (e factExplainer) describeUnknownAnswer(node *Node) {
	label := e.FormatLabel(node.ref)
	switch location, hasCell := node.ref.LocateAnswer(); {
	case location.File == "" || !hasCell:
		node.Text = e.SprintfSpaced(catalog.AnsweredUnknown, label)
	case node.ref.Answer() == value.Blank:
		node.Text = e.appendEmptyCell(e.SprintfSpaced(catalog.IsUnknown, label), location)
	default:
		node.Text = e.SprintfSpaced(catalog.IsUnknown, label)
		e.citeFile(node, location)
	}
}

// describeBlankCell completes node for an empty cell of fact, with the value of its if_blank, if any.
func (b *nodeBuilder) describeBlankCell(node *Node, fact *kb.Fact) {
	var reasons []string
	if fact.IfBlank != nil {
		node.Location = fact.Span.String()
		reasons = b.appendCalculation(node, fact.IfBlank)
	}
	location, _ := node.ref.LocateAnswer()
	node.Text = b.appendReasons(b.appendEmptyCell(node.Text, location), reasons)
}

// appendEmptyCell appends to statement that its cell at location, which may be zero, is empty.
func (b *nodeBuilder) appendEmptyCell(statement string, location infer.FileLocation) string {
	switch {
	case location.File == "" || location == b.parentLocation:
		return b.SprintfSpaced(catalog.ByIfBlank, statement)
	case location.Row == 0:
		return b.SprintfSpaced(catalog.NoRowIn, statement, b.FormatFileLocation(location))
	}
	return b.SprintfSpaced(catalog.EmptyCellIn, statement, b.FormatFileLocation(location))
}

// describeFileResult completes node for a value that the job of its fact has read from a file.
func (b *nodeBuilder) describeFileResult(node *Node) {
	if node.ref.Result().Value == value.Blank {
		fact, _ := node.ref.SelectVariant()
		b.describeBlankCell(node, fact)
		return
	}
	location, _ := node.ref.LocateAnswer()
	b.citeFile(node, location)
	b.addFileItems(node.ref)
}

// locateBaseRow returns the row of a file that holds row, a base row of a relation, or zero.
func locateBaseRow(row infer.Row) infer.FileLocation {
	rel, root := row.Relation, scope{record: row.Eval.Root}
	source := root.record.Ref(rel.Source)
	if file, ok := source.FindAnswerSource(); ok {
		return file.LocateItem(findBaseRow(row, source.Result().Value))
	}
	if rel.RowsFormula == nil {
		return infer.FileLocation{}
	}
	index := findBaseRow(row, source.Value())
	item := root.evalUnrefined(rel.RowsFormula).Items()[index]
	if rel.RowsFormula.Type.ItemType().Kind != value.Record {
		return root.findFileItem(rel.RowsFormula, index, item).location
	}
	record := row.Eval.LookupRecord(item)
	for _, column := range rel.Columns {
		if field := record.Frame.LookupFact(column.Name); field == nil || !isWrittenInFile(record.Ref(field)) {
			return infer.FileLocation{}
		}
	}
	return record.Locate()
}

// findBaseRow returns the index of the first occurrence of row in sourceRows, the list from which
// its relation was filled. The relation omits repeated rows, so that index is at least row.Index.
func findBaseRow(row infer.Row, sourceRows value.Value) int {
	values := value.NewRawList(row.Values())
	return row.Index + slices.IndexFunc(sourceRows.Items()[row.Index:], func(cells value.Value) bool { return value.Equal(cells, values) })
}

// isWrittenInFile reports whether the value of ref is an answer that was read from a file.
func isWrittenInFile(ref infer.Ref) bool {
	location, hasCell := ref.LocateAnswer()
	return location.File != "" && hasCell && ref.Trace().Source == infer.Answered
}
