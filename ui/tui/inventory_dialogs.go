package tui

import (
	"slices"

	"idss/consult/inventory"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A useMenu asks which of the bases that use an item an action applies to.
type useMenu struct {
	noopScreen
	*app
	title    catalog.Message
	uses     []inventory.Use
	menu     menu
	onChosen func(inventory.Use)
}

// chooseUse calls onChosen with the only one of uses, or else with the one that the user chooses.
func (a *app) chooseUse(title catalog.Message, uses []inventory.Use, onChosen func(inventory.Use)) {
	if len(uses) == 1 {
		onChosen(uses[0])
		return
	}
	a.push(&useMenu{app: a, title: title, uses: uses, menu: menu{rowCount: len(uses)}, onChosen: onChosen})
}

func (m *useMenu) keys() []binding {
	choose := func() {
		m.pop()
		m.onChosen(m.uses[m.menu.cursor])
	}
	return slices.Concat([]binding{bindKey("enter", catalog.KeyChoose, choose)}, m.menu.keys(false), m.bindBack(), m.bindLetterKeys())
}

func (m *useMenu) view(width, height int) renderedView {
	rows := m.menu.view(m.renderContext, width, max(1, height-headerHeight), func(index int) string {
		base := m.uses[index].Base
		text := value.SanitizeLine(base.Name) + "  " + m.Muted.Render(value.SanitizeLine(m.Localize(base.Title)))
		return m.renderMenuRow(text, index == m.menu.cursor, width)
	})
	return m.renderHeader(m.Sprintf(m.title), "", m.renderRule(width), renderedView{text: rows}, width)
}

// A clearConfirmation asks whether to delete the stored files of a model.
type clearConfirmation struct {
	*page
	confirm func()
}

func newClearConfirmation(s *inventoryScreen, model *inventory.Model, name string) *clearConfirmation {
	renderText := func(width int) string {
		var paths []string
		for _, path := range model.StoredPaths {
			paths = append(paths, layout.HangingIndent("  ", value.SanitizeLine(path), width))
		}
		return layout.JoinParagraphs(layout.JoinLines(paths...), layout.HangingIndent(s.Warning.Render("! "), s.Sprintf(catalog.InventoryClearWarning), width))
	}
	confirm := func() {
		if err := model.Clear(); err != nil {
			s.showError(err)
		} else {
			s.showSuccess(func(rc renderContext) string { return rc.SprintfSpaced(catalog.InventoryCleared, name) })
		}
		s.needsLoad = true
		s.pop()
	}
	return &clearConfirmation{newPage(s.app, func() string { return s.SprintfSpaced(catalog.InventoryClearAsk, name) }, renderText), confirm}
}

func (c *clearConfirmation) keys() []binding {
	cancel := bindKeys("n esc", "n", catalog.InventoryKeyCancel, func(string) { c.app.pop() })
	return append([]binding{bindKey("y", catalog.InventoryKeyClear, c.confirm), cancel}, c.app.bindLetterKeys()...)
}
