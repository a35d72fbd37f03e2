package diff

import (
	"cmp"
	"slices"
	"strings"

	"idss/consult/author"
	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/equivalence"
	"idss/kb/value"
)

// maxShownUndetermined limits the undetermined regions of one goal that a view lists.
const maxShownUndetermined = 5

// causeDescriptions holds the JSON name and the message of each cause.
var causeDescriptions = [...]kindDescription{
	equivalence.Unproved:      {"unproved", &catalog.DiffCauseUnproved},
	equivalence.OverBudget:    {"over_budget", &catalog.DiffCauseOverBudget},
	equivalence.AnyLength:     {"list_length", &catalog.DiffCauseAnyLength},
	equivalence.NeedsJob:      {"needs_run", &catalog.DiffCauseNeedsJob},
	equivalence.UnsharedField: {"unshared_field", &catalog.DiffCauseUnsharedField},
	equivalence.Incomparable:  {"incomparable", &catalog.DiffCauseIncomparable},
}

// BuildView implements Source.
func (p *Proof) BuildView(printer i18n.Printer) *view.Diff {
	assumptions := p.getAssumptions()
	result := &view.Diff{
		Versions:    FormatVersionNames([2]*kb.Base{p.sessions[Old].Base, p.sessions[New].Base}),
		Verdict:     p.GetVerdict(),
		Headline:    assumptions.TagConclusion(printer, p.formatHeadline(printer)),
		Assumptions: present.BuildAssumptions(printer, assumptions),
		ItemsTitle:  printer.Sprintf(catalog.DiffRegions),
	}
	for _, goalResult := range p.results {
		title := goalResult.Facts[New].GetTitle(printer.Lang)
		result.Goals = append(result.Goals, view.DiffGoal{Title: title, Note: formatGoalNote(printer, goalResult)})
		if goalResult.Undetermined != nil {
			result.Warnings = append(result.Warnings, buildUndeterminedWarning(printer, title, goalResult.Undetermined))
		}
	}
	result.Warnings = append(result.Warnings, p.interfaceDiff.listWarnings(printer)...)
	for _, r := range p.regions {
		result.Items = append(result.Items, r.buildView(printer))
	}
	return result
}

// getAssumptions returns the overrides under which the versions were compared. Defaults and samples
// are not assumed, because every answer is tried.
func (p *Proof) getAssumptions() session.Assumptions {
	return session.Assumptions{Overrides: p.sessions[New].Assumptions().Overrides}
}

func (p *Proof) formatHeadline(printer i18n.Printer) string {
	hasFixedAnswers := slices.ContainsFunc(p.sessions[New].Answers(), func(answer value.Value) bool { return !answer.IsZero() })
	switch verdict := p.GetVerdict(); {
	case verdict == view.DiffChanged:
		return printer.FormatPlural(len(p.regions), catalog.DiffOneRegionHeadline, catalog.DiffManyRegionsHeadline)
	case verdict == view.DiffUndetermined:
		return printer.Sprintf(catalog.DiffUndeterminedHeadline)
	case hasFixedAnswers:
		return printer.Sprintf(catalog.DiffEquivalentGivenAnswers)
	case p.interfaceDiff.questions != nil || p.interfaceDiff.addedGoals != nil:
		return printer.Sprintf(catalog.DiffEquivalentOnShared)
	}
	return printer.Sprintf(catalog.DiffEquivalent)
}

func formatGoalNote(printer i18n.Printer, result equivalence.GoalResult) string {
	switch {
	case result.Differences != nil:
		return printer.FormatPlural(len(result.Differences), catalog.DiffOneRegion, catalog.DiffManyRegions)
	case result.Undetermined != nil:
		return printer.Sprintf(catalog.DiffUndetermined)
	}
	return printer.Sprintf(catalog.DiffGoalEquivalent)
}

func buildUndeterminedWarning(printer i18n.Printer, goalTitle string, regions []equivalence.Undetermined) view.DiffWarning {
	warning := view.DiffWarning{Text: printer.SprintfSpaced(catalog.DiffGoalUndetermined, goalTitle)}
	for _, undetermined := range regions[:min(len(regions), maxShownUndetermined)] {
		text := printer.Sprintf(*causeDescriptions[undetermined.Cause].message)
		subject := formatCondition(undetermined.Condition)
		if undetermined.Fact != nil {
			subject = value.SanitizeLine(formatQualifiedName(undetermined.Fact))
		}
		if subject != "" {
			text = printer.FormatField(subject, text)
		}
		warning.Details = append(warning.Details, text)
	}
	if len(regions) > maxShownUndetermined {
		warning.Details = append(warning.Details, "…")
	}
	return warning
}

