package value

import (
	"errors"
	"strings"
	"testing"
)

// assertParse checks that each of the "|"-separated texts parses to expected, which is a
// formatted value or an error.
func assertParse(t *testing.T, spec FormatSpec, decimalComma bool, texts string, expected any) {
	t.Helper()
	for text := range strings.SplitSeq(texts, "|") {
		v, err := spec.Parse(text, decimalComma)
		if expectedErr, ok := expected.(error); ok && !errors.Is(err, expectedErr) {
			t.Errorf("Parse(%.40q) error = %v, expected %q", text, err, expectedErr)
		} else if !ok && err != nil {
			t.Errorf("Parse(%q) error = %v, expected the value %v", text, err, expected)
		} else if !ok && spec.Type.Format(v) != expected {
			t.Errorf("Parse(%q) = %s, expected %v", text, spec.Type.Format(v), expected)
		}
	}
}

func TestParseNumbers(t *testing.T) {
	spec := FormatSpec{Type: numberType}
	assertParse(t, spec, false, "1200.5|1,200.50|１，２００．５| 1 200.5 |1'200.5|1\u00a0200.5|1.200,50|+1200.5|$1,200.50|1200.5 €|￥1200.5|1.2005e3|1.2005k|\ufeff1200.5", "1200.5")
	assertParse(t, spec, false, "-1200|−1,200|(1,200)|($1,200)|-$1,200|$-1200|－１２００", "-1200")
	assertParse(t, spec, false, "5%|5 %|５％|5 percent|50‰|.05|5E-2", "0.05")
	assertParse(t, spec, false, "500万|500万元|5百万|0.05亿|5 million|5,000,000|5.000.000", "5000000")
	assertParse(t, spec, false, "4e-7", "0.0000004")
	assertParse(t, spec, false, "0.12345678901234567890123", "0.12345678901234567890123")
	assertParse(t, spec, false, "1,5|12,34|0,500|1234,567|1,200 300", ErrAmbiguousNumber)
	assertParse(t, spec, false, "|-|.|abc|1 2|1.2.3|1,2,3|--5|5-|1-2|1/2|0x10|1_000|NaN|inf|5 kg|1e|1,234.567,8|1万2|5%%", ErrNotNumber)
	assertParse(t, spec, false, "1e1001|1e-99999999999999999999|"+strings.Repeat("9", 1001), ErrTooLong)

	assertParse(t, spec, true, "1200,5|1.200,50|1 200,5|1,200.50|1200.5|1200,5 €", "1200.5")
	assertParse(t, spec, true, "1,200|120%|120,0 %", "1.2")
	assertParse(t, spec, true, "1.200", ErrAmbiguousNumber)
}

func TestParseUnits(t *testing.T) {
	withUnit := func(en, zh string) FormatSpec { return FormatSpec{Type: numberType, Unit: LocalizedText{en, zh}} }
	assertParse(t, withUnit("万元", ""), false, "500|500万|500万元|5000000元|¥5,000,000|0.05亿|5 million yuan", "500")
	assertParse(t, withUnit("yuan", "元"), false, "500万|500万元|¥5,000,000|RMB 5 million", "5000000")
	assertParse(t, withUnit("yuan", "元"), false, "$5|5美元|5日元|5 yen|5 kg", ErrWrongUnit)
	assertParse(t, withUnit("USD million", ""), false, "5|5 million|$5,000,000|5 USD million", "5")
	assertParse(t, withUnit("£k", ""), false, "5|5k|£5k|£5,000", "5")
	assertParse(t, withUnit("$m", ""), false, "5|5 million|$5,000,000", "5")
	assertParse(t, withUnit("千元", ""), false, "20|2万|20000元", "20")
	assertParse(t, withUnit("kg", "千克"), false, "5|5kg|5 KG|5千克", "5")
	assertParse(t, withUnit("kg", "千克"), false, "2万|5k|5 cm", ErrWrongUnit)
	assertParse(t, withUnit("kg", "千克"), false, "500 g|1斤|0.5", "0.5")
	assertParse(t, withUnit("months", "月"), false, "3|3 months|3 month|3月|3个月", "3")
	assertParse(t, withUnit("ms", ""), false, "3 m", ErrWrongUnit)
	assertParse(t, withUnit("%", ""), false, "5%|0.05", "0.05")
}

