package formula

import (
	"slices"

	"idss/kb/series"
	"idss/kb/value"
)

// listSeriesBuiltins returns the built-in functions that analyze a list of numbers as a whole.
func listSeriesBuiltins() []Builtin {
	list := value.ListType(numberType)
	oneList, twoLists, listAndNumber := []value.Type{list}, []value.Type{list, list}, []value.Type{list, numberType}
	return []Builtin{
		{Name: "float", Usage: "float(x)", Eval: evalFloat, params: []value.Type{numberType}, resultType: numberType},
		{Name: "longest_run", Usage: "longest_run(list, condition)", Fold: foldLongestRun, keyType: boolType, resultType: numberType},
		{Name: "percentile", Usage: "percentile(list, fraction)", Eval: liftSeries(numberType, evalPercentile), params: listAndNumber, resultType: numberType},
		{Name: "differences", Usage: "differences(list) or differences(list, lag)", Eval: liftSeries(list, evalDifferences), params: listAndNumber, optionalCount: 1, resultType: list, check: checkDifferences},
		{Name: "group_by", Usage: "group_by(list, keys)", Eval: liftSeries(value.ListType(list), evalGroupBy), params: twoLists, resultType: value.ListType(list)},
		{Name: "rms", Usage: "rms(list)", Eval: liftSeries(numberType, evalRootMeanSquare), params: oneList, resultType: numberType},
		{Name: "moving_mean", Usage: "moving_mean(list, width)", Eval: liftSeries(list, evalMovingMean), params: listAndNumber, resultType: list},
		{Name: "change_point", Usage: "change_point(list, min_length)", Eval: liftSeries(numberType, evalChangePoint), params: listAndNumber, resultType: numberType},
		{Name: "slope", Usage: "slope(ys, xs)", Eval: liftSeries(numberType, adaptFit(series.FitSlope)), params: twoLists, resultType: numberType},
		{Name: "decay_time", Usage: "decay_time(ys, xs)", Eval: liftSeries(numberType, adaptFit(series.FitDecayTime)), params: twoLists, resultType: numberType},
		{Name: "interpolate", Usage: "interpolate(xs, known_xs, known_ys)", Eval: liftSeries(list, evalInterpolate), params: []value.Type{list, list, list}, resultType: list},
		{Name: "dominant_period", Usage: "dominant_period(list)", Eval: liftSeries(numberType, evalDominantPeriod), params: oneList, resultType: numberType},
		{Name: "amplitude", Usage: "amplitude(list, period)", Eval: liftSeries(numberType, evalAmplitude), params: listAndNumber, resultType: numberType},
		newEigenvectorBuiltin(),
		newForecastBuiltin(),
	}
}

// liftSeries extends f, a function of concrete numbers and lists of them, to all values. If an
// argument is symbolic, the result is any value of resultType, or an error.
func liftSeries(resultType value.Type, f evalFunc) evalFunc {
	resultDomain := numberType.Domain().WithError(value.Undefined)
	return func(a, b, c value.Value) value.Value {
		if hasNAItem(a) || hasNAItem(b) || hasNAItem(c) {
			return value.NewError(value.NotApplicable)
		}
		result := value.ApplyLifted(resultDomain, f, a, b, c)
		if !result.IsSymbolic() {
			return result
		}
		for t := resultType; t.Kind == value.List; t = t.ItemType() {
			length := value.NewOpaque(countDomain.WithError(value.Undefined), a, b, c)
			result = value.PropagateListError(length, value.ListView{Items: []value.Value{result}, Multiplicity: length}.ToValue())
		}
		return result
	}
}

func hasNAItem(list value.Value) bool {
	for _, item := range list.Items() {
		if item.IsNA() {
			return true
		}
	}
	return false
}

// toFloats returns the items of list, which must be concrete numbers.
func toFloats(list value.Value) []float64 {
	floats := make([]float64, len(list.Items()))
	for i, item := range list.Items() {
		floats[i] = item.Float64()
	}
	return floats
}

// fromFloats returns floats as a list, or an error if one is not finite.
func fromFloats(floats []float64) value.Value {
	items := make([]value.Value, len(floats))
	for i, x := range floats {
		items[i] = value.Float(x)
		if items[i].IsError() {
			return items[i]
		}
	}
	return value.NewRawList(items)
}

// parseItemCount returns count as an int, or the error value if it is not an integer from 1 to limit.
func parseItemCount(count value.Value, limit int) (itemCount int, errorValue value.Value) {
	switch {
	case !count.IsInteger():
		return 0, value.NewError(value.NotInteger)
	case count.Sign() <= 0:
		return 0, value.NewError(value.Undefined)
	case value.Compare(count, value.Int(int64(limit))) > 0:
		return 0, value.NewError(value.EmptyList)
	}
	return count.Ordinal(), value.Value{}
}

func evalFloat(x, _, _ value.Value) value.Value { return value.ToFloat.ApplyUnary(x) }

