package batch

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/infer"
	"idss/kb/value"
)

// An assumptionPlan specifies how to find what each row's result depends on besides its cells.
type assumptionPlan struct {
	// sharedNotes describes the samples, overrides and defaults that apply to every row.
	sharedNotes []string
	// defaultable holds the root questions whose default a row may use.
	defaultable []*kb.Fact
	// reusesLists is true if long lists are kept from row to row. A fact that an earlier row
	// read then counts as read, so each default that could matter is noted.
	reusesLists bool
	// overridden is true if each row is also scored without the overrides.
	overridden bool
	// flaggable holds the root questions whose answers may be unfamiliar.
	flaggable []flaggableQuestion
}

// A flaggableQuestion is a question that has familiar values or a fallback choice.
type flaggableQuestion struct {
	fact         *kb.Fact
	isDependency bool
}

// planAssumptions fills b.assumptions. dependencies are the facts that the goals depend on.
func (b *Batch) planAssumptions(dependencies []*kb.Fact) {
	plan, printer := &b.assumptions, b.Printer
	for _, fact := range b.shared.Base.Root.Questions {
		isDependency := slices.Contains(dependencies, fact)
		if fact.FlagsUnfamiliarAnswers() {
			plan.flaggable = append(plan.flaggable, flaggableQuestion{fact, isDependency})
		}
		if !isDependency {
			continue
		}
		hasColumn := b.layout.FindColumn(columns.Question{Fact: fact}) != nil
		if !hasColumn && (fact.Job != nil || len(b.answers[fact.Slot].Items()) > 0) {
			plan.reusesLists = true
		} else if session.MayUseDefault(fact) && b.mayLackAnswer(fact, hasColumn) {
			plan.defaultable = append(plan.defaultable, fact)
		}
	}
	plan.reusesLists = plan.reusesLists || b.hasJobs
	if !plan.reusesLists && !b.hasOverrides() {
		return
	}
	assumptions := b.shared.Assumptions()
	b.SharedAssumptions = session.Assumptions{Samples: assumptions.Samples, Overrides: assumptions.Overrides}
	for _, sample := range assumptions.FormatSamples(printer) {
		plan.sharedNotes = append(plan.sharedNotes, printer.SprintfSpaced(catalog.NoteSampleData, sample.Label))
	}
	for _, override := range assumptions.Overrides {
		plan.sharedNotes = append(plan.sharedNotes, printer.SprintfSpaced(catalog.NoteOverride, printer.FormatLabel(override.Ref), override.FormatValue(printer)))
	}
	plan.overridden = len(assumptions.Overrides) > 0
	sharedDefaults := slices.DeleteFunc(assumptions.Defaults, func(ref infer.Ref) bool {
		return ref.Fact.Job != nil || slices.Contains(plan.defaultable, getRootFact(ref))
	})
	plan.sharedNotes = appendDefaultNotes(plan.sharedNotes, printer, sharedDefaults)
}

// mayLackAnswer reports whether some row can leave fact, or a field of it, unanswered.
func (b *Batch) mayLackAnswer(fact *kb.Fact, hasColumn bool) bool {
	if hasColumn {
		return fact.RecordFrame() != nil || b.table.HasOptionalKeys
	}
	return b.answers[fact.Slot].IsZero() || fact.RecordFrame() != nil
}

// hasOverrides reports whether a flag forces a fact, or may give a setting.
func (b *Batch) hasOverrides() bool {
	return len(b.shared.Overrides()) > 0 || slices.ContainsFunc(b.shared.Base.Root.Facts, func(fact *kb.Fact) bool {
		return (fact.IsSetting() || fact.RecordFrame() != nil) && !b.answers[fact.Slot].IsZero()
	})
}

// getRootFact returns the fact of the root record that is ref, or that holds its record.
func getRootFact(ref infer.Ref) *kb.Fact {
	for ref.Record.Owner != nil {
		ref = infer.Ref{Record: ref.Record.Owner, Fact: ref.Record.OwnerFact}
	}
	return ref.Fact
}

// appendDefaultNotes appends one note for each fact among defaults.
func appendDefaultNotes(notes []string, printer i18n.Printer, defaults []infer.Ref) []string {
	noted := map[*kb.Fact]bool{}
	for _, ref := range defaults {
		if !noted[ref.Fact] {
			notes = append(notes, printer.SprintfSpaced(catalog.NoteDefault, ref.Fact.GetTitle(printer.Lang)))
		}
		noted[ref.Fact] = true
	}
	return notes
}

