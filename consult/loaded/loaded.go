// Package loaded holds one compiled version of a knowledge base for a front end, which can
// consult, check, reload and extend it without access to the evaluator.
package loaded

import (
	"context"

	"idss/consult/author"
	"idss/consult/cases"
	"idss/consult/ruleedit"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
)

// A Base is an immutable, compiled version of a knowledge base.
type Base struct {
	*kb.Base
	program *infer.Program
}

// New returns the Base for the results of a loading function, such as [session.Load]. It returns a
// nil Base if program is nil.
func New(program *infer.Program, err error) (*Base, error) {
	if program == nil {
		return nil, err
	}
	return &Base{program.Base, program}, err
}

// FromSession returns the version that sess consults.
func FromSession(sess *session.Session) *Base { return &Base{sess.Base, sess.Eval.Program} }

// NewSession starts a session with no answers.
func (b *Base) NewSession(mode session.Mode) *session.Session { return session.New(b.program, mode) }

// Check returns the findings of the static checks.
func (b *Base) Check(ctx context.Context) ([]check.Finding, error) {
	return author.Check(ctx, b.program)
}

// Migrate returns a new session on b with those answers of sess that are still valid.
func (b *Base) Migrate(sess *session.Session) *session.Session {
	migrated, _ := cases.Migrate(sess, b.program)
	return migrated
}

// CompareWithCase compares the files of b with those that saved holds.
func (b *Base) CompareWithCase(saved *cases.SavedCase) (*cases.BaseVersion, error) {
	return saved.CompareBase(b.program)
}

// Reload is like Migrate, but reloader restores any answer that an earlier reload dropped and
// that is valid again. It also returns the inputs that are dropped now.
func (b *Base) Reload(reloader *cases.Reloader, sess *session.Session) (*session.Session, []cases.DroppedInput) {
	return reloader.Reload(sess, b.program)
}

// PreviewRule returns the effect of adding the rule in sentence on the base's tests, the cases
// in store and sess. Both store and sess may be nil.
func (b *Base) PreviewRule(ctx context.Context, sentence string, position ruleedit.Position, store *cases.Store, sess *session.Session) (*ruleedit.Preview, error) {
	insertion, err := ruleedit.PlanInsertion(ctx, b.program, sentence, position)
	if err != nil {
		return nil, err
	}
	return insertion.ComputePreview(ctx, store, sess)
}
