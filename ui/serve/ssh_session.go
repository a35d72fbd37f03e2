package serve

import (
	"context"
	"errors"
	"io"
	"syscall"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"idss/consult/i18n"
	"idss/consult/loaded"
	"idss/consult/present"
	"idss/consult/service"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/render"
	"idss/ui/signals"
	"idss/ui/theme"
	"idss/ui/tui"
)

// A sessionEndError is the reason that the server ended a session.
type sessionEndError struct {
	logText string
	message *catalog.Message
}

var (
	errDisconnected    = sessionEndError{"disconnected", &catalog.SSHDisconnected}
	errIdle            = sessionEndError{"idle", &catalog.SSHIdle}
	errShutdown        = sessionEndError{"shutdown", &catalog.SSHShutdown}
	errRevoked         = sessionEndError{"access changed", &catalog.SSHAccessChanged}
	errNoTerminal      = sessionEndError{"no terminal", &catalog.SSHNoTerminal}
	errTooManySessions = sessionEndError{"too many sessions", &catalog.SSHTooManySessions}
	errInternal        = sessionEndError{"internal error", &catalog.SSHInternalError}
)

func (e sessionEndError) Error() string { return e.logText }

// Unwrap makes the screens treat e as a hangup, after which they save the answers but no unfinished run.
func (sessionEndError) Unwrap() error { return signals.Termination{Signal: syscall.SIGHUP} }

// An sshSession is one user's use of the screens.
type sshSession struct {
	server  *sshServer
	channel ssh.Session
	user    service.User
	printer i18n.Printer
	// ctx has a sessionEndError as the cause of its cancellation.
	ctx       context.Context
	cancel    context.CancelCauseFunc
	idleTimer *time.Timer
}

// handleSession runs the screens on channel, and then tells the client why they ended.
func (server *sshServer) handleSession(channel ssh.Session) {
	user, _ := server.Users.FindByKey(channel.PublicKey().Marshal())
	s := &sshSession{server: server, channel: channel, user: user, printer: selectClientPrinter(channel.Environ(), server.Printer)}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	defer s.cancel(errDisconnected)
	stopWatching := s.watchConnection()
	defer stopWatching()

	start, logger := time.Now(), server.Logger.With("user", user.Name, "address", channel.RemoteAddr().String())
	logger.Info("SSH session started")
	reason, exitCode := "quit", 0
	if end, isEnded := errors.AsType[sessionEndError](s.runIfAllowed()); isEnded {
		reason, exitCode = end.logText, 1
		wish.Errorln(channel, "idss: "+s.printer.Sprintf(*end.message))
	}
	logger.Info("SSH session ended", "reason", reason, "duration", time.Since(start))
	_ = channel.Exit(exitCode) // the client may have disconnected
}

// watchConnection cancels s.ctx when the session has to end, and closes the connection if it then fails to.
// Call stop when the session has ended.
func (s *sshSession) watchConnection() (stop func()) {
	watchCtx, stop := context.WithCancel(context.Background())
	s.idleTimer = time.NewTimer(s.server.idleTimeout)
	go func() {
		s.cancel(s.waitForEndCause(watchCtx))
		s.closeAfterTimeout(watchCtx)
	}()
	return stop
}

// waitForEndCause returns once the session has to end, with the reason.
func (s *sshSession) waitForEndCause(watchCtx context.Context) error {
	select {
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-s.idleTimer.C:
		return errIdle
	case <-s.server.ctx.Done():
		return errShutdown
	case <-s.channel.Context().Done():
		waitForCloseTimeout(watchCtx) // the screens are still handling the last keys
		return errDisconnected
	}
}

// closeAfterTimeout closes the connection unless the session ends within sshCloseTimeout. A session can't end
// while its client reads no output.
func (s *sshSession) closeAfterTimeout(watchCtx context.Context) {
	hasTimedOut := waitForCloseTimeout(watchCtx)
	connection, hasConnection := s.channel.Context().Value(ssh.ContextKeyConn).(io.Closer)
	if hasTimedOut && hasConnection {
		_ = connection.Close() // the client may have disconnected
	}
}

