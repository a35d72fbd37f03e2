package tui

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/bubbles/v2/filepicker"
	tea "charm.land/bubbletea/v2"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
	"idss/ui/layout"
)

// filePickerHeight is the number of rows that fit under a question at 80×24.
const filePickerHeight = 9

// A filePicker is the control for choosing a file: a field for its path above a directory listing.
type filePicker struct {
	noopScreen
	interview *interview
	field     textField
	listing   filepicker.Model
	err       error // why the last file was rejected
}

// newFilePicker returns a picker whose field holds typedPath, and which shows err if that is not nil.
func newFilePicker(s *interview, typedPath string, err error) *filePicker {
	s.requireHostAccess()
	p := &filePicker{interview: s, field: newTextField(typedPath), err: err}
	p.field.isPrefilled = false
	directory := filepath.Dir(typedPath)
	if !isDirectory(directory) {
		directory = "."
	}
	p.listDirectory(directory)
	return p
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (p *filePicker) listDirectory(directory string) {
	p.listing = filepicker.New()
	p.listing.CurrentDirectory, _ = filepath.Abs(directory) // on error the listing is empty
	p.listing.Styles = filepicker.Styles{}
	p.listing.Cursor = "›"
	p.listing.ShowPermissions = false
	p.listing.ShowSize = false
	p.listing.AutoHeight = false
	p.listing.SetHeight(filePickerHeight)
	p.interview.queueCommand(p.listing.Init())
}

func (p *filePicker) keys() []binding {
	bindings := []binding{bindKey("enter", catalog.FileOpen, p.openSelection)}
	if p.field.text() == "" {
		listParent := func(string) { p.listDirectory(filepath.Dir(p.listing.CurrentDirectory)) }
		bindings = append(bindings, bindKeys("left backspace", "←", catalog.FileParentDirectory, listParent))
	}
	if p.isErrorInCell() {
		bindings = append(bindings, bindKey("ctrl+t", catalog.KeyMapColumns, func() { p.interview.editMapping(nil) }))
	}
	return append(bindings, p.interview.bindCloseControl())
}

// isErrorInCell reports whether the last file was rejected for a cell, which another mapping may
// not read.
func (p *filePicker) isErrorInCell() bool {
	draft := p.interview.draft
	if p.err == nil || draft == nil || !errors.Is(p.err, draft.Err()) {
		return false
	}
	_, _, column, _ := p.interview.SplitError(p.err)
	return column != "" && draft.IsEditable()
}

// openSelection lists the directory, or opens the file or database, that is typed or else
// highlighted.
func (p *filePicker) openSelection() {
	homeDirectory, _ := os.UserHomeDir()
	path := cmp.Or(session.NormalizeTypedPath(p.field.text(), homeDirectory), p.listing.HighlightedPath())
	if path == "" {
		return
	}
	if data.IsDatabaseURL(path) {
		p.interview.openDatabase(path)
		return
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.listing.CurrentDirectory, path)
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		p.field = newTextField("")
		p.err = nil
		p.listDirectory(path)
	case err == nil && !info.Mode().IsRegular(): // reading a pipe would block the screen
		p.err = &data.Error{Code: data.NoHeader, File: path}
	default:
		p.interview.openFile(datafile.File{Path: path, Name: filepath.Base(path)}, path)
	}
}

func (p *filePicker) update(msg tea.Msg) {
	key, isKey := msg.(tea.KeyPressMsg)
	if isKey && slices.Contains([]string{"up", "down", "pgup", "pgdown"}, key.String()) {
		p.field = newTextField("")
	} else if isEdited := p.field.edit(msg); isEdited {
		p.err = nil
		return
	}
	var cmd tea.Cmd
	p.listing, cmd = p.listing.Update(msg)
	p.interview.queueCommand(cmd)
}

func (p *filePicker) view(width, height int) renderedView {
	s := p.interview
	directoryName := value.SanitizeLine(filepath.Base(p.listing.CurrentDirectory)) + "/"
	note := layout.Truncate("  "+s.Muted.Render(s.Sprintf(catalog.FileHint, directoryName)), width)
	if p.err != nil {
		note = s.RenderError(s.FormatError(p.err), width)
	}
	rendered := p.field.view(s.renderContext, "› ", "", width)
	rendered.text = layout.ClipHeight(layout.JoinParagraphs(layout.JoinLines(rendered.text, note), p.renderListing(width)), width, height)
	return rendered
}

// renderListing restyles the rows of p.listing as menu rows, with a slash after each directory.
func (p *filePicker) renderListing(width int) string {
	s := p.interview
	if p.listing.HighlightedPath() == "" {
		return s.Muted.Render("  " + s.Sprintf(catalog.FileEmptyDirectory))
	}
	var rows []string
	for row := range strings.SplitSeq(strings.TrimRight(p.listing.View(), "\n "), "\n") {
		name, isHighlighted := strings.CutPrefix(layout.Sanitize(row), "›")
		name = strings.TrimSpace(name)
		if isDirectory(filepath.Join(p.listing.CurrentDirectory, name)) {
			name += "/"
		}
		rows = append(rows, s.renderMenuRow(name, isHighlighted && p.field.text() == "", width))
	}
	return layout.JoinLines(rows...)
}
