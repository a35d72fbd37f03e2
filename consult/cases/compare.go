package cases

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A BaseVersion is the current version of a saved case's base.
type BaseVersion struct {
	Program     *infer.Program
	Fingerprint string
	// ChangedFiles lists the files that were modified, added or removed since the case was saved.
	ChangedFiles []string
}

// LoadCurrentBase loads the base at saved.Origin, and compares its files with the saved ones.
func (saved *SavedCase) LoadCurrentBase(library session.Library) (*BaseVersion, error) {
	sourceRoot, err := library.Locate(saved.Origin)
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if err != nil {
		return nil, &Error{ErrBaseNotFound, saved.Origin}
	}
	program, err := session.Load(sourceRoot)
	if err != nil {
		return nil, err
	}
	return saved.CompareBase(program)
}

// CompareBase compares the files of program's base with the saved ones.
func (saved *SavedCase) CompareBase(program *infer.Program) (*BaseVersion, error) {
	files, _, err := hashSources(program.Base)
	r := &BaseVersion{Program: program, Fingerprint: fingerprintFiles(files)}
	allFiles := maps.Clone(saved.doc.Files)
	maps.Copy(allFiles, files)
	for _, name := range slices.Sorted(maps.Keys(allFiles)) {
		if files[name] != saved.doc.Files[name] {
			r.ChangedFiles = append(r.ChangedFiles, name)
		}
	}
	return r, err
}

// A Comparison pairs a session with the result of migrating it to another version of its base.
type Comparison struct {
	Before, After *session.Session
	Dropped       []DroppedInput
}

// FormatChanges returns a sentence that lists the changed files, or says that there are none.
func (r *BaseVersion) FormatChanges(printer i18n.Printer) string {
	if r.ChangedFiles == nil {
		return printer.Sprintf(catalog.BaseUnchanged)
	}
	return printer.Sprintf(catalog.BaseChanged, value.SanitizeLine(printer.JoinAnd(r.ChangedFiles)))
}

// FormatLines lists the goals that differ, the answers that are now missing and the dropped
// inputs.
func (c Comparison) FormatLines(printer i18n.Printer) []string {
	lines := []string{printer.Sprintf(catalog.BaseSameResult)}
	for i, difference := range c.FindDifferences() {
		if i == 0 {
			lines[0] = printer.Sprintf(catalog.BaseDiffers)
		}
		lines = append(lines, "  "+difference.Format(printer))
	}
	if missing := c.After.Outcome().ListMissing(); len(missing) > len(c.Before.Outcome().ListMissing()) {
		lines = append(lines, printer.Sprintf(catalog.BaseNeedsAnswers, printer.FormatLabels(missing)))
	}
	if c.Dropped != nil {
		lines = append(lines, printer.Sprintf(catalog.BaseDropped))
	}
	for _, dropped := range c.Dropped {
		lines = append(lines, "  "+printer.FormatField(strings.TrimSuffix(value.SanitizeLine(dropped.Path+" = "+syntax.Truncate(dropped.InputText, 60)), " = "), dropped.FormatReason(printer)))
	}
	return lines
}

// FormatReason returns the localized reason why the input was dropped.
func (dropped DroppedInput) FormatReason(printer i18n.Printer) string {
	if reason, ok := errors.AsType[ErrorCode](dropped.Err); ok {
		return printer.Sprintf(*reason.message)
	}
	switch {
	case errors.Is(dropped.Err, kb.ErrUnknownFact):
		return printer.Sprintf(catalog.BaseFactMissing)
	case errors.Is(dropped.Err, kb.ErrNotQuestion):
		return printer.Sprintf(catalog.BaseNotAsked)
	}
	return printer.FormatValidationReason(dropped.Err)
}

// Format returns the goal's label with its outcome before and after.
func (difference GoalDifference) Format(printer i18n.Printer) string {
	label, texts := difference.formatOutcomes(printer, true)
	if texts[0] == texts[1] { // rounding hides the difference
		label, texts = difference.formatOutcomes(printer, false)
	}
	return printer.FormatField(label, strings.Join(texts, " → "))
}

// formatOutcomes returns the goal's label and its two outcomes. If rounded is false, numbers
// keep all their digits.
func (difference GoalDifference) formatOutcomes(printer i18n.Printer, rounded bool) (label string, texts []string) {
	texts = []string{printer.Sprintf(catalog.BaseFactMissing), printer.Sprintf(catalog.BaseFactMissing)}
	for i, goal := range []session.Goal{difference.Before, difference.After} {
		if goal.Fact != nil {
			spec := goal.Fact.FormatSpec
			spec.HasDecimals = spec.HasDecimals && rounded
			label = printer.FormatLabel(goal.Ref)
			texts[i] = printer.FormatVerdict(goal.Record.Eval(), &spec, goal.Verdict)
		}
	}
	return label, texts
}

// A GoalDifference is a goal whose outcome differs between two versions of a base. Before.Fact
// or After.Fact is nil if that version lacks the fact.
type GoalDifference struct {
	Name          string
	Before, After session.Goal
}

// FindDifferences returns the goals of either session that differ in exact value or in unit.
// Goals are matched by name.
func (c Comparison) FindDifferences() (differences []GoalDifference) {
	before, after := c.Before, c.After
	var seen []string
	for _, fact := range slices.Concat(before.Goals, after.Goals) {
		if !slices.Contains(seen, fact.Name) {
			seen = append(seen, fact.Name)
			difference := GoalDifference{fact.Name, evaluateGoal(before, fact.Name), evaluateGoal(after, fact.Name)}
			if formatCanonicalOutcome(difference.Before) != formatCanonicalOutcome(difference.After) || hasUnitChanged(difference.Before.Fact, difference.After.Fact) {
				differences = append(differences, difference)
			}
		}
	}
	return differences
}

// evaluateGoal returns the outcome of the fact called name, or the zero Goal if sess has no
// such fact.
func evaluateGoal(sess *session.Session, name string) session.Goal {
	sess.Outcome() // runs the pending jobs
	fact := sess.Base.Root.LookupFact(name)
	if fact == nil {
		return session.Goal{}
	}
	ref := sess.Eval.Root.Ref(fact)
	return session.Goal{Ref: ref, Verdict: ref.Verdict()}
}

// formatCanonicalOutcome returns a comparable form of goal's outcome, which does not depend on
// labels or on the order of choices.
func formatCanonicalOutcome(goal session.Goal) string {
	if goal.Fact == nil {
		return kb.ErrUnknownFact.Error()
	}
	v := goal.Verdict.Value
	if v.IsSymbolic() && goal.Fact.Type.Kind < value.List {
		return "open " + goal.Fact.Type.FormatCell(goal.Possible.Intervals)
	}
	if goal.Fact.RecordFrame() == nil && !goal.Fact.Type.IsNested() {
		a := valuecodec.Encode(&goal.Fact.FormatSpec, v)
		return fmt.Sprint(a.FormatAsInput(), valuecodec.MarkersByKind[a.Kind], a.Kind == valuecodec.KindError)
	}
	var b strings.Builder
	_ = session.WriteJSON(&b, session.ValueToJSON(goal.Record.Eval(), &goal.Fact.FormatSpec, goal.Verdict.Value)) // writing to a Builder cannot fail
	return b.String()
}
