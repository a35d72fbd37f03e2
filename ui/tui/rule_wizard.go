package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/loaded"
	"idss/consult/ruleedit"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A ruleWizard adds a rule to a base in steps: select the conditions and the conclusion (both optional),
// edit the rule's text, select its position if it conflicts with other rules, then preview and write it.
type ruleWizard struct {
	*app
	version *loaded.Base
	source  *session.Session // nil if opened from the browser
	steps   []screen         // the last is the current one
}

func newRuleWizard(a *app, version *loaded.Base, source *session.Session) *ruleWizard {
	a.requireHostAccess()
	wizard := &ruleWizard{app: a, version: version, source: source}
	conditions := ruleedit.ListConditions(version.Base, source)
	if conditions == nil {
		conditions = ruleedit.ListConditions(version.Base, nil)
	}
	wizard.steps = []screen{newClauseStep(wizard, catalog.TeachConditions, conditions, true, func(selected []ruleedit.Clause) {
		wizard.pushStep(newClauseStep(wizard, catalog.TeachConclusion, ruleedit.ListConclusions(version.Base, selected), false, func(conclusions []ruleedit.Clause) {
			wizard.pushStep(newRuleTextStep(wizard, ruleedit.BuildSentence(wizard.Printer, selected, conclusions[0])))
		}))
	})}
	return wizard
}

// openRuleWizard opens the wizard for the session. For a resumed case it edits the current version of the
// base, not the saved one.
func (r *resultScreen) openRuleWizard() {
	version := loaded.FromSession(r.sess)
	if saver := r.saving.Saver; !r.sess.Base.SourceRoot.IsOnDisk() && saver != nil && saver.GetSummary() != nil {
		var err error
		version, err = loaded.New(r.library.OpenOrigin(saver.GetSummary().Origin))
		if err != nil {
			r.showError(err)
			return
		}
	}
	source := r.sess
	if version.Base != source.Base {
		source = version.Migrate(source)
	}
	r.push(newRuleWizard(r.app, version, source))
}

func (w *ruleWizard) currentStep() screen { return w.steps[len(w.steps)-1] }

func (w *ruleWizard) pushStep(step screen) {
	w.steps = append(w.steps, step)
	step.refresh()
}

func (w *ruleWizard) popStep() {
	if len(w.steps) == 1 {
		w.pop()
		return
	}
	w.steps = w.steps[:len(w.steps)-1]
	w.refresh()
}

func (w *ruleWizard) refresh()           { w.currentStep().refresh() }
func (w *ruleWizard) update(msg tea.Msg) { w.currentStep().update(msg) }
func (w *ruleWizard) keys() []binding {
	keys := w.currentStep().keys()
	back := bindKey("esc", catalog.KeyBack, w.popStep)
	back.isHidden = slices.ContainsFunc(keys, func(b binding) bool { return b.label == back.label && !b.isHidden })
	return append(keys, back)
}

func (w *ruleWizard) view(width, height int) renderedView {
	return w.renderHeader(w.Sprintf(catalog.TeachTitle), w.Muted.Render(value.SanitizeLine(w.Localize(w.version.Title))), w.renderRule(width), w.currentStep().view(width, height-headerHeight), width)
}

// A clauseStep is a step that selects one clause, or several if isMultiSelect.
type clauseStep struct {
	wizard          *ruleWizard
	prompt          catalog.Message
	clauses         []ruleedit.Clause
	visibleClauses  []ruleedit.Clause
	selectedClauses []ruleedit.Clause
	isMultiSelect   bool
	onSubmit        func([]ruleedit.Clause)
	menu            menu
	filter          textField
}

func newClauseStep(wizard *ruleWizard, prompt catalog.Message, clauses []ruleedit.Clause, isMultiSelect bool, onSubmit func([]ruleedit.Clause)) *clauseStep {
	return &clauseStep{wizard: wizard, prompt: prompt, clauses: clauses, isMultiSelect: isMultiSelect, onSubmit: onSubmit, filter: newTextField("")}
}

func (s *clauseStep) refresh() {
	s.visibleClauses = slices.DeleteFunc(slices.Clone(s.clauses), func(clause ruleedit.Clause) bool {
		return !s.filter.matches(append(clause.Text[:], clause.Fact.Name)...)
	})
	s.menu.resize(len(s.visibleClauses))
}

func (s *clauseStep) toggleClause() {
	if i := slices.Index(s.selectedClauses, s.visibleClauses[s.menu.cursor]); i >= 0 {
		s.selectedClauses = slices.Delete(s.selectedClauses, i, i+1)
	} else {
		s.selectedClauses = append(s.selectedClauses, s.visibleClauses[s.menu.cursor])
	}
	s.filter.isPrefilled = true
}

