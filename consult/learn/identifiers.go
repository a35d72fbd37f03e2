package learn

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/stat"

	"idss/kb/catalog"
	"idss/kb/method/model"
)

func compileLazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const (
	personWords = `customer|cust|client|applicant|borrower|patient|employee|member|user|person|student|passenger|contact|owner`
	recordWords = personWords + `|ticket|account|acct|loan|order|invoice|policy|claim|case|application|transaction|record|row|serial|card|ref|reference`
)

// Patterns for a header, in the form that splitHeader returns.
var (
	keyHeaderPattern     = compileLazily(`(^| )(id|no|nr|key|index)$|^id |号$`)
	recordHeaderPattern  = compileLazily(`^(id|uuid|guid|ticket|row|ref)$|(^| )(` + recordWords + `) ?(id|no|nr|num|number|ref|key)$|(客户|用户|订单|合同|工单|申请)编?号$|[账帐卡票单序]号$`)
	nameHeaderPattern    = compileLazily(`^(` + personWords + `|name|客户)$|(^| )((` + personWords + `|first|last|full|given|family) ?name|surname|forename)$|姓名|客户名称`)
	contactHeaderPattern = compileLazily(`(^| )(phone|telephone|tel|mobile|fax|passport|ssn|iban)( ?(no|nr|num|number))?$|(电话|手机|身份证|护照)(号码?)?$`)
	counterHeaderPattern = compileLazily(`^(case|record|obs|observation|sample|serial|seq|number|num|line|idx|rownames|unnamed 0|)$`)
	timeHeaderPattern    = compileLazily(`(^| )(t|time|timestamp|date|at|year|yr|quarter|month|week|day|hour|minute|second|period|step|age|trend)s?( |$)|[年月日周期天季时]`)
)

// Patterns for a cell.
var (
	emailPattern = compileLazily(`^[^@\s]+@[^@\s]+\.\pL{2,}$`)
	uuidPattern  = compileLazily(`(?i)^\{?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\}?$`)
	// phonePattern excludes a range such as 10000-20000.
	phonePattern      = compileLazily(`^(\+\d([ ().-]*\d){7,14}|\(?\d{2,5}[ ).-]+\d{3,4}[ .-]\d{3,4}|0\d{2,4}[ -]?\d{6,8})$`)
	longDigitsPattern = compileLazily(`(\d\D{0,2}){6}`)
)

var (
	camelCasePattern = compileLazily(`(\p{Ll})(\p{Lu})`)
	wordPattern      = compileLazily(`[\pL\pN]+`)
)

// splitHeader returns the words of header in lowercase, separated by spaces.
func splitHeader(header string) string {
	header = strings.ToLower(camelCasePattern().ReplaceAllString(header, "$1 $2"))
	return strings.Join(wordPattern().FindAllString(header, -1), " ")
}

const (
	// minIDValueCount is the least number of values from which their distribution shows an identifier.
	minIDValueCount = 10
	// maxCodeCount is the most distinct values of a code, such as a branch, that is kept however rarely
	// each occurs.
	maxCodeCount = 60
	// minPhoneNumber and minLongNumber are the least numbers that identify a person under a header such
	// as "phone", and under any header.
	minPhoneNumber, minLongNumber = 1e5, 1e9
)

// A columnProfile summarizes a column of categories or integers.
type columnProfile struct {
	model.Column
	header                    string // as splitHeader returns it
	valueCount, distinctCount int
	low, high                 float64
}

// newColumnProfile returns the profile of column. ok is false if it is empty or has a fraction.
func newColumnProfile(column model.Column) (p columnProfile, ok bool) {
	p = columnProfile{Column: column, header: splitHeader(column.Name), low: math.Inf(1), high: math.Inf(-1)}
	for _, x := range column.Values {
		if math.IsNaN(x) {
			continue
		}
		if x != math.Trunc(x) {
			return p, false
		}
		p.valueCount++
		p.low = min(p.low, x)
		p.high = max(p.high, x)
	}
	if p.valueCount == 0 {
		return p, false
	}
	p.distinctCount = p.countDistinctValues()
	return p, true
}

// countDistinctValues uses a bitmap if the range is small enough, and otherwise sorts.
func (p columnProfile) countDistinctValues() (count int) {
	const maxBitmapRatio = 64
	if p.high-p.low > maxBitmapRatio*float64(p.valueCount) {
		values := slices.DeleteFunc(slices.Clone(p.Values), math.IsNaN)
		slices.Sort(values)
		return len(slices.Compact(values))
	}
	isSeen := make([]bool, int(p.high-p.low)+1)
	for _, x := range p.Values {
		if !math.IsNaN(x) && !isSeen[int(x-p.low)] {
			isSeen[int(x-p.low)] = true
			count++
		}
	}
	return count
}

func (p columnProfile) isText() bool { return p.Levels != nil }

func (p columnProfile) isNearlyUnique() bool {
	return p.valueCount >= minIDValueCount && p.distinctCount*10 >= p.valueCount*9
}

// isConsecutive reports whether the column holds each integer in its range once.
func (p columnProfile) isConsecutive() bool {
	return p.isNearlyUnique() && p.distinctCount == p.valueCount && p.high-p.low+1 == float64(p.valueCount)
}

