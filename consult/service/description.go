package service

import (
	"cmp"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/value"
)

// A BaseSummary identifies a served base.
type BaseSummary struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	About       string `json:"about,omitzero"`
	Fingerprint string `json:"fingerprint"`
}

// A BaseList holds the served bases.
type BaseList struct {
	Bases []BaseSummary `json:"bases"`
}

// A BaseDescription says what a base asks and decides.
type BaseDescription struct {
	BaseSummary
	Goals     []GoalDescription    `json:"goals"`
	Questions []*view.QuestionJSON `json:"questions"`
}

// A GoalDescription describes one goal.
type GoalDescription struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Unit    string   `json:"unit,omitzero"`
	Choices []string `json:"choices,omitzero"`
}

// Summarize returns the summary of each base, in the language of printer.
func (r *Registry) Summarize(printer i18n.Printer) (list BaseList) {
	for _, version := range r.List() {
		list.Bases = append(list.Bases, version.summarize(printer))
	}
	return list
}

func (v *Version) summarize(printer i18n.Printer) BaseSummary {
	return BaseSummary{Name: v.Name, Title: cmp.Or(printer.Localize(v.Title), v.Name), About: printer.Localize(v.About), Fingerprint: v.Fingerprint}
}

// Describe returns the description of the base called request.BaseName.
func (r *Registry) Describe(request Request) (BaseDescription, error) {
	version, err := r.getRequestedVersion(request)
	if err != nil {
		return BaseDescription{}, err
	}
	return version.Describe(request.Printer), nil
}

// Describe returns the goals and the questions of v, in the language of printer.
func (v *Version) Describe(printer i18n.Printer) BaseDescription {
	description := BaseDescription{BaseSummary: v.summarize(printer), Goals: []GoalDescription{}, Questions: present.DescribeQuestions(printer, v.Root)}
	for _, fact := range v.Goals {
		goal := GoalDescription{Name: fact.Name, Label: fact.GetTitle(printer.Lang), Unit: printer.Localize(fact.Unit)}
		if fact.Type.Kind == value.Choice {
			goal.Choices = fact.Type.Enum.Names()
		}
		description.Goals = append(description.Goals, goal)
	}
	return description
}
