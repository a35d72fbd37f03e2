package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb/method/model"
	"idss/kb/method/scorecard"
)

// getRisk is the true probability of "bad" in generateLoanCSV: monotone in debt and U-shaped in age.
func getRisk(debt, age float64) float64 {
	return 1 / (1 + math.Exp(3.5-2.5*debt-(age-45)*(age-45)/400))
}

func generateLoanCSV(rowCount int) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("debt,age,noise,outcome\n")
	for range rowCount {
		debt, age, outcome := rng.Float64(), float64(20+rng.IntN(51)), "good"
		if rng.Float64() < getRisk(debt, age) {
			outcome = "bad"
		}
		fmt.Fprintf(&text, "%.3f,%v,%.3f,%s\n", debt, age, rng.NormFloat64(), outcome)
	}
	return text.String()
}

func learnFromText(t *testing.T, text, target string, method model.Method) (*TrainingPlan, *model.Model) {
	t.Helper()
	file := writeFile(t, filepath.Join(t.TempDir(), "past.csv"), text)
	return learnBase(t, Request{File: file, Target: target, Method: method, Output: filepath.Join(t.TempDir(), "mine.toml")})
}

func TestScorecardIsMonotoneOnlyWhereTheDataIs(t *testing.T) {
	_, m := learnFromText(t, generateLoanCSV(8000), "outcome", model.Scorecard)
	pointsByInput := map[int][]int{}
	for _, attribute := range m.GetScorecard().Attributes {
		for _, bin := range attribute.Bins {
			pointsByInput[attribute.Input] = append(pointsByInput[attribute.Input], -bin.Points)
		}
	}
	debt, age, noise := pointsByInput[0], pointsByInput[1], slices.Concat(pointsByInput[2], []int{0})
	if !slices.IsSorted(debt) || math.Abs(float64(debt[len(debt)-1])-2.3*scorecard.PointsToDouble/math.Ln2) > 15 {
		t.Errorf("debt loses the points %v, expected them to rise to about 66", debt)
	}
	if age[0] < 25 || age[len(age)-1] < 25 {
		t.Errorf("age loses the points %v, expected at least 25 at both ends", age)
	}
	if slices.Max(noise) > 12 {
		t.Errorf("noise loses the points %v, expected at most 12", noise)
	}
}

func TestProbabilityGoalIsCalibratedForEveryMethod(t *testing.T) {
	const caseCount = 400
	for _, method := range model.ListMethods() {
		if method == model.Linear || method.IsClustering() {
			continue
		}
		plan, _ := learnFromText(t, generateLoanCSV(3000), "outcome", method)
		program := openProgram(t, plan.request.Output, "")
		rng := rand.New(rand.NewPCG(3, 4))
		var meanError, meanSquaredError float64
		for range caseCount {
			debt, age := float64(rng.IntN(1000))/1000, float64(20+rng.IntN(51))
			sess := session.New(program, session.Unattended)
			for name, x := range map[string]float64{"debt": debt, "age": age, "noise": 0} {
				if validationErr := sess.SetFromFlag(name, fmt.Sprint(x)); validationErr != nil {
					t.Fatal(validationErr)
				}
			}
			difference := sess.Outcome().Goals[1].Verdict.Value.Float64() - getRisk(debt, age)
			meanError += difference / caseCount
			meanSquaredError += difference * difference / caseCount
		}
		if !(math.Abs(meanError) < 0.04 && math.Sqrt(meanSquaredError) < 0.15) {
			t.Errorf("%s: probability has the mean error %.3f and RMS error %.3f, expected below 0.04 and 0.15", method, meanError, math.Sqrt(meanSquaredError))
		}
	}
}

func TestLinearFormulaRecoversExactCoefficients(t *testing.T) {
	text := "area,double_area,zone,price\n"
	for i := range 40 {
		area, zone := 30+i*i%47, i%3/2
		text += fmt.Sprintf("%d,%d,%s,%d\n", area, 2*area, []string{"inner", "outer"}[zone], 500+12*area-100*zone)
	}
	plan, _ := learnFromText(t, text, "price", model.Linear)
	base, err := os.ReadFile(plan.request.Output)
	if expected := `formula = "500 + 12 * area + zone_effect"`; err != nil || !strings.Contains(string(base), expected) || !strings.Contains(string(base), "-100 ") {
		t.Errorf("the base is %s (error: %v), expected %s and an effect of -100", base, err, expected)
	}
}

