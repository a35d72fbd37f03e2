package kb

import (
	"slices"
	"strings"

	"idss/kb/formula"
	"idss/kb/relation"
	"idss/kb/value"
)

// A relation is lowered to two facts. The hidden Model fact holds the derived rows of its stratum,
// in which atoms look rows up. The fact with the relation's name lists the same rows as records,
// which are built only if a formula reads them.

// A Relation is a set of rows, some given and some derived by rules with variables.
type Relation struct {
	ID      int
	Fact    *Fact
	Columns []*Fact
	// RowTemplate describes a row in natural language, as a text over a record of Fact. It may be
	// empty.
	RowTemplate Text
	// Source is the hidden fact that provides the base rows, or nil. It has either a Job that reads
	// records or a Formula that lists the cells of each row.
	Source *Fact
	// RowsFormula is the declared "rows" formula, or nil.
	RowsFormula *formula.Node
	Model       *Fact
	Stratum     *Stratum
	Rules       []*Production // those that derive rows of this relation
}

// Name returns the relation's name.
func (r *Relation) Name() string { return r.Fact.Name }

// FormatSignature returns the relation's name and columns, such as "within(part, whole)".
func (r *Relation) FormatSignature() string {
	return r.Name() + "(" + strings.Join(r.Fact.RecordFrame().ListFactNames(), ", ") + ")"
}

// GetRelation returns the relation whose rows fact lists, or nil.
func GetRelation(fact *Fact) *Relation {
	if fact.Formula == nil {
		return nil
	}
	r, _ := fact.Formula.Extension.(*Relation)
	return r
}

// ExtensionName returns the relation's name.
func (r *Relation) ExtensionName() string { return r.Name() }

// Apply returns the model unchanged. The evaluator converts its rows to records.
func (r *Relation) Apply(args []value.Value) value.Value { return args[0] }

// GetTable returns the relation's rows from model, the concrete value of its Model fact.
func (r *Relation) GetTable(model value.Value) *relation.Table {
	return value.UnwrapPointer[relation.Model](model).Tables[r.ID]
}

// GetFirings returns the rule firings that derived model, the concrete value of a relation's Model
// fact.
func GetFirings(model value.Value) []relation.Firing {
	return value.UnwrapPointer[relation.Model](model).Firings
}

// Production is one disjunct of a rule that derives a relation's rows. Its Then is nil.
type Production struct {
	*Rule
	Lowered relation.Rule
	// Locals holds the variables. An unnamed one holds an atom's argument that is a formula.
	Locals []*formula.Local
	// Formulas holds the formula of each Test and Let clause, by clause index.
	Formulas []*formula.Node
}

// Stratum is a set of mutually recursive relations, which are derived together. It is the Extension
// of their Model's formula, whose Args are all its inputs.
type Stratum struct {
	Relations []*Relation
	// Dependencies holds the relations of other strata that the rules refer to.
	Dependencies []*Relation
	Rules        []*Production // in file order
}

// ExtensionName returns the name of the first relation.
func (s *Stratum) ExtensionName() string { return s.Relations[0].Name() }

// Apply returns an unknown bool if any of args is symbolic, and otherwise true. The evaluator does
// the forward chaining.
func (s *Stratum) Apply(args []value.Value) value.Value { return value.UnknownIfAnySymbolic(args...) }

// Atom is a condition that tests whether a relation contains a row. The Args of its node are the
// relation's Model followed by one value for each of Columns. The other columns are wildcards.
type Atom struct {
	Relation *Relation
	Columns  []int
}

// ExtensionName returns the relation's name.
func (a *Atom) ExtensionName() string { return a.Relation.Name() }

// BuildPattern returns a row that has values at the atom's Columns and the zero Value elsewhere.
func (a *Atom) BuildPattern(values []value.Value) []value.Value {
	pattern := make([]value.Value, len(a.Relation.Columns))
	for i, column := range a.Columns {
		pattern[column] = values[i]
	}
	return pattern
}

// Apply reports whether the row exists. Like a comparison, it is false if an argument is not
// applicable.
func (a *Atom) Apply(args []value.Value) value.Value {
	if i := slices.IndexFunc(args, value.Value.IsError); i >= 0 {
		return args[i]
	}
	switch {
	case slices.ContainsFunc(args, value.Value.IsNA):
		return value.False
	case args[0].IsSymbolic():
		return value.UnknownBool(args...)
	}
	// Symbolic arguments become wildcards: the concrete ones may already exclude every row.
	pattern := a.BuildPattern(args[1:])
	for i, v := range pattern {
		if v.IsSymbolic() {
			pattern[i] = value.Value{}
		}
	}
	for range a.Relation.GetTable(args[0]).Select(pattern) {
		return value.UnknownIfAnySymbolic(args...)
	}
	return value.False
}
