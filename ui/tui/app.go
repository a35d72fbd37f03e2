// Package tui is the full-screen interface.
//
// The root model, app, holds the session and a stack of screens, and sends every message to the
// top one. A screen builds its views from the session in refresh, and renders them at any size
// in view. It declares each key once, as a binding, which feeds dispatch, the help line and the
// help page. It makes text clickable with markClickable, whose markers View removes.
//
// To add a screen, implement the screen interface and push it from a binding. To add a tab to
// the result, list it in newResultScreen. To add a kind of question, implement a control.
// Whatever reaches a file, a process or the environment goes through the functions of remote.go.
package tui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"idss/consult/diff"
	"idss/consult/i18n"
	"idss/consult/mapping"
	"idss/consult/nlu"
	"idss/consult/session"
	"idss/consult/validate"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
	"idss/ui/signals"
	"idss/ui/theme"
)

// Options configures Run.
type Options struct {
	Library         session.Library
	Printer         i18n.Printer
	Session         *session.Session      // nil opens the home screen
	Interpretations []*nlu.Interpretation // of a sentence; if any, they replace the home screen
	Job             *Job                  // nil unless the program exits after one run
	Simulation      *Simulation           // nil unless the program was started to simulate
	Validation      *validate.Result      // if not nil, it replaces the home screen
	Diff            diff.Source           // if not nil, it replaces the home screen
	Saving          *Saving               // nil disables saving
	MappingStore    *mapping.Store        // nil disables remembered mappings
	Now             func() time.Time      // nil disables relative dates, such as "today"
	Remote          *Remote               // nil if the user is on this machine
}

// ErrInterrupted is returned by Run if the user pressed ctrl+c.
var ErrInterrupted = errors.New("interrupted")

// Run shows the screens until the user quits or ctx is canceled. Even with an error, it returns the last
// open session, which may be nil, and the printer for the language then in use. A run in progress stores
// its best result only if the error is nil or ErrInterrupted; after a [signals.Termination] or a terminal
// failure it is discarded. Answers are always saved.
func Run(ctx context.Context, options Options) (*session.Session, i18n.Printer, error) {
	a := newApp(options)
	a.ctx = ctx
	sess, err := a.run(a.remote.listProgramOptions()...)
	return sess, a.Printer, err
}

// app is the root Bubble Tea model. Screens embed it for the state that they share.
type app struct {
	renderContext
	ctx           context.Context // cancelled by a signal
	remote        *Remote         // nil if the user is on this machine
	library       session.Library
	sess          *session.Session
	suspendedCase *suspendedCase // nil unless sess is a scratch session
	job           *Job
	simulation    *Simulation
	saving        *Saving
	mappingStore  *mapping.Store
	now           func() time.Time
	notice        notice
	reloadState   reloadState
	stack         []screen
	reasonPrompt  *reasonPrompt // nil unless it covers the stack
	display       theme.Display
	width, height int
	lastFrame     string // the content that View last returned
	cmds          []tea.Cmd
	err           error
}

func newApp(options Options) *app {
	a := &app{ctx: context.Background(), renderContext: newRenderContext(options.Printer, options.Remote.selectTheme(theme.Display{})), library: options.Library, job: options.Job, saving: cmp.Or(options.Saving, &Saving{})}
	a.mappingStore = options.MappingStore
	a.remote = options.Remote
	a.hiddenDirectories = a.listHiddenDirectories()
	a.now = options.Now
	a.simulation = options.Simulation
	switch {
	case len(options.Interpretations) > 0:
		a.push(newInterpretationScreen(a, options.Interpretations))
	case options.Validation != nil:
		a.push(newValidationScreen(a, options.Validation))
	case options.Diff != nil:
		a.push(newDiffScreen(a, options.Diff))
	case options.Session == nil:
		a.push(newHomeScreen(a))
	default:
		a.openSession(options.Session)
		a.save()
	}
	return a
}