func TestLongleyHasItsCertifiedCoefficients(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(os.Getenv("IDSS_REFERENCE_DATA"), "longley.csv"))
	if err != nil {
		t.Skip("longley.csv is not in IDSS_REFERENCE_DATA")
	}
	_, m := learnFromText(t, string(text), "TOTEMP", model.Linear)
	actual := []float64{m.GetLinearModel().Intercept}
	for _, term := range m.GetLinearModel().Terms {
		actual = append(actual, term.Slope)
	}
	expected := []float64{-3482258.63459582, 15.0618722713733, -0.0358191792925910, -2.02022980381683, -1.03322686717359, -0.0511041056535807, 1829.15146461355}
	if !slices.EqualFunc(actual, expected, func(a, b float64) bool { return math.Abs(a/b-1) < 1e-10 }) {
		t.Errorf("the coefficients are %v, expected %v", actual, expected)
	}
}

func TestBadClassGetsTheProbability(t *testing.T) {
	for _, test := range []struct{ common, rare, requested, expected string }{
		{"late", "prompt", "", "prompt"},
		{"late", "prompt", "Late", "late"},
		{"bad", "good", "", "bad"},
		{"yes", "no", "true", "yes"},
	} {
		text := "debt,state\n"
		for debt := range 100 {
			text += fmt.Sprintf("%d,%s\n", debt, []string{test.rare, test.common}[min(debt/40, 1)])
		}
		request := newFileRequest(t, "state", text)
		request.Method, request.BadClass = model.Scorecard, test.requested
		_, trained := learnBase(t, request)
		if actual := trained.Target.Levels[trained.Target.FindPositiveClass()]; actual != test.expected {
			t.Errorf("the bad class of %v = %q, expected %q", test, actual, test.expected)
		}
	}
}

func TestScorecardRejectsBalancedClassesWithoutBadClass(t *testing.T) {
	for _, test := range []struct {
		method                 model.Method
		lateCount              int
		requested, expectedBad string // expectedBad is "" for an error
	}{
		{model.Scorecard, 45, "", "late"},
		{model.Scorecard, 46, "", ""},
		{model.Scorecard, 50, "", ""},
		{model.Scorecard, 54, "", ""},
		{model.Scorecard, 54, "late", "late"},
		{model.Tree, 49, "", "late"},
		{model.Tree, 51, "", "prompt"},
	} {
		text := "debt,state\n"
		for debt := range 100 {
			text += fmt.Sprintf("%d,%s\n", debt%30, []string{"late", "prompt"}[min(debt/test.lateCount, 1)])
		}
		request := newFileRequest(t, "state", text)
		request.Method, request.BadClass = test.method, test.requested
		plan, err := NewTrainingPlan(t.Context(), request)
		if test.expectedBad == "" {
			if message := fmt.Sprint(err); !strings.Contains(message, "--bad late") || !strings.Contains(message, "--bad prompt") {
				t.Errorf("NewTrainingPlan(%v) = %v, expected an error with both values of --bad", test, err)
			}
		} else if err != nil || plan.Data.Target.PositiveLevel != test.expectedBad {
			t.Errorf("NewTrainingPlan(%v) = %q, %v, expected the bad class %q", test, plan.Data.Target.PositiveLevel, err, test.expectedBad)
		}
	}
}

func TestLinearKeepsAnExactCause(t *testing.T) {
	text := "celsius,noise,fahrenheit\n"
	for i := range 50 {
		text += fmt.Sprintf("%.1f,%d,%.2f\n", 0.7*float64(i), i*i%11, 1.26*float64(i)+32)
	}
	plan, trained := learnFromText(t, text, "fahrenheit", model.Linear)
	if actual := trained.Report.HeldOut.Error; len(plan.Omitted) > 0 || actual > 1e-9 {
		t.Errorf("omitted columns = %v and held-out error = %v, expected none and 0", plan.Omitted, actual)
	}
}

func TestMixedCurrenciesAreRejected(t *testing.T) {
	_, err := NewTrainingPlan(t.Context(), newFileRequest(t, "y", "amount,y\n$10,a\n12,b\n15 USD,a\n€20,b\n"))
	if expected := `:5: in the column "amount", "€20" is not in the same currency as "$10"`; err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("NewTrainingPlan() = %v, expected %q", err, expected)
	}
}
