package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/learn"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

func newLearnCommand(a *app) *cobra.Command {
	t, request := &trainingOptions{app: a}, learn.Request{}
	cmd := &cobra.Command{
		Use:   "learn FILE --target COLUMN -o BASE.toml",
		Short: a.printer.Sprintf(catalog.LearnSummary),
		Example: `  idss learn past.csv --target outcome -o mine.toml
  idss learn past.xlsx --target price --method backprop --option hidden=32,16 -o price.toml
  idss learn customers.csv --method competitive --option clusters=4 -o groups.toml`,
		Long: a.printer.Sprintf(catalog.LearnDetails),
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := t.dataFiles.checkPaths(args); err != nil {
				return err
			}
			request.File = args[0]
			request.FileOptions = t.dataFiles.getInputOptions(args[0])
			request.Protected = []string{a.store.Path()}
			request.CacheDirectory = a.library.CacheDirectory
			return t.learnBase(request)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Target, "target", "", a.printer.Sprintf(catalog.FlagTarget))
	flags.StringVar((*string)(&request.Method), "method", string(learn.DefaultMethod), a.printer.Sprintf(catalog.FlagLearnMethod, strings.Join(learn.ListMethodNames(), ", ")))
	flags.StringVarP(&request.Output, "output", "o", "", a.printer.Sprintf(catalog.FlagLearnOutput))
	flags.StringArrayVar(&request.IgnoredColumns, "ignore", nil, a.printer.Sprintf(catalog.FlagIgnoreColumn))
	flags.StringArrayVar(&request.KeptColumns, "keep", nil, a.printer.Sprintf(catalog.FlagKeepColumn))
	flags.StringVar(&request.BadClass, "bad", "", a.printer.Sprintf(catalog.FlagLearnBad))
	addForceFlag(a, cmd, &request.Force)
	registerFlagCompletion(cmd, "method", cobra.FixedCompletions(learn.ListMethodNames(), cobra.ShellCompDirectiveNoFileComp))
	t.dataFiles.addFlags(a, cmd)
	for _, name := range []string{"target", "ignore", "keep"} {
		registerFlagCompletion(cmd, name, completer{a}.completeColumn(&t.dataFiles))
	}
	t.addFlags(a, cmd, func(*cobra.Command, []string) []view.Setting { return request.ListSettings(a.printer) })
	return cmd
}

// learnBase validates request, trains its model and writes the learned base. After an interrupt it
// writes the model so far, if there is one.
func (t *trainingOptions) learnBase(request learn.Request) error {
	switch {
	case !slices.Contains(learn.ListMethodNames(), string(request.Method)):
		return usageErrorf(catalog.UsageUnknownMethod, request.Method, suggestName(string(request.Method), learn.ListMethodNames()))
	case request.Target == "" && !request.Method.IsClustering():
		return usageErrorf(catalog.UsageMissingTarget)
	case filepath.Ext(request.Output) != ".toml":
		return usageErrorf(catalog.UsageMissingLearnOutput)
	}
	request.AllowIDTarget = slices.ContainsFunc(t.options, func(option assignment) bool { return option.name == "held_out" })
	plan, err := session.CallOrAbandon(t.ctx, func() (*learn.TrainingPlan, error) { return learn.NewTrainingPlan(t.ctx, request) })
	if err != nil {
		return err
	}
	noteInputSheet(t.console, plan.File)
	for _, note := range plan.FormatOmissions(t.printer) {
		t.note(note)
	}
	baseName := strings.TrimSuffix(filepath.Base(request.Output), ".toml")
	sess := learn.NewTrainingSession(plan.Model, baseName, "model", value.LocalizedText{plan.GetGoalName()})
	trained, interruptErr := t.trainModel(sess, plan.Model)
	if trained == nil {
		return interruptErr
	}
	return errors.Join(t.writeBase(plan, trained), interruptErr)
}

// writeBase saves the base of plan with the model trained, and reports both.
func (t *trainingOptions) writeBase(plan *learn.TrainingPlan, trained *learn.TrainedModel) error {
	saved, err := trained.SaveBase(t.ignoreInterrupt(), plan)
	if err != nil {
		return err
	}
	report, err := t.reportTraining(trained)
	report.Add("base", saved.Base)
	report.Add("goal", plan.GetGoalName())
	omittedNames := []string{}
	for _, column := range plan.Omitted {
		omittedNames = append(omittedNames, column.Name)
	}
	report.Add("left_out", omittedNames)
	suspectNames := []string{}
	for _, column := range plan.Suspects {
		suspectNames = append(suspectNames, column.Name)
	}
	report.Add("suspect", suspectNames)
	if rowCount, isTruncated := trained.GetTruncatedRowCount(); isTruncated {
		t.note(t.printer.SprintfSpaced(catalog.TableTruncated, t.printer.FormatInt(rowCount)))
	}
	if recommendation := trained.RecommendScorecard(t.ctx); recommendation != nil {
		report.Add("recommended_method", "scorecard")
		t.note(t.printer.Sprintf(catalog.RecommendScorecard, recommendation.ScorecardAUC, recommendation.TreeAUC))
	}
	if saved.Data != "" {
		t.note(t.printer.SprintfSpaced(catalog.CopiedData, saved.Data))
	}
	if saved.Model != "" {
		report.Add("stored", saved.Model)
		t.note(t.printer.SprintfSpaced(catalog.StoredModel, saved.Model))
	}
	t.note(t.printer.SprintfSpaced(catalog.WroteBase, saved.Base, saved.Base))
	if t.json {
		return t.printJSON(report)
	}
	return err
}
