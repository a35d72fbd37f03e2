// Package jobspec holds the job specifications that depend on a method or a file format.
// They are separate from package kb so that the evaluator links neither.
package jobspec

import (
	"context"
	"fmt"
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/dataset"
	"idss/kb/formula"
	"idss/kb/method/model"
	"idss/kb/value"
)

// Model specifies a job that trains on a data set. Its Fact is true once it is trained. The data is
// read at load time, so that column and class names are checked like any other name.
type Model struct {
	Fact       *kb.Fact
	DataSource *kb.DataSource
	Config     model.Config
	Data       model.Dataset
	Inputs     []*dataset.Column
	Target     *dataset.Column // nil if there is none
	Cache      *model.Cache    // stores the trained model; nil disables caching

	// headersByColumn maps a column's name to the headers that can denote it in a file.
	headersByColumn map[string][]string
	foldedHeaders   map[string]bool // all of those headers, folded
}

// NewModel returns a model with no columns, whose job belongs to fact.
func NewModel(fact *kb.Fact) *Model {
	return &Model{Fact: fact, headersByColumn: map[string][]string{}, foldedHeaders: map[string]bool{}}
}

// ListModels returns the models of base, in declaration order.
func ListModels(base *kb.Base) []*Model {
	var models []*Model
	for _, fact := range base.ModelFacts {
		models = append(models, fact.Job.(*Model))
	}
	return models
}

// HasColumn reports whether header denotes one of the model's columns.
func (m *Model) HasColumn(header string) bool { return m.foldedHeaders[value.FoldName(header)] }

// ListInputNames implements kb.ColumnJob.
func (m *Model) ListInputNames() (names []string) {
	for _, input := range m.Inputs {
		names = append(names, input.Name)
	}
	return names
}

// AddColumnHeaders registers names as the headers that denote the column names[0].
func (m *Model) AddColumnHeaders(names ...string) {
	m.headersByColumn[names[0]] = names
	for _, name := range names {
		if name != "" {
			m.foldedHeaders[value.FoldName(name)] = true
		}
	}
}

// WithTrainingData returns an uncached copy of the model that trains on file. It closes file.
func (m *Model) WithTrainingData(file *data.Table) (*Model, error) {
	table, err := dataset.Read(context.Background(), file)
	if err != nil {
		return nil, err
	}
	other := *m
	other.Cache = nil
	return &other, other.EncodeTable(table)
}

// EncodeTable sets Data to the numeric encoding of table.
func (m *Model) EncodeTable(table *dataset.Table) error {
	columns := m.Inputs
	if m.Target != nil {
		columns = append(slices.Clip(columns), m.Target)
	}
	values := make([]model.Column, len(columns))
	m.Data = (model.Dataset{Inputs: values[:len(m.Inputs)]})
	if m.Target != nil {
		m.Data.Target = &values[len(m.Inputs)]
	}
	return dataset.ForEachColumn(len(columns), func(i int) (err error) {
		index := table.FindColumn(m.headersByColumn[columns[i].Name]...)
		if index < 0 {
			return fmt.Errorf("%s has no column %q", table.Name, columns[i].Name)
		}
		values[i], err = table.EncodeColumn(index, columns[i])
		return err
	})
}

// Dependencies returns nil, because training depends on no answer.
func (*Model) Dependencies() []*formula.Node { return nil }

// GetDataSource implements kb.TableJob.
func (m *Model) GetDataSource() *kb.DataSource { return m.DataSource }

// NewTrainingBase returns a base whose only goal, the fact called name, trains the model without
// using the cache.
func (m *Model) NewTrainingBase(base, name string, label value.LocalizedText) *kb.Base {
	boolType := value.Type{Kind: value.Boolean}
	job := *m
	root := &kb.Frame{}
	fact := &kb.Fact{Name: name, Label: label, Frame: root, FormatSpec: value.FormatSpec{Type: boolType}, Domain: boolType.Domain(), Job: &job}
	job.Fact = fact
	job.Cache = nil
	root.AddFact(fact)
	return &kb.Base{Name: base, Title: label, Goals: root.Facts, Root: root, Frames: []*kb.Frame{root}, Facts: root.Facts}
}
