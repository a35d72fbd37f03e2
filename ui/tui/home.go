package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/loaded"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// The homeScreen lists the recent cases, the user's bases and the bundled examples.
type homeScreen struct {
	*app
	localEntries, exampleEntries, visibleEntries []homeEntry
	menu                                         menu
	filter                                       textField
	isFiltering                                  bool
	showsExamples                                bool
	sentence                                     sentenceInput
}

// A homeEntry is a row of the home screen: a base, a saved case, or else an action.
type homeEntry struct {
	name               string
	title, description value.LocalizedText
	group, topic       value.LocalizedText
	open               func()
	base               *kb.Base       // nil unless the entry is a base
	summary            *cases.Summary // nil unless the entry is a saved case
}

func newHomeScreen(a *app) *homeScreen {
	return &homeScreen{app: a, filter: newTextField(""), sentence: newSentenceInput(a)}
}

func (s *homeScreen) refresh() {
	s.flush() // so that the most recent case is listed
	isFirstRefresh := s.visibleEntries == nil && !s.isFiltering
	s.listBases()
	if isFirstRefresh {
		s.showsExamples = len(s.localEntries) == 0
	}
	s.applyFilter()
	if isFirstRefresh { // select a base or a case, not the row that collapses the examples
		s.menu.move(slices.IndexFunc(s.visibleEntries, func(entry homeEntry) bool { return entry.name != "" }))
	}
}

func (s *homeScreen) listBases() {
	s.localEntries, s.exampleEntries = nil, nil
	if !s.hasHostAccess() {
		for _, version := range s.remote.ListBases() {
			s.localEntries = append(s.localEntries, s.newBaseEntry(version.Base, value.LocalizedText(catalog.HomeServedBases), value.LocalizedText{}))
		}
		return
	}
	for _, listed := range s.library.ListByGroup() {
		s.exampleEntries = append(s.exampleEntries, s.newBaseEntry(listed.Base, listed.Group, listed.Topic))
	}
	for _, base := range s.library.DescribeDirectory(".") {
		var topic value.LocalizedText
		if s.library.IsBundled(base.Name) {
			topic = value.LocalizedText(catalog.BaseShadowsTag)
		}
		s.localEntries = append(s.localEntries, s.newBaseEntry(base, value.LocalizedText(catalog.HomeDirectory), topic))
	}
}

func (s *homeScreen) newBaseEntry(base *kb.Base, group, topic value.LocalizedText) homeEntry {
	return homeEntry{
		name: value.SanitizeLine(base.Name), title: base.Title, description: base.About, group: group, topic: topic,
		open: func() { s.loadBase(base, s.startInterview) }, base: base,
	}
}

// listExampleEntries returns the row that expands or collapses the examples, followed by the examples
// if they are expanded.
func (s *homeScreen) listExampleEntries() []homeEntry {
	toggle := homeEntry{description: value.LocalizedText(catalog.HomeExampleHint), open: func() {
		s.showsExamples = !s.showsExamples
		s.applyFilter()
	}}
	marker, examples := "▸ ", []homeEntry(nil)
	if s.showsExamples {
		marker, examples = "▾ ", s.exampleEntries
	}
	for lang := range toggle.title {
		toggle.title[lang] = marker + i18n.Printer{Lang: value.Lang(lang)}.Sprintf(catalog.HomeExamples, len(s.exampleEntries))
	}
	return append([]homeEntry{toggle}, examples...)
}

func (s *homeScreen) startInterview(version *loaded.Base) {
	s.startSession(version.NewSession(session.Interactive))
}

func (s *homeScreen) openBrowser(version *loaded.Base) { s.push(newBrowser(s.app, version)) }

// loadBase compiles base and calls onLoaded, or shows the diagnostics if that fails.
func (s *homeScreen) loadBase(base *kb.Base, onLoaded func(*loaded.Base)) {
	if version, err := s.loadCurrentVersion(base); err != nil {
		s.showErrorPage(err, catalog.HomeOpenFailed, value.SanitizeLine(base.SourceRoot.MainFile))
	} else {
		onLoaded(version)
	}
}

