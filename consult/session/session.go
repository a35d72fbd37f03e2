// Package session is the dialogue manager. A [Session] stores the answers, which are its only
// state, and derives from them which goals are decided and which question comes next. Every front
// end uses it, so all give the same result.
//
// Facts are addressed by path, such as amount or loans[2].balance. A path stays valid when the
// answers change; an infer.Ref does not.
package session

import (
	"slices"
	"strings"
	"time"

	"idss/consult/datafile"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/answer"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Mode determines how a session treats the default of an unanswered question.
type Mode uint8

const (
	// Interactive uses a default only to pre-fill its question.
	Interactive Mode = iota
	// Unattended uses a default as the answer. It is for commands that ask no questions.
	Unattended
)

// A Session is one consultation of a base. It is not safe for concurrent use.
type Session struct {
	Base  *kb.Base
	Goals []*kb.Fact
	Eval  *infer.Eval

	// DeferJobs leaves runs to the caller, which finds them in Outcome.PendingJob. If it is false,
	// the session starts each run on demand with Options, and completes it with RunJob unless that
	// is nil. If RunJob returns nil after a cancellation, the best result so far is accepted and
	// RunWithContext does not fail.
	DeferJobs bool
	Options   []job.Option
	RunJob    func(infer.Ref, job.Run) error

	// Now is the clock for a typed "today". If it is nil, relative dates are rejected.
	Now func() time.Time

	// EnforcesLocks makes MergeAnswers reject an answer to a fixed setting. It is for a user who can't
	// edit the base.
	EnforcesLocks bool

	hasJobs bool
	files   *datafile.Set
	// hasUserFile is true once a file has answered a question that has no sample.
	hasUserFile bool
	results     map[resultKey]*infer.Result
	resolver    *jobResolver

	// answers and overrides are copy-on-write, so clones of a Session share them.
	answers   []value.Value
	overrides []value.Value
	// sources says which answers were read from files. It is copy-on-write too.
	sources infer.AnswerSources
	// openLists holds the paths of the lists whose records or moves are being entered, outermost
	// first.
	openLists []string

	// staleErrors has an entry for each stale answer: one that a later answer has put out of
	// bounds. A stale answer is stored but not evaluated, and its question is asked again.
	staleErrors          []*kb.ValidationError
	hasRequiredQuestions bool
	dynamicallyBounded   []*kb.Fact // the facts whose answers can become stale
	outcome              *Outcome
	guards               guardCache
}

// New returns a session of program that has no answers.
func New(program *infer.Program, mode Mode) *Session {
	sess := &Session{Base: program.Base, Goals: program.Base.Goals, Eval: program.NewEval()}
	sess.Eval.UseDefaults = mode == Unattended
	sess.dynamicallyBounded = slices.DeleteFunc(slices.Clone(sess.Base.Facts), func(fact *kb.Fact) bool { return !hasDynamicBounds(fact) })
	sess.hasRequiredQuestions = slices.ContainsFunc(sess.Base.Facts, func(fact *kb.Fact) bool { return fact.IsRequired })
	sess.hasJobs = slices.ContainsFunc(sess.Base.Facts, func(fact *kb.Fact) bool { return fact.Job != nil })
	sess.files = datafile.NewSet(sess.Base, nil, sess.Eval.UseDefaults)
	sess.reevaluate()
	return sess
}

// Clone returns an independent copy of the session.
func (sess *Session) Clone() *Session {
	clone := *sess
	clone.Eval = sess.Eval.NewEval()
	clone.openLists = slices.Clone(sess.openLists)
	clone.Eval.UseDefaults = sess.Eval.UseDefaults
	clone.Eval.SetContext(sess.Eval.Context())
	clone.reevaluate()
	return &clone
}

// Answers returns the answers, indexed by slot. The caller must not modify the slice.
func (sess *Session) Answers() []value.Value { return sess.answers }

// Overrides returns the forced values, indexed by slot. The caller must not modify the slice.
func (sess *Session) Overrides() []value.Value { return sess.overrides }

// Restore replaces all answers and overrides, and retains both slices. ListStaleErrors reports the
// answers that are out of bounds. The sources of the answers are kept.
func (sess *Session) Restore(answers, overrides []value.Value) {
	sess.answers = answers
	sess.overrides = overrides
	sess.openLists = nil
	sess.reevaluate()
}

// RestoreIncremental is like Restore, but keeps the memoized values that do not depend on the
// changed answers. It is faster for a series of answer sets that share a long list. See
// [infer.Eval.ResetIncremental].
func (sess *Session) RestoreIncremental(answers []value.Value) {
	sess.answers = answers
	sess.openLists = nil
	sess.alignKeyedLists()
	sess.invalidateCaches()
	sess.Eval.ResetIncremental(sess.answers)
	sess.excludeStaleAnswers()
}

// CompileVectorized compiles the goals for the evaluation of many sets of answers together. It returns
// nil if that could differ from the session: with an override, or an answer that another one bounds.
func (sess *Session) CompileVectorized() *infer.VectorProgram {
	if len(sess.overrides) > 0 || len(sess.dynamicallyBounded) > 0 {
		return nil
	}
	return sess.Eval.CompileVectorized(sess.Goals)
}

// reevaluate discards all derived state. It must follow every change to the session's inputs.
func (sess *Session) reevaluate() {
	sess.alignKeyedLists()
	sess.invalidateCaches()
	sess.Eval.Reset(sess.answers, sess.overrides)
	sess.excludeStaleAnswers()
}

// invalidateCaches discards the session's own derived state, but not that of Eval.
func (sess *Session) invalidateCaches() {
	sess.outcome = nil
	sess.staleErrors = nil
	sess.guards = guardCache{}
	sess.Eval.AnswerSources = sess.sources
	if sess.hasJobs {
		sess.resolver = &jobResolver{answers: sess.answers, overrides: sess.overrides, results: sess.results, files: sess.files, hasUserFile: sess.hasUserFile}
		sess.Eval.Resolver = sess.resolver
	}
}

// ParseAnswer parses text, as typed at a prompt, as an answer to the question at path. It does not
// change the session.
func (sess *Session) ParseAnswer(path, text string) (value.Value, *kb.ValidationError) {
	return sess.parseAnswerAs(path, text, sess.getTypedNotation(answer.AsPercentage))
}

func (sess *Session) parseAnswerAs(path, text string, notation answer.Notation) (value.Value, *kb.ValidationError) {
	ref, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return value.Value{}, validationErr
	}
	parsed, validationErr := sess.parseInFileUnit(ref.Fact, text, notation)
	if validationErr != nil {
		validationErr.Path = ref.Path() + strings.TrimPrefix(validationErr.Path, ref.Fact.Name)
	}
	return parsed, validationErr
}

