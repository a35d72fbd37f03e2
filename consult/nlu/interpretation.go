package nlu

import (
	"path/filepath"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/answer"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// An Interpretation is the goal and the answers that a sentence gives to one base.
type Interpretation struct {
	Base    *kb.Base
	Goal    *kb.Fact
	Answers []Answer // in the sentence's order
	// Unassigned holds the literals and choices that matched no fact, as they were written.
	Unassigned []string

	program    *infer.Program
	parsedGoal *kb.Fact // the initial value of Goal
	isWeak     bool     // the sentence names no goal, and hasWeakEvidence holds
	score      float64
}

// GetBaseName returns the name that opens the base on the command line.
func (result *Interpretation) GetBaseName() string {
	if sourceRoot := result.Base.SourceRoot; sourceRoot.IsOnDisk() {
		return filepath.Join(sourceRoot.Directory, sourceRoot.MainFile)
	}
	return result.Base.Name
}

// An Answer is a value that a sentence gives a fact.
type Answer struct {
	Fact       *kb.Fact
	Value      value.Value
	tokenIndex int // of its first token
}

// IsOverride reports whether the fact is derived, so that the answer overrides it.
func (a Answer) IsOverride() bool { return !a.Fact.IsQuestion() }

// NewSession starts a session with the interpreted answers. If Goal is the base's first goal,
// the session has all the base's goals; otherwise it has only Goal.
func (result *Interpretation) NewSession() *session.Session {
	sess := session.New(result.program, session.Interactive)
	if result.Goal != result.Base.Goals[0] {
		sess.Goals = []*kb.Fact{result.Goal}
	}
	sess.Restore(result.buildSlotValues())
	return sess
}

// buildSlotValues returns the answers and the overrides, each indexed by slot.
func (result *Interpretation) buildSlotValues() (answers, overrides []value.Value) {
	answers = make([]value.Value, len(result.Base.Root.Facts))
	overrides = make([]value.Value, len(result.Base.Root.Facts))
	for _, given := range result.Answers {
		if given.IsOverride() {
			overrides[given.Fact.Slot] = given.Value
		} else {
			answers[given.Fact.Slot] = given.Value
		}
	}
	return answers, overrides
}

// SetAnswer parses text as the answer to fact, replacing any earlier one. An empty text
// removes the answer.
func (result *Interpretation) SetAnswer(fact *kb.Fact, text string) *kb.ValidationError {
	i := slices.IndexFunc(result.Answers, func(given Answer) bool { return given.Fact == fact })
	if text == "" {
		if i >= 0 {
			result.Answers = slices.Delete(result.Answers, i, i+1)
		}
		return nil
	}
	parsed, validationErr := answer.Parse(fact, text, false)
	if validationErr == nil && !fact.IsQuestion() {
		validationErr = fact.ValidateOverride(parsed, text)
	}
	switch {
	case validationErr != nil:
	case i >= 0:
		result.Answers[i].Value = parsed
	default:
		result.Answers = append(result.Answers, Answer{Fact: fact, Value: parsed})
	}
	return validationErr
}

// BuildJSON describes the first of results, which may be empty: its base, goal, answers,
// overrides and unassigned text, and the names of the other matching bases.
func BuildJSON(results []*Interpretation) (object session.Object) {
	var base, goal *string
	answers, overrides, unassigned, also := session.Object{}, []string{}, []string{}, []string{}
	if len(results) > 0 {
		result := results[0]
		base = new(result.GetBaseName())
		goal = &result.Goal.Name
		unassigned = append(unassigned, result.Unassigned...)
		eval := result.program.NewEval()
		for _, given := range result.Answers {
			answers.Add(given.Fact.Name, session.ValueToJSON(eval, &given.Fact.FormatSpec, given.Value))
			if given.IsOverride() {
				overrides = append(overrides, given.Fact.Name)
			}
		}
		for _, other := range results[1:] {
			also = append(also, other.GetBaseName())
		}
	}
	object.Add("base", base)
	object.Add("goal", goal)
	object.Add("answers", answers)
	object.Add("overrides", overrides)
	object.Add("unplaced", unassigned)
	object.Add("also", also)
	return object
}

// ListGoals returns the selectable goals: the base's own, and the one that the sentence named.
func (result *Interpretation) ListGoals() []*kb.Fact {
	if slices.Contains(result.Base.Goals, result.parsedGoal) {
		return result.Base.Goals
	}
	return append(slices.Clone(result.Base.Goals), result.parsedGoal)
}

// Format returns the localized value, with a marker if it is an override.
func (a Answer) Format(printer i18n.Printer) string {
	text := printer.FormatValue(&a.Fact.FormatSpec, a.Value)
	if a.IsOverride() {
		return printer.Sprintf(catalog.SentenceOverride, text)
	}
	return text
}

// FormatWarning returns a message that lists the unassigned text, or "" if there is none.
func (result *Interpretation) FormatWarning(printer i18n.Printer) string {
	var quoted []string
	for _, text := range result.Unassigned {
		quoted = append(quoted, printer.Quote(text))
	}
	if quoted == nil {
		return ""
	}
	return printer.Sprintf(catalog.SentenceUnassigned, printer.JoinAnd(quoted))
}
