package template_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/template"
	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/value"
)

var orderBase = `
goals = ["summary"]
[frames.address.facts]
postcode = { ask = "Which postcode?", label = { en = "Postcode", zh = "邮编" }, type = "text" }
floor = { ask = "Which floor?", type = "integer", max = 90 }
[frames.line.facts]
code = { ask = "Which product?", label = "=Product", type = "text" }
discount = { ask = "What discount does {code} get?", label = "Discount", type = "number", unit = "%", min = 0, max = 0.5 }
price = { ask = "What does it cost?", label = { en = "Price", zh = "单价" }, type = "number", unit = { en = "thousand yuan", zh = "千元" }, min = 0 }
due = { ask = "When is it due?", label = "Due", type = "date", min = 2020-01-01 }
pack = { ask = "How is it packed?", label = "Pack", choices = { loose = "Loose, by weight", boxed = "Box", crated = "Box" } }
size = { ask = "Which size?", label = "Pack", choices = [1.5, 2.5], type = "number" }
urgent = { ask = "Is it urgent?", label = "Urgent", type = "bool", default = false }
spillage = { ask = "How much is spilt?", label = "Spillage", type = "number", unit = "‰", if_blank = 0, help = "` + strings.Repeat("𝄞 long ", 60) + `" }
[facts]
limit = { type = "number", default = 30 }
days = { ask = "How many days, at most {limit}?", label = "Days", type = "integer", unit = "days", default = "= limit - 16" }
unused = { ask = "What else?", type = "text" }
address = { ask = "Where to?", label = { en = "Address", zh = "地址" }, type = "address" }
lines = { ask = "What is ordered?", label = "Lines", list_of = "line" }
rates = { ask = "Which rates?", label = "Rates", list_of = "number", unit = "%", default = [0.1] }
summary.formula = "address.postcode = '1' and days > count(lines) + sum(rates)"
`

func openSession(t *testing.T) *session.Session {
	t.Helper()
	base, err := load.Load(kb.SourceRoot{FS: fstest.MapFS{"b.toml": {Data: []byte(orderBase)}}, MainFile: "b.toml"})
	requireNoError(t, err)
	return session.New(infer.Compile(base), session.Interactive)
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("error = %v, expected nil", err)
	}
}

// newTemplate returns the template of orderBase, or of its list at listPath unless that is "".
func newTemplate(t *testing.T, lang value.Lang, listPath string) *template.Template {
	t.Helper()
	sheet, err := template.NewForGoals(i18n.Printer{Lang: lang}, openSession(t))
	if listPath != "" {
		sheet, err = template.NewForList(i18n.Printer{Lang: lang}, openSession(t), listPath)
	}
	requireNoError(t, err)
	return sheet
}

func writeWorkbook(t *testing.T, sheet *template.Template) *excelize.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "template.xlsx")
	requireNoError(t, sheet.Write(t.Context(), atomicfile.Target{Path: path}))
	book, err := excelize.OpenFile(path)
	requireNoError(t, err)
	t.Cleanup(func() { book.Close() })
	return book
}

func TestHeadersReadBack(t *testing.T) {
	for _, test := range []struct {
		lang               value.Lang
		listPath, expected string
	}{
		{value.English, "", "Days (days)|Address.Postcode|Lines|Rates"},
		{value.Chinese, "", "Days（days）|地址.邮编|Lines|Rates"},
		{value.English, "lines", "code|Discount (%)|Price (thousand yuan)|Due|Pack|size|Urgent|Spillage"},
		{value.Chinese, "Lines", "code|Discount（%）|单价（千元）|Due|Pack|size|Urgent|Spillage"},
		{value.English, "address", "Postcode|floor"},
		{value.English, "rates", "Rates (%)"},
	} {
		if actual := strings.Join(newTemplate(t, test.lang, test.listPath).ListHeaders(), "|"); actual != test.expected {
			t.Errorf("ListHeaders() of %q in language %d = %s, expected %s", test.listPath, test.lang, actual, test.expected)
		}
	}
}

