package formula

import (
	"slices"
	"strings"
	"time"

	"idss/kb/value"
)

// A Builtin is a built-in function. To add one to the language, add an entry to Builtins.
type Builtin struct {
	Name, Usage string

	// Eval evaluates a call with up to three arguments. An omitted argument is zero. If IsVariadic
	// is true, Eval is applied pairwise from the left.
	Eval          func(a, b, c value.Value) value.Value
	IsVariadic    bool
	params        []value.Type
	optionalCount int
	resultType    value.Type

	// EvalArguments replaces Eval if a call can have more arguments, or must detect an omitted one.
	EvalArguments func(args Arguments) value.Value
	// EvalSorted, if not nil, gives the same result faster. args must be concrete, and sortedItems
	// must hold the items of the list among them, in ascending order.
	EvalSorted func(args Arguments, sortedItems []value.Value) value.Value

	// Fold evaluates a call on a list. keys has one value per item: the second argument evaluated
	// for that item, or else DefaultKey, or else the item itself. Fold must not retain keys.
	Fold             func(view value.ListView, keys []value.Value) value.Value
	DefaultKey       value.Value
	IgnoresFalseKeys bool // items whose key is false do not affect the result
	keyType          value.Type
	resultShape      foldResultShape
	needsOrder       bool // keys must have an ordered type
	needsFormula     bool

	check func(c *Checker, call *Node, builtin *Builtin) *Node // custom type checking; nil for a regular signature
}

// A foldResultShape says how the result type of a fold is derived.
type foldResultShape uint8

const (
	resultFixed    foldResultShape = iota // Builtin.resultType
	resultKey                             // the key type
	resultKeyList                         // a list of keys
	resultItemList                        // a list of items
)

// Builtins lists the built-in functions.
var Builtins []Builtin

