package batch_test

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"idss/consult/batch"
	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

func runBatch(ctx context.Context, base *kb.Base, in io.Reader, out io.Writer, options batch.Options) (*batch.Summary, error) {
	table, err := data.Open(ctx, data.NewStreamSource("in.csv", in), data.Options{IsKnown: batch.NewHeaderMatcher(base)})
	if err != nil {
		return nil, err
	}
	b, err := batch.New(context.Background(), session.New(infer.Compile(base), session.Unattended), table, options)
	if err != nil {
		return nil, err
	}
	w, err := data.NewWriter(out, data.CSV, table, b.ListOutputColumns())
	if err != nil {
		return nil, err
	}
	return b.Run(ctx, w)
}

// formatCell formats answer as a CSV cell, with records as JSON.
func formatCell(fact *kb.Fact, answer value.Value) string {
	switch {
	case answer == value.DontKnow:
		return "?"
	case answer.IsZero():
		return ""
	case fact.RecordFrame() == nil:
		return fact.Type.Format(answer)
	}
	var records []string
	for _, record := range answer.Items() {
		var fields []string
		for slot, field := range record.Items() {
			if !field.IsZero() {
				fields = append(fields, fmt.Sprintf("%q:%q", fact.RecordFrame().Facts[slot].Name, formatCell(fact.RecordFrame().Facts[slot], field)))
			}
		}
		records = append(records, "{"+strings.Join(fields, ",")+"}")
	}
	return "[" + strings.Join(records, ",") + "]"
}

// evaluateRow evaluates cells as the run command does, and returns the cells that a batch
// should append.
func evaluateRow(program *infer.Program, questions []*kb.Fact, cells []string) []string {
	sess := session.New(program, session.Unattended)
	var isRejected bool
	for i, fact := range questions {
		if cells[i] == "" {
			isRejected = sess.SetAnswer(fact.Name, value.Blank) != nil || isRejected
		} else {
			isRejected = sess.SetFromFlag(fact.Name, cells[i]) != nil || isRejected
		}
	}
	if isRejected || len(sess.ListStaleErrors()) > 0 {
		return append(make([]string, len(sess.Goals)), "invalid")
	}
	var added []string
	for _, goal := range sess.Outcome().Goals {
		added = append(added, string(datafile.ToCell(nil, goal.Fact.Type, goal.Verdict.Value).Text))
	}
	if sess.Outcome().Status == session.Decided {
		return append(added, "decided")
	}
	return append(added, "undetermined")
}

func TestBatchMatchesSingleEvaluation(t *testing.T) {
	randbase.ForEachSample(t, 150, func(s *randbase.Sample) error {
		questions := slices.DeleteFunc(slices.Clone(s.Base.Root.Questions), func(fact *kb.Fact) bool { return !fact.IsAsked })
		rows := [][]string{{"row"}}
		for _, fact := range questions {
			rows[0] = append(rows[0], fact.Name)
		}
		for i := range 30 {
			answers, row := s.GenerateAnswers([]float64{1, 0.85, 0.5}[i%3], true), []string{fmt.Sprint(i)}
			for _, fact := range questions {
				row = append(row, formatCell(fact, answers[fact.Slot]))
			}
			if i == 7 {
				row[1+s.IntN(len(questions))] = "nonsense"
			}
			rows = append(rows, row)
		}
		var in, out strings.Builder
		if err := csv.NewWriter(&in).WriteAll(rows); err != nil {
			return err
		}
		if _, err := runBatch(t.Context(), s.Base, strings.NewReader(in.String()), &out, batch.Options{IncludeReason: true}); err != nil {
			return err
		}
		scored, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(scored) != len(rows) {
			return fmt.Errorf("%d rows came back: %w", len(scored), err)
		}
		program := infer.Compile(s.Base)
		for i, row := range rows[1:] {
			expected := slices.Concat(row, evaluateRow(program, questions, row[1:]))
			isSameCell := func(actual, expected string) bool { return strings.TrimPrefix(actual, "'") == expected }
			if actual := scored[i+1][:len(expected)]; !slices.EqualFunc(actual, expected, isSameCell) {
				return fmt.Errorf("%q\nbatch %q\n  run %q", scored[0], actual, expected)
			}
		}
		return nil
	})
}

