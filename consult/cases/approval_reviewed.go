package cases

import (
	"context"

	"idss/consult/session"
)

// ApproveReviewed is like [Store.Approve], but recomputing the case must also give its saved result.
func (s *Store) ApproveReviewed(ctx context.Context, name, revision string) (Summary, error) {
	log, err := s.ReadAuditLog(name)
	if err == nil && log.Violation == nil && s.CanApprove() { // otherwise Approve reports the reason
		err = s.verifyResult(ctx, name)
	}
	if err != nil {
		return Summary{}, err
	}
	return s.Approve(name, revision)
}

// ApproveListed calls ApproveReviewed for a case that the user selected from a listing, and which must
// have no edit since listed was read.
func (s *Store) ApproveListed(ctx context.Context, listed Summary) error {
	log, err := s.ReadAuditLog(listed.Name)
	if err != nil {
		return err
	}
	if !log.Updated.Equal(listed.Updated) {
		return &Error{ErrNotReviewed, listed.Name}
	}
	_, err = s.ApproveReviewed(ctx, listed.Name, log.GetLastRevision())
	return err
}

// verifyResult returns ErrResultChanged if recomputing the case called name changes its result.
func (s *Store) verifyResult(ctx context.Context, name string) error {
	saved, err := s.Get(name)
	if err != nil {
		return err
	}
	sess, err := session.CallOrAbandon(ctx, saved.Reopen)
	if err != nil {
		return err
	}
	var discrepancy *Discrepancy
	err = sess.RunWithContext(ctx, func() { discrepancy = saved.FindDiscrepancy(sess) })
	if err == nil && discrepancy != nil {
		return &Error{ErrResultChanged, name}
	}
	return err
}
