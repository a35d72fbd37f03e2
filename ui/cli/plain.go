package cli

import (
	"errors"
	"strings"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A plainInterview is a consultation in plain mode: one question and one line at a time.
type plainInterview struct {
	*prompter
	sess     *session.Session
	dialogue *session.Dialogue
	// previousPath is that of the last question printed, or "".
	previousPath string
	// reportedSkips holds the paths of the skipped questions that have been announced.
	reportedSkips map[string]bool
	dataFiles     *dataFileFlags
}

// runPlainInterview asks until no question remains, or the input ends. It calls save, unless that
// is nil, whenever sess may have changed.
func runPlainInterview(a *app, sess *session.Session, dataFiles *dataFileFlags, save func(*session.Session)) error {
	if save == nil {
		save = func(*session.Session) {}
	}
	in := &plainInterview{prompter: newPrompter(a), sess: sess, dialogue: session.NewDialogue(sess), dataFiles: dataFiles, reportedSkips: map[string]bool{}}
	path, err := in.findCurrentPath()
	if path == "" {
		return err
	}
	a.note(strings.TrimSpace(a.printer.Localize(sess.Base.Title) + "\n" + a.printer.Sprintf(catalog.PlainGuide)))
	for path != "" {
		save(sess) // with the results of any jobs that choosing the question ran
		in.announceSkips()
		in.announceGroupChange(path)
		question := present.BuildQuestion(a.printer, sess, path)
		a.note("\n" + in.formatQuestion(question))
		line, ok := in.readLine()
		if !ok {
			return in.reportEndOfInput()
		}
		in.handleLine(question, line)
		save(sess) // before any long job that the answer starts
		path, err = in.findCurrentPath()
		if err != nil {
			return err
		}
	}
	in.announceSkips()
	in.announceGroupChange("")
	a.note("")
	return nil
}

// findCurrentPath returns the path of the question to ask, or "" if there is none. It returns an
// error if it is interrupted.
func (in *plainInterview) findCurrentPath() (string, error) {
	if _, err := in.sess.ComputeOutcome(in.ctx); err != nil {
		return "", err
	}
	return in.dialogue.CurrentPath(), nil
}

// announceSkips names the questions that the interview has newly passed over, so that a figure is not
// typed for the wrong one.
func (in *plainInterview) announceSkips() {
	if lines := present.DescribeSkipped(in.printer, in.sess, in.reportedSkips); lines != nil {
		in.note("\n" + strings.Join(lines, "\n"))
	}
}

// announceGroupChange prints the summary of a completed question group, and the title of
// the group that the question at path begins.
func (in *plainInterview) announceGroupChange(path string) {
	summary, title := present.DescribeGroupChange(in.printer, in.sess, in.previousPath, path)
	in.previousPath = path
	if summary != "" && !in.dialogue.IsRevisiting() {
		in.note("\n" + summary)
	}
	if title != "" {
		in.note("\n── " + title + " ──")
	}
}

// handleLine runs the command in line, or submits it as the answer to question.
func (in *plainInterview) handleLine(question *view.Question, line string) {
	isAnswer := func() bool {
		answer, validationErr := in.sess.ParseAnswer(question.Path, line)
		return validationErr == nil && !in.sess.LookUpFact(question.Path).Type.IsFallback(answer)
	}
	switch {
	case isCommand(line, catalog.PlainBack, isAnswer):
		if !in.dialogue.Back() {
			in.note(in.printer.Sprintf(catalog.PlainAtStart))
		}
	case isCommand(line, catalog.PlainWhy, isAnswer):
		in.note(strings.Join(present.ExplainQuestion(in.printer, in.sess, question.Path), "\n"))
	case isCommand(line, catalog.PlainHelp, isAnswer):
		in.note(strings.TrimSpace(question.Help + "\n" + in.printer.Sprintf(catalog.PlainGuide)))
	case in.canDerive(question) && isCommand(line, catalog.PlainDerive, isAnswer):
		in.reportRejection(question, in.dialogue.Submit(value.AcceptedDefault))
	case question.Kind == view.MovesInput:
		in.handleMoveLine(question, line)
	case isFileAnswer(in.sess, question.Path, line):
		in.reportRejection(question, in.dialogue.Apply(func(path string) error { return in.dataFiles.answerWithFile(in.app, in.sess, path, line) }))
	default:
		in.reportRejection(question, in.dialogue.SubmitLine(expandOptionNumbers(question, unquoteText(question, line))))
	}
}

// canDerive reports whether question can be worked out from others.
func (in *plainInterview) canDerive(question *view.Question) bool {
	return in.sess.LookUpFact(question.Path).Derive != nil
}

// reportRejection prints why the answer to question was rejected, unless err is nil.
func (in *plainInterview) reportRejection(question *view.Question, err error) {
	validationErr, isValidation := err.(*kb.ValidationError) //nolint:errorlint // a wrapped one names a file's cell
	switch {
	case err == nil:
	case errors.Is(err, session.ErrNoImplicitAnswer):
		in.note(in.printer.Sprintf(catalog.PlainNoDefault))
	case isValidation && validationErr.Path == question.Path: // which is printed just above
		in.note("✗ " + in.printer.FormatValidationReason(validationErr))
	default:
		in.note("✗ " + in.printer.FormatError(err))
	}
}
