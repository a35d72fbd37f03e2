package data

import (
	"encoding/json/jsontext"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// moneyOID is the type of money, for which pgtype has no constant.
const moneyOID = 790

// A cellConverter converts a PostgreSQL value, as text in the formats that beginScript sets, to a cell.
type cellConverter func(text string) (Kind, string)

// getScalarConverter returns the converter for a common built-in type, or nil.
func getScalarConverter(typeID uint32, moneyScale int) cellConverter {
	switch typeID {
	case pgtype.TextOID, pgtype.VarcharOID, pgtype.BPCharOID, pgtype.UUIDOID:
		return convertText
	case pgtype.TimestamptzOID: // it keeps its offset, and so the date that it has in the session's time zone
		return convertText
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.NumericOID, pgtype.Float4OID, pgtype.Float8OID:
		return convertNumber
	case moneyOID:
		return func(text string) (Kind, string) { return Number, convertMoney(text, moneyScale) }
	case pgtype.BoolOID:
		return convertBool
	case pgtype.DateOID, pgtype.TimestampOID:
		return convertDate
	case pgtype.IntervalOID:
		return convertInterval
	case pgtype.JSONOID, pgtype.JSONBOID:
		return convertJSON
	}
	return nil
}

func convertText(text string) (Kind, string) { return Text, text }

func convertNumber(text string) (Kind, string) {
	if text == "NaN" || strings.HasSuffix(text, "Infinity") {
		return Text, text
	}
	return Number, text
}

func convertBool(text string) (Kind, string) {
	if text == "t" {
		return Bool, "true"
	}
	return Bool, "false"
}

// convertMoney returns the number in text, which has the symbols of any locale and always has scale
// decimal places: "-1.234,50 €" and "($1,234.50)" are -1234.50.
func convertMoney(text string, scale int) string {
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
	if pointIndex := len(digits) - scale; scale > 0 && pointIndex > 0 {
		digits = digits[:pointIndex] + "." + digits[pointIndex:]
	}
	if strings.ContainsAny(text, "-−(") {
		return "-" + digits
	}
	return digits
}

// convertDate converts a date or a timestamp without a zone. Infinity, and a year outside 1 to 9999,
// stay text.
func convertDate(text string) (Kind, string) {
	if strings.IndexByte(text, '-') != len("2006") || strings.HasSuffix(text, "BC") {
		return Text, text
	}
	return Date, strings.Replace(text, " ", "T", 1)
}

// convertInterval writes an interval as months, days or a duration such as 45:00:00, all of which a
// fact converts to its unit. A month has no fixed length, so a mixture of it with days is unchanged.
func convertInterval(text string) (Kind, string) {
	var interval pgtype.Interval
	err := interval.Scan(text)
	switch {
	case err != nil, interval.Months != 0 && (interval.Days != 0 || interval.Microseconds != 0):
		return Text, text
	case interval == pgtype.Interval{Valid: true}: // zero in every unit
		return Number, "0"
	case interval.Months != 0:
		return Text, fmt.Sprintf("%d months", interval.Months)
	case interval.Days != 0 && interval.Microseconds == 0:
		return Text, fmt.Sprintf("%d days", interval.Days)
	case interval.Days == 0, max(interval.Days, -interval.Days) > maxIntervalDays:
		return Text, text
	}
	return Text, formatMicroseconds(int64(interval.Days)*24*time.Hour.Microseconds() + interval.Microseconds)
}

// maxIntervalDays keeps the microseconds of an interval's days far within an int64.
const maxIntervalDays = 1_000_000

// formatMicroseconds writes a duration as hours, minutes and seconds.
func formatMicroseconds(microseconds int64) string {
	if microseconds < 0 {
		return "-" + formatMicroseconds(-microseconds)
	}
	perHour := time.Hour.Microseconds()
	return fmt.Sprintf("%02d:%s", microseconds/perHour, time.UnixMicro(microseconds%perHour).UTC().Format("04:05.999999"))
}

// convertJSON converts a JSON scalar to a cell of its own kind, and puts any other value on one line.
func convertJSON(text string) (Kind, string) {
	document := jsontext.Value(text)
	if document.Compact() != nil {
		return Text, text
	}
	switch document.Kind() {
	case 'n':
		return Empty, ""
	case 't', 'f':
		return Bool, string(document)
	case '0':
		return Number, string(document)
	case '"':
		unquoted, _ := jsontext.AppendUnquote(nil, document) // it replaces an unpaired surrogate
		return Text, string(unquoted)
	}
	return JSON, string(document)
}

// arrayToken matches a brace, a comma, or a quoted or bare element of an array.
var arrayToken = lazyRegexp(`[{},]|"(?s:[^"\\]|\\.)*"|[^{},]+`)

var arrayUnescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// convertArray converts an array such as {1,NULL} or [0:1]={a,"b c"} to JSON.
func convertArray(text string, convertElement cellConverter) string {
	var converted []byte
	for _, token := range arrayToken().FindAllString(text[strings.IndexByte(text, '{'):], -1) {
		switch token {
		case "{":
			converted = append(converted, '[')
		case "}":
			converted = append(converted, ']')
		case ",":
			converted = append(converted, ',')
		case "NULL":
			converted = append(converted, "null"...)
		default:
			converted = appendArrayElement(converted, token, convertElement)
		}
	}
	return string(converted)
}

func appendArrayElement(converted []byte, token string, convertElement cellConverter) []byte {
	if token[0] == '"' {
		token = arrayUnescaper.Replace(token[1 : len(token)-1])
	}
	kind, text := convertElement(token)
	switch kind {
	case Empty:
		return append(converted, "null"...)
	case Number, Bool, JSON:
		return append(converted, text...)
	}
	converted, _ = jsontext.AppendQuote(converted, text) // the server sends valid UTF-8
	return converted
}