func (s *clauseStep) keys() []binding {
	keys := s.menu.keys(true)
	if s.filter.text() != "" {
		keys = append(keys, bindKey("esc", catalog.KeyClearFilter, s.clearFilter))
	}
	if s.isMultiSelect && len(s.visibleClauses) > 0 && !strings.EqualFold(s.filter.text(), "if") {
		keys = append(keys, bindKey("space", catalog.KeyToggle, s.toggleClause))
	}
	if len(s.selectedClauses) > 0 {
		keys = append(keys, bindKey("enter", catalog.TeachKeyNext, func() { s.onSubmit(s.selectedClauses) }))
	} else if len(s.visibleClauses) > 0 {
		keys = append(keys, bindKey("enter", catalog.TeachKeyNext, func() { s.onSubmit(s.visibleClauses[s.menu.cursor : s.menu.cursor+1]) }))
	}
	return append(keys, bindKey("tab", catalog.TeachKeyType, func() { s.wizard.pushStep(newRuleTextStep(s.wizard, "")) }))
}

func (s *clauseStep) clearFilter() {
	s.filter = newTextField("")
	s.refresh()
}

// update edits the filter. A filter that starts like a rule is moved to the text step.
func (s *clauseStep) update(msg tea.Msg) {
	isEdit := s.filter.edit(msg)
	if !isEdit {
		return
	}
	s.menu.cursor = 0
	if text := s.filter.text(); strings.HasPrefix(text, "如果") || strings.HasPrefix(strings.ToLower(text), "if ") {
		s.filter = newTextField("")
		s.wizard.pushStep(newRuleTextStep(s.wizard, text))
	}
	s.refresh()
}

func (s *clauseStep) view(width, height int) renderedView {
	wizard := s.wizard
	body := s.filter.filterView(wizard.renderContext, width).offsetCursor(0, 2)
	body.text = layout.JoinParagraphs(layout.ClipHeight(layout.HangingIndent("  ", wizard.Title.Render(wizard.Sprintf(s.prompt)), width), width, 1), layout.JoinLines(body.text, s.menu.view(wizard.renderContext, width, height-3, func(i int) string {
		checkbox := ""
		if s.isMultiSelect {
			checkbox = wizard.renderCheckbox(slices.Contains(s.selectedClauses, s.visibleClauses[i]))
		}
		return wizard.renderMenuRow(layout.HangingIndent(checkbox, value.SanitizeLine(wizard.Localize(s.visibleClauses[i].Text)), width-2), i == s.menu.cursor, width)
	})))
	return body
}

// A ruleTextStep is the step that edits the text of the rule and its reason.
type ruleTextStep struct {
	noopScreen
	wizard       *ruleWizard
	fields       [2]textField
	focusedField int
	err          error
}

func newRuleTextStep(wizard *ruleWizard, sentence string) *ruleTextStep {
	s := &ruleTextStep{wizard: wizard, fields: [2]textField{newTextField(sentence), newTextField("")}}
	s.fields[0].isPrefilled = false
	return s
}

func (s *ruleTextStep) showPreview() {
	s.err = nil
	s.wizard.pushStep(newPreviewStep(s, ruleedit.Position{}))
}

func (s *ruleTextStep) keys() []binding {
	return []binding{
		bindKey("enter", catalog.TeachKeyPreview, s.showPreview),
		bindKeys("tab shift+tab up down", "tab", catalog.TeachKeyField, func(string) { s.focusedField = 1 - s.focusedField }),
	}
}

func (s *ruleTextStep) update(msg tea.Msg) { s.fields[s.focusedField].edit(msg) }

func (s *ruleTextStep) buildSentence() string {
	return ruleedit.AppendReason(s.fields[0].text(), s.fields[1].text())
}

func (s *ruleTextStep) view(width, height int) (body renderedView) {
	wizard := s.wizard
	var blocks []string
	for i, prompt := range []catalog.Message{catalog.TeachType, catalog.TeachBecause} {
		field := s.fields[i].view(wizard.renderContext, "› ", "", width)
		if i == s.focusedField {
			body = field.offsetCursor(0, 3*i+1)
		}
		blocks = append(blocks, layout.ClipHeight(layout.HangingIndent("  ", wizard.Title.Render(wizard.Sprintf(prompt)), width), width, 1)+"\n"+field.text)
	}
	if s.err != nil {
		blocks = append(blocks, wizard.RenderError(wizard.FormatError(s.err), width))
	}
	if fullText := wizard.RenderHint(value.SanitizeLine(s.fields[0].text()), width); strings.Contains(fullText, "\n") {
		blocks = append(blocks, fullText) // the field is too narrow to show it all
	}
	body.text = layout.ClipHeight(layout.JoinParagraphs(blocks...), width, height)
	return body
}
