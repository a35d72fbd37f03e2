package learn

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/method/model"
)

// A column leaks if it is derived from the target. One that merely determines the target may be the
// rule that the user hopes to learn, so it gets a warning, unless its header also suggests a leak.
var (
	targetCopy    = finding{reason: catalog.ExcludedTargetCopy, warning: catalog.SuspectedLeak}
	suspectedLeak = finding{warning: catalog.SuspectedLeak}
)

const (
	// minLeakRowCount is the least number of rows in which an exact relation is unlikely to be chance.
	minLeakRowCount = 20
	// maxNumericCodeCount is the most distinct numbers that are compared as categories.
	maxNumericCodeCount = 20
	// maxCopyErrorRatio and maxSuspectErrorRatio limit the errors of predicting a class from one column,
	// as a fraction of the errors of a constant prediction.
	maxCopyErrorRatio, maxSuspectErrorRatio = 0.02, 0.05
	// maxCopyResidual and maxSuspectResidual limit 1 - r² between a column and a numeric target.
	maxCopyResidual, maxSuspectResidual = 1e-7, 1e-4
)

var outcomeHeaderPattern = compileLazily(`(^| )(outcome|result|label|target|verdict|decision|final)( |$)|^((loan|final) )?status$|结果|结论`)

// detectLeak returns the finding for an input that leaks target, or the zero finding. isOrdered is
// true if the classes of target are ascending numbers. linearCopy is the finding for an exact linear
// function of target.
func detectLeak(column, target model.Column, isOrdered bool, linearCopy finding) finding {
	if target.Levels != nil && isFilledForOneClass(column, target) {
		return finding{reason: catalog.ExcludedSingleClass, warning: catalog.SuspectedLeak}
	}
	xs, ys := listCompletePairs(column, target)
	if len(xs) < minLeakRowCount {
		return finding{}
	}
	codes, codeCount := encodeCategories(xs, len(column.Levels))
	var result finding
	switch {
	case target.Levels != nil && codes != nil:
		result = compareCategories(codes, codeCount, ys, len(target.Levels))
	case column.Levels == nil && target.Levels != nil && separatesClasses(xs, ys, len(target.Levels)):
		result = suspectedLeak
	case column.Levels == nil && target.Levels == nil:
		result = compareNumbers(xs, ys, linearCopy)
	}
	if codes != nil && (target.Levels == nil || isOrdered) {
		result = cmp.Or(detectBinnedTarget(codes, codeCount, ys, isOrdered), result)
	}
	if result == suspectedLeak && suggestsLeak(column.Name, target.Name) {
		return targetCopy
	}
	return result
}

// suggestsLeak reports whether the header name contains targetName, or a word such as "result".
func suggestsLeak(name, targetName string) bool {
	header, targetHeader := splitHeader(name), splitHeader(targetName)
	const minSubstringBytes = 5
	return outcomeHeaderPattern().MatchString(header) || strings.Contains(" "+header+" ", " "+targetHeader+" ") ||
		len(targetHeader) >= minSubstringBytes && strings.Contains(header, targetHeader)
}

// listCompletePairs returns the values of column and target in the rows that have both. The results
// must not be modified.
func listCompletePairs(column, target model.Column) (xs, ys []float64) {
	if !slices.ContainsFunc(column.Values, math.IsNaN) && !slices.ContainsFunc(target.Values, math.IsNaN) {
		return column.Values, target.Values
	}
	xs, ys = make([]float64, 0, len(column.Values)), make([]float64, 0, len(column.Values))
	for row, x := range column.Values {
		if y := target.Values[row]; !math.IsNaN(x) && !math.IsNaN(y) {
			xs = append(xs, x)
			ys = append(ys, y)
		}
	}
	return xs, ys
}

// encodeCategories returns xs as indexes below codeCount. levelCount is 0 if xs holds numbers, and then
// codes is nil if they have more than maxNumericCodeCount distinct values.
func encodeCategories(xs []float64, levelCount int) (codes []float64, codeCount int) {
	if levelCount > 0 {
		return xs, levelCount
	}
	var distinct []float64
	for _, x := range xs {
		index := slices.Index(distinct, x)
		if index < 0 {
			index = len(distinct)
			distinct = append(distinct, x)
		}
		if len(distinct) > maxNumericCodeCount {
			return nil, 0
		}
		codes = append(codes, float64(index))
	}
	return codes, len(distinct)
}

