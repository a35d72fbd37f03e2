package cases

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"

	"idss/kb/value"
)

// ownersSchema has a row for each case that a remote user created.
//
// Such a case has two names. owner_name is unique among the cases of its owner, so that choosing it
// reveals nothing about those of other users. cases.name is unique in the store, and is the one that
// approvers and local users see. They are equal unless the name was taken by another user.
const ownersSchema = `
create table owners (
	id integer primary key references cases on delete cascade,
	owner text not null,
	owner_name text not null,
	unique (owner, owner_name)
) strict;`

// A scope is the set of cases that a handle can read and change. The zero scope is that of a local
// user, and has no restriction.
type scope struct {
	isRemote, isApprover bool
	owner                string
	// baseNames holds the bases whose cases a remote user can read.
	baseNames []string
}

// ForUser returns a handle to the same database for the remote user called name, who owns the cases
// that it creates and can change no others. An approver can also read and approve the cases of other users,
// and those that have no owner. Any other case, and any whose base is not in baseNames, is reported as missing.
func (s *Store) ForUser(name string, isApprover bool, baseNames []string) *Store {
	handle := s.WithUser(name)
	handle.scope = scope{isRemote: true, isApprover: isApprover, owner: name, baseNames: baseNames}
	return handle
}

// CanEdit reports whether the user of s may change or delete the case of summary.
func (s *Store) CanEdit(summary Summary) bool { return s.scope.canEdit(summary.Owner) }

// CanApprove reports whether the user of s may approve cases.
func (s *Store) CanApprove() bool { return !s.scope.isOfficer() }

func (sc scope) canEdit(owner string) bool { return !sc.isRemote || owner != "" && owner == sc.owner }

// isOfficer reports whether the scope has only the cases of sc.owner.
func (sc scope) isOfficer() bool { return sc.isRemote && !sc.isApprover }

// buildCondition returns an SQL condition on the join of cases and owners that selects the readable
// cases, and its arguments.
func (sc scope) buildCondition() (condition string, args []any) {
	if !sc.isRemote {
		return "true", nil
	}
	condition, args = "base in (select value from json_each(?))", []any{string(encodeJSON(sc.baseNames))}
	if sc.isOfficer() {
		return condition + " and owner = ?", append(args, sc.owner)
	}
	return condition, args
}

// getNameColumn returns the column of the names that the scope's user sees.
func (sc scope) getNameColumn() string {
	if sc.isOfficer() {
		return "owner_name"
	}
	return "name"
}

// getDisplayPath returns the name of the store in error messages, which is not a path for a remote user.
func (s *Store) getDisplayPath() string {
	if s.scope.isRemote {
		return filepath.Base(s.Path())
	}
	return s.Path()
}

// scanOwnedSummary is scanSummary for a row that has ownerColumns before summaryColumns.
func scanOwnedSummary(row *sql.Rows, extraColumns ...any) (summary Summary, isIntact bool, err error) {
	var owner, ownerName sql.NullString
	summary, isIntact, err = scanSummary(row, append(extraColumns, &owner, &ownerName)...)
	if owner.Valid {
		summary.Owner = owner.String
		summary.ownerName = ownerName.String
		summary.uniqueName = summary.Name
	}
	return summary, isIntact, err
}

const ownerColumns = "owner, owner_name, "

// setVisibleName sets summary.Name to the name that the scope's user sees.
func (sc scope) setVisibleName(summary *Summary) {
	if sc.isOfficer() {
		summary.Name = summary.ownerName
	}
}

// findCase returns the ID and the owner of the readable case called name. The ID is 0 if there is none.
func (sc scope) findCase(tx *sql.Tx, name string) (id int64, owner string, err error) {
	condition, args := sc.buildCondition()
	query := "select id, coalesce(owner, '') from cases left join owners using (id) where " + condition + " and " + sc.getNameColumn() + " = ?"
	err = tx.QueryRow(query, append(args, name)...).Scan(&id, &owner)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, "", nil
	}
	return id, owner, err
}