func TestValidations(t *testing.T) {
	book := writeWorkbook(t, newTemplate(t, value.English, "lines"))
	validations, err := book.GetDataValidations("Data")
	requireNoError(t, err)
	var actual []string
	for _, validation := range validations {
		actual = append(actual, strings.Join(strings.Fields(fmt.Sprint(validation.Type, " ", validation.Operator, " ", validation.Formula1, " ", validation.Formula2)), " "))
		if length := len(utf16.Encode([]rune(*validation.Prompt))); length > 255 {
			t.Errorf("the input message of %s has %d code units, expected at most 255", validation.Sqref, length)
		}
	}
	expected := []string{
		"", "decimal between 0 0.5", "decimal greaterThanOrEqual 0", "date between 43831 2958465",
		"list idss_choices!$E$1:$E$3", "list idss_choices!$F$1:$F$2", `list "yes,no"`, "",
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("GetDataValidations() = %q, expected %q", actual, expected)
	}
	choices, err := book.GetCols("idss_choices")
	requireNoError(t, err)
	if expected := []string{"Loose, by weight", "boxed", "crated"}; !slices.Equal(choices[4], expected) {
		t.Errorf("the items of the drop-down list = %q, expected %q", choices[4], expected)
	}
	if isVisible, _ := book.GetSheetVisible("idss_choices"); isVisible {
		t.Error(`GetSheetVisible("idss_choices") = true, expected false`)
	}
}

func TestHelpTexts(t *testing.T) {
	for _, test := range []struct{ listPath, cell, expected string }{
		{"", "A1", "How many days, at most 30?\nAn empty cell is unknown. To use the default, 14 days, enter it or delete this column."},
		{"lines", "B1", "What discount does [=Product] get?\n0% to 50%"},
		{"lines", "H1", "How much is spilt?\nAn empty cell counts as 0 ‰.\n" + strings.TrimSpace(strings.Repeat("𝄞 long ", 60))},
		{"rates", "A1", "Which rates?"},
	} {
		comments, err := writeWorkbook(t, newTemplate(t, value.English, test.listPath)).GetComments("Data")
		requireNoError(t, err)
		actual := comments[slices.IndexFunc(comments, func(comment excelize.Comment) bool { return comment.Cell == test.cell })].Text
		if actual != test.expected {
			t.Errorf("the comment at %s of %q = %q, expected %q", test.cell, test.listPath, actual, test.expected)
		}
	}
}

func TestFilledInListReadsBack(t *testing.T) {
	for lang, yes := range []string{"yes", "是"} {
		book := writeWorkbook(t, newTemplate(t, value.Lang(lang), "lines"))
		row := []any{"007", 0.05, 1200.5, time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), "Loose, by weight", 2.5, yes, 3}
		requireNoError(t, errors.Join(book.SetSheetRow(book.GetSheetName(0), "A2", &row), book.Save()))
		sess := openSession(t)
		_, err := session.AnswerWithFile(t.Context(), sess, "lines", datafile.File{Path: book.Path})
		requireNoError(t, err)
		var cells []string
		for _, field := range sess.Base.Root.LookupFact("lines").RecordFrame().Questions {
			ref, _ := sess.FindFact("lines[1]." + field.Name)
			cells = append(cells, field.Type.Format(ref.Value()))
		}
		const expected = "007 0.05 1200.5 2026-03-04 loose 2.5 true 3"
		if actual := strings.Join(cells, " "); actual != expected {
			t.Errorf("AnswerWithFile(%v) in language %d = %s, expected %s", row, lang, actual, expected)
		}
	}
}

func TestWriteKeepsUsersAdditions(t *testing.T) {
	for name, test := range map[string]struct {
		edit     func(book *excelize.File) error
		force    bool
		expected error
	}{
		"unchanged":    {func(*excelize.File) error { return nil }, false, nil},
		"row":          {func(book *excelize.File) error { return book.SetCellStr("Data", "A2", "x") }, true, template.ErrFilledIn},
		"column":       {func(book *excelize.File) error { return book.SetCellStr("Data", "I1", "Officer") }, false, atomicfile.ErrNeedsForce},
		"column force": {func(book *excelize.File) error { return book.SetCellStr("Data", "I1", "Officer") }, true, nil},
		"sheet": {func(book *excelize.File) error {
			_, err := book.NewSheet("Notes")
			return err
		}, false, atomicfile.ErrNeedsForce},
	} {
		book := writeWorkbook(t, newTemplate(t, value.English, "lines"))
		requireNoError(t, errors.Join(test.edit(book), book.Save()))
		actual := newTemplate(t, value.Chinese, "lines").Write(t.Context(), atomicfile.Target{Path: book.Path, Force: test.force})
		if !errors.Is(actual, test.expected) {
			t.Errorf("Write() after the edit %q = %v, expected %v", name, actual, test.expected)
		}
	}
}

func TestTextFileHasOnlyHeader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "template.tsv")
	requireNoError(t, newTemplate(t, value.English, "address").Write(t.Context(), atomicfile.Target{Path: path}))
	content, err := os.ReadFile(path)
	requireNoError(t, err)
	if actual, expected := string(content), "\ufeffPostcode\tfloor\n"; actual != expected {
		t.Errorf("Write(%s) wrote %q, expected %q", path, actual, expected)
	}
}
