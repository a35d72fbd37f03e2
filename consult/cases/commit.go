package cases

import "idss/consult/session"

// Create saves sess as a new case, even if it has no answer. If name is empty, the case is named
// as in [Store.NewSaver]. A taken name is [ErrNameTaken].
func (s *Store) Create(name string, sess *session.Session) (Summary, error) {
	saver, err := s.NewSaver(name)
	if err != nil {
		return Summary{}, err
	}
	saver.goalNames = getCustomGoalNames(session.TakeSnapshot(sess))
	saver.recordEdit(sess)
	return saver.flushOrFail()
}

// Commit saves the edit of sess, if there is one, and returns the case's summary. Unlike Flush, it
// never renames the case or continues in a copy: if another session has changed the case, it writes
// nothing and returns [ErrConflict]. After an error, discard s.
func (s *Saver) Commit(sess *session.Session) (Summary, error) {
	s.Observe(sess)
	return s.flushOrFail()
}

func (s *Saver) flushOrFail() (Summary, error) {
	s.failsOnConflict = true
	if err := s.Flush(); err != nil {
		return Summary{}, err
	}
	return *s.GetSummary(), nil
}
