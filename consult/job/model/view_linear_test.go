package model

import (
	"math"
	"slices"
	"testing"

	"idss/consult/i18n"
	"idss/kb/dataset"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
	"idss/kb/value"
)

func TestCoefficientTableListsMissingValueTerm(t *testing.T) {
	data := learner.Dataset{Inputs: []learner.Column{{Name: "x"}}, Target: &learner.Column{Name: "y"}}
	for i := range 40 {
		x, y := float64(i), float64(5+2*i)
		if i%4 == 0 {
			x, y = math.NaN(), 5+70
		}
		data.Inputs[0].Values = append(data.Inputs[0].Values, x)
		data.Target.Values = append(data.Target.Values, y)
	}
	training := startNetworkViewer(t, learner.Linear, data, "").training
	err := training.Complete()
	if err != nil {
		t.Fatalf("Complete() = %v, expected no error", err)
	}
	spec := &jobspec.Model{Inputs: []*dataset.Column{{Name: "x", Format: &value.FormatSpec{}}}}
	actual := buildCoefficientTable(i18n.Printer{}, spec, training.Model()).Rows
	expected := [][]string{{"intercept", "5"}, {"x", "2"}, {"x = missing", "70"}}
	if !slices.EqualFunc(actual, expected, slices.Equal) {
		t.Errorf("buildCoefficientTable(x).Rows = %q, expected %q", actual, expected)
	}
}
