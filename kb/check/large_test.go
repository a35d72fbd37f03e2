package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/randbase"
)

const columnSize = 24

// A tableRow holds the closed range of each of three columns, and a conclusion.
type tableRow struct {
	low, high  [3]int
	conclusion int
}

func (r tableRow) containsPoint(point [3]int) bool {
	for column, x := range point {
		if x < r.low[column] || x > r.high[column] {
			return false
		}
	}
	return true
}

// generateTable returns random rows, and a base that has row n of them on line 10 + n, from 1.
func generateTable(random *rand.Rand, hitPolicy string) (rows []tableRow, toml string) {
	toml = fmt.Sprintf(`goals = ["v"]
		facts.v = { type = "number", combine = %q }
		facts.x = { ask = "x?", type = "integer", min = 0, max = %d }
		facts.y = { ask = "y?", type = "integer", min = 0, max = %[2]d }
		facts.q = { ask = "q?", type = "integer", min = -1, max = %d }
		facts.z.formula = "q + 1"
		[tables.t]
		then = ["v"]
		rows = """
		x | y | z | v`+"\n", hitPolicy, columnSize-1, columnSize-2)
	maxWidth := 4 + random.IntN(2*columnSize)
	for range 300 {
		row := tableRow{conclusion: random.IntN(2)}
		for column := range row.low {
			row.low[column] = max(0, random.IntN(columnSize+4)-4)
			row.high[column] = row.low[column] + random.IntN(maxWidth)
			toml += fmt.Sprintf("[%d..%d] | ", row.low[column], row.high[column])
		}
		toml += fmt.Sprintln(row.conclusion)
		rows = append(rows, row)
	}
	return rows, toml + `"""`
}

// enumerateFindings returns the expected findings for the result of generateTable, by line.
func enumerateFindings(rows []tableRow, isUnique bool) (findings []string) {
	fires, overlaps, hasGap := map[int]bool{}, map[int]bool{}, false
	for n := range columnSize * columnSize * columnSize {
		point := [3]int{n % columnSize, n / columnSize % columnSize, n / columnSize / columnSize}
		var isConcluded [2]bool
		for index, row := range rows {
			if row.containsPoint(point) {
				fires[index] = fires[index] || isConcluded == [2]bool{}
				overlaps[index] = overlaps[index] || isConcluded[1-row.conclusion]
				isConcluded[row.conclusion] = true
			}
		}
		hasGap = hasGap || isConcluded == [2]bool{}
	}
	if hasGap {
		findings = append(findings, "base.toml:2 gap")
	}
	for index := range rows {
		if isUnique && overlaps[index] {
			findings = append(findings, fmt.Sprintf("base.toml:%d overlap", 11+index))
		} else if !fires[index] {
			findings = append(findings, fmt.Sprintf("base.toml:%d shadowed", 11+index))
		}
	}
	return findings
}

// listFindings returns the position and kind of each finding for the base toml.
func listFindings(t *testing.T, toml string) (findings []string) {
	t.Helper()
	for _, finding := range mustAnalyze(t, infer.Compile(randbase.MustLoad(t, toml))) {
		findings = append(findings, fmt.Sprintf("%s %s", finding.Span, finding.Kind))
	}
	return findings
}

func TestOverlappingRowsMatchEnumeration(t *testing.T) {
	for seed := range randbase.GetSeedCount(6) {
		isUnique := seed%2 == 1
		rows, toml := generateTable(rand.New(rand.NewPCG(uint64(seed), 1)), []string{"first", "unique"}[seed%2])
		actual := slices.DeleteFunc(listFindings(t, toml), func(finding string) bool {
			return strings.HasSuffix(finding, string(check.NeverAsked)) // every case may be a conflict
		})
		if expected := enumerateFindings(rows, isUnique); !slices.Equal(actual, expected) {
			t.Errorf("Analyze(seed %d) = %q, expected %q", seed, actual, expected)
		}
	}
}

func TestWideProductHasNoInconclusiveFinding(t *testing.T) {
	var product, facts strings.Builder
	for i := range 40 {
		fmt.Fprintf(&product, " * f%d", i)
		fmt.Fprintf(&facts, "facts.q%d = { ask = 'q?', type = 'bool' }\nfacts.f%[1]d.formula = 'if q%[1]d then 1.05 else 0.95'\n", i)
	}
	actual := listFindings(t, fmt.Sprintf(`goals = ["band"]
		facts.moot = { ask = "Moot?", type = "bool" }
		facts.premium.formula = "if(moot, 100, 100)%s"
		facts.band = { choices = ["low", "middle", "high"], else = "high" }
		rules.low = { if = "premium < 200", then.band = "low" }
		rules.middle = { if = "premium < 300", then.band = "middle" }
		%s`, &product, &facts))
	if expected := []string{"base.toml:2 " + string(check.NeverAsked)}; !slices.Equal(actual, expected) {
		t.Errorf("Analyze() = %q, expected %q", actual, expected)
	}
}

// The first condition has more boxes than the limit for one condition, so its geometry is approximate.
func TestLargeDisjunctiveFormKeepsFindingsExact(t *testing.T) {
	var facts strings.Builder
	var clauses, specialCase []string
	for i := range 8 {
		fmt.Fprintf(&facts, "facts.a%d = { ask = 'a?', type = 'bool' }\nfacts.b%[1]d = { ask = 'b?', type = 'bool' }\n", i)
		clauses = append(clauses, fmt.Sprintf("(a%d or b%[1]d)", i))
		specialCase = append(specialCase, fmt.Sprintf("b%d and not a%[1]d", i))
	}
	actual := listFindings(t, fmt.Sprintf(`goals = ["v"]
		facts.v.type = "number"
		rules.all = { if = %q, then.v = 1 }
		rules.implied = { if = %q, then.v = 2 }
		rules.last_clause_fails = { if = "not (a7 or b7)", then.v = 3 }
		%s`, strings.Join(clauses, " and "), strings.Join(specialCase, " and "), &facts))
	if expected := []string{"base.toml:2 gap", "base.toml:4 shadowed"}; !slices.Equal(actual, expected) {
		t.Errorf("Analyze() = %q, expected %q", actual, expected)
	}
}

// Each band needs most of the answers, so a quick search does not reach it.
func TestEachBandOfLongScoreIsReached(t *testing.T) {
	var score, facts strings.Builder
	for i := range 150 {
		fmt.Fprintf(&score, " + f%d", i)
		fmt.Fprintf(&facts, "facts.q%d = { ask = 'q?', type = 'bool' }\nfacts.f%[1]d.formula = 'if q%[1]d then 3 else 1'\n", i)
	}
	actual := listFindings(t, fmt.Sprintf(`goals = ["band"]
		facts.score.formula = "0%s"
		facts.band = { choices = ["low", "middle", "high"], else = "high" }
		rules.low = { if = "score < 250", then.band = "low" }
		rules.middle = { if = "score < 350", then.band = "middle" }
		%s`, &score, &facts))
	if actual != nil {
		t.Errorf("Analyze() = %q, expected no findings", actual)
	}
}