func (s *homeScreen) applyFilter() {
	if strings.TrimSpace(s.filter.text()) == "" {
		s.visibleEntries = slices.Concat(s.listRecentCases(), s.localEntries, withHostAccess(s.app, s.listExampleEntries()...))
	} else {
		s.visibleEntries = rankEntries(slices.Concat(s.localEntries, s.exampleEntries, s.findCases(s.filter.text())), &s.filter)
	}
	s.menu.resize(len(s.visibleEntries))
}

func (s *homeScreen) closeFilter() {
	s.filter = newTextField("")
	s.isFiltering = false
	s.applyFilter()
}

func (s *homeScreen) keys() []binding {
	if s.sentence.isFocused {
		return s.sentence.keys()
	}
	keys := append(s.menu.keys(s.isFiltering), bindKey("enter", catalog.KeyOpen, func() {
		if len(s.visibleEntries) > 0 {
			s.visibleEntries[s.menu.cursor].open()
		}
	}))
	if len(s.visibleEntries) > 0 {
		keys = append(keys, s.bindEntryAction(s.visibleEntries[s.menu.cursor])...)
	}
	if s.isFiltering {
		return append(keys, bindKey("esc", catalog.KeyBack, s.closeFilter))
	}
	keys = append(keys, withHostAccess(s.app, bindKey("m", catalog.InventoryKey, func() { s.push(newInventoryScreen(s.app)) }))...)
	if s.saving.Store != nil {
		keys = append(keys, bindKey("c", catalog.KeyCases, s.openCases))
	}
	return slices.Concat(keys, []binding{bindKey("/", catalog.KeyFilter, func() { s.isFiltering = true }), s.sentence.bindFocus(), s.bindGroupJumps().hideFromHelpLine()}, s.bindLetterKeys())
}

// bindEntryAction returns the binding that browses a base or deletes a saved case, if entry is either.
// While the filter has text, ctrl+b and ctrl+d edit it.
func (s *homeScreen) bindEntryAction(entry homeEntry) []binding {
	bindAction := func(letter, filterKey string, help catalog.Message, action func()) []binding {
		if !s.isFiltering {
			return []binding{bindKey(letter, help, action)}
		}
		b := bindKey(filterKey, help, action)
		if s.filter.text() == "" {
			b.keys = append(b.keys, "ctrl+"+letter)
		}
		return []binding{b}
	}
	switch {
	case entry.summary != nil:
		return bindAction("d", "ctrl+x", catalog.KeyDelete, func() { s.askToDelete(*entry.summary) })
	case entry.base != nil:
		return bindAction("b", "ctrl+o", catalog.BrowseKey, func() { s.loadBase(entry.base, s.openBrowser) })
	}
	return nil
}

func (s *homeScreen) update(msg tea.Msg) {
	if s.sentence.isFocused {
		s.sentence.update(msg)
		return
	}
	if !s.isFiltering {
		return
	}
	isEdit := s.filter.edit(msg)
	if isEdit {
		s.menu.cursor = 0
		s.applyFilter()
	}
}

func (s *homeScreen) startsGroup(index int) bool {
	return index == 0 || s.visibleEntries[index].group != s.visibleEntries[index-1].group
}

// bindGroupJumps binds the keys that select the first entry of the next or previous group, wrapping
// around.
func (s *homeScreen) bindGroupJumps() binding {
	return bindHorizontal(catalog.KeyGroup, func(step int) {
		for range s.visibleEntries {
			s.menu.cursor = cycleIndex(s.menu.cursor, step, len(s.visibleEntries))
			if s.startsGroup(s.menu.cursor) {
				s.menu.firstVisible = s.menu.cursor
				return
			}
		}
	})
}
