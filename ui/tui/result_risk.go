package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/simulate"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A Simulation makes the result open at its Risk tab.
type Simulation struct {
	// Settings follows the user's edits.
	Settings simulate.Settings
	// Result is the last state that the tab showed, or nil.
	Result *view.Risk
}

// A riskTab simulates the result, and edits the distributions of its inputs.
type riskTab struct {
	result *resultScreen
	state  *Simulation
	run    *riskRun // nil until the tab is opened
	err    error
	menu   menu // of the goals

	// inputs is nil unless the list of inputs is shown in place of the results.
	inputs *riskInputList
}

func newRiskTab(r *resultScreen) *riskTab {
	if r.simulation != nil {
		return &riskTab{result: r, state: r.simulation}
	}
	return &riskTab{result: r, state: &Simulation{Settings: simulate.NewSettings()}}
}

func (t *riskTab) refresh() {
	if t.inputs != nil {
		t.inputs.refresh()
	}
	if !t.run.isCurrent() {
		t.restart()
	}
}

// restart discards the results, and simulates again with the current answers and settings.
func (t *riskTab) restart() {
	t.run.stop()
	t.err = nil
	t.state.Result = nil
	t.run = startRiskRun(t.result.app, t.state.Settings, t.showRisk, t.showError)
}

func (t *riskTab) showRisk(risk *view.Risk) {
	t.state.Result = risk
	t.menu.resize(len(risk.Goals))
}

func (t *riskTab) showError(err error) {
	t.err = err
	if errors.Is(err, simulate.ErrNoDistributions) && t.inputs == nil {
		t.openInputs()
	}
}

func (t *riskTab) openInputs() {
	t.inputs = &riskInputList{tab: t}
	t.inputs.refresh()
}

func (t *riskTab) isTyping() bool { return t.inputs != nil && t.inputs.field != nil }

// scaleTrials multiplies the number of trials by 10, or divides it if step is negative.
func (t *riskTab) scaleTrials(step int) {
	const factor, minTrialCount = 10, 100
	settings := &t.state.Settings
	if step > 0 {
		settings.TrialCount = min(settings.TrialCount*factor, simulate.MaxTrialCount)
	} else {
		settings.TrialCount = max(settings.TrialCount/factor, min(settings.TrialCount, minTrialCount))
	}
	t.restart()
}

func (t *riskTab) incrementSeed() {
	t.state.Settings.Seed++
	t.restart()
}

// listMissingPaths returns the unanswered questions that the simulation needs.
func (t *riskTab) listMissingPaths() []string {
	if inputErr, ok := errors.AsType[*simulate.InputError](t.err); ok {
		return inputErr.MissingPaths
	}
	if t.state.Result != nil {
		return t.state.Result.MissingPaths
	}
	return nil
}

func (t *riskTab) keys() (keys []binding) {
	if t.inputs != nil {
		return t.inputs.keys()
	}
	if paths := t.listMissingPaths(); len(paths) > 0 {
		keys = append(keys, bindKey("a", catalog.KeyRiskAnswer, func() { t.result.changeAnswer(paths[0]) }))
	}
	keys = append(keys, bindKey("d", catalog.KeyRiskInputs, t.openInputs), bindSteps("+ =", "-", "+ -", catalog.KeyRiskTrials, t.scaleTrials))
	return slices.Concat(keys, t.menu.keys(false), []binding{bindKey("n", catalog.KeyRiskSeed, t.incrementSeed).hideFromHelpLine()})
}

func (t *riskTab) update(msg tea.Msg) {
	if t.inputs != nil {
		t.inputs.update(msg)
	}
}

// view puts a line for each goal above the charts of the selected one.
func (t *riskTab) view(width, height int) renderedView {
	rc, risk := t.result.renderContext, t.state.Result
	switch {
	case t.inputs != nil:
		return t.inputs.view(width, height)
	case t.err != nil:
		return renderedView{text: rc.RenderError(rc.FormatError(t.err), width)}
	case risk == nil:
		return renderedView{text: rc.renderPlaceholder(width)}
	}
	labelWidth := 0
	for _, goal := range risk.Goals {
		labelWidth = max(labelWidth, min(lipgloss.Width(goal.Label), width/3))
	}
	goals := t.menu.view(rc, width, max(2, height/4), func(index int) string {
		goal := risk.Goals[index]
		row := layout.Pad(goal.Label, labelWidth) + "  " + rc.Accent.Render(goal.SummaryText)
		if goal.FailureTag != "" {
			row = layout.Justify(row, rc.Warning.Render("! "+goal.FailureTag), width-2)
		}
		return rc.renderMenuRow(row, index == t.menu.cursor, width)
	})
	top := layout.JoinLines(rc.RenderRiskStatus(risk, width), goals, rc.renderRule(width))
	return renderedView{text: layout.JoinLines(top, rc.RenderRiskGoal(risk.Goals[t.menu.cursor], width, height-lipgloss.Height(top)))}
}
