package tui

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/consult/live"
	"idss/consult/loaded"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
	"idss/ui/layout"
)

// A reloadable screen is updated when the files of its base change. A change stays pending while another
// kind of screen is on top.
type reloadable interface {
	base() *kb.Base
	// reload switches to another version, and returns the paths of any answers that it dropped.
	reload(*loaded.Base) (dropped string)
}

// reloadState is the state of live reload.
type reloadState struct {
	watchedBase    atomic.Pointer[kb.Base] // of the last reloadable screen that was on top
	pendingVersion *loaded.Base            // loaded but not yet applied
	loadErr        error                   // from the last change to the files

	reloader cases.Reloader
	reloaded *session.Session // the last result of reloader
	// discrepancy is set while the open case's result differs from its saved one.
	discrepancy *cases.Discrepancy
}

const pollInterval = 200 * time.Millisecond

// watchSourceFiles polls the files of the watched base until ctx is canceled. It runs on its own
// goroutine, and so changes a only through send.
func watchSourceFiles(ctx context.Context, a *app, send func(tea.Msg)) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for watcher := new(session.Watcher); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		base := a.reloadState.watchedBase.Load()
		if base == nil || !base.SourceRoot.IsOnDisk() {
			continue
		}
		if base != watcher.Base {
			watcher = &session.Watcher{Base: base}
		}
		if version, err := loaded.New(watcher.Poll()); version != nil || err != nil {
			send(callbackMsg(func() {
				if r := &a.reloadState; r.watchedBase.Load() == base {
					r.pendingVersion, r.loadErr = version, err
					a.notice.renderTransient = nil
				}
			}))
		}
	}
}

// applyPendingReload passes any pending version to the top screen, and watches that screen's base.
func (a *app) applyPendingReload() {
	r := &a.reloadState
	s, ok := a.topScreen().(reloadable)
	if a.isAtHome() {
		r.watchedBase.Store(nil)
		r.pendingVersion, r.loadErr = nil, nil
	} else if ok && r.pendingVersion != nil && r.watchedBase.Load() == s.base() {
		file := value.SanitizeLine(r.pendingVersion.SourceRoot.MainFile)
		dropped := s.reload(r.pendingVersion)
		a.notice.renderTransient = func(rc renderContext) string {
			if dropped != "" {
				return rc.Warning.Render("! " + rc.Sprintf(catalog.Reloaded, file) + " " + rc.Sprintf(catalog.ReloadDropped, dropped))
			}
			return rc.Good.Render("✓ " + rc.Sprintf(catalog.Reloaded, file))
		}
	}
	if s, ok := a.topScreen().(reloadable); ok && r.watchedBase.Load() != s.base() {
		r.watchedBase.Store(s.base())
		r.pendingVersion, r.loadErr = nil, nil
	}
}

// switchBase reloads the top screen from the base at path, and reports whether that loaded. Unlike an
// automatic reload, it counts as the user's edit of the saved case.
func (a *app) switchBase(path string) bool {
	a.requireHostAccess()
	version, err := loaded.New(a.library.Open(path))
	if err != nil {
		a.reloadState.loadErr = err
		return false
	}
	a.topScreen().(reloadable).reload(version)
	if saver := a.saving.Saver; saver != nil && a.sess != nil && a.sess.Base == version.Base {
		saver.AcceptReload(a.sess)
		a.startFlush(saver)
	}
	return true
}

// renderNotices returns the persistent notices above the help line, or "".
func (r *reloadState) renderNotices(rc renderContext, width int) string {
	return layout.JoinLines(rc.formatDiscrepancy(r.discrepancy, width), r.formatLoadError(rc, width))
}

// formatLoadError returns the first diagnostic of loadErr, or "" if it is nil.
func (r *reloadState) formatLoadError(rc renderContext, width int) string {
	if r.loadErr == nil {
		return ""
	}
	message := r.loadErr.Error()
	if diagnostics, ok := errors.AsType[syntax.ErrorList](r.loadErr); ok {
		span := diagnostics[0].Span
		message = filepath.Base(span.File.Name) + ":" + strconv.Itoa(span.Line()) + ": " + diagnostics[0].Message
	}
	return rc.Bad.Render(layout.Truncate("✗ "+value.SanitizeLine(message), width) + "\n" + layout.Truncate("  "+rc.Sprintf(catalog.ReloadFailed), width))
}

// bindDiagnostics returns the binding that lists the diagnostics of a failed reload, or nil.
func (a *app) bindDiagnostics() []binding {
	if _, isPage := a.topScreen().(*page); isPage || a.reloadState.loadErr == nil {
		return nil
	}
	err := a.reloadState.loadErr
	return []binding{bindKey("f2", catalog.ReloadKey, func() { a.showErrorPage(err, catalog.ReloadDiagnostics) }).hideFromHelpLine()}
}

// migrateSession moves the session to version. It returns a result screen with the same active tab, and
// the paths of any dropped answers.
func (r *resultScreen) migrateSession(version *loaded.Base) (newResult *resultScreen, dropped string) {
	r.save() // any edit that arrived in the same message
	if r.sess != r.reloadState.reloaded {
		r.reloadState.reloader = cases.Reloader{}
	}
	sess, droppedInputs := version.Reload(&r.reloadState.reloader, r.sess)
	sess.DeferJobs = true
	sess.Options = r.sess.Options
	sess.Now = r.sess.Now
	r.sess, r.reloadState.reloaded = sess, sess
	if saver := r.saving.Saver; saver != nil {
		saver.ObserveReload(sess, droppedInputs)
	}
	var paths []string
	for _, input := range droppedInputs {
		paths = append(paths, value.SanitizeLine(input.Path))
	}
	newResult = newResultScreen(r.app)
	newResult.activeTab = min(r.activeTab, len(newResult.tabs)-1)
	return newResult, strings.Join(paths, ", ")
}

func (r *resultScreen) base() *kb.Base { return r.sess.Base }

// reload resumes the interview if the session was complete and version needs more answers.
func (r *resultScreen) reload(version *loaded.Base) string {
	wasUnfinished := r.sess.Outcome().Status == session.NeedsAnswer
	newResult, dropped := r.migrateSession(version)
	if wasUnfinished {
		r.replace(newResult)
	} else {
		newInterview(r.app, newResult).showNextScreen()
	}
	return dropped
}

func (s *interview) base() *kb.Base { return s.sess.Base }

// reload moves the session to version, and returns the paths of the answers that it dropped. It
// keeps the current question and its typed text, if version still asks it.
func (s *interview) reload(version *loaded.Base) (dropped string) {
	previous, wasTyping := s.control.(*textControl)
	s.result, dropped = s.result.migrateSession(version)
	s.jump = session.Jump{}
	isSameQuestion := s.dialogue.SwitchSession(s.sess, s.question.Path)
	if !isSameQuestion {
		s.returnsToResult = false
		s.showNextScreen()
		return dropped
	}
	s.askCurrent()
	if current, isTyping := s.control.(*textControl); isTyping && wasTyping && !previous.editor.field.isPrefilled {
		current.editor.field = previous.editor.field
		current.refresh()
	}
	return dropped
}

func (s *liveScreen) base() *kb.Base { return s.sess.Base }

// reload begins the run again, if the new version still has it.
func (s *liveScreen) reload(program *loaded.Base) string {
	s.discardRun()
	fresh, dropped := s.result.migrateSession(program)
	if s.isCommandJob() && live.CanStart(s.sess, s.path) {
		s.showRun(s.path, fresh, s.isPaused)
	} else {
		newInterview(s.app, fresh).showNextScreen()
	}
	return dropped
}
