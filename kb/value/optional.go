package value

// NotApplicableName is the literal for NA in a formula.
const NotApplicableName = "not_applicable"

// isRecoverable reports whether Optional catches the error. It does not catch a resource limit or
// an incomplete evaluation, which say nothing about the value.
func (code ErrorCode) isRecoverable() bool {
	switch code {
	case StepLimitExceeded, TooManyRows, TextTooLong, ListTooLong, TooManyRecords, TooManyJoins, TooManySignChanges,
		BudgetExhausted, MemoryExhausted, SearchCanceled, MissingAnswer, CircularReference:
		return false
	}
	return true
}

// failsOp and isNAOp identify the conditions of Optional and Required.
var failsOp, isNAOp Op

// Optional returns NA in the cases where v is a recoverable error, and otherwise v.
func Optional(v Value) Value {
	if v.IsError() && v.EvalError().Code.isRecoverable() {
		return NA
	}
	if !v.IsSymbolic() || !v.node().MayFail() {
		return v
	}
	domain := v.node().Domain
	domain.MayBeNA = true
	if domain.err.toValue().EvalError().Code.isRecoverable() {
		domain.err = 0
	}
	return domain.replaceCases(&failsOp, v, NA)
}

// Required returns a NotApplicable error in the cases where v is NA, and otherwise v.
func Required(v Value) Value {
	if v.IsNA() {
		return NewError(NotApplicable)
	}
	if !v.IsSymbolic() || !v.node().MayBeNA {
		return v
	}
	domain := v.node().WithError(NotApplicable)
	domain.MayBeNA = false
	return domain.replaceCases(&isNAOp, v, NewError(NotApplicable))
}

// replaceCases returns the value with this domain that is replacement where the condition test
// holds of the symbolic v, and v elsewhere. It is a conditional, so tests of it are traced to v.
func (domain Domain) replaceCases(test *Op, v, replacement Value) Value {
	if list := v.node().list; list != nil {
		return list.toSymbolic(domain, v)
	}
	return domain.newValue(&selectOp, boolDomain.newValue(test, v, Value{}, Value{}), replacement, v)
}
