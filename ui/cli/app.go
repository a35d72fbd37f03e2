package cli

import (
	"context"
	"errors"
	"time"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/mapping"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/ui/tui"
)

// An app holds the dependencies that every command shares. The flags of a command are in its
// own options type, which embeds an app.
type app struct {
	*console
	library session.Library
	store   *cases.Store
	// mappingStore is nil if there is no directory for it.
	mappingStore *mapping.Store
	// homeDirectory expands ~ in a typed path.
	homeDirectory string
	// dataDirectory holds the store and a server's own files, and userName is the local user.
	dataDirectory, userName string
	now                     func() time.Time
}

func newApp(ctx context.Context, process Process) *app {
	a := &app{
		console: &console{
			ctx: ctx, stdin: process.Stdin, stdout: process.Stdout, stderr: process.Stderr,
			isDumbTerminal: process.IsDumbTerminal,
			printer:        i18n.NewPrinter(process.Locale),
		},
		library:       session.Library{Bundled: process.Bundled, CacheDirectory: process.CacheDirectory},
		store:         cases.NewStore(process.StoreDirectory, process.Now).WithUser(process.User),
		mappingStore:  mapping.NewStore(process.StoreDirectory),
		homeDirectory: process.HomeDirectory,
		dataDirectory: process.StoreDirectory,
		userName:      process.User,
		now:           process.Now,
	}
	a.store.CacheDirectory = process.CacheDirectory
	a.library.OnShadowed = a.noteShadowed
	return a
}

// noteShadowed reports that the file at path is used in place of the bundled base called name.
func (a *app) noteShadowed(name, path string) {
	a.note(a.printer.Sprintf(catalog.BaseShadowed, path, name))
}

// openSession starts a session of the base called baseName. Its jobs report their progress on
// stderr, and end at an interrupt.
func (a *app) openSession(baseName string, mode session.Mode) (*session.Session, error) {
	program, err := a.library.OpenWithContext(a.ctx, baseName)
	if err != nil {
		return nil, err
	}
	return a.configureSession(session.New(program, mode)), nil
}

// configureSession gives sess the job monitor and the clock, and returns it.
func (a *app) configureSession(sess *session.Session) *session.Session {
	sess.RunJob = a.newMonitor().RunJob
	sess.Now = a.now
	return sess
}

// reopenCase restores the saved case called name. A job that it had not run stays deferred.
func (a *app) reopenCase(name string) (*cases.SavedCase, *session.Session, error) {
	return a.reopenCaseWith(name, session.Load)
}

// reopenCaseWith is like reopenCase, but calls loadProgram to load the case's base.
func (a *app) reopenCaseWith(name string, loadProgram cases.ProgramLoader) (*cases.SavedCase, *session.Session, error) {
	saved, err := a.store.Get(name)
	if err != nil {
		return nil, nil, err
	}
	sess, err := session.CallOrAbandon(a.ctx, func() (*session.Session, error) { return saved.ReopenWith(loadProgram) })
	if err != nil {
		return nil, nil, err
	}
	sess.DeferJobs = true
	return saved, a.configureSession(sess), nil
}

// runFullScreen runs the full-screen program, and adopts the language that it was left in.
func (a *app) runFullScreen(options tui.Options) (sess *session.Session, err error) {
	options.Library = a.library
	options.Library.OnShadowed = nil // stderr is the screen
	options.Printer = a.printer
	options.Now = a.now
	options.MappingStore = a.mappingStore
	sess, a.printer, err = tui.Run(a.ctx, options)
	if errors.Is(err, tui.ErrInterrupted) {
		err = errors.Join(err, context.Canceled)
	}
	return sess, err
}
