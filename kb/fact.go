package kb

import (
	"slices"
	"strings"

	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Fact is a named value that comes from an answer, a formula, rules or a job. A formula field is
// nil if the fact does not declare it.
type Fact struct {
	Name  string
	ID    int
	Frame *Frame
	Slot  int
	Span  syntax.Span
	// IsHidden is true for a fact that the loader generates, such as a computed table column or the
	// condition that selects a variant.
	IsHidden bool

	value.FormatSpec
	Label         value.LocalizedText
	Aliases       []string
	Ask, Help     Text
	QuestionGroup *QuestionGroup
	QuestionOrder int // the sort key among the frame's questions
	Cost          float64
	IsFixed       bool
	// IsRequired is true if an interview asks the question even where it cannot change a goal.
	IsRequired bool
	// IsMetadata is true if the fact is in Base.Metadata.
	IsMetadata bool
	// HasHeaderUnit is true for a field whose unit is whatever the header of its column states.
	HasHeaderUnit bool
	// Actionable is the direction in which a counterfactual may move the answer.
	Actionable Direction

	// Domain holds the values that the type, the choices and the constant bounds allow. For a list
	// it applies to each item. Min and Max are the bounds that are not constant.
	Domain   value.Domain
	Min, Max *formula.Node
	Length   *formula.Node
	// KeyField, if not nil, is the field whose default identifies each record of a list with a Length.
	KeyField *Fact
	// IsEnumerated is true for a numeric fact that has a list of choices.
	IsEnumerated bool

	When      *formula.Node
	Formula   *formula.Node
	Rules     []*Rule
	HitPolicy HitPolicy
	Else      *formula.Node
	// IsInput is true if the fact takes an answer when no rule matches. IsAsked is true if a
	// consultation also asks for that answer.
	IsInput, IsAsked bool
	Default          *formula.Node
	// Derive is the formula that gives the value of a question that has no direct answer. The answer
	// value.AcceptedDefault selects it, so that its operands are asked.
	Derive *formula.Node
	// IfBlank is the value of an empty cell, which is otherwise unknown.
	IfBlank *formula.Node
	// Familiar holds the answers that a result does not flag. It is nil if the fact declares none.
	Familiar value.IntervalSet
	// Distribution is nil unless the answer varies in a simulation.
	Distribution *Distribution
	// DefaultAnswer is the default, in the form of an answer, of a fact that is uncertain or
	// contains records.
	DefaultAnswer value.Value

	// PriorBelief is the value of an uncertain fact in the absence of evidence.
	PriorBelief value.Value
	// Job is the data file or computation that provides the value. If IsInput is true, it provides
	// only the default.
	Job              Job
	DecisionVariable *DecisionVariable
	// ManualProblem is set for a search whose moves the user makes: in the problem's fact, and in
	// its state facts, whose declared sources then give only the initial state.
	ManualProblem *Problem

	// Variants are the fact's redeclarations in child frames. A record uses the first one whose
	// VariantCondition is true. They share the fact's slot and type.
	Variants         []*Fact
	VariantCondition *formula.Node
}

// A Direction restricts how a counterfactual may change an answer.
type Direction uint8

// The directions, in the order of directionNames.
const (
	AnyDirection Direction = iota
	Decrease
	Increase
)

// ListNames returns the fact's name, labels and aliases.
func (f *Fact) ListNames() []string {
	return slices.Concat([]string{f.Name}, f.Label[:], f.Aliases)
}

// WithUnit returns a copy of the fact, for parsing and formatting, that has unit in place of its
// UnitSource.
func (f *Fact) WithUnit(unit string) *Fact {
	bound := *f
	bound.FormatSpec = *f.FormatSpec.WithUnit(unit)
	return &bound
}

// FactType returns the fact's type.
func (f *Fact) FactType() value.Type { return f.Type }

// IsQuestion reports whether the fact, or a variant of it, takes an answer.
func (f *Fact) IsQuestion() bool {
	for _, variant := range f.Variants {
		if variant.IsInput {
			return true
		}
	}
	return f.IsInput
}

// IsAskedWhole reports whether the fact is asked as one question. A record, or a list of records
// with a declared length, is instead asked field by field.
func (f *Fact) IsAskedWhole() bool {
	return f.RecordFrame() == nil || f.Type.Kind == value.List && f.Length == nil || f.Job != nil
}

// IsGeneratedList reports whether the fact is a list of records with a declared length and no
// questions, such as the rows of a schedule. It needs no answer, and hence no column.
func (f *Fact) IsGeneratedList() bool {
	return f.Type.Kind == value.List && !f.IsAskedWhole() && len(f.RecordFrame().Questions) == 0
}

// RecordFrame returns the frame of the record or records that the fact contains, or nil.
func (f *Fact) RecordFrame() *Frame {
	frame, _ := f.Type.ItemType().Frame.(*Frame)
	return frame
}

// HasDefault reports whether the fact has a value when its answer is missing.
func (f *Fact) HasDefault() bool {
	return f.Default != nil || !f.DefaultAnswer.IsZero() || f.IsInput && f.Job != nil
}

// HasDefaultInAnyVariant reports whether the fact or one of its variants has a default.
func (f *Fact) HasDefaultInAnyVariant() bool {
	return f.HasDefault() || slices.ContainsFunc(f.Variants, (*Fact).HasDefault)
}

// IsSetting reports whether the fact is a parameter of the base: one of the root frame
// that has a default and is never asked.
func (f *Fact) IsSetting() bool {
	return f.Frame.Owner == nil && f.HasUnaskedDefault()
}

// FlagsUnfamiliarAnswers reports whether the fact has familiar values or a fallback choice.
func (f *Fact) FlagsUnfamiliarAnswers() bool {
	_, hasFallback := f.Type.GetFallback()
	return hasFallback || f.Familiar != nil
}

// IsLocked reports whether the fact is a fixed setting, which only a flag can change.
func (f *Fact) IsLocked() bool { return f.IsFixed && f.HasUnaskedDefault() }

// IsNamedAsPercentage reports whether the fact has no unit and its name ends in (%), as that of a
// learnt column may. Its values then count percentage points: 80% is 80.
func (f *Fact) IsNamedAsPercentage() bool {
	return f.Unit == value.LocalizedText{} && (strings.HasSuffix(f.Name, "(%)") || strings.HasSuffix(f.Name, "（%）"))
}

// GetTitle returns the fact's label in lang, or its name if it has no label.
func (f *Fact) GetTitle(lang value.Lang) string {
	if label := f.Label.In(lang); label != "" {
		return label
	}
	return value.SanitizeLine(f.Name)
}

// GetFormatSpec returns the display format of node's value: that of the referenced fact if node is
// a reference, and otherwise the default for its type.
func GetFormatSpec(node *formula.Node) *value.FormatSpec {
	if fact := GetReferencedFact(node); fact != nil {
		return &fact.FormatSpec
	}
	return &value.FormatSpec{Type: node.Type}
}

// GetReferencedFact returns the fact that node refers to, or nil.
func GetReferencedFact(node *formula.Node) *Fact {
	fact, _ := node.Fact.(*Fact)
	return fact
}

// WithVariants returns fact followed by its variants.
func WithVariants(fact *Fact) []*Fact { return append([]*Fact{fact}, fact.Variants...) }

// GetPrimary returns the fact of which f is a variant, or f itself.
func (f *Fact) GetPrimary() *Fact { return f.Frame.Facts[f.Slot] }

// IsOptional reports whether the question may need no answer, because it has another source
// of its value or does not always apply.
func (f *Fact) IsOptional() bool {
	return f.HasDefault() || f.When != nil || f.Rules != nil || f.Variants != nil
}