// waitForCloseTimeout waits for sshCloseTimeout, or until watchCtx is done.
func waitForCloseTimeout(watchCtx context.Context) (hasTimedOut bool) {
	select {
	case <-watchCtx.Done():
		return false
	case <-time.After(sshCloseTimeout):
		return true
	}
}

// runIfAllowed runs the screens, unless the request is refused. It returns a sessionEndError, or nil if the user quit.
func (s *sshSession) runIfAllowed() (err error) {
	_, _, hasTerminal := s.channel.Pty()
	switch {
	case !s.hasSameAccess():
		return errRevoked
	case !hasTerminal || s.channel.RawCommand() != "":
		return errNoTerminal
	case !s.server.sessionSlots.tryAcquire(s.user.Name, 1):
		return errTooManySessions
	}
	defer s.server.sessionSlots.release(s.user.Name, 1)
	defer service.RecoverPanic(s.server.Logger, func() { err = errInternal })
	return s.runScreens()
}

// hasSameAccess reports whether the users file still gives the client's key the name and role of s.user.
func (s *sshSession) hasSameAccess() bool {
	user, isKnown := s.server.Users.FindByKey(s.channel.PublicKey().Marshal())
	return isKnown && user == s.user
}

// runScreens returns once the screens have ended and the answers are saved.
func (s *sshSession) runScreens() error {
	terminal := newSSHTerminal(s)
	saving := &tui.Saving{Store: s.server.Registry.RestrictStore(s.server.Store, s.user)}
	sess, printer, err := tui.Run(s.ctx, tui.Options{
		Printer: s.printer, Now: s.server.Now, Saving: saving,
		Remote: &tui.Remote{
			UserName: s.user.Name, ListBases: s.server.listBases, OnPanic: s.endAfterPanic,
			HasNoColor: getEnvironmentVariable(s.channel.Environ(), "NO_COLOR") != "", ProgramOptions: terminal.listProgramOptions(), ForwardResizes: terminal.forwardResizes,
		},
	})
	s.printer = printer
	s.reportSaving(saving)
	switch {
	case s.ctx.Err() != nil:
		return context.Cause(s.ctx)
	case err == nil && sess != nil:
		s.printResult(sess, terminal.getWidth())
	case err != nil && !errors.Is(err, tui.ErrInterrupted):
		s.server.Logger.Error("internal error", "cause", service.DescribeCause(err))
		return errInternal
	}
	return nil
}

// endAfterPanic logs the panic from which the screens have recovered, and ends the session.
func (s *sshSession) endAfterPanic() {
	service.LogPanic(s.server.Logger)
	s.cancel(errInternal)
}

// reportSaving tells the client the name of the last open case, or that its last edit is not saved.
func (s *sshSession) reportSaving(saving *tui.Saving) {
	if saving.Saver == nil || saving.IsReadOnly() {
		return
	}
	err := saving.Saver.Flush()
	switch {
	case err != nil:
		s.server.Logger.Error("case not saved", "user", s.user.Name, "cause", service.DescribeCause(err))
		wish.Errorln(s.channel, "idss: "+s.printer.Sprintf(catalog.SSHCaseNotSaved))
	case saving.Saver.GetSummary() != nil:
		wish.Println(s.channel, s.printer.SprintfSpaced(catalog.SSHCaseSaved, value.SanitizeLine(saving.Saver.GetSummary().Name)))
	}
}

// printResult leaves the result of sess in the client's scrollback.
func (s *sshSession) printResult(sess *session.Session, width int) {
	var text string
	renderer := render.Context{Printer: s.printer, Theme: theme.Plain()}
	err := sess.RunWithContext(s.ctx, func() { text = renderer.RenderResult(present.BuildResult(s.printer, sess), width) })
	if err == nil {
		wish.Println(s.channel, text)
	}
}

func (server *sshServer) listBases() (bases []*loaded.Base) {
	for _, version := range server.Registry.List() {
		bases = append(bases, version.Base)
	}
	return bases
}
