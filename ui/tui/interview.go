package tui

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// An interview is the screen that shows the form of a dialogue's current question. The
// navigator decides which question that is, and a control takes the answer.
type interview struct {
	*app
	dialogue  *session.Dialogue
	navigator *session.FormNavigator
	result    *resultScreen
	// returnsToResult is true from picking an answer on the result screen until it is given again.
	returnsToResult bool

	control screen
	// defaultControlType is the type of the control that the question opened with.
	defaultControlType reflect.Type
	// answerErr says why the last answer was rejected, or is nil.
	answerErr error
	showsWhy  bool
	// draft is the file that the user opened last for this question, or nil.
	draft *fileDraft

	question *view.Question
	form     formPane
	progress progressPane
	// outline is nil until it is drawn.
	outline   []view.FormSummary
	whyText   string
	whyWorker *sessionWorker
	// jump is how the last answer moved the focus. It is zero after any other move.
	jump          session.Jump
	jumpSentences []string
}

// newInterview returns an interview of the open session, which ends at the screen result.
func newInterview(a *app, result *resultScreen) *interview {
	dialogue := session.NewDialogue(a.sess)
	return &interview{app: a, dialogue: dialogue, navigator: session.NewFormNavigator(dialogue), result: result}
}

// offerMetadata makes the interview of a new case ask for its metadata. A case is not new if it
// has been saved, or if a command has given all its answers.
func (s *interview) offerMetadata() {
	isSaved := s.saving.Saver != nil && s.saving.Saver.GetSummary() != nil
	if s.job == nil && s.simulation == nil && !isSaved && (s.dialogue.CurrentPath() != "" || len(s.sess.ListAnswered()) == 0) {
		s.navigator.OfferMetadata()
	}
}

// askAt shows the question at path, even out of turn.
func (s *interview) askAt(path string) {
	s.dialogue.GoTo(path)
	s.askCurrent()
}

// askCurrent replaces the top screen with s, at the dialogue's current question.
func (s *interview) askCurrent() {
	s.question = present.BuildQuestion(s.Printer, s.sess, s.dialogue.CurrentPath())
	s.draft = nil
	s.answerErr = nil
	if s.question.StaleError != nil {
		s.answerErr = s.question.StaleError
	}
	s.control = s.newDefaultControl()
	s.defaultControlType = reflect.TypeOf(s.control)
	s.replace(s)
}

// newDefaultControl returns the control that the question opens with.
func (s *interview) newDefaultControl() screen {
	isRecordList := s.question.Kind == view.RecordsInput && s.question.IsList
	if s.question.HasSample && !isRecordList {
		return newSourceMenu(s)
	}
	return s.newEntryControl()
}

// newEntryControl returns the control for giving the answer without a file.
func (s *interview) newEntryControl() screen {
	question := s.question
	prefill, _ := question.GetPrefill()
	// Check boxes cannot show a list that repeats options, as a game board does.
	hasRepeats := prefill.IsList() && len(prefill.Items()) > len(question.Options)
	switch {
	case question.Kind == view.MovesInput:
		return newMovesControl(s)
	case question.Kind == view.RecordsInput:
		return newRecordsControl(s)
	case question.Kind == view.UncertainInput:
		return newCertaintyControl(s)
	case len(question.Options) > 0 && !hasRepeats:
		return newChoiceControl(s)
	}
	return newTextControl(s)
}

// setControl replaces the control under the question.
func (s *interview) setControl(control screen) {
	s.control = control
	s.answerErr = nil
	control.refresh()
}

func (s *interview) refresh() {
	s.question = present.BuildQuestion(s.Printer, s.sess, s.question.Path)
	form := s.navigator.SelectForm(s.question.Path)
	s.form.load(s, present.BuildForm(s.Printer, s.sess, form, s.question.Path))
	s.progress.load(present.BuildProgress(s.Printer, s.sess, form, s.question.Path), present.BuildPurpose(s.Printer, s.sess, s.question.Path))
	s.outline = nil
	s.jumpSentences = present.DescribeJump(s.Printer, s.sess, s.jump)
	s.refreshWhy()
	s.control.refresh()
}

// refreshWhy computes whyText in a command, if it is shown.
func (s *interview) refreshWhy() {
	s.whyWorker.cancelCommand()
	s.whyText = ""
	if !s.showsWhy {
		return
	}
	printer, clone, path := s.Printer, s.sess.Clone(), s.question.Path
	s.whyText = s.Sprintf(catalog.ScreenCalculating)
	s.whyWorker = newSessionWorker(s.app, clone)
	var sentences []string
	s.whyWorker.startCommand(func() { sentences = present.ExplainQuestion(printer, clone, path) }, func() { s.whyText = layout.JoinLines(sentences...) })
}

// helpText returns the text that the help page shows for the question.
func (s *interview) helpText() string {
	why := layout.JoinLines(present.ExplainQuestion(s.Printer, s.sess, s.question.Path)...)
	return layout.JoinParagraphs(s.Title.Render(s.question.Text), s.question.Help, why)
}

func (s *interview) submitAnswer(answer value.Value) { s.finishEdit(s.dialogue.Submit(answer)) }