const creditBase = `
goals = ["advice", "share"]
[facts]
arrears = { ask = "Arrears?", label = "Arrears level", type = "integer", min = 0, max = 5 }
owed = { ask = "Owed?", type = "number", default = 10, if_blank = 10 }
advice = { choices = ["careful", "normal"], else = "normal" }
share.formula = "-1 / owed"
[rules]
late = { if = "arrears >= 3", then = { advice = "careful" }, because = "{arrears} levels behind" }
deep = { if = "owed > 50", then = { advice = "careful" } }
`

func TestRowsNotesAndSummary(t *testing.T) {
	var out strings.Builder
	summary, err := runBatch(t.Context(), randbase.MustLoad(t, creditBase), strings.NewReader(`who,Arrears Level,owed,advice
=a,4,,x
b,1,8,
c,,100,
d,,8,
e,9,8,
f,7,8,
g,1,0,
h,1,2,3,4
i,?,?,
`), &out, batch.Options{IncludeReason: true})
	if err != nil {
		t.Fatal(err)
	}
	actual, expected := out.String()+summary.Format(i18n.Printer{}), `who,Arrears Level,owed,advice,advice,share,idss_status,idss_note,idss_because
'=a,4,,x,careful,-0.1,decided,,4 levels behind
b,1,8,,normal,-0.125,decided,,No rule holds
c,,100,,careful,-0.01,decided,,rule deep
d,,8,,,-0.125,undetermined,Arrears level is not known,
e,9,8,,,,invalid,"Arrears Level: ""9"" is out of range: it must be 0 to 5",
f,7,8,,,,invalid,"Arrears Level: ""7"" is out of range: it must be 0 to 5",
g,1,0,,normal,,undetermined,share divides by zero,No rule holds
h,#VALUE! (row 9) 1,2,"3,4",,,invalid,the row has more cells than the header's 4,
i,?,?,,,,undetermined,Arrears level and owed are not known,
9 rows: 3 decided, 3 undetermined, 3 invalid
advice
  2  careful
  2  normal
The commonest reasons for the rest
  2  Arrears Level: "9" is out of range: it must be 0 to 5 (at row 6, and others like it)
  1  Arrears level is not known (first at row 5)
  1  share divides by zero (first at row 8)
  1  the row has more cells than the header's 4 (first at row 9)
  1  Arrears level and owed are not known (first at row 10)`
	if actual != expected {
		t.Errorf("runBatch() =\n%s\nexpected\n%s", actual, expected)
	}
}

func TestMissingColumnFailsBeforeOutput(t *testing.T) {
	for header, expected := range map[string]string{
		"arears,owed": `in.csv: there is no column for "arrears"; the nearest header is "arears"; name a column with --column 'arears=arrears'`,
		"arears,owe":  `in.csv: there are no columns for "arrears" and "owed"; the nearest headers are "arears" and "owe"; name a column with --column 'arears=arrears'`,
		"arrears,owe": `in.csv: there is no column for "owed"; the nearest header is "owe"; name a column with --column 'owe=owed'`,
	} {
		var out strings.Builder
		_, err := runBatch(t.Context(), randbase.MustLoad(t, creditBase), strings.NewReader(header+"\n1,1\n"), &out, batch.Options{})
		if err == nil || (i18n.Printer{}).FormatError(err) != expected || out.Len() > 0 {
			t.Errorf("runBatch(%q) = %v with output %q, expected %q and no output", header, err, out.String(), expected)
		}
	}
}

