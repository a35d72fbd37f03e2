package mapping

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
)

const testBase = `goals = ["total"]
[frames.loan.facts]
name = { ask = "Who?", type = "text" }
owed = { type = "number" }
staff = { type = "number", default = 0 }
due = { ask = "Due?", type = "date" }
[facts]
loans = { ask = "Which loans?", list_of = "loan" }
total.formula = "sum(loans, it.owed)"`

var (
	english     i18n.Printer
	decimalMark = view.MappingOption{Kind: view.DecimalMarkOption}
	dateOrder   = view.MappingOption{Kind: view.DateOrderOption}
	sheet       = view.MappingOption{Kind: view.SheetOption}
	encoding    = view.MappingOption{Kind: view.EncodingOption}
	storePath   = filepath.Join("home", "mappings.toml")
)

func fieldOf(index int) view.MappingOption {
	return view.MappingOption{Kind: view.FieldOption, ColumnIndex: index}
}

func unitOf(index int) view.MappingOption {
	return view.MappingOption{Kind: view.UnitOption, ColumnIndex: index}
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// enterDirectory changes to a temporary directory that holds testBase.
func enterDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "base.toml", testBase)
}

// openFile reads the file name as the loans of base.toml, and begins to edit its mapping.
func openFile(t *testing.T, name string) *Mapping {
	t.Helper()
	program, err := session.Library{Bundled: fstest.MapFS{}}.OpenOrigin("base.toml")
	if err != nil {
		t.Fatal(err)
	}
	m := New(t.Context(), session.New(program, session.Interactive), "loans", datafile.File{Path: name}, NewStore("home"))
	_, _ = m.Read(t.Context()) // m keeps the error
	if !m.BeginEdit(t.Context()) {
		t.Fatalf("BeginEdit() = false after %v, expected true", m.Err())
	}
	return m
}

func openText(t *testing.T, text string) *Mapping {
	t.Helper()
	writeFile(t, "loans.csv", text)
	return openFile(t, "loans.csv")
}

