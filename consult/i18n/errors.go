package i18n

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

var evalErrorMessages = map[value.ErrorCode]catalog.Message{
	value.DivisionByZero:    catalog.EvalDivisionByZero,
	value.NotApplicable:     catalog.EvalNotApplicable,
	value.NoMatchingRule:    catalog.EvalNoMatchingRule,
	value.NoMatchingRow:     catalog.EvalNoMatchingRow,
	value.EmptyList:         catalog.EvalEmptyList,
	value.IndexOutOfRange:   catalog.EvalIndexOutOfRange,
	value.Undefined:         catalog.EvalUndefined,
	value.Overflow:          catalog.EvalOverflow,
	value.TextTooLong:       catalog.EvalTextTooLong,
	value.ListTooLong:       catalog.EvalListTooLong,
	value.TooManyRecords:    catalog.EvalTooManyRecords,
	value.TooManyDecimals:   catalog.EvalTooManyDecimals,
	value.DateOutOfRange:    catalog.EvalDateOutOfRange,
	value.TooManyJoins:      catalog.EvalTooManyJoins,
	value.NotInteger:        catalog.EvalNotInteger,
	value.OutOfRange:        catalog.EvalOutOfRange,
	value.InvalidChoice:     catalog.EvalInvalidChoice,
	value.CircularReference: catalog.EvalCircularReference,
	value.StepLimitExceeded: catalog.EvalStepLimitExceeded,
	value.Contradiction:     catalog.EvalContradiction,
	value.JobFailed:         catalog.EvalJobFailed,
	value.UnknownCategory:   catalog.EvalUnknownCategory,
	value.Unbounded:         catalog.EvalUnbounded,
	value.Infeasible:        catalog.EvalInfeasible,
	value.TooManyRows:       catalog.EvalTooManyRows,
	value.MemoryExhausted:   catalog.EvalMemoryExhausted,
	value.StatesExhausted:   catalog.EvalStatesExhausted,
	value.BudgetExhausted:   catalog.EvalBudgetExhausted,
	value.LocalOptimum:      catalog.EvalLocalOptimum,
	value.SearchCanceled:    catalog.EvalSearchCanceled,
	value.MissingAnswer:     catalog.EvalMissingAnswer,
	value.IllegalMove:       catalog.EvalIllegalMove,
	value.RuleConflict:      catalog.EvalRuleConflict,
	value.InvalidSlice:      catalog.EvalInvalidSlice,
	value.EmptyCell:         catalog.EvalEmptyCell,

	value.InvalidRate:        catalog.EvalInvalidRate,
	value.InvalidGuess:       catalog.EvalInvalidGuess,
	value.InvalidPeriodCount: catalog.EvalInvalidPeriodCount,
	value.InvalidPaymentType: catalog.EvalInvalidPaymentType,
	value.NoPeriodCount:      catalog.EvalNoPeriodCount,
	value.NoRate:             catalog.EvalNoRate,
	value.MultipleRates:      catalog.EvalMultipleRates,
	value.NoIRR:              catalog.EvalNoIRR,
	value.MultipleIRRs:       catalog.EvalMultipleIRRs,
	value.TooManySignChanges: catalog.EvalTooManySignChanges,
	value.NotInList:          catalog.EvalNotInList,
	value.InvalidFraction:    catalog.EvalInvalidFraction,

	value.ForecastHorizonInvalid: catalog.EvalForecastHorizonInvalid,
	value.ForecastPeriodInvalid:  catalog.EvalForecastPeriodInvalid,
	value.ForecastLengthInvalid:  catalog.EvalForecastLengthInvalid,
	value.ForecastPeriodTooLong:  catalog.EvalForecastPeriodTooLong,
	value.ForecastItemMissing:    catalog.EvalForecastItemMissing,
}

