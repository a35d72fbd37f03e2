package learn

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/method/model"
)

// A simulatedLoan is one row of test data. It is bad if months is over 36.
type simulatedLoan struct {
	index, months, price int
	isBad                bool
}

func selectByClass(loan simulatedLoan, bad, good any) any {
	if loan.isBad {
		return bad
	}
	return good
}

// newLoanRequest writes 600 loans with the columns noise, header and target, which is "outcome" or
// "price". formatCell returns the cells under header.
func newLoanRequest(t *testing.T, target, header string, formatCell func(simulatedLoan) any) Request {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	fmt.Fprintf(&text, "noise,%s,%s\n", header, target)
	for index := range 600 {
		loan := simulatedLoan{index: index, months: 6 + rng.IntN(55), price: 1000 + rng.IntN(4000)}
		loan.isBad = loan.months > 36
		outcome := selectByClass(loan, "bad", "good")
		if target == "price" {
			outcome = loan.price
		}
		fmt.Fprintf(&text, "%.3f,%v,%v\n", rng.Float64(), formatCell(loan), outcome)
	}
	return newFileRequest(t, target, text.String())
}

func newFileRequest(t *testing.T, target, text string) Request {
	t.Helper()
	file := writeFile(t, filepath.Join(t.TempDir(), "past.csv"), text)
	return Request{File: file, Target: target, Method: model.Tree, Output: filepath.Join(t.TempDir(), "mine.toml")}
}

func TestIdentifiersAndLeaks(t *testing.T) {
	type loan = simulatedLoan
	var kept catalog.Message
	for _, test := range []struct {
		target, header string
		formatCell     func(loan) any
		expected       catalog.Message
	}{
		{"outcome", "booking", func(l loan) any { return fmt.Sprint("PC ", l.price%300) }, catalog.ExcludedID},
		{"outcome", "ticket", func(l loan) any { return 30000 + l.price%300 }, catalog.ExcludedID},
		{"outcome", "TicketNumber", func(l loan) any { return []any{l.price, "LINE"}[l.index/590] }, catalog.ExcludedID},
		{"outcome", "device", func(l loan) any { return fmt.Sprintf("123e4567-e89b-12d3-a456-%012d", l.price%9) }, catalog.ExcludedID},
		{"outcome", "row", func(l loan) any { return l.index / 5 }, catalog.ExcludedID},
		{"outcome", "n", func(l loan) any { return l.index }, catalog.ExcludedID},
		{"outcome", "reach", func(l loan) any { return 13800000000 + l.price%90 }, catalog.ExcludedID},
		{"outcome", "agent", func(l loan) any { return fmt.Sprintf("a%d@example.com", l.price%6) }, catalog.ExcludedPersonal},
		{"outcome", "reach", func(l loan) any { return fmt.Sprintf("(202) 555-01%02d", l.price%30) }, catalog.ExcludedPersonal},
		{"outcome", "Surname", func(l loan) any { return fmt.Sprint("Lee", l.price%30) }, catalog.ExcludedPersonal},
		{"outcome", "year", func(l loan) any { return 1400 + l.index }, kept},
		{"outcome", "t", func(l loan) any { return l.index }, kept},
		{"outcome", "branch_id", func(l loan) any { return fmt.Sprintf("%03d", l.price%48) }, kept},
		{"outcome", "telephone", func(l loan) any { return []string{"none", "listed"}[l.price%2] }, kept},
		{"outcome", "state", func(l loan) any { return selectByClass(l, "written off", "repaid") }, catalog.ExcludedTargetCopy},
		{"outcome", "flag", func(l loan) any { return selectByClass(l, 1, 0) }, catalog.ExcludedTargetCopy},
		{"outcome", "outcome_code", func(l loan) any { return selectByClass(l, 7+l.price%2, l.price%3) }, catalog.ExcludedTargetCopy},
		{"outcome", "recovered", func(l loan) any { return selectByClass(l, l.price, "") }, catalog.ExcludedSingleClass},
		{"outcome", "months", func(l loan) any { return l.months }, catalog.SuspectedLeak},
		{"outcome", "score", func(l loan) any { return l.months + l.price%5 }, kept},
		{"price", "gross", func(l loan) any { return fmt.Sprintf("%.2f", 1.175*float64(l.price)) }, catalog.ExcludedTargetCopy},
		{"price", "premium", func(l loan) any { return l.price > 3000 }, catalog.ExcludedTargetCopy},
		{"price", "band", func(l loan) any { return fmt.Sprint("band ", l.price/1000) }, catalog.ExcludedTargetCopy},
		{"price", "revenue", func(l loan) any { return 1_000_000_001 + 1_000_003*(l.price+50*l.months) }, catalog.SuspectedID},
		{"price", "area", func(l loan) any { return l.price/10 + l.months/5 }, kept},
	} {
		plan, err := NewTrainingPlan(t.Context(), newLoanRequest(t, test.target, test.header, test.formatCell))
		if err != nil {
			t.Fatal(err)
		}
		var actual catalog.Message
		for _, column := range plan.Omitted {
			actual = column.reason
		}
		for _, column := range plan.Suspects {
			actual = column.warning
		}
		if actual != test.expected {
			t.Errorf("note for %s = %q, expected %q", test.header, actual.English(), test.expected.English())
		}
	}
}

