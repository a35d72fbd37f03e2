package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"idss/consult/job"
	"idss/consult/learn"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	"idss/ui/tui"
)

// trainingOptions holds the flags that train and learn share.
type trainingOptions struct {
	*app
	options     []assignment
	startPaused bool
	dataFiles   dataFileFlags
}

func (t *trainingOptions) addFlags(a *app, cmd *cobra.Command, settings settingsFunc) {
	addSettingFlag(cmd, &t.options, "seed", a.printer.Sprintf(catalog.FlagTrainSeed))
	addOptionFlag(t.app, cmd, &t.options, settings)
	addStepFlag(t.app, cmd, &t.startPaused)
}

func newTrainCommand(a *app) *cobra.Command {
	t := &trainingOptions{app: a}
	cmd := &cobra.Command{
		Use:   "train BASE [MODEL]",
		Short: a.printer.Sprintf(catalog.TrainSummary),
		Example: `  idss train credit-score
  idss train backprop-step --step
  idss train pump-faults habits --option hidden=4`,
		Long:              a.printer.Sprintf(catalog.TrainDetails),
		Args:              checkBaseAndNameArguments,
		ValidArgsFunction: completer{a}.completeBaseThenFact(isModel),
		RunE:              func(_ *cobra.Command, args []string) error { return t.trainBase(args[0], args[1:]) },
	}
	t.addFlags(a, cmd, completer{a}.listSettings)
	return cmd
}

func isModel(fact *kb.Fact) bool {
	_, ok := fact.Job.(*jobspec.Model)
	return ok
}

// selectModels returns the model that nameArgs names, or else every model of base.
func selectModels(base *kb.Base, nameArgs []string) ([]*jobspec.Model, error) {
	models := jobspec.ListModels(base)
	var names []string
	for _, spec := range models {
		names = append(names, spec.Fact.Name)
	}
	switch {
	case names == nil:
		return nil, localizedErrorf(catalog.UsageNoModels, base.Name)
	case len(nameArgs) == 0:
		return models, nil
	case !slices.Contains(names, nameArgs[0]):
		return nil, localizedErrorf(catalog.UsageUnknownModel, base.Name, nameArgs[0], suggestName(nameArgs[0], names))
	}
	return []*jobspec.Model{models[slices.Index(names, nameArgs[0])]}, nil
}

// trainBase trains, stores and reports the models that nameArgs selects. An interrupt keeps the
// current model's result so far, and skips the rest.
func (t *trainingOptions) trainBase(baseName string, nameArgs []string) error {
	program, err := t.library.OpenWithContext(t.ctx, baseName)
	if err != nil {
		return err
	}
	models, err := selectModels(program.Base, nameArgs)
	if err != nil {
		return err
	}
	var reports []session.Object
	var interruptErr error
	for i := 0; i < len(models) && interruptErr == nil; i++ {
		spec := models[i]
		if err := t.checkCacheTarget(spec); err != nil {
			return err
		}
		var trained *learn.TrainedModel
		trained, interruptErr = t.trainModel(learn.NewTrainingSession(spec, program.Base.Name, spec.Fact.Name, spec.Fact.Label), spec)
		if trained == nil {
			return interruptErr
		}
		if len(models) > 1 && !t.json {
			t.printModelHeading(spec, i == 0)
		}
		report, err := t.storeModel(spec.Fact.Name, trained)
		if program.Base.ReadsSample(spec.DataSource) {
			report.Add("sample_data", true)
			t.note(t.printer.SprintfSpaced(catalog.TrainedOnSample, spec.Fact.Name, spec.DataSource.File))
		}
		if err != nil {
			return err
		}
		reports = append(reports, report)
	}
	return errors.Join(t.printModelReports(reports, len(models)), interruptErr)
}

// checkCacheTarget returns an error if the model of spec is to be stored, but can't be.
func (t *trainingOptions) checkCacheTarget(spec *jobspec.Model) error {
	if len(t.options) > 0 { // with other settings, the model is not stored
		return nil
	}
	_, err := spec.Cache.FindTarget()
	return err
}

func (t *trainingOptions) printModelHeading(spec *jobspec.Model, isFirst bool) {
	heading := "[models." + spec.Fact.Name + "]"
	if !isFirst {
		heading = "\n" + heading
	}
	_ = t.print(heading) // the next write reports a broken stdout
}

// printModelReports prints reports if --json is set: as a list, unless modelCount is 1.
func (t *trainingOptions) printModelReports(reports []session.Object, modelCount int) error {
	switch {
	case !t.json:
		return nil
	case modelCount == 1:
		return t.printJSON(reports[0])
	}
	return t.printJSON(reports)
}

// storeModel reports trained, the model called name, and caches it if its base can use it.
func (t *trainingOptions) storeModel(name string, trained *learn.TrainedModel) (session.Object, error) {
	report, err := t.reportTraining(trained)
	report.Add("model", name)
	if !trained.IsCacheable() {
		t.note(t.printer.SprintfSpaced(catalog.NotStored, name))
		return report, err
	}
	path, storeErr := trained.StoreInCache()
	report.Add("stored", path)
	if storeErr == nil {
		t.note(t.printer.SprintfSpaced(catalog.StoredModel, path))
	}
	return report, errors.Join(err, storeErr)
}

// trainModel runs sess, the training session of spec. After an interrupt it returns both the best
// model so far and an error.
func (t *trainingOptions) trainModel(sess *session.Session, spec *jobspec.Model) (*learn.TrainedModel, error) {
	sess.Options = toJobOptions(t.options)
	monitor := t.newMonitor()
	monitor.KeepsAnyResult = true
	var interruptErr error
	if t.isFullScreen() {
		_, interruptErr = t.runFullScreen(tui.Options{Session: sess, Job: &tui.Job{Path: sess.Base.Goals[0].Name, StartPaused: t.startPaused}})
		if errors.Is(interruptErr, tui.ErrInterrupted) {
			interruptErr = context.Canceled
		}
	} else {
		sess.RunJob = monitor.RunJob
	}
	if err := context.Cause(t.ignoreInterrupt()); err != nil {
		return nil, err
	}
	err := sess.Err() // in plain mode, this runs the training
	if optionErr, ok := errors.AsType[job.OptionError](err); ok {
		return nil, usageError{optionErr}
	}
	if err != nil {
		return nil, err
	}
	interruptErr = cmp.Or(interruptErr, monitor.InterruptErr)
	trained := learn.GetTrainedModel(sess, spec)
	if trained == nil { // the user left before the first step
		return nil, errors.Join(interruptErr, context.Canceled)
	}
	return trained, interruptErr
}

// reportTraining returns the JSON summary of trained. Without --json, it also prints one as text.
func (t *trainingOptions) reportTraining(trained *learn.TrainedModel) (session.Object, error) {
	if !trained.IsFinished() {
		t.note(t.printer.Sprintf(catalog.StoppedEarly))
	}
	if rowCount := trained.CountUnlabeledRows(); rowCount > 0 {
		t.note(t.printer.SprintfSpaced(catalog.ExcludedRows, t.printer.FormatInt(rowCount)))
	}
	var err error
	if !t.json {
		_, err = fmt.Fprintln(t.stdout, t.newRenderContext().RenderTrainedModel(trained.BuildView(t.printer), t.getWidth()))
	}
	return trained.ToJSON(), err
}
