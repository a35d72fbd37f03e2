package session

import (
	"slices"

	"idss/consult/datafile"
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// Assumptions lists what a result depends on besides the user's answers and the base's
// rules. Every output that shows a result also shows these.
type Assumptions struct {
	// Defaults holds the questions whose default was used.
	Defaults []infer.Ref
	// Samples holds the facts and models that were read from the base's sample data.
	Samples []infer.Ref
	// Overrides holds the forced facts and the changed settings.
	Overrides []Override
	// Baseline holds the goals whose values would differ without the overrides, as they
	// would then be.
	Baseline []Goal
	// Unfamiliar holds the answers that are unlike the training data.
	Unfamiliar []UnfamiliarAnswer
}

// An Override is a value that the user put in place of the base's own.
type Override struct {
	infer.Ref
	// Original is the same fact in a session that has no overrides.
	Original Goal
}

// IsEmpty reports whether the result depends only on answers and rules.
func (a Assumptions) IsEmpty() bool {
	return len(a.Defaults) == 0 && len(a.Samples) == 0 && len(a.Overrides) == 0 && len(a.Unfamiliar) == 0
}

// Assumptions returns the assumptions behind the session's goals. It starts no run.
func (sess *Session) Assumptions() Assumptions {
	sess.PeekOutcome()
	return AssumptionsOf(sess, sess.Goals)
}

// AssumptionsOf returns the assumptions behind some facts of the root record, which the
// caller has already evaluated.
func AssumptionsOf(sess *Session, goals []*kb.Fact) Assumptions {
	dependencies := &dependencySet{sess: sess, goals: goals}
	assumptions := Assumptions{Defaults: findDefaults(sess, dependencies), Samples: findSamples(sess, dependencies)}
	assumptions.Unfamiliar = findUnfamiliarAnswers(sess, dependencies)
	overridden := findOverridden(sess, dependencies)
	if len(overridden) == 0 {
		return assumptions
	}
	baseline := WithoutOverrides(sess)
	for _, ref := range overridden {
		if original, notFound := baseline.FindFact(ref.Path()); notFound == nil {
			assumptions.Overrides = append(assumptions.Overrides, Override{ref, Goal{original, original.Verdict()}})
		}
	}
	for _, fact := range goals {
		if fact.RecordFrame() != nil || slices.Contains(overridden, sess.Eval.Root.Ref(fact)) {
			continue
		}
		actual, original := evaluateGoal(sess, fact), evaluateGoal(baseline, fact)
		if original.IsDecided() && !value.Equal(actual.Verdict.Value, original.Verdict.Value) {
			assumptions.Baseline = append(assumptions.Baseline, original)
		}
	}
	return assumptions
}

func evaluateGoal(sess *Session, fact *kb.Fact) Goal {
	ref := sess.Eval.Root.Ref(fact)
	return Goal{ref, ref.Verdict()}
}

// A dependencySet is the result of findDependencies, computed on first use. Most results have no
// candidate for an assumption, and the search can cost more than their evaluation.
type dependencySet struct {
	sess  *Session
	goals []*kb.Fact
	facts map[*kb.Fact]bool
}

func (d *dependencySet) contains(fact *kb.Fact) bool {
	if d.facts == nil {
		d.facts = findDependencies(d.sess, d.goals)
	}
	return d.facts[fact]
}

// findDependencies returns goals and every fact that they can read. It stops at a forced
// fact, because the formulas of that fact are never evaluated.
func findDependencies(sess *Session, goals []*kb.Fact) map[*kb.Fact]bool {
	refs := make([]*formula.Node, len(goals))
	for i, goal := range goals {
		refs[i] = formula.NewFactRef(goal)
	}
	dependencies := map[*kb.Fact]bool{}
	for len(refs) > 0 {
		reached := kb.TransitiveDependencies(refs, func(fact *kb.Fact) bool { return dependencies[fact] || isForced(sess, fact) })
		refs = nil
		for _, fact := range reached {
			if !dependencies[fact] && !isForced(sess, fact) {
				refs = append(refs, listIndirectReads(fact, slices.Contains(goals, fact))...)
			}
			dependencies[fact] = true
		}
	}
	return dependencies
}

// listIndirectReads returns what fact reads other than through its own formulas: the formulas
// of its job, and the fields of the records that a goal holds.
func listIndirectReads(fact *kb.Fact, isGoal bool) (reads []*formula.Node) {
	reads = slices.Clone(fact.ListJobFormulas())
	if frame := fact.RecordFrame(); frame != nil && isGoal {
		for _, field := range frame.Facts {
			reads = append(reads, formula.NewFactRef(field))
		}
	}
	return reads
}

func isForced(sess *Session, fact *kb.Fact) bool {
	return fact.Frame == sess.Base.Root && !getItem(sess.overrides, fact.Slot).IsZero()
}

// findOverridden returns the forced facts and the changed settings among dependencies.
func findOverridden(sess *Session, dependencies *dependencySet) []infer.Ref {
	return slices.DeleteFunc(ListOverridden(sess), func(ref infer.Ref) bool { return !dependencies.contains(ref.Fact) })
}

// ListOverridden returns the forced facts and the changed settings, whether or not a goal depends on them.
func ListOverridden(sess *Session) (overridden []infer.Ref) {
	for _, fact := range sess.Base.Root.Facts {
		if ref := sess.Eval.Root.Ref(fact); isForced(sess, fact) || IsChangedSetting(ref) {
			overridden = append(overridden, ref)
		}
	}
	return append(overridden, findChangedFieldSettings(sess)...)
}

// maxFieldSettings bounds the changed settings that are listed for each field of a long list.
const maxFieldSettings = 200

// findChangedFieldSettings returns the changed settings of the records evaluated so far.
func findChangedFieldSettings(sess *Session) (changed []infer.Ref) {
	for _, frame := range sess.Base.Frames[1:] {
		for _, fact := range frame.Questions {
			if !fact.HasUnaskedDefault() {
				continue
			}
			limit := len(changed) + maxFieldSettings
			for ref := range sess.Eval.Instances(fact) {
				if len(changed) < limit && IsChangedSetting(ref) && isGivenByUser(ref.Record) {
					changed = append(changed, ref)
				}
			}
		}
	}
	return changed
}

// isGivenByUser reports whether record comes from an answer or from the user's file, rather
// than from a default or a file of the base.
func isGivenByUser(record *infer.Record) bool {
	container := record.Owner.Ref(record.OwnerFact)
	if container.Answer().IsList() {
		return record.Owner.Owner == nil || isGivenByUser(record.Owner)
	}
	return container.Fact.GetDataSource() != nil && isUserFile(container.Result())
}

// IsChangedSetting reports whether ref is a setting whose answer is not its default. In a
// list, a field with an unasked default is an optional column, unless it is fixed.
func IsChangedSetting(ref infer.Ref) bool {
	fact, answer := ref.Fact, ref.Answer()
	switch {
	case !fact.HasUnaskedDefault() || answer.IsZero() || answer == value.AcceptedDefault || answer == value.Blank:
		return false
	case isInList(ref.Record) && !fact.IsFixed:
		return false
	case fact.Default == nil:
		return !value.Equal(answer, fact.DefaultAnswer)
	}
	return !value.Equal(answer, ref.Record.EvalFormula(fact.Default))
}

func isInList(record *infer.Record) bool {
	return record.Owner != nil && (record.OwnerFact.Type.Kind == value.List || isInList(record.Owner))
}

// WithoutOverrides returns a copy of the session that has no forced fact and no changed setting.
// The copy starts no run.
func WithoutOverrides(sess *Session) *Session {
	baseline := sess.Clone()
	baseline.DeferJobs = true
	answers := WithoutSettings(sess.Base, sess.answers)
	for _, field := range findChangedFieldSettings(sess) {
		answers = withAnswer(answers, field, value.Value{})
	}
	baseline.Restore(answers, nil)
	return baseline
}

// WithoutSettings returns a copy of answers in which every setting has its default.
func WithoutSettings(base *kb.Base, answers []value.Value) []value.Value {
	answers = slices.Clone(answers)
	for slot := range answers {
		if base.Root.Facts[slot].IsSetting() {
			answers[slot] = value.Value{}
		}
	}
	return answers
}

// findDefaults returns the questions among dependencies whose default was read.
func findDefaults(sess *Session, dependencies *dependencySet) (defaults []infer.Ref) {
	for _, fact := range sess.Base.Root.Questions {
		defaults = AppendDefaults(sess, defaults, sess.Eval.Root.Ref(fact))
	}
	return slices.DeleteFunc(defaults, func(ref infer.Ref) bool { return !dependencies.contains(ref.Fact) })
}

// AppendDefaults appends question if its default has been read, and likewise each
// question of the records that it holds.
func AppendDefaults(sess *Session, defaults []infer.Ref, question infer.Ref) []infer.Ref {
	if !MayUseDefault(question.Fact) || !question.WasRead() {
		return defaults
	}
	if usesDefault(question) {
		defaults = append(defaults, question)
	}
	frame := question.Fact.RecordFrame()
	if frame == nil || !slices.ContainsFunc(frame.Questions, MayUseDefault) {
		return defaults
	}
	for _, record := range question.Records() {
		for _, field := range frame.Questions {
			defaults = AppendDefaults(sess, defaults, infer.Ref{Record: record, Fact: field})
		}
	}
	return defaults
}

// MayUseDefault reports whether fact, or a field of its records, can take a default. It is false
// for a setting, which is part of the base, and for a move list, whose empty default is not an
// assumption.
func MayUseDefault(fact *kb.Fact) bool {
	if fact.IsSetting() || fact.IsMoveList() {
		return false
	}
	if frame := fact.RecordFrame(); frame != nil && slices.ContainsFunc(frame.Questions, MayUseDefault) {
		return true
	}
	return fact.HasDefaultInAnyVariant()
}

// usesDefault reports whether question takes its value from its default, or from a sample
// file that the user has not replaced.
func usesDefault(question infer.Ref) bool {
	answer := question.Answer()
	if !answer.IsZero() && answer != value.AcceptedDefault {
		return question.Fact.IsAsked && isUneditedSample(question)
	}
	trace := question.Trace()
	if trace.Source == infer.FromJob {
		return trace.Fact.IsAsked && !isUserFile(question.Result())
	}
	// An unasked default is an assumption only in a list, where a column could have given it.
	inList := isInList(question.Record) && !trace.Fact.IsFixed && trace.Fact.ManualProblem == nil
	return trace.Source == infer.Defaulted && (trace.Fact.IsAsked || inList)
}

// isUserFile reports whether result was read from a file that replaces a sample.
func isUserFile(result *infer.Result) bool {
	if result == nil {
		return false
	}
	report, _ := result.Report.(datafile.Report)
	return report.Replaced
}
