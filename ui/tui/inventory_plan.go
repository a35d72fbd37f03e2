package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/inventory"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A planScreen lists the goals of a base, and shows the solution plan of the selected one.
type planScreen struct {
	noopScreen
	*app
	inventory *inventoryScreen
	base      *inventory.Base
	goals     menu
	steps     detailPane
}

// openPlan shows the plans of use.Base, with the first of use.Goals selected.
func (s *inventoryScreen) openPlan(use inventory.Use) {
	goals := use.Base.Version.Goals
	p := &planScreen{app: s.app, inventory: s, base: use.Base, goals: menu{rowCount: len(goals)}}
	p.goals.move(slices.IndexFunc(goals, func(goal *kb.Fact) bool { return slices.Contains(use.Goals, goal) }))
	p.steps = newDetailPane(s.app, p.renderSteps)
	s.push(p)
}

func (p *planScreen) getGoal() *kb.Fact { return p.base.Version.Goals[p.goals.cursor] }

func (p *planScreen) refresh() { p.steps.refresh() }

func (p *planScreen) keys() []binding {
	motions := bindMotions(catalog.KeyMove, false, p.goals.visibleCount, p.goals.rowCount, func(delta int) {
		p.goals.move(delta)
		p.steps.reset()
	})
	scroll := p.steps.bindScroll()
	scroll.isHidden = false
	return slices.Concat([]binding{bindKey("enter", catalog.InventoryKeyConsult, p.consultGoal), scroll}, motions, p.bindBack(), p.bindLetterKeys())
}

// consultGoal replaces the screen with a new case that has only the selected goal.
func (p *planScreen) consultGoal() {
	sess := p.base.Version.NewSession(session.Interactive)
	sess.Goals = []*kb.Fact{p.getGoal()}
	p.pop()
	p.inventory.needsLoad = true
	p.startSession(sess)
}

func (p *planScreen) view(width, height int) renderedView {
	const maxListWidth = 32
	renderGoals := func(width, height int) string {
		return p.Title.Render(p.Sprintf(catalog.InventoryGoals)) + "\n" + p.goals.view(p.renderContext, width, max(1, height-1), func(index int) string {
			return p.renderMenuRow(p.base.Version.Goals[index].GetTitle(p.Lang), index == p.goals.cursor, width)
		})
	}
	body := p.steps.renderWithList(renderGoals, min(maxListWidth, width/4), width, max(1, height-headerHeight))
	title := layout.JoinNonEmpty([]string{p.Sprintf(catalog.PlanTitle), value.SanitizeLine(p.Localize(p.base.Title))}, " · ")
	return p.renderHeader(title, p.Muted.Render(value.SanitizeLine(p.base.Name)), p.renderRule(width), renderedView{text: body}, width)
}

func (p *planScreen) renderSteps(width int) string {
	steps, kindWidth := p.base.BuildPlan(p.Printer, p.getGoal()), 0
	for _, step := range steps {
		kindWidth = max(kindWidth, lipgloss.Width(p.Sprintf(step.Kind.Title()))+2)
	}
	lines := []string{layout.Wrap(p.Title.Render(p.getGoal().GetTitle(p.Lang)), width)}
	for index, step := range steps {
		kindStyle, text := p.Accent, strings.Join(step.Names, p.Sprintf(catalog.JoinSeparator))
		if step.Kind == inventory.AnswerStep || step.Kind == inventory.FormulaStep {
			kindStyle = p.Muted
		}
		if step.Result != "" {
			text += p.Muted.Render(" → " + step.Result)
		}
		prefix := p.Muted.Render(fmt.Sprintf("%2d ", index+1)) + kindStyle.Render(layout.Pad(p.Sprintf(step.Kind.Title()), kindWidth))
		lines = append(lines, layout.HangingIndent(prefix, text, width))
	}
	return layout.JoinLines(lines...)
}
