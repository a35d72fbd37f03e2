package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/kb/catalog"
	"idss/ui/layout"
)

// A binding associates keys with an action and its help text.
type binding struct {
	keys     []string
	label    string
	help     catalog.Message
	action   func(key string)
	isHidden bool // listed on the help page only
	isPinned bool // never dropped from a narrow help line

	moveCursor func(delta int) // if not nil, a click on a menu's row calls it
	onWheel    func(step int)  // if not nil, the wheel calls it with -1 or 1
}

func bindKey(key string, help catalog.Message, action func()) binding {
	return binding{keys: []string{key}, label: key, help: help, action: func(string) { action() }}
}

// bindKeys binds each of the space-separated keys to action, under one label.
func bindKeys(keys, label string, help catalog.Message, action func(key string)) binding {
	return binding{keys: strings.Fields(keys), label: label, help: help, action: action}
}

// bindSteps binds the space-separated forwardKeys to action(1), and backwardKeys to action(-1).
func bindSteps(forwardKeys, backwardKeys, label string, help catalog.Message, action func(step int)) binding {
	return bindKeys(forwardKeys+" "+backwardKeys, label, help, func(key string) {
		if slices.Contains(strings.Fields(backwardKeys), key) {
			action(-1)
		} else {
			action(1)
		}
	})
}

// bindHorizontal binds left and h to action(-1), and right and l to action(1).
func bindHorizontal(help catalog.Message, action func(step int)) binding {
	return bindSteps("right l", "left h", "←→", help, action)
}

// bindDigits binds the keys 1 to 9 to action(0) to action(8).
func bindDigits(help catalog.Message, action func(row int)) binding {
	return bindKeys("1 2 3 4 5 6 7 8 9", "1-9", help, func(digit string) { action(int(digit[0] - '1')) })
}

// cycleIndex returns index+step, wrapped into the range [0, count).
func cycleIndex(index, step, count int) int { return (max(index+step, -1) + count) % count }

func (b binding) hideFromHelpLine() binding {
	b.isHidden = true
	return b
}

func (b binding) pinToHelpLine() binding {
	b.isPinned = true
	return b
}

// withWheel returns b with onWheel as the wheel's action. nil disables the wheel.
func (b binding) withWheel(onWheel func(step int)) binding {
	b.onWheel = onWheel
	return b
}

// dispatchKey runs the first of bindings that matches msg, and reports whether there was one.
func dispatchKey(bindings []binding, msg tea.KeyPressMsg) bool {
	key := msg.String()
	if key == "ctrl+j" { // enter, if typed before the terminal entered raw mode
		key = "enter"
	}
	return runBinding(bindings, key)
}

// runBinding runs the first of bindings that has key, and reports whether there was one.
func runBinding(bindings []binding, key string) bool {
	i := slices.IndexFunc(bindings, func(b binding) bool { return slices.Contains(b.keys, key) })
	if i >= 0 {
		bindings[i].action(key)
	}
	return i >= 0
}

// renderHelpLine lists the bindings that fit in width. It drops whole bindings from the end, except pinned
// ones.
func (rc renderContext) renderHelpLine(bindings []binding, width int) string {
	visible := slices.DeleteFunc(slices.Clone(bindings), func(b binding) bool { return b.isHidden })
	line := rc.renderKeyList(visible)
	for i := len(visible) - 1; i >= 0 && lipgloss.Width(line) > width; i-- {
		if !visible[i].isPinned {
			visible = slices.Delete(visible, i, i+1)
			line = rc.renderKeyList(visible) + rc.Muted.Render(" …")
		}
	}
	return layout.Truncate(line, width)
}

func (rc renderContext) renderKeyList(bindings []binding) string {
	var items []string
	for _, b := range bindings {
		item := rc.Key.Render(b.label) + " " + rc.Muted.Render(rc.Sprintf(b.help))
		if slices.Contains(b.keys, b.label) { // a label such as ←→ names no single key
			item = rc.markKey(item, b.label)
		}
		items = append(items, item)
	}
	return strings.Join(items, rc.Rule.Render(" · "))
}

// A helpTextProvider is a screen with text to show above the bindings on its help page.
type helpTextProvider interface{ helpText() string }

// toggleHelp opens the top screen's help page, or closes the page that is open.
func (a *app) toggleHelp() {
	if _, isPage := a.topScreen().(*page); isPage {
		a.pop()
		return
	}
	s, bindings := a.topScreen(), a.keys()
	a.push(newPage(a, func() string { return a.Sprintf(catalog.ScreenKeys) }, func(width int) string {
		var rows []layout.Pair
		for _, b := range bindings {
			row := layout.Pair{Label: a.Key.Render(b.label), Text: a.Sprintf(b.help)}
			if i := slices.IndexFunc(rows, func(r layout.Pair) bool { return r.Text == row.Text }); i < 0 {
				rows = append(rows, row)
			} else if rows[i] != row {
				rows[i].Label += " " + row.Label
			}
		}
		if s, ok := s.(helpTextProvider); ok {
			return layout.JoinParagraphs(layout.HangingIndent("  ", s.helpText(), width), layout.AlignPairs(rows, width))
		}
		return layout.AlignPairs(rows, width)
	}))
}

func hideFromHelpLine(bindings []binding) []binding {
	for i := range bindings {
		bindings[i].isHidden = true
	}
	return bindings
}

// hideShadowedBindings hides from the help line each binding whose keys all belong to earlier
// bindings. It is not deleted, because it may still handle the mouse.
func hideShadowedBindings(bindings []binding) []binding {
	var boundKeys []string
	isUnbound := func(key string) bool { return !slices.Contains(boundKeys, key) }
	for i, b := range bindings {
		if !slices.ContainsFunc(b.keys, isUnbound) {
			bindings[i].isHidden = true
		}
		boundKeys = append(boundKeys, b.keys...)
	}
	return bindings
}
