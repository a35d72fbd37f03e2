// Package template writes an empty sheet for a user to fill in: one column for each question of a
// base, which a batch then scores, or for each field of a list.
//
// Every header and drop-down item is checked with the parser that will read the sheet, and a name
// replaces a label that would not read back. The parser accepts the labels of every language, so
// a template can be scored in a language other than its own.
package template

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/value"
)

// A Template is the layout of a sheet with a header and no rows.
type Template struct {
	Columns []Column

	printer i18n.Printer
	sess    *session.Session // evaluates defaults and the formulas in texts
	find    columns.FactFinder
	list    *kb.Fact // the question that the whole sheet answers, or nil if each row is a case
}

// A Column holds the answers to one question.
type Column struct {
	columns.Question
	Header string
}

// NewForGoals returns a template with a column for each metadata fact, and for each question that the
// goals of sess may need. sess must be interactive and have no answers.
func NewForGoals(printer i18n.Printer, sess *session.Session) (*Template, error) {
	t := &Template{printer: printer, sess: sess, find: sess.Base.Root.MatchFact}
	dependencies := kb.ListDependencies(sess.Goals)
	isNeeded := func(fact *kb.Fact) bool {
		return fact.IsAsked && !fact.IsMetadata && slices.Contains(dependencies, fact)
	}
	for _, fact := range sess.Base.Metadata {
		t.addColumns(columns.Question{Fact: fact}, func(*kb.Fact) bool { return true })
	}
	for _, fact := range sess.Base.Root.Questions {
		t.addColumns(columns.Question{Fact: fact}, isNeeded)
	}
	if len(t.Columns) == 0 {
		return nil, catalog.NewError(catalog.TemplateNoQuestions)
	}
	return t, nil
}

// NewForList returns a template for the file that answers the question at path. It has a column
// for each field of a record, or one column for a list of values. sess is as for NewForGoals.
func NewForList(printer i18n.Printer, sess *session.Session, path string) (*Template, error) {
	list, err := resolveList(printer, sess.Base, path)
	if err != nil {
		return nil, err
	}
	t := &Template{printer: printer, sess: sess, find: columns.NewFactFinder(list), list: list}
	fields := []*kb.Fact{t.find(list.Name)}
	if frame := list.RecordFrame(); frame != nil {
		fields = frame.Questions
	}
	for _, field := range fields {
		t.addColumns(columns.Question{Fact: field}, func(fact *kb.Fact) bool { return fact.DecisionVariable == nil })
	}
	if len(t.Columns) == 0 {
		return nil, catalog.NewError(catalog.TemplateNoFields.Fill(printer.Quote(path)))
	}
	return t, nil
}

// resolveList returns the question of base at path, if a sheet can answer it.
func resolveList(printer i18n.Printer, base *kb.Base, path string) (*kb.Fact, error) {
	list := matchHeader(base.Root.MatchFact, path).Fact
	if list == nil {
		_, validationErr := base.Root.ResolveQuestion(path)
		return nil, validationErr
	}
	if !session.AcceptsFile(list) {
		return nil, catalog.NewError(catalog.TemplateNotList.Fill(printer.Quote(path)))
	}
	if source := list.GetDataSource(); source != nil && source.Query != "" {
		return nil, catalog.NewError(catalog.TemplateNeedsDatabase.Fill(printer.Quote(path)))
	}
	return list, nil
}

// addColumns adds a column for question, or for each field if it is a single record. It omits
// the facts that isNeeded rejects.
func (t *Template) addColumns(question columns.Question, isNeeded func(*kb.Fact) bool) {
	switch {
	case !isNeeded(question.Fact) || question.Fact.IsGeneratedList():
	case question.Fact.Type.Kind == value.Record:
		for _, field := range question.Fact.RecordFrame().Questions {
			t.addColumns(question.Field(field), isNeeded)
		}
	default:
		t.Columns = append(t.Columns, Column{question, t.chooseHeader(question)})
	}
}

// ListHeaders returns the header of each column.
func (t *Template) ListHeaders() []string {
	headers := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		headers[i] = column.Header
	}
	return headers
}
