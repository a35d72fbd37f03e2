package learn

import (
	"fmt"
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/dataset"
	"idss/kb/method/model"
	"idss/kb/typo"
	"idss/kb/value"
)

// An OmittedColumn is a column that was not used for training.
type OmittedColumn struct {
	Name   string
	reason catalog.Message
}

// A SuspectColumn is an input that may be a row number, or leak the target.
type SuspectColumn struct {
	Name    string
	warning catalog.Message
}

// A finding is what is wrong with an input. The zero finding means nothing is.
type finding struct {
	reason  catalog.Message // why it is omitted; zero if it is kept
	warning catalog.Message // shown if it is kept; may be zero
}

func (f finding) isOmitted() bool { return f.reason != catalog.Message{} }

// An override is the user's decision on a column.
type override uint8

const (
	noOverride override = iota
	ignoreColumn
	keepColumn
)

// resolveOverrides returns the override for each column of table.
func (request Request) resolveOverrides(table *dataset.Table, targetIndex int) ([]override, error) {
	overrides := make([]override, len(table.Header))
	for i, name := range slices.Concat(request.IgnoredColumns, request.KeptColumns) {
		flag, requested := "--keep", keepColumn
		if i < len(request.IgnoredColumns) {
			flag, requested = "--ignore", ignoreColumn
		}
		switch index := findColumn(table, name); {
		case index < 0:
			return nil, fmt.Errorf("%s: %s has no column %q%s", flag, table.Name, name, typo.FormatSuggestion(name, table.Header))
		case index == targetIndex:
			return nil, fmt.Errorf("%s: the column %q is the target, not an input", flag, name)
		case overrides[index] == ignoreColumn && requested == keepColumn:
			return nil, fmt.Errorf("the column %q is given to both --ignore and --keep", name)
		default:
			overrides[index] = requested
		}
	}
	return overrides, nil
}

// selectInputs adds each of candidates to the plan's inputs, or to plan.Omitted.
func (plan *TrainingPlan) selectInputs(candidates []parsedColumn) error {
	findings := make([]finding, len(candidates))
	err := dataset.ForEachColumn(len(candidates), func(i int) error {
		findings[i] = plan.inspectInput(candidates[i], len(candidates) == 1)
		return nil
	})
	hasInput := slices.ContainsFunc(findings, func(f finding) bool { return !f.isOmitted() })
	for i, candidate := range candidates {
		f, name := findings[i], candidate.values.Name
		hasWarning := f.warning != catalog.Message{}
		if f.isOmitted() && (hasInput || !hasWarning) { // a leak is kept if there is no other input
			plan.Omitted = append(plan.Omitted, OmittedColumn{name, f.reason})
			continue
		}
		if hasWarning {
			plan.Suspects = append(plan.Suspects, SuspectColumn{name, f.warning})
		}
		plan.Inputs = append(plan.Inputs, candidate.schema)
		plan.Data.Inputs = append(plan.Data.Inputs, candidate.values)
	}
	return err
}

// inspectInput returns the finding for candidate. If isOnlyInput is true, it has nothing to be compared
// with, and numbers are not an ID, because the target may well depend on 1, 2, 3….
func (plan *TrainingPlan) inspectInput(candidate parsedColumn, isOnlyInput bool) finding {
	column, target := candidate.values, plan.Data.Target
	switch {
	case len(column.Values) > 0 && !slices.ContainsFunc(column.Values, func(x float64) bool { return !math.IsNaN(x) }):
		return finding{reason: catalog.ExcludedUnusable}
	case candidate.isKept, len(column.Values) == 0, isOnlyInput && column.Levels == nil:
		return finding{}
	}
	var result finding
	if candidate.schema.Format.Type.Kind != value.Date {
		result = detectIdentifier(column, target)
	}
	if result.isOmitted() || isOnlyInput || target == nil || plan.request.Method.IsAssociative() || len(target.Levels) > model.MaxLevels {
		return result
	}
	isOrdered := target.Levels != nil && plan.Target.Format.Type.Kind == value.Number
	linearCopy := targetCopy
	if plan.request.Method == model.Linear {
		linearCopy = suspectedLeak // an exact line may be what the user hopes to find
	}
	if leak := detectLeak(column, *target, isOrdered, linearCopy); leak != (finding{}) {
		return leak
	}
	return result
}

// FormatOmissions returns a note for each column that was not used for training or is suspect, with the
// reason and the flag that overrules it.
func (plan *TrainingPlan) FormatOmissions(printer i18n.Printer) (notes []string) {
	addHint := func(note string, hint catalog.Message, name string) string {
		return printer.Sprintf(catalog.SentencePair, note, printer.Sprintf(hint, i18n.QuoteForShell(name)))
	}
	for _, o := range plan.Omitted {
		note := printer.SprintfSpaced(o.reason, printer.Quote(o.Name))
		if !slices.Contains([]catalog.Message{catalog.ExcludedByRequest, catalog.ExcludedDates, catalog.ExcludedUnusable}, o.reason) {
			note = addHint(note, catalog.KeepColumnHint, o.Name)
		}
		notes = append(notes, note)
	}
	for _, s := range plan.Suspects {
		notes = append(notes, addHint(printer.SprintfSpaced(s.warning, printer.Quote(s.Name)), catalog.IgnoreColumnHint, s.Name))
	}
	if plan.unnamedCount > 0 {
		notes = append(notes, printer.SprintfSpaced(catalog.ExcludedUnnamed, printer.FormatInt(plan.unnamedCount)))
	}
	return append(notes, printer.FormatRowNote(catalog.TotalsExcluded, plan.totalLines)...)
}
