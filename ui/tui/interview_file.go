package tui

import (
	"slices"

	"idss/consult/datafile"
	"idss/consult/mapping"
	"idss/consult/view"
	"idss/kb/catalog"
)

// listFileActions returns the actions that answer the current question with a file: the
// base's sample if there is one, and a file of the user's.
func listFileActions(s *interview) (actions []menuAction) {
	if s.question.HasSample {
		actions = append(actions, menuAction{catalog.FileSample, s.previewSample})
	}
	return append(actions, withHostAccess(s.app, menuAction{catalog.FilePick, s.openFilePicker})...)
}

func (s *interview) openFilePicker() { s.setControl(newFilePicker(s, "", nil)) }

// A fileDraft is a file that is being prepared as the answer to the current question.
type fileDraft struct {
	*mapping.Mapping
	// typedPath is the text with which the picker reopens. It has no password.
	typedPath string
}

// previewSample shows the content of the base's own file.
func (s *interview) previewSample() {
	draft := &fileDraft{Mapping: mapping.New(s.ctx, s.sess, s.question.Path, datafile.File{}, nil)}
	reading, err := draft.Read(s.ctx)
	switch {
	case err == nil:
		s.setControl(&filePreview{interview: s, draft: draft, reading: reading, goBack: s.closeControl})
	case s.hasHostAccess():
		s.setControl(newFilePicker(s, "", err))
	default:
		s.answerErr = err
	}
}

// openFile reads file and shows its content. If a choice can settle its error, it opens the mapping
// view. On any other error it reopens the picker at typedPath. A file that was opened last keeps
// its choices.
func (s *interview) openFile(file datafile.File, typedPath string) {
	s.requireHostAccess()
	if s.draft == nil || s.draft.GetFile().Path != file.Path || !s.draft.Reload(s.ctx) {
		s.draft = &fileDraft{mapping.New(s.ctx, s.sess, s.question.Path, file, s.mappingStore), typedPath}
	}
	reading, err := s.draft.Read(s.ctx)
	switch {
	case err == nil:
		s.setControl(&filePreview{interview: s, draft: s.draft, reading: reading, goBack: s.reopenFilePicker})
	case s.draft.CanSettle():
		s.reopenFilePicker()
		s.editMapping(nil)
	default:
		s.setControl(newFilePicker(s, typedPath, err))
	}
}

// reopenFilePicker shows the picker at the file of s.draft.
func (s *interview) reopenFilePicker() { s.setControl(newFilePicker(s, s.draft.typedPath, nil)) }

// editMapping opens the mapping view for s.draft. preview is the one that it is opened from, or nil
// for the picker.
func (s *interview) editMapping(preview *filePreview) {
	s.requireHostAccess()
	if s.draft.BeginEdit(s.ctx) {
		s.push(newMappingScreen(s, preview))
	} else {
		s.setControl(newFilePicker(s, s.draft.typedPath, s.draft.Err()))
	}
}

// An actionMenu is a control that offers a list of actions.
type actionMenu struct {
	noopScreen
	interview *interview
	actions   []menuAction
	menu      menu
}

// newSourceMenu returns the control for a question that has a sample file.
func newSourceMenu(s *interview) *actionMenu {
	actions := listFileActions(s)
	if s.question.Kind != view.RecordsInput {
		actions = append(actions, menuAction{catalog.FileType, func() { s.setControl(s.newEntryControl()) }})
	}
	return &actionMenu{interview: s, actions: actions, menu: menu{rowCount: len(actions)}}
}

func (m *actionMenu) keys() []binding {
	choose := bindKey("enter", catalog.KeyChoose, m.actions[m.menu.cursor].run)
	return slices.Concat(m.menu.keys(false), hideFromHelpLine(m.interview.bindLetterKeys()), []binding{choose})
}

func (m *actionMenu) view(width, height int) renderedView {
	s := m.interview
	renderRow := func(row int) string {
		return s.renderMenuRow(s.Sprintf(m.actions[row].label), row == m.menu.cursor, width)
	}
	return renderedView{text: m.menu.view(s.renderContext, width, height, renderRow)}
}
