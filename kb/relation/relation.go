// Package relation derives rows from rules by forward chaining.
//
// Values are interned, so a row is a few 32-bit symbols. [Symbols.DeriveRows] evaluates one
// stratum: rules that may be mutually recursive, and that negate only complete tables. Evaluation
// is semi-naive: each round joins the previous round's new rows (the delta) with the others, so no
// combination of rows is tried twice. Most combinations yield an existing row, so the duplicate
// check is the inner loop. It is partitioned by first column, and a dense partition uses a bitmap.
//
// Rows are stored in derivation order, each with the rule and premise rows that first derived it.
// These form a proof of minimal depth within the stratum.
//
// The package evaluates formulas only through a callback. Tables that share [Symbols] are not safe
// for concurrent use.
package relation

import "idss/kb/value"

// Limits on one stratum.
const (
	MaxRows  = 5_000_000
	MaxBytes = 256 << 20     // total size of rows, proofs, indexes and new values
	MaxSteps = 1_000_000_000 // rows tried in joins
)

// A Kind is the type of a Clause.
type Kind uint8

// Clause kinds.
const (
	Match  Kind = iota // some row matches
	Absent             // no row matches
	Test               // a formula is true
	Let                // a variable equals a formula
)

// Wildcard is the variable index of a column that matches any value.
const Wildcard = -1

// A Clause is one condition of a rule. It refers only to variables, by index; a constant is a
// variable bound by a Let.
type Clause struct {
	Kind     Kind
	Relation int
	// Vars holds the variable of each column, or the variables that the formula reads.
	Vars      []int
	TargetVar int // the variable that a Let binds
}

// A Rule derives Head for every binding that satisfies Body. Every variable must be bound by a
// Match, or by a Let whose input variables are bound.
type Rule struct {
	Head     Clause
	Body     []Clause
	VarCount int
}

// A FormulaEvaluator evaluates the formula of the Test or Let at the given rule and clause
// indexes. Only the elements of vars that the clause reads are set.
type FormulaEvaluator func(rule, clause int, vars []value.Value) value.Value

// A Model is the result of evaluating a stratum.
type Model struct {
	// Tables holds the tables that the rules derive or read, by relation ID.
	Tables map[int]*Table
	// Firings holds the first MaxFirings firings, in order.
	Firings []Firing
	// DerivedCount is the number of rows added, and StepCount the number of rows tried.
	DerivedCount, StepCount int
}

// MaxFirings is the maximum length of Model.Firings.
const MaxFirings = 10_000

// A Firing is the range of rows [From, To) that one rule added in one round.
type Firing struct{ Rule, From, To int }
