package kb

import (
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Test is a test case that is embedded in a base.
type Test struct {
	Name      string
	Span      syntax.Span
	Given     value.Value   // the answer for the root record
	Overrides []value.Value // by slot
	Expect    []Expectation
}

// Expectation is one assertion of a Test.
type Expectation struct {
	Span       syntax.Span
	Name       string // a fact or a formula
	SourceText string // the expected value, as declared
	Subject    *formula.Node
	// Condition must be true. It is nil if Subject is expected to be undecided ("?") or not
	// applicable ("n/a").
	Condition *formula.Node
}

// The expected results that are not values.
const (
	ExpectUndecided = "?"
	ExpectNA        = "n/a"
)

// ExpectTextKey is the key in { text = "n/a" }, which expects exactly that text or choice.
const ExpectTextKey = "text"