// foldLongestRun implements longest_run: the greatest number of consecutive items with a true key.
func foldLongestRun(view value.ListView, keys []value.Value) value.Value {
	var longest, current int64
	isDecided := view.HasFixedShape()
	for _, key := range keys {
		current++
		if !key.IsTrue() {
			current = 0
			isDecided = isDecided && key.IsFalse()
		}
		longest = max(longest, current)
	}
	if isDecided {
		return value.Int(longest)
	}
	trueCount := foldCount(view, keys)
	if trueCount.IsError() {
		return trueCount
	}
	dependencies := slices.Concat([]value.Value{trueCount, view.Multiplicity, view.OrderDependency}, view.Present, keys)
	return value.PropagateListError(trueCount, value.NewOpaque(countDomain, dependencies...))
}

// checkDifferences checks differences(list, lag), and supplies the default lag of 1.
func checkDifferences(c *Checker, n *Node, builtin *Builtin) *Node {
	typed := c.checkScalarCall(n, builtin)
	if typed.Kind == Call && len(typed.Args) == 1 {
		typed.Args = append(typed.Args, &Node{Kind: Const, Value: one, Type: numberType})
	}
	return typed
}

func evalDifferences(list, lag, _ value.Value) value.Value {
	distance, errorValue := parseItemCount(lag, MaxItems)
	if errorValue.IsError() {
		return errorValue
	}
	items := list.Items()
	differences := make([]value.Value, max(len(items)-distance, 0))
	for i := range differences {
		differences[i] = value.Sub(items[i+distance], items[i])
		if differences[i].IsError() {
			return differences[i]
		}
	}
	return value.NewRawList(differences)
}

// evalGroupBy returns one list of items for each distinct key, in ascending order of key.
func evalGroupBy(list, keyList, _ value.Value) value.Value {
	items, keys := list.Items(), keyList.Items()
	if len(items) != len(keys) {
		return value.NewError(value.IndexOutOfRange)
	}
	order := sortIndexes(keys)
	sorted := make([]value.Value, len(items))
	var groups []value.Value
	start := 0
	for i, index := range order {
		sorted[i] = items[index]
		if i+1 == len(order) || !value.Equal(keys[index], keys[order[i+1]]) {
			groups = append(groups, value.NewRawList(sorted[start:i+1]))
			start = i + 1
		}
	}
	return value.NewRawList(groups)
}

func evalRootMeanSquare(list, _, _ value.Value) value.Value {
	if len(list.Items()) == 0 {
		return value.NewError(value.EmptyList)
	}
	return value.Float(series.RootMeanSquare(toFloats(list)))
}

func evalMovingMean(list, width, _ value.Value) value.Value {
	itemCount, errorValue := parseItemCount(width, len(list.Items()))
	if errorValue.IsError() {
		return errorValue
	}
	return fromFloats(series.MovingMean(toFloats(list), itemCount))
}

func evalChangePoint(list, minLength, _ value.Value) value.Value {
	itemCount, errorValue := parseItemCount(minLength, len(list.Items())/2)
	if errorValue.IsError() {
		return errorValue
	}
	return value.Int(int64(series.FindChangePoint(toFloats(list), itemCount)))
}

// adaptFit returns an evalFunc that applies fit to two lists of the same length, at least 2.
func adaptFit(fit func(ys, xs []float64) float64) evalFunc {
	return func(ys, xs, _ value.Value) value.Value {
		switch {
		case len(ys.Items()) != len(xs.Items()):
			return value.NewError(value.IndexOutOfRange)
		case len(ys.Items()) < 2:
			return value.NewError(value.EmptyList)
		}
		return value.Float(fit(toFloats(ys), toFloats(xs)))
	}
}

func evalInterpolate(xList, knownXList, knownYList value.Value) value.Value {
	knownXs, knownYs := toFloats(knownXList), toFloats(knownYList)
	switch {
	case len(knownXs) != len(knownYs):
		return value.NewError(value.IndexOutOfRange)
	case len(knownXs) == 0:
		return value.NewError(value.EmptyList)
	case !slices.IsSorted(knownXs):
		return value.NewError(value.Undefined)
	}
	results := toFloats(xList)
	for i, x := range results {
		results[i] = series.Interpolate(x, knownXs, knownYs)
	}
	return fromFloats(results)
}

func evalDominantPeriod(list, _, _ value.Value) value.Value {
	if len(list.Items()) < 2 {
		return value.NewError(value.EmptyList)
	}
	return value.Float(series.FindDominantPeriod(toFloats(list)))
}

func evalAmplitude(list, period, _ value.Value) value.Value {
	switch {
	case len(list.Items()) == 0:
		return value.NewError(value.EmptyList)
	case period.Float64() < 2:
		return value.NewError(value.Undefined)
	}
	return value.Float(series.MeasureAmplitude(toFloats(list), period.Float64()))
}
