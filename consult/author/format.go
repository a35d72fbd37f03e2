package author

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// BuildAnswersJSON converts answers, which are indexed by slot of frame, to the format of an
// answers file. It omits an accepted default, which applies again when the file is read, and a
// blank answer to a fact that has if_blank.
func BuildAnswersJSON(frame *kb.Frame, answers []value.Value) session.Object {
	object := session.Object{}
	for slot, v := range answers {
		switch fact := frame.Facts[slot]; {
		case v.IsZero() || v == value.AcceptedDefault || v == value.Blank && fact.IfBlank != nil:
		case v.IsConcrete() && fact.HasCertaintyFactors():
			object.Add(fact.Name, buildFactorsJSON(&fact.FormatSpec, v))
		case !v.IsConcrete() || fact.RecordFrame() == nil || fact.IsMoveList():
			object.Add(fact.Name, session.ValueToJSON(nil, &fact.FormatSpec, v))
		case fact.Type.Kind == value.Record:
			object.Add(fact.Name, BuildAnswersJSON(fact.RecordFrame(), v.Items()))
		default:
			records := make([]session.Object, len(v.Items()))
			for i, record := range v.Items() {
				records[i] = BuildAnswersJSON(fact.RecordFrame(), record.Items())
			}
			object.Add(fact.Name, records)
		}
	}
	return object
}

// buildFactorsJSON maps each candidate value to its certainty factor, in rank order.
func buildFactorsJSON(spec *value.FormatSpec, factors value.Value) (object session.Object) {
	for _, f := range i18n.RankFactors(spec, factors) {
		object.Add(spec.HypothesisType.Format(f.Value), session.ValueToJSON(nil, spec.DegreeSpec(), f.Certainty))
	}
	return object
}

// FormatInlineTOML formats the JSON-encodable value v as a one-line TOML value.
func FormatInlineTOML(v any) string { return formatInlineValue(v, false) }

// formatInlineValue is FormatInlineTOML with a choice of how to write null. In an answer, null
// is "don't know". If isExpectation is true, a null item is not applicable and a null field is
// omitted.
func formatInlineValue(v any, isExpectation bool) string {
	var text bytes.Buffer
	_ = session.WriteJSON(&text, v) // encoding these values cannot fail
	root, diagnostic := syntax.ParseJSON(&syntax.File{Text: text.String()})
	if diagnostic != nil {
		return text.String() // too large or too deep for a base too, so loading will reject it
	}
	var write func(node *syntax.Node) string
	write = func(node *syntax.Node) string {
		var parts []string
		for _, item := range node.Items {
			if node.Kind == syntax.Array {
				parts = append(parts, write(item))
			} else if !isExpectation || item.Kind != syntax.Null {
				parts = append(parts, syntax.QuoteKey(item.Key)+" = "+write(item))
			}
		}
		switch {
		case node.Kind == syntax.Array:
			return "[" + strings.Join(parts, ", ") + "]"
		case node.Kind == syntax.Table && parts == nil:
			return "{}"
		case node.Kind == syntax.Table:
			return "{ " + strings.Join(parts, ", ") + " }"
		case node.Kind == syntax.Null && isExpectation:
			return syntax.QuoteString(kb.ExpectNA)
		case node.Kind == syntax.Null:
			return `"?"`
		case node.Kind == syntax.String:
			return syntax.QuoteString(node.Text)
		}
		return node.Text
	}
	return write(root)
}

// buildExpectation returns the entry of a test's expect table that matches the current value
// of ref.
func buildExpectation(ref infer.Ref) any {
	switch verdict := ref.Verdict(); {
	case !verdict.IsDecided():
		return kb.ExpectUndecided
	case verdict.Value.IsNA():
		return kb.ExpectNA
	default:
		return escapeTexts(session.ValueToJSON(ref.Record.Eval(), &ref.Fact.FormatSpec, verdict.Value))
	}
}

// escapeTexts rewrites each string in the JSON value result as { text = … } if a test could
// read it as a formula, a range, "?" or "n/a", or would trim it.
func escapeTexts(result any) any {
	switch result := result.(type) {
	case string:
		first, _ := utf8.DecodeRuneInString(result)
		isUnambiguous := (unicode.IsLetter(first) || unicode.IsDigit(first)) && result == strings.TrimSpace(result)
		if !isUnambiguous || result == kb.ExpectNA || strings.Contains(result, "..") {
			return map[string]string{kb.ExpectTextKey: result}
		}
	case []any:
		for i, item := range result {
			result[i] = escapeTexts(item)
		}
	case session.Object:
		return result.MapValues(escapeTexts)
	}
	return result
}

// formatTest returns the TOML of a test called name, with the answers and overrides of sess.
func formatTest(name string, sess *session.Session, expect session.Object) string {
	text := fmt.Sprintf("[tests.%s]\ngiven = %s\n", syntax.QuoteKey(name), FormatInlineTOML(BuildAnswersJSON(sess.Base.Root, sess.Answers())))
	if overrides := BuildAnswersJSON(sess.Base.Root, sess.Overrides()); len(overrides) > 0 {
		text += "override = " + FormatInlineTOML(overrides) + "\n"
	}
	return text + "expect = " + formatInlineValue(expect, true) + "\n"
}

// nameSet is the set of test names that are taken.
type nameSet map[string]bool

func collectTestNames(base *kb.Base) nameSet {
	taken := nameSet{}
	for _, test := range base.Tests {
		taken[test.Name] = true
	}
	return taken
}

// reserveUnique adds prefix to the set and returns it, with a numeric suffix if it was already
// taken.
func (taken nameSet) reserveUnique(prefix string) string {
	name := prefix
	for n := 2; taken[name]; n++ {
		name = prefix + "_" + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}
