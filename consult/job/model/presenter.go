package model

import (
	"math"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
	"idss/kb/value"
)

type presenter struct{}

// Explain leaves node unchanged, because a model is explained through its predictions.
func (presenter) Explain(*job.Node, infer.Ref, *infer.Result) {}

func (presenter) ListMethods() (methods []job.Method) {
	for _, name := range learner.ListMethods() {
		config, _ := learner.NewConfig(name) // cannot fail for a listed method
		methods = append(methods, job.Method{Section: "models", Name: string(name), Label: i18n.LearnerNames[name], Settings: config.Settings()})
	}
	return methods
}

// formatPredictionCall returns a noun phrase for a call of a model.
func formatPredictionCall(node *job.Node, prediction *jobspec.Prediction) string {
	name := node.Quote(prediction.Model.Fact.GetTitle(node.Lang))
	switch prediction.Kind {
	case jobspec.PredictProbability:
		return node.SprintfSpaced(catalog.PredictedProbability, node.Quote(node.FormatEncodedValue(prediction.Model.Target, float64(prediction.Index))), name)
	case jobspec.RecallInput:
		return node.SprintfSpaced(catalog.Recalled, node.FormatFormula(prediction.Inputs[prediction.Index]), name)
	}
	return node.SprintfSpaced(catalog.Predicted, name)
}

// ExplainCall explains the model call expr. Its children are the input warnings, the
// model's quality, and the inputs in decreasing order of effect.
func (presenter) ExplainCall(node *job.Node, expr *formula.Node) {
	prediction := expr.Extension.(*jobspec.Prediction)
	spec := &value.FormatSpec{Type: expr.Type}
	if prediction.Kind == jobspec.PredictProbability {
		spec.Unit = value.LocalizedText{"%"}
		spec.Decimals = 1
		spec.HasDecimals = true
	}
	node.StateValue(formatPredictionCall(node, prediction), spec, expr)
	node.Location = prediction.Model.Fact.Span.String()
	trained, row := EvalInputRow(node.Record, expr)
	if trained != nil {
		for _, warning := range listInputWarnings(node, expr, prediction, trained, row) {
			node.AddLeaf(view.UnknownNode, warning)
		}
		node.AddLeaf(view.StepNode, node.Sprintf(i18n.LearnerNames[trained.Method])+" · "+node.FormatModelQuality(trained, prediction.Model.Target))
	}
	attributions := attributeFeatures(prediction, trained, row)
	for i := range prediction.Inputs {
		if !slices.ContainsFunc(attributions, func(attribution learner.FeatureAttribution) bool { return attribution.Input == i }) {
			attributions = append(attributions, learner.FeatureAttribution{Input: i})
		}
	}
	node.AddChildren(len(attributions), func(child *job.Node, i int) { describeAttribution(child, prediction, attributions[i]) })
}

// SummarizeCall states the probability or typical error of the prediction expr, with any
// input warnings.
func (presenter) SummarizeCall(node *job.Node, expr *formula.Node) {
	prediction := expr.Extension.(*jobspec.Prediction)
	trained, row := EvalInputRow(node.Record, expr)
	if row == nil {
		return
	}
	var sentences []string
	if chance := trained.PredictProbability(row, int(trained.Predict(row))); prediction.Kind == jobspec.PredictValue && !math.IsNaN(chance) {
		sentences = append(sentences, node.SprintfSpaced(catalog.ModelProbability, i18n.FormatPercent(chance)))
	} else if heldOut := trained.Report.HeldOut; prediction.Kind == jobspec.PredictValue && heldOut.Error > 0 {
		sentences = append(sentences, node.SprintfSpaced(catalog.ModelError, i18n.FormatApproximate(heldOut.Error)))
	}
	node.Text = value.SanitizeLine(strings.Join(append(sentences, listInputWarnings(node, expr, prediction, trained, row)...), node.Sprintf(catalog.SentenceSeparator)))
}

// listInputWarnings returns a warning for each input in row that is unlike the training data.
func listInputWarnings(node *job.Node, call *formula.Node, prediction *jobspec.Prediction, trained *learner.Model, row []float64) (warnings []string) {
	for i := range prediction.Inputs {
		trainingRange, column, label := &trained.Inputs[i], prediction.Model.Inputs[i], node.FormatFormula(prediction.Inputs[i])
		switch known := call.Args[1+len(prediction.Inputs)+i]; {
		case !trainingRange.MayBeUnknown && node.Record.EvalFormula(known).IsFalse():
			warnings = append(warnings, node.SprintfSpaced(catalog.ModelInputRequired, label))
		case row == nil || !trainingRange.IsOutOfRange(row[i]):
		case column.Levels == nil && hasFamiliarValues(prediction.Inputs[i]): // the result's assumptions flag it
		case column.Levels == nil:
			warnings = append(warnings, node.SprintfSpaced(catalog.OutsideRange, label+" "+node.FormatEncodedValue(column, row[i]), node.FormatEncodedValue(column, trainingRange.Min), node.FormatEncodedValue(column, trainingRange.Max)))
		default:
			warnings = append(warnings, node.SprintfSpaced(catalog.UnseenCategory, label, node.Quote(node.FormatEncodedValue(column, row[i]))))
		}
	}
	return warnings
}

func hasFamiliarValues(input *formula.Node) bool {
	fact := kb.GetReferencedFact(input)
	return fact != nil && fact.Familiar != nil
}

// attributeFeatures returns each input's effect on prediction, or nil if row is nil.
func attributeFeatures(prediction *jobspec.Prediction, trained *learner.Model, row []float64) []learner.FeatureAttribution {
	switch {
	case row == nil:
		return nil
	case prediction.Kind == jobspec.PredictProbability:
		return trained.AttributeProbability(row, prediction.Index)
	case prediction.Kind == jobspec.RecallInput:
		return trained.AttributeRecall(row, prediction.Index)
	}
	return trained.AttributeFeatures(row)
}

// describeAttribution makes node explain one input of prediction, and appends its effect.
func describeAttribution(node *job.Node, prediction *jobspec.Prediction, attribution learner.FeatureAttribution) {
	input := prediction.Inputs[attribution.Input]
	if input.Kind == formula.Convert {
		input = input.Args[0]
	}
	node.DescribeFact(node.Record.Ref(kb.GetReferencedFact(input)))
	positive, negative, magnitude := catalog.AttributionFavors, catalog.AttributionOpposes, i18n.FormatPercent(math.Abs(attribution.Effect))
	if prediction.Kind == jobspec.PredictProbability {
		positive = catalog.AttributionRaises
		negative = catalog.AttributionLowers
	} else if prediction.Kind == jobspec.PredictValue && prediction.Model.Target != nil && prediction.Model.Target.Levels == nil {
		positive = catalog.AttributionRaises
		negative = catalog.AttributionLowers
		magnitude = i18n.FormatApproximate(math.Abs(attribution.Effect))
	}
	switch {
	case magnitude == i18n.FormatPercent(0) || attribution.Effect == 0:
	case attribution.Effect > 0:
		node.Text = node.SprintfSpaced(positive, node.Text, magnitude)
	default:
		node.Text = node.SprintfSpaced(negative, node.Text, magnitude)
	}
}
