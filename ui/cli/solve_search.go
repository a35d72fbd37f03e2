package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"idss/consult/explain"
	"idss/consult/job"
	"idss/consult/session"
	"idss/consult/solve"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/ui/tui"
)

// solveSearch searches or plays fact, a problem of states and moves.
func (s *solveOptions) solveSearch(fact *kb.Fact) error {
	// A search is deterministic, so --seed is accepted and ignored.
	s.sess.Options = slices.DeleteFunc(s.sess.Options, func(option job.Option) bool { return option.Name == "seed" })
	problem, err := solve.OpenSearchProblem(s.sess, fact.Name, s.sess.Options)
	switch {
	case err != nil:
		return usageError{err}
	case s.compare && fact.Search().Goal == nil:
		return usageErrorf(catalog.UsageCompareNeedsGoal)
	case s.compare && fact.Search().Turn != nil:
		return usageErrorf(catalog.UsageCompareGame)
	case fact.IsMoveList():
		return s.solveMoveList(problem)
	case s.compare:
		return s.runWhenReady(problem, func() error { return s.compareMethods(problem) })
	case problem.IsPlayable() && !s.json && !s.showExplanation && (!s.startPaused || !s.isFullScreen()):
		if wasPlayed, err := s.playGame(problem); wasPlayed || err != nil {
			return err
		}
	}
	request := &tui.Job{Path: problem.Path(), StartPaused: s.startPaused}
	interruptErr := s.executeJob(request)
	if interruptErr != nil && !errors.Is(interruptErr, context.Canceled) {
		return interruptErr
	}
	s.sess.DeferJobs = true // reporting must not start another run
	result := problem.GetResult()
	if result == nil {
		return errors.Join(interruptErr, resultReport{Explain: s.showExplanation}.print(s.console, s.sess))
	}
	return errors.Join(interruptErr, s.saveHistory(request.History), s.printRoute(problem, result))
}

// runWhenReady asks for the inputs of problem, and then calls action in place of its run. If an
// input remains unknown, it prints the session's result instead.
func (s *solveOptions) runWhenReady(problem *solve.SearchProblem, action func() error) error {
	for !problem.ResolveInputs() {
		if !s.canAskQuestion() {
			return resultReport{}.print(s.console, s.sess)
		}
		err := runPlainInterview(s.app, s.sess, &s.answers.dataFiles, nil)
		if err != nil || s.canAskQuestion() {
			return errors.Join(err, resultReport{}.print(s.console, s.sess))
		}
	}
	return action()
}

// playGame has the user play problem. wasPlayed is false if plain mode read no move of a game
// against the program, which is then solved like any other problem.
func (s *solveOptions) playGame(problem *solve.SearchProblem) (wasPlayed bool, err error) {
	var game *solve.Game
	if s.isFullScreen() {
		request := &tui.Job{Path: problem.Path(), IsPlayed: true}
		err = s.executeJob(request)
		game = request.Game
	} else {
		err = s.runWhenReady(problem, func() error {
			game = problem.NewGame()
			return s.playInPlainMode(game)
		})
	}
	switch {
	case err == nil && game == nil && s.isFullScreen():
		return true, resultReport{}.print(s.console, s.sess)
	case err != nil || game == nil:
		return true, err
	}
	position := game.Position().BuildView(s.printer)
	if position.AppliedCount == 0 && game.HasOpponent() && !s.isFullScreen() {
		return false, nil
	}
	footer := joinParagraphs(game.FormatOutcome(s.printer), s.renderAssumptions(problem.FindAssumptions()))
	return true, exitIf(!game.IsOver(), exitUndecided, s.printPosition(position, footer))
}

func (s *solveOptions) printPosition(position view.Position, footer string) error {
	state := s.newRenderContext().RenderState(position.State, s.getWidth())
	return s.printStyled(strings.TrimSpace(s.printer.Sprintf(catalog.MovesSoFar, position.History) + "\n" + state + "\n" + footer))
}

