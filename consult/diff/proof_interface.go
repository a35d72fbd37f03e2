package diff

import (
	"cmp"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/equivalence"
	"idss/kb/value"
)

// An interfaceDiff lists the questions and goals that two versions do not share.
type interfaceDiff struct {
	questions []equivalence.Change
	// removedGoals and addedGoals hold the goals that are not facts of the other version.
	removedGoals, addedGoals []*kb.Fact
}

// compareInterfaces returns the differences between the questions and the goals of sessions.
func compareInterfaces(sessions [2]*session.Session) interfaceDiff {
	listUnshared := func(own, other *session.Session) (goals []*kb.Fact) {
		for _, goal := range own.Goals {
			if other.Base.Root.LookupFact(goal.Name) == nil {
				goals = append(goals, goal)
			}
		}
		return goals
	}
	return interfaceDiff{
		questions:    equivalence.ListChanges([2]*kb.Base{sessions[Old].Base, sessions[New].Base}),
		removedGoals: listUnshared(sessions[Old], sessions[New]),
		addedGoals:   listUnshared(sessions[New], sessions[Old]),
	}
}

// An interfaceChange is one line of an interfaceDiff.
type interfaceChange struct {
	kindDescription
	fact *kb.Fact
	// versions holds the type, unit or range in each version, if that is what has changed.
	versions [2]string
}

// A kindDescription holds the JSON name and the message of a kind of change, or of a cause.
type kindDescription struct {
	name    string
	message *catalog.Message
}

var changeDescriptions = [...]kindDescription{
	equivalence.QuestionRemoved: {"question_removed", &catalog.DiffQuestionRemoved},
	equivalence.QuestionAdded:   {"question_added", &catalog.DiffQuestionAdded},
	equivalence.TypeChanged:     {"type_changed", &catalog.DiffTypeChanged},
	equivalence.UnitChanged:     {"unit_changed", &catalog.DiffUnitChanged},
	equivalence.DomainChanged:   {"answers_changed", &catalog.DiffAnswersChanged},
	equivalence.DefaultRemoved:  {"default_removed", &catalog.DiffDefaultRemoved},
	equivalence.ChoicesRemapped: {"choices_remapped", &catalog.DiffChoicesRemapped},
	equivalence.DefaultAdded:    {"default_added", &catalog.DiffDefaultAdded},
}

func (d interfaceDiff) listChanges(printer i18n.Printer) (changes []interfaceChange) {
	for _, goal := range d.removedGoals {
		changes = append(changes, interfaceChange{kindDescription: kindDescription{"goal_removed", &catalog.DiffGoalRemoved}, fact: goal})
	}
	for _, goal := range d.addedGoals {
		changes = append(changes, interfaceChange{kindDescription: kindDescription{"goal_added", &catalog.DiffGoalAdded}, fact: goal})
	}
	for _, question := range d.questions {
		change := interfaceChange{kindDescription: changeDescriptions[question.Kind], fact: cmp.Or(question.Facts[New], question.Facts[Old])}
		for version, fact := range question.Facts {
			switch question.Kind {
			case equivalence.UnitChanged:
				change.versions[version] = printer.Localize(fact.Unit)
			case equivalence.DomainChanged:
				change.versions[version] = formatAllowedAnswers(printer, fact)
			}
		}
		changes = append(changes, change)
	}
	return changes
}

// formatAllowedAnswers writes the domain of fact as a cell of a decision table.
func formatAllowedAnswers(printer i18n.Printer, fact *kb.Fact) string {
	itemType := fact.Type.ItemType()
	cell := itemType.FormatCell(fact.Domain.Intervals)
	isUnbounded, isInteger := cell == "-", itemType.Kind == value.Number && fact.Domain.IntegersOnly
	switch {
	case isUnbounded && isInteger:
		return printer.Sprintf(catalog.DiffAnyInteger)
	case isUnbounded && itemType.Kind == value.Choice:
		return strings.Join(itemType.Enum.Names(), ", ")
	case isUnbounded:
		return printer.Sprintf(catalog.DiffAnyValue)
	case isInteger:
		return printer.Sprintf(catalog.DiffIntegers, cell)
	}
	return cell
}

// formatQualifiedName returns the name of fact, after that of its frame unless that is the root.
func formatQualifiedName(fact *kb.Fact) string {
	if fact.Frame.Owner == nil {
		return fact.Name
	}
	return fact.Frame.Name + "." + fact.Name
}

// listWarnings returns one warning that lists the changes, or none if there are no changes.
func (d interfaceDiff) listWarnings(printer i18n.Printer) []view.DiffWarning {
	var details []string
	for _, change := range d.listChanges(printer) {
		text := printer.Sprintf(*change.message)
		if change.versions[Old] != "" {
			text = printer.Sprintf(catalog.Parenthesized, text, change.versions[Old]+" → "+change.versions[New])
		}
		details = append(details, value.SanitizeLine(printer.FormatField(formatQualifiedName(change.fact), text)))
	}
	if details == nil {
		return nil
	}
	return []view.DiffWarning{{Text: printer.Sprintf(catalog.DiffInterfaceChanged), Details: details}}
}

// buildJSON returns a {fact, change} object for each change.
func (d interfaceDiff) buildJSON() []session.Object {
	objects := []session.Object{}
	for _, change := range d.listChanges(i18n.Printer{}) {
		var object session.Object
		object.Add("fact", formatQualifiedName(change.fact))
		object.Add("change", change.name)
		if change.versions[Old] != "" {
			object.Add("old", change.versions[Old])
			object.Add("new", change.versions[New])
		}
		objects = append(objects, object)
	}
	return objects
}
