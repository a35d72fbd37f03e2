package simulate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/distribution"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/method/montecarlo"
	"idss/kb/value"
)

// An input is a question whose answer is drawn in each trial.
type input struct {
	index int // among the inputs, and in a session.TrialSession
	path  string
	fact  *kb.Fact
	// distributions has several elements if variants of the fact have their own.
	distributions []*kb.Distribution
	settings      Settings
	stream        montecarlo.Stream
	// answer is the session's own answer, which the distribution's parameters may read.
	answer value.Value
	// isMissing is true if the question has neither an answer nor a default.
	isMissing bool
	// parameters is nil for a dependent input: one whose parameters or bounds depend on other inputs,
	// and so are evaluated in each trial.
	parameters *parameters
}

// parameters holds the evaluated formulas of an input's distribution, and the answers allowed.
type parameters struct {
	distribution *kb.Distribution
	values       []value.Value
	allowed      value.Domain
}

// listFormulas returns the formulas that determine the values which in can take.
func (in *input) listFormulas() []*formula.Node {
	var formulas []*formula.Node
	for _, distribution := range in.distributions {
		formulas = append(formulas, distribution.Parameters...)
	}
	if slices.Contains(kb.TransitiveDependencies(formulas, nil), in.fact) { // its guard and default give the value that they read
		formulas = append(formulas, in.fact.ListDeclaredFormulas()...)
	}
	for _, variant := range kb.WithVariants(in.fact) {
		formulas = append(formulas, variant.VariantCondition, variant.Min, variant.Max)
	}
	return formulas
}

// evalParameters evaluates the parameters of in under the current answers of sess. The error is
// errNotApplicable or an *InputError.
func (in *input) evalParameters(sess *session.Session) (*parameters, error) {
	ref, validationErr := sess.FindFact(in.path)
	if validationErr != nil { // the draws have removed its record
		return nil, errNotApplicable
	}
	variant, _ := ref.SelectVariant()
	result := &parameters{distribution: in.settings.getDistribution(ref), allowed: ref.AllowedDomain(variant)}
	if result.distribution == nil {
		return nil, errNotApplicable
	}
	for _, node := range result.distribution.Parameters {
		v := ref.Record.EvalFormula(node)
		switch {
		case v.IsConcrete():
			result.values = append(result.values, v)
		case ref.EvalGuard().IsFalse():
			return nil, errNotApplicable
		case v.IsSymbolic():
			return nil, &InputError{Path: in.path, MissingPaths: infer.ListPaths(sess.Eval.FindUnknownRefs(v))}
		default:
			return nil, &InputError{Path: in.path, Cause: describeInvalidParameter(sess.Eval, v)}
		}
	}
	return result, nil
}

// describeInvalidParameter returns the error for v, a parameter that is an error or not applicable.
func describeInvalidParameter(eval *infer.Eval, v value.Value) error {
	if v.IsNA() {
		v = value.NewError(value.NotApplicable)
	}
	message := i18n.FormatInEachLanguage(func(printer i18n.Printer) string { return printer.FormatEvalError(eval, v) })
	return catalog.NewError(catalog.Message(message))
}

// levelQuantiles are the levels at which the sensitivity analysis holds a continuous input. The
// median reveals an effect that is the same at both ends.
var levelQuantiles = []float64{0.05, 0.5, 0.95}

// countLevels returns the number of values at which the sensitivity analysis holds in.
func (in *input) countLevels() int {
	if outcomes := in.distributions[0].Outcomes; outcomes != nil {
		return len(outcomes)
	}
	return len(levelQuantiles)
}

// formatDistributions returns the text of the distribution of in, or of each variant's.
func (in *input) formatDistributions() string {
	var texts []string
	for _, distribution := range in.distributions {
		texts = append(texts, distribution.Text)
	}
	return strings.Join(texts, "; ")
}

// An answerSampler draws the answers to one input.
type answerSampler interface {
	draw() value.Value
	// getMedian returns the median, or the most probable outcome.
	getMedian() value.Value
	// getLevel returns the answer at an index below input.countLevels, or the zero Value if that
	// answer is impossible.
	getLevel(index int) value.Value
}

// newSampler returns a sampler of in that takes its random numbers from source.
func (in *input) newSampler(parameters *parameters, source rand.Source) (answerSampler, error) {
	numbers := make([]float64, len(parameters.values))
	for i, v := range parameters.values {
		numbers[i] = v.Float64()
	}
	if parameters.distribution.Outcomes != nil {
		sampler, err := montecarlo.NewCategoricalSampler(numbers, source)
		return &outcomeSampler{sampler, parameters.distribution.Outcomes}, in.wrapError(err)
	}
	if len(parameters.allowed.Intervals) == 0 {
		return nil, in.wrapError(montecarlo.ErrOutsideBounds)
	}
	bounds := distribution.GetBounds(parameters.allowed)
	sampler, err := montecarlo.NewSampler(montecarlo.Family(parameters.distribution.Family), numbers, bounds, source)
	if err != nil {
		return nil, in.wrapError(err)
	}
	return &numberSampler{sampler, parameters, bounds, newDecimalGrid(sampler)}, nil
}

func (in *input) wrapError(err error) error {
	if err == nil {
		return nil
	}
	return &InputError{Path: in.path, Cause: err}
}

type outcomeSampler struct {
	sampler  *montecarlo.CategoricalSampler
	outcomes []value.Value
}

func (s *outcomeSampler) draw() value.Value      { return s.outcomes[s.sampler.Draw()] }
func (s *outcomeSampler) getMedian() value.Value { return s.outcomes[s.sampler.FindMode()] }

func (s *outcomeSampler) getLevel(index int) value.Value {
	if index >= len(s.outcomes) || !s.sampler.IsPossible(index) {
		return value.Value{}
	}
	return s.outcomes[index]
}

type numberSampler struct {
	sampler    *montecarlo.Sampler
	parameters *parameters
	bounds     montecarlo.Bounds
	grid       decimalGrid
}

func (s *numberSampler) draw() value.Value {
	return s.toAnswer(s.sampler.Draw(), decimalGrid.roundDraw)
}

func (s *numberSampler) getMedian() value.Value {
	return s.toAnswer(s.sampler.Quantile(0.5), decimalGrid.roundQuantile)
}

func (s *numberSampler) getLevel(index int) value.Value {
	return s.toAnswer(s.sampler.Quantile(levelQuantiles[min(index, len(levelQuantiles)-1)]), decimalGrid.roundQuantile)
}

// toAnswer converts x to an exact value, so that it compares with the base's thresholds as a
// typed answer would.
func (s *numberSampler) toAnswer(x float64, round func(decimalGrid, float64) value.Value) value.Value {
	switch {
	case s.parameters.allowed.IntegersOnly:
		return value.ToInteger(value.Float(x))
	case s.sampler.IsConstant():
		return s.parameters.values[0]
	case math.IsInf(x, 0):
		return value.Float(x) // an evaluation error
	}
	answer := round(s.grid, x)
	if rounded := answer.Float64(); rounded <= s.bounds.Min || rounded >= s.bounds.Max { // a bound may lie inside a cell
		answer, _ = s.parameters.allowed.FindNearest(answer)
	}
	return answer
}
