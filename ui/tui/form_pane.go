package tui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A formPane draws the fields of the interview's form, one row each, scrolled to the focused one.
type formPane struct {
	view.Form
	interview *interview
	inspector *session.FieldInspector
	// contents holds the content of each field that has been shown since load, by index.
	contents      map[int]view.FieldContent
	maxLabelWidth int
	firstVisible  int
	// isScrolled is true from a turn of the wheel until the next input. The focused field may then be out of view.
	isScrolled bool
}

func (f *formPane) load(s *interview, form view.Form) {
	if form.Title != f.Title {
		f.firstVisible = 0
	}
	f.Form = form
	f.interview = s
	f.isScrolled = false
	f.inspector = session.NewFieldInspector(s.sess)
	f.contents = map[int]view.FieldContent{}
	f.maxLabelWidth = 0
	for _, field := range form.Fields {
		f.maxLabelWidth = max(f.maxLabelWidth, 2*field.Depth+lipgloss.Width(formatFieldLabel(field)))
	}
}

func formatFieldLabel(field view.FormField) string {
	if field.IsRequired {
		return field.Label + " *"
	}
	return field.Label
}

// getContent returns the content of the field at index, which it builds on the first call.
func (f *formPane) getContent(index int) view.FieldContent {
	content, isCached := f.contents[index]
	if !isCached {
		content = present.BuildFieldContent(f.interview.Printer, f.interview.sess, f.inspector, f.Fields[index].Path)
		f.contents[index] = content
	}
	return content
}

// view draws the title and the rows that fit in height, which must be at least 2.
func (f *formPane) view(width, height int) renderedView {
	rows := map[int]renderedView{}
	getRowHeight := func(index int) int {
		if _, isRendered := rows[index]; !isRendered {
			rows[index] = f.renderRow(index, width)
		}
		return lipgloss.Height(rows[index].text)
	}
	first, end := f.selectVisible(height-1, getRowHeight)
	rendered := renderedView{text: f.renderTitle(first, end, width)}
	for index := first; index < end; index++ {
		if row := rows[index].offsetCursor(0, lipgloss.Height(rendered.text)); row.cursor != nil {
			rendered.cursor = row.cursor
		}
		rendered.text += "\n" + rows[index].text
	}
	rendered.text = layout.ClipHeight(rendered.text, width, height)
	return rendered
}

// scrollByWheel scrolls by step fields, and leaves the focus where it is.
func (f *formPane) scrollByWheel(step int) {
	f.isScrolled = true
	f.firstVisible = max(0, min(f.firstVisible+step, len(f.Fields)-1))
}

// selectVisible returns the range of the fields that fill height lines. Unless f.isScrolled, it
// includes the focused field, and its neighbours if they fit.
func (f *formPane) selectVisible(height int, getRowHeight func(index int) int) (first, end int) {
	first = f.FocusIndex
	if f.isScrolled {
		first = f.firstVisible
	}
	end = first + 1
	freeHeight := height - getRowHeight(first)
	extendUpTo := func(limit int) {
		for ; first > max(0, limit) && getRowHeight(first-1) <= freeHeight; first-- {
			freeHeight -= getRowHeight(first - 1)
		}
	}
	extendDownTo := func(limit int) {
		for ; end < min(len(f.Fields), limit) && getRowHeight(end) <= freeHeight; end++ {
			freeHeight -= getRowHeight(end)
		}
	}
	if !f.isScrolled {
		extendUpTo(f.FocusIndex - 1)
		extendDownTo(f.FocusIndex + 2)
	}
	extendUpTo(f.firstVisible)
	extendDownTo(len(f.Fields))
	extendUpTo(0)
	f.firstVisible = first
	return first, end
}

// renderTitle draws the form's title, with the number of fields that are scrolled out of view.
func (f *formPane) renderTitle(first, end, width int) string {
	s := f.interview
	var notes []string
	if slices.ContainsFunc(f.Fields, func(field view.FormField) bool { return field.IsRequired }) {
		notes = append(notes, s.Sprintf(catalog.FormRequired))
	}
	if first > 0 {
		notes = append(notes, "↑ "+s.FormatInt(first))
	}
	if end < len(f.Fields) {
		notes = append(notes, "↓ "+s.FormatInt(len(f.Fields)-end))
	}
	return layout.Justify(s.Title.Render(f.Title), s.Muted.Render(strings.Join(notes, "  ")), width)
}
