package tui

import (
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/consult/loaded"
	"idss/consult/nlu"
	"idss/consult/session"
	"idss/kb"
	"idss/ui/theme"
)

// Remote configures the screens for a user on another machine. Such a user has no host access: the
// screens use the served bases and the case store, and no other file, process, database or environment variable.
type Remote struct {
	UserName string
	// ListBases returns the current version of each served base.
	ListBases func() []*loaded.Base
	// HasNoColor is true if the client set NO_COLOR.
	HasNoColor bool
	// ProgramOptions must set the input, the output and the environment of the client's terminal.
	ProgramOptions []tea.ProgramOption
	// ForwardResizes passes the terminal's size changes to send. It runs on its own goroutine.
	ForwardResizes func(send func(tea.Msg))
	// OnPanic, unless nil, is called instead of Bubble Tea's handler of a panic in the screens, which prints the
	// panic's value. It runs on the stack of the panic, and must cancel the context of Run.
	OnPanic func()
}

// recoverPanic, when deferred, passes a panic to r.OnPanic. It does nothing if that or r is nil.
func (r *Remote) recoverPanic() {
	if r != nil && r.OnPanic != nil && recover() != nil {
		r.OnPanic()
	}
}

// An AfterInputMsg is called once the screens have handled all earlier input, including the keys that
// were typed during a slow computation.
type AfterInputMsg func()

// listProgramOptions returns nil if r is nil, which selects the terminal of this process.
func (r *Remote) listProgramOptions() []tea.ProgramOption {
	if r == nil {
		return nil
	}
	return r.ProgramOptions
}

// selectTheme returns the theme for display. If r is nil, it obeys the NO_COLOR of this process.
func (r *Remote) selectTheme(display theme.Display) theme.Theme {
	switch {
	case r == nil:
		return theme.ForDisplay(display)
	case r.HasNoColor:
		return theme.NoColor()
	}
	return theme.SelectColors(display)
}

// findBase returns the current version of the served base called name.
func (r *Remote) findBase(name string) (*loaded.Base, error) {
	for _, version := range r.ListBases() {
		if version.Name == name {
			return version, nil
		}
	}
	return nil, &cases.Error{Code: cases.ErrBaseNotFound, Subject: name}
}

// hasHostAccess reports whether the user may use the files, processes and environment of this machine.
func (a *app) hasHostAccess() bool { return a.remote == nil }

// withHostAccess returns actions, which are bindings or menu rows, or nil if the user has no host access.
func withHostAccess[Action any](a *app, actions ...Action) []Action {
	if !a.hasHostAccess() {
		return nil
	}
	return actions
}

// requireHostAccess must be the first call of every function that reaches the host. It panics for a remote
// user, so an action that was offered without withHostAccess ends that user's session instead of running.
func (a *app) requireHostAccess() {
	if !a.hasHostAccess() {
		panic("tui: a remote session requested host access")
	}
}

// loadCurrentVersion compiles base from its files, or returns its served version.
func (a *app) loadCurrentVersion(base *kb.Base) (*loaded.Base, error) {
	if a.hasHostAccess() {
		return loaded.New(session.Load(base.SourceRoot))
	}
	return a.remote.findBase(base.Name)
}

// loadCurrentBase returns the current version of the base of saved, from its files or from the server.
func (a *app) loadCurrentBase(saved *cases.SavedCase) (*cases.BaseVersion, error) {
	if a.hasHostAccess() {
		return saved.LoadCurrentBase(a.library)
	}
	version, err := a.remote.findBase(saved.Base)
	if err != nil {
		return nil, err
	}
	return version.CompareWithCase(saved)
}

// interpretSentence matches text against the bases that the home screen lists.
func (a *app) interpretSentence(text string) ([]*nlu.Interpretation, error) {
	if a.hasHostAccess() {
		return nlu.Interpret(a.library, ".", text)
	}
	return loaded.Interpret(a.remote.ListBases(), text)
}

// formatBaseName returns the name of the base of interpretation. Only with host access can it be a path.
func (a *app) formatBaseName(interpretation *nlu.Interpretation) string {
	if a.hasHostAccess() {
		return interpretation.GetBaseName()
	}
	return interpretation.Base.Name
}

// listHiddenDirectories returns the directories of the served bases and the case store, longest first, or
// nil if the user has host access. An error of the operating system can name them.
func (a *app) listHiddenDirectories() (directories []string) {
	if a.hasHostAccess() {
		return nil
	}
	for _, version := range a.remote.ListBases() {
		directories = append(directories, filepath.Clean(version.SourceRoot.Directory), filepath.Dir(cases.GetOrigin(version.Base)))
	}
	if a.saving.Store != nil {
		directories = append(directories, filepath.Dir(a.saving.Store.Path()))
	}
	slices.SortFunc(directories, func(first, second string) int { return len(second) - len(first) })
	return slices.DeleteFunc(directories, func(directory string) bool { return len(directory) == 1 })
}

// FormatError shadows the printer's method, so that no screen shows a remote user a directory of the server.
func (rc renderContext) FormatError(err error) string {
	message := rc.Printer.FormatError(err)
	for _, directory := range rc.hiddenDirectories {
		message = strings.ReplaceAll(message, directory+string(filepath.Separator), "")
	}
	return message
}
