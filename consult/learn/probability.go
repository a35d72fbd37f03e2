package learn

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/method/model"
	"idss/kb/value"
)

// hasProbability reports whether the base has a second goal, the probability of the bad one of two classes.
func (plan *TrainingPlan) hasProbability() bool {
	return plan.Target != nil && len(plan.Target.Levels) == 2
}

func (plan *TrainingPlan) getProbabilityName() string { return plan.makeUniqueName("probability") }

// findPositiveClass returns the index of the class whose probability the base gives.
func (w *baseWriter) findPositiveClass() int { return w.model.Target.FindPositiveClass() }

// maxRarerShare is the greatest share of the rows at which a scorecard takes the rarer class for the bad one.
const maxRarerShare = 0.45

// selectBadClass sets the target's positive level to the requested class. Without a request, it is a
// class that is called "bad", however frequent, or else the rarer class.
func (plan *TrainingPlan) selectBadClass() error {
	requested := plan.request.BadClass
	if !plan.hasProbability() {
		if requested != "" {
			return errors.New("--bad needs a target with exactly two classes")
		}
		return nil
	}
	levels := plan.Target.Levels
	index := slices.IndexFunc(levels, func(level string) bool { return isSameClass(level, cmp.Or(requested, "bad")) })
	switch {
	case index >= 0:
		plan.Data.Target.PositiveLevel = levels[index]
		return nil
	case requested != "":
		return fmt.Errorf("--bad %q is not a class of the target %q, which has %q and %q", requested, plan.Target.Name, levels[0], levels[1])
	}
	return plan.selectRarerClass()
}

// selectRarerClass sets the target's positive level to the class with fewer rows. It returns an error
// if the counts are too close to determine the direction of a scorecard.
func (plan *TrainingPlan) selectRarerClass() error {
	levels, counts := plan.Target.Levels, make([]int, 2)
	for _, level := range plan.Data.Target.Values {
		if !math.IsNaN(level) {
			counts[int(level)]++
		}
	}
	if plan.request.Method == model.Scorecard && float64(slices.Min(counts)) > maxRarerShare*float64(counts[0]+counts[1]) {
		return catalog.NewError(catalog.LearnAmbiguousBad.Fill(plan.Target.Name, levels[0], counts[0], levels[1], counts[1],
			i18n.QuoteForShell(levels[0]), levels[0], i18n.QuoteForShell(levels[1]), levels[1]))
	}
	plan.Data.Target.PositiveLevel = levels[(&model.Field{Levels: levels, Counts: counts}).FindPositiveClass()]
	return nil
}

// isSameClass reports whether two cells are equal as names, or as yes/no values.
func isSameClass(a, b string) bool {
	spec := value.FormatSpec{Type: value.Type{Kind: value.Boolean}}
	first, firstErr := spec.Parse(a, false)
	second, secondErr := spec.Parse(b, false)
	return value.FoldName(a) == value.FoldName(b) || firstErr == nil && secondErr == nil && value.Equal(first, second)
}

// writeModelProbability declares the probability goal of a base that has a [models] entry, with the
// calibration of the model in training.
func (w *baseWriter) writeModelProbability(training *model.Training) {
	if !w.hasProbability() {
		return
	}
	calibration := training.Calibrate()
	class := formatLiteral(w.Target, w.getChoiceNames(w.Target).cells[w.findPositiveClass()])
	if !w.model.Method.IsProbabilistic() {
		w.writeProbabilityFact(fmt.Sprintf("if %s = %s then %.4g else %.4g", quoteName(w.GetGoalName()), class, calibration.IfPredicted, calibration.IfNotPredicted))
		w.writeLine("# The two rates are those that followed each prediction. Learn again if the data changes.")
		return
	}
	w.writeProbabilityFact("calibrate(chance(" + w.getModelName() + ", " + formatLiteral(w.Target, w.Target.Levels[w.findPositiveClass()]) + "))")
	w.writeLine("\n# Platt scaling, which fits the model's chances to the observed rates. Learn again if the data changes.")
	w.writeLine("[functions.calibrate]\nargs = [\"p\"]")
	w.writeLine(`formula = "1 / (1 + %.4g * (max(1 - p, 1e-7) / max(p, 1e-7)) ^ %.4g)"`, math.Exp(-calibration.Intercept), calibration.Slope)
}

// writeProbabilityFact declares the probability goal. If formula is empty, a table concludes it.
func (w *baseWriter) writeProbabilityFact(formula string) {
	class := w.Target.Levels[w.findPositiveClass()]
	w.writeLine("\n[facts.%s]", formatKey(w.getProbabilityName()))
	w.writeLocalized("label", func(printer i18n.Printer) string {
		return printer.SprintfSpaced(catalog.LearnedProbability, printer.Quote(printer.FormatEncodedValue(w.Target, float64(w.findPositiveClass()))))
	})
	w.writeLine("aliases = [%s] # which tells idss validate the class", quoteString(kb.ClassAliasPrefix+class))
	if formula == "" {
		w.writeLine(`type = "number"`)
	} else {
		w.writeLine("formula = %s", quoteString(formula))
	}
	w.writeLine("unit = \"%%\"\nplaces = 1")
}
