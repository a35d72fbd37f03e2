package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A resultScreen shows the session's goals, decided or not, in several tabs.
type resultScreen struct {
	*app
	tabs      []tab
	activeTab int
	whatIf    *whatIfTab
}

// A tab is a named part of the result screen.
type tab struct {
	name catalog.Message
	screen
}

// A textEntryScreen is a tab that takes every key while its text field has focus.
type textEntryScreen interface{ isTyping() bool }

func newResultScreen(a *app) *resultScreen {
	r := &resultScreen{app: a}
	r.whatIf = &whatIfTab{result: r}
	r.tabs = []tab{
		{catalog.ViewResult, newSummaryTab(r)},
		{catalog.ViewHow, newExplanationTab(r)},
		{catalog.ViewWhatIf, r.whatIf},
		{catalog.ViewRisk, newRiskTab(r)},
		{catalog.ViewAnswers, &answersTab{result: r}},
		{catalog.ForwardTitle, &forwardTab{result: r}},
	}
	if a.sess.Base.HasWorklists() {
		r.tabs = slices.Insert(r.tabs, 1, tab{catalog.ViewWorklists, newWorklistTab(r)})
	}
	if a.simulation != nil {
		r.activeTab = r.findTab(catalog.ViewRisk)
	}
	return r
}

// findTab returns the index of the tab called name, or -1.
func (r *resultScreen) findTab(name catalog.Message) int {
	return slices.IndexFunc(r.tabs, func(t tab) bool { return t.name == name })
}

// bindWorklists returns the binding that opens the worklists, unless there are none or they are open.
func (r *resultScreen) bindWorklists() []binding {
	index := r.findTab(catalog.ViewWorklists)
	if index < 0 || index == r.activeTab {
		return nil
	}
	return []binding{bindKey("o", catalog.KeyWorklists, func() { r.switchTab(index - r.activeTab) })}
}

// selectWhatIf makes the what-if tab the active one, with the edits of counterfactual. The caller
// must then refresh r.
func (r *resultScreen) selectWhatIf(counterfactual session.Counterfactual) {
	r.activeTab = r.findTab(catalog.ViewWhatIf)
	r.whatIf.loadCounterfactual(counterfactual)
}

func (r *resultScreen) refresh() { r.tabs[r.activeTab].refresh() }

func (r *resultScreen) switchTab(step int) {
	r.activeTab = cycleIndex(r.activeTab, step, len(r.tabs))
	r.refresh()
}

// resumeInterview shows the next question, or the pending run, or else the result again.
func (r *resultScreen) resumeInterview() { newInterview(r.app, r).showNextScreen() }

// changeAnswer asks the question at path again, and then returns to the result.
func (r *resultScreen) changeAnswer(path string) {
	s := newInterview(r.app, r)
	s.returnsToResult = true
	s.askAt(path)
}

func (r *resultScreen) keys() []binding {
	if entry, ok := r.tabs[r.activeTab].screen.(textEntryScreen); ok && entry.isTyping() {
		return r.tabs[r.activeTab].keys()
	}
	keys := append(r.tabs[r.activeTab].keys(), r.bindWorklists()...)
	keys = append(keys, bindSteps("tab", "shift+tab", "tab", catalog.KeyView, r.switchTab), bindKey("t", catalog.KeyCounterfactual, r.openCounterfactuals))
	keys = slices.Concat(keys, r.bindReplay(), r.bindExport())
	status := r.sess.Outcome().Status
	if status == session.NeedsAnswer || status == session.Running {
		keys = append(keys, bindKey("c", catalog.KeyResume, r.resumeInterview))
	}
	if status != session.NeedsAnswer {
		save := bindKey("T", catalog.KeySaveTest, r.openTestSaver)
		save.isHidden = !r.sess.Base.SourceRoot.IsOnDisk()
		keys = append(keys, withHostAccess(r.app, save)...)
	}
	keys = append(keys, withHostAccess(r.app, bindKey("p", catalog.KeyReport, r.writeReport), bindKey("r", catalog.TeachKey, r.openRuleWizard))...)
	if len(r.stack) > 1 {
		keys = append(keys, bindKey("H", catalog.KeyHome, r.pop))
	}
	return hideShadowedBindings(slices.Concat(keys, []binding{bindKey("esc", catalog.KeyBack, r.goBack)}, r.bindLetterKeys()))
}

// goBack returns to the last question rather than to Home, so that one key cannot close the session.
func (r *resultScreen) goBack() {
	if r.sess.Outcome().Status == session.NeedsAnswer {
		r.resumeInterview()
	} else if answers := present.ListAnswers(r.Printer, r.sess); len(answers) > 0 {
		newInterview(r.app, r).askAt(answers[len(answers)-1].Path)
	} else {
		r.pop()
	}
}

func (r *resultScreen) update(msg tea.Msg) { r.tabs[r.activeTab].update(msg) }

func (r *resultScreen) view(width, height int) renderedView {
	names := make([]string, len(r.tabs))
	for i, t := range r.tabs {
		names[i] = r.markClickable(r.renderTab(r.Sprintf(t.name), i == r.activeTab), func() { r.switchTab(i - r.activeTab) })
	}
	note := strings.Join(names, " ")
	if lipgloss.Width(note) > width*3/4 {
		note = names[r.activeTab]
	}
	return r.renderHeader(value.SanitizeLine(r.Localize(r.sess.Base.Title)), note, r.renderRule(width), r.tabs[r.activeTab].view(width, height-headerHeight), width)
}