// openWorkbook opens a workbook with a sheet for each pair of a name and comma-separated rows.
func openWorkbook(t *testing.T, sheets ...[2]string) *Mapping {
	t.Helper()
	book := excelize.NewFile()
	for _, sheet := range sheets {
		_, _ = book.NewSheet(sheet[0])
		for index, line := range strings.Split(sheet[1], "\n") {
			if err := book.SetSheetRow(sheet[0], fmt.Sprint("A", index+1), new(strings.Split(line, ","))); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := book.SaveAs("loans.xlsx"); err != nil {
		t.Fatal(err)
	}
	return openFile(t, "loans.xlsx")
}

// assertTotal reads the whole file, and compares the base's goal with expected.
func assertTotal(t *testing.T, m *Mapping, expected float64) {
	t.Helper()
	reading, err := m.Read(t.Context())
	if err != nil {
		t.Fatalf("Read() = %v, expected a total of %v", err, expected)
	}
	ref, _ := reading.Session.FindFact("total")
	if actual := ref.Value().Float64(); actual != expected {
		t.Errorf("Read() gives a total of %v, expected %v", actual, expected)
	}
}

// accept is like assertTotal, and then remembers the mapping.
func accept(t *testing.T, m *Mapping, expectedTotal float64) {
	t.Helper()
	assertTotal(t, m, expectedTotal)
	if err := m.Remember(t.Context()); err != nil {
		t.Fatalf("Remember() = %v, expected nil", err)
	}
}

func assertProblem(t *testing.T, m *Mapping, expected view.MappingProblem) {
	t.Helper()
	if actual := m.BuildView(t.Context(), english).Problem; actual == nil || *actual != expected || !m.CanSettle() {
		t.Fatalf("BuildView().Problem = %+v with CanSettle() = %v, expected %+v and true", actual, m.CanSettle(), expected)
	}
}

func assertWarning(t *testing.T, m *Mapping, expected catalog.Message) {
	t.Helper()
	if actual := m.ListWarnings(english); !slices.Equal(actual, []string{expected.English()}) {
		t.Errorf("ListWarnings() = %q, expected %q", actual, expected.English())
	}
}

func TestEachProblemIsSettledByItsOption(t *testing.T) {
	for _, c := range []struct {
		name, text    string
		expected      view.MappingProblem
		choice        string
		expectedTotal float64
	}{
		{"missing", "name,sum\nAcme,5\n", view.MappingProblem{Text: `Choose the column that holds "owed".`, ColumnIndex: -1, Option: fieldOf(1)}, "owed", 5},
		{"no field", "sum,who\n5,Acme\n", view.MappingProblem{Text: catalog.MappingNoColumnUsed.English(), ColumnIndex: -1, Option: fieldOf(0)}, "owed", 5},
		{"empty header", "name,,staff\nAcme,5,1\n", view.MappingProblem{Text: `Choose the column that holds "owed".`, ColumnIndex: -1, Option: fieldOf(1)}, "owed", 5},
		{"typo", "name,owed,staf\nAcme,5,1\n", view.MappingProblem{Text: `This may be "staff". Choose that, or confirm that it is not used.`, ColumnIndex: 2, Option: fieldOf(2)}, "", 5},
		{"duplicate", "name,owed,owed\nAcme,5,7\n", view.MappingProblem{Text: `Columns B and C both hold "owed". Choose the one to read.`, ColumnIndex: 2, Option: fieldOf(2)}, "owed", 7},
		{"duplicate not used", "name,owed,owed\nAcme,5,7\n", view.MappingProblem{Text: `Columns B and C both hold "owed". Choose the one to read.`, ColumnIndex: 2, Option: fieldOf(2)}, "", 5},
		{"decimal mark", "name;owed\nAcme;1.200\n", view.MappingProblem{Text: `Row 2: "1.200" has two readings. Choose the decimal mark.`, ColumnIndex: 1, Option: view.MappingOption{Kind: view.DecimalMarkOption, ColumnIndex: 1}}, ",", 1200},
		{"date order", "owed,due\n5,01/02/2026\n", view.MappingProblem{Text: `Row 2: "01/02/2026" has two readings. Choose the date order.`, ColumnIndex: 1, Option: view.MappingOption{Kind: view.DateOrderOption, ColumnIndex: 1}}, "dmy", 5},
		{"encoding", "name,owed\n\xbb\xaa,5\n", view.MappingProblem{Text: "The file isn't in UTF-8. Choose its encoding.", ColumnIndex: -1, Option: encoding}, "gb18030", 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			enterDirectory(t)
			m := openText(t, c.text)
			assertProblem(t, m, c.expected)
			m.Choose(t.Context(), c.expected.Option, c.choice)
			accept(t, m, c.expectedTotal)
			m = openText(t, c.text)
			assertTotal(t, m, c.expectedTotal)
			if !m.IsRemembered() {
				t.Error("IsRemembered() = false for the same file, expected true")
			}
		})
	}
}

func TestChoicesReadOnlyTheSample(t *testing.T) {
	enterDirectory(t)
	text := "name,sum\n" + strings.Repeat("Acme,1\n", 2*sampleRowCount)
	m := openText(t, text)
	if err := os.Remove("loans.csv"); err != nil {
		t.Fatal(err)
	}
	m.Choose(t.Context(), fieldOf(1), "owed")
	if actual, expected := m.BuildView(t.Context(), english).Status, "the first 200 rows can be read"; actual != expected {
		t.Errorf("BuildView().Status = %q with the error %v, expected %q", actual, m.Err(), expected)
	}
}

func TestRowAfterTheSampleSettlesTheDecimalMark(t *testing.T) {
	enterDirectory(t)
	m := openText(t, "name;sum\n"+strings.Repeat("Acme;1.000\n", sampleRowCount+1)+"Bolt;0,5\n")
	m.Choose(t.Context(), fieldOf(1), "owed")
	if m.Err() != nil {
		t.Errorf("Err() = %v after Choose(), expected nil", m.Err())
	}
	assertTotal(t, m, 201_000.5)
}

func TestCellsOverrideTheRememberedNotation(t *testing.T) {
	enterDirectory(t)
	m := openText(t, "owed;due\n1.200;01/02/2026\n")
	m.Choose(t.Context(), decimalMark, ",")
	m.Choose(t.Context(), dateOrder, "dmy")
	accept(t, m, 1200)

	firstRows := "owed;due\n" + strings.Repeat("1.000;01/02/2026\n", sampleRowCount+1)
	m = openText(t, firstRows+"0.5;01/02/2026\n")
	assertTotal(t, m, 201.5)
	assertWarning(t, m, catalog.MappingMarkDropped)

	m = openText(t, firstRows+"1;12/31/2026\n")
	assertTotal(t, m, 201_001)
	assertWarning(t, m, catalog.MappingDateOrderDropped)
}

func TestRememberedEncodingIsNotAppliedToUTF8(t *testing.T) {
	enterDirectory(t)
	m := openText(t, "name,owed\n\xbb\xaa,5\n")
	m.Choose(t.Context(), encoding, "gb18030")
	accept(t, m, 5)
	for text, expected := range map[string]string{
		"name,owed\n华东,5\n": "",
		"name,owed\n" + strings.Repeat("Acme,0\n", 100_000) + "\xbb\xaa,5\n": "gb18030",
	} {
		m = openText(t, text)
		assertTotal(t, m, 5)
		if actual := m.GetFile().Encoding; actual != expected {
			t.Errorf("GetFile().Encoding = %q for %.20q, expected %q", actual, text, expected)
		}
	}
}

func TestRememberedUnitNeedsTheSameCaption(t *testing.T) {
	enterDirectory(t)
	rows := "\nname,owed,staff\nAcme,5,2\nBolt,1,2\n"
	m := openText(t, "in thousands"+rows)
	m.Choose(t.Context(), unitOf(1), "thousand")
	m.Choose(t.Context(), unitOf(2), noUnit)
	accept(t, m, 6000)
	assertTotal(t, openText(t, "in thousands"+rows), 6000)

	m = openText(t, "in millions"+rows)
	assertWarning(t, m, catalog.MappingUnitsDropped)
	assertProblem(t, m, view.MappingProblem{Text: catalog.MappingAmbiguousUnit.Fill(`"million"`).English(), ColumnIndex: 1, Option: unitOf(1)})
}

func TestRememberedSheetIsNeverChosenByName(t *testing.T) {
	enterDirectory(t)
	severalSheets := view.MappingProblem{Text: catalog.MappingSeveralSheets.English(), ColumnIndex: -1, Option: sheet}
	january, february := [2]string{"January", "name,sum\nAcme,1"}, [2]string{"February", "name,sum\nAcme,2"}
	notes := [2]string{"Notes", "name,remark\nAcme,late"}
	m := openWorkbook(t, notes, january)
	m.Choose(t.Context(), sheet, "January")
	m.Choose(t.Context(), fieldOf(1), "owed")
	accept(t, m, 1)
	assertTotal(t, openWorkbook(t, notes, february), 2)

	m = openWorkbook(t, notes, january, february)
	assertProblem(t, m, severalSheets)
	m.Choose(t.Context(), sheet, "February")
	assertTotal(t, m, 2)
}

func TestSwitchingSheetsKeepsTheirMappings(t *testing.T) {
	enterDirectory(t)
	m := openWorkbook(t, [2]string{"One", "name,sum\nAcme,1"}, [2]string{"Two", "name,debt\nAcme,2"})
	m.Choose(t.Context(), sheet, "One")
	m.Choose(t.Context(), fieldOf(1), "owed")
	m.Choose(t.Context(), sheet, "Two")
	m.Choose(t.Context(), sheet, "One")
	assertTotal(t, m, 1)
}

func TestMappingToARemovedFactIsDropped(t *testing.T) {
	enterDirectory(t)
	text := "name,sum,people\nAcme,5,2\n"
	m := openText(t, text)
	m.Choose(t.Context(), fieldOf(1), "owed")
	m.Choose(t.Context(), fieldOf(2), "staff")
	accept(t, m, 5)
	writeFile(t, "base.toml", strings.ReplaceAll(testBase, "staff", "age"))
	m = openText(t, text)
	assertTotal(t, m, 5)
	if actual := m.GetFile().Columns; len(actual) != 1 || actual[0].Fact != "owed" {
		t.Errorf("GetFile().Columns = %v, expected only the mapping to owed", actual)
	}
}

func TestStoreIsPrivateAndHoldsOnlyChoices(t *testing.T) {
	enterDirectory(t)
	accept(t, openText(t, "name,owed\nAcme,5\n"), 5)
	if _, err := os.Stat("home"); !os.IsNotExist(err) {
		t.Errorf("os.Stat(home) = %v with nothing to save, expected that it does not exist", err)
	}
	m := openText(t, "name,sum\nAcme,5\n")
	m.Choose(t.Context(), fieldOf(1), "owed")
	accept(t, m, 5)
	content, err := os.ReadFile(storePath)
	if err != nil || strings.Contains(string(content), "Acme") || !strings.Contains(string(content), `header = "sum"`) {
		t.Errorf("os.ReadFile(%q) = %q, %v, expected the mapping of sum and no cells", storePath, content, err)
	}
	if info, _ := os.Stat(storePath); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("mode of %q = %v, expected -rw-------", storePath, info.Mode())
	}
	if openText(t, "name,sum,other\nAcme,5,x\n").IsRemembered() {
		t.Error("IsRemembered() = true for other headers, expected false")
	}
}

func TestDamagedStoreIsReportedAndKept(t *testing.T) {
	for _, damaged := range []string{"[[layouts]\n", "future = 1\n", "[[layouts]]\ndecimal = 'x'\n"} {
		enterDirectory(t)
		if err := os.Mkdir("home", 0o700); err != nil {
			t.Fatal(err)
		}
		writeFile(t, storePath, damaged)
		m := openText(t, "name,sum\nAcme,5\n")
		m.Choose(t.Context(), fieldOf(1), "owed")
		assertTotal(t, m, 5)
		if warnings := m.ListWarnings(english); len(warnings) != 1 || !strings.Contains(warnings[0], storePath) {
			t.Errorf("ListWarnings() = %q for %q, expected one that names the file", warnings, damaged)
		}
		err := m.Remember(t.Context())
		if content, _ := os.ReadFile(storePath); err == nil || string(content) != damaged {
			t.Errorf("Remember() = %v and leaves %q, expected an error and %q", err, content, damaged)
		}
	}
}