// isSparse reports whether there are more than maxCodeCount distinct values, with at most
// maxMeanRowCount rows for each.
func (p columnProfile) isSparse(maxMeanRowCount int) bool {
	return p.distinctCount > maxCodeCount && p.valueCount <= maxMeanRowCount*p.distinctCount
}

// hasLevelsMatching reports whether most categories match pattern.
func (p columnProfile) hasLevelsMatching(pattern *regexp.Regexp) bool {
	matchCount := 0
	for _, level := range p.Levels {
		if pattern.MatchString(level) {
			matchCount++
		}
	}
	return 2*matchCount > len(p.Levels)
}

// isPersonal reports whether the column holds names, e-mail addresses or phone numbers.
func (p columnProfile) isPersonal() bool {
	hasContactHeader := contactHeaderPattern().MatchString(p.header)
	if !p.isText() {
		return hasContactHeader && p.low >= minPhoneNumber
	}
	return p.hasLevelsMatching(emailPattern()) ||
		hasContactHeader && p.hasLevelsMatching(longDigitsPattern()) ||
		p.distinctCount >= minIDValueCount && (nameHeaderPattern().MatchString(p.header) || p.hasLevelsMatching(phonePattern()))
}

// isKey reports whether the column identifies records, of which each may have several rows.
func (p columnProfile) isKey() bool {
	hasKeyHeader := keyHeaderPattern().MatchString(p.header)
	switch {
	case p.isNearlyUnique() && (p.isText() || hasKeyHeader):
		return true
	case recordHeaderPattern().MatchString(p.header) && p.distinctCount > 2*minIDValueCount:
		return true
	case hasKeyHeader && !strings.HasSuffix(p.header, "index") && p.isSparse(10):
		return true
	case p.isText():
		isMostlyUnique := p.distinctCount > 2*minIDValueCount && p.distinctCount*4 >= p.valueCount*3
		return isMostlyUnique || p.isSparse(5) || p.hasLevelsMatching(uuidPattern())
	}
	return false
}

// hasFixedWidthDigits reports whether the column holds many long numbers with one digit count, as phone
// and account numbers have. An amount of that size usually varies in length, or is rounded.
func (p columnProfile) hasFixedWidthDigits() bool {
	return p.low >= minLongNumber && math.Floor(math.Log10(p.low)) == math.Floor(math.Log10(p.high)) && p.distinctCount > 2*minIDValueCount &&
		slices.ContainsFunc(p.Values, func(x float64) bool { return math.Mod(x, 10) > 0 })
}

// isAccountNumber reports whether the column's numbers look like account numbers, whatever its header.
func (p columnProfile) isAccountNumber() bool {
	return !p.isText() && p.hasFixedWidthDigits() && !timeHeaderPattern().MatchString(p.header)
}

// isTime reports whether the column's header or range is that of a time.
func (p columnProfile) isTime() bool {
	const minYear, maxYear = 1700, 2200
	return timeHeaderPattern().MatchString(p.header) || p.low >= minYear && p.high <= maxYear
}

// detectIdentifier returns the finding for an input that identifies rows or people, or the zero
// finding. Consecutive integers are kept if they are times, or if target, which may be nil, follows them.
func detectIdentifier(column model.Column, target *model.Column) finding {
	p, ok := newColumnProfile(column)
	switch {
	case !ok:
		return finding{}
	case p.isKey():
		return finding{reason: catalog.ExcludedID}
	case p.isPersonal():
		return finding{reason: catalog.ExcludedPersonal}
	case p.isAccountNumber() && target != nil && isCorrelated(column, *target):
		return finding{warning: catalog.SuspectedID}
	case p.isAccountNumber():
		return finding{reason: catalog.ExcludedID}
	case !p.isConsecutive():
		return finding{}
	case counterHeaderPattern().MatchString(p.header):
		return finding{reason: catalog.ExcludedID}
	case p.isTime():
		return finding{}
	case target != nil && isCorrelated(column, *target):
		return finding{warning: catalog.SuspectedRowNumber}
	}
	return finding{reason: catalog.ExcludedID}
}

// isCorrelated reports whether the correlation of two columns is over three standard errors.
func isCorrelated(column, target model.Column) bool {
	xs, ys := listCompletePairs(column, target)
	return len(xs) > 2 && math.Abs(stat.Correlation(xs, ys, nil))*math.Sqrt(float64(len(xs))) > 3
}

// hasIdentifierHeader reports whether name is the header of a record's key or of contact details.
func hasIdentifierHeader(name string) bool {
	header := splitHeader(name)
	return recordHeaderPattern().MatchString(header) || contactHeaderPattern().MatchString(header)
}

// isIDTarget reports whether target only identifies rows: nearly unique text, nearly unique integers
// under a header like "customer_id", or consecutive integers.
func isIDTarget(target model.Column) bool {
	p, ok := newColumnProfile(target)
	return ok && p.isNearlyUnique() && (p.isText() || keyHeaderPattern().MatchString(p.header) || p.isConsecutive())
}
