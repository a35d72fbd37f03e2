package serve

import (
	"idss/consult/view"
	"idss/kb"
	"idss/kb/value"
)

func newLanguageSchema() *schema {
	return newEnumSchema("The language of the texts.", value.LangCodes[:]...)
}

// newRequestSchema describes a service.Request whose answers match answers.
func newRequestSchema(answers *schema) *schema {
	return newSchema("object", "").
		withOptional("answers", answers).
		withOptional("goals", newArraySchema(newSchema("string", ""), "The facts to decide, instead of the base's goals.")).
		withOptional("explain", newSchema("boolean", "Adds an explanation of each goal.")).
		withOptional("why_not", newSchema("string", "A comparison, such as advice=lend. Adds why it does not hold.")).
		withOptional("target", newSchema("string", "A comparison, such as advice=lend. Adds the smallest changes that would make it hold.")).
		withOptional("lang", newLanguageSchema())
}

const answersDescription = `The answers so far, by the name or path of each question. null means "don't know". A percentage is a fraction: 0.05 means 5%.`

// newAnswersSchema describes an object that answers any of questions.
func newAnswersSchema(questions []*view.QuestionJSON) *schema {
	answers := newSchema("object", answersDescription)
	for _, question := range questions {
		answer := newAnswerSchema(question)
		if question.IsList {
			answer = newArraySchema(answer, "")
		}
		answer.Description = describeValue(question.Text, question.Unit)
		if question.Default != nil {
			answer.Description += " Default: " + string(question.Default) + "."
		}
		answers.withOptional(question.Path, answer.orNull())
	}
	return answers
}

// describeValue returns text, followed by unit if that is not "".
func describeValue(text, unit string) string {
	switch unit {
	case "":
		return text
	case "%":
		return text + " (a fraction: 0.05 means 5%)"
	}
	return text + " (" + unit + ")"
}

// newAnswerSchema describes the answer to question, or one item of it.
func newAnswerSchema(question *view.QuestionJSON) *schema {
	answer := &schema{}
	for _, choice := range question.Choices {
		answer.Enum = append(answer.Enum, choice.Value)
	}
	switch view.InputKind(question.Type) {
	case view.RecordsInput:
		return newAnswersSchema(question.Fields)
	case view.UncertainInput:
		return &schema{Types: typeList{"object", "string", "number", "boolean"}}
	case view.BooleanInput:
		answer.Types = typeList{"boolean"}
	case view.DateInput:
		answer.Types = typeList{"string"}
		answer.Format = "date"
	case view.TextInput, view.MovesInput:
		answer.Types = typeList{"string"}
		if question.IsList { // its items may be lists too
			answer.Types = typeList{"string", "array"}
		}
	case view.ChoiceInput:
		answer.Types = typeList{"string"}
	default:
		answer.Types = typeList{question.Type}
		answer.Minimum = question.Min
		answer.Maximum = question.Max
	}
	return answer
}

// newValueSchema describes the JSON of a decided value in the format spec.
func newValueSchema(spec *value.FormatSpec) *schema {
	switch kind := spec.Type.Kind; {
	case spec.HasCertaintyFactors() || kind > value.List:
		return newSchema("object", "")
	case kind == value.List:
		return newArraySchema(newValueSchema(&value.FormatSpec{Type: *spec.Type.Elem}).orNull(), "")
	case kind == value.Choice:
		return newEnumSchema("", spec.Type.Enum.Names()...)
	case kind == value.Number:
		return newSchema("number", "")
	case kind == value.Boolean:
		return newSchema("boolean", "")
	case kind == value.Date:
		return &schema{Types: typeList{"string"}, Format: "date"}
	}
	return newSchema("string", "")
}

// newDecisionSchema describes a present.Decision. goals holds the goals that it usually has, and may be nil.
func newDecisionSchema(goals []*kb.Fact) *schema {
	values := newSchema("object", "The value of each goal, or null if it is undecided or not applicable. Numbers keep every digit.")
	for _, goal := range goals {
		goalSchema := newValueSchema(&goal.FormatSpec).orNull()
		goalSchema.Description = describeValue(goal.GetTitle(value.English), goal.Unit.In(value.English))
		values.withOptional(goal.Name, goalSchema)
	}
	return newSchema("object", "").
		withRequired("status", newEnumSchema("", "decided", "asking", "undetermined")).
		withRequired("goals", values).
		withRequired("possible", newSchema("object", "The values that each undecided goal can still take.")).
		withRequired("next", newSchema("string", "The path of the next question.").orNull()).
		withRequired("missing", newArraySchema(newSchema("string", ""), "The questions that can still change a goal.")).
		withOptional("question", newReference("Question")).
		withOptional("fingerprint", newSchema("string", "Identifies the version of the base.")).
		withOptional("defaults", newSchema("object", "The defaults that the result depends on.")).
		withOptional("overrides", newSchema("object", "The changed settings that the result depends on.")).
		withOptional("sample_data", newSchema("boolean", "Whether the result depends on the base's sample data.")).
		withOptional("severity", newEnumSchema("", value.SeverityNames[1:]...)).
		withOptional("reasons", newSchema("object", "Why each undecided goal is undecided.")).
		withOptional("explanation", newArraySchema(newSchema("object", ""), "An explanation tree for each goal.")).
		withOptional("why_not", newSchema("object", "")).
		withOptional("want", newEnumSchema("The result of the search for target.", "met", "found", "impossible", "not_found")).
		withOptional("changes", newArraySchema(newSchema("object", ""), "Each set of changed answers that meets target."))
}

func newQuestionSchema() *schema {
	choice := newSchema("object", "").withRequired("value", &schema{Types: typeList{"string", "number"}}).withRequired("label", newSchema("string", ""))
	bound := &schema{Types: typeList{"number", "string"}}
	return newSchema("object", "").
		withRequired("path", newSchema("string", "")).
		withRequired("text", newSchema("string", "")).
		withOptional("help", newSchema("string", "")).
		withRequired("type", newEnumSchema("", "number", "integer", "bool", "text", "date", "choice", "uncertain", "records", "moves")).
		withOptional("list", newSchema("boolean", "Whether the answer is a list of that type.")).
		withOptional("unit", newSchema("string", "For %, values are fractions: 0.05 means 5%.")).
		withOptional("min", bound).
		withOptional("max", bound).
		withOptional("default", &schema{Description: "The value that a missing answer takes."}).
		withOptional("choices", newArraySchema(choice, "")).
		withOptional("fields", newArraySchema(newReference("Question"), "The questions of each record."))
}
