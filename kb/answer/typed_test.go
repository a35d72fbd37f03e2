package answer

import (
	"errors"
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/value"
)

func parseTyped(unit, text string, notation Notation) (value.Value, *kb.ValidationError) {
	fact := &kb.Fact{}
	fact.FormatSpec = value.FormatSpec{Type: numberType, Unit: value.LocalizedText{unit}}
	fact.Domain = numberType.Domain()
	return ParseWithNotation(fact, text, notation)
}

var promptNotation = Notation{Percent: AsPercentage, AllowsArithmetic: true}

func TestTypedNumbers(t *testing.T) {
	for _, test := range []struct{ unit, texts, expected string }{
		{"元", "400000+20000|(3万+5000)*12|35,000 × 12|＝（３万＋５０００）＊１２|=420001-1|420001 - 1|10% * 4200000|42万*(1+0%)|4.2e-1*1e6|肆拾贰万元整|肆拾貳萬圓正|肆拾贰万整", "420000"},
		{"元", "人民币壹万贰仟叁佰肆拾伍元陆角柒分|1万2345 + 0.67", "12345.67"},
		{"万元", "320万元整|叁佰贰拾万元整", "320"},
		{"元", "1亿2千万|一亿二|壹亿贰仟万元整", "120000000"},
		{"元", "壹万零壹拾伍元整|一万零一十五", "10015"},
		{"元", "伍元零柒分|5元零7分", "5.07"},
		{"万元", "3万5千|3万5000元|¥3万5千|叁万伍仟元整|7/2|3万+5000元|7万/2|1+2.5", "3.5"},
		{"months", "2年3个月|两年零三个月|2 years 3 months|two years and three months|2 years + 3|1年零3个月+1年", "27"},
		{"minutes", "1h 30min|1h30m|1小时30分|45min*2", "90"},
		{"%", "5+1|5%+1|3%*2|2*3|=6|60%*10%|12%/2|60/1000*100%", "0.06"},
		{"", "0.1+0.2|1/10*3|-0.3*(-1)", "0.3"},
	} {
		for text := range strings.SplitSeq(test.texts, "|") {
			actual, validationErr := parseTyped(test.unit, text, promptNotation)
			if validationErr != nil || numberType.Format(actual) != test.expected {
				t.Errorf("parseTyped(%q, %q) = %v, %v; expected %s", test.unit, text, actual, validationErr, test.expected)
			}
		}
	}
}

func TestRejectedTypedNumbers(t *testing.T) {
	for _, test := range []struct {
		unit, texts string
		expected    error
	}{
		{"", "2026-01|2026-01-08|10-20|10 -20|3万-5万|3/4/2026|2026/3/4|(10-20)|2026-01-08+1", ErrDateOrRange},
		{"", "1/0|5/(2 - 2)", ErrDivisionByZero},
		{"", "1+|=|(1+2|1+2)|2**3|2(3+4)", ErrMalformedExpression},
		{"", "1e900*1e900|" + strings.Repeat("1+", 300) + "1|" + strings.Repeat("(", 30) + "1+1" + strings.Repeat(")", 30), ErrExpressionLimit},
		{"", "500+10%", ErrAddedPercentage},
		{"", "(200)+5", ErrAccountingTerm},
		{"", "1万2|3千5万|五分|整|人民币|1亿2千|一亿二千", value.ErrNotNumber},
		{"元", "壹万伍元整|壹仟伍元整|人民币壹佰伍万元整", value.ErrNotNumber},
		{"%", "750/1000|750万/1000万|12/2", kb.ErrAmbiguousPercent},
		{"万元", "3万+5000", ErrMixedTerms},
		{"months", "2年*3个月|1/2 year", ErrUnitProduct},
		{"months", "2025年3月|1 month 10 days|3 months 2 years", value.ErrNotNumber},
		{"USD", "伍元整", value.ErrWrongUnit},
	} {
		for text := range strings.SplitSeq(test.texts, "|") {
			actual, validationErr := parseTyped(test.unit, text, promptNotation)
			if validationErr == nil || !errors.Is(validationErr, test.expected) {
				t.Errorf("parseTyped(%q, %q) = %v, %v; expected %v", test.unit, text, actual, validationErr, test.expected)
			}
		}
	}
}

func TestCellNotationRejectsArithmetic(t *testing.T) {
	if actual, validationErr := parseTyped("", "1+2", Notation{Percent: AsFraction}); validationErr == nil {
		t.Errorf(`parseTyped("", "1+2") = %v; expected an error`, actual)
	}
}
