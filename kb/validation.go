package kb

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

// Reasons for rejecting an answer, in addition to the parse errors of package value.
var (
	ErrNotWhole        = catalog.NewError(catalog.InputNotWhole)
	ErrOutOfRange      = catalog.NewError(catalog.InputOutOfRange)
	ErrWrongLength     = catalog.NewError(catalog.InputWrongLength)
	ErrUnknownFact     = catalog.NewError(catalog.InputUnknownFact)
	ErrNotQuestion     = catalog.NewError(catalog.InputNotQuestion)
	ErrNotList         = catalog.NewError(catalog.InputNotList)
	ErrNotNestedList   = catalog.NewError(catalog.InputNotNestedList)
	ErrNotRecord       = catalog.NewError(catalog.InputNotRecord)
	ErrInvalidOverride = catalog.NewError(catalog.InputInvalidOverride)
	ErrNotProbability  = catalog.NewError(catalog.InputNotProbability)
	ErrDuplicate       = catalog.NewError(catalog.InputDuplicate)

	ErrAmbiguousPercent = catalog.NewError(catalog.InputAmbiguousPercent)
	ErrAmbiguousList    = catalog.NewError(catalog.InputAmbiguousList)
	ErrEmptyItem        = catalog.NewError(catalog.InputEmptyItem)
)

// ValidationError describes a rejected answer.
type ValidationError struct {
	Reason error
	Text   string // the rejected input
	Path   string // such as loans[2].balance
	Fact   *Fact  // nil if Reason is ErrUnknownFact
	// Allowed holds the valid values, or the valid lengths if Reason is ErrWrongLength.
	Allowed value.Domain
	// Suggestion is the valid input that is most similar to Text, or "".
	Suggestion string
	// Interpretations holds an unambiguous spelling of each possible meaning of Text, if Reason is
	// ErrAmbiguousPercent.
	Interpretations []string
	Span            syntax.Span // zero unless the answer is in a file
}

func (e *ValidationError) Unwrap() error { return e.Reason }

func (e *ValidationError) Error() string {
	return strings.TrimPrefix(e.Path+": ", ": ") + e.FormatReason()
}

// FormatReason returns the error message in English, without Path.
func (e *ValidationError) FormatReason() string {
	text := fmt.Sprintf("%q %v", syntax.Truncate(e.Text, 60), e.Reason)
	switch {
	case e.Suggestion != "":
		return catalog.DidYouMean.Fill(text, value.SanitizeLine(e.Suggestion)).English()
	case errors.Is(e.Reason, ErrAmbiguousPercent):
		return catalog.HintSpelling.Fill(text, strings.Join(e.Interpretations, " or ")).English()
	case errors.Is(e.Reason, ErrOutOfRange):
		return text + fmt.Sprintf(": %q allows %s", e.Fact.Name, e.Fact.Type.LeafType().FormatCell(e.Allowed.Intervals))
	}
	return text
}

// NewValidationError returns the error that rejects text as an answer to the fact. If text is not a
// valid choice, the error suggests the closest one.
func (f *Fact) NewValidationError(text string, reason error) *ValidationError {
	validationErr := &ValidationError{Reason: reason, Text: text, Path: f.Name, Fact: f, Allowed: f.Domain}
	if t := cmp.Or(f.HypothesisType, new(f.Type.LeafType())); errors.Is(reason, value.ErrNotChoice) && t.Kind == value.Choice {
		validationErr.Suggestion = typo.FindClosest(text, t.Enum.Names())
		if f.HypothesisType != nil {
			validationErr.Allowed = t.Domain()
		}
	}
	return validationErr
}

// ValidateValue returns an error if the concrete value v, or any item of the list v, is outside
// allowed.
func (f *Fact) ValidateValue(v value.Value, allowed value.Domain) *ValidationError {
	var validationErr *ValidationError
	switch t := f.Type.LeafType(); {
	case t.Kind == value.Struct: // its fields have no bounds
	case v.IsList():
		for _, item := range v.Items() {
			validationErr = f.ValidateValue(item, allowed)
			if validationErr != nil {
				break
			}
		}
	case allowed.IntegersOnly && !v.IsInteger():
		validationErr = f.NewValidationError(t.Format(v), ErrNotWhole)
	case !allowed.Intervals.Contains(v):
		validationErr = f.NewValidationError(t.Format(v), ErrOutOfRange)
		validationErr.Allowed = allowed
		if f.lacksPercentSign(v, allowed.Intervals) {
			validationErr.Suggestion = validationErr.Text + "%"
		}
	}
	return validationErr
}

// lacksPercentSign reports whether the number v would be in allowed if it were followed by "%".
func (f *Fact) lacksPercentSign(v value.Value, allowed value.IntervalSet) bool {
	return f.IsPercent() && f.HypothesisType == nil && v.Float64() >= 1 && allowed.Contains(value.Div(v, value.Int(100)))
}

// ValidateOverride returns an error unless answer, parsed from text, is a concrete value and not a
// record.
func (f *Fact) ValidateOverride(answer value.Value, text string) *ValidationError {
	if !answer.IsConcrete() || f.Type.ContainsRecord() {
		return f.NewValidationError(text, ErrInvalidOverride)
	}
	return nil
}
