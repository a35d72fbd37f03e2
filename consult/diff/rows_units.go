package diff

import (
	"slices"

	"idss/consult/cases"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// hasUnitChange reports whether the versions of a fact, or of a field of its records, have different units.
// visited holds the old facts that have been examined, because a frame may contain itself.
func hasUnitChange(facts [2]*kb.Fact, visited map[*kb.Fact]bool) bool {
	if facts[New] == nil || visited[facts[Old]] {
		return false
	}
	visited[facts[Old]] = true
	oldFrame, newFrame := facts[Old].RecordFrame(), facts[New].RecordFrame()
	if oldFrame == nil || newFrame == nil {
		return facts[Old].HasDifferentUnit(&facts[New].FormatSpec)
	}
	return slices.ContainsFunc(oldFrame.Facts, func(field *kb.Fact) bool {
		return !field.IsHidden && hasUnitChange([2]*kb.Fact{field, newFrame.LookupFact(field.Name)}, visited)
	})
}

// convertToJSON is session.ValueToJSON in the units of facts[New]. oldValue, of valueType, is the value of
// facts[Old] or an item of it, within depth records. A number that has no conversion becomes a text, which
// differs from every number.
func convertToJSON(eval *infer.Eval, facts [2]*kb.Fact, valueType value.Type, oldValue value.Value, depth int) any {
	spec := facts[Old].FormatSpec
	spec.Type = valueType
	switch {
	case !oldValue.IsConcrete() || facts[New] == nil || spec.HasCertaintyFactors():
	case valueType.Kind == value.Number:
		factor := cases.FindUnitFactor(facts[Old], facts[New])
		if factor.IsZero() {
			return valueType.Format(oldValue)
		}
		oldValue = value.Mul(oldValue, factor)
	case valueType.Kind == value.List:
		items := make([]any, len(oldValue.Items()))
		for i, item := range oldValue.Items() {
			items[i] = convertToJSON(eval, facts, *valueType.Elem, item, depth)
		}
		return items
	case valueType.Kind == value.Record && depth >= infer.MaxNesting:
		return nil
	case valueType.Kind == value.Record && facts[New].RecordFrame() != nil:
		return convertRecordToJSON(eval.LookupRecord(oldValue), facts[New].RecordFrame(), depth+1)
	}
	return session.ValueToJSON(eval, &spec, oldValue)
}

func convertRecordToJSON(record *infer.Record, newFrame *kb.Frame, depth int) (object session.Object) {
	for _, field := range record.Frame.Facts {
		if !field.IsHidden {
			fieldValue := record.Eval().Settle(record.Ref(field).Thunk())
			object.Add(field.Name, convertToJSON(record.Eval(), [2]*kb.Fact{field, newFrame.LookupFact(field.Name)}, field.Type, fieldValue, depth))
		}
	}
	return object
}