// runBatchOnText returns the output rows and summary for the CSV text in, or the error
// message.
func runBatchOnText(t *testing.T, base, in string) string {
	var out strings.Builder
	summary, err := runBatch(t.Context(), randbase.MustLoad(t, base), strings.NewReader(in), &out, batch.Options{})
	if err != nil {
		return i18n.Printer{}.FormatError(err)
	}
	return out.String() + summary.Format(i18n.Printer{})
}

func TestTotalsAndNotesAreNotCases(t *testing.T) {
	long := "who,arrears,owed\n" + strings.Repeat("a,1,2\n", 120_000)
	for in, expected := range map[string]string{
		"who,arrears,owed\na,1,2\nb,9,4\nTotal,10,\nSource: ledger\n": `Total,10,,,,invalid,"Not scored, as a total"
Source: ledger,,,,,invalid,"Not scored, as a note"
4 rows: 1 decided, 0 undetermined, 3 invalid`,
		"who,arrears,owed\na,1,2\nb,1,4\n,2,6\n":                "1  Not scored, as a total (first at row 4)",
		"who,arrears,owed\na,1,2\nTotal,4,1\n":                  `Total,4,1,,,invalid,"Not scored: it is called a total`,
		"who,arrears,owed\na,1,2\nNorth Total,4,1\n":            `North Total,4,1,careful,-1,decided,"Scored as a case: it is called a total`,
		"who,arrears,owed\na,1,2\nb,1,4\nTotal (2 firms),2,6\n": "1  Not scored, as a total (first at row 4)",
		"arrears,owed\n1,2\n1,4\n,6\n":                          ",6,,-0.166666666666667,undetermined",
		"who,arrears,owed\na,1,2\nBolt\n":                       "Bolt,,,,-0.1,undetermined",
		long + "小计,,240000\nb,1,5\n合计,,240005\n":                "2  Not scored, as a total (first at row 120002)",
	} {
		if actual := runBatchOnText(t, creditBase, in); !strings.Contains(actual, expected) {
			t.Errorf("runBatchOnText() ends with\n%s\nexpected it to contain %s", actual[max(0, len(actual)-500):], expected)
		}
	}
}

func TestSpreadsheetErrorCellIsInvalid(t *testing.T) {
	const base = "goals = ['n']\nfacts.code = { ask = '?', type = 'text' }\nfacts.n.formula = 'length(code)'"
	if actual := runBatchOnText(t, base, "code\n#N/A\n#12\n"); !strings.Contains(actual, "#N/A,,invalid") || !strings.Contains(actual, "#12,3,decided") {
		t.Errorf("runBatchOnText() = %q, expected #N/A to be invalid and #12 to be decided", actual)
	}
}

func TestScoringAgainReplacesTheResults(t *testing.T) {
	for in, expected := range map[string]string{
		"arrears,advice,share,idss_status,idss_note,idss_because,by\n4,normal,1,decided,,x,Wu\n": "arrears,by,advice,share,idss_status,idss_note\n4,Wu,careful,",
		"arrears,advice,advice,share,idss_status,idss_note\n4,true,normal,1,decided,\n":          "arrears,advice,advice,share,idss_status,idss_note\n4,true,careful,",
		"advice,arrears,other,idss_status,idss_note\ntrue,4,x,decided,\n":                        "advice,arrears,other,advice,share,idss_status,idss_note\ntrue,4,x,careful,",
	} {
		if actual := runBatchOnText(t, creditBase, in); !strings.HasPrefix(actual, expected) {
			t.Errorf("runBatchOnText(%q) = %q, expected the prefix %q", in, actual, expected)
		}
	}
}

