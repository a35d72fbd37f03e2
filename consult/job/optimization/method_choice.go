package optimization

import (
	"context"
	"slices"

	"idss/consult/job"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method/metaheuristic"
	"idss/kb/method/routing"
	"idss/kb/value"
)

// methodsByOption holds the method that "auto" chooses if the user gives an option that only it reads.
var methodsByOption = map[string]metaheuristic.Method{
	"population": metaheuristic.Genetic, "selection": metaheuristic.Genetic, "fitness": metaheuristic.Genetic,
	"crossover": metaheuristic.Genetic, "pc": metaheuristic.Genetic, "pm": metaheuristic.Genetic, "elite": metaheuristic.Genetic,
	"restart": metaheuristic.Genetic, "temperature": metaheuristic.Anneal, "cooling": metaheuristic.Anneal,
}

func (runner) Start(_ context.Context, request job.Request) (job.Run, error) {
	ref := request.Ref
	config := jobspec.GetOptimizationConfig(ref.Fact.Problem().Optimization)
	if err := job.ApplyOptions(config.Settings(), request.Options); err != nil {
		return nil, err
	}
	if err := checkFixedDomains(ref); err != nil {
		return nil, err
	}
	for _, option := range request.Options {
		if implied, isSpecific := methodsByOption[option.Name]; isSpecific && config.Method == jobspec.AutoMethod {
			config.Method = implied
		}
	}
	if config.IsMetaheuristic() {
		return startMetaheuristic(ref, config, catalog.Message{})
	}
	program, cause := linearizeProblem(ref, config)
	switch {
	case program != nil:
		return newLinearRun(program, config)
	case config.Method != jobspec.AutoMethod:
		return nil, newProblemError(ref, catalog.CannotSolveLinear.Fill(ref.Fact.Name, cause))
	}
	return startMetaheuristic(ref, config, cause)
}

// startMetaheuristic starts the method of config. If that is "auto", nonlinearCause says why the
// problem is not linear.
func startMetaheuristic(ref infer.Ref, config jobspec.OptimizationConfig, nonlinearCause catalog.Message) (job.Run, error) {
	fitness := newFitnessEvaluator(ref.Record, ref.Fact.Problem())
	path := fitness.findUnboundedVariable()
	switch {
	case path != "" && config.Method == jobspec.AutoMethod:
		return nil, newProblemError(ref, catalog.NeedsRangeNotLinear.Fill(path, ref.Fact.Name, nonlinearCause))
	case path != "":
		return nil, newProblemError(ref, catalog.NeedsRange.Fill(path, config.Method.Title()))
	}
	space := fitness.buildSpace()
	config.Method, space.Routing = chooseMetaheuristic(ref, space, config)
	if config.Method == metaheuristic.Route && space.Routing == nil {
		return nil, newProblemError(ref, catalog.CannotSolveByRoute.Fill(ref.Fact.Name))
	}
	optimizer, err := newOptimizer(ref, fitness, space, config.Config)
	if err != nil {
		return nil, err
	}
	optimizer.nonlinearCause = nonlinearCause
	return optimizer, nil
}

// chooseMetaheuristic returns the method of config with "auto" resolved and, if that is Route, the
// problem's model, which is nil if it has none.
func chooseMetaheuristic(ref infer.Ref, space metaheuristic.Space, config jobspec.OptimizationConfig) (metaheuristic.Method, *routing.Model) {
	if config.Method == metaheuristic.Route {
		return config.Method, fitRoutingModel(ref)
	}
	if config.Method != jobspec.AutoMethod {
		return config.Method, nil
	}
	chosen := metaheuristic.ChooseMethod(space, config.Config)
	if chosen == metaheuristic.Enumerate || len(space.PermutationLengths) == 0 || config.Keep > 1 {
		return chosen, nil
	}
	model := fitRoutingModel(ref)
	if model == nil {
		return chosen, nil
	}
	return metaheuristic.Route, model
}

// findUnboundedVariable returns the path of a decision variable that has no finite range, or "".
func (fe *fitnessEvaluator) findUnboundedVariable() string {
	isUnbounded := func(g gene) bool {
		return slices.ContainsFunc(g.domain.Intervals, func(end value.Endpoint) bool { return end.Value.IsInfinite() })
	}
	for _, variable := range fe.variables {
		if i := slices.IndexFunc(variable.genes, isUnbounded); i >= 0 {
			return variable.formatGenePath(i)
		}
	}
	return ""
}

// newProblemError returns an error with message, at the declaration of the problem of ref.
func newProblemError(ref infer.Ref, message catalog.Message) error {
	return catalog.NewError(catalog.AtPosition.Fill(ref.Fact.Span.String(), message))
}
