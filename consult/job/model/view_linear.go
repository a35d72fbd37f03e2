package model

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
	"idss/kb/value"
)

// A linearViewer is the job.RunViewer of a linear regression.
type linearViewer struct{ runViewer }

// Capture shows the coefficients for the rows so far.
func (v linearViewer) Capture() job.Capture {
	trained, spec := v.training.Model(), v.training.Spec // scored once per step, and a linear run has few steps
	pane := job.NewPane(catalog.MethodLinearRegression, view.MainRegion, func(printer i18n.Printer) view.Content {
		return view.Figures{buildCoefficientTable(printer, spec, trained)}
	})
	return job.Capture{Phases: []job.Phase{{Panes: []job.Localizer[view.Pane]{pane}}}}
}

// buildCoefficientTable returns a row for the intercept of trained, a linear regression, and for each of its terms.
func buildCoefficientTable(printer i18n.Printer, spec *jobspec.Model, trained *learner.Model) figure.Table {
	table := figure.Table{Columns: []figure.Column{{Title: printer.Sprintf(catalog.LinearTerm)}, {Title: printer.Sprintf(catalog.LinearCoefficient), Numeric: true}}}
	addRow := func(label string, coefficient float64) {
		table.Rows = append(table.Rows, []string{label, i18n.FormatFloat(coefficient)})
	}
	linear := trained.GetLinearModel()
	addRow(printer.Sprintf(catalog.LinearIntercept), linear.Intercept)
	for i, term := range linear.Terms {
		column := spec.Inputs[i]
		if term.Effects == nil {
			addRow(column.Name, term.Slope)
		}
		for level, effect := range term.Effects {
			if effect != 0 {
				addRow(column.Name+" = "+printer.FormatEncodedValue(column, float64(level)), effect)
			}
		}
		if column.Format.Type.Kind == value.Choice {
			addRow(column.Name+" = "+printer.Sprintf(catalog.FallbackChoice), term.Neutral)
		}
		if trained.Inputs[i].MayBeUnknown {
			addRow(column.Name+" = "+printer.Sprintf(catalog.ScorecardMissing), term.Missing)
		}
	}
	return table
}
