package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/inventory"
	"idss/consult/present"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A replacementScreen picks, maps and previews a file in place of a base's own, and then consults
// the base with it. It shows the file controls of an interview that is not itself on the stack.
type replacementScreen struct {
	*app
	inventory   *inventoryScreen
	interview   *interview
	replacement *inventory.Replacement
	path        string // of the file that is replaced
	baseName    string
}

func (s *inventoryScreen) openReplacement(table *inventory.Data, use inventory.Use) {
	replacement, err := table.NewReplacement(use)
	if err != nil {
		s.showError(err)
		return
	}
	s.beginScratchSession(replacement.Session)
	picker := newInterview(s.app, nil)
	picker.question = present.BuildQuestion(s.Printer, s.sess, replacement.Path)
	picker.openFilePicker()
	s.push(&replacementScreen{s.app, s, picker, replacement, value.SanitizeLine(table.Path), value.SanitizeLine(use.Base.Name)})
}

func (s *replacementScreen) refresh() { s.interview.control.refresh() }

func (s *replacementScreen) update(msg tea.Msg) { s.interview.control.update(msg) }

// keys returns the control's bindings, except for those that would continue its interview.
func (s *replacementScreen) keys() []binding {
	bindings := s.interview.control.keys()
	override := func(replacement binding) {
		index := slices.IndexFunc(bindings, func(b binding) bool { return slices.Contains(b.keys, replacement.label) })
		bindings[index] = replacement
	}
	switch control := s.interview.control.(type) {
	case *filePicker:
		override(bindKey("esc", catalog.KeyBack, s.pop))
	case *filePreview:
		override(bindKey("enter", catalog.InventoryKeyConsult, func() { s.consultWith(control) }))
	}
	return bindings
}

// consultWith starts a case with the file of preview, or reopens the picker if the base rejects it.
func (s *replacementScreen) consultWith(preview *filePreview) {
	s.startTask(func(ctx context.Context) func() {
		sess, err := s.replacement.Open(ctx, preview.reading)
		if err != nil {
			return func() { s.interview.setControl(newFilePicker(s.interview, preview.draft.typedPath, err)) }
		}
		return func() {
			if s.saving.Store != nil {
				preview.rememberMapping()
			}
			s.pop()
			s.inventory.needsLoad = true
			s.startSession(sess)
		}
	})
}

func (s *replacementScreen) view(width, height int) renderedView {
	note := layout.Wrap(s.Muted.Render(s.Sprintf(catalog.InventoryReplaceNote)), width)
	noteHeight := lipgloss.Height(note) + 1
	body := s.interview.control.view(width, max(1, height-headerHeight-noteHeight)).offsetCursor(0, noteHeight)
	body.text = note + "\n\n" + body.text
	return s.renderHeader(s.SprintfSpaced(catalog.InventoryReplaceTitle, s.path), s.Muted.Render(s.baseName), s.renderRule(width), body, width)
}

// isOnTop reports whether the control of s is displayed, by s or by a replacementScreen.
func (s *interview) isOnTop() bool {
	host, isHosted := s.topScreen().(*replacementScreen)
	return s.topScreen() == s || isHosted && host.interview == s
}
