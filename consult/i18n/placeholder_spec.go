package i18n

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// unitPreservingBuiltins holds the built-in functions whose result has the unit of their first argument.
var unitPreservingBuiltins = []string{"round", "floor", "ceil"}

// inferPlaceholderSpec returns the display format of node in a text. A conditional or a rounding of a numeric
// fact has the format of that fact. Arithmetic has none, because a factor such as 12 may convert the unit.
func inferPlaceholderSpec(node *formula.Node) *value.FormatSpec {
	switch {
	case node.Type.Kind != value.Number:
	case node.Kind == formula.If:
		then, otherwise := inferPlaceholderSpec(node.Args[1]), inferPlaceholderSpec(node.Args[2])
		hasSameUnit := then.Unit == otherwise.Unit && then.UnitSource == otherwise.UnitSource
		if node.Args[1].Kind == formula.Const || hasSameUnit && otherwise.Decimals > then.Decimals {
			return otherwise
		}
		if node.Args[2].Kind == formula.Const || hasSameUnit {
			return then
		}
	case node.Kind == formula.Call && slices.Contains(unitPreservingBuiltins, node.Builtin.Name):
		spec := *inferPlaceholderSpec(node.Args[0])
		spec.HasDecimals = spec.HasDecimals && !hasMoreDecimals(node, &spec)
		return &spec
	}
	return kb.GetFormatSpec(node)
}

// hasMoreDecimals reports whether rounding, a call such as round(x, 3), may keep more decimal places than spec shows.
func hasMoreDecimals(rounding *formula.Node, spec *value.FormatSpec) bool {
	if len(rounding.Args) < 2 {
		return false
	}
	shownCount := spec.Decimals
	if spec.IsPercent() {
		shownCount += 2
	}
	decimals := rounding.Args[1]
	return decimals.Kind != formula.Const || value.Compare(decimals.Value, value.Int(int64(shownCount))) > 0
}

// getPlaceholderSpec returns the display format of the formula of parts[index]. An inferred format is not used
// if the text itself has the unit beside the formula, as in "{round(length)} km".
func (p Printer) getPlaceholderSpec(parts []kb.TextPart, index int) *value.FormatSpec {
	node := parts[index].Formula
	spec := inferPlaceholderSpec(node)
	unit := p.Localize(spec.Unit)
	isPrefix := strings.HasSuffix(strings.TrimSpace(parts[index].Literal), unit)
	isSuffix := index+1 < len(parts) && strings.HasPrefix(strings.TrimSpace(parts[index+1].Literal), unit)
	if unit != "" && (isPrefix || isSuffix) {
		return kb.GetFormatSpec(node)
	}
	return spec
}
