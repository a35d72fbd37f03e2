package learn

import (
	"context"

	"idss/consult/i18n"
	modeljob "idss/consult/job/model"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method"
	"idss/kb/method/model"
	"idss/kb/value"
)

// DefaultMethod is the method of a Request that names none on the command line.
const DefaultMethod = model.Tree

// ListMethodNames returns the valid values of Request.Method.
func ListMethodNames() []string { return model.ListMethodNames() }

// ListSettings returns the default settings of request.Method, or nil if there is no such method.
func (request Request) ListSettings(printer i18n.Printer) []view.Setting {
	config, err := model.NewConfig(request.Method)
	if err != nil {
		return nil
	}
	return present.BuildSettings(printer, config.Settings())
}

// NewTrainingSession returns a session whose only goal is to train spec. That goal is called
// factName and labeled label, in a base called baseName.
func NewTrainingSession(spec *jobspec.Model, baseName, factName string, label value.LocalizedText) *session.Session {
	return session.New(infer.Compile(spec.NewTrainingBase(baseName, factName, label)), session.Unattended)
}

// A TrainedModel is the result of a training, which may have been stopped early.
type TrainedModel struct {
	spec     *jobspec.Model
	training *model.Training
}

// GetTrainedModel returns the result of sess, a session that NewTrainingSession made for spec. It
// returns nil if the training took no step.
func GetTrainedModel(sess *session.Session, spec *jobspec.Model) *TrainedModel {
	if result := sess.Eval.Root.Ref(sess.Base.Goals[0]).Result(); result != nil {
		if report, ok := result.Report.(modeljob.Report); ok && report.Training != nil {
			return &TrainedModel{spec, report.Training}
		}
	}
	return nil
}

// IsFinished reports whether the training ran to its end.
func (t *TrainedModel) IsFinished() bool { return t.training.Progress().StopReason != method.Running }

// CountUnlabeledRows returns the number of rows that were excluded because they have no target.
func (t *TrainedModel) CountUnlabeledRows() int { return t.training.Model().Report.Unlabelled }

// GetTruncatedRowCount returns the number of rows in a tree's decision table, if a limit truncated it.
func (t *TrainedModel) GetTruncatedRowCount() (rowCount int, isTruncated bool) {
	trained := t.training.Model()
	if !trained.IsCapped() {
		return 0, false
	}
	rows, _ := trained.BuildTable()
	return len(rows), true
}

// IsCacheable reports whether the model has the settings that its base declares.
func (t *TrainedModel) IsCacheable() bool { return t.spec.Cache.IsCompatible(t.training.Model()) }

// StoreInCache stores the model for later sessions of its base, and returns the file's path.
func (t *TrainedModel) StoreInCache() (path string, err error) {
	return t.spec.Cache.Put(t.training.Model())
}

// SaveBase writes the base of plan, whose model was trained, as [TrainingPlan.Save] does.
func (t *TrainedModel) SaveBase(ctx context.Context, plan *TrainingPlan) (SavedFiles, error) {
	return plan.Save(ctx, t.training)
}

// BuildView returns a summary of the model and its quality. Its headline names the bad class, if a plan
// has selected one.
func (t *TrainedModel) BuildView(printer i18n.Printer) view.TrainedModel {
	summary := modeljob.BuildTrainedModel(printer, t.spec, t.training)
	if class := t.getBadClass(); class != "" {
		summary.Method = printer.Sprintf(catalog.HeadlineWithBad, summary.Method, printer.Quote(value.SanitizeLine(class)))
	}
	return summary
}

// getBadClass returns the class whose probability a learnt base gives, or "".
func (t *TrainedModel) getBadClass() string {
	if t.spec.Data.Target == nil {
		return ""
	}
	return t.spec.Data.Target.PositiveLevel
}

// ToJSON returns the summary as train --json prints it.
func (t *TrainedModel) ToJSON() (object session.Object) {
	trained, progress := t.training.Model(), t.training.Progress()
	object.Add("method", trained.Method)
	object.Add("rows", trained.Report.Rows)
	object.Add("held_out", trained.Report.HeldOut.Rows)
	switch heldOut := trained.Report.HeldOut; {
	case trained.Method.IsClustering():
		object.Add("clusters", trained.CountClusters())
	case heldOut.Rows == 0:
	case trained.Target.Levels == nil:
		object.Add("error", heldOut.Error)
		object.Add("baseline", heldOut.BaselineError)
	default:
		object.Add("accuracy", heldOut.Accuracy)
		object.Add("baseline", heldOut.BaselineAccuracy)
		object.Add("classes", trained.Target.Levels)
		object.Add("confusion", heldOut.Confusion)
		if heldOut.HasRanking {
			object.Add("auc", heldOut.AUC)
			object.Add("ks", heldOut.KS)
		}
	}
	if trained.Report.HeldOut.Rows > 0 {
		object.Add("no_better_than_guessing", trained.IsNoBetterThanBaseline())
	}
	if class := t.getBadClass(); class != "" {
		object.Add("bad", class)
	}
	object.Add("steps", progress.Steps)
	object.Add("samples", progress.Work)
	object.Add("finished", t.IsFinished())
	return object
}

// ListModelSettings returns the settings that options may change for the model spec.
func ListModelSettings(printer i18n.Printer, spec *jobspec.Model) []view.Setting {
	return present.BuildSettings(printer, new(spec.Config).Settings())
}
