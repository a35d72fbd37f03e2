package optimization

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	"idss/kb/method"
	"idss/kb/method/metaheuristic"
)

// NewRunViewer returns the viewer of run's method.
func (presenter) NewRunViewer(run job.Run, host job.RunHost) job.RunViewer {
	if linear, isLinear := run.(*linearRun); isLinear {
		return &linearViewer{run: linear, host: host}
	}
	base := runViewer{optimizer: run.(*Optimizer), host: host}
	if base.optimizer.Config().Method != metaheuristic.Genetic {
		return newSingleStepViewer(base)
	}
	return newGeneticViewer(base)
}

// A runViewer holds what the viewers of all methods share. Each embeds it.
type runViewer struct {
	optimizer *Optimizer
	host      job.RunHost
	best      *bestSolutionView // the last result of captureBest
}

func (v *runViewer) Traits() job.RunTraits {
	algorithm := v.optimizer.Config().Method
	traits := job.RunTraits{Method: i18n.OptimizerNames[algorithm], StepFormat: catalog.LiveStep, WorkFormat: catalog.LiveEvaluations, HasSetupStep: true}
	traits.HasConstraints = len(v.optimizer.Problem.Optimization.Constraints) > 0
	if algorithm == metaheuristic.Genetic {
		traits.StepFormat = catalog.LiveGeneration
	}
	return traits
}

func (v *runViewer) ListSettings() []method.Setting {
	return (&jobspec.OptimizationConfig{Config: v.optimizer.Config()}).Settings()
}
