package view

import "encoding/json"

// A QuestionJSON describes a question to a program.
type QuestionJSON struct {
	Path string `json:"path"`
	Text string `json:"text"`
	Help string `json:"help,omitzero"`
	// Type is an InputKind, or "integer" for a whole number.
	Type   string `json:"type"`
	IsList bool   `json:"list,omitzero"`
	Unit   string `json:"unit,omitzero"`
	// Min, Max and Default are values as an answer gives them.
	Min     json.RawMessage `json:"min,omitzero"`
	Max     json.RawMessage `json:"max,omitzero"`
	Default json.RawMessage `json:"default,omitzero"`
	Choices []ChoiceJSON    `json:"choices,omitzero"`
	// Fields describes the questions of each record, for the type "records".
	Fields []*QuestionJSON `json:"fields,omitzero"`
}

// A ChoiceJSON is one allowed answer.
type ChoiceJSON struct {
	Value json.RawMessage `json:"value"`
	Label string          `json:"label"`
}
