// Package bootstrap is the job kind that refits a least-squares model to resampled residuals. Its
// fact is a list with the value of a statistic in each refit.
package bootstrap

import (
	"slices"

	"idss/consult/job"
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/load"
	resampling "idss/kb/method/bootstrap"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Kind is the job kind of the key "bootstrap".
var Kind = job.Kind{
	Name: "bootstrap", Spec: (*spec)(nil), Key: "bootstrap", Parse: parseSpec,
	Runner: runner{}, Presenter: presenter{}, Codec: codec{},
}

// A spec is the kb.Job of a bootstrap.
type spec struct {
	parameters           []*formula.Node // references to the facts that each refit varies
	residuals, statistic *formula.Node
	constraint           *formula.Node
	config               resampling.Config
}

// Dependencies implements kb.Job.
func (s *spec) Dependencies() []*formula.Node {
	return slices.Concat(s.parameters, []*formula.Node{s.residuals, s.statistic, s.constraint})
}

var (
	specKeys   = []string{"vary", "residuals", "statistic", "such_that"}
	numberType = value.Type{Kind: value.Number}
	boolType   = value.Type{Kind: value.Boolean}
)

const specDescription = "a bootstrap"

func parseSpec(c load.JobContext, node *syntax.Node) kb.Job {
	if factType := c.Fact.Type; node.Kind != syntax.Table || factType.Kind != value.List || factType.Elem.Kind != value.Number {
		c.Errorf(node.KeySpan, `"bootstrap" must be a table, in a fact with list_of = "number"`)
		return nil
	}
	s := &spec{config: resampling.NewConfig(), constraint: formula.NewConstant(value.True, boolType)}
	c.ParseSettings(node, specDescription, specKeys, s.config.ListSettings())
	s.parameters = parseParameters(c, c.RequireKey(node, specDescription, "vary", specKeys))
	s.residuals = c.ParseFormula(c.RequireKey(node, specDescription, "residuals", specKeys), value.ListType(numberType))
	s.statistic = c.ParseFormula(c.RequireKey(node, specDescription, "statistic", specKeys), numberType)
	if entry := node.Get("such_that"); entry != nil {
		s.constraint = c.ParseFormula(entry, boolType)
	}
	if s.parameters == nil || slices.Contains(s.Dependencies(), nil) {
		return nil
	}
	return s
}

// parseParameters parses node, the "vary" entry, which may be nil. It returns nil after an error.
func parseParameters(c load.JobContext, node *syntax.Node) (parameters []*formula.Node) {
	if node == nil {
		return nil
	}
	if node.Kind != syntax.Array || len(node.Items) == 0 {
		c.Errorf(node.Span, `"vary" must list the names of the fitted parameters, as in ["a", "b"]`)
		return nil
	}
	for _, item := range node.Items {
		fact, _ := c.LookupFact(item.Text).(*kb.Fact)
		if fact == nil || fact.Frame != c.Fact.Frame || fact.Type.Kind != value.Number || fact.Domain.IntegersOnly {
			c.Errorf(item.Span, `%q must be a fact with type = "number", in the same frame as %q`, item.Text, c.Fact.Name)
			return nil
		}
		parameters = append(parameters, formula.NewFactRef(fact))
	}
	return parameters
}
