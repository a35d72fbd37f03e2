package cases

import (
	"fmt"
	"maps"
	"slices"

	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/answer"
	"idss/kb/infer"
	"idss/kb/value"
)

// A DroppedInput is an answer, override, goal or file that could not be migrated to another
// version of a base.
type DroppedInput struct {
	Path string
	// InputText is the dropped value, approximately as a user would type it.
	InputText string
	// Err wraps kb.ErrUnknownFact or kb.ErrNotQuestion if the new base no longer asks for the input.
	Err *kb.ValidationError
}

// Migrate returns a new session of program, which is another version of the base of sess, with
// every answer, override, goal and file that is still valid. It also returns the inputs that
// were dropped. A number whose unit has changed is converted if possible, and otherwise
// dropped. Job results are not migrated.
func Migrate(sess *session.Session, program *infer.Program) (*session.Session, []DroppedInput) {
	return migrateState(session.TakeSnapshot(sess), program)
}

// migrateState is [Migrate] for a snapshot of a session.
func migrateState(oldState session.Snapshot, program *infer.Program) (*session.Session, []DroppedInput) {
	m, oldFrame := migrator{}, oldState.Base.Root
	newState := session.Snapshot{Base: program.Base, Sources: oldState.Sources, OpenLists: oldState.OpenLists}
	newState.Answers = m.migrateRecord(oldFrame, newState.Base.Root, valuecodec.EncodeRecord(oldFrame, oldState.Answers), "", false)
	newState.Overrides = m.migrateRecord(oldFrame, newState.Base.Root, valuecodec.EncodeRecord(oldFrame, oldState.Overrides), "", true)
	newState.Goals = m.migrateGoals(newState.Base, getCustomGoalNames(oldState))
	newState.Replacements = m.migrateFiles(oldState, newState.Base)
	if len(newState.Replacements) < len(oldState.Replacements) {
		clearAcceptedSamples(newState.Base, newState.Answers)
	}
	return session.Resume(program, newState), m.dropped
}

// A migrator converts inputs to a new version of a base, and collects those that it drops.
type migrator struct{ dropped []DroppedInput }

// migrateGoals looks up names in base. It returns the base's own goals if none is found.
func (m *migrator) migrateGoals(base *kb.Base, names []string) (goals []*kb.Fact) {
	for _, name := range names {
		if fact := base.Root.LookupFact(name); fact != nil {
			goals = append(goals, fact)
		} else {
			m.dropInput(name, "--goal", &kb.ValidationError{Reason: kb.ErrUnknownFact})
		}
	}
	if goals == nil {
		return base.Goals
	}
	return goals
}

// migrateFiles returns the user's files that base can still read, keyed by the sample that
// each replaces.
func (m *migrator) migrateFiles(oldState session.Snapshot, base *kb.Base) map[string]datafile.File {
	kept := map[string]datafile.File{}
	for _, sample := range slices.Sorted(maps.Keys(oldState.Replacements)) {
		switch file := oldState.Replacements[sample]; {
		case hasFileUnitChanged(oldState.Base, base, sample):
			m.dropInput(sample, file.DisplayName(), &kb.ValidationError{Reason: ErrUnitChanged})
		case len(findFactsReading(base, sample)) == 0:
			m.dropInput(sample, file.DisplayName(), &kb.ValidationError{Reason: kb.ErrUnknownFact})
		case readsOmittedColumn(oldState.Base, base, sample, file):
			m.dropInput(sample, file.DisplayName(), &kb.ValidationError{Reason: ErrColumnOmitted})
		default:
			kept[sample] = file
		}
	}
	return kept
}

// dropInput records the input at path as dropped, and returns the zero Value.
func (m *migrator) dropInput(path, oldText string, validationErr *kb.ValidationError) value.Value {
	validationErr.Path = path
	m.dropped = append(m.dropped, DroppedInput{path, oldText, validationErr})
	return value.Value{}
}

