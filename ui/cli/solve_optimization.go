package cli

import (
	"context"
	"errors"

	"idss/consult/explain"
	"idss/consult/job"
	"idss/consult/present"
	"idss/consult/solve"
	"idss/kb"
	"idss/kb/catalog"
	"idss/ui/layout"
	"idss/ui/tui"
)

// solveOptimization runs problem, and prints its solution with those of goals that it decides.
func (s *solveOptions) solveOptimization(problem *kb.Fact, goals []*kb.Fact) error {
	if s.compare {
		return usageErrorf(catalog.UsageCompareOptimization, problem.Name)
	}
	request := &tui.Job{Path: problem.Name, StartPaused: s.startPaused}
	interruptErr := s.executeJob(request)
	if interruptErr != nil && !errors.Is(interruptErr, context.Canceled) {
		return interruptErr
	}
	s.sess.DeferJobs = true // reporting must not start another run
	if optionErr, ok := errors.AsType[job.OptionError](s.sess.Err()); ok {
		return usageError{optionErr}
	}
	saveErr := s.saveHistory(request.History)
	solution := solve.GetSolution(s.sess, problem, goals)
	if solution != nil && solution.IsFeasible() {
		saveErr = errors.Join(saveErr, s.saveTable())
	}
	printErr := s.printSolution(solution)
	if saveErr != nil {
		return saveErr
	}
	return errors.Join(interruptErr, printErr)
}

// printSolution prints solution, or the session's result if solution is nil.
func (s *solveOptions) printSolution(solution *solve.Solution) error {
	if solution == nil {
		return exitWith(exitUndecided, resultReport{Explain: s.showExplanation}.print(s.console, s.sess))
	}
	var trees []*explain.Node
	if s.showExplanation {
		trees = explain.ExplainGoals(s.printer, s.sess)
		explain.ExpandTrees(s.printer, trees)
	}
	if s.json {
		report := solution.ToJSON()
		if trees != nil {
			report.Add("explanation", trees)
		}
		return exitIf(!solution.IsFeasible(), exitUndecided, s.printJSON(solution.Assumptions.AppendJSON(report)))
	}
	renderer, width := s.newRenderContext(), s.getWidth()
	text := layout.JoinParagraphs(renderer.RenderSolution(solution.BuildView(s.printer), width), s.renderAssumptions(solution.Assumptions))
	if solution.IsFeasible() {
		text = layout.JoinParagraphs(text, renderer.RenderCharts(present.ListCharts(s.printer, s.sess), width))
	}
	return exitIf(!solution.IsFeasible(), exitUndecided, s.printStyled(joinParagraphs(text, formatTrees(trees))))
}