// SetFromFlag parses text as the value of a command-line flag and passes it to SetAnswer.
func (sess *Session) SetFromFlag(path, text string) *kb.ValidationError {
	answer, validationErr := sess.parseAnswerAs(path, text, sess.getTypedNotation(answer.AsFraction))
	if validationErr != nil {
		return validationErr
	}
	return sess.SetAnswer(path, answer)
}

// SetAnswer sets the answer to the question at path: a value, value.DontKnow, value.AcceptedDefault, or
// the zero Value to clear it. Other answers are kept. On error the session is unchanged.
func (sess *Session) SetAnswer(path string, answer value.Value) *kb.ValidationError {
	ref, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return validationErr
	}
	return sess.storeAnswer(ref, answer, withEditedAnswer(sess.Eval.AnswerSources, ref, answer))
}

// storeAnswer is SetAnswer for the question ref. sources replaces the sources of all the answers.
func (sess *Session) storeAnswer(ref infer.Ref, answer value.Value, sources infer.AnswerSources) *kb.ValidationError {
	previousAnswers, previousSources, path := sess.answers, sess.sources, ref.Path()
	sess.answers = withAnswer(sess.answers, ref, answer)
	sess.sources = sources
	sess.reevaluate()
	if i := slices.IndexFunc(sess.staleErrors, func(staleErr *kb.ValidationError) bool { return isSubpath(staleErr.Path, path) }); i >= 0 && !sess.Eval.UseDefaults {
		validationErr := sess.staleErrors[i]
		sess.answers = previousAnswers
		sess.sources = previousSources
		sess.reevaluate()
		return validationErr
	}
	sess.openLists = slices.DeleteFunc(sess.openLists, func(list string) bool { return isSubpath(list, path) })
	return nil
}

// SetOverride forces the root fact called name to the value parsed from text, bypassing its rules.
func (sess *Session) SetOverride(name, text string) *kb.ValidationError {
	fact, validationErr := sess.Base.Root.ResolveFact(name)
	if validationErr != nil {
		return validationErr
	}
	v, validationErr := sess.parseInFileUnit(fact, text, sess.getTypedNotation(answer.AsFraction))
	if validationErr == nil {
		validationErr = fact.ValidateOverride(v, text)
	}
	if validationErr != nil {
		return validationErr
	}
	sess.overrides = withItem(sess.overrides, fact.Slot, v)
	sess.reevaluate()
	return nil
}

// SetGoals replaces the session's goals with the root facts called names.
func (sess *Session) SetGoals(names []string) *kb.ValidationError {
	var goals []*kb.Fact
	for _, name := range names {
		fact, validationErr := sess.Base.Root.ResolveFact(name)
		if validationErr != nil {
			return validationErr
		}
		if !slices.Contains(goals, fact) {
			goals = append(goals, fact)
		}
	}
	sess.Goals = goals
	sess.outcome = nil
	return nil
}
