package tui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/loaded"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A fuzzer sends random input to an app, mostly keys that are bound. It runs the app's
// commands late and out of order.
type fuzzer struct {
	*rand.Rand
	t               *testing.T
	dir             string
	a               *app
	base            *kb.Base
	pending         []tea.Cmd
	pressCounts     map[string]int
	log             []string
	hasFocusedField bool
}

func pickRandom[T any](fuzz *fuzzer, all ...T) T { return all[fuzz.IntN(len(all))] }

func (fuzz *fuzzer) followRoute(r route) {
	fuzz.pending = fuzz.a.cmds
	fuzz.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	for step := range strings.FieldsSeq(r.steps) {
		if text, pasted := strings.CutPrefix(step, "="); pasted {
			fuzz.send(tea.PasteMsg{Content: text})
		} else if step != "edit" {
			fuzz.send(parseKey(step))
		} else if err := os.WriteFile("works.toml", []byte(`goals = ["x"]`+"\n"+`facts.x = { ask = "?", type = "bool" }`), 0o600); err != nil {
			fuzz.t.Fatal(err)
		}
		for len(fuzz.pending) > 0 {
			fuzz.runRandomCommand()
		}
	}
	if r.target != "" && fuzz.getFocusedTypeName() != r.target {
		fuzz.fail("followRoute() ends at %s, expected %s", fuzz.getFocusedTypeName(), r.target)
	}
}

func (fuzz *fuzzer) sendRandomInput() {
	for range 100 {
		for len(fuzz.pending) > 0 && fuzz.IntN(4) > 0 {
			fuzz.runRandomCommand()
		}
		fuzz.send(fuzz.generateMessage())
	}
	fuzz.a.storeRunResults()
	fuzz.a.flush()
}

// prepareSession puts c in the start state of r. It returns the job to open, or nil.
func (fuzz *fuzzer) prepareSession(c *session.Session, r route) *Job {
	from, tests := r.start, c.Base.Tests
	c.DeferJobs = true
	if r.target != "" {
		tests = tests[:min(1, len(tests))] // another might lead elsewhere
	}
	if from != unanswered && from != allDontKnow && len(tests) > 0 {
		answers := slices.Clone(pickRandom(fuzz, tests...).Given.Items())
		for i := range answers {
			if from == halfAnswered && fuzz.IntN(2) == 0 {
				answers[i] = value.Value{}
			}
		}
		c.Eval.UseDefaults = from != halfAnswered
		c.Restore(answers, nil)
	}
	for (from == finished || from == allDontKnow) && c.Outcome().Next.Fact != nil {
		if validationErr := c.SetAnswer(c.Outcome().Next.Path(), value.DontKnow); validationErr != nil {
			fuzz.fail("%v", validationErr)
		}
	}
	for _, f := range c.Base.Root.Facts {
		if from != atJob || f.Problem() == nil {
			continue
		}
		job := &Job{Path: f.Name}
		_ = c.SetGoals([]string{f.Name})
		if f.IsMoveList() {
			_ = session.BeginMoves(c, c.Eval.Root.Ref(f))
		} else if f.Search() != nil {
			job.IsPlayed = true
		}
		return job
	}
	return nil
}

// runRandomCommand runs one pending command. It usually limits a live run's batch to one step.
func (fuzz *fuzzer) runRandomCommand() {
	i := fuzz.IntN(len(fuzz.pending))
	cmd := fuzz.pending[i]
	fuzz.pending = slices.Delete(fuzz.pending, i, i+1)
	if cmd == nil {
		return
	}
	for _, s := range fuzz.a.stack {
		if standalone, ok := s.(*standaloneRun); ok {
			s = standalone.live
		}
		if s, ok := s.(*liveScreen); ok && s.run != nil && fuzz.IntN(30) > 0 {
			s.run.SetInterrupted(true)
		}
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		fuzz.pending = append(fuzz.pending, msg...)
	default:
		fuzz.send(msg)
	}
}

