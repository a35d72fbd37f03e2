package highs

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"idss/kb/catalog"
	"idss/kb/method/linear"
	"idss/kb/method/simplex"
)

var (
	statusPattern = regexp.MustCompile(`^Model status\s+([^\r\n]+)`)
	boundPattern  = regexp.MustCompile(`(?m)^\s*Dual bound\s+(\S+)`)
)

var errBadOutput = catalog.NewError(catalog.HighsBadOutput)

// readHint reads the answer that HiGHS left in directory. The hint is nil if HiGHS found the program
// unbounded, or a continuous one infeasible, which package linear proves for itself.
func readHint(directory, log string, program *linear.Program) (*linear.Hint, error) {
	solution, err := os.ReadFile(filepath.Join(directory, solutionFile))
	if err != nil {
		return nil, err
	}
	match := statusPattern.FindSubmatch(solution)
	if match == nil {
		return nil, errBadOutput
	}
	status, hasIntegers := string(match[1]), program.CountIntegers() > 0
	switch {
	case strings.Contains(strings.ToLower(status), "unbounded"), status != "Optimal" && !hasIntegers:
		return nil, nil
	case status == "Infeasible":
		return &linear.Hint{IsInfeasible: true}, nil
	case !hasIntegers:
		return readBasis(filepath.Join(directory, basisFile), program)
	}
	hint := &linear.Hint{IsOptimal: status == "Optimal", Bound: math.NaN(), Values: readSection(string(solution), "Columns")}
	if match := boundPattern.FindStringSubmatch(log); match != nil {
		hint.Bound, err = strconv.ParseFloat(match[1], 64)
	}
	if err != nil || math.IsNaN(hint.Bound) || len(hint.Values) != len(program.Columns) && (hint.IsOptimal || hint.Values != nil) {
		return nil, errBadOutput
	}
	return hint, nil
}

// positionsByCode maps the codes of a basis file.
var positionsByCode = map[float64]simplex.Position{0: simplex.AtLower, 1: simplex.Basic, 2: simplex.AtUpper, 3: simplex.AtZero, 4: simplex.AtLower}

func readBasis(path string, program *linear.Program) (*linear.Hint, error) {
	basis, err := os.ReadFile(path)
	if err != nil {
		return nil, errBadOutput
	}
	hint, basicCount := &linear.Hint{}, 0
	for _, code := range append(readSection(string(basis), "Columns"), readSection(string(basis), "Rows")...) {
		hint.Positions = append(hint.Positions, positionsByCode[code])
		if positionsByCode[code] == simplex.Basic {
			basicCount++
		}
	}
	if len(hint.Positions) != len(program.Columns)+len(program.Rows) || basicCount != len(program.Rows) {
		return nil, errBadOutput
	}
	return hint, nil
}

// readSection returns the numbers under the first heading "# name COUNT" of text, without their names.
func readSection(text, name string) (numbers []float64) {
	_, rest, _ := strings.Cut(text, "# "+name)
	_, rest, _ = strings.Cut(rest, "\n")
	body, _, _ := strings.Cut(rest, "#")
	for field := range strings.FieldsSeq(body) {
		if x, err := strconv.ParseFloat(field, 64); err == nil && !math.IsNaN(x) {
			numbers = append(numbers, x)
		}
	}
	return numbers
}
