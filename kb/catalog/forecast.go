package catalog

// The evaluation errors of forecast. The argument is the fact in which one arose.
var (
	EvalForecastHorizonInvalid = Message{"%s calls forecast with a horizon that is not a whole number from 1 to 1,000", "%s调用 forecast 时，预测期数 horizon 须为 1 至 1,000 的整数"}
	EvalForecastPeriodInvalid  = Message{"%s calls forecast with a period that is not a whole number of 1 or more", "%s调用 forecast 时，季节周期 period 须为正整数"}
	EvalForecastLengthInvalid  = Message{"%s calls forecast with a list of fewer than 4 items or more than 10,000", "%s调用 forecast 时，序列 list 须有 4 至 10,000 项"}
	EvalForecastPeriodTooLong  = Message{"%s calls forecast with a list that is too short to cover its period twice", "%s调用 forecast 时，序列 list 不足两个完整的季节周期 period"}
	EvalForecastItemMissing    = Message{"%s calls forecast with a list that has an item that doesn't apply", "%s调用 forecast 时，序列 list 中有不适用的项"}
)

// The explanation of a forecast.
var (
	ForecastUnknownItem = Message{"forecast needs every item of its list, and item %s is unknown", "forecast 需要序列 list 的每一项，而第%s项未知"}

	ForecastFitted = Message{"Forecast by exponential smoothing, %s, from %s values", "用指数平滑法预测：%s，依据%s个历史值"}
	ForecastExact  = Message{"Forecast by continuing the exact pattern of %s values", "按%s个历史值的精确规律延续"}
	ForecastForm   = Message{"The model with the least AICc has %s, %s and %s", "AICc 最小的模型：%s、%s、%s"}

	ForecastConstant      = Message{"All the values are equal", "各历史值均相等"}
	ForecastLine          = Message{"Each step changes the value by %s", "每期变化%s"}
	ForecastRepeat        = Message{"Each cycle repeats the previous one", "每个周期与上一周期完全相同"}
	ForecastShiftedRepeat = Message{"Each cycle repeats the previous one, changed by %s", "每个周期与上一周期形状相同，整体变化%s"}

	ForecastAdditiveError        = Message{"additive errors", "加法误差"}
	ForecastMultiplicativeError  = Message{"multiplicative errors", "乘法误差"}
	ForecastNoTrend              = Message{"no trend", "无趋势"}
	ForecastAdditiveTrend        = Message{"a linear trend", "线性趋势"}
	ForecastDampedTrend          = Message{"a damped trend", "阻尼趋势"}
	ForecastNoSeason             = Message{"no season", "无季节性"}
	ForecastAdditiveSeason       = Message{"an additive season", "加法季节性"}
	ForecastMultiplicativeSeason = Message{"a multiplicative season", "乘法季节性"}

	ForecastParameters = Message{"Parameters: %s", "参数：%s"}
	ForecastStatic     = Message{"Parameters: %s, so all values have equal weight", "参数：%s，即各历史值权重相同"}

	ForecastSeasonDetected   = Message{"A season of period %s was detected", "检测到周期为%s的季节性"}
	ForecastNoSeasonDetected = Message{"No season was detected", "未检测到季节性"}
	ForecastSeasonConfirmed  = Message{"The season has the given period of %s", "季节周期为给定的%s"}
	ForecastSeasonRejected   = Message{"The values show no significant season of the given period, %s", "历史值在给定周期%s上没有显著的季节性"}

	ForecastHoldout       = Message{"Holdout, refitted without the last %s of the values: %s", "留出检验（去掉最后%s个值后重新拟合）：%s"}
	ForecastIsBetter      = Message{"better than naive", "优于朴素预测"}
	ForecastIsNoBetter    = Message{"no better than naive", "并不优于朴素预测"}
	ForecastNoHoldout     = Message{"The series is too short to hold out any values, so the forecast is untested", "序列太短，无法做留出检验，预测未经验证"}
	ForecastModelLabel    = Message{"This method", "本方法"}
	ForecastNaive         = Message{"Naive (the last value)", "朴素预测（沿用最后一个值）"}
	ForecastSeasonalNaive = Message{"Seasonal naive (the last cycle)", "季节性朴素预测（沿用上一周期）"}
	ForecastMAE           = Message{"mean absolute error %s", "平均绝对误差%s"}

	ForecastClamped      = Message{"The trend falls below zero. No past value is negative, so the forecast stops at 0", "趋势将降至零以下。历史值均非负，故预测值以 0 为下限"}
	ForecastInterval     = Message{"%s prediction interval", "%s预测区间"}
	ForecastStepInterval = Message{"Step %s: %s, from %s to %s", "第%s期：%s，区间为%s至%s"}
	ForecastHistoryLabel = Message{"History", "历史值"}
	ForecastSeriesLabel  = Message{"Forecast", "预测值"}
)
