package service

import (
	"bytes"
	"slices"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A Request holds the arguments of an operation. Each operation uses only some of them.
type Request struct {
	BaseName, CaseName string
	// Revision is the CaseDetails.Revision that an approver has reviewed.
	Revision string
	// Answers is a JSON object, or nil.
	Answers *syntax.Node
	Goals   []string
	Explain bool
	// WhyNot and Target are comparisons such as "advice=lend", or "".
	WhyNot, Target string
	// Printer has the language of the response, including any error.
	Printer i18n.Printer
}

// parseObject parses body, which is a JSON object or empty.
func parseObject(printer i18n.Printer, body []byte) (*syntax.Node, error) {
	if len(bytes.TrimSpace(body)) == 0 {
		return &syntax.Node{Kind: syntax.Table}, nil
	}
	object, syntaxErr := syntax.ParseJSON(&syntax.File{Name: "request", Text: string(body)})
	if syntaxErr != nil {
		return nil, NewError(printer, InvalidRequest, catalog.ServiceMalformedJSON, syntaxErr.Span.Line(), syntaxErr.Span.Column(), syntaxErr.Message)
	}
	if object.Kind != syntax.Table {
		return nil, NewError(printer, InvalidRequest, catalog.ServiceNotObject)
	}
	return object, nil
}

// DecisionFields holds the names of the fields that every decision takes.
var DecisionFields = []string{"answers", "goals", "explain", "why_not", "target", "lang"}

// requestFields holds the JSON type of each field of a Request.
var requestFields = map[string]syntax.Kind{
	"answers": syntax.Table, "goals": syntax.Array, "explain": syntax.Bool, "why_not": syntax.String, "target": syntax.String,
	"lang": syntax.String, "base": syntax.String, "name": syntax.String, "revision": syntax.String,
}

// DecodeRequest returns the request in body, a JSON object whose keys are among fieldNames, or an empty
// text. A null field counts as absent. printer has the default language. Even with an error, the result has a Printer.
func DecodeRequest(printer i18n.Printer, body []byte, fieldNames ...string) (Request, error) {
	request := Request{Printer: printer}
	object, err := parseObject(printer, body)
	if err != nil {
		return request, err
	}
	for _, field := range object.Items {
		switch {
		case !slices.Contains(fieldNames, field.Key):
			return request, NewError(request.Printer, InvalidRequest, catalog.ServiceUnknownField, request.Printer.Quote(field.Key))
		case field.Kind != syntax.Null && (field.Kind != requestFields[field.Key] || !request.setField(field)):
			return request, NewError(request.Printer, InvalidRequest, catalog.ServiceInvalidField, request.Printer.Quote(field.Key))
		}
	}
	return request, nil
}

// newMissingFieldError reports that r lacks the field called name.
func (r Request) newMissingFieldError(name string) error {
	return NewError(r.Printer, InvalidRequest, catalog.ServiceMissingField, r.Printer.Quote(name))
}

// setField stores field, which has the expected JSON type, and reports whether its value is valid.
func (r *Request) setField(field *syntax.Node) (isValid bool) {
	switch field.Key {
	case "base":
		r.BaseName = field.Text
	case "name":
		r.CaseName = field.Text
	case "revision":
		r.Revision = field.Text
	case "answers":
		r.Answers = field
	case "explain":
		r.Explain = field.Text == "true"
	case "why_not":
		r.WhyNot = field.Text
	case "target":
		r.Target = field.Text
	case "goals":
		for _, goal := range field.Items {
			r.Goals = append(r.Goals, goal.Text)
		}
		return !slices.ContainsFunc(field.Items, func(goal *syntax.Node) bool { return goal.Kind != syntax.String })
	case "lang":
		index := slices.Index(value.LangCodes[:], field.Text)
		if index >= 0 {
			r.Printer = i18n.Printer{Lang: value.Lang(index)}
		}
		return index >= 0
	}
	return true
}
