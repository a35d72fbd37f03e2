package cases

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"idss/consult/valuecodec"
)

// A valueChange is a change of the answer at path. An absent value is the zero Value.
type valueChange struct {
	path          string
	before, after valuecodec.Value
}

func isSameValue(a, b valuecodec.Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, isSameValue) && maps.EqualFunc(a.Fields, b.Fields, isSameValue)
}

// diffValues returns the items and fields that differ between before and after, so that the log of a
// list grows with its edits and not with its length.
func diffValues(path string, before, after valuecodec.Value) (changes []valueChange) {
	isComparable := before.Kind == after.Kind || before.Kind == ""
	switch {
	case isSameValue(before, after):
		return nil
	case isComparable && after.Kind == valuecodec.KindRecord:
		for _, name := range listKeyUnion(before.Fields, after.Fields) {
			changes = append(changes, diffValues(path+"."+name, before.Fields[name], after.Fields[name])...)
		}
	case isComparable && after.Kind == valuecodec.KindList && (before.Kind != "" || hasRecords(after)):
		changes = diffItems(path, before.Items, after.Items)
	}
	if changes == nil {
		return []valueChange{{path, before, after}}
	}
	return changes
}

func hasRecords(list valuecodec.Value) bool {
	return len(list.Items) > 0 && list.Items[0].Kind == valuecodec.KindRecord
}

// diffItems is diffValues for two lists. It skips their common suffix, so that removing an item does
// not change those that follow it.
func diffItems(path string, before, after []valuecodec.Value) (changes []valueChange) {
	prefixLength := 0
	for prefixLength < min(len(before), len(after)) && isSameValue(before[prefixLength], after[prefixLength]) {
		prefixLength++
	}
	for min(len(before), len(after)) > prefixLength && isSameValue(before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for index := prefixLength; index < max(len(before), len(after)); index++ {
		changes = append(changes, diffValues(fmt.Sprintf("%s[%d]", path, index+1), getItem(before, index), getItem(after, index))...)
	}
	return changes
}

// getItem returns items[index], or the zero Value if index is past the end.
func getItem(items []valuecodec.Value, index int) valuecodec.Value {
	if index < len(items) {
		return items[index]
	}
	return valuecodec.Value{}
}

// encodeForLog returns stored as plain JSON, or nil for the zero Value. A marker keeps its stored
// form, and a content reference becomes its ID.
func encodeForLog(stored valuecodec.Value) json.RawMessage {
	switch stored.Kind {
	case "":
		return nil
	case valuecodec.KindText, valuecodec.KindChoice, valuecodec.KindDate:
		return encodeJSON(stored.Text)
	case valuecodec.KindNumber, valuecodec.KindFloat, valuecodec.KindBool:
		return encodeLiteral(stored.Text)
	case valuecodec.KindContentRef:
		return encodeJSON(formatContentID(stored.Text))
	case valuecodec.KindList:
		items := make([]json.RawMessage, len(stored.Items))
		for index, item := range stored.Items {
			items[index] = encodeForLog(item)
		}
		return encodeJSON(items)
	case valuecodec.KindRecord, valuecodec.KindFactors:
		fields := map[string]json.RawMessage{}
		for name, field := range stored.Fields {
			fields[name] = encodeForLog(field)
		}
		return encodeJSON(fields)
	}
	return encodeJSON(stored)
}

// encodeLiteral encodes the text of a stored number or Boolean. A fraction that has no exact decimal
// form becomes a string, such as "1/3".
func encodeLiteral(text string) json.RawMessage {
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	if fraction, ok := new(big.Rat).SetString(text); ok {
		if digitCount, isExact := fraction.FloatPrec(); isExact {
			return json.RawMessage(fraction.FloatString(digitCount))
		}
	}
	return encodeJSON(text)
}

// maxLoggedResultBytes is the size of the largest value of a goal that an entry holds.
const maxLoggedResultBytes = 500

// abbreviateResult returns nil for an undecided value, the ID of a long one, and otherwise encoded.
func abbreviateResult(encoded json.RawMessage) json.RawMessage {
	switch {
	case isAbsent(encoded):
		return nil
	case len(encoded) > maxLoggedResultBytes:
		return encodeJSON(formatContentID(newBlob(encoded).hash))
	}
	return encoded
}

func isAbsent(encoded json.RawMessage) bool { return encoded == nil || string(encoded) == "null" }

// formatContentID returns the short form of a content's hash, which stands for it in an entry.
func formatContentID(hash string) string { return "sha256:" + abbreviateHash(hash) }

func abbreviateHash(hash string) string { return hash[:min(len(hash), 12)] }
