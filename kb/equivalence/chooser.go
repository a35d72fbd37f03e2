package equivalence

import (
	"math/rand/v2"

	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/value"
)

// A chooser picks an answer to each input as an evaluation first reads it.
type chooser struct {
	random  *rand.Rand
	typical [2]*check.TypicalValues // by Side
	// spread is the factor by which numbers may differ from the typical ones, or 0 for none.
	spread     float64
	listLength int
	preferred  map[variableKey]value.Value
	answers    map[variableKey]value.Value
	order      []variableKey // the scalar answers, as they were chosen
	// free, if not nil, is an input that stays symbolic.
	free *Variable
	// hasUnknownAnswer is true if some answer is "don't know".
	hasUnknownAnswer bool
}

// newChooser returns a chooser whose values are typical for attempt 0, and more widely spread for
// later attempts.
func (s *solver) newChooser(attempt int) *chooser {
	c := &chooser{random: s.random, typical: s.typical, listLength: attempt % 3, preferred: map[variableKey]value.Value{}, answers: map[variableKey]value.Value{}}
	if attempt > 0 {
		c.spread = 1.5 + float64(attempt*attempt)/16
	}
	return c
}

// inherit makes c prefer each choice of parent, which may be nil, with the given probability.
func (c *chooser) inherit(parent *chooser, probability float64) {
	if parent == nil {
		return
	}
	for _, key := range parent.order {
		if c.random.Float64() < probability {
			c.preferred[key] = parent.answers[key]
		}
	}
	if c.random.Float64() < probability {
		c.listLength = parent.listLength
	}
}

// preferPoint makes c prefer the values in point, rounded to the given decimal places.
func (c *chooser) preferPoint(point map[*Variable]value.Value, decimals int64) {
	for variable, v := range point {
		c.preferred[variable.key] = value.Round.Apply(v, value.Int(decimals))
	}
}

// fixUnknownAnswers chooses "don't know" wherever b requires it, even if no formula then tests that.
func (c *chooser) fixUnknownAnswers(b box) {
	for _, restriction := range b {
		if restriction.requiresUnknown() {
			c.answers[restriction.key] = value.False
			c.hasUnknownAnswer = true
		}
	}
}

// choose returns the value of variable, which belongs to question. A new value is in domain.
func (c *chooser) choose(variable *Variable, question infer.Ref, domain value.Domain) value.Value {
	answer, isChosen := c.answers[variable.key]
	if isChosen {
		return answer
	}
	answer = c.sample(variable, domain)
	c.answers[variable.key] = answer
	c.order = append(c.order, variable.key)
	if variable.Role == value.RoleKnown && answer.IsTrue() {
		question.Value() // chooses the answer that is known
	}
	return answer
}

// sample returns a value of variable in domain.
func (c *chooser) sample(variable *Variable, domain value.Domain) value.Value {
	target := c.preferred[variable.key]
	switch {
	case target.IsConcrete():
	case variable.Role == value.RoleKnown:
		target = value.True
	case variable.Fact.Type.Kind == value.Text:
		target = value.String(string('A' + c.random.Int32N(3)))
	case c.spread == 0:
		target = c.typical[variable.Side].Get(variable.Fact)
	case c.random.IntN(2) == 0 && isBounded(domain):
		target = c.sampleUniformly(domain)
	default:
		target = c.typical[variable.Side].Sample(variable.Fact, c.spread, c.random)
	}
	answer, isFound := domain.FindNearest(target)
	if !isFound {
		return value.NewError(value.OutOfRange)
	}
	return answer
}

func isBounded(domain value.Domain) bool {
	return domain.Intervals.Lo().Value.IsExact() && domain.Intervals.Hi().Value.IsExact()
}

// sampleUniformly returns one of 101 evenly spaced values between the bounds of domain.
func (c *chooser) sampleUniformly(domain value.Domain) value.Value {
	lo, hi := domain.Intervals.Lo().Value, domain.Intervals.Hi().Value
	v := value.Add(lo, value.Mul(value.Sub(hi, lo), value.Div(value.Int(c.random.Int64N(101)), value.Int(100))))
	if domain.IntegersOnly {
		return value.Round.ApplyUnary(v)
	}
	return value.Round.Apply(v, value.Int(6))
}

// chooseList returns the answer to question, which is a list of scalars or of certainty factors.
func (c *chooser) chooseList(variable *Variable, question infer.Ref) value.Value {
	if answer, isChosen := c.answers[variable.key]; isChosen {
		return answer
	}
	fact, length := question.Fact, 1+c.random.IntN(3)
	if fact.Length != nil {
		if declared := question.Record.EvalFormula(fact.Length); declared.IsConcrete() && declared.Float64() <= maxChosenItems {
			length = max(0, declared.Ordinal())
		}
	}
	domain := variable.domain
	if fact.HasCertaintyFactors() {
		length, domain = len(fact.PriorBelief.Items()), kb.FactorDomain
	}
	items := make([]value.Value, length)
	for i := range items {
		target := value.Int(c.random.Int64N(10 * int64(1+c.spread)))
		if isBounded(domain) {
			target = c.sampleUniformly(domain)
		} else if fact.Type.LeafType().Kind == value.Text {
			target = value.String("A")
		}
		items[i], _ = domain.FindNearest(target)
		for t := *fact.Type.Elem; t.Kind == value.List; t = *t.Elem {
			items[i] = value.NewRawList([]value.Value{items[i]})
		}
	}
	c.answers[variable.key] = value.NewRawList(items)
	return c.answers[variable.key]
}

// maxChosenItems limits the length of a list that a chooser builds.
const maxChosenItems = 10_000
