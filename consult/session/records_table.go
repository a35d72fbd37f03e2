package session

import (
	"slices"

	"idss/kb/infer"
	"idss/kb/value"
)

// ListCells returns every question of the record at index, counted from 0, of the list at path,
// whether or not it applies.
func (sess *Session) ListCells(path string, index int) []infer.Ref {
	list, _ := sess.FindFact(path)
	return listAtomicQuestions(list.Records()[index])
}

// SetCell answers the question at path, a field of a record of the current list. The list stays current.
func (d *Dialogue) SetCell(path string, answer value.Value) error {
	listPath := d.CurrentPath()
	if validationErr := d.sess.SetAnswer(path, answer); validationErr != nil {
		return validationErr
	}
	d.GoTo(listPath)
	return nil
}

// AskCell asks the question at path, a field of a record of the current list, and then the list again.
func (d *Dialogue) AskCell(path string) {
	d.queue = slices.Insert(slices.Clone(d.queue), 0, d.CurrentPath())
	d.revisited = path
}

// AddRow appends an empty record to the current list, which stays current.
func (d *Dialogue) AddRow() error {
	listPath := d.CurrentPath()
	if validationErr := d.appendEmptyRecord(); validationErr != nil {
		return validationErr
	}
	d.GoTo(listPath)
	return nil
}

// DuplicateRow appends a copy of the record at index, counted from 0, to the current list, which
// stays current.
func (d *Dialogue) DuplicateRow(index int) error {
	record := copyRecordAnswers(d.sess.answers, d.getCurrentRef())[index]
	listPath := d.CurrentPath()
	appendRecord := func(records []value.Value) []value.Value { return append(records, record) }
	if validationErr := editRecords(d.sess, listPath, true, appendRecord); validationErr != nil {
		return validationErr
	}
	d.GoTo(listPath)
	return nil
}

// RemoveRow is like RemoveRecord, but the list stays current even if another record is incomplete.
func (d *Dialogue) RemoveRow(index int) error {
	listPath := d.CurrentPath()
	if err := d.RemoveRecord(index); err != nil {
		return err
	}
	d.GoTo(listPath)
	return nil
}

// HasRowAnswer reports whether the record at index, counted from 0, of the current list has any answer.
func (d *Dialogue) HasRowAnswer(index int) bool {
	record := copyRecordAnswers(d.sess.answers, d.getCurrentRef())[index]
	if !record.IsList() {
		return !record.IsZero()
	}
	return slices.ContainsFunc(record.Items(), func(answer value.Value) bool { return !answer.IsZero() })
}
