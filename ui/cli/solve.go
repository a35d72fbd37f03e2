package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/solve"
	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/ui/tui"
)

// solveOptions holds the flags of solve.
type solveOptions struct {
	*app
	answers         answerFlags
	options         []assignment
	historyPath     string
	outputPath      string
	showExplanation bool
	compare         bool
	startPaused     bool
	force           bool

	sess *session.Session // set by solveProblem
}

func newSolveCommand(a *app) *cobra.Command {
	s := &solveOptions{app: a}
	cmd := &cobra.Command{
		Use:   "solve BASE [PROBLEM]",
		Short: a.printer.Sprintf(catalog.SolveSummary),
		Example: `  idss solve peak
  idss solve peak --step
  idss solve logistics --set capacity=800 --method anneal --seed 7
  idss solve loan-portfolio --set budget=8000万 --json
  idss solve peak --option selection=tournament --history peak.csv
  idss solve eight-puzzle --compare
  idss solve tic-tac-toe`,
		Long:              a.printer.Sprintf(catalog.SolveDetails),
		Args:              checkBaseAndNameArguments,
		ValidArgsFunction: completer{a}.completeBaseThenFact(isProblem),
		RunE:              func(_ *cobra.Command, args []string) error { return s.solveProblem(args[0], args[1:]) },
	}
	s.answers.addFlags(a, cmd)
	addSettingFlag(cmd, &s.options, "method", a.printer.Sprintf(catalog.FlagSolveMethod))
	addSettingFlag(cmd, &s.options, "seed", a.printer.Sprintf(catalog.FlagSolveSeed))
	addSettingFlag(cmd, &s.options, "evaluations", a.printer.Sprintf(catalog.FlagEvaluations))
	registerFlagCompletion(cmd, "method", cobra.FixedCompletions(solve.ListMethodNames(), cobra.ShellCompDirectiveNoFileComp))
	addOptionFlag(a, cmd, &s.options, completer{a}.listSettings)
	cmd.Flags().StringVar(&s.historyPath, "history", "", a.printer.Sprintf(catalog.FlagHistory))
	s.addTableOutputFlag(cmd)
	addForceFlag(a, cmd, &s.force)
	cmd.Flags().BoolVar(&s.compare, "compare", false, a.printer.Sprintf(catalog.FlagCompare))
	addExplainFlag(a, cmd, &s.showExplanation)
	addStepFlag(a, cmd, &s.startPaused)
	return cmd
}

func isProblem(fact *kb.Fact) bool { return fact.Problem() != nil }

// selectProblem returns the problem that nameArgs names, or else the only problem of base.
func selectProblem(base *kb.Base, nameArgs []string) (*kb.Fact, error) {
	var problems []*kb.Fact
	var names []string
	for _, fact := range base.Root.Facts {
		if isProblem(fact) {
			problems = append(problems, fact)
			names = append(names, fact.Name)
		}
	}
	switch {
	case len(problems) == 0:
		return nil, localizedErrorf(catalog.UsageNoProblems, base.Name)
	case len(nameArgs) == 0 && len(problems) > 1:
		return nil, usageErrorf(catalog.UsageMissingProblem, strings.Join(names, ", "))
	case len(nameArgs) == 0:
		return problems[0], nil
	case !slices.Contains(names, nameArgs[0]):
		return nil, localizedErrorf(catalog.UsageUnknownProblem, base.Name, nameArgs[0], suggestName(nameArgs[0], names))
	}
	return problems[slices.Index(names, nameArgs[0])], nil
}

// solveProblem optimizes or searches the problem that nameArgs selects in the base called baseName.
func (s *solveOptions) solveProblem(baseName string, nameArgs []string) error {
	sess, err := s.answers.openSession(s.app, baseName, session.Unattended)
	if err != nil {
		return err
	}
	problem, err := selectProblem(sess.Base, nameArgs)
	if err != nil {
		return err
	}
	s.sess = sess
	if s.historyPath != "" {
		if err := atomicfile.Check(s.newHistoryTarget()); err != nil {
			return err
		}
	}
	if err := s.checkTableOutput(); err != nil {
		return err
	}
	goals := sess.Goals
	sess.Goals = []*kb.Fact{problem}
	sess.Options = toJobOptions(s.options)
	if problem.Search() != nil {
		return s.solveSearch(problem)
	}
	return s.solveOptimization(problem, goals)
}

// executeJob asks for the inputs of request if there is a terminal, and runs it.
func (s *solveOptions) executeJob(request *tui.Job) error {
	if s.isFullScreen() {
		_, err := s.runFullScreen(tui.Options{Session: s.sess, Job: request})
		return err
	}
	monitor := s.newMonitor()
	monitor.HistoryPath = request.Path
	s.sess.RunJob = monitor.RunJob
	var err error
	if s.canAskQuestion() { // finding the next question runs the job if that is ready
		err = runPlainInterview(s.app, s.sess, &s.answers.dataFiles, nil)
	}
	request.History = monitor.History
	return err
}

// canAskQuestion reports whether the session has a next question, and stdin is a terminal.
func (s *solveOptions) canAskQuestion() bool {
	return session.NewDialogue(s.sess).CurrentPath() != "" && isTerminal(s.stdin)
}

func (s *solveOptions) renderAssumptions(assumptions session.Assumptions) string {
	return s.newRenderContext().RenderAssumptions(present.BuildAssumptions(s.printer, assumptions), s.getWidth())
}

func (s *solveOptions) newHistoryTarget() atomicfile.Target {
	target := s.newOutputTarget(s.sess, s.historyPath, s.answers.listFilePaths(s.homeDirectory)...)
	target.Force = s.force
	target.IsEarlierOutput = session.IsHistoryFile
	return target
}

func (s *solveOptions) saveHistory(history *session.History) error {
	if s.historyPath == "" || history == nil {
		return nil
	}
	return atomicfile.Write(s.ignoreInterrupt(), atomicfile.Output{Target: s.newHistoryTarget(), Content: history.FormatCSV()})
}
