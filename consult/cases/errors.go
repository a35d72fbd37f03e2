package cases

import (
	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An ErrorCode identifies a user-facing failure. Test for one with errors.Is.
type ErrorCode struct{ message *catalog.Message }

func (r ErrorCode) Error() string { return r.message[value.English] }

// The error codes.
var (
	ErrNotFound      = ErrorCode{&catalog.CaseMissing}
	ErrNameTaken     = ErrorCode{&catalog.CaseNameExists}
	ErrInvalidName   = ErrorCode{&catalog.CaseInvalidName}
	ErrNewerFormat   = ErrorCode{&catalog.CaseNewer}
	ErrCorruptCase   = ErrorCode{&catalog.CaseCorrupt}
	ErrCorruptStore  = ErrorCode{&catalog.CaseStoreCorrupt}
	ErrBusy          = ErrorCode{&catalog.CaseLocked}
	ErrDiskFull      = ErrorCode{&catalog.CaseDiskFull}
	ErrReadOnly      = ErrorCode{&catalog.CaseReadOnly}
	ErrDeleted       = ErrorCode{&catalog.CaseWasDeleted}
	ErrTooLarge      = ErrorCode{&catalog.CaseTooLarge}
	ErrBaseNotFound  = ErrorCode{&catalog.CaseNoBase}
	ErrNoHome        = ErrorCode{&catalog.CaseNoHome}
	ErrLogAltered    = ErrorCode{&catalog.ApprovalLogAltered}
	ErrNotDecided    = ErrorCode{&catalog.ApprovalNotDecided}
	ErrNotReviewed   = ErrorCode{&catalog.ApprovalNotReviewed}
	ErrResultChanged = ErrorCode{&catalog.ApprovalResultChanged}
	ErrTooManyWords  = ErrorCode{&catalog.CaseTooManyWords}
	ErrUnknownUser   = ErrorCode{&catalog.ApprovalNoUser}
	ErrSelfApproval  = ErrorCode{&catalog.ApprovalOwnCase}
	ErrNotOwner      = ErrorCode{&catalog.CaseNotOwner}
	ErrNotApprover   = ErrorCode{&catalog.CaseNotApprover}
	ErrConflict      = ErrorCode{&catalog.CaseConflict}
	ErrNoDefault     = ErrorCode{&catalog.BaseNoDefault}     // only in a DroppedInput
	ErrColumnOmitted = ErrorCode{&catalog.CaseColumnOmitted} // only in a DroppedInput
	ErrUnitChanged   = ErrorCode{&catalog.BaseNewUnit}       // only in a DroppedInput
)

// An Error is an ErrorCode with the name of the case or file that caused it.
type Error struct {
	Code    ErrorCode
	Subject string
}

// Localize returns the message in the language of printer.
func (e *Error) Localize(printer i18n.Printer) string {
	return printer.Sprintf(*e.Code.message, value.SanitizeLine(e.Subject))
}

func (e *Error) Error() string { return e.Localize(i18n.Printer{}) }
func (e *Error) Unwrap() error { return e.Code }
