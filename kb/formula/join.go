package formula

import (
	"strings"

	"idss/kb/value"
)

// newJoinBuiltin returns the builtin join(texts, separator).
func newJoinBuiltin() Builtin {
	return Builtin{
		Name:       "join",
		Usage:      "join(texts, separator)",
		Eval:       liftToSymbolic(textType.Domain().WithError(value.NotApplicable), evalJoin),
		params:     []value.Type{value.ListType(textType), textType},
		resultType: textType,
	}
}

// evalJoin implements join for a concrete list of texts.
func evalJoin(texts, separator, _ value.Value) value.Value {
	if hasNAItem(texts) {
		return value.NewError(value.NotApplicable)
	}
	var joined strings.Builder
	for index, item := range texts.Items() {
		if index > 0 {
			joined.WriteString(separator.Text())
		}
		joined.WriteString(item.Text())
		if joined.Len() > value.MaxTextBytes {
			return value.NewError(value.TextTooLong)
		}
	}
	return newLimitedText(value.Normalize(joined.String()))
}
