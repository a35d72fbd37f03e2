package cli

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

// formatQuestion returns the question's text, followed by what can be typed in answer.
func (in *plainInterview) formatQuestion(question *view.Question) string {
	printer, text := in.printer, question.Text
	if question.Record != "" {
		text = printer.FormatField(question.Record, text)
	}
	if question.Kind == view.MovesInput {
		return text + "\n" + in.formatMoves(question)
	}
	lines := slices.Concat([]string{text}, formatInputHints(printer, question), formatOptions(question))
	switch {
	case question.Spec.Type.IsNested():
		lines = []string{text, printer.Sprintf(catalog.HintNestedList)}
	case question.Kind == view.UncertainInput:
		lines = append(lines, printer.FormatUncertaintyHint(&question.Spec))
	case question.IsList && question.Kind != view.RecordsInput:
		lines = append(lines, printer.Sprintf(catalog.PlainSeveral))
	}
	if question.SuggestsFile && len(question.Answer.Items()) == 0 {
		lines = append(lines, printer.Sprintf(catalog.PlainFile))
	}
	if in.canDerive(question) {
		lines = append(lines, printer.Sprintf(catalog.PlainDeriveHint))
	}
	if question.StaleError != nil {
		lines = append(lines, "✗ "+printer.FormatValidationReason(question.StaleError))
	}
	if question.ImplicitAnswer != "" {
		lines = append(lines, printer.Sprintf(catalog.PlainDefault, question.ImplicitAnswer))
	}
	return strings.Join(lines, "\n  ")
}

// formatInputHints returns the lines that describe the form of an answer, other than its options.
func formatInputHints(printer i18n.Printer, question *view.Question) (hints []string) {
	spec := question.GetItemSpec()
	switch {
	case question.Kind == view.RecordsInput && len(question.Answer.Items()) > 0:
		return []string{printer.SprintfSpaced(catalog.PlainAddMore, printer.FormatValue(&question.Spec, question.Answer))}
	case question.Kind == view.RecordsInput:
		return []string{printer.Sprintf(catalog.PlainAddFirst)}
	case spec.Type.Kind == value.Boolean:
		return []string{printer.Sprintf(catalog.PlainYesNo)}
	case question.Kind == view.TextInput:
		return []string{printer.Sprintf(catalog.PlainText)}
	case question.Kind == view.DateInput:
		return []string{printer.Sprintf(catalog.PlainDate)}
	case question.Options != nil:
		return nil
	}
	if bounds := printer.FormatBoundsHint(spec, question.Allowed.Intervals); bounds != "" {
		hints = append(hints, bounds)
	}
	if spec.IsPercent() {
		hints = append(hints, printer.Sprintf(catalog.PlainPercent))
	}
	return hints
}

// formatOptions returns a line for each option. Yes and no need none.
func formatOptions(question *view.Question) (lines []string) {
	if question.GetItemSpec().Type.Kind == value.Boolean {
		return nil
	}
	isNumbered := hasNumberedOptions(question)
	for i, option := range question.Options {
		marker := "-"
		if isNumbered {
			marker = fmt.Sprintf("%d.", i+1)
		}
		lines = append(lines, marker+" "+option.Label)
	}
	return lines
}

// hasNumberedOptions reports whether options can be picked by number. They can't if a
// number is itself the name or the label of a choice.
func hasNumberedOptions(question *view.Question) bool {
	itemType := question.GetItemSpec().Type
	isNumber := func(text string) bool {
		_, err := value.ParseNumber(text)
		return err == nil
	}
	return itemType.Kind == value.Choice && !slices.ContainsFunc(itemType.Enum.Options, func(option value.Option) bool {
		return isNumber(option.Name) || slices.ContainsFunc(option.Label[:], isNumber)
	})
}

// splitAtAny splits line at each of separators, in full or half width.
func splitAtAny(line, separators string) iter.Seq[string] {
	return strings.FieldsFuncSeq(width.Fold.String(line), func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// unquoteText removes the double quotes with which a text such as ":help" is told from a command.
func unquoteText(question *view.Question, line string) string {
	if question.Kind != view.TextInput || question.IsList || !strings.HasPrefix(line, `"`) {
		return line
	}
	if text, err := strconv.Unquote(line); err == nil {
		return text
	}
	return line
}

const optionSeparators = ",;、 "

// optionNumberPattern matches the option numbers in certainty factors such as "1:0.8, 2:0.2".
var optionNumberPattern = regexp.MustCompile(`(^|[,;、]) *\d+\b`)

// expandOptionNumbers replaces the numbers of options in line with their names.
func expandOptionNumbers(question *view.Question, line string) string {
	if !hasNumberedOptions(question) {
		return line
	}
	findName := func(number string) (string, bool) {
		index, _ := strconv.Atoi(strings.Trim(number, optionSeparators))
		if index < 1 || index > len(question.Options) {
			return "", false
		}
		return question.Options[index-1].Name, true
	}
	if question.Kind == view.UncertainInput {
		return optionNumberPattern.ReplaceAllStringFunc(width.Fold.String(line), func(number string) string {
			if name, ok := findName(number); ok {
				return "," + name
			}
			return number
		})
	}
	var names []string
	for number := range splitAtAny(line, optionSeparators) {
		name, ok := findName(number)
		if !ok {
			return line
		}
		names = append(names, name)
	}
	if len(names) == 0 || len(names) > 1 && !question.IsList {
		return line
	}
	return strings.Join(names, ";")
}
