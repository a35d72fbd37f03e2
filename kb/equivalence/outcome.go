package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// maxOutcomeDepth limits the nesting of the records in an outcome, which may refer to their owners.
const maxOutcomeDepth = 4

// normalizeOutcome converts v, of the type own, so that it can be compared with a value of the
// other version, of the type other. It replaces a record by the list of its fields, and a choice by
// its name unless the indexes and the undecided choices agree.
func normalizeOutcome(eval *infer.Eval, own, other value.Type, v value.Value, depth int) value.Value {
	switch {
	case own.Kind == value.Choice && (!haveSameOrdinals(own, other) || !slices.Equal(listUndecidedChoices(own), listUndecidedChoices(other))):
		return mapChoices(v, func(choice value.Value) value.Value { return normalizeChoice(own, choice) })
	case own.Kind == value.List && other.Kind == value.List && (own.ContainsRecord() || !own.Elem.IsAssignableTo(*other.Elem)):
		return formula.MapList(v, func(item value.Value) value.Value { return normalizeOutcome(eval, *own.Elem, *other.Elem, item, depth) })
	case own.Kind == value.Struct && other.Kind == value.Struct && own.Fields.HasSameNames(other.Fields):
		names := slices.Sorted(slices.Values(own.Fields.Names))
		return formula.MapFields(v, len(names), func(i int, fields []value.Value) value.Value {
			index := own.Fields.FindField(names[i])
			return normalizeOutcome(eval, own.PartType(index), other.PartType(other.Fields.FindField(names[i])), fields[index], depth)
		})
	case own.Kind != value.Record || other.Kind != value.Record || v.IsNA() || v.IsError():
		return v
	case v.IsSymbolic() || depth == maxOutcomeDepth:
		return value.NewOpaque(value.Domain{Intervals: value.AllValues}, v)
	}
	record, otherFrame := eval.LookupRecord(v), other.Frame.(*kb.Frame)
	var fields []value.Value
	for _, name := range slices.Sorted(slices.Values(record.Frame.ListFactNames())) {
		field, otherField := record.Frame.LookupFact(name), otherFrame.LookupFact(name)
		if otherField == nil { // listIncomparableFields reports it
			continue
		}
		fieldValue := normalizeOutcome(eval, field.Type, otherField.Type, record.Ref(field).Value(), depth+1)
		if fieldValue.IsError() { // which would hide the other fields
			fieldValue = value.NewRawList([]value.Value{value.NA})
		}
		fields = append(fields, fieldValue)
	}
	return value.NewList(fields)
}
