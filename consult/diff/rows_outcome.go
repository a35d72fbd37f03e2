package diff

import (
	"encoding/json"
	"encoding/json/jsontext"
	"slices"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A scoredRow is one version's evaluation of a row or a saved case.
type scoredRow interface {
	IsValid() bool
	// GetSession returns the session of a valid row. It may have to evaluate the row again.
	GetSession() *session.Session
	GetValue(goalIndex int) value.Value
	// GetNote says why the row is invalid or undetermined.
	GetNote() string
}

// An outcomeStatus says whether a goal has a value in a row.
type outcomeStatus uint8

const (
	statusDecided outcomeStatus = iota
	statusNotApplicable
	statusUndetermined
	statusInvalid
)

var (
	statusNames    = [...]string{"decided", "not_applicable", "undetermined", "invalid"}
	statusMessages = [...]catalog.Message{catalog.DiffDecided, catalog.DiffNotApplicable, catalog.DiffUndetermined, catalog.DiffInvalid}
)

// A goalOutcome is the result of one goal in one version. It does not refer to an evaluation.
type goalOutcome struct {
	status outcomeStatus
	// value is set for statusDecided. That of a list or a record is its JSON, as a text.
	value value.Value
}

func (o goalOutcome) isKnown() bool { return o.status <= statusNotApplicable }

// A changeKind classifies two outcomes of a goal.
type changeKind uint8

const (
	kindIncreased changeKind = iota
	kindDecreased
	kindChanged // includes a goal that only one version decides
	kindUnchanged
	kindUncompared // neither version decides the goal
)

var (
	kindNames    = [...]string{"increased", "decreased", "changed", "unchanged", "uncompared"}
	kindMessages = [...]catalog.Message{catalog.DiffIncreased, catalog.DiffDecreased, catalog.DiffChanged}
)

func (kind changeKind) isChange() bool { return kind <= kindChanged }

// A sharedGoal is a fact that both versions have, and that is a goal of either.
type sharedGoal struct {
	facts [2]*kb.Fact
	// unitFactor converts an old number to the new unit. It is zero if there is no conversion.
	unitFactor value.Value
	// hasConvertedParts is true for a list or a record in which the unit of some number has changed.
	hasConvertedParts bool
	// newOrdinals maps each old choice to the new one with its name, or to -1. It is nil unless both are choices.
	newOrdinals []int
}

// findSharedGoals matches the goals of sessions by name, in the order of the new version.
func findSharedGoals(sessions [2]*session.Session) (goals []sharedGoal) {
	for _, fact := range slices.Concat(sessions[New].Goals, sessions[Old].Goals) {
		facts := [2]*kb.Fact{sessions[Old].Base.Root.LookupFact(fact.Name), sessions[New].Base.Root.LookupFact(fact.Name)}
		isListed := slices.ContainsFunc(goals, func(goal sharedGoal) bool { return goal.facts == facts })
		if facts[Old] != nil && facts[New] != nil && !isListed {
			goals = append(goals, newSharedGoal(facts))
		}
	}
	return goals
}

func newSharedGoal(facts [2]*kb.Fact) sharedGoal {
	goal := sharedGoal{facts: facts, unitFactor: cases.FindUnitFactor(facts[Old], facts[New])}
	goal.hasConvertedParts = isComposite(facts[Old]) && hasUnitChange(facts, map[*kb.Fact]bool{})
	oldType, newType := facts[Old].Type, facts[New].Type
	if oldType.Kind != value.Choice || newType.Kind != value.Choice {
		return goal
	}
	ordinalsByName := map[string]int{}
	for ordinal := range newType.Enum.Options {
		ordinalsByName[newType.Format(value.Int(int64(ordinal)))] = ordinal
	}
	for ordinal := range oldType.Enum.Options {
		newOrdinal, isKept := ordinalsByName[oldType.Format(value.Int(int64(ordinal)))]
		if !isKept {
			newOrdinal = -1
		}
		goal.newOrdinals = append(goal.newOrdinals, newOrdinal)
	}
	return goal
}

func isComposite(fact *kb.Fact) bool { return fact.Type.Kind >= value.List }

func (g *sharedGoal) isScalar() bool { return !isComposite(g.facts[Old]) && !isComposite(g.facts[New]) }

func (g *sharedGoal) hasKind(kind value.Kind) bool {
	return g.facts[Old].Type.Kind == kind && g.facts[New].Type.Kind == kind
}

// readOutcome returns the outcome of fact, the goal at goalIndex, in row.
func readOutcome(row scoredRow, fact *kb.Fact, goalIndex int) goalOutcome {
	if !row.IsValid() {
		return goalOutcome{status: statusInvalid}
	}
	switch goalValue := row.GetValue(goalIndex); {
	case goalValue.IsNA():
		return goalOutcome{status: statusNotApplicable}
	case !goalValue.IsConcrete() || fact.Type.IsUndecided(goalValue):
		return goalOutcome{status: statusUndetermined}
	case isComposite(fact):
		return goalOutcome{value: encodeAsText(session.ValueToJSON(row.GetSession().Eval, &fact.FormatSpec, goalValue))}
	default:
		return goalOutcome{value: goalValue}
	}
}

// encodeAsText returns the JSON text of tree, a result of session.ValueToJSON.
func encodeAsText(tree any) value.Value {
	text, _ := json.Marshal(tree) // encoding these values cannot fail
	return value.String(string(text))
}

// classify compares the old outcome with the new. Labels and the order of choices do not matter.
func (g *sharedGoal) classify(outcomes *[2]goalOutcome) changeKind {
	oldOutcome, newOutcome := outcomes[Old], outcomes[New]
	switch {
	case !oldOutcome.isKnown() && !newOutcome.isKnown():
		return kindUncompared
	case oldOutcome.status != newOutcome.status:
		return kindChanged
	case oldOutcome.status == statusNotApplicable:
		return kindUnchanged
	case g.hasKind(value.Number):
		return g.classifyNumbers(oldOutcome.value, newOutcome.value)
	case g.areEqual(oldOutcome.value, newOutcome.value):
		return kindUnchanged
	}
	return kindChanged
}

func (g *sharedGoal) classifyNumbers(oldNumber, newNumber value.Value) changeKind {
	if g.unitFactor.IsZero() {
		return kindChanged
	}
	return [...]changeKind{kindDecreased, kindUnchanged, kindIncreased}[1+value.Compare(newNumber, g.convertToNewUnit(oldNumber))]
}

func (g *sharedGoal) convertToNewUnit(oldNumber value.Value) value.Value {
	if g.unitFactor == value.Int(1) {
		return oldNumber
	}
	return value.Mul(oldNumber, g.unitFactor)
}

// areEqual compares the values of two decided outcomes that are not both numbers.
func (g *sharedGoal) areEqual(oldValue, newValue value.Value) bool {
	oldFact, newFact := g.facts[Old], g.facts[New]
	switch {
	case g.newOrdinals != nil:
		return g.newOrdinals[oldValue.Ordinal()] == newValue.Ordinal()
	case isComposite(oldFact) != isComposite(newFact):
		return false
	case isComposite(oldFact):
		return oldValue.Text() == newValue.Text() || sortMembers(oldValue.Text()) == sortMembers(newValue.Text())
	case oldFact.Type.Kind == newFact.Type.Kind:
		return value.Equal(oldValue, newValue)
	}
	return oldFact.Type.Format(oldValue) == newFact.Type.Format(newValue)
}

// sortMembers returns the JSON in text with the members of each object in order.
func sortMembers(text string) string {
	sorted := jsontext.Value(text)
	_ = sorted.Format(jsontext.ReorderRawObjects(true)) // text is valid JSON
	return string(sorted)
}

// format returns the text of o, an outcome of a fact that is not composite.
func (o goalOutcome) format(printer i18n.Printer, spec *value.FormatSpec) string {
	if o.status != statusDecided {
		return printer.Sprintf(statusMessages[o.status])
	}
	return value.SanitizeLine(printer.FormatValue(spec, o.value))
}

// formatOutcomes returns the text of both outcomes of a goal that is not composite. A change that
// rounding would hide is shown with all its digits.
func (g *sharedGoal) formatOutcomes(printer i18n.Printer, outcomes [2]goalOutcome, kind changeKind) (texts [2]string) {
	for version, outcome := range outcomes {
		texts[version] = outcome.format(printer, &g.facts[version].FormatSpec)
	}
	if texts[Old] != texts[New] || !kind.isChange() {
		return texts
	}
	for version, outcome := range outcomes {
		texts[version] = value.SanitizeLine(g.facts[version].Type.Format(outcome.value))
	}
	return texts
}

// toJSON returns the value of o, an outcome of fact, or nil if it has none.
func (o goalOutcome) toJSON(fact *kb.Fact) any {
	switch {
	case o.status != statusDecided || o.value.IsZero():
		return nil
	case isComposite(fact):
		return json.RawMessage(o.value.Text())
	}
	return session.ValueToJSON(nil, &fact.FormatSpec, o.value)
}
