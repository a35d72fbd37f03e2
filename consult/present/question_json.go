package present

import (
	"cmp"
	"encoding/json"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/value"
)

// BuildQuestionJSON describes the question at path, with the bounds and the text that the answers
// of sess give it.
func BuildQuestionJSON(printer i18n.Printer, sess *session.Session, path string) *view.QuestionJSON {
	ref, _ := sess.FindFact(path)
	question := BuildQuestion(printer, sess, path)
	described := describeQuestion(printer, ref.Fact, question.Allowed)
	described.Path, described.Text, described.Help, described.Unit = question.Path, question.Text, question.Help, question.Unit
	if question.Kind != view.RecordsInput {
		described.Default = encodeValue(&question.Spec, question.Default)
	}
	return described
}

// DescribeQuestions describes the questions of frame that a consultation may ask, as they are declared.
func DescribeQuestions(printer i18n.Printer, frame *kb.Frame) []*view.QuestionJSON {
	questions := []*view.QuestionJSON{}
	for _, fact := range frame.Questions {
		if !fact.HasUnaskedDefault() && !fact.IsHidden {
			questions = append(questions, describeQuestion(printer, fact, fact.Domain))
		}
	}
	return questions
}

// describeQuestion describes fact, whose answer or items must be in allowed.
func describeQuestion(printer i18n.Printer, fact *kb.Fact, allowed value.Domain) *view.QuestionJSON {
	kind := getInputKind(fact)
	question := &view.QuestionJSON{
		Path: fact.Name, Text: cmp.Or(printer.Localize(fact.Ask.LocalizedText), fact.GetTitle(printer.Lang)), Help: printer.Localize(fact.Help.LocalizedText),
		Type: string(kind), IsList: fact.Type.Kind == value.List && fact.HypothesisType == nil, Unit: printer.Localize(fact.Unit),
	}
	if fact.Default != nil && fact.Default.IsConcrete() {
		question.Default = encodeValue(&fact.FormatSpec, fact.Default.Value)
	}
	itemSpec := fact.FormatSpec
	itemSpec.Type = fact.Type.LeafType()
	switch {
	case kind == view.RecordsInput:
		question.Fields = DescribeQuestions(printer, fact.RecordFrame())
	case kind == view.UncertainInput && fact.HypothesisType.Kind == value.Choice:
		question.Choices = listChoicesJSON(printer, fact.HypothesisSpec(), fact.HypothesisType.Domain())
	case kind == view.ChoiceInput || fact.IsEnumerated:
		question.Choices = listChoicesJSON(printer, &itemSpec, allowed)
	case (kind == view.NumberInput || kind == view.DateInput) && len(allowed.Intervals) > 0:
		question.Min, question.Max = encodeValue(&itemSpec, allowed.Intervals.Lo().Value), encodeValue(&itemSpec, allowed.Intervals.Hi().Value)
	}
	if kind == view.NumberInput && allowed.IntegersOnly {
		question.Type = "integer"
	}
	return question
}

func listChoicesJSON(printer i18n.Printer, spec *value.FormatSpec, allowed value.Domain) (choices []view.ChoiceJSON) {
	for choice := range allowed.Intervals.Values() {
		choices = append(choices, view.ChoiceJSON{Value: encodeValue(spec, choice), Label: printer.FormatValue(spec, choice)})
	}
	return choices
}

// encodeValue returns the JSON of v, which holds no record, or nil if v is not concrete or is infinite.
func encodeValue(spec *value.FormatSpec, v value.Value) json.RawMessage {
	if !v.IsConcrete() {
		return nil
	}
	encoded, _ := json.Marshal(session.ValueToJSON(nil, spec, v)) // encoding these values cannot fail
	return encoded
}
