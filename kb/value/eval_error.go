package value

import "unsafe"

// An ErrorCode is the cause of an evaluation error. Package i18n has the message for each.
type ErrorCode uint8

// The error codes.
const (
	DivisionByZero  ErrorCode = iota + 1
	NotApplicable             // an arithmetic operand is NA
	NoMatchingRule            // no rule matches and there is no else
	EmptyList                 // too few items for an aggregate such as mean or min
	IndexOutOfRange           // a position outside the list
	Undefined                 // an argument outside a function's domain, as in sqrt(-1)
	Overflow
	NotInteger
	OutOfRange // a computed value outside its fact's min and max
	InvalidChoice
	CircularReference // a dependency cycle through previous
	StepLimitExceeded
	Contradiction   // certainty factors of both 1 and -1
	JobFailed       // a file could not be read, or a run failed
	Infeasible      // an optimization problem has no feasible solution
	UnknownCategory // a model input is a category absent from the training data
	TooManyRows     // a relation exceeded its row or memory limit
	EmptyCell       // an input row of a relation has an empty cell
	StatesExhausted // a search visited every state without reaching a goal
	BudgetExhausted
	LocalOptimum   // hill climbing found no better state
	SearchCanceled // the user stopped a search
	MissingAnswer  // a search depends on an unanswered question
	IllegalMove    // a move entered by the user is not legal
	TextTooLong
	ListTooLong
	TooManyRecords
	TooManyJoins
	TooManyDecimals
	DateOutOfRange  // a date outside ValidDates
	RuleConflict    // two rules of a unique fact match with different results
	InvalidSlice    // index 0, or a negative start with a positive end
	Unbounded       // the objective of an optimization problem can improve without limit
	MemoryExhausted // a search reached its memory limit
	InvalidRate     // an interest rate of -100% or less
	InvalidGuess    // a guess of -100% or less
	InvalidPeriodCount
	InvalidPaymentType
	NoPeriodCount // no number of periods solves an annuity
	NoRate        // no rate solves an annuity
	MultipleRates
	NoIRR
	MultipleIRRs
	TooManySignChanges // cash flows beyond the limit of the IRR search
	NotInList          // the number to rank is not an item of the list
	InvalidFraction    // a percentile outside 0 to 1

	ForecastHorizonInvalid
	ForecastPeriodInvalid
	ForecastLengthInvalid
	ForecastPeriodTooLong
	ForecastItemMissing

	NoMatchingRow // no row of a function's table matches its arguments
)

// An EvalError describes why a value could not be computed, and the fact in which that
// happened.
type EvalError struct {
	Code ErrorCode
	// HasOrigin is false until the error becomes the value of a fact, which Record and Slot then
	// identify.
	HasOrigin    bool
	Record, Slot int
}

// A packedError is an EvalError packed into one word, so that raising it does not allocate.
type packedError int64

const (
	hasOriginBit = 1 << 7
	slotShift    = 8
	recordShift  = 32
)

// NewError returns an error value with the given code and no origin.
func NewError(code ErrorCode) Value { return packedError(code).toValue() }

// NewErrorWithCandidates returns an error value with candidates: the several solutions of an equation,
// or the call that matches no row. They are for its message only, and neither a Domain nor a saved case
// keeps them.
func NewErrorWithCandidates(code ErrorCode, candidates []Value) Value {
	return Value{n: int64(code), d: tagError, p: unsafe.Pointer(&candidates)}
}

// ErrorCandidates returns the candidates of an error from NewErrorWithCandidates, or else nil.
func (v Value) ErrorCandidates() []Value {
	if v.d != tagError || v.p == nil {
		return nil
	}
	return *(*[]Value)(v.p)
}

func (f packedError) toValue() Value { return Value{n: int64(f), d: tagError} }

// WithOrigin returns the error v with its origin set to the fact at record and slot. It
// returns v unchanged if v is not an error or already has an origin.
func (v Value) WithOrigin(record, slot int) Value {
	if v.d == tagError && v.n&hasOriginBit == 0 {
		v.n |= hasOriginBit | int64(slot)<<slotShift | int64(record)<<recordShift
	}
	return v
}

// EvalError unpacks v, which must be an error.
func (v Value) EvalError() EvalError {
	return EvalError{
		Code:      ErrorCode(v.n & (hasOriginBit - 1)),
		HasOrigin: v.n&hasOriginBit != 0,
		Record:    int(v.n >> recordShift),
		Slot:      int(uint32(v.n) >> slotShift),
	}
}