// isFilledForOneClass reports whether column has values for a fair share of one class and almost none
// of the other rows, in a way that chance does not explain.
func isFilledForOneClass(column, target model.Column) bool {
	const minFilledShare, maxChance = 0.25, 1e-6
	isMarker := make([]bool, len(column.Levels))
	for index, level := range column.Levels {
		isMarker[index] = data.IsMissingMarker(level)
	}
	rowCounts, filledCounts := make([]float64, len(target.Levels)), make([]float64, len(target.Levels))
	var rowCount, filledCount float64
	for row, y := range target.Values {
		if math.IsNaN(y) {
			continue
		}
		rowCounts[int(y)]++
		rowCount++
		if x := column.Values[row]; !math.IsNaN(x) && (column.Levels == nil || !isMarker[int(x)]) {
			filledCounts[int(y)]++
			filledCount++
		}
	}
	class := slices.Index(filledCounts, slices.Max(filledCounts))
	share, otherShare := filledCounts[class]/rowCounts[class], (filledCount-filledCounts[class])/(rowCount-rowCounts[class])
	return share >= minFilledShare && otherShare <= maxCopyErrorRatio*share && math.Pow(rowCounts[class]/rowCount, filledCounts[class]) < maxChance
}

// compareCategories returns targetCopy if codes and classes correspond one to one, and suspectedLeak
// if codes only determine classes.
func compareCategories(codes []float64, codeCount int, classes []float64, classCount int) finding {
	counts, classTotals := make([]int, codeCount*classCount), make([]int, classCount)
	for row, code := range codes {
		counts[int(code)*classCount+int(classes[row])]++
		classTotals[int(classes[row])]++
	}
	errorCount, unmatchedCount, matchedCounts := len(codes), len(codes), make([]int, classCount)
	for codeCounts := range slices.Chunk(counts, classCount) {
		count := slices.Max(codeCounts)
		class := slices.Index(codeCounts, count)
		errorCount -= count
		matchedCounts[class] = max(matchedCounts[class], count)
	}
	for _, count := range matchedCounts {
		unmatchedCount -= count
	}
	switch baselineErrorCount := float64(len(codes) - slices.Max(classTotals)); {
	case baselineErrorCount < minLeakRowCount/4 || 4*codeCount > len(codes):
		return finding{}
	case float64(unmatchedCount) <= maxCopyErrorRatio*baselineErrorCount:
		return targetCopy
	case float64(errorCount) <= maxSuspectErrorRatio*baselineErrorCount:
		return suspectedLeak
	}
	return finding{}
}

// compareNumbers returns linearCopy if xs is a linear function of ys, and suspectedLeak if it nearly is.
func compareNumbers(xs, ys []float64, linearCopy finding) finding {
	correlation := stat.Correlation(xs, ys, nil)
	switch residual := 1 - correlation*correlation; {
	case residual <= maxCopyResidual:
		return linearCopy
	case residual <= maxSuspectResidual:
		return suspectedLeak
	}
	return finding{}
}

// A valueRange is the closed interval that holds a group's values.
type valueRange struct{ low, high float64 }

// listDisjointRanges returns the ascending ranges of values in each nonempty group, where groups holds
// indexes below groupCount. It returns nil if two ranges overlap.
func listDisjointRanges(values, groups []float64, groupCount int) []valueRange {
	ranges := slices.Repeat([]valueRange{{math.Inf(1), math.Inf(-1)}}, groupCount)
	for row, x := range values {
		r := &ranges[int(groups[row])]
		if x < r.low {
			r.low = x
		}
		if x > r.high {
			r.high = x
		}
	}
	ranges = slices.DeleteFunc(ranges, func(r valueRange) bool { return r.low > r.high })
	slices.SortFunc(ranges, func(a, b valueRange) int { return cmp.Compare(a.low, b.low) })
	for i := 1; i < len(ranges); i++ {
		if ranges[i].low <= ranges[i-1].high {
			return nil
		}
	}
	return ranges
}

// separatesClasses reports whether thresholds on xs give every one of classes.
func separatesClasses(xs, classes []float64, classCount int) bool {
	return len(listDisjointRanges(xs, classes, classCount)) > 1
}

// detectBinnedTarget returns targetCopy if codes are ranges of the numbers ys. Unless isOrdered is true,
// as it is for class indexes, the ranges must adjoin: a wide gap suggests that the category is a cause of
// ys. It returns suspectedLeak if only some of them adjoin.
func detectBinnedTarget(codes []float64, codeCount int, ys []float64, isOrdered bool) finding {
	const maxGapRatio = 0.25
	ranges := listDisjointRanges(ys, codes, codeCount)
	if len(ranges) < 2 || 4*len(ranges) > len(ys) {
		return finding{}
	}
	adjoiningCount := 0
	for i := 1; i < len(ranges); i++ {
		lower, upper := ranges[i-1], ranges[i]
		width := min(lower.high-lower.low, upper.high-upper.low)
		if isOrdered && width > 0 || upper.low-lower.high <= maxGapRatio*width {
			adjoiningCount++
		}
	}
	switch {
	case adjoiningCount == 0:
		return finding{}
	case isOrdered || adjoiningCount == len(ranges)-1:
		return targetCopy
	}
	return suspectedLeak
}