func TestFieldsOfARecordFromColumns(t *testing.T) {
	const base = `
goals = ["score"]
frames.site.facts.area = { ask = "Area?", type = "number" }
[frames.firm.facts]
age = { ask = "Age?", label = "Years", type = "number", max = "=limit" }
staff = { ask = "Staff?", type = "number", default = 1 }
site.type = "site"
[facts]
limit = { type = "number", default = 50 }
firm.type = "firm"
rival = { ask = "Rival?", type = "firm", default = { age = 1, staff = 1, site = { area = 0 } } }
score.formula = "firm.age * firm.staff + firm.site.area - rival.age + rival.site.area"
`
	for in, expected := range map[string]string{
		"Firm.Years,firm.staff,firm.site.area\n3,2,100\n4,,10\n,1,1\n60,1,1\n": `3,2,100,105,decided,default for rival
4,,10,,undetermined,staff (firm) is not known; default for rival
,1,1,,undetermined,Years (firm) is not known; default for rival
60,1,1,,invalid,"Firm.Years: ""60"" is out of range`,
		"firm.age,firm.site.area,rival.age\n3,0,2\n3,0,\n": "3,0,2,1,decided,default for staff\n3,0,,,undetermined,Years (rival) is not known",
		"firm.staff,x\n1,1\n":                              `there are no columns for "firm.age" and "firm.site.area"`,
		"firm,firm.age\n1,1\n":                             `"firm" and "firm.age" are both columns`,
	} {
		if actual := runBatchOnText(t, base, in); !strings.Contains(actual, expected) {
			t.Errorf("runBatchOnText(%q) = %q, expected it to contain %q", in, actual, expected)
		}
	}
}

func TestOrderIsKeptAcrossChunks(t *testing.T) {
	var in, out, expected strings.Builder
	in.WriteString("id,arrears\n")
	expected.WriteString("id,arrears,advice,share,idss_status,idss_note\n")
	for i := range 150_000 {
		fmt.Fprintf(&in, "%d,%d\n", i, i%6)
		fmt.Fprintf(&expected, "%d,%d,%s,-0.1,decided,default for owed\n", i, i%6, []string{"normal", "careful"}[i%6/3])
	}
	summary, err := runBatch(t.Context(), randbase.MustLoad(t, creditBase), strings.NewReader(in.String()), &out, batch.Options{})
	if err != nil || out.String() != expected.String() || !strings.Contains(summary.Format(i18n.Printer{}), "75,000  careful") {
		t.Errorf("runBatch() = %v, %v; expected the rows in input order and 75,000 careful", summary, err)
	}
}

func TestJobRunsPerRow(t *testing.T) {
	var out strings.Builder
	_, err := runBatch(t.Context(), randbase.MustLoad(t, `
goals = ["x"]
facts.aim = { ask = "Aim?", type = "integer" }
facts.x = { type = "integer", min = 0, max = 9 }
problems.near = { method = "enumerate", vary = ["x"], minimize = "abs(x - aim)" }
`), strings.NewReader("id,aim\na,3\nb,20\nc,\nd,3\n"), &out, batch.Options{})
	if expected := "id,aim,x,idss_status,idss_note\na,3,3,decided,\nb,20,9,decided,\nc,,,undetermined,aim is not known\nd,3,3,decided,\n"; err != nil || out.String() != expected {
		t.Errorf("runBatch() = %q, %v; expected %q", out.String(), err, expected)
	}
}

func TestPipeInputIsStreamed(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	in, feed := io.Pipe()
	results, out := io.Pipe()
	defer feed.Close()
	base, ended := randbase.MustLoad(t, creditBase), make(chan error)
	go func() {
		_, err := runBatch(ctx, base, in, out, batch.Options{})
		ended <- err
	}()
	lines := bufio.NewScanner(results)
	for _, exchange := range [][2]string{{"arrears", "arrears,advice"}, {"4", "4,careful"}, {"0", "0,normal"}} {
		fmt.Fprintln(feed, exchange[0])
		if !lines.Scan() || !strings.HasPrefix(lines.Text(), exchange[1]) {
			t.Fatalf("output for %q = %q, expected the prefix %q", exchange[0], lines.Text(), exchange[1])
		}
	}
	interrupt()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("runBatch() after cancellation = %v, expected context.Canceled", err)
	}
}