func (fuzz *fuzzer) send(msg tea.Msg) {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.WindowSizeMsg, tea.MouseMsg:
		fuzz.log = append(fuzz.log, fmt.Sprintf("%s %.40q", fuzz.getFocusedTypeName(), fmt.Sprint(msg)))
	}
	_, cmd := fuzz.a.Update(msg)
	if p, ok := fuzz.getFocusedScreen().(*filePicker); ok && !strings.HasPrefix(p.listing.CurrentDirectory, fuzz.dir) {
		fuzz.a.cmds = nil
		p.listDirectory(fuzz.dir)
		cmd = tea.Batch(fuzz.a.cmds...)
	}
	if cmd != nil {
		fuzz.pending = append(fuzz.pending, cmd)
	}
	if _, isCallback := msg.(callbackMsg); !isCallback || fuzz.IntN(3) == 0 {
		fuzz.checkView()
	}
	// A pasted control sequence leaves no text in the field.
	if paste, isPaste := msg.(tea.PasteMsg); isPaste && fuzz.hasFocusedField && !strings.HasPrefix(paste.Content, "\x1b") {
		fuzz.checkEditingKeys()
	}
}

var editingKeys = strings.Fields("ctrl+a ctrl+e ctrl+w ctrl+u ctrl+k ctrl+b ctrl+f ctrl+d ctrl+h alt+b alt+f alt+d home end ctrl+left ctrl+right delete backspace")

// checkEditingKeys fails if a binding takes an editing key. The focused field must have text.
func (fuzz *fuzzer) checkEditingKeys() {
	for _, b := range fuzz.a.keys() {
		if slices.ContainsFunc(b.keys, func(key string) bool { return slices.Contains(editingKeys, key) }) {
			fuzz.fail("keys() binds %q while a field has text, expected no editing key", b.keys)
		}
	}
}

func (fuzz *fuzzer) checkView() {
	a := fuzz.a
	v := a.View()
	fuzz.hasFocusedField = v.Cursor != nil
	if w, h := lipgloss.Size(v.Content); w > a.width || h > max(1, a.height) {
		fuzz.fail("View() is %d×%d, expected at most %d×%d\n%s", w, h, a.width, a.height, v.Content)
	}
	if c := v.Cursor; c != nil && (c.X < 0 || c.Y < 0 || c.X >= a.width || c.Y >= a.height) {
		fuzz.fail("View() has the cursor at %d, %d, expected it within %d×%d", c.X, c.Y, a.width, a.height)
	}
	for _, bad := range []string{"\a", "\r", "\t", "\u202e", "%!", "runtime error", markerPrefix} {
		if strings.Contains(v.Content, bad) {
			fuzz.fail("View() contains %q, expected it not to:\n%s", bad, v.Content)
		}
	}
}

func (fuzz *fuzzer) fail(format string, args ...any) {
	fuzz.t.Fatalf("%s\nafter %s", fmt.Sprintf(format, args...), strings.Join(fuzz.log[max(0, len(fuzz.log)-20):], ", "))
}

// getFocusedScreen returns the innermost screen or control that receives keys.
func (fuzz *fuzzer) getFocusedScreen() any {
	switch s := fuzz.a.topScreen().(type) {
	case *interview:
		return s.control
	case *replacementScreen:
		return s.interview.control
	case *resultScreen:
		return s.tabs[s.activeTab].screen
	case *ruleWizard:
		return s.currentStep()
	case *mappingScreen:
		if s.chooser != nil {
			return s.chooser
		}
	case *browser:
		if len(s.openArticles) > 0 {
			return s.openArticles[0]
		}
	}
	return fuzz.a.topScreen()
}

func (fuzz *fuzzer) getFocusedTypeName() string {
	return strings.TrimPrefix(fmt.Sprintf("%T", fuzz.getFocusedScreen()), "*tui.")
}

func (fuzz *fuzzer) generateMessage() tea.Msg {
	switch n := fuzz.IntN(40); {
	case n < 3:
		return tea.WindowSizeMsg{Width: pickRandom(fuzz, fuzz.IntN(40), minWidth, 80, 24+fuzz.IntN(140)), Height: pickRandom(fuzz, fuzz.IntN(14), minHeight, 24, 8+fuzz.IntN(50))}
	case n == 3:
		return fuzz.newReloadMessage()
	case n == 4 || fuzz.hasFocusedField && n < 15:
		return tea.PasteMsg{Content: fuzz.generateText()}
	case n < 18 && n%2 == 0:
		return parseKey(pickRandom(fuzz, strings.Fields("0 1 2 7 - . , ? 万 x space backspace delete left right up down home ctrl+o ctrl+u")...))
	case n < 24:
		return parseKey("enter")
	case n < 28:
		return fuzz.generateMouseMessage()
	}
	return fuzz.pickBoundKey()
}

