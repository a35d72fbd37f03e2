package session

import (
	"strconv"
	"strings"

	"idss/kb"
)

// LookUpFact returns the declaration of the fact at path, or nil if there is none.
func (sess *Session) LookUpFact(path string) *kb.Fact {
	ref, validationErr := sess.FindFact(path)
	if validationErr != nil {
		return nil
	}
	return ref.Fact
}

// ExtendRecordLists appends empty records to the lists along path, such as loans[2].balance, so
// that it names a fact. It leaves a list unchanged if that would take more than maxNewRecords.
// It reports no error, as setting the answer at an invalid path does.
func ExtendRecordLists(sess *Session, path string, maxNewRecords int) {
	for i, char := range path {
		if char != '[' {
			continue
		}
		listPath := path[:i]
		digits, _, _ := strings.Cut(path[i+1:], "]")
		position, _ := strconv.Atoi(digits)
		list, validationErr := sess.FindFact(listPath)
		if validationErr != nil || list.Fact.RecordFrame() == nil || !list.Fact.IsAskedWhole() {
			continue
		}
		recordCount := len(list.Records())
		if position > recordCount+maxNewRecords {
			continue
		}
		for ; recordCount < position; recordCount++ {
			validationErr = sess.AddRecord(listPath)
			if validationErr == nil {
				validationErr = sess.EndList(listPath)
			}
			if validationErr != nil {
				return
			}
		}
	}
}

// IsUnattended reports whether the session uses a default as the answer. See [Unattended].
func (sess *Session) IsUnattended() bool { return sess.Eval.UseDefaults }
