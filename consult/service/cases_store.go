package service

import (
	"context"
	"sync"

	"idss/consult/cases"
	"idss/consult/session"
)

// reopenCase returns the case called name and its session, which reads only the case's own copies of files.
func (u UserCases) reopenCase(name string) (*cases.SavedCase, *session.Session, error) {
	saved, err := u.userStore.Get(name)
	if err != nil {
		return nil, nil, err
	}
	sess, err := session.CallOrAbandon(u.ctx, saved.Reopen)
	return saved, sess, err
}

// A verifiedCase is a reopened case with the checks of its log and its saved result.
type verifiedCase struct {
	*cases.SavedCase
	sess        *session.Session
	log         *cases.AuditLog
	discrepancy *cases.Discrepancy
}

// loadAndVerifyCase reads the log before the case, so that after a concurrent edit the log is the older, and
// an approval that refers to it is refused.
func (u UserCases) loadAndVerifyCase(name string) (verified verifiedCase, err error) {
	verified.log, err = u.userStore.ReadAuditLog(name)
	if err != nil {
		return verified, err
	}
	verified.SavedCase, verified.sess, err = u.reopenCase(name)
	if err != nil {
		return verified, err
	}
	err = verified.sess.RunWithContext(u.ctx, func() { verified.discrepancy = verified.FindDiscrepancy(verified.sess) })
	return verified, err
}

// caseLocks serializes the edits of each case within this process, so that only an edit from SSH or from
// another process causes a retry.
type caseLocks struct {
	held sync.Map // from a caseKey to a channel that is closed on release
}

type caseKey struct{ userName, caseName string }

// acquire waits for the lock of key, or until ctx is done.
func (l *caseLocks) acquire(ctx context.Context, key caseKey) (release func(), err error) {
	released := make(chan struct{})
	for {
		heldLock, isHeld := l.held.LoadOrStore(key, released)
		if !isHeld {
			return func() {
				l.held.Delete(key)
				close(released)
			}, nil
		}
		select {
		case <-heldLock.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
