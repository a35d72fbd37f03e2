package search

import (
	"encoding/json"

	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

// A storedRoute is the JSON form of a Report, with the value of its problem.
type storedRoute struct {
	Value          valuecodec.Value   `json:"value"`
	Method         algorithm.Method   `json:"method"`
	Expanded       int64              `json:"expanded"`
	States         int                `json:"states"`
	End            method.StopReason  `json:"end"`
	Start          []valuecodec.Value `json:"start"`
	Found          bool               `json:"found,omitempty"`
	Path           []storedStep       `json:"path,omitempty"`
	ExpansionError *storedStep        `json:"snag,omitempty"` // its Cost is the evaluation error
	Deadlocks      [][]storedStep     `json:"deadlocks,omitempty"`
	DeadlockCount  int                `json:"stuck,omitempty"`
	Lines          []storedVariation  `json:"lines,omitempty"`
	Plies          int                `json:"plies,omitempty"`
	Exact          bool               `json:"exact,omitempty"`
	Maximising     bool               `json:"maximising,omitempty"`
}

type storedStep struct {
	Move  valuecodec.Value   `json:"move"`
	Cost  valuecodec.Value   `json:"figure"`
	State []valuecodec.Value `json:"state"` // in the order of the problem's state
}

// A storedVariation is a sequence of moves in a game, with its score.
type storedVariation struct {
	Moves []valuecodec.Value `json:"moves"`
	Score valuecodec.Value   `json:"score"`
}

func mapSlice[T, U any](items []T, convert func(T) U) (out []U) {
	for _, item := range items {
		out = append(out, convert(item))
	}
	return out
}

type codec struct{}

// Encode stores the fact's value and the whole search report as JSON.
func (codec) Encode(fact *kb.Fact, result *infer.Result) ([]byte, error) {
	report := result.Report.(*Report)
	e := routeEncoder{fact.Search()}
	stored := storedRoute{
		Value:         valuecodec.Encode(&fact.FormatSpec, result.Value),
		Method:        report.Method,
		Expanded:      report.Expanded,
		States:        report.StateCount,
		End:           report.StopReason,
		Start:         e.encodeState(report.Start),
		Found:         report.Found,
		Path:          e.encodePath(report.Path),
		Deadlocks:     mapSlice(report.Deadlocks, e.encodePath),
		DeadlockCount: report.DeadlockCount,
		Lines:         mapSlice(report.Variations, e.encodeVariation),
		Plies:         report.Plies,
		Exact:         report.Exact,
		Maximising:    report.Maximizing,
	}
	if failure := report.ExpansionError; failure != nil {
		stored.ExpansionError = new(e.encodeStep(infer.Step{Move: failure.Move, Cost: value.NewError(failure.Code), State: failure.State}))
	}
	return json.Marshal(stored)
}

// Decode is the inverse of Encode. It returns an error if a stored value does not fit the state of
// fact.
func (codec) Decode(fact *kb.Fact, content []byte) (*infer.Result, error) {
	var stored storedRoute
	if err := json.Unmarshal(content, &stored); err != nil {
		return nil, err
	}
	d := &routeDecoder{space: fact.Search()}
	report := &Report{
		Method:        stored.Method,
		Expanded:      stored.Expanded,
		StateCount:    stored.States,
		StopReason:    stored.End,
		Start:         d.decodeState(stored.Start),
		Found:         stored.Found,
		Path:          d.decodePath(stored.Path),
		Deadlocks:     mapSlice(stored.Deadlocks, d.decodePath),
		DeadlockCount: stored.DeadlockCount,
		Variations:    mapSlice(stored.Lines, d.decodeVariation),
		Plies:         stored.Plies,
		Exact:         stored.Exact,
		Maximizing:    stored.Maximising,
	}
	if stored.ExpansionError != nil {
		failure := d.decodeStep(*stored.ExpansionError)
		report.ExpansionError = &ExpansionError{State: failure.State, Move: failure.Move, Code: failure.Cost.EvalError().Code}
	}
	result := &infer.Result{Value: d.decodeValue(&fact.FormatSpec, stored.Value), Report: report}
	return result, d.err
}

// A routeEncoder converts the parts of a Report on space to their stored forms.
type routeEncoder struct{ space *kb.Search }

func (e routeEncoder) encodeMove(move value.Value) valuecodec.Value {
	return valuecodec.Encode(&e.space.MoveFormat, move)
}

func (e routeEncoder) encodeState(state infer.State) (encoded []valuecodec.Value) {
	for i, v := range state {
		encoded = append(encoded, valuecodec.Encode(&e.space.State[i].FormatSpec, v))
	}
	return encoded
}

func (e routeEncoder) encodeStep(step infer.Step) storedStep {
	return storedStep{e.encodeMove(step.Move), valuecodec.Encode(valuecodec.NumberFormat, step.Cost), e.encodeState(step.State)}
}

func (e routeEncoder) encodePath(path infer.Path) []storedStep { return mapSlice(path, e.encodeStep) }

func (e routeEncoder) encodeVariation(variation Variation) storedVariation {
	return storedVariation{mapSlice(variation.Moves, e.encodeMove), valuecodec.Encode(valuecodec.NumberFormat, variation.Score)}
}

// A routeDecoder is the inverse of a routeEncoder. It sets err if any value has the wrong type.
type routeDecoder struct {
	space *kb.Search
	err   error
}

func (d *routeDecoder) decodeValue(format *value.FormatSpec, encoded valuecodec.Value) value.Value {
	v, ok := encoded.Decode(format)
	if !ok {
		d.err = valuecodec.ErrMismatch
	}
	return v
}

func (d *routeDecoder) decodeMove(encoded valuecodec.Value) value.Value {
	return d.decodeValue(&d.space.MoveFormat, encoded)
}

func (d *routeDecoder) decodeState(encoded []valuecodec.Value) (state infer.State) {
	for i := range min(len(encoded), len(d.space.State)) {
		state = append(state, d.decodeValue(&d.space.State[i].FormatSpec, encoded[i]))
	}
	return state
}

func (d *routeDecoder) decodeStep(step storedStep) infer.Step {
	return infer.Step{Move: d.decodeMove(step.Move), Cost: d.decodeValue(valuecodec.NumberFormat, step.Cost), State: d.decodeState(step.State)}
}

func (d *routeDecoder) decodePath(steps []storedStep) infer.Path {
	return mapSlice(steps, d.decodeStep)
}

func (d *routeDecoder) decodeVariation(variation storedVariation) Variation {
	return Variation{Moves: mapSlice(variation.Moves, d.decodeMove), Score: d.decodeValue(valuecodec.NumberFormat, variation.Score)}
}
