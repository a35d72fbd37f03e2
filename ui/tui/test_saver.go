package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/author"
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A testSaver asks for a name, and appends the session to its base's file as a test.
type testSaver struct {
	noopScreen
	*app
	name  textField
	saved *kb.Test
	err   error
}

func (r *resultScreen) openTestSaver() {
	r.requireHostAccess()
	r.push(&testSaver{app: r.app, name: newTextField(""), err: author.CheckWritable(r.sess.Base)})
}

func (s *testSaver) isFinished() bool {
	return s.saved != nil || author.CheckWritable(s.sess.Base) != nil
}

func (s *testSaver) keys() []binding {
	if s.isFinished() {
		return append([]binding{bindKeys("enter esc", "esc", catalog.KeyBack, func(string) { s.pop() })}, s.bindLetterKeys()...)
	}
	return []binding{bindKey("enter", catalog.KeySaveTest, s.save), bindKey("esc", catalog.KeyBack, s.pop)}
}

func (s *testSaver) save() {
	if test, err := author.SaveTest(s.ctx, s.sess, strings.TrimSpace(s.name.text())); err != nil {
		s.err = err
	} else {
		s.saved, s.err = test, nil
	}
}

func (s *testSaver) update(msg tea.Msg) {
	if s.isFinished() {
		return
	}
	isEdit := s.name.edit(msg)
	if isEdit {
		s.err = nil
	}
}

func (s *testSaver) view(width, _ int) renderedView {
	var body renderedView
	if root := s.sess.Base.SourceRoot; !s.isFinished() {
		prompt := layout.HangingIndent("  ", s.Sprintf(catalog.TestName, value.SanitizeLine(root.FormatPath(root.MainFile))), width)
		body = s.name.view(s.renderContext, "› ", "", width).offsetCursor(0, strings.Count(prompt, "\n")+2)
		body.text = prompt + "\n\n" + body.text
	}
	if s.err != nil {
		body.text = layout.JoinParagraphs(body.text, s.RenderError(i18n.Capitalize(value.Sanitize(s.FormatError(s.err))), width))
	} else if s.saved != nil {
		body.text = layout.HangingIndent(s.Good.Render("✓ "), value.SanitizeLine(s.Sprintf(catalog.TestSaved, s.saved.Name, s.saved.Span.String())), width)
	}
	return s.renderHeader(s.Sprintf(catalog.TestTitle), "", s.renderRule(width), body, width)
}