// An assumptionCache holds the last row's note, which the next row usually shares.
type assumptionCache struct {
	defaults []infer.Ref
	facts    []*kb.Fact
	note     string
	isValid  bool
}

// appendAssumptions returns note followed by the present row's assumptions.
func (s *scorer) appendAssumptions(note string) string {
	assumptions := s.describeAssumptions()
	if note == "" || assumptions == "" {
		return note + assumptions
	}
	return note + s.Printer.Sprintf(catalog.ClauseSeparator) + assumptions
}

// appendUnfamiliarAnswers returns note followed by a clause for each unfamiliar answer of the
// present row, which is at line, and counts them in the summary.
func (s *scorer) appendUnfamiliarAnswers(note string, line int) string {
	hasUnfamiliar := false
	for _, question := range s.assumptions.flaggable {
		unfamiliar, isUnfamiliar := session.CheckFamiliarity(question.fact, s.row[question.fact.Slot], question.isDependency)
		if !isUnfamiliar {
			continue
		}
		if note != "" {
			note += s.Printer.Sprintf(catalog.ClauseSeparator)
		}
		clause := s.Printer.FormatField(question.fact.GetTitle(s.Printer.Lang), unfamiliar.Format(s.Printer))
		s.summary.recordUnfamiliar(unfamiliarKey{question.fact, unfamiliar.Cause}, failureGroup{note: clause, firstLine: line, rowCount: 1})
		note += clause
		hasUnfamiliar = true
	}
	if hasUnfamiliar {
		s.summary.UnfamiliarRowCount++
	}
	return note
}

// describeAssumptions returns the note on the present row's assumptions, or "".
func (s *scorer) describeAssumptions() string {
	plan, cache := &s.assumptions, &s.assumptionCache
	s.findDefaults()
	isSameFact := func(ref infer.Ref, fact *kb.Fact) bool { return ref.Fact == fact }
	separator := s.Printer.Sprintf(catalog.ClauseSeparator)
	if !cache.isValid || !slices.EqualFunc(cache.defaults, cache.facts, isSameFact) {
		cache.facts = cache.facts[:0]
		for _, ref := range cache.defaults {
			cache.facts = append(cache.facts, ref.Fact)
		}
		cache.note = strings.Join(appendDefaultNotes(slices.Clone(plan.sharedNotes), s.Printer, cache.defaults), separator)
		cache.isValid = true
	}
	if baseline := s.describeBaseline(); baseline != "" {
		return cache.note + separator + baseline
	}
	return cache.note
}

// findDefaults lists the defaults that the present row has used.
func (s *scorer) findDefaults() {
	cache := &s.assumptionCache
	cache.defaults = cache.defaults[:0]
	if s.assumptions.defaultable == nil || s.sess == nil { // the vectorized evaluator uses no such default
		return
	}
	root := s.sess.Eval.Root
	for _, goal := range s.goals { // the probes may have decided them in another evaluation
		root.Ref(goal.fact).Value()
	}
	for _, fact := range s.assumptions.defaultable {
		question := root.Ref(fact)
		if s.assumptions.reusesLists {
			question.Value()
		}
		cache.defaults = session.AppendDefaults(s.sess, cache.defaults, question)
	}
}

// describeBaseline returns a note with the first goal's value without the overrides, or "" if
// that is undecided or the same.
func (s *scorer) describeBaseline() string {
	if !s.assumptions.overridden {
		return ""
	}
	if s.baseline == nil {
		s.baseline = session.WithoutOverrides(s.shared)
	}
	s.baseline.RestoreIncremental(session.WithoutSettings(s.shared.Base, s.row))
	headline := s.baseline.Eval.Root.Ref(s.goals[0].fact)
	original := headline.DecidedValue()
	if original.IsSymbolic() || original.IsError() || headline.Fact.RecordFrame() != nil || value.Equal(original, s.goals[0].value) {
		return ""
	}
	return s.Printer.SprintfSpaced(catalog.NoteBaseline, s.Printer.FormatLabel(headline), s.Printer.FormatValue(&headline.Fact.FormatSpec, original))
}
