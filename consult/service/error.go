package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// An ErrorCode classifies a failure for programs. Its text never changes.
type ErrorCode string

// The error codes.
const (
	InvalidRequest ErrorCode = "invalid_request" // malformed JSON, or a wrong field or flag
	InvalidAnswer  ErrorCode = "invalid_answer"
	InvalidFile    ErrorCode = "invalid_file" // a base or another file has a diagnostic
	NotFound       ErrorCode = "not_found"
	Unauthorized   ErrorCode = "unauthorized"
	Forbidden      ErrorCode = "forbidden"
	Conflict       ErrorCode = "conflict" // the state of a saved case does not allow the request
	TooLarge       ErrorCode = "too_large"
	Timeout        ErrorCode = "timeout"
	Overloaded     ErrorCode = "overloaded"
	Failed         ErrorCode = "failed" // a valid request that could not be completed
	Internal       ErrorCode = "internal"
)

// An Error is a failure in the form that programs receive.
type Error struct {
	Code    ErrorCode `json:"code"`
	Message string    `json:"message"`
	// Fact is the path of the rejected answer, or nil.
	Fact *string `json:"fact"`
	// Cause describes an Internal error for the server's log. It holds no answer and no name of a case.
	Cause string `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// An ErrorResponse is the JSON object that reports a failure.
type ErrorResponse struct {
	Error *Error `json:"error"`
}

// NewError returns the error with code, and with message in the language of printer.
func NewError(printer i18n.Printer, code ErrorCode, message catalog.Message, args ...any) *Error {
	return &Error{Code: code, Message: printer.Sprintf(message, args...)}
}

// ConvertError classifies err, and localizes its message. It returns an *Error unchanged.
func ConvertError(printer i18n.Printer, err error) *Error {
	if converted, isConverted := errors.AsType[*Error](err); isConverted {
		return converted
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return NewError(printer, Timeout, catalog.ServiceTimeout)
	}
	converted := &Error{Code: Failed, Message: printer.FormatError(err)}
	if syntax.IsDiagnostic(err) {
		converted.Code = InvalidFile
	}
	if validationErr, isRejected := errors.AsType[*kb.ValidationError](err); isRejected {
		converted.Code = InvalidAnswer
		converted.Fact = new(cmp.Or(validationErr.Path, validationErr.Text))
	}
	return converted
}

// codesByStoreCode classifies the failures of the store that are not internal.
var codesByStoreCode = map[cases.ErrorCode]ErrorCode{
	cases.ErrNotFound: NotFound, cases.ErrDeleted: NotFound,
	cases.ErrNotOwner: Forbidden, cases.ErrNotApprover: Forbidden, cases.ErrSelfApproval: Forbidden,
	cases.ErrNameTaken: Conflict, cases.ErrNotDecided: Conflict, cases.ErrNotReviewed: Conflict,
	cases.ErrLogAltered: Conflict, cases.ErrResultChanged: Conflict,
	cases.ErrInvalidName: InvalidRequest, cases.ErrTooManyWords: InvalidRequest,
	cases.ErrTooLarge: Failed, cases.ErrBusy: Overloaded,
}

// ConvertRemoteError is like ConvertError, but also classifies a failure of the case store, and omits
// the text of an error of the file system, which has a path.
func ConvertRemoteError(printer i18n.Printer, err error) *Error {
	if storeErr, isStoreErr := errors.AsType[*cases.Error](err); isStoreErr {
		converted := &Error{Code: cmp.Or(codesByStoreCode[storeErr.Code], Internal), Message: storeErr.Localize(printer), Cause: DescribeCause(err)}
		if storeErr.Code == cases.ErrNotFound { // its own message refers to a command
			converted.Message = printer.Sprintf(catalog.ServiceUnknownCase, value.SanitizeLine(storeErr.Subject))
		}
		return converted
	}
	if _, hasPath := errors.AsType[*fs.PathError](err); hasPath || cases.IsDatabaseError(err) {
		return NewInternalError(printer, DescribeCause(err))
	}
	return ConvertError(printer, err)
}

// NewInternalError returns the Internal error with cause.
func NewInternalError(printer i18n.Printer, cause string) *Error {
	return &Error{Code: Internal, Message: printer.Sprintf(catalog.ServiceInternalError), Cause: cause}
}

// DescribeCause returns a text for the log that has no answer and no name of a case. For an error that
// may hold one, it is only the type.
func DescribeCause(err error) string {
	if storeErr, isStoreErr := errors.AsType[*cases.Error](err); isStoreErr {
		return (&cases.Error{Code: storeErr.Code, Subject: "…"}).Error()
	}
	if pathErr, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		return pathErr.Error()
	}
	if cases.IsDatabaseError(err) {
		return err.Error()
	}
	return fmt.Sprintf("%T", err)
}
