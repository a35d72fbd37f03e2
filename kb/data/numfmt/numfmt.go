// Package numfmt interprets Excel's number formats. It finds what a format makes of a stored number,
// such as a percentage, a date or a padded code, and does not display the number.
package numfmt

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/nfp"

	"idss/kb/value"
)

// A Style is the interpretation that a format gives to a number.
type Style uint8

// The styles.
const (
	Number         Style = iota
	Literal              // no digits are displayed, as in "-"
	Percent              // 0.12 as 12%
	LiteralPercent       // 12 as 12%
	Scaled               // 250000 as 250
	Date
	Time
	Duration
)

// A Section is one of the parts of a number format that semicolons separate.
type Section struct {
	Style     Style
	Unit      string // a multiplier or a measure that is displayed as literal text, or ""
	Currency  string // a currency that is displayed without a multiplier, or ""
	MinDigits int    // an integer is padded with zeros to this length, as in 00000

	// The section's condition, such as [>=1000]. operator is "" if it has none.
	operator string
	operand  float64
}

// A Format is the sections of a format that apply to numbers. It is empty for General.
type Format []Section

// GetBuiltIn returns Excel's built-in format id. An unknown id is a plain number.
func GetBuiltIn(id int) Format { return Format{{Style: classifyBuiltInFormat(id)}} }

// classifyBuiltInFormat returns the style of Excel's built-in format id, including the East Asian
// and Thai formats.
func classifyBuiltInFormat(id int) Style {
	switch id {
	case 9, 10, 67, 68:
		return Percent
	case 46, 79:
		return Duration
	case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56, 75, 76, 78, 80:
		return Time
	case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58, 71, 72, 73, 74, 77, 81:
		return Date
	}
	return Number
}

// Parse parses an Excel format code, such as yyyy-mm-dd or 0.0%;(0.0%);"-".
func Parse(code string) Format {
	const maxCodeBytes = 1024 // Excel allows 255 characters, and nfp takes quadratic time
	if len(code) > maxCodeBytes {
		return nil
	}
	var format Format
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(escapeLiterals(code)) {
		if section.Type != nfp.TokenSectionText {
			format = append(format, parseSection(section.Items))
		}
	}
	return format
}

