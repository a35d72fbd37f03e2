package model

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
	"idss/kb/value"
)

// A Report is the infer.Report of training a model.
type Report struct {
	infer.ReportMarker
	Model    *learner.Model
	Training *learner.Training // nil if the model was loaded from storage
}

// Result returns r as the result of the model's job.
func (r Report) Result() *infer.Result { return &infer.Result{Value: value.True, Report: r} }

// EvalCall implements infer.CallEvaluator. call must be a *jobspec.Prediction.
func (r Report) EvalCall(call kb.JobCall, args []value.Value) (v value.Value, isComputed bool) {
	prediction := call.(*jobspec.Prediction)
	row, blocker := prediction.EncodeInputs(r.Model, args, make([]float64, 0, len(prediction.Inputs)))
	if !blocker.IsZero() {
		return blocker, false
	}
	return prediction.Predict(r.Model, row), true
}

// EvalInputRow returns the model that call queries, or nil if it is not trained, and its input row
// if the arguments are concrete in record.
func EvalInputRow(record *infer.Record, call *formula.Node) (*learner.Model, []float64) {
	args := make([]value.Value, len(call.Args))
	for i, arg := range call.Args {
		args[i] = record.EvalFormula(arg)
	}
	prediction := call.Extension.(*jobspec.Prediction)
	result := record.Ref(prediction.Model.Fact).Result()
	if args[0].IsError() || result == nil {
		return nil, nil
	}
	report, isTrained := result.Report.(Report)
	if !isTrained {
		return nil, nil
	}
	row, _ := prediction.EncodeInputs(report.Model, args, make([]float64, 0, len(prediction.Inputs)))
	return report.Model, row
}