func TestParseNumerals(t *testing.T) {
	spec := FormatSpec{Type: numberType}
	for expected, texts := range map[string]string{
		"75": "七十五|柒拾伍|seventy-five|Seventy five", "12000000": "一千二百万|twelve million", "105": "一百零五|a hundred and five",
		"2500000": "2.5 million|two and a half million|two point five million|两百五十万|two million five hundred thousand",
		"250":     "两百五", "10": "十|ten", "120000000": "一亿两千万|一点二亿|一亿二", "30005": "三万零五", "500000": "half a million",
		"0.05": "百分之五|百分之5|five per cent", "-3.14": "负三点一四|minus three point one four", "0": "零|zero",
	} {
		assertParse(t, spec, false, texts, expected)
	}
	assertParse(t, spec, false, "三四|七八十|十十|万|百|点五|one two|twenty thirty|million|tent|a|a lot", ErrNotNumber)

	withUnit := func(en, zh string) FormatSpec { return FormatSpec{Type: numberType, Unit: LocalizedText{en, zh}} }
	assertParse(t, withUnit("months", "个月"), false, "两年|2 years|two years|二十四个月", "24")
	assertParse(t, withUnit("months", "个月"), false, "一年半|a year and a half|1.5 yr", "18")
	assertParse(t, withUnit("months", "个月"), false, "30 days|两周", ErrWrongUnit)
	assertParse(t, withUnit("min", ""), false, "半小时|half an hour|1800 s", "30")
	assertParse(t, withUnit("kg", "千克"), false, "五千克|五公斤|0.005 t", "5")
	assertParse(t, withUnit("万元", ""), false, "五百|五百万|五百万元|five million yuan|5m", "500")
}

func TestParseDates(t *testing.T) {
	spec := FormatSpec{Type: Type{Kind: Date}}
	assertParse(t, spec, false, "2026-01-31|2026/1/31|2026.1.31|20260131|2026年1月31日|２０２６－０１－３１|31/01/2026|1/31/2026|31.1.2026|31-Jan-2026|"+
		"January 31, 2026|31st January 2026|Sat, 31 Jan 2026|2026-01-31T23:59:00Z|2026-01-31 08:00|1/31/2026 3:04 PM", "2026-01-31")
	assertParse(t, spec, false, "2/2/2026|2 Feb 2026|Feb 2 2026", "2026-02-02")
	assertParse(t, spec, false, "01/02/2026|1.2.2026|31/01/26|26-01-31", ErrAmbiguousDate)
	assertParse(t, spec, false, "|2026|2026-01|2026-02-29|2026-13-01|0000-01-01|31/31/2026|tomorrow", ErrNotDate)
}

func TestParseChoicesBooleansAndText(t *testing.T) {
	choice := FormatSpec{Type: Type{Kind: Choice, Enum: NewEnum([]Option{
		{Name: "real_estate", Label: LocalizedText{"Land and buildings", "房地产"}, Aliases: []string{"premises"}}, {Name: "A"}, {Name: "A-"}, {Name: "A+"},
		{Name: "1-2"}, {Name: "12"}, {Name: "mW"}, {Name: "MW"},
	})}}
	assertParse(t, choice, false, "real_estate|Real Estate| REAL-ESTATE |land and buildings|房地产|ｒｅａｌ　ｅｓｔａｔｅ", "real_estate")
	assertParse(t, choice, false, "a-|Ａ－", "A-")
	assertParse(t, choice, false, "a", "A")
	assertParse(t, choice, false, "1-2|1 - 2", "1-2")
	assertParse(t, choice, false, "MW", "MW")
	assertParse(t, choice, false, "mw", ErrAmbiguousChoice)
	assertParse(t, choice, false, "|real|B", ErrNotChoice)

	yesNo := FormatSpec{Type: Type{Kind: Boolean}}
	assertParse(t, yesNo, false, "yes|Y|TRUE| true |1|是|√|ｙｅｓ", "true")
	assertParse(t, yesNo, false, "no|N|False|0|否|没有|×", "false")
	assertParse(t, yesNo, false, "|2|-1|maybe|n/a", ErrNotBool)

	text := FormatSpec{Type: Type{Kind: Text}}
	assertParse(t, text, false, " 北京 ", "北京")
	assertParse(t, text, false, "\xff", ErrNotText)
	assertParse(t, text, false, strings.Repeat("x", MaxTextBytes+1), ErrTooLong)
}

// FuzzRead checks that every parsed value round-trips through Format and Parse.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"1,200.50", "(¥5万)", "1.200,5 %", "4e-7", "31 Jan 2026 10:00", "2026年1月2日", "是"} {
		f.Add(seed, "万元", false)
	}
	f.Fuzz(func(t *testing.T, text, unit string, decimalComma bool) {
		for _, kind := range []Kind{Number, Date, Boolean, Text} {
			spec := FormatSpec{Type: Type{Kind: kind}, Unit: LocalizedText{unit}}
			v, err := spec.Parse(text, decimalComma)
			if err != nil {
				continue
			}
			printed := spec.Type.Format(v) // rounds a non-terminating conversion, as from seconds to hours
			if reparsed, err := spec.Parse(printed, false); !v.IsConcrete() || len(printed) <= MaxDigits && (err != nil || spec.Type.Format(reparsed) != printed) {
				t.Fatalf("Parse(%q) = %s, expected it to round-trip; error: %v", text, printed, err)
			}
		}
	})
}
