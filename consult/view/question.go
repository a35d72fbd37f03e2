package view

import (
	"idss/kb"
	"idss/kb/figure"
	"idss/kb/value"
)

// An InputKind says how a question is answered.
type InputKind string

// The kinds of input. Each of the first five may also be a list: see Question.IsList.
const (
	NumberInput    InputKind = "number"
	BooleanInput   InputKind = "bool"
	TextInput      InputKind = "text"
	DateInput      InputKind = "date"
	ChoiceInput    InputKind = "choice"
	UncertainInput InputKind = "uncertain" // a probability, or a certainty factor for each option
	RecordsInput   InputKind = "records"
	MovesInput     InputKind = "moves"
)

// A Question is everything that a front end needs to ask for one fact.
type Question struct {
	Path string
	Text string
	Help string
	// Record is the name of the record that the fact belongs to, or "" for a fact of the base.
	Record string
	Kind   InputKind
	IsList bool
	Unit   string
	// Options holds what can be picked. It is nil if the answer must be typed.
	Options []Option

	// Spec formats the fact's values, and Allowed holds the valid ones, or for a list its valid items.
	Spec    value.FormatSpec
	Allowed value.Domain
	// Default is the value of the default, or zero if it has none that is known now.
	Default value.Value
	// Answer is the answer so far: a value, a marker such as value.DontKnow, or zero.
	Answer value.Value
	// StaleError says why Answer no longer fits the other answers, or is nil.
	StaleError *kb.ValidationError
	// ImplicitAnswer describes what an empty line answers, or is "" if one is not accepted.
	ImplicitAnswer string
	// RecordCount is the number of records so far, for RecordsInput.
	RecordCount int

	HasDefault bool
	// IsDefaultEmpty is true if the default is a list with no records.
	IsDefaultEmpty bool
	// CanDerive is true if the answer value.AcceptedDefault derives the value from other questions.
	CanDerive bool
	// IsMetadata is true if the question describes the case, and may be left empty.
	IsMetadata bool
	// HasSample is true if the base has a data file that can stand in for the answer.
	HasSample bool
	// AcceptsFile is true if a file can answer the question, and SuggestsFile if that is worth offering.
	AcceptsFile, SuggestsFile bool
}

// An Option is one value that can be picked.
type Option struct {
	// Name is how flags and files write the value.
	Name  string
	Label string
	Value value.Value
}

// GetPrefill returns the value that an input field starts with, which may be zero, and the
// answer to give if the user accepts it unchanged.
func (q *Question) GetPrefill() (shown, answer value.Value) {
	if q.Answer.IsConcrete() {
		return q.Answer, q.Answer
	}
	return q.Default, value.AcceptedDefault
}

// GetItemSpec returns the format of one item of the answer: of a list's item, or of the
// hypothesis of an uncertain fact.
func (q *Question) GetItemSpec() *value.FormatSpec {
	if q.Kind == UncertainInput {
		return q.Spec.HypothesisSpec()
	}
	spec := q.Spec
	spec.Type = spec.Type.ItemType()
	return &spec
}

// An Answer is a question that has been answered.
type Answer struct {
	Path, Label, Text string
	// NeedsAttention is true for "don't know", and for an answer that no longer fits.
	NeedsAttention bool
}

// A FilePreview shows what a file would give as an answer.
type FilePreview struct {
	// Summary holds the lines that say what was read and what was skipped.
	Summary []string
	// Columns is nil if the file is read later, when its query's parameters are known.
	Columns []figure.Column
	// Rows has an entry for each row of the file. Only the first few have cells.
	Rows [][]string
	// ItemCount is the number of items that the answer would have.
	ItemCount int
}