// Builtins is assigned in init because its check functions refer to it.
func init() {
	n, t, d := []value.Type{numberType}, []value.Type{textType}, []value.Type{dateType}
	Builtins = []Builtin{
		{Name: "round", Usage: "round(x) or round(x, places)", Eval: adaptOp(&value.Round), params: append(n, numberType), optionalCount: 1, resultType: numberType},
		{Name: "mod", Usage: "mod(a, b)", Eval: adaptOp(&value.Mod), params: append(n, numberType), resultType: numberType},
		{Name: "convert", Usage: "convert(x, 'unit')", check: checkConvert},
		newMathBuiltin("floor", &value.Floor), newMathBuiltin("ceil", &value.Ceil), newMathBuiltin("abs", &value.Abs), newMathBuiltin("sqrt", &value.Sqrt),
		newMathBuiltin("exp", &value.Exp), newMathBuiltin("ln", &value.Ln), newMathBuiltin("sin", &value.Sin), newMathBuiltin("cos", &value.Cos),

		{Name: "min", Usage: "min(a, b, …) or min(list, it.field)", Eval: adaptOp(&value.Min), IsVariadic: true, Fold: newExtremumFold(&value.Min), resultShape: resultKey, needsOrder: true},
		{Name: "max", Usage: "max(a, b, …) or max(list, it.field)", Eval: adaptOp(&value.Max), IsVariadic: true, Fold: newExtremumFold(&value.Max), resultShape: resultKey, needsOrder: true},
		newAggregateBuiltin("sum", foldSum), newAggregateBuiltin("mean", foldMean), newAggregateBuiltin("median", foldMedian), newAggregateBuiltin("stdev", foldStdev),
		{Name: "count", Usage: "count(list) or count(list, condition)", Fold: foldCount, IgnoresFalseKeys: true, DefaultKey: value.True, keyType: boolType, resultType: numberType},
		{Name: "any", Usage: "any(list, condition)", Fold: foldAny, IgnoresFalseKeys: true, keyType: boolType, resultType: boolType},
		{Name: "all", Usage: "all(list, condition)", Fold: foldAll, keyType: boolType, resultType: boolType},
		{Name: "where", Usage: "where(list, condition)", Fold: foldWhere, IgnoresFalseKeys: true, keyType: boolType, resultShape: resultItemList, needsFormula: true},
		{Name: "each", Usage: "each(list, formula)", Fold: foldEach, resultShape: resultKeyList, needsFormula: true},
		{Name: "sort", Usage: "sort(list) or sort(list, it.field)", Fold: foldSort, resultShape: resultItemList, needsOrder: true},
		{Name: "distinct", Usage: "distinct(list) or distinct(list, it.field)", Fold: foldDistinct, resultShape: resultKeyList, needsOrder: true},
		{Name: "range", Usage: "range(from, to)", Eval: evalRange, params: append(n, numberType), resultType: value.ListType(numberType)},

		{Name: "known", Usage: "known(question)", check: checkKnown},
		{Name: reasonCodesName, Usage: "reason_codes(fact)", check: checkReasonCodes},
		{Name: "applies", Usage: "applies(x)", Eval: func(a, _, _ value.Value) value.Value { return value.TestApplicable(a) }, params: []value.Type{{}}, resultType: boolType},
		newTypePreservingBuiltin("optional", value.Optional), newTypePreservingBuiltin("required", value.Required),

		{Name: "char", Usage: "char(code)", Eval: liftToSymbolic(textType.Domain().WithError(value.Undefined), evalChar), params: n, resultType: textType},
		{Name: "text", Usage: "text(x)", check: checkText},
		{Name: "concat", Usage: "concat(a, b, …)", Eval: liftToSymbolic(textType.Domain(), evalConcat), IsVariadic: true, check: checkConcat},
		newJoinBuiltin(),
		{Name: "length", Usage: "length(text)", Eval: liftToSymbolic(countDomain, evalLength), params: t, resultType: numberType},
		newTextTransformBuiltin("upper", strings.ToUpper), newTextTransformBuiltin("lower", strings.ToLower), newTextTransformBuiltin("trim", strings.TrimSpace),
		newTextSearchBuiltin("contains", strings.Contains), newTextSearchBuiltin("starts_with", strings.HasPrefix), newTextSearchBuiltin("ends_with", strings.HasSuffix),
		{Name: "left", Usage: "left(text, n)", Eval: liftToSymbolic(textType.Domain().WithError(value.NotInteger), newSubstringFunc(false)), params: append(t, numberType), resultType: textType},
		{Name: "right", Usage: "right(text, n)", Eval: liftToSymbolic(textType.Domain().WithError(value.NotInteger), newSubstringFunc(true)), params: append(t, numberType), resultType: textType},

		{Name: "date", Usage: "date('2026-01-31') or date(year, month, day)", Eval: liftToSymbolic(dateDomain, makeDate), params: append(n, numberType, numberType), resultType: dateType, check: checkDateCall},
		{Name: "year", Usage: "year(date)", Eval: adaptOp(yearOp), params: d, resultType: numberType},
		newDatePartBuiltin("month", 12, func(t time.Time) int { return int(t.Month()) }),
		newDatePartBuiltin("day", 31, time.Time.Day),
		newDatePartBuiltin("weekday", 7, func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }),
		{Name: "add_months", Usage: "add_months(date, n)", Eval: addMonths, params: append(d, numberType), resultType: dateType},
		newPeriodsBetweenBuiltin("months_between", 1), newPeriodsBetweenBuiltin("years_between", 12),
	}
	Builtins = append(Builtins, listSeriesBuiltins()...)
	Builtins = append(Builtins, listFinanceBuiltins()...)
	Builtins = slices.Concat(Builtins, listTransformBuiltins(), listPatternBuiltins(), listScalarBuiltins())
}

// An evalFunc is the type of Builtin.Eval.
type evalFunc = func(a, b, c value.Value) value.Value

var (
	countDomain = value.Domain{Intervals: value.Ge.ToIntervals(value.Int(0)), IntegersOnly: true}
	dateDomain  = dateType.Domain().WithError(value.Undefined)
)

// adaptOp returns an evalFunc that applies o to its first two arguments.
func adaptOp(o *value.Op) evalFunc {
	return func(a, b, _ value.Value) value.Value { return o.Apply(a, b) }
}

// liftToSymbolic extends f, a function of concrete values, to all values. resultDomain must
// cover every result of f.
func liftToSymbolic(resultDomain value.Domain, f evalFunc) evalFunc {
	return func(a, b, c value.Value) value.Value { return value.ApplyLifted(resultDomain, f, a, b, c) }
}

// newMathBuiltin returns the builtin name(x), which applies o to one number.
func newMathBuiltin(name string, o *value.Op) Builtin {
	return Builtin{Name: name, Usage: name + "(x)", Eval: adaptOp(o), params: []value.Type{numberType}, resultType: numberType}
}

// newAggregateBuiltin returns a builtin that reduces a list of numbers to one number with
// fold.
func newAggregateBuiltin(name string, fold func(value.ListView, []value.Value) value.Value) Builtin {
	return Builtin{Name: name, Usage: name + "(list) or " + name + "(list, it.field)", Fold: fold, keyType: numberType, resultType: numberType}
}
