package jobspec

import (
	"math"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/method/model"
	"idss/kb/value"
)

// PredictionKind is the name of a formula function that queries a model.
type PredictionKind string

// The prediction kinds.
const (
	PredictValue       PredictionKind = "predict"
	PredictProbability PredictionKind = "chance"
	RecallInput        PredictionKind = "recall"
)

// Prediction is the formula extension that queries a model. The arguments of its node are the
// model's fact, the Inputs, and one bool for each input that is true if the input is known.
type Prediction struct {
	Model  *Model
	Kind   PredictionKind
	Index  int // the class for PredictProbability, or the input for RecallInput
	Inputs []*formula.Node
	Type   value.Type
}

// ExtensionName returns the call as source text.
func (p *Prediction) ExtensionName() string {
	args := p.Model.Fact.Name
	switch p.Kind {
	case PredictProbability:
		args += ", " + p.Model.Target.Levels[p.Index]
	case RecallInput:
		args += ", " + p.Model.Inputs[p.Index].Name
	}
	return string(p.Kind) + "(" + args + ")"
}

// JobFact implements kb.JobCall.
func (p *Prediction) JobFact() *kb.Fact { return p.Model.Fact }

// Apply returns the symbolic value that covers every possible prediction. Predict computes the
// actual one.
func (p *Prediction) Apply(args []value.Value) value.Value {
	o := p.Type.Domain()
	if p.Kind == PredictProbability {
		o = kb.ProbabilityDomain
	}
	return value.NewOpaque(o, args...)
}

// EncodeInputs appends to row the numeric encoding of the inputs in args. If that is not possible,
// blocker is the call's result: an error, or a symbolic value that depends on the missing inputs.
func (p *Prediction) EncodeInputs(trained *model.Model, args []value.Value, row []float64) (_ []float64, blocker value.Value) {
	var symbolic []value.Value
	for i, input := range p.Inputs {
		v := args[1+i]
		known := args[1+len(p.Inputs)+i]
		optional := trained.Inputs[i].MayBeUnknown
		x := math.NaN()
		ok := true
		switch {
		case v.IsError():
			return nil, v
		case optional && (known.IsFalse() || v.IsNA()):
		case v.IsNA():
			return nil, value.NewError(value.NotApplicable)
		case v.IsSymbolic() && known.IsFalse() && math.IsInf(v.Domain().Count(), 0): // too many values to try
			return nil, p.Apply([]value.Value{v})
		case optional && known.IsSymbolic():
			symbolic = append(symbolic, v, known)
		case v.IsSymbolic():
			symbolic = append(symbolic, v)
		case input.Type.IsFallback(v) && optional:
		case input.Type.IsFallback(v): // the model accepts no absent value, so impute the most frequent level
			x = trained.Inputs[i].PredictBaseline()
		default:
			x, ok = p.Model.Inputs[i].Encode(input.Type, v)
		}
		row = append(row, x)
		if !ok {
			return nil, value.NewError(value.UnknownCategory)
		}
	}
	if symbolic != nil {
		return nil, p.Apply(symbolic)
	}
	return row, blocker
}

// Predict queries the trained model trained with the encoded inputs in row.
func (p *Prediction) Predict(trained *model.Model, row []float64) value.Value {
	switch {
	case p.Kind == PredictProbability:
		return value.Float(trained.PredictProbability(row, p.Index))
	case p.Kind == RecallInput:
		return p.Model.Inputs[p.Index].Decode(p.Type, trained.Recall(row, p.Index))
	case p.Model.Target == nil:
		return value.Int(int64(trained.Predict(row)) + 1)
	}
	return p.Model.Target.Decode(p.Type, trained.Predict(row))
}
