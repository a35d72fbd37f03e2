package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
)

// diffOptions holds the flags of diff.
type diffOptions struct {
	*app
	answers             answerFlags
	inputPath           string // "" unless FILE is given
	outputPath, sumName string
	comparesCases       bool
	force               bool
}

func newDiffCommand(a *app) *cobra.Command {
	o := &diffOptions{app: a}
	cmd := &cobra.Command{
		Use:   "diff OLD NEW [FILE]",
		Short: a.printer.Sprintf(catalog.DiffCommandSummary),
		Example: `  idss diff policy-2026.toml policy-2027.toml
  idss diff old.toml new.toml applications.csv --sum amount -o changed.xlsx
  idss diff loan draft.toml --cases`,
		Long:              a.printer.Sprintf(catalog.DiffCommandDetails),
		Args:              cobra.RangeArgs(2, 3),
		ValidArgsFunction: completer{a}.completeVersionsThenFile,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 2 {
				o.inputPath = args[2]
			}
			return o.run(args[0], args[1])
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.comparesCases, "cases", false, a.printer.Sprintf(catalog.FlagDiffCases))
	flags.StringVar(&o.sumName, "sum", "", a.printer.Sprintf(catalog.FlagDiffSum))
	flags.StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagDiffOutput))
	addForceFlag(a, cmd, &o.force)
	o.answers.addFlags(a, cmd)
	registerFlagCompletion(cmd, "sum", completer{a}.completeFact(acceptAnyFact))
	return cmd
}

// completeVersionsThenFile completes a base as each of the first two arguments, and a file after them.
func (c completer) completeVersionsThenFile(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	return c.completeBaseThenFile(cmd, args[min(1, len(args)):], prefix)
}

// run compares the bases called oldName and newName.
func (o *diffOptions) run(oldName, newName string) error {
	if err := o.checkFlags(); err != nil {
		return err
	}
	o.answers.dataFiles.hasMainInput = o.inputPath != ""
	oldSession, newSession, err := o.openVersions(oldName, newName)
	if err != nil {
		return err
	}
	switch sessions := [2]*session.Session{oldSession, newSession}; {
	case o.comparesCases:
		return o.compareCases(sessions)
	case o.inputPath != "":
		return o.compareFile(sessions)
	}
	return o.runDiffProof(oldSession, newSession)
}

// exitWithVerdict returns err, or else the exit status of verdict.
func exitWithVerdict(verdict view.DiffVerdict, err error) error {
	if verdict == view.DiffUndetermined && err == nil {
		return exitStatus(exitUndecided)
	}
	return exitIf(verdict == view.DiffChanged, exitFailure, err)
}

func (o *diffOptions) checkFlags() error {
	switch {
	case o.comparesCases && o.inputPath != "":
		return usageErrorf(catalog.UsageDiffFileAndCases)
	case !o.comparesCases && o.inputPath == "" && (o.sumName != "" || o.outputPath != ""):
		return usageErrorf(catalog.UsageDiffNeedsRows)
	case o.comparesCases && (o.answers.answers != nil || o.answers.overrides != nil || o.answers.file != ""):
		return usageErrorf(catalog.UsageDiffCasesAnswers)
	case o.outputPath == "-":
		return usageErrorf(catalog.UsageDiffOutputStdout)
	case o.inputPath == "-" && o.answers.file == "-":
		return usageErrorf(catalog.UsageBatchStdin)
	}
	return nil
}

// openVersions starts an unattended session of each base, and applies the flags to both.
func (o *diffOptions) openVersions(oldName, newName string) (oldSession, newSession *session.Session, err error) {
	oldSession, err = o.openSession(oldName, session.Unattended)
	if err != nil {
		return nil, nil, err
	}
	newSession, err = o.openSession(newName, session.Unattended)
	if err != nil {
		return nil, nil, err
	}
	table, err := o.answers.parseAnswersFile(o.console)
	if err != nil {
		return nil, nil, err
	}
	if err := o.applyFlags(oldSession, newSession.Base, table); err != nil {
		return nil, nil, err
	}
	return oldSession, newSession, o.applyFlags(newSession, oldSession.Base, table)
}

// applyFlags gives sess the answers in table and the flags, except those that only otherBase accepts.
func (o *diffOptions) applyFlags(sess *session.Session, otherBase *kb.Base, table *syntax.Node) error {
	isForOtherBase := func(path string, accepts func(*kb.Fact) bool) bool {
		return !hasRootFact(sess.Base, path, accepts) && hasRootFact(otherBase, path, accepts)
	}
	flags := o.answers
	flags.answers = slices.DeleteFunc(slices.Clone(flags.answers), func(flag assignment) bool { return isForOtherBase(flag.name, (*kb.Fact).IsQuestion) })
	flags.overrides = slices.DeleteFunc(slices.Clone(flags.overrides), func(flag assignment) bool { return isForOtherBase(flag.name, acceptAnyFact) })
	ownTable := &syntax.Node{Kind: syntax.Table, Span: table.Span}
	for _, item := range table.Items {
		if !isForOtherBase(item.Key, (*kb.Fact).IsQuestion) {
			ownTable.Put(item)
		}
	}
	err := flags.applyWithTable(o.app, sess, ownTable)
	o.answers.dataFiles = flags.dataFiles // which has recorded the mappings that were used
	return err
}

// hasRootFact reports whether path names a root fact of base that accepts is true of, or a part of one.
func hasRootFact(base *kb.Base, path string, accepts func(*kb.Fact) bool) bool {
	fact := base.Root.MatchFact(path)
	if index := strings.IndexAny(path, ".["); fact == nil && index > 0 {
		fact = base.Root.MatchFact(path[:index])
	}
	return fact != nil && accepts(fact)
}