// clearAcceptedSamples clears each answer that accepts a data file, so that a renamed sample
// is not silently used in place of the user's dropped file.
func clearAcceptedSamples(base *kb.Base, answers []value.Value) {
	for slot, fact := range base.Root.Facts {
		if fact.GetDataSource() != nil && answers[slot] == value.AcceptedDefault {
			answers[slot] = value.Value{}
		}
	}
}

// migrateRecord converts record from oldFrame to frame, and returns the values by slot. prefix
// is the record's path in a DroppedInput.
func (m *migrator) migrateRecord(oldFrame, frame *kb.Frame, record valuecodec.Record, prefix string, isOverride bool) []value.Value {
	values := make([]value.Value, len(frame.Facts))
	for _, name := range slices.Sorted(maps.Keys(record)) {
		switch fact, a := frame.LookupFact(name), record[name]; {
		case fact == nil:
			m.dropInput(prefix+name, a.FormatAsInput(), &kb.ValidationError{Reason: kb.ErrUnknownFact})
		case isOverride && fact.RecordFrame() != nil:
			m.dropInput(prefix+name, a.FormatAsInput(), fact.ValidateOverride(value.Value{}, a.FormatAsInput()))
		case !isOverride && !fact.IsQuestion():
			m.dropInput(prefix+name, a.FormatAsInput(), &kb.ValidationError{Reason: kb.ErrNotQuestion, Fact: fact})
		default:
			values[fact.Slot] = m.migrateAnswer(oldFrame.LookupFact(name), fact, fact.Type, a, prefix+name)
		}
	}
	return values
}

// migrateAnswer converts the answer a from oldFact to fact. valueType is the type of fact, or
// its item type when a is one record of a list.
func (m *migrator) migrateAnswer(oldFact, fact *kb.Fact, valueType value.Type, a valuecodec.Value, path string) value.Value {
	switch marker, isMarker := valuecodec.MarkersByKind[a.Kind]; {
	case marker == value.AcceptedDefault && !fact.HasDefault() && fact.Derive == nil && fact.Variants == nil:
		return m.dropInput(path, a.FormatAsInput(), &kb.ValidationError{Reason: ErrNoDefault, Fact: fact})
	case isMarker:
		return marker
	case valueType.Kind == value.Record && a.Kind == valuecodec.KindRecord:
		return value.NewRawList(m.migrateRecord(oldFact.RecordFrame(), fact.RecordFrame(), a.Fields, path+".", false))
	case valueType.Kind == value.List && fact.RecordFrame() != nil && a.Kind == valuecodec.KindList && (len(a.Items) == 0 || a.Items[0].Kind == valuecodec.KindRecord):
		records := make([]value.Value, len(a.Items))
		for i, item := range a.Items {
			records[i] = m.migrateAnswer(oldFact, fact, valueType.ItemType(), item, fmt.Sprintf("%s[%d]", path, i+1))
		}
		return value.NewRawList(records)
	}
	inputText := a.FormatAsInput()
	if hasUnitChanged(oldFact, fact) {
		if v, ok := a.Decode(&oldFact.FormatSpec); ok {
			inputText = i18n.Printer{}.FormatValue(&value.FormatSpec{Type: oldFact.Type, Unit: oldFact.Unit}, v)
		}
		factor, ok := getConversionFactor(oldFact, fact)
		if !ok {
			return m.dropInput(path, inputText, &kb.ValidationError{Reason: ErrUnitChanged, Fact: fact})
		}
		a = scaleValue(a, factor)
	}
	v, validationErr := coerceAnswer(fact, a)
	if validationErr != nil {
		return m.dropInput(path, inputText, validationErr)
	}
	return v
}

// coerceAnswer decodes a exactly if it has the type of fact, and otherwise parses it as user
// input.
func coerceAnswer(fact *kb.Fact, a valuecodec.Value) (value.Value, *kb.ValidationError) {
	v, ok := a.Decode(&fact.FormatSpec)
	if !ok || !a.MatchesType(fact.Type) || fact.HasCertaintyFactors() {
		return answer.Parse(fact, a.FormatAsInput(), false)
	}
	if fact.Variants != nil { // the applicable bounds are not known yet
		return v, nil
	}
	return v, fact.ValidateValue(v, fact.Domain)
}