func (r region) buildView(printer i18n.Printer) view.DiffItem {
	item := rowChange{goals: []goalChange{r.change}}.buildView(printer)
	item.Title = cmp.Or(formatCondition(r.Condition), printer.Sprintf(catalog.DiffAnyAnswers))
	item.Changes[0].Varies = r.Kind == equivalence.Varying
	answers := author.FormatInlineTOML(r.buildExampleJSON(true))
	example := strings.TrimSpace(answers[1 : len(answers)-1])
	if names := r.listBlankCells(); names != nil {
		example = strings.TrimSpace(printer.Sprintf(catalog.DiffBlankCells, example, strings.Join(names, ", ")))
	}
	item.Example = value.SanitizeLine(example)
	return item
}

// buildExampleJSON returns the answers of the example that either version takes. If isBrief is true,
// it omits those that the region's goal does not depend on, unless one may be the rejected answer.
func (r region) buildExampleJSON(isBrief bool) session.Object {
	example := session.Object{}
	isListed := map[string]bool{}
	for _, fallback := range r.Fallbacks {
		if fallback.Kind == equivalence.Remapped {
			example.Add(fallback.Fact.Name, fallback.Text)
			isListed[fallback.Fact.Name] = true
		}
	}
	for version, goal := range r.change.goal.facts {
		answers := slices.Clone(r.Example[version])
		dependencies := kb.ListDependencies([]*kb.Fact{goal})
		for slot, fact := range goal.Frame.Facts {
			if isListed[fact.Name] || isBrief && r.Kind != equivalence.Rejected && !slices.Contains(dependencies, fact) {
				answers[slot] = value.Value{}
			}
			isListed[fact.Name] = isListed[fact.Name] || !answers[slot].IsZero()
		}
		example = append(example, author.BuildAnswersJSON(goal.Frame, answers)...)
	}
	return example
}

// listBlankCells returns the questions whose cells are empty in the example. An answers file cannot
// express that.
func (r region) listBlankCells() (names []string) {
	for _, fallback := range r.Fallbacks {
		if fallback.Kind == equivalence.Blank {
			names = append(names, formatQualifiedName(fallback.Fact))
		}
	}
	return names
}

// BuildJSON returns the proof for session.WriteJSON.
func (p *Proof) BuildJSON() (proof session.Object) {
	equivalent := [...]*bool{view.DiffUnchanged: new(true), view.DiffChanged: new(false), view.DiffUndetermined: nil}
	proof.Add("equivalent", equivalent[p.GetVerdict()])
	differences := []session.Object{}
	for _, r := range p.regions {
		var object session.Object
		addOutcomes(&object, r.change.goal, r.change.outcomes)
		object.Add("condition", cmp.Or(formatCondition(r.Condition), "true"))
		object.Add("varies", r.Kind == equivalence.Varying)
		object.Add("example", r.buildExampleJSON(false))
		if names := r.listBlankCells(); names != nil {
			object.Add("blank_cells", names)
		}
		differences = append(differences, object)
	}
	proof.Add("differences", differences)
	undetermined := []session.Object{}
	for _, result := range p.results {
		for _, u := range result.Undetermined {
			undetermined = append(undetermined, buildUndeterminedJSON(result.Facts[New], u))
		}
	}
	proof.Add("undetermined", undetermined)
	proof.Add("unshared", p.interfaceDiff.buildJSON())
	return p.getAssumptions().AppendJSON(proof)
}

func buildUndeterminedJSON(goal *kb.Fact, undetermined equivalence.Undetermined) (object session.Object) {
	object.Add("goal", goal.Name)
	object.Add("condition", cmp.Or(formatCondition(undetermined.Condition), "true"))
	object.Add("cause", causeDescriptions[undetermined.Cause].name)
	if undetermined.Fact != nil {
		object.Add("fact", formatQualifiedName(undetermined.Fact))
	}
	return object
}