// readNamedState returns the readable case called name, or nil.
func (sc scope) readNamedState(tx *sql.Tx, name string) (*storedState, error) {
	if !sc.isRemote {
		state, err := readState(tx, "name", name)
		if state == nil && err == nil {
			err = verifyAbsent(tx, name) // scans the table, which a remote user must not be able to cause
		}
		return state, err
	}
	id, _, err := sc.findCase(tx, name)
	if err != nil {
		return nil, err
	}
	state, err := readState(tx, "id", id)
	if state != nil {
		sc.setVisibleName(&state.Summary)
	}
	return state, err
}

// deleteCase deletes the case called name, if the scope's user may.
func (sc scope) deleteCase(tx *sql.Tx, name string) error {
	id, owner, err := sc.findCase(tx, name)
	switch {
	case err != nil:
		return err
	case id == 0:
		return &Error{ErrNotFound, name}
	case !sc.canEdit(owner):
		return &Error{ErrNotOwner, name}
	}
	_, err = tx.Exec("delete from cases where id = ?", id)
	return err
}

// isNameTaken reports whether the scope's user can't give name to a case of owner, whose ID is
// id or 0 if it is new.
func (sc scope) isNameTaken(tx *sql.Tx, name, owner string, id int64) (isTaken bool, err error) {
	err = tx.QueryRow("select exists (select 1 from owners where owner = ? and owner_name = ? and id != ?)", owner, name, id).Scan(&isTaken)
	if err != nil || isTaken || sc.isOfficer() {
		return isTaken, err
	}
	return isUniqueNameTaken(tx, name, id)
}

// isUniqueNameTaken reports whether a case other than id has name as its unique name.
func isUniqueNameTaken(tx *sql.Tx, name string, id int64) (isTaken bool, err error) {
	err = tx.QueryRow("select exists (select 1 from cases where name = ? and id != ?)", name, id).Scan(&isTaken)
	return isTaken, err
}

// writeOwnedSummary is writeSummary, and also stores the owner and both names. previous is the state whose
// log the case continues, and can be nil only if w.id is 0. w.Name is the name that the scope's user sees.
func (w *caseWriter) writeOwnedSummary(tx *sql.Tx, previous *storedState) error {
	if w.Owner == "" {
		w.ownerName = ""
		w.uniqueName = ""
		return w.writeSummary(tx)
	}
	if w.id != 0 && w.Name == previous.Name {
		w.ownerName = previous.ownerName
		w.uniqueName = previous.uniqueName
	} else if err := w.assignOwnedNames(tx); err != nil {
		return err
	}
	w.Name = w.uniqueName
	if err := w.writeSummary(tx); err != nil {
		return err
	}
	w.scope.setVisibleName(&w.Summary)
	if w.uniqueName != w.ownerName { // a search must not reveal to the owner that the name was taken
		_, err := tx.Exec("update cases set search = ? where id = ?", value.FoldName(w.ownerName)+buildSearchText(w.Summary, w.doc.Answers), w.id)
		if err != nil {
			return err
		}
	}
	_, err := tx.Exec("replace into owners values (?, ?, ?)", w.id, w.Owner, w.ownerName)
	return err
}

// assignOwnedNames derives both names from w.Name. If another user has that name, the unique one has
// the owner as a suffix.
func (w *caseWriter) assignOwnedNames(tx *sql.Tx) error {
	w.ownerName = w.Name
	w.uniqueName = w.Name
	suffix := value.SanitizeLine(w.Owner)
	for attempt := 1; ; attempt++ {
		isTaken, err := isUniqueNameTaken(tx, w.uniqueName, w.id)
		if err != nil || !isTaken {
			return err
		}
		w.uniqueName = fmt.Sprintf("%s@%s", w.Name, suffix)
		if attempt > 1 {
			w.uniqueName += fmt.Sprint("-", attempt)
		}
	}
}
