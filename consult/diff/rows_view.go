package diff

import (
	"cmp"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// maxShownFailures limits the causes of undetermined and invalid rows that are listed.
const maxShownFailures = 10

// BuildView returns the report in the language of printer. Notes on rows stay in that of r.Printer.
func (r *RowReport) BuildView(printer i18n.Printer) *view.Diff {
	assumptions := r.mergeAssumptions()
	result := &view.Diff{
		Versions:    FormatVersionNames(r.bases),
		Verdict:     r.GetVerdict(),
		Headline:    assumptions.TagConclusion(printer, r.formatHeadline(printer)),
		Warnings:    r.listWarnings(printer),
		Assumptions: present.BuildAssumptions(printer, assumptions),
		ItemsTitle:  printer.Sprintf(catalog.DiffChangedRows),
	}
	if r.comparesCases {
		result.ItemsTitle = printer.Sprintf(catalog.DiffChangedCases)
	}
	for i := range r.goals {
		if r.rowCount > 0 {
			result.Goals = append(result.Goals, goalViewBuilder{printer, r, &r.goals[i]}.build(&r.tables[i]))
		}
	}
	for _, change := range r.changes {
		result.Items = append(result.Items, change.buildView(printer))
	}
	if omittedCount := r.changed.rowCount - len(r.changes); omittedCount > 0 {
		result.ItemsNote = printer.Sprintf(catalog.DiffOmittedRows, printer.FormatInt(omittedCount))
	}
	return result
}

// FormatVersionNames returns the path of each of bases as the user gave it, or the name of a bundled one.
func FormatVersionNames(bases [2]*kb.Base) (names [2]string) {
	for version, base := range bases {
		names[version] = base.Name
		if base.SourceRoot.IsOnDisk() {
			names[version] = value.SanitizeLine(base.SourceRoot.FormatPath(base.SourceRoot.MainFile))
		}
	}
	return names
}

// mergeAssumptions returns the samples and overrides behind the new version, or else the old.
func (r *RowReport) mergeAssumptions() session.Assumptions {
	merged := r.assumptions[New]
	if merged.Samples == nil {
		merged.Samples = r.assumptions[Old].Samples
	}
	if merged.Overrides == nil {
		merged.Overrides = r.assumptions[Old].Overrides
	}
	return merged
}

// formatRowCount returns count as a number of rows or of saved cases.
func (r *RowReport) formatRowCount(printer i18n.Printer, count int) string {
	if r.comparesCases {
		return printer.FormatPlural(count, catalog.DiffOneCase, catalog.DiffManyCases)
	}
	return printer.FormatRowCount(count)
}

func (r *RowReport) formatHeadline(printer i18n.Printer) string {
	total := r.formatRowCount(printer, r.rowCount)
	switch {
	case r.rowCount == 0 && r.comparesCases:
		return printer.Sprintf(catalog.DiffNoCases)
	case r.GetVerdict() == view.DiffUndetermined:
		return printer.Sprintf(catalog.DiffNoKnownChange, total)
	case r.GetVerdict() == view.DiffUnchanged:
		return printer.Sprintf(catalog.DiffNoChange, total)
	}
	headline := printer.Sprintf(catalog.DiffChangedCount, printer.FormatInt(r.changed.rowCount), total, i18n.FormatPercent(float64(r.changed.rowCount)/float64(r.rowCount)))
	if r.summand != nil {
		headline += " · " + printer.FormatField(r.summand.getTitle(printer), r.formatSums(printer, &r.changed))
	}
	return headline
}

// formatSums returns the summand's total, with the new version's after an arrow if that differs.
func (r *RowReport) formatSums(printer i18n.Printer, total *rowTotal) string {
	var texts []string
	for _, version := range r.summand.listVersions() {
		texts = append(texts, printer.FormatValue(r.summand.getFormatSpec(version), cmp.Or(total.sums[version], value.Int(0))))
	}
	return strings.Join(slices.Compact(texts), " → ")
}

func (r *RowReport) listWarnings(printer i18n.Printer) (warnings []view.DiffWarning) {
	var failures []string
	for _, failure := range r.failures[:min(len(r.failures), maxShownFailures)] {
		failures = append(failures, r.formatNote(printer, failure))
	}
	if len(r.failures) > maxShownFailures {
		failures = append(failures, "…")
	}
	if r.uncomparedCount > 0 {
		warnings = append(warnings, view.DiffWarning{Text: printer.Sprintf(catalog.DiffUncomparedRows, r.formatRowCount(printer, r.uncomparedCount)), Details: failures})
	} else if failures != nil {
		warnings = append(warnings, view.DiffWarning{Text: printer.Sprintf(catalog.DiffFailures), Details: failures})
	}
	if r.unsummedCount > 0 {
		text := printer.SprintfSpaced(catalog.DiffUnsummedRows, r.summand.getTitle(printer), r.formatRowCount(printer, r.unsummedCount))
		warnings = append(warnings, view.DiffWarning{Text: text})
	}
	for _, warning := range r.warnings {
		warnings = append(warnings, view.DiffWarning{Text: r.formatNote(printer, warning)})
	}
	return append(warnings, r.interfaceDiff.listWarnings(printer)...)
}

// formatNote returns the text of note, after its row count and its version if it has only one.
func (r *RowReport) formatNote(printer i18n.Printer, note versionNote) string {
	var labels []string
	if !note.appliesTo[Old] {
		labels = append(labels, printer.Sprintf(catalog.DiffNewVersion))
	} else if !note.appliesTo[New] {
		labels = append(labels, printer.Sprintf(catalog.DiffOldVersion))
	}
	if note.rowCount > 0 {
		labels = append(labels, r.formatRowCount(printer, note.rowCount))
	}
	if labels == nil {
		return value.SanitizeLine(note.text)
	}
	return printer.FormatField(strings.Join(labels, printer.Sprintf(catalog.JoinSeparator)), value.SanitizeLine(note.text))
}

func (change rowChange) buildView(printer i18n.Printer) (item view.DiffItem) {
	parts := []string{"", value.SanitizeLine(change.label), change.tags[printer.Lang]}
	if change.line > 0 {
		parts[0] = printer.Sprintf(catalog.DiffRowTitle, change.line)
	}
	item.Title = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
	for _, goal := range change.goals {
		goalView := view.DiffChange{Goal: goal.goal.facts[New].GetTitle(printer.Lang)}
		for version, codes := range goal.reasonCodes {
			goalView.Values[version] = goal.texts[version][printer.Lang]
			reason := goal.reasons[version][printer.Lang]
			if codes != nil {
				reason = "[" + strings.Join(codes, ", ") + "] " + reason
			}
			goalView.Reasons[version] = value.SanitizeLine(reason)
		}
		item.Changes = append(item.Changes, goalView)
	}
	return item
}
