package consult

import (
	"context"
	"io/fs"

	"idss/consult/i18n"
	_ "idss/consult/job/builtin" // registers the job kinds
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Language is the language of questions, labels and explanations.
type Language = value.Lang

// The languages.
const (
	English = value.English
	Chinese = value.Chinese
)

// A Base is a loaded knowledge base. It is immutable, and safe for concurrent use.
type Base struct {
	program *infer.Program
	printer i18n.Printer
}

// Load loads the base whose main file is name in fsys. The base reads its included files and
// its data from fsys too. The error lists every problem in the base, each with its position.
func Load(fsys fs.FS, name string, language Language) (*Base, error) {
	program, err := session.Load(kb.SourceRoot{FS: fsys, MainFile: name})
	if err != nil {
		return nil, err
	}
	return &Base{program, i18n.Printer{Lang: language}}, nil
}

// Decide decides one case without asking. answers is a JSON object, as for [Session.SetAnswers].
// A question's default replaces a missing answer, and is listed in the decision's
// Assumptions. Missing answers are not an error: see the decision's IsDecided. For the errors, see
// [Session.Decide].
func (b *Base) Decide(ctx context.Context, answers []byte) (*Decision, error) {
	s := b.newSession(session.Unattended)
	if err := s.SetAnswers(answers); err != nil {
		return nil, err
	}
	return s.Decide(ctx)
}

// NewSession starts an interview. A question's default is used only if the user accepts it.
func (b *Base) NewSession() *Session { return b.newSession(session.Interactive) }

func (b *Base) newSession(mode session.Mode) *Session {
	sess := session.New(b.program, mode)
	sess.DeferJobs = true // so that they run under the caller's context
	return &Session{printer: b.printer, sess: sess, dialogue: session.NewDialogue(sess)}
}

// A localizedError is an error whose message is in the base's language.
type localizedError struct {
	cause   error
	message string
}

func (e *localizedError) Error() string { return e.message }
func (e *localizedError) Unwrap() error { return e.cause }

// localizeError returns err with its message in the language of printer, or nil if err is nil.
func localizeError(printer i18n.Printer, err error) error {
	if err == nil {
		return nil
	}
	return &localizedError{err, printer.FormatError(err)}
}
