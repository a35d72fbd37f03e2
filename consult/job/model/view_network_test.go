package model

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/figure"
	"idss/kb/method"
	learner "idss/kb/method/model"
)

// startNetworkViewer starts a training on data, with options of the form name=value.
func startNetworkViewer(t *testing.T, algorithm learner.Method, data learner.Dataset, options string) networkViewer {
	t.Helper()
	config, err := learner.NewConfig(algorithm)
	if err != nil {
		t.Fatalf("NewConfig(%v) = %v, expected no error", algorithm, err)
	}
	for option := range strings.FieldsSeq(options) {
		name, text, _ := strings.Cut(option, "=")
		settings := config.Settings()
		index := slices.IndexFunc(settings, func(setting method.Setting) bool { return setting.Name == name })
		if err := settings[index].Set(text); err != nil {
			t.Fatalf("Set(%q) = %v, expected no error", option, err)
		}
	}
	training, err := learner.Train(config, data)
	if err != nil {
		t.Fatalf("Train(%q) = %v, expected no error", options, err)
	}
	return networkViewer{runViewer{&Training{Training: training}}}
}

// newTruthTable returns four rows whose inputs are not in standard units.
func newTruthTable(targets []float64, levels ...string) learner.Dataset {
	return learner.Dataset{
		Inputs: []learner.Column{{Name: "a", Values: []float64{10, 10, 30, 30}}, {Name: "b", Values: []float64{-1, 2, -1, 2}}},
		Target: &learner.Column{Name: "y", Values: targets, Levels: levels},
	}
}

func stepNetwork(t *testing.T, viewer networkViewer, isTraced bool) networkView {
	t.Helper()
	viewer.SetTracing(isTraced)
	if err := viewer.training.Training.Step(); err != nil {
		t.Fatalf("Step() = %v, expected no error", err)
	}
	return networkView{new(viewer.training.TakeNetworkSnapshot()), untracedPhase, viewer.training.Progress()}
}

// evaluateFormula returns the value of an expression of numbers, +, −, ×, ÷, ² and [x > 0].
func evaluateFormula(t *testing.T, expression string) float64 {
	t.Helper()
	for {
		start := strings.LastIndexAny(expression, "([")
		if start < 0 {
			break
		}
		end := start + strings.IndexAny(expression[start:], ")]")
		inner, isTest := strings.CutSuffix(expression[start+1:end], " > 0")
		x := evaluateFormula(t, inner)
		if isTest {
			x = math.Ceil(min(max(x, 0), 1))
		}
		expression = expression[:start] + strconv.FormatFloat(x, 'g', -1, 64) + expression[end+1:]
	}
	sum := 0.0
	for term := range strings.SplitSeq(strings.NewReplacer(" − ", " + -1×", "−", "-", " ÷ ", "×/").Replace(expression), " + ") {
		product := 1.0
		for factor := range strings.SplitSeq(term, "×") {
			x, err := strconv.ParseFloat(strings.Trim(factor, "/²"), 64)
			switch {
			case err != nil:
				t.Fatalf("ParseFloat(%q) = %v, expected a number in %q", factor, err, expression)
			case strings.HasPrefix(factor, "/"):
				x = 1 / x
			case strings.HasSuffix(factor, "²"):
				x *= x
			}
			product *= x
		}
		sum += product
	}
	return sum
}

func TestNetworkFormulasEqualTheirResults(t *testing.T) {
	datasets := []learner.Dataset{
		newTruthTable([]float64{0, 1, 1, 0}, "no", "yes"), newTruthTable([]float64{0, 1, 2, 0}, "x", "y", "z"), newTruthTable([]float64{3, 1, 4, 9}),
	}
	for _, options := range []string{
		"activation=relu optimiser=adam batch=3", "activation=tanh optimiser=sgd batch=1", "activation=tanh optimiser=adam batch=1 loss=squared decay=50",
		"activation=logistic optimiser=sgd batch=2 loss=squared",
	} {
		for _, data := range datasets {
			viewer := startNetworkViewer(t, learner.Backprop, data, "hidden=3,2 rate=0.3 "+options)
			for range 5 {
				checkDerivations(t, stepNetwork(t, viewer, true), options)
			}
		}
	}
	viewer := startNetworkViewer(t, learner.Perceptron, datasets[1], "activation=sign rate=0.5")
	for range 4 {
		checkDerivations(t, stepNetwork(t, viewer, true), "activation=sign")
	}
}

func checkDerivations(t *testing.T, frame networkView, options string) {
	t.Helper()
	for _, p := range frame.listParameters() {
		for _, formula := range []derivation{frame.deriveNetInput(p.layer, p.to), frame.deriveError(p.layer, p.to), frame.deriveUpdate(p)} {
			actual, expected := evaluateFormula(t, formula.expression), evaluateFormula(t, formula.result)
			if !(math.Abs(actual-expected) < 0.01) {
				t.Errorf("with %s, %q evaluates to %g, expected %g", options, formula, actual, expected)
			}
		}
	}
}

