package session

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// An Object is a JSON object that keeps its members in order.
type Object []jsonMember

type jsonMember struct {
	name  string
	value any
}

// Add appends a member. v must be encodable by encoding/json.
func (o *Object) Add(name string, v any) { *o = append(*o, jsonMember{name, v}) }

// ListNames returns the names of the members, in order.
func (o Object) ListNames() (names []string) {
	for _, member := range o {
		names = append(names, member.name)
	}
	return names
}

// MapValues returns a copy of the object with transform applied to each member's value.
func (o Object) MapValues(transform func(any) any) (mapped Object) {
	for _, member := range o {
		mapped.Add(member.name, transform(member.value))
	}
	return mapped
}

// MarshalJSON writes the members in the order that they were added.
func (o Object) MarshalJSON() ([]byte, error) {
	buffer := bytes.NewBufferString("{")
	encoder := newEncoder(buffer)
	for i, m := range o {
		if i > 0 {
			buffer.WriteByte(',')
		}
		if err := encoder.Encode(m.name); err != nil {
			return nil, err
		}
		buffer.WriteByte(':')
		if err := encoder.Encode(m.value); err != nil {
			return nil, err
		}
	}
	return append(buffer.Bytes(), '}'), nil
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// WriteJSON writes v to w as indented JSON, with terminal control characters escaped.
func WriteJSON(w io.Writer, v any) error {
	var raw, escaped bytes.Buffer
	encoder := newEncoder(&raw)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if r == '\n' || !value.IsControl(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := escaped.WriteTo(w)
	return err
}

// ValueToJSON converts v for WriteJSON or Object.Add. A number keeps its exact digits, and a
// choice becomes its name. A value that is not concrete becomes null, as does a record nested
// deeper than the evaluator's nesting limit.
func ValueToJSON(eval *infer.Eval, spec *value.FormatSpec, v value.Value) any {
	return nestedValueToJSON(eval, spec, v, 0)
}

// nestedValueToJSON is ValueToJSON for a value that lies within depth records. A record at
// infer.MaxNesting is null.
func nestedValueToJSON(eval *infer.Eval, spec *value.FormatSpec, v value.Value, depth int) any {
	switch valueType := spec.Type; {
	case !v.IsConcrete() || v.IsInfinite():
		return nil
	case spec.HasCertaintyFactors():
		return factorsToJSON(spec, v)
	case valueType.Kind == value.Number:
		return json.Number(valueType.Format(v))
	case valueType.Kind == value.Boolean:
		return v.IsTrue()
	case valueType.Kind == value.Record && depth >= infer.MaxNesting:
		return nil
	case valueType.Kind == value.Record:
		return recordToJSON(eval.LookupRecord(v), depth+1)
	case valueType.Kind == value.Struct:
		object := Object{}
		for i, field := range v.Items() {
			object.Add(valueType.Fields.Names[i], nestedValueToJSON(eval, &value.FormatSpec{Type: valueType.PartType(i)}, field, depth))
		}
		return object
	case valueType.Kind == value.List:
		items, itemSpec := make([]any, len(v.Items())), &value.FormatSpec{Type: valueType.ItemType()}
		for i, item := range v.Items() {
			items[i] = nestedValueToJSON(eval, itemSpec, item, depth)
		}
		return items
	default:
		return valueType.Format(v)
	}
}

// factorsToJSON maps each hypothesis of spec to its certainty factor.
func factorsToJSON(spec *value.FormatSpec, factors value.Value) (object Object) {
	for i, belief := range spec.ListHypotheses() {
		object.Add(spec.HypothesisType.Format(belief), ValueToJSON(nil, spec.DegreeSpec(), factors.Items()[i]))
	}
	return object
}

// symbolicFactorsToJSON maps each hypothesis of spec to the bounds of its certainty factor.
func symbolicFactorsToJSON(spec *value.FormatSpec, factors value.Value) (object Object) {
	for i, belief := range spec.ListHypotheses() {
		object.Add(spec.HypothesisType.Format(belief), domainToJSON(spec.DegreeSpec(), kb.GetCertaintyFactor(factors, i).Domain()))
	}
	return object
}

func recordToJSON(record *infer.Record, depth int) (object Object) {
	for _, fact := range record.Frame.Facts {
		if !fact.IsHidden {
			object.Add(fact.Name, nestedValueToJSON(record.Eval(), &fact.FormatSpec, record.Eval().Settle(record.Ref(fact).Thunk()), depth))
		}
	}
	return object
}

// maxPossibleTexts is the size of the largest text domain that domainToJSON lists.
const maxPossibleTexts = 1000

// domainToJSON returns the minimum and maximum of a number or date domain, and the list of values
// of any other. It returns nil if domain cannot be bounded or listed.
func domainToJSON(spec *value.FormatSpec, domain value.Domain) any {
	switch kind := spec.Type.Kind; {
	case kind >= value.List || len(domain.Intervals) == 0 || kind == value.Text && domain.Count() > maxPossibleTexts:
		return nil
	case kind == value.Number || kind == value.Date:
		return Object{{"min", ValueToJSON(nil, spec, domain.Intervals.Lo().Value)}, {"max", ValueToJSON(nil, spec, domain.Intervals.Hi().Value)}}
	}
	var values []any
	for v := range domain.Intervals.Values() {
		values = append(values, ValueToJSON(nil, spec, v))
	}
	return values
}

// OutcomeJSON is the language-independent part of a session's machine-readable result.
type OutcomeJSON struct {
	Status Status `json:"status"`
	// Goals maps the name of each goal to its value, which is nil while it is undecided.
	Goals Object `json:"goals"`
	// Units maps the name of each goal that takes its unit from a data file to that unit.
	Units Object `json:"units,omitempty"`
	// Possible maps the name of each undecided goal to the values that it can still take.
	Possible Object `json:"possible"`
	// Next is the path of the next question, or nil if there is none.
	Next *string `json:"next"`
	// Missing holds the paths of the unanswered questions that can change a goal.
	Missing []string `json:"missing"`
	AssumptionsJSON
}

// ToJSON returns the session's outcome and its assumptions.
func (sess *Session) ToJSON() OutcomeJSON {
	outcome := sess.Outcome()
	result := OutcomeJSON{Status: outcome.Status, Units: sess.fileUnitsToJSON(), Missing: []string{}}
	for _, goal := range outcome.Goals {
		result.Goals.Add(goal.Fact.Name, ValueToJSON(sess.Eval, &goal.Fact.FormatSpec, goal.Verdict.Value))
		if goal.Verdict.Value.IsSymbolic() && goal.Fact.HasCertaintyFactors() {
			result.Possible.Add(goal.Fact.Name, symbolicFactorsToJSON(&goal.Fact.FormatSpec, goal.Verdict.Value))
		} else if goal.Verdict.Value.IsSymbolic() {
			result.Possible.Add(goal.Fact.Name, domainToJSON(&goal.Fact.FormatSpec, goal.Possible))
		}
	}
	if outcome.Next.Fact != nil {
		result.Next = new(outcome.Next.Path())
	}
	for _, ref := range outcome.ListMissing() {
		result.Missing = append(result.Missing, ref.Path())
	}
	result.AssumptionsJSON = sess.Assumptions().ToJSON()
	return result
}

// ToJSON converts the goal's value as [ValueToJSON] does. It returns nil for the zero Goal.
func (g Goal) ToJSON() any {
	if g.Fact == nil {
		return nil
	}
	return ValueToJSON(g.Record.Eval(), &g.Fact.FormatSpec, g.Verdict.Value)
}
