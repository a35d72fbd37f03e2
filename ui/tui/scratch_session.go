package tui

import (
	"idss/consult/cases"
	"idss/consult/session"
)

// A suspendedCase is the open case while a scratch session takes its place.
type suspendedCase struct {
	sess  *session.Session
	saver *cases.Saver
}

// beginScratchSession opens sess, which is neither saved as a case nor printed on exit.
func (a *app) beginScratchSession(sess *session.Session) {
	a.endScratchSession()
	a.suspendedCase = &suspendedCase{a.sess, a.saving.Saver}
	a.sess = sess
	a.saving.Saver = nil
}

// endScratchSession restores the case that was open before a scratch session, if one is open.
func (a *app) endScratchSession() {
	if a.suspendedCase == nil {
		return
	}
	a.sess = a.suspendedCase.sess
	a.saving.Saver = a.suspendedCase.saver
	a.suspendedCase = nil
}
