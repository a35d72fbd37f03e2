package metaheuristic

import (
	"slices"

	"idss/kb/catalog"
)

// A Method names an optimization algorithm.
type Method string

// Optimization methods.
const (
	Genetic   Method = "genetic"
	Anneal    Method = "anneal"
	Climb     Method = "climb"
	Enumerate Method = "enumerate"
	// Route requires Space.Routing.
	Route Method = "route"
)

// A methodSpec describes one optimization method.
type methodSpec struct {
	name  Method
	title catalog.Message
	// resolveConfig replaces Auto in Evaluations, Population and Restart, and returns the number
	// of candidates that the strategy allocates.
	resolveConfig func(*Config, *layout) (candidateCount int, err error)
	newStrategy   func(*Run) strategy
}

// methodSpecs is the registry of methods. Knowledge files, commands and screens all read it.
var methodSpecs = []methodSpec{
	{Genetic, catalog.MethodGenetic, resolveEvolutionConfig, newEvolution},
	{Anneal, catalog.MethodAnneal, resolveLocalSearchConfig, newLocalSearch},
	{Climb, catalog.MethodClimb, resolveLocalSearchConfig, newLocalSearch},
	{Enumerate, catalog.MethodEnumerate, resolveEnumerationConfig, newEnumeration},
	{Route, catalog.MethodRoute, resolveRouteConfig, newRouteSearch},
}

// A strategy is the running state of a method.
type strategy interface {
	// step evaluates between 1 and limit candidates, and returns them.
	step(limit int) []*Solution
	// population returns the evaluated candidates that the method currently holds.
	population() []*Solution
}

// ListMethods returns all methods.
func ListMethods() (all []Method) {
	for _, spec := range methodSpecs {
		all = append(all, spec.name)
	}
	return all
}

// Title returns the display name of m.
func (m Method) Title() catalog.Message { return m.findSpec().title }

func (m Method) findSpec() methodSpec { return methodSpecs[slices.Index(ListMethods(), m)] }

// ChooseMethod returns Enumerate if that takes no more evaluations than config allows Genetic, and
// otherwise Genetic.
func ChooseMethod(space Space, config Config) Method {
	s, err := newLayout(space, config.Bits)
	if err != nil || s.findContinuousGene() >= 0 && config.Bits == 0 || s.size > float64(replaceAuto(config.Evaluations, s.defaultBudget())) {
		return Genetic
	}
	return Enumerate
}
