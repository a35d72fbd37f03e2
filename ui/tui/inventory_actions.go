package tui

import (
	"context"
	"errors"
	"strings"

	"idss/consult/author"
	"idss/consult/browse"
	"idss/consult/i18n"
	"idss/consult/inventory"
	"idss/consult/job"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
	"idss/ui/layout"
)

// bindActions returns the actions on the selected item. The first is bound to enter.
func (s *inventoryScreen) bindActions() (bindings []binding) {
	row := s.getSelectedRow()
	if row == nil {
		return nil
	}
	switch item := row.item.(type) {
	case *inventory.Data:
		bindings = s.bindDataActions(item, row.Name)
	case *inventory.Model:
		bindings = s.bindModelActions(item, row.Name)
	case *inventory.Method:
		bindings = s.bindMethodActions(item)
	case *inventory.Base:
		return s.bindBaseActions(item)
	}
	if uses := row.item.ListUses(); uses != nil {
		bindings = append(bindings, bindKey("p", catalog.InventoryKeyPlan, func() { s.chooseUse(catalog.PlanTitle, uses, s.openPlan) }))
	}
	return bindings
}

func (s *inventoryScreen) bindDataActions(table *inventory.Data, name string) []binding {
	bindings := []binding{bindKey("enter", catalog.InventoryKeyPreview, func() { s.openPreview(table, name) })}
	if table.Uses == nil {
		return bindings
	}
	return append(bindings, bindKey("r", catalog.InventoryKeyReplace, func() {
		s.chooseUse(catalog.InventoryChooseBase, table.Uses, func(use inventory.Use) { s.openReplacement(table, use) })
	}))
}

func (s *inventoryScreen) bindModelActions(model *inventory.Model, name string) []binding {
	if !model.IsTrainable() {
		return []binding{bindKey("enter", catalog.InventoryKeySolve, func() { s.openRun(model.PrepareRun, nil) })}
	}
	help := catalog.InventoryKeyRetrain
	if model.State == job.CacheMissing {
		help = catalog.InventoryKeyTrain
	}
	bindings := []binding{bindKey("enter", help, func() { s.openRun(model.PrepareRun, func() { s.finishTraining(model) }) })}
	if model.StoredPaths == nil {
		return bindings
	}
	return append(bindings, bindKey("d", catalog.InventoryKeyClear, func() { s.push(newClearConfirmation(s, model, name)) }))
}

// finishTraining schedules a load, which updates the state of model, and warns if it has no file.
func (s *inventoryScreen) finishTraining(model *inventory.Model) {
	s.needsLoad = true
	if !model.IsStored() {
		s.showWarning(func(rc renderContext) string { return rc.Sprintf(catalog.InventoryNotStored) })
	}
}

func (s *inventoryScreen) bindMethodActions(method *inventory.Method) []binding {
	openSettings := func() {
		s.push(newPage(s.app, func() string { return s.Sprintf(method.Label) }, func(width int) string { return s.renderSettings(method, width) }))
	}
	return []binding{
		bindKey("enter", catalog.InventoryKeyExample, func() { s.openRun(method.PrepareExample, nil) }),
		bindKey("s", catalog.InventoryKeySettings, openSettings),
	}
}

// renderSettings renders each setting of method with its default, its meaning and its choices.
func (rc renderContext) renderSettings(method *inventory.Method, width int) string {
	var blocks []string
	for _, setting := range method.ListSettings(rc.Printer) {
		heading := layout.Truncate(rc.Accent.Render(setting.Name+" = "+setting.Value)+"  "+setting.Title, width)
		note := layout.JoinLines(i18n.Capitalize(setting.Description), setting.ChoicesText)
		blocks = append(blocks, layout.JoinLines(heading, rc.RenderHint(note, width)))
	}
	return layout.JoinLines(blocks...)
}

func (s *inventoryScreen) bindBaseActions(base *inventory.Base) []binding {
	if base.Err != nil {
		return []binding{
			bindKey("enter", catalog.ReloadKey, func() { s.showErrorPage(base.Err, catalog.HomeOpenFailed, value.SanitizeLine(base.Name)) }),
			bindKey("e", catalog.BrowseKeyEdit, func() { s.editBrokenBase(base) }),
		}
	}
	return []binding{
		bindKey("enter", catalog.BrowseKey, func() { s.openBrowser(base) }),
		bindKey("c", catalog.InventoryKeyCheck, func() { s.openBrowser(base).showSection(browse.Findings) }),
		bindKey("t", catalog.InventoryKeyTest, func() { s.runTests(base) }),
		bindKey("e", catalog.BrowseKeyEdit, func() { s.openBrowser(base).openInEditor(syntax.Span{File: base.Version.Files[0]}) }),
		bindKey("p", catalog.InventoryKeyPlan, func() { s.openPlan(inventory.Use{Base: base}) }),
	}
}

func (s *inventoryScreen) openBrowser(base *inventory.Base) *browser {
	s.needsLoad = true
	b := newBrowser(s.app, base.Version)
	s.push(b)
	return b
}

// editBrokenBase opens the editor at the first error of base, and loads the inventory afterwards.
func (s *inventoryScreen) editBrokenBase(base *inventory.Base) {
	span := syntax.Span{File: &syntax.File{Name: base.Root.FormatPath(base.Root.MainFile)}}
	diagnostics, _ := errors.AsType[syntax.ErrorList](base.Err)
	if len(diagnostics) > 0 && diagnostics[0].Span.File != nil && !diagnostics[0].Span.File.IsGrid {
		span = diagnostics[0].Span
	}
	s.launchEditor(span, s.startLoad)
}

func (s *inventoryScreen) runTests(base *inventory.Base) {
	s.startTask(func(ctx context.Context) func() {
		report, _ := base.Version.RunTests(ctx) // fails only if the task is cancelled
		return func() {
			s.needsLoad = true // a test may have trained a model
			title := func() string { return s.SprintfSpaced(catalog.InventoryTestsTitle, value.SanitizeLine(base.Name)) }
			s.push(newPage(s.app, title, func(width int) string { return s.renderTestReport(report, width) }))
		}
	})
}

// renderTestReport renders the totals, the tests that failed, and then those that passed.
func (rc renderContext) renderTestReport(report author.TestReport, width int) string {
	if len(report.Tests) == 0 {
		return rc.RenderHint(rc.Sprintf(catalog.InventoryNoTests), width)
	}
	var failed, passed []string
	for _, test := range report.Tests {
		name := value.SanitizeLine(test.Name)
		if test.Passed {
			passed = append(passed, layout.HangingIndent(rc.Good.Render("✓ "), name, width))
		} else {
			failed = append(failed, layout.HangingIndent(rc.Bad.Render("✗ "), name+"\n"+value.Sanitize(strings.Join(test.Failures, "\n")), width))
		}
	}
	totals := rc.SprintfSpaced(catalog.InventoryTestTotals, rc.FormatInt(report.PassedCount), rc.FormatInt(report.FailedCount),
		rc.FormatInt(report.RuleCount-len(report.Unfired)), rc.FormatInt(report.RuleCount))
	return layout.JoinParagraphs(layout.Wrap(totals, width), layout.JoinLines(failed...), layout.JoinLines(passed...))
}
