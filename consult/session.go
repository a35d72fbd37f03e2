package consult

import (
	"context"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/syntax"
)

// A Question is a snapshot of one question: its text, its kind and its options.
type Question = view.Question

// A Session is one interview. It is not safe for concurrent use. A method that returns an
// error has changed no answer.
type Session struct {
	printer  i18n.Printer
	sess     *session.Session
	dialogue *session.Dialogue
}

// NextQuestion returns the question to ask, or nil if none remains. It first completes the jobs,
// such as optimisations, on which that choice depends.
func (s *Session) NextQuestion(ctx context.Context) (*Question, error) {
	if err := s.dialogue.RunPendingJobs(ctx); err != nil {
		return nil, err
	}
	path := s.dialogue.CurrentPath()
	if path == "" {
		return nil, nil
	}
	return present.BuildQuestion(s.printer, s.sess, path), nil
}

// Answer answers the question that NextQuestion returned, with a line as a user would type it.
// An empty line accepts the default, and "?" means "don't know". For a list of records, "yes"
// adds a record and "no" ends the list.
func (s *Session) Answer(line string) error {
	return localizeError(s.printer, s.dialogue.SubmitLine(line))
}

// GoBack makes the previous question the next one, and reports whether there is one.
func (s *Session) GoBack() bool { return s.dialogue.Back() }

// SetAnswers adds answers, a JSON object such as {"amount": 1200, "loans": [{"balance": 50}]}.
func (s *Session) SetAnswers(answers []byte) error {
	table, syntaxErr := syntax.ParseJSON(&syntax.File{Name: "answers", Text: string(answers)})
	if syntaxErr != nil {
		return localizeError(s.printer, syntaxErr)
	}
	return localizeError(s.printer, s.dialogue.MergeAnswers(table))
}
