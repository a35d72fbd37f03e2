// Package explain explains a session: how a fact got its value, why a question is asked, and why a
// target is not met.
//
// An explanation is a tree of sentences. It is built lazily from the evaluation that produced the
// result, so the two always agree. It is valid until the session changes.
package explain

import (
	"cmp"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Kind classifies a Node.
type Kind string

// The kinds of node.
const (
	Derived Kind = "derived" // a computed fact
	Answer  Kind = "answer"
	Unknown Kind = "unknown"
	Error   Kind = "fault"
	Holds   Kind = "holds" // a rule
	Fails   Kind = "fails"
	MayHold Kind = "may_hold"
	Step    Kind = "step" // a subexpression or a heading
)

// A Node is one sentence of an explanation tree.
type Node struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Fact is the path of the fact that the node explains, if any.
	Fact string `json:"fact,omitempty"`
	// Formula is the formula behind the numbers in Text, written with labels.
	Formula string `json:"formula,omitempty"`
	// Because is the author's reason, Rule names the rule or table row, and Location is file:line.
	Because  string `json:"because,omitempty"`
	Rule     string `json:"rule,omitempty"`
	Location string `json:"place,omitempty"`
	// ReasonCode and Reference are those of the rule. A rule that does not count has no ReasonCode.
	ReasonCode string `json:"reason_code,omitempty"`
	Reference  string `json:"reference,omitempty"`
	// FileLocation is where the node's value or decision table row is written in a data file. The
	// Text of the node or of its parent says so too, or else Rule.
	infer.FileLocation
	// Forecast is set in the node that explains a call of forecast.
	Forecast *ForecastDetails `json:"forecast,omitempty"`
	// Plot illustrates the node, or is nil.
	Plot *figure.Plot `json:"-"`
	// Below holds the child nodes. Children populates it for one node, and ExpandTrees for a tree.
	Below []*Node `json:"children,omitempty"`

	ref            infer.Ref
	value          value.Value // the value of the fact or expression explained
	isTableRow     bool        // Because belongs to one row of a table
	reasonCodeText string      // ReasonCode with its caption
	dedupKey       string      // identifies a node that has no Fact and may recur
	buildChildren  func() []*Node
}

// Children returns the node's children, which it builds on the first call.
func (n *Node) Children() []*Node {
	if n.buildChildren != nil {
		n.Below, n.buildChildren = n.buildChildren(), nil
	}
	return n.Below
}

// Source returns the reason code, Reference, Rule and Location as one string, or "" if the node has
// none. It omits the Location of a rule in a data file, which the rule's citation already gives.
func (n *Node) Source() string {
	parts := []string{n.reasonCodeText, n.Reference, n.Rule}
	if n.File == "" {
		parts = append(parts, n.Location)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// Limits on a fully expanded explanation.
const (
	MaxNodes = 5000
	MaxDepth = 40
	// MaxChildren limits the list items or rules under one node.
	MaxChildren = 100
)

// expandStepBudget limits the steps that ExpandTrees spends on refining the bounds of undecided
// nodes.
const expandStepBudget = 500_000

// ExpandTrees builds all descendants of roots, up to MaxNodes and MaxDepth. A fact is expanded
// only at its first occurrence.
func ExpandTrees(printer i18n.Printer, roots []*Node) {
	if i := slices.IndexFunc(roots, func(node *Node) bool { return node.ref.Record != nil }); i >= 0 {
		defer roots[i].ref.Record.Eval().SetStepBudget(expandStepBudget)()
	}
	seen, nodeCount := map[string]bool{}, 0
	var expand func(node *Node, depth int)
	expand = func(node *Node, depth int) {
		nodeCount++
		key := cmp.Or(node.Fact, node.dedupKey)
		switch leaf := len(node.Children()) == 0; {
		case leaf:
		case key != "" && seen[key]:
			*node = Node{Kind: node.Kind, Fact: node.Fact, FileLocation: node.FileLocation, Text: printer.SprintfSpaced(catalog.SeeAbove, node.Text)}
		case nodeCount > MaxNodes || depth == MaxDepth:
			node.Below = []*Node{{Kind: Step, Text: printer.Sprintf(catalog.Truncated)}}
		default:
			seen[key] = true
			for _, child := range node.Below {
				expand(child, depth+1)
			}
		}
	}
	for _, root := range roots {
		expand(root, 0)
	}
}

// FormatTrees returns roots, already expanded by ExpandTrees, as indented text without plots.
func FormatTrees(roots []*Node) string { return FormatTreesWithPlots(roots, nil) }

// FormatTreesWithPlots is like FormatTrees, but includes what drawPlot, unless it is nil, returns for
// each plot. indent is the text that will precede each line of the drawing.
func FormatTreesWithPlots(roots []*Node, drawPlot func(plot figure.Plot, indent string) string) string {
	var builder strings.Builder
	var write func(node *Node, prefix, indent string)
	write = func(node *Node, prefix, indent string) {
		builder.WriteString(prefix + node.Text + "\n")
		bar := "  "
		if len(node.Below) > 0 {
			bar = "│ "
		}
		for _, note := range []string{node.Formula, node.Because, node.Source()} {
			if note != "" {
				builder.WriteString(indent + bar + value.SanitizeLine(note) + "\n")
			}
		}
		if node.Plot != nil && drawPlot != nil {
			for line := range strings.SplitSeq(drawPlot(*node.Plot, indent+bar), "\n") {
				builder.WriteString(indent + bar + line + "\n")
			}
		}
		for i, child := range node.Below {
			if i < len(node.Below)-1 {
				write(child, indent+"├─ ", indent+"│  ")
			} else {
				write(child, indent+"└─ ", indent+"   ")
			}
		}
	}
	for _, root := range roots {
		write(root, "", "")
	}
	return builder.String()
}