// FormatEvalError describes evalErr, an evaluation error of eval, and names the fact in which it
// arose.
func (p Printer) FormatEvalError(eval *infer.Eval, evalErr value.Value) string {
	origin := p.Sprintf(catalog.ThisFormula)
	if ref, ok := eval.FindErrorOrigin(evalErr); ok {
		origin = p.FormatLabel(ref)
		if evalErr.EvalError().Code == value.RuleConflict {
			return p.describeConflict(ref)
		}
		if evalErr.EvalError().Code == value.EmptyCell {
			if relation, cells := ref.FindIncompleteRow(); relation != nil {
				return p.formatIncompleteRow(relation, cells)
			}
		}
	}
	if calls := evalErr.ErrorCandidates(); evalErr.EvalError().Code == value.NoMatchingRow && len(calls) > 0 {
		return p.SprintfSpaced(catalog.EvalNoRowForCall, origin, value.SanitizeLine(calls[0].Text()))
	}
	return p.appendCandidateRates(p.SprintfSpaced(evalErrorMessages[evalErr.EvalError().Code], origin), evalErr.ErrorCandidates())
}

// appendCandidateRates returns message followed by rates, if there are any, as percentages.
func (p Printer) appendCandidateRates(message string, rates []value.Value) string {
	if len(rates) == 0 {
		return message
	}
	texts := make([]string, len(rates))
	for i, rate := range rates {
		texts[i] = value.Float(100*rate.Float64()).FormatDecimal(10) + "%"
	}
	return p.FormatField(message, strings.Join(texts, p.Sprintf(catalog.CellSeparator)))
}

// describeConflict names two rules of ref that hold and disagree, with their conclusions.
func (p Printer) describeConflict(ref infer.Ref) string {
	summary := p.SprintfSpaced(evalErrorMessages[value.RuleConflict], p.FormatLabel(ref))
	first, second := ref.FindConflict()
	if first == nil { // which two conflict depends on an unknown
		return summary
	}
	describe := func(rule *kb.Rule) string {
		name := p.SprintfSpaced(catalog.RuleByName, value.SanitizeLine(rule.Name))
		if LocateRule(rule).File != "" {
			name = p.FormatTableRow(rule)
		} else if rule.RowNumber > 0 {
			name = p.SprintfSpaced(catalog.RuleByRow, p.FormatInt(rule.RowNumber), cmp.Or(p.Localize(rule.Title), value.SanitizeLine(rule.Name)))
		}
		return p.SprintfSpaced(catalog.RuleGives, name, p.FormatValue(&ref.Fact.FormatSpec, ref.Record.EvalFormula(rule.Then)))
	}
	return p.FormatField(summary, p.Sprintf(catalog.ConflictingRules, describe(first), describe(second)))
}

// formatIncompleteRow reports cells, a row of relation that has an empty cell, in full so that the
// user can find it in its file.
func (p Printer) formatIncompleteRow(relation *kb.Relation, cells []value.Value) string {
	name, texts := relation.Fact.GetTitle(p.Lang), slices.Repeat([]string{"?"}, len(relation.Columns))
	for i, column := range relation.Columns {
		if i < len(cells) && cells[i].IsConcrete() {
			texts[i] = value.SanitizeLine(p.FormatValue(&column.FormatSpec, cells[i]))
		}
	}
	return p.FormatField(p.SprintfSpaced(evalErrorMessages[value.EmptyCell], name), p.Sprintf(catalog.RowOf, name, strings.Join(texts, p.Sprintf(catalog.CellSeparator))))
}

// validationHints holds the hint that follows a validation error's reason, if it has one. Its
// arguments are the text so far and the detail from formatValidationDetail.
var validationHints = map[error]catalog.Message{
	value.ErrWrongUnit:       catalog.HintUnit,
	value.ErrNotChoice:       catalog.HintChoices,
	value.ErrAmbiguousChoice: catalog.HintChoices,
	kb.ErrAmbiguousPercent:   catalog.HintSpelling,
	kb.ErrOutOfRange:         catalog.HintRange,
	kb.ErrNotQuestion:        catalog.HintOverride,
	kb.ErrNotRecord:          catalog.HintRecords,
	kb.ErrIllegalMove:        catalog.HintLegalMoves,
}

// Quote returns user input in quotation marks, truncated and sanitized.
func (p Printer) Quote(text string) string {
	return p.Sprintf(catalog.QuotedText, value.SanitizeLine(syntax.Truncate(text, 40)))
}

