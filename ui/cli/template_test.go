package cli

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/template"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
	"idss/knowledge"
)

// chooseTemplateAnswer returns a valid answer to fact, as a cell and as the text of a flag. A
// choice is the last item of the drop-down list in validation.
func chooseTemplateAnswer(t *testing.T, book *excelize.File, validation *excelize.DataValidation, fact *kb.Fact) (cell any, flag string) {
	t.Helper()
	itemType := fact.Type
	if fact.HypothesisType != nil {
		itemType = *fact.HypothesisType
	}
	switch itemType.Kind {
	case value.Boolean:
		return getLastDropDownItem(t, book, validation), "false"
	case value.Choice:
		return getLastDropDownItem(t, book, validation), itemType.Enum.Options[len(itemType.Enum.Options)-1].Name
	case value.Number:
		number, _ := fact.Domain.FindNearest(value.Div(value.Int(3), value.Int(4)))
		return number.Float64(), itemType.Format(number)
	}
	return "none", "none"
}

func getLastDropDownItem(t *testing.T, book *excelize.File, validation *excelize.DataValidation) string {
	t.Helper()
	if items, isInline := strings.CutPrefix(validation.Formula1, `"`); isInline {
		_, last, _ := strings.CutLast(strings.TrimSuffix(items, `"`), ",")
		return last
	}
	sheet, cells, _ := strings.Cut(strings.ReplaceAll(validation.Formula1, "$", ""), "!")
	_, lastCell, _ := strings.Cut(cells, ":")
	item, err := book.GetCellValue(sheet, lastCell)
	requireNoError(t, err)
	return item
}

// fillInTemplate fills in row 2 of the template of program at path, and returns the equivalent
// flags.
func fillInTemplate(t *testing.T, program *infer.Program, path string) (flags []string) {
	t.Helper()
	sheet, err := template.NewForGoals(i18n.Printer{}, session.New(program, session.Interactive))
	requireNoError(t, err)
	book, err := excelize.OpenFile(path)
	requireNoError(t, err)
	defer book.Close()
	validations, err := book.GetDataValidations(book.GetSheetName(0))
	requireNoError(t, err)
	var row []any
	for i, column := range sheet.Columns {
		cell, flag := chooseTemplateAnswer(t, book, validations[i], column.Fact)
		row = append(row, cell)
		flags = append(flags, "--set", column.Path()+"="+flag)
	}
	requireNoError(t, book.SetSheetRow(book.GetSheetName(0), "A2", &row))
	requireNoError(t, book.Save())
	return flags
}

func TestFilledInTemplatesScoreLikeRun(t *testing.T) {
	for _, name := range []string{"loan", "credit-score", "debugging", "plant", "prospector", "mycin", "un-pay", "wheat-fertiliser"} {
		for lang, langCode := range value.LangCodes {
			t.Run(name+"/"+langCode, func(t *testing.T) {
				t.Parallel()
				program, err := session.Library{Bundled: knowledge.Files}.Open(name)
				requireNoError(t, err)
				directory := t.TempDir()
				runForJSON(t, directory, "", "template", name, "-o", "cases.xlsx", "--lang", langCode)
				flags := fillInTemplate(t, program, filepath.Join(directory, "cases.xlsx"))

				var expected map[string]jsontext.Value
				requireNoError(t, json.Unmarshal(runForJSON(t, directory, "", slices.Concat([]string{"run", name}, flags)...)["goals"], &expected))
				actual := runForJSON(t, directory, "", "batch", name, "cases.xlsx", "--lang", value.LangCodes[1-lang])
				if status := string(actual["idss_status"]); status != `"decided"` {
					t.Errorf("batch gives the status %s (%s), expected decided", status, actual["idss_note"])
				}
				for goal, expectedValue := range expected {
					requireNoError(t, expectedValue.Compact())
					if string(actual[goal]) != string(expectedValue) {
						t.Errorf("batch gives %s = %s, expected %s as from run %q", goal, actual[goal], expectedValue, flags)
					}
				}
			})
		}
	}
}
