package formula

import (
	"math"
	"slices"

	"idss/kb/series/ets"
	"idss/kb/value"
)

// forecastCache outlives an evaluation, because everything is recomputed after each answer and in
// each trial of a simulation.
var forecastCache ets.Cache

const forecastName = "forecast"

func newForecastBuiltin() Builtin {
	list := value.ListType(numberType)
	return Builtin{
		Name: forecastName, Usage: "forecast(list, horizon) or forecast(list, horizon, period)",
		Eval: liftForecast(evalForecast), params: []value.Type{list, numberType, numberType}, optionalCount: 1, resultType: list, check: checkForecast,
	}
}

// IsForecast reports whether n, a checked node, is a call of the built-in function forecast.
func (n *Node) IsForecast() bool { return n.Kind == Call && n.Builtin.Name == forecastName }

// checkForecast checks a call of forecast. A call without a period gets an Eval of its own, which
// tells the omitted argument from an invalid period of 0.
func checkForecast(c *Checker, n *Node, builtin *Builtin) *Node {
	if len(n.Args) == 2 {
		variant := *builtin
		variant.Eval = liftForecast(func(list, horizon, _ value.Value) value.Value { return evalForecast(list, horizon, value.Value{}) })
		builtin = &variant
	}
	return c.checkScalarCall(n, builtin)
}

// liftForecast is liftSeries, with an error of its own for an item that is not applicable.
func liftForecast(f evalFunc) evalFunc {
	lifted := liftSeries(value.ListType(numberType), f)
	return func(list, horizon, period value.Value) value.Value {
		if hasNAItem(list) {
			return value.NewError(value.ForecastItemMissing)
		}
		return lifted(list, horizon, period)
	}
}

func evalForecast(list, horizon, period value.Value) value.Value {
	forecast, errorValue := FitForecast(list, horizon, period)
	if forecast == nil {
		return errorValue
	}
	return forecast.ToValue()
}

// A Forecast is a call of forecast with valid arguments, and its fitted model.
type Forecast struct {
	Model   *ets.Model
	History []float64
	Horizon int
	// Period is the argument, or ets.AutoPeriod if it is omitted.
	Period int
	items  []value.Value
}

// FitForecast fits the model of forecast(list, horizon, period), or returns nil and an error value.
// The arguments must be concrete, except that an omitted period is the zero Value.
func FitForecast(list, horizon, period value.Value) (forecast *Forecast, errorValue value.Value) {
	itemCount := len(list.Items())
	forecast = &Forecast{Period: ets.AutoPeriod, items: list.Items()}
	forecast.Horizon, errorValue = parseItemCount(horizon, ets.MaxHorizon)
	switch {
	case errorValue.IsError():
		return nil, value.NewError(value.ForecastHorizonInvalid)
	case !period.IsZero() && (!period.IsInteger() || period.Sign() <= 0):
		return nil, value.NewError(value.ForecastPeriodInvalid)
	case itemCount < ets.MinLength || itemCount > ets.MaxLength:
		return nil, value.NewError(value.ForecastLengthInvalid)
	case !period.IsZero():
		forecast.Period, errorValue = parseItemCount(period, itemCount/2)
		if errorValue.IsError() {
			return nil, value.NewError(value.ForecastPeriodTooLong)
		}
	}
	forecast.History = toFloats(list)
	forecast.Model = forecastCache.Fit(forecast.History, forecast.Period)
	return forecast, value.Value{}
}

// ToValue returns the list of the forecasts, or an error if one overflows.
func (f *Forecast) ToValue() value.Value {
	if f.Model.IsExact {
		return f.continueExactly()
	}
	forecasts, _ := f.Model.Forecast(f.Horizon)
	items := make([]value.Value, len(forecasts))
	for i, x := range forecasts {
		items[i] = f.Round(x)
	}
	return value.NewList(items)
}

// continueExactly extends a series that repeats with a constant drift, in the items' own arithmetic.
func (f *Forecast) continueExactly() value.Value {
	lag, drift := f.Model.Period, f.ComputeDrift()
	items := slices.Clone(f.items[len(f.items)-lag:])
	for i := range f.Horizon {
		items = append(items, value.Add(items[i], drift))
	}
	return value.NewList(items[lag:])
}

// ComputeDrift returns the change in the series over the model's last period.
func (f *Forecast) ComputeDrift() value.Value {
	last := len(f.items) - 1
	return value.Sub(f.items[last], f.items[last-f.Model.Period])
}

// Round returns x as a decimal, without the digits that are below a thousandth of the model's
// one-step error. It keeps the integer part, up to 15 significant digits.
func (f *Forecast) Round(x float64) value.Value {
	if x == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return value.Float(x)
	}
	const errorDigits, maxPlaces = 3, 300
	computeExponent := func(x float64) int { return int(math.Floor(math.Log10(math.Abs(x)))) }
	decimalCount := min(value.SignificantDigits-1-computeExponent(x), maxPlaces)
	if f.Model.RMSE > 0 {
		decimalCount = min(decimalCount, max(errorDigits-computeExponent(f.Model.RMSE), 0))
	}
	return value.Mul(value.Int(int64(math.Round(x*math.Pow10(decimalCount)))), value.PowerOfTen(-decimalCount))
}
