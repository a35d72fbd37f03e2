package dmn

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
	"idss/kb/syntax"
	"idss/kb/value"
)

// baseTypeNames holds the name of each scalar kind in a base.
var baseTypeNames = map[kind]string{numberKind: "number", booleanKind: "bool", stringKind: "text", dateKind: "date"}

// An inputKey identifies a question: a node, or else a name that nothing declares.
type inputKey struct {
	node *node
	name string
}

// getInputType returns the type of the question key. The same instance serves every pass, so that it
// keeps what is inferred.
func (t *translator) getInputType(key inputKey) *dataType {
	if t.inputTypes[key] == nil {
		t.inputTypes[key] = &dataType{}
		if key.node != nil {
			t.inputTypes[key] = t.resolveType(key.node.model, key.node.getTypeName(), nil)
		}
	}
	return t.inputTypes[key]
}

// defineInput adds the question for n, which is an input or a decision without logic.
func (t *translator) defineInput(n *node) expression {
	typ := t.getInputType(inputKey{node: n})
	if typ.kind == unsupportedKind || typ.kind == functionKind {
		fail(catalog.DMNUnsupportedType.Fill(typ.String()))
	}
	name := t.getFactName(n)
	t.base.addFact(&baseFact{name: name, label: n.getTitle(), questionType: typ, owner: n})
	answer := t.readQuestion(quoteName(name), typ)
	if answer.isNullableAnswer {
		answer = t.defineFact(t.reserveName(name+" if known"), "", answer)
		answer.isNullableAnswer = true
	}
	return answer
}

// getUndeclaredInput returns the question for a name that a model reads without declaring it.
func (t *translator) getUndeclaredInput(name string) expression {
	typ := t.getInputType(inputKey{name: name})
	if t.undeclaredInputs[name] == "" {
		t.undeclaredInputs[name] = t.reserveName(name)
		t.base.addFact(&baseFact{name: t.undeclaredInputs[name], label: name, questionType: typ})
	}
	return t.readQuestion(quoteName(t.undeclaredInputs[name]), typ)
}

// listChoices returns the allowed values of a string question if they can be choices, and otherwise nil.
func listChoices(typ *dataType) []string {
	if typ.kind != stringKind || typ.allowedValues == nil || typ.allowedValues.Text == "not" {
		return nil
	}
	if typ.choices != nil {
		return typ.choices
	}
	var choices []string
	isTaken := map[string]bool{"": true}
	for _, test := range typ.allowedValues.Args {
		if test.Kind == feel.Null {
			continue
		}
		if test.Kind != feel.String || !isPlainText(test.Text) || isTaken[value.FoldName(test.Text)] {
			return nil
		}
		isTaken[value.FoldName(test.Text)] = true
		choices = append(choices, test.Text)
	}
	typ.choices = choices
	return choices
}

// inferChoices adds the strings in allowedValues, which a table lists for an input, to the choices of
// typ. A question whose type lists its own values keeps those.
func (t *translator) inferChoices(typ *dataType, allowedValues *feel.Node) {
	added := listChoices(&dataType{kind: stringKind, allowedValues: allowedValues})
	if added == nil || typ.hasOtherValues || typ.allowedValues != nil && !typ.hasInferredChoices {
		return
	}
	union := &feel.Node{Kind: feel.Tests}
	for _, choice := range slices.Concat(listChoices(typ), added) {
		if !slices.ContainsFunc(union.Args, func(test *feel.Node) bool { return test.Text == choice }) {
			union.Args = append(union.Args, &feel.Node{Kind: feel.String, Text: choice})
		}
	}
	if typ.allowedValues == nil || len(union.Args) > len(typ.allowedValues.Args) {
		typ.allowedValues = union
		typ.choices = nil
		typ.hasInferredChoices = true
		t.needsAnotherPass = true
	}
}

// allowOtherValues makes question free text if its choices were inferred, because the model compares it
// with a string that they lack.
func (t *translator) allowOtherValues(question *dataType) {
	if question.hasInferredChoices {
		question.allowedValues = nil
		question.choices = nil
		question.hasInferredChoices = false
		question.hasOtherValues = true
		t.needsAnotherPass = true
	}
}

// declareQuestion returns the keys that declare a question of typ, and adds any frame that it needs.
// title names a frame that has no name of its own.
func (b *base) declareQuestion(typ *dataType, title string) []keyValue {
	if choices := listChoices(typ); choices != nil {
		return []keyValue{{"choices", formatStrings(choices)}}
	}
	key, prefix := "type", ""
	if typ.kind == listKind {
		key, typ = "list_of", typ.item.dataType
	}
	for typ.kind == listKind {
		prefix, typ = prefix+"list of ", typ.item.dataType
	}
	// A value that nothing reads is accepted as text.
	typeName := cmp.Or(baseTypeNames[typ.kind], "text")
	if typ.kind == contextKind {
		typeName = b.addFrame(typ, title)
	}
	return append([]keyValue{{key, syntax.QuoteString(prefix + typeName)}}, listBoundKeys(typ)...)
}

// listBoundKeys returns min and max for a number whose allowed values are one range. An open end
// becomes a closed one, since a base has no other kind.
func listBoundKeys(typ *dataType) (keys []keyValue) {
	if typ.kind != numberKind || typ.allowedValues == nil || typ.allowedValues.Text == "not" {
		return nil
	}
	tests := slices.DeleteFunc(slices.Clone(typ.allowedValues.Args), func(test *feel.Node) bool { return test.Kind == feel.Null })
	if len(tests) != 1 {
		return nil
	}
	var names []string
	switch test := tests[0]; {
	case test.Kind == feel.Range:
		names = []string{"min", "max"}
	case test.Kind == feel.Comparison && strings.HasPrefix(test.Text, ">"):
		names = []string{"min"}
	case test.Kind == feel.Comparison && strings.HasPrefix(test.Text, "<"):
		names = []string{"max"}
	}
	for i, name := range names {
		sign, operand := "", tests[0].Args[i]
		if operand.Kind == feel.Negate {
			sign, operand = "-", operand.Args[0]
		}
		if number, err := value.ParseNumber(sign + operand.Text); operand.Kind == feel.Number && err == nil && number.IsExact() {
			keys = append(keys, keyValue{name, number.FormatFraction()})
		}
	}
	return keys
}

// addFrame adds the frame for the context typ, unless an equal one exists, and returns its name.
func (b *base) addFrame(typ *dataType, title string) string {
	var fields strings.Builder
	for _, field := range typ.fields {
		keys := append([]keyValue{{"label", syntax.QuoteString(field.name)}}, b.declareQuestion(field.dataType, field.name)...)
		fields.WriteString(syntax.QuoteKey(sanitizeName(field.name)) + " = " + formatInlineTable(keys) + "\n")
	}
	frame := baseFrame{fields: fields.String()}
	frame.name = makeUnique(toIdentifier(cmp.Or(typ.name, title)), "_", func(name string) bool {
		isTypeName := slices.Contains([]string{"number", "integer", "bool", "text", "date"}, name)
		return isTypeName || slices.ContainsFunc(b.frames, func(other baseFrame) bool { return other.name == name && other.fields != frame.fields })
	})
	if !slices.Contains(b.frames, frame) {
		b.frames = append(b.frames, frame)
	}
	return frame.name
}