var formatLiteral = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|[\\_*!].|\[[^\]]*\]`) })

// escapeLiterals rewrites the quoted text in code with a backslash before each character, because
// nfp gives digits, "%" and ";" their usual meaning even in quotes. It does the same for "!", the
// escape character of Chinese and Japanese Excel.
func escapeLiterals(code string) string {
	return formatLiteral().ReplaceAllStringFunc(code, func(literal string) string {
		switch literal[0] {
		case '!':
			return `\` + literal[1:]
		case '"':
			var escaped strings.Builder
			for _, character := range strings.Trim(literal, `"`) {
				escaped.WriteString(`\` + string(character))
			}
			return escaped.String()
		}
		return literal
	})
}

// parseSection interprets the tokens of one section.
func parseSection(tokens []nfp.Token) Section {
	section := Section{Style: classifySection(tokens)}
	if i := slices.IndexFunc(tokens, matchType(nfp.TokenTypeCondition)); i >= 0 && len(tokens[i].Parts) == 2 {
		section.operator = tokens[i].Parts[0].Token.TValue
		section.operand, _ = strconv.ParseFloat(tokens[i].Parts[1].Token.TValue, 64) // 0 if it is invalid
	}
	if section.Style == Number {
		section.Unit, section.Currency = findLiteralUnit(tokens)
	}
	isQuantity := matchType(nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder, nfp.TokenTypeDecimalPoint,
		nfp.TokenTypeThousandsSeparator, nfp.TokenTypeExponential)
	if section.Style == Number && !slices.ContainsFunc(tokens, isQuantity) {
		for _, token := range tokens {
			if token.TType == nfp.TokenTypeZeroPlaceHolder {
				section.MinDigits += len(token.TValue)
			}
		}
	}
	return section
}

// findLiteralUnit returns the unit that the literal text of tokens states, as in 0.00"万元" and
// 0" years", or else the currency, as in "£"0 and [$€-407]0. Either may be "".
func findLiteralUnit(tokens []nfp.Token) (unit, currency string) {
	var literal strings.Builder
	var taggedCurrency string
	for _, token := range tokens {
		if token.TType == nfp.TokenTypeLiteral {
			literal.WriteString(token.TValue)
		}
		for _, part := range token.Parts {
			if part.Token.TType == nfp.TokenSubTypeCurrencyString {
				taggedCurrency = part.Token.TValue
			}
		}
	}
	unit, ok := value.ParseStatedUnit(cmp.Or(strings.Trim(literal.String(), "-() "), taggedCurrency))
	switch {
	case !ok:
		return "", ""
	case value.GetMultiplierWord(unit) == "" && parseCurrency(unit).IsMoney():
		return "", unit
	}
	return unit, ""
}

func parseCurrency(text string) value.Unit {
	return value.ParseUnit(value.LocalizedText{strings.ToUpper(text)})
}

// ApplyMixedCurrencies makes the Currency of each section its Unit, if formats have more than one.
// A single currency is often a mere default of the spreadsheet, and so states nothing.
func ApplyMixedCurrencies(formats []Format) {
	var sections []*Section
	for _, format := range formats {
		for i := range format {
			if format[i].Currency != "" {
				sections = append(sections, &format[i])
			}
		}
	}
	differsFromFirst := func(section *Section) bool {
		relation, _ := parseCurrency(section.Currency).RelateTo(parseCurrency(sections[0].Currency))
		return relation != value.Identical
	}
	if !slices.ContainsFunc(sections, differsFromFirst) {
		return
	}
	for _, section := range sections {
		section.Unit = section.Currency
	}
}

// matchType returns a predicate that accepts a token of one of types.
func matchType(types ...string) func(nfp.Token) bool {
	return func(token nfp.Token) bool { return slices.Contains(types, token.TType) }
}

var isDigitPlaceholder = matchType(nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder)

// containsCharacter reports whether one of tokens has tokenType and contains one of the lowercase
// characters.
func containsCharacter(tokens []nfp.Token, tokenType, characters string) bool {
	return slices.ContainsFunc(tokens, func(token nfp.Token) bool {
		return token.TType == tokenType && strings.ContainsAny(strings.ToLower(token.TValue), characters)
	})
}

// classifySection returns the style of the section with tokens.
func classifySection(tokens []nfp.Token) Style {
	switch {
	case containsCharacter(tokens, nfp.TokenTypeElapsedDateTimes, "hms"):
		return Duration
	case displaysDigits(tokens):
		return classifyDigits(tokens)
	case containsCharacter(tokens, nfp.TokenTypeDateTimes, "yd"):
		return Date
	case containsCharacter(tokens, nfp.TokenTypeDateTimes, "hs"):
		return Time
	case containsCharacter(tokens, nfp.TokenTypeDateTimes, "ma"): // aaa is a weekday
		return Date
	}
	return Literal
}

// displaysDigits reports whether tokens display the number itself. The digits in ss.00 don't count.
func displaysDigits(tokens []nfp.Token) bool {
	for i, token := range tokens {
		isFractionOfSecond := i >= 2 && tokens[i-1].TValue == "." && containsCharacter(tokens[i-2:i-1], nfp.TokenTypeDateTimes, "s")
		if token.TType == nfp.TokenTypeGeneral || isDigitPlaceholder(token) && !isFractionOfSecond {
			return true
		}
	}
	return false
}

// classifyDigits returns the style of a section that displays the number itself.
func classifyDigits(tokens []nfp.Token) Style {
	switch {
	case slices.ContainsFunc(tokens, matchType(nfp.TokenTypePercent)):
		return Percent
	case hasTrailingComma(tokens), hasLiteralPoint(tokens):
		return Scaled
	case containsCharacter(tokens, nfp.TokenTypeLiteral, "%％"):
		return LiteralPercent
	}
	return Number
}

// hasTrailingComma reports whether no digit follows a comma in tokens, which then divides by 1,000.
func hasTrailingComma(tokens []nfp.Token) bool {
	for i, token := range tokens {
		isBeforeDigit := i+1 < len(tokens) && isDigitPlaceholder(tokens[i+1])
		if token.TType == nfp.TokenTypeThousandsSeparator && !isBeforeDigit {
			return true
		}
	}
	return false
}

// hasLiteralPoint reports whether the digits of tokens are separated by just one point that is
// literal text. 0\.0000 displays 250000 as 25.0000, in ten thousands.
func hasLiteralPoint(tokens []nfp.Token) bool {
	var separators, pending string
	isAfterDigit := false
	for _, token := range tokens {
		switch {
		case token.TType == nfp.TokenTypeDecimalPoint:
			return false
		case isDigitPlaceholder(token):
			separators += pending
			pending = ""
			isAfterDigit = true
		case token.TType == nfp.TokenTypeLiteral && isAfterDigit:
			pending += token.TValue
		}
	}
	return separators == "."
}

// ChooseSection returns the section that gives x its meaning. One that displays only text, as "-"
// does for zero, has the meaning of the first that displays more.
func (f Format) ChooseSection(x float64) Section {
	for i, section := range f {
		if !f.isSectionFor(i, x) {
			continue
		}
		if section.Style != Literal {
			return section
		}
		break
	}
	for _, section := range f {
		if section.Style != Literal {
			return section
		}
	}
	return Section{}
}

// isSectionFor reports whether section i displays x, if no earlier section does.
func (f Format) isSectionFor(i int, x float64) bool {
	operand := f[i].operand
	switch operator := f[i].operator; {
	case operator != "":
		return x < operand && strings.Contains(operator, "<") || x > operand && strings.Contains(operator, ">") ||
			x == operand && strings.Contains(operator, "=")
	case i == len(f)-1:
		return true
	case i == 0:
		return x > 0 || x == 0 && len(f) == 2
	}
	return x < 0
}