func TestColumnOverrides(t *testing.T) {
	for _, test := range []struct {
		ignored, kept []string
		expected      string
	}{
		{nil, nil, `[noise] [Left out "end state": it restates the target. To use it, add --keep 'end state']`},
		{nil, []string{"End State"}, "[noise end state] []"},
		{[]string{"noise"}, nil, `[end state] [Left out "noise", as --ignore asks.`},
		{[]string{"nois"}, nil, `has no column "nois"; did you mean "noise"?`},
		{[]string{"outcome"}, nil, "is the target"},
		{[]string{"noise"}, []string{"noise"}, "both --ignore and --keep"},
	} {
		request := newLoanRequest(t, "outcome", "end state", func(l simulatedLoan) any { return selectByClass(l, "lost", "repaid") })
		request.IgnoredColumns, request.KeptColumns = test.ignored, test.kept
		plan, err := NewTrainingPlan(t.Context(), request)
		actual := fmt.Sprint(err)
		if err == nil {
			var names []string
			for _, input := range plan.Inputs {
				names = append(names, input.Name)
			}
			actual = fmt.Sprint(names, plan.FormatOmissions(i18n.Printer{}))
		}
		if !strings.Contains(actual, test.expected) {
			t.Errorf("NewTrainingPlan(ignore %v, keep %v) = %s, expected %s", test.ignored, test.kept, actual, test.expected)
		}
	}
}

func TestOmittedPersonalDataIsNotWritten(t *testing.T) {
	for _, method := range []model.Method{model.Tree, model.Backprop} {
		request := newLoanRequest(t, "outcome", "agent", func(l simulatedLoan) any { return fmt.Sprintf("a%d@example.com", l.months/10) })
		request.Method = method
		learnBase(t, request)
		paths, _ := filepath.Glob(filepath.Join(filepath.Dir(request.Output), "*"))
		for _, path := range paths {
			if content, err := os.ReadFile(path); err != nil || strings.Contains(string(content), "example.com") {
				t.Errorf("ReadFile(%s) = %.200q, %v, expected no e-mail address", path, content, err)
			}
		}
	}
}

func TestCodesAndAccentsAreCategories(t *testing.T) {
	rows := "1,1234567890123456781,caf\u00e9,007\n01,1234567890123456782,cafe\u0301,07\n001,1234567890123456781,tea,007\n"
	request := newFileRequest(t, "y", "short,long,word,y\n"+strings.Repeat(rows, 4))
	plan, err := NewTrainingPlan(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	actual := [][]string{plan.Target.Levels}
	for _, input := range plan.Inputs {
		actual = append(actual, input.Levels)
	}
	expected := [][]string{{"007", "07"}, {"001", "01", "1"}, {"1234567890123456781", "1234567890123456782"}, {"caf\u00e9", "tea"}}
	if !slices.EqualFunc(actual, expected, slices.Equal) {
		t.Errorf("Levels = %q, expected %q", actual, expected)
	}
}

func TestTotalRowIsNotTrainingData(t *testing.T) {
	plan, err := NewTrainingPlan(t.Context(), newFileRequest(t, "price", "town,area,price\na,10,110\nb,20,190\nc,35,370\nTotal,65,670\n"))
	if err != nil {
		t.Fatal(err)
	}
	if actual, expected := plan.Data.Target.Values, []float64{110, 190, 370}; !slices.Equal(actual, expected) {
		t.Errorf("target values = %v, expected %v", actual, expected)
	}
}

func TestNetworkTrainsOnTruthTable(t *testing.T) {
	request := newFileRequest(t, "y", "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
	request.Method = model.Backprop
	if _, m := learnBase(t, request); m.Report.Rows != 4 || m.Report.HeldOut.Rows != 0 {
		t.Errorf("Report = %+v, expected 4 training rows and none held out", m.Report)
	}
}
