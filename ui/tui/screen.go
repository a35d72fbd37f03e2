package tui

import (
	tea "charm.land/bubbletea/v2"

	"idss/consult/i18n"
	"idss/ui/render"
	"idss/ui/theme"
)

// A screen occupies the whole terminal except the help line. Components that take keys, such as
// the result's tabs, implement the same interface.
type screen interface {
	// refresh recomputes the state that view needs. It is called when the screen becomes the
	// top one, and when the language or theme changes.
	refresh()
	// keys returns the active bindings, the most useful first.
	keys() []binding
	// update receives each message that no binding handled.
	update(tea.Msg)
	view(width, height int) renderedView
}

// A renderedView is styled text, with the cursor's position if a text field has focus.
type renderedView struct {
	text   string
	cursor *tea.Cursor
}

func (v renderedView) offsetCursor(x, y int) renderedView {
	if v.cursor != nil {
		v.cursor = tea.NewCursor(v.cursor.X+x, v.cursor.Y+y)
	}
	return v
}

// noopScreen provides empty refresh and update methods for embedding.
type noopScreen struct{}

func (noopScreen) refresh()       {}
func (noopScreen) update(tea.Msg) {}

// A renderContext extends render.Context with the widgets that only the screens use.
type renderContext struct {
	render.Context
	mouse *mouseMap
	// hiddenDirectories lists the directories that FormatError removes from paths.
	hiddenDirectories []string
}

func newRenderContext(printer i18n.Printer, styles theme.Theme) renderContext {
	return renderContext{Context: render.Context{Printer: printer, Theme: styles}, mouse: &mouseMap{}}
}
