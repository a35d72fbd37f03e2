package value

import (
	"slices"
	"strings"
	"testing"
)

// normalizeColumn returns the cells of column, which are separated by |, under the notation that
// they settle. A rejected cell becomes "unknown" or "wrong".
func normalizeColumn(column string, kind Kind, defaultMark DecimalMark) string {
	cells := strings.Split(column, "|")
	var survey NotationSurvey
	for _, cell := range cells {
		survey.Add(cell, kind)
	}
	for i, cell := range cells {
		text, err := survey.Resolve(defaultMark).Normalize(cell, kind)
		switch {
		case IsUnknownNotation(err):
			text = "unknown"
		case err != nil:
			text = "wrong"
		}
		cells[i] = text
	}
	return strings.Join(cells, "|")
}

func TestCellsSettleTheirColumn(t *testing.T) {
	for _, test := range []struct {
		column      string
		kind        Kind
		defaultMark DecimalMark
		expected    string
	}{
		{"4.300|17,25|8", Number, 0, "4300|17.25|8"},
		{"4,300|2,000,000", Number, 0, "4300|2000000"},
		{"4,300|0,300", Number, DecimalPoint, "4.300|0.300"},
		{"4.300|12|9.000", Number, 0, "unknown|12|unknown"},
		{"4.300|12|9,000", Number, DecimalPoint, "4.300|12|9000"},
		{"€4.300|-1.234,50 €|(2,5%)", Number, 0, "€4300|-1234.50 €|(2.5%)"},
		{"1,200|12,50|3,400", Number, DecimalPoint, "unknown|12.50|unknown"},
		{"1 200,500|4,300", Number, 0, "1200.500|4.300"},
		{"1,5|2,5|3.5|4,300", Number, 0, "1.5|2.5|wrong|unknown"},
		{strings.Repeat("1.5|", 10) + "2,5|4,300", Number, 0, strings.Repeat("1.5|", 10) + "wrong|4300"},
		{"1,5e3|n.a.|1.2.3", Number, 0, "1.5e3|n.a.|1.2.3"},
		{"03/04/2026|25/04/2026", Date, 0, "2026-04-03|2026-04-25"},
		{"3/4/2026 10:30|4/25/2026", Date, 0, "2026-03-04|2026-04-25"},
		{"03.04.2026|05.05.2026|2026-04-25|25 Apr 2026", Date, 0, "unknown|05.05.2026|2026-04-25|25 Apr 2026"},
		{"03/04/2026|25/04/2026|04/25/2026", Date, 0, "unknown|2026-04-25|2026-04-25"},
	} {
		if actual := normalizeColumn(test.column, test.kind, test.defaultMark); actual != test.expected {
			t.Errorf("normalizeColumn(%q, default %q) = %q, expected %q", test.column, test.defaultMark, actual, test.expected)
		}
	}
}

func TestParseDuration(t *testing.T) {
	for _, test := range [][3]string{
		{"hours", "45:30:00", "45.5"},
		{"小时", "7:45", "7.75"},
		{"minutes", "1:02:30", "62.5"},
		{"days", "-36:00:00", "-1.5"},
		{"minutes", "7:45", ErrAmbiguousDuration.Error()},
		{"yuan", "7:45:00", ErrDurationWithoutUnit.Error()},
		{"months", "7:45:00", ErrDurationWithoutUnit.Error()},
		{"hours", "7:61", ErrNotNumber.Error()},
	} {
		spec := FormatSpec{Type: Type{Kind: Number}, Unit: LocalizedText{test[0]}}
		v, err := spec.Parse(test[1], false)
		actual := ""
		if err != nil {
			actual = err.Error()
		} else {
			actual = spec.Type.Format(v)
		}
		if actual != test[2] {
			t.Errorf("Parse(%q) in %s = %s, expected %s", test[1], test[0], actual, test[2])
		}
	}
}

func TestFindStatedUnits(t *testing.T) {
	for caption, expected := range map[string][]string{
		"单位：万元": {"万元"},
		"贷款汇总表（金额单位：人民币千元）":  {"千人民币"},
		"编制单位：万科\n单位：\n亿元、%": {"亿元", "%"},
		"以万元计":                                {"万元"},
		"单位：元":                                {"元"},
		"All amounts in thousands of dollars": {"thousand dollars"},
		"(in $ millions, except per share)":   {"million $"},
		"Figures in EUR k unless noted":       {"thousand eur"},
		"£'000":                               {"thousand £"},
		"Amounts in '000":                     {"thousand"},
		"Unit: CHF m":                         {"million chf"},
		"Loans in Thousand Oaks":              nil,
		"Loans over 100 thousand":             nil,
		"100万元以上贷款":                           nil,
		"Branch: 1000":                        nil,
		"Loan book (USD)":                     nil,
		"Kreditbestand in TEUR":               {"thousand eur"},
		"Angaben in Tsd. €":                   {"thousand €"},
		"Bestand 2026 Mrd. EUR":               {"billion eur"},
		"Amounts are stated in thousands of pounds sterling": {"thousand pounds"},
		"Balances shown as USD millions throughout":          {"million usd"},
		"本表金额以万元为单位":                                         {"万元"},
		"單位：萬元":                                              {"万元"},
		"币种：美元 单位：万元":                                        {"美元", "万元"},
		"Loans over 5 million dollars":                       nil,
		"万元以上付款明细":                                           nil,
		"Budget (EUR m)\n2.5":                                nil,
		"重要性水平（万元）：50":                                       nil,
		"Block\nK":                                           nil,
		"Loans (EUR m)\n2026":                                {"million eur"},
		"单位：万元\n1":                                           {"万元"},
		"Sales in March":                                     nil,
	} {
		if actual := FindStatedUnits(caption); !slices.Equal(actual, expected) {
			t.Errorf("FindStatedUnits(%q) = %q, expected %q", caption, actual, expected)
		}
	}
}
