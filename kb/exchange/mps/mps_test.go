package mps

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/kb/method"
	"idss/kb/method/linear"
)

const freeExample = `* Every section.
NAME demo
OBJSENSE MAX
ROWS
 N profit
 L most
 G least
 E exact
 N spare
COLUMNS
 m 'MARKER' 'INTORG'
 a profit 1 most 2
 b most 1.5D0
 m 'MARKER' 'INTEND'
c least -.5 exact 1e1
	d spare 1
RHS
 r most 4 profit 7
 r exact 3
 other most 9
RANGES
 most 1 least -2
 exact -1
BOUNDS
 UI s b 1e30
 UP s c -1
 FR d
ENDATA
`

const fixedExample = `NAME          SPACES
ROWS
 N  COST
 L  MY ROW
COLUMNS
    MY COL    COST      1              MY ROW    2
RHS
              MY ROW    8
ENDATA
`

func describeModel(m *Model) string {
	parts := []string{fmt.Sprint(m.Maximize, " ", m.Offset)}
	for i, column := range m.Columns {
		parts = append(parts, fmt.Sprintf("%s %v", m.ColumnNames[i], column))
	}
	for i, row := range m.Rows {
		parts = append(parts, fmt.Sprintf("%s %v %v", m.RowNames[i], row.Bounds, row.Terms))
	}
	return strings.NewReplacer("/1", "", "<nil>", "_").Replace(strings.Join(parts, "; "))
}

func TestParse(t *testing.T) {
	const expectedFree = "true -7; a {{0 1} 1 true}; b {{0 _} 0 true}; c {{_ -1} 0 false}; d {{_ _} 0 false}; " +
		"most {3 4} [{0 2} {1 3/2}]; least {0 2} [{2 -1/2}]; exact {2 3} [{2 10}]"
	for text, expected := range map[string]string{
		freeExample: expectedFree,
		strings.ReplaceAll(freeExample, "\n", "\r\n"): expectedFree,
		fixedExample: "false 0; MY COL {{0 _} 1 false}; MY ROW {_ 8} [{0 2}]",
	} {
		model, err := Parse(text)
		if err != nil {
			t.Fatalf("Parse(%q) = %v", text, err)
		}
		if actual := describeModel(model); actual != expected {
			t.Errorf("Parse(%q) =\n%s\nexpected\n%s", text, actual, expected)
		}
	}
}

func TestFormatIsInverseOfParse(t *testing.T) {
	model, _ := Parse(freeExample)
	if len(model.Skipped) != 2 {
		t.Errorf("Skipped = %v, expected the row spare and the set other", model.Skipped)
	}
	for _, layout := range []Layout{Free, Fixed} {
		content, roundedCount := Format(model, layout)
		parsed, err := parseLines(string(content), map[Layout]func(string) []string{Free: strings.Fields, Fixed: splitFixedFields}[layout])
		if err != nil || roundedCount != 0 || describeModel(parsed) != describeModel(model) {
			t.Errorf("Format(layout %d) = %s with the error %v, expected the same model", layout, content, err)
		}
	}
}

func TestErrorsNameTheirLine(t *testing.T) {
	for _, test := range []struct{ old, new, expected string }{
		{" L most", " X most", `line 6: a row's type must be N, L, G or E, not "X"`},
		{"ROWS\n", "OBJNAME most\nROWS\n", `line 11: OBJNAME must name a row of type N, and "most" isn't one`},
		{"ROWS\n", "OBJNAME absent\nROWS\n", `line 11: OBJNAME must name a row of type N, and "absent" isn't one`},
		{" G least", " G most", `line 7: the row "most" is declared twice`},
		{"1.5D0", "1,5", `line 13: "1,5" is not a number`},
		{"1.5D0", "1e99999", `line 13: "1e99999" is not a number`},
		{" b most", " b mots", `line 13: the row "mots" is not in ROWS`},
		{" b most", " a most", `line 13: this value for the row "most" has already been given`},
		{"most 2", "most", "line 12: a line of COLUMNS needs"},
		{" r exact 3", " r exact 1e30", `line 19: "exact" can't have this infinite limit`},
		{"UP s c", "UP s e", `line 26: the column "e" is not in COLUMNS`},
		{"UP s c", "SC s c", `line 26: "SC" is not supported`},
		{"BOUNDS", "QUADOBJ", `line 24: "QUADOBJ" is not supported`},
		{"RANGES", "RANGE", `line 21: "RANGE" is not a section`},
		{"ENDATA\n", "", "line 27: the file ends without ENDATA"},
	} {
		if _, err := Parse(strings.Replace(freeExample, test.old, test.new, 1)); err == nil || !strings.HasPrefix(err.Error(), test.expected) {
			t.Errorf("Parse(with %q) = %v, expected %s", test.new, err, test.expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(freeExample)
	f.Add(fixedExample)
	f.Fuzz(func(t *testing.T, text string) {
		if model, err := Parse(text); err == nil && len(model.Columns) != len(model.ColumnNames) || err != nil && err.Line < 1 {
			t.Errorf("Parse(%q) = %v, %v, expected a named model or an error at a line", text, model, err)
		}
	})
}

// The optima are those that Netlib and MIPLIB 3 publish.
func TestPublishedOptima(t *testing.T) {
	directory := os.Getenv("IDSS_REFERENCE_DATA")
	if directory == "" {
		t.Skip("IDSS_REFERENCE_DATA is not set")
	}
	for name, expected := range map[string]float64{
		"afiro": -464.75314286, "adlittle": 225494.96316, "sc50a": -64.575077059, "sc105": -52.202061212, "kb2": -1749.9001299,
		"boeing2": -315.01872802, "degen2": -1435.178, "25fv47": 5501.8458883, "p0033": 3089, "lseu": 1120, "p0201": 7615,
		"stein27": 18, "enigma": 0, "rgn": 82.1999992, "mod008": 307, "khb05250": 106940226, "gt2": 21166,
	} {
		content, readErr := os.ReadFile(filepath.Join(directory, "linear", name+".mps"))
		model, err := Parse(string(content))
		if readErr != nil || err != nil {
			t.Fatal(readErr, err)
		}
		run := linear.NewRun(&model.Program, linear.ComputeDefaultBudget(&model.Program), nil)
		for run.Progress().StopReason == method.Running && run.Step() == nil {
			continue
		}
		if actual := run.GetSolution(); actual.Status != linear.Optimal || math.Abs(actual.Bound-expected) > 1e-8*math.Abs(expected) {
			t.Errorf("%s is %s at %v, expected optimal at %v", name, actual.Status, actual.Bound, expected)
		}
	}
}
