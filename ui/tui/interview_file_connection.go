package tui

import (
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/datafile"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
)

// A pendingConnection is the control that is shown while a database server has not answered.
type pendingConnection struct {
	noopScreen
	interview *interview
	file      datafile.File
	cancel    context.CancelFunc
}

// openDatabase connects to url in the background, so that an unreachable server does not block the
// screen, and then opens it like a file.
func (s *interview) openDatabase(url string) {
	s.requireHostAccess()
	if s.draft != nil && s.draft.typedPath == url { // the picker shows the URL without its password
		url = s.draft.GetFile().Path
	}
	ctx, cancel := context.WithCancel(s.ctx)
	c := &pendingConnection{interview: s, file: datafile.File{Path: url, Name: data.RedactPath(url)}, cancel: cancel}
	s.setControl(c)
	s.queueCommand(func() tea.Msg {
		defer cancel()
		table, err := c.file.Open(ctx, data.Options{})
		if err == nil {
			err = table.Close()
		}
		return callbackMsg(func() { c.finish(err) })
	})
}

// finish takes the result of connecting, unless the user has left the control.
func (c *pendingConnection) finish(err error) {
	s := c.interview
	dataErr, isDataErr := errors.AsType[*data.Error](err)
	switch {
	case s.control != c:
	case err != nil && (!isDataErr || dataErr.Code != data.AmbiguousSheet):
		s.setControl(newFilePicker(s, c.file.DisplayName(), err))
	case s.isOnTop():
		s.openFile(c.file, c.file.DisplayName())
	default: // another screen covers the question, so the mapping view must not open
		s.setControl(newFilePicker(s, c.file.DisplayName(), nil))
	}
}

func (c *pendingConnection) keys() []binding {
	s := c.interview
	abandon := func() {
		c.cancel()
		s.setControl(newFilePicker(s, c.file.DisplayName(), nil))
	}
	return slices.Concat([]binding{bindKey("esc", catalog.KeyBack, abandon)}, hideFromHelpLine(s.bindLetterKeys()))
}

func (c *pendingConnection) view(width, _ int) renderedView {
	s := c.interview
	return renderedView{text: s.RenderHint(s.Sprintf(catalog.FileConnecting, value.SanitizeLine(c.file.DisplayName())), width)}
}