// FormatValidationReason returns the reason for validationErr, without its path or location.
func (p Printer) FormatValidationReason(validationErr *kb.ValidationError) string {
	reason := p.formatCause(validationErr.Reason)
	if errors.Is(validationErr, kb.ErrWrongLength) {
		text := p.Sprintf(catalog.InputWithReason, p.Sprintf(catalog.TheList), reason)
		return p.SprintfSpaced(catalog.HintLength, text, validationErr.Text, p.formatValidationDetail(validationErr))
	}
	text := p.Sprintf(catalog.InputWithReason, p.Quote(validationErr.Text), reason)
	if hint, ok := validationHints[validationErr.Reason]; ok {
		text = p.SprintfSpaced(hint, text, p.formatValidationDetail(validationErr))
	}
	if errors.Is(validationErr, value.ErrNotChoice) && validationErr.Fact != nil && validationErr.Fact.HasCertaintyFactors() && strings.ContainsAny(validationErr.Text, "0123456789") {
		return p.Sprintf(catalog.HintCertainty, text, value.SanitizeLine(cmp.Or(validationErr.Suggestion, validationErr.Fact.HypothesisType.Format(value.Int(0)))))
	}
	if validationErr.Suggestion != "" {
		return p.Sprintf(catalog.DidYouMean, text, value.SanitizeLine(validationErr.Suggestion))
	}
	return text
}

// formatValidationDetail returns the unit, spellings or values that validationErr allows.
func (p Printer) formatValidationDetail(validationErr *kb.ValidationError) string {
	if validationErr.Fact == nil {
		return ""
	}
	spec := validationErr.Fact.FormatSpec
	spec.Type = spec.Type.ItemType()
	if spec.HypothesisType != nil && errors.Is(validationErr, value.ErrNotChoice) {
		spec = value.FormatSpec{Type: *spec.HypothesisType}
	}
	switch {
	case errors.Is(validationErr, value.ErrWrongUnit):
		return cmp.Or(p.Localize(spec.Unit), p.Sprintf(catalog.NoUnit))
	case errors.Is(validationErr, kb.ErrAmbiguousPercent):
		return p.JoinOr(validationErr.Interpretations)
	case errors.Is(validationErr, kb.ErrWrongLength):
		return p.FormatDomain(&value.FormatSpec{Type: value.Type{Kind: value.Number}}, validationErr.Allowed)
	case len(validationErr.Allowed.Intervals) == 0 && errors.Is(validationErr, kb.ErrIllegalMove):
		return p.Sprintf(catalog.None)
	case len(validationErr.Allowed.Intervals) == 0:
		return p.Sprintf(catalog.EmptyDomain)
	case spec.Type.Kind == value.Choice || validationErr.Fact.IsEnumerated:
		return p.formatChoices(&spec, validationErr.Allowed)
	case errors.Is(validationErr, kb.ErrOutOfRange):
		return p.FormatRange(&spec, validationErr.Allowed.Intervals)
	}
	return ""
}

// formatChoices lists the values in allowed by label, with the name where that differs.
func (p Printer) formatChoices(spec *value.FormatSpec, allowed value.Domain) string {
	var items []string
	for x := range allowed.Intervals.Values() {
		text := p.FormatValue(spec, x)
		if name := spec.Type.Format(x); spec.Type.Kind == value.Choice && value.FoldName(name) != value.FoldName(text) {
			text = p.Sprintf(catalog.Parenthesized, name, text)
		}
		items = append(items, text)
	}
	return p.JoinOr(items)
}

// FormatValidationError returns the reason for validationErr, prefixed with its path and any file
// location.
func (p Printer) FormatValidationError(validationErr *kb.ValidationError) string {
	text := p.FormatValidationReason(validationErr)
	if validationErr.Path != "" {
		text = p.FormatField(value.SanitizeLine(validationErr.Path), text)
	}
	if validationErr.Span.File != nil {
		return fmt.Sprintf("%s:%d: %s", value.SanitizeLine(validationErr.Span.String()), validationErr.Span.Column(), text)
	}
	return text
}
