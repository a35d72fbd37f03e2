package simulate

import (
	"errors"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
)

// ErrNoDistributions is the error of a simulation in which nothing would vary.
var ErrNoDistributions = catalog.NewError(catalog.RiskNoDistributions)

var (
	errOverridden      = catalog.NewError(catalog.RiskOverridden)
	errNotApplicable   = errors.New("no distribution applies")
	errVariableRecords = catalog.NewError(catalog.RiskVariableRecords)
)

// An InputError says why the question at Path cannot be drawn from its distribution.
type InputError struct {
	Path  string
	Cause error
	// MissingPaths holds the unanswered questions that the parameters depend on, if that is the cause.
	MissingPaths []string
}

func (e *InputError) Error() string { return e.Localize(i18n.Printer{}) }

// Localize implements i18n.LocalizedError.
func (e *InputError) Localize(printer i18n.Printer) string {
	return printer.Sprintf(catalog.RiskInputError, e.Path, e.FormatCause(printer))
}

// FormatCause returns the message without the path.
func (e *InputError) FormatCause(printer i18n.Printer) string {
	if e.MissingPaths != nil {
		return printer.SprintfSpaced(catalog.RiskParameterMissing, printer.JoinAnd(e.MissingPaths))
	}
	if validationErr, ok := errors.AsType[*kb.ValidationError](e.Cause); ok {
		return printer.FormatValidationReason(validationErr)
	}
	return printer.FormatError(e.Cause)
}