// run runs the screens until the user quits or a.ctx is done, and then saves. It returns the last
// open session, or nil.
func (a *app) run(programOptions ...tea.ProgramOption) (*session.Session, error) {
	program := tea.NewProgram(a, append([]tea.ProgramOption{tea.WithContext(a.ctx), tea.WithoutSignalHandler()}, programOptions...)...)
	// Kill restores the terminal before the process exits, even if Update is blocked.
	cancelKill := context.AfterFunc(a.ctx, func() { time.AfterFunc(signals.ShutdownTimeout/2, program.Kill) })
	defer cancelKill()
	ctx, stop := context.WithCancel(a.ctx)
	defer stop()
	if a.hasHostAccess() {
		go watchSourceFiles(ctx, a, program.Send)
	} else {
		go a.remote.ForwardResizes(program.Send)
	}
	_, err := program.Run()
	if a.ctx.Err() != nil {
		err = cmp.Or(signals.CheckTermination(a.ctx), ErrInterrupted)
	}
	if err == nil || errors.Is(err, ErrInterrupted) {
		a.storeRunResults()
	}
	if s, isInterview := a.topScreen().(*interview); isInterview && a.ctx.Err() == nil {
		s.discardNewRow()
	}
	wasScratch := a.suspendedCase != nil
	a.endScratchSession()
	a.flush()
	if (wasScratch || a.isAtHome()) && a.sess != nil && len(a.sess.ListAnswered()) == 0 {
		a.sess = nil // the user returned to Home without answering anything
	}
	return a.sess, cmp.Or(err, a.err)
}

// isAtHome reports whether the top screen is Home or the four bases.
func (a *app) isAtHome() bool {
	switch a.topScreen().(type) {
	case *homeScreen, *inventoryScreen:
		return true
	}
	return false
}

func (a *app) topScreen() screen { return a.stack[len(a.stack)-1] }

func (a *app) push(s screen) {
	a.stack = append(a.stack, s)
	s.refresh()
}

func (a *app) replace(s screen) {
	a.stack = a.stack[:len(a.stack)-1]
	a.push(s)
}

// pop removes the top screen, unless it is the only one.
func (a *app) pop() {
	if len(a.stack) > 1 {
		a.stack = a.stack[:len(a.stack)-1]
		a.topScreen().refresh()
	}
}

// bindBack returns the binding for esc, or nil if only one screen is on the stack.
func (a *app) bindBack() []binding {
	if len(a.stack) == 1 {
		return nil
	}
	return []binding{bindKey("esc", catalog.KeyBack, a.pop)}
}

// A callbackMsg is a function to call in Update. It lets a command report to a screen that may no longer
// be on top.
type callbackMsg func()

// queueCommand schedules cmd to run after the current message has been handled.
func (a *app) queueCommand(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	a.cmds = append(a.cmds, func() tea.Msg {
		defer a.remote.recoverPanic()
		return cmd()
	})
}

// startSession opens sess as a new saved case.
func (a *app) startSession(sess *session.Session) {
	a.beginSaving()
	a.openSession(sess)
}

// openSession pushes the screen for the current state of sess.
func (a *app) openSession(sess *session.Session) {
	sess.DeferJobs = true
	sess.Now = a.now
	a.sess = sess
	s := newInterview(a, newResultScreen(a))
	a.stack = append(a.stack, s)
	s.offerMetadata()
	s.showNextScreen()
}

// keys returns the top screen's bindings, followed by the global ones.
func (a *app) keys() []binding {
	interrupt := func() {
		a.err = ErrInterrupted
		a.queueCommand(tea.Quit)
	}
	if a.reasonPrompt != nil {
		return append(a.reasonPrompt.keys(), bindKey("ctrl+c", catalog.KeyQuit, interrupt).hideFromHelpLine())
	}
	return slices.Concat(a.topScreen().keys(), a.bindDiagnostics(), []binding{
		bindKey("f1", catalog.KeyHelp, a.toggleHelp).pinToHelpLine(),
		bindKey("ctrl+l", catalog.KeyLanguage, a.switchLanguage),
	}, withHostAccess(a, bindKey("ctrl+z", catalog.KeySuspend, a.suspend).hideFromHelpLine()), []binding{
		bindKey("ctrl+c", catalog.KeyQuit, interrupt).hideFromHelpLine(),
	})
}

