package finance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"idss/kb/value"
)

// buildFlows returns factor, a polynomial with positive coefficients and hence no positive root,
// times one linear factor for each of percentages.
func buildFlows(factor []value.Value, percentages []int64) []value.Value {
	flows := slices.Clone(factor)
	for _, percentage := range percentages {
		growth := value.Div(value.Int(100+percentage), value.Int(100))
		flows = append(flows, zero)
		for i := len(flows) - 1; i > 0; i-- {
			flows[i] = value.Sub(flows[i], value.Mul(growth, flows[i-1]))
		}
	}
	return flows
}

func TestListIRRsFindsPlantedRoots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		factor := make([]value.Value, 1+random.IntN(20))
		if trial%30 == 0 {
			factor = make([]value.Value, 360)
		}
		for i := range factor {
			factor[i] = value.Int(1 + random.Int64N(1000))
		}
		percentages := make([]int64, random.IntN(5))
		for i := range percentages {
			percentages[i] = []int64{-90, -20, 0, 1, 2, 10, 11, 400}[random.IntN(8)]
		}
		slices.Sort(percentages)
		rates := ListIRRs(value.NewList(buildFlows(factor, percentages))).Items()
		isExpected := func(rate value.Value, percentage int64) bool {
			return areExactlyEqual(value.Mul(rate, value.Int(100)), value.Int(percentage))
		}
		if !slices.EqualFunc(rates, slices.Compact(slices.Clone(percentages)), isExpected) {
			t.Errorf("trial %d: ListIRRs(flows) = %s, expected the percentages %v", trial, formatNumbers(rates), percentages)
		}
	}
}

func formatNumbers(numbers []value.Value) string {
	return value.ListType(value.Type{Kind: value.Number}).Format(value.NewRawList(numbers))
}

func TestMultipleIRRsErrorHasCandidates(t *testing.T) {
	flows := value.NewList([]value.Value{value.Int(-100), value.Int(230), value.Int(-132)})
	actual := ComputeIRR(flows, value.Value{}).WithOrigin(0, 1).ErrorCandidates()
	expected := ListIRRs(flows).Items()
	if len(actual) != 2 || !slices.EqualFunc(actual, expected, value.Equal) {
		t.Errorf("ComputeIRR(-100, 230, -132) has the candidates %s, expected %s", formatNumbers(actual), formatNumbers(expected))
	}
}

func TestSolversInvertPayment(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		rate, periodCount := 0.3*random.Float64()-0.1, 1.5+40*random.Float64()
		annuity := Annuity{
			Rate: value.Float(rate), PeriodCount: value.Float(periodCount), Type: value.Int(random.Int64N(2)),
			PresentValue: value.Float(1000), FutureValue: value.Float(400*random.Float64() - 200),
		}
		annuity.Payment = annuity.SolvePayment()
		assertNear := func(name string, actual, expected value.Value) {
			if !actual.IsConcrete() || math.Abs(actual.Float64()-expected.Float64()) > 1e-7 {
				terms := annuity.listTerms()
				t.Errorf("%s(%s) = %v, expected %v", name, formatNumbers(terms[:]), actual.Float64(), expected.Float64())
			}
		}
		assertNear("SolvePresentValue", annuity.SolvePresentValue(), annuity.PresentValue)
		assertNear("SolveFutureValue", annuity.SolveFutureValue(), annuity.FutureValue)
		assertNear("SolvePeriodCount", annuity.SolvePeriodCount(), annuity.PeriodCount)
		assertNear("SolveRate", annuity.SolveRate(annuity.Rate), annuity.Rate)
	}
}

func TestFloatArgumentsDoNotAllocate(t *testing.T) {
	flows := value.NewList([]value.Value{value.Int(-1000), value.Float(300.5), value.Float(400), value.Float(500)})
	rate := value.Div(one, value.Int(12))
	annuity := Annuity{Rate: rate, PeriodCount: value.Int(360), PresentValue: value.Float(1000), FutureValue: zero, Type: zero}
	for name, call := range map[string]func(){
		"ComputeNPV":   func() { ComputeNPV(rate, flows) },
		"ComputeIRR":   func() { ComputeIRR(flows, value.Value{}) },
		"SolvePayment": func() { annuity.SolvePayment() },
	} {
		if allocationCount := testing.AllocsPerRun(10, call); allocationCount != 0 {
			t.Errorf("%s allocates %v times, expected 0", name, allocationCount)
		}
	}
}
