package i18n

import (
	"math"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/value"
)

// FormatValue formats x, a value or an answer, with the unit and decimal places of spec.
func (p Printer) FormatValue(spec *value.FormatSpec, x value.Value) string {
	return p.formatValueWith(spec, x, formatDisplayDigits)
}

// A digitFormatter formats the digits of a number, without grouping or unit.
type digitFormatter func(spec *value.FormatSpec, x value.Value) string

// formatDisplayDigits is the digitFormatter that rounds x as spec declares.
func formatDisplayDigits(spec *value.FormatSpec, x value.Value) string {
	if text, ok := spec.FormatAsFraction(x); ok {
		return text
	}
	if spec.HasDecimals {
		return x.FormatFixed(spec.Decimals)
	}
	return x.FormatDecimal(value.SignificantDigits)
}

// FormatPrecise formats x for an explanation. It does not round to the decimal places of spec, and
// keeps enough digits to preserve the order of x with each of comparands.
func (p Printer) FormatPrecise(spec *value.FormatSpec, x value.Value, comparands ...value.Value) string {
	return p.formatValueWith(spec, x, func(spec *value.FormatSpec, x value.Value) string {
		if text, ok := spec.FormatAsFraction(x); ok {
			return text
		}
		if text := x.FormatDecimal(value.SignificantDigits); len(text) <= 13 && x.IsExact() {
			return text
		}
		magnitude := math.Floor(math.Log10(math.Abs(x.Float64()) + math.SmallestNonzeroFloat64))
		return roundPreservingOrder(spec, x, max(spec.Decimals, 2, 5-int(max(magnitude, -200))), comparands).FormatDecimal(17)
	})
}

// FormatNearThresholds is like FormatValue, but adds decimal places if rounding would change the
// order of x with any of thresholds.
func (p Printer) FormatNearThresholds(spec *value.FormatSpec, x value.Value, thresholds ...value.Value) string {
	return p.formatValueWith(spec, x, func(spec *value.FormatSpec, x value.Value) string {
		places := spec.Decimals
		if !spec.HasDecimals {
			places = max(0, value.SignificantDigits-1-value.OrderOfMagnitude(math.Abs(x.Float64())+math.SmallestNonzeroFloat64))
		}
		rounded := roundPreservingOrder(spec, x, places, thresholds)
		if value.Equal(rounded, roundTo(x, places)) {
			return formatDisplayDigits(spec, x)
		}
		return rounded.FormatDecimal(17)
	})
}

// isRoundedForDisplay reports whether x is a number that may lose digits when it is shown in form.
func isRoundedForDisplay(spec *value.FormatSpec, x value.Value) bool {
	if spec.Type.Kind != value.Number || !x.IsConcrete() {
		return false
	}
	if !spec.HasDecimals {
		return !isShortDecimal(x)
	}
	return !value.Equal(x, roundTo(x, spec.Decimals))
}

// isShortDecimal reports whether x is exact and has at most value.Digits decimal places.
func isShortDecimal(x value.Value) bool {
	return x.IsExact() && value.Equal(x, roundTo(x, value.SignificantDigits))
}

func roundTo(x value.Value, places int) value.Value {
	return value.Round.Apply(x, value.Int(int64(places)))
}

var hundred = value.Int(100)

// maxPlaces limits the decimal places that roundPreservingOrder tries.
const maxPlaces = 300

// roundPreservingOrder rounds x to the fewest decimal places, at least places, that preserve its
// order with each of comparands, whether or not they are rounded in the same way.
func roundPreservingOrder(spec *value.FormatSpec, x value.Value, places int, comparands []value.Value) value.Value {
	changesOrder := func(other value.Value) bool {
		if !other.IsConcrete() {
			return false
		}
		if spec.IsPercent() {
			other = value.Mul(other, hundred)
		}
		order, rounded := value.Compare(x, other), roundTo(x, places)
		if order == 0 { // a recurring decimal can only be shown rounded
			return isShortDecimal(x) && !value.Equal(rounded, x)
		}
		return value.Compare(rounded, roundTo(other, places)) != order || value.Compare(rounded, other) != order
	}
	for places < maxPlaces && slices.ContainsFunc(comparands, changesOrder) {
		places++
	}
	return roundTo(x, min(places, maxPlaces))
}

// formatValueWith formats x according to spec, using formatDigits for numbers.
func (p Printer) formatValueWith(spec *value.FormatSpec, x value.Value, formatDigits digitFormatter) string {
	switch {
	case x == value.DontKnow:
		return p.Sprintf(catalog.DontKnow)
	case x.IsNA():
		return p.Sprintf(catalog.Inapplicable)
	case x.IsError():
		return p.Sprintf(catalog.Failed)
	case x.IsSymbolic() && spec.Type.Kind < value.List && !hasUninformativeBound(spec, x.Domain()):
		return p.FormatDomain(spec, x.Domain())
	case !x.IsConcrete():
		return p.Sprintf(catalog.NotKnown)
	case spec.HypothesisType != nil:
		return p.formatBelief(spec, x, formatDigits)
	}
	switch t := spec.Type; t.Kind {
	case value.Number:
		if spec.IsPercent() {
			x = value.Mul(x, hundred)
		}
		if spec.IsShownAsMoney() {
			return p.appendUnit(spec.FormatMoneyDigits(formatDigits(spec, x)), p.Localize(spec.Unit))
		}
		return p.appendUnit(value.GroupThousands(formatDigits(spec, x)), p.Localize(spec.Unit))
	case value.Boolean:
		if x.IsTrue() {
			return p.Sprintf(catalog.Yes)
		}
		return p.Sprintf(catalog.No)
	case value.Choice:
		if label := p.Localize(t.Enum.Options[x.Ordinal()].Label); label != "" {
			return label
		}
	case value.List:
		return p.formatList(spec, x.Items(), formatDigits)
	case value.Struct:
		return p.formatStruct(t.Fields, x.Items(), formatDigits)
	case value.Record:
		return p.Sprintf(catalog.OneRecord)
	}
	return value.SanitizeLine(spec.Type.Format(x))
}

