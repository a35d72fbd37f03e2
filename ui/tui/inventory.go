package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/inventory"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An inventoryScreen shows the four bases: the data, models, methods and knowledge of the library
// and the working directory. It loads them in a command, and again after an action that can change
// a file.
type inventoryScreen struct {
	*app
	// inventory is nil until the first load has finished.
	inventory  *inventory.Inventory
	cancelLoad context.CancelFunc
	// needsLoad makes the next refresh load the inventory.
	needsLoad bool

	section     inventory.Section
	rows        [inventory.SectionCount][]inventoryRow
	visibleRows [inventory.SectionCount][]inventoryRow // those that match filter
	menus       [inventory.SectionCount]menu
	filter      textField
	isFiltering bool // filter has focus
	details     detailPane
	// previews holds the previews that were requested. An entry is nil while it is being read.
	previews map[*inventory.Data][]inventory.Preview
}

// An inventoryRow is an item with its description in the current language.
type inventoryRow struct {
	inventory.Description
	item inventory.Item
	// searchTexts holds what the filter matches, in every language.
	searchTexts []string
}

func newInventoryScreen(a *app) *inventoryScreen {
	a.requireHostAccess()
	s := &inventoryScreen{app: a, filter: newTextField(""), cancelLoad: func() {}, needsLoad: true}
	s.details = newDetailPane(a, s.renderDetails)
	return s
}

func (s *inventoryScreen) refresh() {
	s.endScratchSession()
	if s.needsLoad {
		s.startLoad()
	}
	s.buildRows()
}

// startLoad cancels any running load, and loads the inventory in the background.
func (s *inventoryScreen) startLoad() {
	s.cancelLoad()
	s.needsLoad = false
	ctx, cancel := context.WithCancel(s.ctx)
	s.cancelLoad = cancel
	library := s.library
	s.queueCommand(func() tea.Msg {
		loadedInventory, err := inventory.Load(ctx, library, ".")
		return callbackMsg(func() {
			if err != nil || ctx.Err() != nil {
				return
			}
			s.inventory = loadedInventory
			s.previews = map[*inventory.Data][]inventory.Preview{}
			s.buildRows()
		})
	})
}

// buildRows describes every item in the current language.
func (s *inventoryScreen) buildRows() {
	if s.inventory == nil {
		return
	}
	for section, items := range s.inventory.Items {
		s.rows[section] = nil
		for _, item := range items {
			s.rows[section] = append(s.rows[section], s.newRow(item))
		}
	}
	s.applyFilter()
}

func (s *inventoryScreen) newRow(item inventory.Item) inventoryRow {
	row := inventoryRow{Description: item.Describe(s.Printer), item: item}
	for lang := range value.LangCodes {
		printer := s.Printer
		printer.Lang = value.Lang(lang)
		description := item.Describe(printer)
		row.searchTexts = append(row.searchTexts, description.Name, description.Title, description.State)
		for _, use := range description.Uses {
			row.searchTexts = append(row.searchTexts, use.Base)
		}
	}
	return row
}

// applyFilter selects the visible rows of each section. A selected row that remains stays selected.
func (s *inventoryScreen) applyFilter() {
	for section, rows := range s.rows {
		m, selectedID := &s.menus[section], ""
		if len(s.visibleRows[section]) > 0 {
			selectedID = s.visibleRows[section][m.cursor].ID
		}
		visible := slices.DeleteFunc(slices.Clone(rows), func(row inventoryRow) bool { return !s.filter.matches(row.searchTexts...) })
		s.visibleRows[section] = visible
		m.cursor = slices.IndexFunc(visible, func(row inventoryRow) bool { return row.ID == selectedID })
		m.resize(len(visible))
	}
	s.showSelection()
}

// getSelectedRow returns the row under the cursor, or nil.
func (s *inventoryScreen) getSelectedRow() *inventoryRow {
	if rows := s.visibleRows[s.section]; len(rows) > 0 {
		return &rows[s.menus[s.section].cursor]
	}
	return nil
}

// showSelection resets the details, and starts to read the preview of a selected table.
func (s *inventoryScreen) showSelection() {
	s.details.reset()
	row := s.getSelectedRow()
	if row == nil {
		return
	}
	table, isData := row.item.(*inventory.Data)
	if _, isRequested := s.previews[table]; !isData || isRequested {
		return
	}
	ctx, previews := s.ctx, s.previews
	previews[table] = nil
	s.queueCommand(func() tea.Msg {
		result := table.ReadPreviews(ctx)
		return callbackMsg(func() {
			previews[table] = result
			s.details.refresh()
		})
	})
}

func (s *inventoryScreen) showSection(section inventory.Section) {
	s.section = section
	s.showSelection()
}

func (s *inventoryScreen) switchSection(step int) {
	s.showSection(inventory.Section(cycleIndex(int(s.section), step, int(inventory.SectionCount))))
}

// goBack clears the filter if there is one, and otherwise closes the screen.
func (s *inventoryScreen) goBack() {
	if !s.isFiltering && s.filter.text() == "" {
		s.cancelLoad()
		s.pop()
		return
	}
	s.filter = newTextField("")
	s.isFiltering = false
	s.applyFilter()
}

func (s *inventoryScreen) keys() []binding {
	m := &s.menus[s.section]
	motions := bindMotions(catalog.KeyMove, s.isFiltering, m.visibleCount, m.rowCount, func(delta int) {
		m.move(delta)
		s.showSelection()
	})
	back := bindKey("esc", catalog.KeyBack, s.goBack)
	if s.isFiltering {
		return append(motions, bindKey("enter", catalog.KeyChoose, func() { s.isFiltering = false }),
			bindSteps("tab", "shift+tab", "tab", catalog.BrowseKeyNext, s.switchSection), back)
	}
	showNumbered := func(digit string) { s.showSection(inventory.Section(digit[0] - '1')) }
	return slices.Concat(s.bindActions(), motions, []binding{
		bindKey("/", catalog.KeyFilter, func() { s.isFiltering = true }),
		bindSteps("tab right l", "shift+tab left h", "tab", catalog.BrowseKeyNext, s.switchSection),
		bindKeys("1 2 3 4", "1-4", catalog.BrowseKeyNext, showNumbered).hideFromHelpLine(),
		s.details.bindScroll(), back,
	}, s.bindLetterKeys())
}

// update edits the filter. If its section has no match, it shows the first section that has one.
func (s *inventoryScreen) update(msg tea.Msg) {
	if !s.isFiltering {
		return
	}
	isEdit := s.filter.edit(msg)
	if !isEdit {
		return
	}
	s.visibleRows = [inventory.SectionCount][]inventoryRow{} // so that the first match is selected
	s.applyFilter()
	firstMatch := slices.IndexFunc(s.visibleRows[:], func(rows []inventoryRow) bool { return len(rows) > 0 })
	if s.getSelectedRow() == nil && firstMatch >= 0 {
		s.showSection(inventory.Section(firstMatch))
	}
}