// solveMoveList lets the user add to the moves of problem, and then searches from the resulting state.
func (s *solveOptions) solveMoveList(problem *solve.SearchProblem) error {
	isInteractive := problem.IsManual() && !s.json && !s.compare
	if isInteractive {
		if err := s.askForMoves(problem); err != nil {
			return err
		}
	}
	position := solve.ReplayMoves(s.sess, problem.Path())
	switch {
	case !position.IsKnown():
		problem.SetStateAsGoals()
		return resultReport{Explain: s.showExplanation}.print(s.console, s.sess)
	case s.compare:
		return s.compareMethods(problem)
	case isInteractive:
		positionView := position.BuildView(s.printer)
		if positionView.TerminalText != "" {
			return s.printPosition(positionView, joinParagraphs(positionView.TerminalText, s.renderAssumptions(problem.FindAssumptions())))
		}
		if err := s.printPosition(positionView, ""); err != nil {
			return err
		}
		fmt.Fprintln(s.stdout)
	}
	result, err := problem.NewSearch().RunMonitored(s.newMonitor())
	return errors.Join(err, s.printRoute(problem, result))
}

func (s *solveOptions) askForMoves(problem *solve.SearchProblem) error {
	if validationErr := problem.BeginMoves(); validationErr != nil {
		return errors.New(s.printer.FormatValidationError(validationErr))
	}
	if !s.isFullScreen() {
		return runPlainInterview(s.app, s.sess, &s.answers.dataFiles, nil)
	}
	return s.executeJob(&tui.Job{Path: problem.Path()})
}

// compareMethods searches problem by each path-finding method, and prints a row for each.
func (s *solveOptions) compareMethods(problem *solve.SearchProblem) error {
	var results solve.SearchResults
	var reports []session.Object
	assumptions := problem.FindAssumptions()
	for _, search := range problem.NewComparisonSearches() {
		result, err := search.Run(s.ctx)
		if err != nil {
			return err
		}
		results = append(results, result)
		reports = append(reports, assumptions.AppendJSON(result.ToJSON(s.printer)))
	}
	if s.json {
		return exitIf(results.NeedAnswers(), exitUndecided, s.printJSON(reports))
	}
	table := s.newRenderContext().RenderWholeTable(results.BuildComparison(s.printer), s.getWidth())
	return exitIf(results.NeedAnswers(), exitUndecided, s.printStyled(joinParagraphs(table, s.renderCaveats(results, assumptions))))
}

// printRoute prints the result of a search, with its assumptions. The exit status is "undecided" if
// the search is incomplete.
func (s *solveOptions) printRoute(problem *solve.SearchProblem, result *solve.SearchResult) error {
	assumptions := problem.FindAssumptions()
	var trees []*explain.Node
	if s.showExplanation {
		trees = []*explain.Node{result.Explain(s.printer)}
		explain.ExpandTrees(s.printer, trees)
	}
	if s.json {
		report := assumptions.AppendJSON(result.ToJSON(s.printer))
		if s.showExplanation {
			report.Add("explanation", trees)
		}
		return exitIf(!result.IsComplete(), exitUndecided, s.printJSON(report))
	}
	text := formatTrees(trees)
	if !s.showExplanation {
		text = s.newRenderContext().RenderRoute(result.BuildRoute(s.printer), s.getWidth())
	}
	text = joinParagraphs(text, s.renderCaveats(solve.SearchResults{result}, assumptions))
	return exitIf(!result.IsComplete(), exitUndecided, s.printStyled(text))
}

// renderCaveats renders the unanswered questions that results depend on, and then assumptions.
func (s *solveOptions) renderCaveats(results solve.SearchResults, assumptions session.Assumptions) string {
	unanswered := s.newRenderContext().RenderUnanswered(results.DescribeUnanswered(s.printer), s.getWidth())
	return joinParagraphs(unanswered, s.renderAssumptions(assumptions))
}
