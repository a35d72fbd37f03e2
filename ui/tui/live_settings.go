package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/live"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A settingsScreen edits the settings of a run's method, and restarts the run with them.
type settingsScreen struct {
	*app
	runScreen *liveScreen
	settings  []view.Setting
	fields    []textField // one for each setting
	menu      menu
	err       error // of the last attempt to restart
}

func newSettingsScreen(runScreen *liveScreen) *settingsScreen {
	s := &settingsScreen{app: runScreen.app, runScreen: runScreen}
	s.refresh()
	for _, setting := range s.settings {
		s.fields = append(s.fields, newTextField(setting.Value))
	}
	s.menu.resize(len(s.settings))
	return s
}

func (s *settingsScreen) refresh() {
	if snapshot := s.runScreen.timeline.GetLatest(); snapshot.HasSettings() { // a run that panicked has none
		s.settings = snapshot.BuildSettings(s.Printer)
	}
}

func (s *settingsScreen) keys() []binding {
	bindings := []binding{bindKey("enter", catalog.KeyRestart, s.restartRun), bindKey("esc", catalog.KeyBack, s.pop)}
	if s.settings[s.menu.cursor].Choices != nil {
		bindings = append(bindings, bindSteps("right", "left", "←→", catalog.KeyChoose, s.cycleChoice))
	}
	return append(bindings, s.menu.keys(true)...)
}

// cycleChoice moves the selected setting's value by delta through its choices.
func (s *settingsScreen) cycleChoice(delta int) {
	choices, field := s.settings[s.menu.cursor].Choices, &s.fields[s.menu.cursor]
	*field = newTextField(choices[cycleIndex(slices.Index(choices, field.text()), delta, len(choices))])
	s.err = nil
}

// restartRun passes only the changed settings as options, so that the defaults of the others can
// adapt to them.
func (s *settingsScreen) restartRun() {
	options := slices.Clone(s.runScreen.options)
	for i, setting := range s.settings {
		if text := strings.TrimSpace(s.fields[i].text()); text != setting.Value {
			options = append(options, job.Option{Name: setting.Name, Text: text})
		}
	}
	s.err = s.runScreen.restart(options)
	if s.err == nil {
		s.pop()
		return
	}
	if _, optionName := live.DescribeStartError(s.Printer, s.err); optionName != "" {
		s.menu.cursor = max(0, slices.IndexFunc(s.settings, func(setting view.Setting) bool { return setting.Name == optionName }))
	}
}

func (s *settingsScreen) update(msg tea.Msg) {
	if _, isKeyPress := msg.(tea.KeyPressMsg); isKeyPress {
		s.err = nil
	}
	s.fields[s.menu.cursor].edit(msg)
}

// view shows each setting's title, and then its name and value as a knowledge file writes them.
func (s *settingsScreen) view(width, height int) renderedView {
	const nameWidth = 13
	cursor, titleWidth := s.menu.cursor, 0
	for _, setting := range s.settings {
		titleWidth = max(titleWidth, lipgloss.Width(setting.Title)+2)
	}
	renderLabel := func(i int) string {
		name := layout.Pad(s.settings[i].Name, nameWidth)
		if width < titleWidth+2*nameWidth {
			return name
		}
		return layout.Pad(s.settings[i].Title, titleWidth) + s.Muted.Render(name)
	}
	note := s.renderNote(width)
	body := s.fields[cursor].view(s.renderContext, "› "+layout.Sanitize(renderLabel(cursor)), "", width)
	menuHeight := max(1, height-headerHeight-1-max(3, lipgloss.Height(note)))
	rows := s.menu.view(s.renderContext, width, menuHeight, func(i int) string {
		if i == cursor {
			return body.text
		}
		return s.renderMenuRow(renderLabel(i)+value.SanitizeLine(s.fields[i].text()), false, width)
	})
	body.text = layout.JoinParagraphs(rows, note)
	return s.renderHeader(s.Sprintf(catalog.LiveSettings), "", s.renderRule(width), body.offsetCursor(0, cursor-s.menu.firstVisible), width)
}

// renderNote renders the error of the last restart, or else the selected setting's description.
func (s *settingsScreen) renderNote(width int) string {
	if s.err != nil {
		text, _ := live.DescribeStartError(s.Printer, s.err)
		return s.RenderError(value.SanitizeLine(text), width)
	}
	setting := s.settings[s.menu.cursor]
	return s.RenderHint(layout.JoinLines(i18n.Capitalize(setting.Description), setting.ChoicesText), width)
}