// bindLetterKeys returns the common bindings for a screen in which no text field has focus.
func (a *app) bindLetterKeys() []binding {
	return []binding{bindKey("q", catalog.KeyQuit, func() { a.queueCommand(tea.Quit) }).pinToHelpLine(), bindKey("?", catalog.KeyHelp, a.toggleHelp).hideFromHelpLine()}
}

func (a *app) switchLanguage() {
	a.Lang = (a.Lang + 1) % value.Lang(len(value.LangCodes))
	a.topScreen().refresh()
}

func (a *app) applyTheme() {
	a.Theme = a.remote.selectTheme(a.display)
	a.topScreen().refresh()
}

func (a *app) Init() tea.Cmd { return tea.Batch(append(a.cmds, tea.RequestBackgroundColor)...) }

// Update sends a key to its binding, or else to the top screen. After every message it applies a
// pending reload and saves the case.
func (a *app) Update(msg tea.Msg) (model tea.Model, _ tea.Cmd) {
	model = a // also after a panic
	defer a.remote.recoverPanic()
	a.cmds = nil
	a.dispatchMessage(msg)
	if _, isWaiting := a.topScreen().(*outcomeWait); !isWaiting { // saving needs the outcome
		a.saveOrPrompt()
	}
	return a, tea.Batch(a.cmds...)
}

func (a *app) dispatchMessage(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		a.display.IsLight = !msg.IsDark()
		a.applyTheme()
	case tea.ColorProfileMsg:
		a.display.HasOnly16Colors = msg.Profile == colorprofile.ANSI
		a.applyTheme()
	case callbackMsg:
		msg()
	case AfterInputMsg:
		a.callAfterInput(msg)
	case tea.MouseClickMsg:
		a.handleClick(msg)
	case tea.MouseWheelMsg:
		a.handleWheel(msg)
	case tea.MouseReleaseMsg, tea.MouseMotionMsg:
	case tea.KeyPressMsg:
		a.notice.renderTransient = nil
		isBound := dispatchKey(a.keys(), msg)
		if !isBound {
			a.getFocusedScreen().update(msg)
		}
	case tea.PasteMsg:
		a.getFocusedScreen().update(msg)
	default:
		a.topScreen().update(msg)
	}
}

// The minimum terminal size, in cells.
const minWidth, minHeight = 24, 8

// View draws the top screen above the notices and the help line.
func (a *app) View() tea.View {
	defer a.remote.recoverPanic()
	a.mouse.reset()
	frame := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if a.width < minWidth || a.height < minHeight {
		frame.SetContent(layout.Fit(a.Sprintf(catalog.ScreenTooSmall), a.width, a.height))
		return frame
	}
	width, height := a.width-2, a.height-1
	footer := a.renderHelpLine(a.keys(), width)
	if notice := layout.JoinLines(a.reloadState.renderNotices(a.renderContext, width), a.notice.render(a.renderContext, width)); notice != "" {
		footer = notice + "\n" + footer
		height -= lipgloss.Height(notice)
	}
	body := a.getFocusedScreen().view(width, height).offsetCursor(1, 0)
	content := layout.Fit(body.text, width, height) + "\n" + footer
	frame.SetContent(a.mouse.extractRegions(" " + strings.ReplaceAll(content, "\n", "\n ")))
	a.lastFrame = frame.Content
	if body.cursor != nil && body.cursor.X < a.width && body.cursor.Y < height {
		frame.Cursor = body.cursor
	}
	return frame
}
