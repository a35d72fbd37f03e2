package cases

import (
	"cmp"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A Summary is the part of a saved case that a listing shows.
type Summary struct {
	Name, Base string
	// Origin is the location of the base, as returned by [GetOrigin].
	Origin string
	Title  value.LocalizedText
	// Headline is the first goal and its value, or empty if that is undecided, followed
	// by the markers of its assumptions.
	Headline value.LocalizedText
	Status   session.Status
	// Severity is that of the first goal's value.
	Severity         value.Severity
	Metadata         Metadata
	Created, Updated time.Time
	Approval         Approval
	// Owner is the remote user who created the case, or "" for a case that was created locally.
	Owner string

	// Name is one of these if the case has an owner. See ownersSchema.
	ownerName, uniqueName string
}

// FormatOutcome returns the headline, with a marker if the case is undecided or unfinished.
func (summary Summary) FormatOutcome(printer i18n.Printer) string {
	switch headline := value.SanitizeLine(printer.Localize(summary.Headline)); {
	case isFinished(summary.Status):
		return cmp.Or(headline, printer.Sprintf(catalog.CaseUndecided))
	case headline != "":
		return headline + " · " + printer.Sprintf(catalog.CaseUnfinished)
	}
	return printer.Sprintf(catalog.CaseUnfinished)
}

// GetSymbol returns the symbol of summary.Severity, "?" for an undecided case, or "…" for an unfinished
// one whose first goal has no severity yet.
func (summary Summary) GetSymbol() string {
	switch {
	case summary.Severity != value.NoSeverity || summary.Status == session.Decided:
		return view.GetSeveritySymbol(summary.Severity)
	case isFinished(summary.Status):
		return "?"
	}
	return "…"
}

// TimeLayout is the layout for displaying the time of a case.
const TimeLayout = "2006-01-02 15:04"

// GetOrigin returns the absolute path of base's main file, or the name of a bundled base. The
// base of a reopened case has neither: use Summary.Origin.
func GetOrigin(base *kb.Base) string {
	if !base.SourceRoot.IsOnDisk() {
		return base.Name
	}
	path := base.SourceRoot.FormatPath(base.SourceRoot.MainFile)
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute, path)
}

// A Filter selects cases. The zero value selects all.
type Filter struct {
	// Words are space-separated terms. Each must occur in the case's name, the base's name or
	// title, the headline, the metadata or a text answer. Matching covers both languages and ignores case.
	Words string
	// Origin selects the cases of one base, in any version.
	Origin string
	// Name selects the case with exactly this name.
	Name string
	// Base selects the cases whose base has this name.
	Base string
	// Offset is the number of matching cases to skip. A Limit of 0 means no limit.
	Offset, Limit int
}

// maxSearchWords keeps the condition of a search within SQLite's limit on the depth of an expression.
const maxSearchWords = 100

// buildSource returns the SQL "from" and "where" clauses that select the cases of filter in sc, and their arguments.
func (filter Filter) buildSource(sc scope) (clauses string, args []any, err error) {
	words := strings.Fields(filter.Words)
	if len(words) > maxSearchWords {
		return "", nil, &Error{ErrTooManyWords, strconv.Itoa(maxSearchWords)}
	}
	condition, args := sc.buildCondition()
	clauses = " from cases left join owners using (id) where " + condition + " and ? in ('', origin) and ? in ('', base)"
	args = append(args, filter.Origin, filter.Base)
	if filter.Name != "" {
		clauses += " and " + sc.getNameColumn() + " = ?"
		args = append(args, filter.Name)
	}
	for _, word := range words { // the column search omits the suffix of a unique name
		clauses += " and (instr(search, ?) or instr(lower(" + sc.getNameColumn() + "), lower(?)))"
		args = append(args, value.FoldName(strings.TrimRight(word, "-")), word)
	}
	return clauses, args, nil
}

// Count returns the number of cases that match filter, ignoring its Offset and Limit.
func (s *Store) Count(filter Filter) (count int, err error) {
	source, args, err := filter.buildSource(s.scope)
	if err != nil {
		return 0, err
	}
	err = s.withTransaction(accessRead, func(tx *sql.Tx) error { return tx.QueryRow("select count(*)"+source, args...).Scan(&count) })
	return count, err
}

