// Package answer parses and validates answers, from typed text and from TOML or JSON values.
//
// An answer is a value.Value: a concrete value, one of the markers for "don't know", a blank cell
// and "use the default", or the zero Value if there is no answer. A record's answer is a tuple of
// answers indexed by slot, and the answer for a list of records is a tuple of such tuples.
package answer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// IsDontKnow reports whether text is a question mark, the answer "don't know".
func IsDontKnow(text string) bool {
	text = strings.TrimSpace(text)
	return text == "?" || text == "？"
}

// Parse parses text in the AsValue notation, which is the one that Type.Format writes. It never
// substitutes a fallback choice.
func Parse(fact *kb.Fact, text string, decimalComma bool) (value.Value, *kb.ValidationError) {
	return ParseWithNotation(fact, text, Notation{DecimalComma: decimalComma, IgnoresFallback: true})
}

// ParseWithNotation parses and validates text as an answer to fact. List items are
// separated by commas or semicolons, and records are written as JSON.
func ParseWithNotation(fact *kb.Fact, text string, notation Notation) (value.Value, *kb.ValidationError) {
	if fact.HypothesisType != nil {
		return parseBelief(fact, text, notation)
	}
	if fact.Type.Kind < value.List {
		return parseScalar(fact, &fact.FormatSpec, text, notation)
	}
	text = strings.TrimSpace(text)
	switch {
	case IsDontKnow(text):
		return value.DontKnow, nil
	case fact.Type.Kind == value.List && isEmptyListText(fact, text):
		return value.NewRawList(nil), nil
	case strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{"):
		node, err := syntax.ParseJSON(&syntax.File{Text: text})
		if err == nil {
			v, validationErr := Decode(fact, node)
			if validationErr != nil {
				validationErr.Span = syntax.Span{}
			}
			return v, validationErr
		}
	}
	if fact.RecordFrame() != nil || fact.Type.LeafType().Kind == value.Struct {
		return value.Value{}, fact.NewValidationError(text, kb.ErrNotRecord)
	}
	if fact.Type.IsNested() {
		return value.Value{}, fact.NewValidationError(text, kb.ErrNotNestedList)
	}
	return parseList(fact, strings.Trim(text, "[]"), notation)
}

// isEmptyListText reports whether text denotes the empty list, as "none" does unless it is one of
// fact's choices.
func isEmptyListText(fact *kb.Fact, text string) bool {
	if t := fact.Type.ItemType(); t.Kind == value.Choice {
		if _, err := (&value.FormatSpec{Type: t}).Parse(text, false); err == nil {
			return false
		}
	}
	return slices.Contains([]string{"", "-", "none", "无", "没有"}, strings.ToLower(text)) ||
		fact.RecordFrame() != nil && slices.Contains([]string{"no", "n", "否", "0"}, strings.ToLower(text))
}

// parseScalar parses text as one value in the format spec, and validates it against fact's
// domain.
func parseScalar(fact *kb.Fact, spec *value.FormatSpec, text string, notation Notation) (value.Value, *kb.ValidationError) {
	if spec.Type.Kind == value.Number && fact.IsNamedAsPercentage() {
		text = strings.TrimRight(text, "%％ ")
	}
	v, isComputed, validationErr := parseLiteralOrExpression(fact, spec, text, notation)
	switch {
	case (validationErr != nil || spec.Type.Kind == value.Text) && IsDontKnow(text):
		return value.DontKnow, nil
	case validationErr != nil:
		fallback, hasFallback := spec.Type.GetFallback()
		if hasFallback && !notation.IgnoresFallback && isUnknownChoice(text, validationErr) {
			return fallback, nil
		}
		return v, validationErr
	case len(fact.Variants) > 0: // the bounds depend on the variant, which is not known yet
		return v, nil
	}
	if validationErr := fact.ValidateValue(v, fact.Domain); validationErr != nil {
		validationErr.Text = text
		if isComputed {
			validationErr.Text += " = " + spec.FormatInput(v)
		}
		return value.Value{}, validationErr
	}
	if fact.Domain.IntegersOnly {
		v = value.ToInteger(v)
	}
	return v, nil
}

// isUnknownChoice reports whether text, which failed with validationErr, is well-formed but matches
// no choice.
func isUnknownChoice(text string, validationErr *kb.ValidationError) bool {
	return errors.Is(validationErr.Reason, value.ErrNotChoice) && utf8.ValidString(text) && strings.TrimSpace(text) != ""
}

// Decode converts node, a value in a TOML or JSON file, into an answer to fact.
func Decode(fact *kb.Fact, node *syntax.Node) (v value.Value, validationErr *kb.ValidationError) {
	switch {
	case node.Kind == syntax.Null || fact.Type.ItemType().Kind == value.Invalid: // an invalid type already has a diagnostic
		return value.DontKnow, nil
	case node.Kind == syntax.Table && fact.HasCertaintyFactors():
		v, validationErr = decodeFactors(fact, node)
	case node.Kind == syntax.Array && fact.Type.Kind == value.List && fact.HypothesisType == nil:
		v, validationErr = parseListItems(fact, len(node.Items), func(item *kb.Fact, i int) (value.Value, *kb.ValidationError) { return Decode(item, node.Items[i]) })
	case node.Kind == syntax.Table && fact.Type.Kind == value.Record:
		v, validationErr = DecodeRecord(fact.RecordFrame(), node)
		if validationErr != nil {
			validationErr.Path = strings.TrimSuffix(fact.Name+"."+validationErr.Path, ".")
		}
	case node.Kind == syntax.Table && fact.Type.Kind == value.Struct:
		v, validationErr = decodeStruct(fact, node)
	case node.Kind == syntax.Array && fact.Type.Kind == value.Struct:
		validationErr = fact.NewValidationError("[…]", kb.ErrNotRecord)
	case node.Kind != syntax.Array && node.Kind != syntax.Table:
		v, validationErr = ParseWithNotation(fact, node.Text, getNotation(node))
	case fact.Type.Kind == value.List:
		validationErr = fact.NewValidationError("{…}", kb.ErrNotList)
	default:
		_, err := fact.Parse("\xff", false) // invalid input, to obtain the parse error for this type
		validationErr = fact.NewValidationError("[…]", err)
	}
	if validationErr != nil && validationErr.Span.File == nil {
		validationErr.Span = node.Span
	}
	return v, validationErr
}

// parseListItems builds a list answer by calling read for each index below length. It passes read a
// copy of the fact that has the item type.
func parseListItems(fact *kb.Fact, length int, read func(item *kb.Fact, i int) (value.Value, *kb.ValidationError)) (value.Value, *kb.ValidationError) {
	if length > formula.MaxItems {
		return value.Value{}, fact.NewValidationError("[…]", value.ErrTooLong)
	}
	item := *fact
	item.Type = *fact.Type.Elem
	items := make([]value.Value, length)
	for i := range items {
		var validationErr *kb.ValidationError
		items[i], validationErr = read(&item, i)
		if validationErr == nil && !items[i].IsConcrete() {
			validationErr = fact.NewValidationError("?", kb.ErrNotList)
		}
		if validationErr != nil {
			validationErr.Path = fmt.Sprintf("%s[%d]%s", fact.Name, i+1, strings.TrimPrefix(validationErr.Path, fact.Name))
			return value.Value{}, validationErr
		}
	}
	return value.NewRawList(items), nil
}

// decodeStruct converts table into a record value that overrides fact. A field that is absent or
// null is not applicable.
func decodeStruct(fact *kb.Fact, table *syntax.Node) (value.Value, *kb.ValidationError) {
	fields := slices.Repeat([]value.Value{value.NA}, len(fact.Type.Fields.Names))
	for _, node := range table.Items {
		index := fact.Type.Fields.FindField(node.Key)
		if index < 0 {
			return value.Value{}, &kb.ValidationError{Reason: kb.ErrUnknownFact, Text: node.Key, Span: node.KeySpan}
		}
		field := *fact
		field.FormatSpec = value.FormatSpec{Type: fact.Type.PartType(index)}
		field.Domain = field.Type.LeafType().Domain()
		v, validationErr := Decode(&field, node)
		if validationErr != nil {
			return value.Value{}, validationErr
		}
		if v.IsConcrete() {
			fields[index] = v
		}
	}
	return value.NewRawList(fields), nil
}

// DecodeRecord converts table, whose keys name questions of the frame, into the answer for one
// record.
func DecodeRecord(frame *kb.Frame, table *syntax.Node) (value.Value, *kb.ValidationError) {
	answers := make([]value.Value, len(frame.Facts))
	for _, node := range table.Items {
		fact, validationErr := frame.ResolveQuestion(node.Key)
		if validationErr == nil && !answers[fact.Slot].IsZero() {
			validationErr = &kb.ValidationError{Reason: kb.ErrDuplicate, Text: node.Key, Fact: fact}
		}
		if validationErr != nil {
			validationErr.Span = node.KeySpan
			return value.Value{}, validationErr
		}
		answers[fact.Slot], validationErr = Decode(fact, node)
		if validationErr != nil {
			return value.Value{}, validationErr
		}
	}
	return value.NewRawList(answers), nil
}
