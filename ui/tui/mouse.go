package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// markClickable returns block with zero-width markers, so that a left click on it calls onClick.
// It must be called in view: a marker is valid for one frame. The innermost marked block wins.
func (rc renderContext) markClickable(block string, onClick func()) string {
	return rc.mouse.mark(block, mouseHandler{onClick: func(*app) { onClick() }})
}

// markKey is like markClickable, but a click runs the binding of key.
func (rc renderContext) markKey(block, key string) string {
	return rc.mouse.mark(block, mouseHandler{onClick: func(a *app) { runBinding(a.keys(), key) }})
}

// markScrollable is like markClickable, but the wheel over block calls scroll with -1 or 1.
func (rc renderContext) markScrollable(block string, scroll func(step int)) string {
	return rc.mouse.mark(block, mouseHandler{onWheel: scroll})
}

// handleClick calls the handler under a left click.
func (a *app) handleClick(click tea.MouseClickMsg) {
	onClick := a.mouse.findHandler(click.X, click.Y).onClick
	if click.Button == tea.MouseLeft && onClick != nil {
		a.notice.renderTransient = nil
		onClick(a)
	}
}

// handleWheel scrolls the block under the pointer, or else the first binding that scrolls.
func (a *app) handleWheel(wheel tea.MouseWheelMsg) {
	step, isVertical := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[wheel.Button]
	if !isVertical {
		return
	}
	if onWheel := a.mouse.findHandler(wheel.X, wheel.Y).onWheel; onWheel != nil {
		onWheel(step)
		return
	}
	bindings := a.keys()
	if i := slices.IndexFunc(bindings, func(b binding) bool { return b.onWheel != nil }); i >= 0 {
		bindings[i].onWheel(step)
	}
}

// markRow makes block the clickable row at index.
func (m *menu) markRow(rc renderContext, block string, index int) string {
	return rc.mouse.mark(block, mouseHandler{onClick: func(a *app) { m.clickRow(a.keys(), index) }})
}

// clickRow selects the row at index, or presses enter if it is selected. It moves through the
// binding from bindMotions, so that a click has the effects of the arrow keys, and has none while
// they are unbound.
func (m *menu) clickRow(bindings []binding, index int) {
	motionIndex := slices.IndexFunc(bindings, func(b binding) bool { return b.moveCursor != nil })
	switch {
	case motionIndex < 0:
	case index == m.cursor:
		runBinding(bindings, "enter")
	default:
		bindings[motionIndex].moveCursor(index - m.cursor)
	}
}