// appendUnit combines number with unit. A currency symbol becomes a prefix, and an English unit is
// made singular after "1".
func (p Printer) appendUnit(number, unit string) string {
	switch {
	case unit == "":
		return number
	case slices.Contains([]string{"¥", "￥", "$", "€", "£"}, unit):
		digits := strings.TrimPrefix(number, "-")
		return number[:len(number)-len(digits)] + unit + digits
	case unit == "%" || strings.HasPrefix(unit, "°"):
		return number + unit
	case number == "1" && len(unit) > 3 && !strings.ContainsAny(unit, " /") && !strings.HasSuffix(unit, "ss"):
		unit = strings.TrimSuffix(unit, "s")
	}
	return number + " " + unit
}

// formatStruct formats a record value as {name: value, …}.
func (p Printer) formatStruct(fields *value.StructType, values []value.Value, formatDigits digitFormatter) string {
	texts := make([]string, len(values))
	for i, name := range fields.Names {
		texts[i] = value.SanitizeLine(name) + ": " + p.formatPart(&value.FormatSpec{Type: fields.Types[i]}, values[i], formatDigits)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// formatPart formats an item of a list or a field of a record value. It puts brackets around a list.
func (p Printer) formatPart(spec *value.FormatSpec, x value.Value, formatDigits digitFormatter) string {
	switch {
	case spec.Type.Kind != value.List || !x.IsList():
		return p.formatValueWith(spec, x, formatDigits)
	case len(x.Items()) == 0:
		return "[]"
	}
	return "[" + p.formatValueWith(spec, x, formatDigits) + "]"
}

// maxListItems limits the items that formatList shows.
const maxListItems = 50

// formatList joins the first maxListItems items and counts the rest. A list of records is only
// counted.
func (p Printer) formatList(spec *value.FormatSpec, items []value.Value, formatDigits digitFormatter) string {
	itemSpec := *spec
	itemSpec.Type = spec.Type.ItemType()
	switch {
	case len(items) == 0:
		return p.Sprintf(catalog.None)
	case itemSpec.Type.Kind == value.Record:
		return p.FormatPlural(len(items), catalog.OneRecord, catalog.ManyRecords)
	}
	texts := make([]string, min(len(items), maxListItems))
	for i := range texts {
		texts[i] = p.formatPart(&itemSpec, items[i], formatDigits)
	}
	separator := p.Sprintf(catalog.JoinSeparator)
	if strings.Contains(strings.Join(texts, ""), ",") && !spec.Type.IsNested() && p.Lang == value.English {
		separator = "; "
	}
	if len(items) > maxListItems {
		return p.Sprintf(catalog.JoinTruncated, strings.Join(texts, separator), p.FormatInt(len(items)-maxListItems))
	}
	return strings.Join(texts, separator)
}

// FormatDomain formats the possible values in domain: "lend or refer", "0.125 to 0.28".
func (p Printer) FormatDomain(spec *value.FormatSpec, domain value.Domain) string {
	var items []string
	kind := spec.Type.Kind
	switch count := domain.Count(); {
	case kind >= value.List:
	case kind == value.Choice || kind == value.Boolean || count <= 4 || kind == value.Text && count <= maxJoinedItems:
		for x := range domain.Intervals.Values() {
			items = append(items, p.FormatValue(spec, x))
		}
	case kind != value.Text && p.FormatRange(spec, domain.Intervals) != "":
		items = append(items, p.FormatRange(spec, domain.Intervals))
	}
	if len(items) == 0 {
		return p.Sprintf(catalog.NotKnown)
	}
	if domain.MayBeNA {
		items = append(items, p.Sprintf(catalog.Inapplicable))
	}
	return p.JoinOr(items)
}

// FormatRange formats the lower and upper bounds of intervals, a set of numbers or dates. It
// returns "" if the set is empty or has neither bound.
func (p Printer) FormatRange(spec *value.FormatSpec, intervals value.IntervalSet) string {
	if len(intervals) == 0 {
		return ""
	}
	lo, hi := intervals.Lo(), intervals.Hi()
	lowerMessage, upperMessage := catalog.RangeAtLeast, catalog.RangeAtMost
	if spec.Type.Kind == value.Date {
		lowerMessage = catalog.RangeOnOrAfter
		upperMessage = catalog.RangeOnOrBefore
	}
	if lo.IsAfter {
		lowerMessage = catalog.RangeMoreThan
	}
	if !hi.IsAfter {
		upperMessage = catalog.RangeLessThan
	}
	formatEndpoint := func(e value.Endpoint) string { return p.FormatPrecise(spec.DegreeSpec(), e.Value) }
	switch {
	case lo.Value.IsInfinite() && hi.Value.IsInfinite():
		return ""
	case lo.Value.IsInfinite():
		return p.SprintfSpaced(upperMessage, formatEndpoint(hi))
	case hi.Value.IsInfinite():
		return p.SprintfSpaced(lowerMessage, formatEndpoint(lo))
	case value.Equal(lo.Value, hi.Value):
		return formatEndpoint(lo)
	case lo.IsAfter || !hi.IsAfter:
		return p.SprintfSpaced(catalog.RangeBothBounds, p.SprintfSpaced(lowerMessage, formatEndpoint(lo)), p.SprintfSpaced(upperMessage, formatEndpoint(hi)))
	}
	return p.Sprintf(catalog.RangeFromTo, formatEndpoint(lo), formatEndpoint(hi))
}
