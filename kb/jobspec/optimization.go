package jobspec

import (
	"slices"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/metaheuristic"
)

// Optimization is the job that solves Problem.Optimization.
type Optimization struct{ *kb.Problem }

// The optimization methods that are not metaheuristics.
const (
	// AutoMethod stands for a method that is chosen when the problem's inputs are known.
	AutoMethod   metaheuristic.Method = "auto"
	LinearMethod metaheuristic.Method = "linear"
	HighsMethod  metaheuristic.Method = "highs"
)

// ListOptimizationMethods returns the values of the setting "method".
func ListOptimizationMethods() []metaheuristic.Method {
	return slices.Concat([]metaheuristic.Method{AutoMethod, LinearMethod, HighsMethod}, metaheuristic.ListMethods())
}

// GetOptimizationTitle returns the display name of the method m.
func GetOptimizationTitle(m metaheuristic.Method) catalog.Message {
	switch m {
	case AutoMethod:
		return catalog.MethodAuto
	case LinearMethod:
		return catalog.MethodLinear
	case HighsMethod:
		return catalog.MethodHighs
	default:
		return m.Title()
	}
}

// OptimizationConfig is the [kb.MethodConfig] of an optimization. Its Method may be any of
// ListOptimizationMethods.
type OptimizationConfig struct{ metaheuristic.Config }

// NewOptimizationConfig returns the default settings.
func NewOptimizationConfig() OptimizationConfig {
	config := OptimizationConfig{metaheuristic.DefaultConfig()}
	config.Method = AutoMethod
	return config
}

// MethodName returns the name of the optimization method.
func (c OptimizationConfig) MethodName() string { return string(c.Method) }

// IsMetaheuristic reports whether the method is one that needs a finite range for each variable.
func (c OptimizationConfig) IsMetaheuristic() bool {
	return slices.Contains(metaheuristic.ListMethods(), c.Method)
}

// Settings returns the settings bound to the fields of c.
func (c *OptimizationConfig) Settings() []method.Setting {
	methodSetting := method.BindChoice(&c.Method, "method", ListOptimizationMethods(), catalog.DescribeSearchMethod)
	return append([]method.Setting{methodSetting}, c.Config.Settings()[1:]...)
}

// GetOptimizationConfig returns a copy of the method and settings that problem declares.
func GetOptimizationConfig(problem *kb.Optimization) OptimizationConfig {
	return problem.MethodConfig.(OptimizationConfig)
}