// generateMouseMessage returns a click or a step of the wheel, usually on a marked region.
func (fuzz *fuzzer) generateMouseMessage() tea.Msg {
	fuzz.checkView() // a program draws a frame after every message
	mouse := tea.Mouse{X: fuzz.IntN(fuzz.a.width + 1), Y: fuzz.IntN(fuzz.a.height + 1), Button: tea.MouseLeft}
	if regions := fuzz.a.mouse.regions; len(regions) > 0 && fuzz.IntN(5) > 0 {
		region := pickRandom(fuzz, regions...)
		mouse.X, mouse.Y = region.startX, region.y
	}
	if fuzz.IntN(3) > 0 {
		return tea.MouseClickMsg(mouse)
	}
	mouse.Button = pickRandom(fuzz, tea.MouseWheelUp, tea.MouseWheelDown)
	return tea.MouseWheelMsg(mouse)
}

// pickBoundKey prefers the bindings that were used least, and skips those that quit or suspend.
func (fuzz *fuzzer) pickBoundKey() tea.Msg {
	offered := slices.DeleteFunc(fuzz.a.keys(), func(b binding) bool { return b.help == catalog.KeyQuit || b.help == catalog.KeySuspend })
	name := func(b binding) string {
		if b.help == catalog.KeyHelp || b.help == catalog.KeyLanguage || b.help == catalog.KeyBack {
			return b.help[0]
		}
		return fuzz.getFocusedTypeName() + b.label
	}
	b, other := pickRandom(fuzz, offered...), pickRandom(fuzz, offered...)
	if fuzz.pressCounts[name(other)] < fuzz.pressCounts[name(b)] {
		b = other
	}
	fuzz.pressCounts[name(b)]++
	return parseKey(pickRandom(fuzz, b.keys...))
}

// newReloadMessage returns the message that the file watcher sends after a save.
func (fuzz *fuzzer) newReloadMessage() tea.Msg {
	return callbackMsg(func() {
		if r := &fuzz.a.reloadState; r.watchedBase.Load() != nil {
			r.pendingVersion, r.loadErr = loaded.New(session.Load(r.watchedBase.Load().SourceRoot))
		}
	})
}

// generateText returns a random answer, name, target or rule.
func (fuzz *fuzzer) generateText() string {
	base := fuzz.base
	number := func() string {
		return pickRandom(fuzz, "0", "1", "2", "3", "0.5", "12", "80", "-1", "500万", "1e18", "1e-9")
	}
	generateCondition := func() string {
		f := pickRandom(fuzz, base.Root.Facts...)
		if f.Type.Kind == value.Choice || f.Type.Kind == value.Boolean {
			return f.Name + " = " + f.Type.Format(pickRandom(fuzz, slices.Collect(f.Type.Domain().Intervals.Values())...))
		}
		return f.Name + pickRandom(fuzz, " = ", " < ", " >= ") + number()
	}
	switch fuzz.getFocusedScreen().(type) {
	case *counterfactualScreen:
		return generateCondition()
	case *filePicker:
		return pickRandom(fuzz, "a.csv", "b.csv", "c.csv", "works.toml", "none")
	case *mappingChooser:
		return pickRandom(fuzz, "a", "e", "长")
	case *clauseStep, *ruleTextStep:
		return pickRandom(fuzz, "if "+generateCondition()+" then "+generateCondition(), "如果"+generateCondition()+"则"+generateCondition(), pickRandom(fuzz, base.Facts...).Name)
	}
	if fuzz.IntN(2) == 0 {
		return number()
	}
	return pickRandom(fuzz, "7\nq", "\x1b]0;x\a\u202e", "2026-02-03", strings.Repeat("长", 90), "1, 2, 3", "👩‍👩‍👧e\u0301\xff",
		fuzz.a.Localize(base.Title)+" "+generateCondition(), pickRandom(fuzz, base.Facts...).GetTitle(fuzz.a.Lang))
}

var keyCodes = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace, "delete": tea.KeyDelete,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome, "end": tea.KeyEnd,
	"pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "f1": tea.KeyF1, "f2": tea.KeyF2, "f3": tea.KeyF3, "f4": tea.KeyF4,
}

// parseKey returns the key press for name, as bindings spell it.
func parseKey(name string) tea.KeyPressMsg {
	if rest, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: parseKey(rest).Code, Mod: tea.ModCtrl}
	} else if rest, ok := strings.CutPrefix(name, "shift+"); ok {
		return tea.KeyPressMsg{Code: parseKey(rest).Code, Mod: tea.ModShift}
	} else if code, ok := keyCodes[name]; ok {
		return tea.KeyPressMsg{Code: code}
	} else if name == "space" {
		name = " "
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}
