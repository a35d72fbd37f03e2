package session

import (
	"errors"
	"slices"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

var errNoUnitInFile = catalog.NewError(catalog.InputNoUnitInFile)

// parseInFileUnit parses text as an answer to fact, whose unit may come from a data file.
func (sess *Session) parseInFileUnit(fact *kb.Fact, text string, notation answer.Notation) (value.Value, *kb.ValidationError) {
	bound := sess.Eval.BindFactUnit(fact)
	parsed, validationErr := answer.ParseWithNotation(bound, text, notation)
	lacksUnit := fact.UnitSource != nil && bound.Unit == value.LocalizedText{}
	if lacksUnit && validationErr != nil && errors.Is(validationErr, value.ErrNotNumber) {
		validationErr.Reason = errNoUnitInFile
	}
	return parsed, validationErr
}

// HasUnitFromFile reports whether the root fact called name takes its unit from a data file. Its
// value can be parsed only after that file is chosen.
func (sess *Session) HasUnitFromFile(name string) bool {
	fact := sess.Base.Root.MatchFact(name)
	return fact != nil && fact.UnitSource != nil
}

// SplitByUnitFromFile returns a table of the entries of table for which HasUnitFromFile is false,
// and one of the others.
func (sess *Session) SplitByUnitFromFile(table *syntax.Node) (independent, dependent *syntax.Node) {
	independent, dependent = new(*table), new(*table)
	if table.Kind == syntax.Table {
		independent.Items = slices.DeleteFunc(slices.Clone(table.Items), func(entry *syntax.Node) bool { return sess.HasUnitFromFile(entry.Key) })
		dependent.Items = slices.DeleteFunc(slices.Clone(table.Items), func(entry *syntax.Node) bool { return !sess.HasUnitFromFile(entry.Key) })
	}
	return independent, dependent
}

// listFileUnits returns the unit of each root fact that has one from a data file, and an answer or
// an override.
func (sess *Session) listFileUnits() map[*kb.Fact]value.LocalizedText {
	units := map[*kb.Fact]value.LocalizedText{}
	for _, fact := range sess.Base.Root.Facts {
		ref := sess.Eval.Root.Ref(fact)
		if fact.UnitSource != nil && (ref.Answer().IsConcrete() || ref.Override().IsConcrete()) {
			units[fact] = sess.Eval.BindFactUnit(fact).Unit
		}
	}
	return units
}

// convertFileUnits converts the answers and overrides that were given in previousUnits to the units
// of the current files. It clears one that has no exact conversion, so that it is asked again. An
// unattended session cannot ask, and takes a number that had no unit to be in the file's.
func (sess *Session) convertFileUnits(previousUnits map[*kb.Fact]value.LocalizedText) {
	for fact, from := range previousUnits {
		ref, to := sess.Eval.Root.Ref(fact), sess.Eval.BindFactUnit(fact).Unit
		if from == to || from == (value.LocalizedText{}) && sess.IsUnattended() {
			continue
		}
		relation, factor := value.ParseUnit(from).RelateTo(value.ParseUnit(to))
		convert := func(values []value.Value, given value.Value) []value.Value {
			switch {
			case !given.IsConcrete():
				return values
			case given.IsList() || relation != value.Identical && relation != value.Proportional:
				return withItem(values, fact.Slot, value.Value{})
			}
			return withItem(values, fact.Slot, value.Mul(given, factor))
		}
		sess.answers = convert(sess.answers, ref.Answer())
		sess.overrides = convert(sess.overrides, ref.Override())
		sess.reevaluate()
	}
}

// fileUnitsToJSON maps the name of each goal that has a unit from a data file to that unit.
func (sess *Session) fileUnitsToJSON() (units Object) {
	for _, goal := range sess.Goals {
		if unit := sess.Eval.BindFactUnit(goal).Unit.In(value.English); goal.UnitSource != nil && unit != "" {
			units.Add(goal.Name, unit)
		}
	}
	return units
}