const summaryColumns = "name, base, origin, title_en, title_zh, headline_en, headline_zh, status, created, updated, cases.checksum, metadata, severity, approval, approver, approved"

// scanSummary scans row into extraColumns and then summaryColumns. isIntact reports whether
// the row matches its checksum.
func scanSummary(row *sql.Rows, extraColumns ...any) (summary Summary, isIntact bool, err error) {
	var created, updated, checksum, severity, approvedAt int64
	var approval Approval
	err = row.Scan(append(extraColumns, &summary.Name, &summary.Base, &summary.Origin, &summary.Title[0], &summary.Title[1], &summary.Headline[0], &summary.Headline[1], (*string)(&summary.Status), &created, &updated, &checksum, (*string)(&summary.Metadata), &severity,
		(*string)(&approval.Status), &approval.User, &approvedAt)...)
	if err != nil {
		return summary, false, errors.Join(errBadRow, err)
	}
	summary.Created, summary.Updated = time.UnixMilli(created), time.UnixMilli(updated)
	if approval.Status != NotApproved {
		approval.Time = time.UnixMilli(approvedAt)
		summary.Approval = approval
	}
	if severity < 0 || severity > int64(value.Danger) {
		return summary, false, nil
	}
	summary.Severity = value.Severity(severity)
	return summary, checksum == int64(summary.Checksum()), nil
}

// List returns the cases that match filter, most recently updated first. If a row fails its
// checksum, List returns the other cases together with an [ErrCorruptCase] that names it.
func (s *Store) List(filter Filter) (found []Summary, err error) {
	source, args, err := filter.buildSource(s.scope)
	if err != nil {
		return nil, err
	}
	query := "select " + ownerColumns + summaryColumns + source + " order by updated desc, id desc limit ? offset ?"
	var damaged []string
	err = s.withTransaction(accessRead, func(tx *sql.Tx) error {
		err := forEachRow(tx, query, append(args, cmp.Or(filter.Limit, -1), filter.Offset), func(row *sql.Rows) error {
			summary, isIntact, err := scanOwnedSummary(row)
			s.scope.setVisibleName(&summary)
			if isIntact {
				found = append(found, summary)
			} else {
				damaged = append(damaged, summary.Name)
			}
			return err
		})
		if err != nil || filter != (Filter{}) || s.scope.isRemote {
			return err
		}
		return verifyRowCount(tx, len(found)+len(damaged))
	})
	if err == nil && damaged != nil {
		err = &Error{ErrCorruptCase, strings.Join(damaged, ", ")}
	}
	return found, err
}

// verifyRowCount returns errBadRow unless the table has listedCount rows. It detects cases
// that a corrupt index hides, which no checksum can.
func verifyRowCount(tx *sql.Tx, listedCount int) error {
	var rowCount int
	if err := tx.QueryRow("select count(*) from cases not indexed").Scan(&rowCount); err != nil {
		return err
	}
	if rowCount != listedCount {
		return errBadRow
	}
	return nil
}

// maxSearchBytes is the approximate limit on the searchable text of one case.
const maxSearchBytes = 2000

// buildSearchText returns the text that Filter.Words is matched against, except the case's
// name.
func buildSearchText(summary Summary, answers valuecodec.Record) string {
	var b strings.Builder
	var add func(a valuecodec.Value)
	add = func(a valuecodec.Value) {
		if a.Kind == valuecodec.KindText && b.Len() < maxSearchBytes {
			b.WriteString("\n" + value.FoldName(a.Text[:min(len(a.Text), maxSearchBytes)]))
		}
		for _, item := range a.Items {
			add(item)
		}
		for _, field := range a.Fields {
			add(field)
		}
	}
	for _, field := range summary.Metadata.ListFields() {
		for _, text := range slices.Compact(field.Text[:]) {
			b.WriteString("\n" + value.FoldName(text))
		}
	}
	for _, field := range []string{summary.Base, summary.Title[0], summary.Title[1], summary.Headline[0], summary.Headline[1]} {
		add(valuecodec.Value{Kind: valuecodec.KindText, Text: field})
	}
	add(valuecodec.Value{Fields: answers})
	return b.String()
}
