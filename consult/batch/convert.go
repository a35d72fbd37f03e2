package batch

import (
	"encoding/json"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// convertRow returns row as out should write it. The result is valid until the next call.
func (s *scorer) convertRow(row *data.Row, out *data.Writer) *data.Row {
	if s.converter == nil {
		s.converter = s.newConverter(out.GetDialect())
	}
	return s.converter.ConvertRow(row)
}

// newConverter returns a converter of the input's rows to dialect, for one worker.
func (b *Batch) newConverter(dialect *data.Dialect) *columns.Converter {
	sess := b.shared.Clone()
	answers := columns.CloneAnswers(sess.Base.Root, b.answers)
	return b.layout.NewConverter(dialect, answers, func(answers []value.Value, question columns.Question) data.TypedText {
		sess.RestoreIncremental(answers)
		return formatQuestion(sess, question)
	})
}

// formatQuestion returns the value of question in sess as a cell, which is empty if the value is not
// known. A list or a record is written as JSON.
func formatQuestion(sess *session.Session, question columns.Question) data.TypedText {
	record := sess.Eval.Root
	for _, parent := range question.Parents {
		parentValue := record.Ref(parent).Value()
		if !parentValue.IsConcrete() {
			return data.TypedText{}
		}
		record = sess.Eval.LookupRecord(parentValue)
	}
	fact := question.Fact
	factValue := record.Ref(fact).DecidedValue()
	if fact.Type.Kind < value.List || !factValue.IsConcrete() {
		cell := datafile.ToCell(nil, fact.Type, factValue)
		return data.TypedText{Kind: cell.Kind, Text: string(cell.Text)}
	}
	text, _ := json.Marshal(session.ValueToJSON(sess.Eval, &fact.FormatSpec, factValue)) // encoding these values cannot fail
	return data.TypedText{Kind: data.JSON, Text: string(text)}
}
