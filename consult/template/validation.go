package template

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// Excel's limits on the texts of a data validation, in UTF-16 code units. It reports a workbook
// that exceeds them as damaged.
const (
	maxTitleLength   = 32
	maxMessageLength = 255
)

// Excel's serial numbers of dates. Those before March 1900 are off by one day.
const (
	unixEpochSerial = 25569
	minDateSerial   = 61
	maxDateSerial   = 2958465
)

// addValidation gives the cells below the header in the column called letter their input message,
// and their drop-down list or bounds.
func (w *workbookWriter) addValidation(letter string, column Column) error {
	validation := excelize.NewDataValidation(true)
	validation.SetSqref(fmt.Sprintf("%s2:%[1]s%d", letter, excelize.TotalRows))
	title := truncate(column.Header, maxTitleLength)
	validation.SetInput(title, truncate(w.formatHelp(column), maxMessageLength))
	fact := column.Fact
	var err error
	if choices := listChoices(fact); choices != nil {
		err = w.setDropDown(validation, letter, fact, choices)
		if fact.Type.Kind != value.List && fact.HypothesisType == nil { // those take several items, or a certainty
			validation.SetError(excelize.DataValidationErrorStyleStop, title, w.printer.Sprintf(catalog.TemplateChooseItem))
		}
	} else if bounds := getBounds(fact); len(bounds) > 0 {
		err = setBounds(validation, fact, bounds)
		if validation.Type != "" {
			validation.SetError(getBoundsErrorStyle(fact), title, truncate(w.formatBoundsError(fact), maxMessageLength))
		}
	}
	if err != nil {
		return err
	}
	return w.book.AddDataValidation(w.dataSheet, validation)
}

// getChoiceSpec returns the format of an item of the drop-down list of fact.
func getChoiceSpec(fact *kb.Fact) *value.FormatSpec {
	if fact.HypothesisType != nil {
		return fact.HypothesisSpec()
	}
	spec := fact.FormatSpec
	spec.Type = spec.Type.ItemType()
	return &spec
}

// listChoices returns the values that the drop-down list of fact offers, or nil if it has none.
func listChoices(fact *kb.Fact) []value.Value {
	itemType := getChoiceSpec(fact).Type
	switch {
	case itemType.Kind == value.Boolean:
		return []value.Value{value.True, value.False}
	case itemType.Kind == value.Choice:
		return slices.Collect(itemType.Domain().Intervals.Values())
	case fact.IsEnumerated && len(fact.Variants) == 0:
		return slices.Collect(fact.Domain.Intervals.Values())
	}
	return nil
}

// formatChoice returns the label of choice, or its name if the label would not read back as it.
func (t *Template) formatChoice(fact *kb.Fact, choice value.Value) string {
	spec := getChoiceSpec(fact)
	label := value.SanitizeLine(t.printer.FormatValue(spec, choice))
	parsed, err := spec.Parse(label, false)
	isSplit := fact.Type.Kind == value.List && strings.ContainsAny(label, ",;:，；：、")
	if err != nil || !value.Equal(parsed, choice) || isSplit {
		return spec.Type.Format(choice)
	}
	return label
}

// setDropDown makes validation offer choices. If they cannot be stored in the validation itself,
// it writes them to the column called letter of the hidden sheet.
func (w *workbookWriter) setDropDown(validation *excelize.DataValidation, letter string, fact *kb.Fact, choices []value.Value) error {
	labels := make([]string, len(choices))
	cells := make([]any, len(choices))
	for i, choice := range choices {
		labels[i] = w.formatChoice(fact, choice)
		cells[i] = labels[i]
		if fact.IsEnumerated && fact.Type.Kind == value.Number {
			cells[i] = choice.Float64()
		}
	}
	if canInline(labels) {
		return validation.SetDropList(labels)
	}
	validation.SetSqrefDropList(fmt.Sprintf("%s!$%s$1:$%[2]s$%d", choicesSheet, letter, len(cells)))
	return w.writeChoices(letter, fact, cells)
}

// canInline reports whether labels can be a validation's own comma-separated list. A spreadsheet
// parses such items as if they were typed, so each must begin with a letter.
func canInline(labels []string) bool {
	isUnsafe := func(label string) bool {
		return strings.IndexFunc(label, unicode.IsLetter) != 0 || strings.ContainsAny(label, `,;"`)
	}
	return !slices.ContainsFunc(labels, isUnsafe) && countCodeUnits(strings.Join(labels, ",")) <= excelize.MaxFieldLength
}

// setBounds restricts validation to bounds, the range of the number or date fact. It leaves an
// unbounded number unrestricted, so that it may be typed with a unit.
func setBounds(validation *excelize.DataValidation, fact *kb.Fact, bounds value.IntervalSet) error {
	low, high := bounds.Lo().Value, bounds.Hi().Value
	if fact.Type.Kind == value.Date {
		toSerial := func(date value.Value) int {
			return int(min(max(date.Float64()+unixEpochSerial, minDateSerial), maxDateSerial))
		}
		return validation.SetRange(toSerial(low), toSerial(high), excelize.DataValidationTypeDate, excelize.DataValidationOperatorBetween)
	}
	numberType := excelize.DataValidationTypeDecimal
	if fact.Domain.IntegersOnly {
		numberType = excelize.DataValidationTypeWhole
	}
	switch {
	case low.IsInfinite() && high.IsInfinite():
		return nil
	case low.IsInfinite():
		return validation.SetRange(fact.Type.Format(high), "", numberType, excelize.DataValidationOperatorLessThanOrEqual)
	case high.IsInfinite():
		return validation.SetRange(fact.Type.Format(low), "", numberType, excelize.DataValidationOperatorGreaterThanOrEqual)
	}
	return validation.SetRange(fact.Type.Format(low), fact.Type.Format(high), numberType, excelize.DataValidationOperatorBetween)
}

// getBoundsErrorStyle returns whether a spreadsheet rejects a cell that fails the bounds of fact,
// or only warns. An amount such as 500万 or 5k is a valid answer, but is text to a spreadsheet.
func getBoundsErrorStyle(fact *kb.Fact) excelize.DataValidationErrorStyle {
	if fact.IsMoney() {
		return excelize.DataValidationErrorStyleWarning
	}
	return excelize.DataValidationErrorStyleStop
}

// formatBoundsError returns the message for a cell that setBounds rejects.
func (t *Template) formatBoundsError(fact *kb.Fact) string {
	message := catalog.TemplateEnterNumber
	if fact.Type.Kind == value.Date {
		message = catalog.TemplateEnterDate
	} else if fact.Domain.IntegersOnly {
		message = catalog.TemplateEnterInteger
	}
	return strings.TrimSpace(t.printer.Sprintf(message) + "\n" + t.formatBounds(fact))
}

func countCodeUnits(text string) int { return len(utf16.Encode([]rune(text))) }

// truncate shortens text to at most limit UTF-16 code units, including a final ellipsis.
func truncate(text string, limit int) string {
	if countCodeUnits(text) <= limit {
		return text
	}
	length := 0
	for offset, r := range text {
		length += utf16.RuneLen(r)
		if length >= limit {
			return text[:offset] + "…"
		}
	}
	return text
}
