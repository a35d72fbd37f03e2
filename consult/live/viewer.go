package live

import (
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method"
)

// newRunViewer returns the viewer that the kind of ref's job provides for run, or else a default one.
// It reads sess between steps, so sess must not be used elsewhere.
func newRunViewer(sess *session.Session, ref infer.Ref, run job.Run) job.RunViewer {
	if presenter, ok := job.GetKind(ref.Fact.JobSpec()).Presenter.(job.LivePresenter); ok {
		return presenter.NewRunViewer(run, runHost{sess, ref})
	}
	return defaultViewer{}
}

// A runHost is the job.RunHost for the run of ref in sess.
type runHost struct {
	sess *session.Session
	ref  infer.Ref
}

func (h runHost) GetRef() infer.Ref { return h.ref }

func (h runHost) PreviewResult(result *infer.Result) (ref infer.Ref, charts []job.Localizer[view.Chart]) {
	preview := h.sess.Clone()
	preview.StoreJobResult(h.ref.Path(), result)
	for _, chart := range session.BuildCharts(preview) {
		charts = append(charts, func(printer i18n.Printer) view.Chart { return present.BuildChart(printer, chart) })
	}
	ref, _ = preview.FindFact(h.ref.Path())
	return ref, charts
}

func (h runHost) ExplainResult(printer i18n.Printer, result *infer.Result) *view.Tree {
	return present.BuildTree(explain.ExplainResult(printer, h.ref, result))
}

// A defaultViewer has no panes and no settings.
type defaultViewer struct{}

func (defaultViewer) Traits() job.RunTraits {
	return job.RunTraits{StepFormat: catalog.LiveStep, WorkFormat: catalog.LiveEvaluations}
}

func (defaultViewer) ListSettings() []method.Setting { return nil }
func (defaultViewer) SetTracing(bool)                {}
func (defaultViewer) Capture() job.Capture           { return job.Capture{} }
