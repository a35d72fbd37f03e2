package infer

import (
	"idss/kb"
	"idss/kb/relation"
	"idss/kb/value"
)

// A Row identifies one row of a relation whose model is concrete.
type Row struct {
	Eval     *Eval
	Relation *kb.Relation
	Index    int // 0-based
}

// EvalRelationModel returns the model of rel, which is concrete once all its rows are known.
func (e *Eval) EvalRelationModel(rel *kb.Relation) value.Value { return Ref{e.Root, rel.Model}.Value() }

func (row Row) getTable() *relation.Table {
	return row.Relation.GetTable(row.Eval.EvalRelationModel(row.Relation))
}

// Values returns the row's value in each column.
func (row Row) Values() []value.Value { return row.getTable().Row(row.Index) }

// NewRowRecord returns a record of rel with the given values, for rendering the relation's
// text templates. values need not be a row of rel.
func (e *Eval) NewRowRecord(rel *kb.Relation, values []value.Value) *Record {
	r := e.newRecord(rel.Fact.RecordFrame(), e.Root, rel.Fact, 0)
	r.answers = values
	return r
}

// A Proof is one derivation step: the rule and the premises that produced a row.
type Proof struct {
	Rule *kb.Production
	// Bindings holds the value of each of the rule's Locals.
	Bindings []Binding
	// Premises holds the row that satisfied each Match clause, by clause index.
	Premises []Row
}

// Proof returns the first derivation of row, or nil if it is a base row.
func (row Row) Proof() *Proof {
	e, table := row.Eval, row.getTable()
	if row.Index < table.BaseCount() {
		return nil
	}
	rule, premises := table.Proof(row.Index)
	p := &Proof{Rule: row.Relation.Stratum.Rules[rule]}
	for _, local := range p.Rule.Locals {
		p.Bindings = append(p.Bindings, Binding{Local: local})
	}
	body := p.Rule.Lowered.Body
	p.Premises = make([]Row, len(body))
	for i, clause := range body {
		if clause.Kind == relation.Match {
			p.Premises[i] = Row{e, e.Base.Relations[clause.Relation], int(premises[0])}
			premises = premises[1:]
			for column, v := range p.Premises[i].Values() {
				if variable := clause.Vars[column]; variable != relation.Wildcard {
					p.Bindings[variable].Value = v
				}
			}
		}
	}
	for i, clause := range body { // clauses are in dependency order
		if clause.Kind == relation.Let {
			p.Bindings[clause.TargetVar].Value = e.Root.EvalFormula(p.Rule.Formulas[i], p.Bindings...)
		}
	}
	return p
}

// InstantiateAtom returns the bound value of each column of atom, a clause of p.Rule. A
// wildcard column has the zero Value.
func (p *Proof) InstantiateAtom(atom relation.Clause) []value.Value {
	pattern := make([]value.Value, len(atom.Vars))
	for column, v := range atom.Vars {
		if v != relation.Wildcard {
			pattern[column] = p.Bindings[v].Value
		}
	}
	return pattern
}
