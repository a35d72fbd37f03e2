package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// An appendCheckpoint holds the inputs of a session from before an empty record was appended.
// Removing that record is not enough to undo the append: it would leave a finished list open, and
// turn a default or an unanswered list into an answer.
type appendCheckpoint struct {
	listPath  string
	answers   []value.Value
	sources   infer.AnswerSources
	openLists []string
	// answersAfter holds the answers just after the append. Any change to them invalidates the
	// checkpoint.
	answersAfter []value.Value
}

// appendEmptyRecord appends an empty record to the current list, and saves a checkpoint for
// DiscardNewRecord.
func (d *Dialogue) appendEmptyRecord() *kb.ValidationError {
	sess := d.sess
	checkpoint := &appendCheckpoint{listPath: d.CurrentPath(), answers: sess.answers, sources: sess.sources, openLists: slices.Clone(sess.openLists)}
	if validationErr := sess.AddRecord(checkpoint.listPath); validationErr != nil {
		return validationErr
	}
	checkpoint.answersAfter = sess.answers
	d.checkpoint = checkpoint
	return nil
}

// HasNewRecord reports whether the last change to the answers appended an empty record to the list
// at listPath.
func (d *Dialogue) HasNewRecord(listPath string) bool {
	return d.checkpoint != nil && d.checkpoint.listPath == listPath && slices.Equal(d.checkpoint.answersAfter, d.sess.answers)
}

// DiscardNewRecord restores the list at listPath to its state before the append, and makes it
// current. If HasNewRecord is false, it changes nothing and reports false.
func (d *Dialogue) DiscardNewRecord(listPath string) bool {
	if !d.HasNewRecord(listPath) {
		return false
	}
	d.sess.answers = d.checkpoint.answers
	d.sess.sources = d.checkpoint.sources
	d.sess.openLists = d.checkpoint.openLists
	d.sess.reevaluate()
	d.checkpoint = nil
	d.GoTo(listPath)
	return true
}
