package view

import "idss/kb/figure"

// A TreeKind classifies a node of an explanation.
type TreeKind string

// The kinds of node.
const (
	DerivedNode     TreeKind = "derived" // a computed fact
	AnswerNode      TreeKind = "answer"
	UnknownNode     TreeKind = "unknown"
	ErrorNode       TreeKind = "fault"
	RuleHoldsNode   TreeKind = "holds"
	RuleFailsNode   TreeKind = "fails"
	RuleMayHoldNode TreeKind = "may_hold"
	StepNode        TreeKind = "step" // a subexpression or a heading
	NoteNode        TreeKind = "note" // a remark on its parent, such as a shadow price
)

// A Tree is one sentence of an explanation, with the sentences that support it.
type Tree struct {
	Kind TreeKind
	Text string
	// Path names the fact that the node explains, or is "".
	Path string
	// Formula is the formula behind the numbers in Text, written with labels.
	Formula string
	// Because is the reason given by the base's author.
	Because string
	// Source names the rule and its file and line, or is "".
	Source string
	// Plot illustrates the node, or is nil.
	Plot *figure.Plot
	// Children builds the child nodes on its first call, which must precede any change to the session.
	Children func() []*Tree
}

// A ForwardTrace presents a session as forward chaining, from the given facts to the derived ones.
type ForwardTrace struct {
	Given, Steps []ForwardStep
}

// A ForwardStep is one insertion into working memory.
type ForwardStep struct {
	Text string
	// Origin names the rule or formula that made the insertion, and Explain explains it.
	// Neither is set for a given fact.
	Origin  string
	Explain func() *Tree
}