func TestWatchingNetworkKeepsItsResult(t *testing.T) {
	data := newTruthTable([]float64{0, 1, 1, 0}, "no", "yes")
	for algorithm, options := range map[learner.Method]string{learner.Backprop: "hidden=4 batch=3 epochs=30", learner.Perceptron: "epochs=30"} {
		train := func(isWatched bool) learner.NetworkSnapshot {
			viewer := startNetworkViewer(t, algorithm, data, options)
			for step := 0; viewer.training.Progress().StopReason == method.Running; step++ {
				stepNetwork(t, viewer, isWatched && step%3 > 0)
				if !isWatched {
					continue
				}
				for _, phase := range viewer.Capture().Phases {
					phase.Caption(i18n.NewPrinter("en"))
					phase.Panes[0](i18n.NewPrinter("en")).BuildContent(1)
				}
			}
			return viewer.training.TakeNetworkSnapshot()
		}
		if actual, expected := train(true).Layers, train(false).Layers; !reflect.DeepEqual(actual, expected) {
			t.Errorf("watched %v has the weights %v, expected %v", algorithm, actual, expected)
		}
	}
}

func TestBoundaryUsesTheUnitsOfTheData(t *testing.T) {
	data := newTruthTable([]float64{0, 0, 0, 1}, "no", "yes")
	viewer := startNetworkViewer(t, learner.Perceptron, data, "")
	var frame networkView
	for viewer.training.Progress().StopReason == method.Running {
		frame = stepNetwork(t, viewer, true)
	}
	plot := frame.buildBoundary(i18n.NewPrinter("en")).(view.Scatter)
	for row, expected := range data.Target.Values {
		point := figure.Point{X: data.Inputs[0].Values[row], Y: data.Inputs[1].Values[row]}
		if actual := plot.Classify(point); actual != int(expected) {
			t.Errorf("Classify(%v) = %d, expected %v", point, actual, expected)
		}
	}
	for _, end := range frame.listLineEnds(frame.Layers[0], plot) {
		below, above := plot.Classify(figure.Point{X: end.X - 0.01, Y: end.Y - 0.01}), plot.Classify(figure.Point{X: end.X + 0.01, Y: end.Y + 0.01})
		if below != 0 || above != 1 {
			t.Errorf("the classes on either side of the line at %v are %d and %d, expected 0 and 1", end, below, above)
		}
	}
}

func TestFittedCurveMatchesTheModel(t *testing.T) {
	data := learner.Dataset{
		Inputs: []learner.Column{{Name: "x", Values: []float64{10, 20, 30, 40}}}, Target: &learner.Column{Name: "y", Values: []float64{100, 400, 900, 1600}},
	}
	viewer := startNetworkViewer(t, learner.Backprop, data, "hidden=4 epochs=20")
	var frame networkView
	for viewer.training.Progress().StopReason == method.Running {
		frame = stepNetwork(t, viewer, false)
	}
	for _, point := range frame.buildFittedCurve(i18n.NewPrinter("en")).(view.Scatter).Layers[1].Points {
		if expected := viewer.training.Model().Predict([]float64{point.X}); point.Y != expected {
			t.Fatalf("the curve at %g is %g, expected %g", point.X, point.Y, expected)
		}
	}
}

func TestNetworkHoldsOutNoRowOfATruthTable(t *testing.T) {
	viewer := startNetworkViewer(t, learner.Backprop, newTruthTable([]float64{0, 1, 1, 0}, "no", "yes"), "")
	for viewer.training.Progress().StopReason == method.Running {
		stepNetwork(t, viewer, false)
	}
	if report := viewer.training.Model().Report; report.Rows != 4 || report.HeldOut.Rows != 0 || report.Training.Accuracy != 1 {
		t.Errorf("Model().Report = %+v, expected 4 training rows, none held out and a training accuracy of 1", report)
	}
}

func TestOutputErrorHasTheDigitsOfItsOperands(t *testing.T) {
	viewer := startNetworkViewer(t, learner.Backprop, newTruthTable([]float64{0, 1, 1, 0}, "no", "yes"), "hidden=2")
	for range 4 {
		formula := stepNetwork(t, viewer, true).deriveError(1, 0)
		if actual, expected := evaluateFormula(t, formula.expression), evaluateFormula(t, formula.result); math.Abs(actual-expected) > 1e-9 {
			t.Errorf("%q evaluates to %g, expected %g", formula, actual, expected)
		}
	}
}