// submitSelection submits selected, or accepts the prefilled answer if that is the same value.
// An accepted default is thereby recorded as one.
func (s *interview) submitSelection(selected value.Value) {
	prefill, prefillAnswer := s.question.GetPrefill()
	if prefill.IsConcrete() && value.Equal(prefill, selected) {
		selected = prefillAnswer
	}
	s.submitAnswer(selected)
}

// finishEdit takes the result of a call to the dialogue. It shows err at the same question,
// or if err is nil, the next screen.
func (s *interview) finishEdit(err error) {
	s.form.isScrolled = false
	s.answerErr = err
	if err != nil {
		return
	}
	returnsToResult := s.returnsToResult
	s.returnsToResult = false
	s.awaitOutcome(func() {
		s.jump = s.navigator.Advance(s.question.Path)
		if returnsToResult && s.dialogue.CurrentPath() == "" {
			s.jump = session.Jump{} // returning to the result passes over no field
		}
		s.showNextScreen()
	})
}

// showNextScreen replaces the top screen with the current question, or else the pending
// job, or else the result.
func (s *interview) showNextScreen() {
	switch {
	case s.dialogue.CurrentPath() != "":
		s.askCurrent()
	case s.dialogue.PendingJobPath() != "":
		s.showRun(s.dialogue.PendingJobPath(), s.result, false)
	default:
		s.replace(s.result)
		s.announceSkipped()
		if s.job != nil && s.sess.Goals[0].IsMoveList() { // the command asked only for the moves
			s.queueCommand(tea.Quit)
		}
	}
}

// announceSkipped shows, until the next key, the fields that the last answer passed over.
func (s *interview) announceSkipped() {
	if len(s.jump.SkippedPaths) == 0 {
		return
	}
	text := strings.Join(present.DescribeJump(s.Printer, s.sess, s.jump), " ")
	s.notice.renderTransient = func(rc renderContext) string { return rc.Warning.Render("! " + text) }
}

// goBack shows the previous question, or else the previous screen.
func (s *interview) goBack() {
	s.discardNewRow()
	s.jump = session.Jump{}
	switch {
	case s.returnsToResult:
		s.replace(s.result)
	case s.dialogue.Back():
		s.showNextScreen()
	default:
		s.pop()
	}
}

func (s *interview) keys() []binding {
	stop := bindKey("ctrl+r", catalog.KeyStop, s.showResult)
	stop.isHidden = !s.progress.CanStop
	bindings := slices.Concat(s.bindEdgeMotions(), s.control.keys(), s.bindFormMotions())
	if _, isTyping := s.control.(*textControl); isTyping && s.question.AcceptsFile {
		bindings = append(bindings, withHostAccess(s.app, bindKey("ctrl+o", catalog.FileKey, s.openFilePicker))...)
	}
	if s.question.CanDerive {
		bindings = append(bindings, bindKey("f3", catalog.KeyDerive, func() { s.submitAnswer(value.AcceptedDefault) }))
	}
	bindings = append(bindings, stop, bindKey("tab", catalog.DontKnow, s.answerDontKnow))
	bindings = append(s.bindEscape(bindings), bindKey("f4", catalog.KeyWhy, s.toggleWhy))
	bindings = hideShadowedBindings(bindings)
	if control, ok := s.control.(typingControl); ok && control.hasTypedText() {
		return bindings // ctrl+w deletes a word
	}
	return append(bindings, bindKey("ctrl+w", catalog.KeyWhy, s.toggleWhy).hideFromHelpLine())
}

// showResult shows the result so far. It keeps what is typed in the focused field, if that is valid.
// If the text of a table's open cell is rejected, that cell keeps the focus instead.
func (s *interview) showResult() {
	if !s.leaveTable() {
		return
	}
	if s.hasDraft() {
		s.keepDraft()
	}
	s.replace(s.result)
}

// bindEscape returns bindings with one binding for esc. It closes the first of these that is
// open: the "why" note, the control's own filter or picker, and a control that replaced the
// default one. With none open, it goes back.
func (s *interview) bindEscape(bindings []binding) []binding {
	isEscape := func(b binding) bool { return slices.Contains(b.keys, "esc") }
	switch {
	case s.showsWhy:
		return append(slices.DeleteFunc(bindings, isEscape), bindKey("esc", catalog.KeyCloseWhy, s.toggleWhy))
	case slices.ContainsFunc(bindings, isEscape):
		return bindings
	case reflect.TypeOf(s.control) != s.defaultControlType:
		return append(bindings, s.bindCloseControl())
	}
	return append(bindings, bindKey("esc", catalog.KeyBack, s.goBack))
}

// bindCloseControl returns the binding that restores the question's default control.
func (s *interview) bindCloseControl() binding {
	return bindKey("esc", catalog.KeyBack, s.closeControl).hideFromHelpLine()
}

func (s *interview) closeControl() { s.setControl(s.newDefaultControl()) }

func (s *interview) toggleWhy() {
	s.showsWhy = !s.showsWhy
	s.refreshWhy()
}

func (s *interview) update(msg tea.Msg) {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg:
		s.form.isScrolled = false
	}
	s.control.update(msg)
}

func (s *interview) renderAnswerError(width int) string {
	if s.answerErr == nil {
		return ""
	}
	if validationErr, ok := errors.AsType[*kb.ValidationError](s.answerErr); ok {
		return s.RenderError(s.FormatValidationReason(validationErr), width)
	}
	return s.RenderError(s.FormatError(s.answerErr), width)
}
