package catalog

// The reasons for rejecting a distribution.
var (
	DistributionNotScalar        = Message{"only a question that takes one certain value can have a distribution", "只有取单个确定值的问题才能设置分布"}
	DistributionMalformed        = Message{"%q isn't a distribution; write one such as normal(10, 2) or triangular(8, 10, 15)", "%q 不是分布，请写成 normal(10, 2) 或 triangular(8, 10, 15) 的形式"}
	DistributionUnknownFamily    = Message{"%q isn't one of the distributions %s", "%q 不是可用的分布（%s）"}
	DistributionArguments        = Message{"expected %s(%s), with no thousands separators", "应写成 %s(%s)，且不含千位分隔符"}
	DistributionBadArgument      = Message{"the argument %s, %q, isn't a number or a formula: %s", "参数 %s（%q）不是数字或公式：%s"}
	DistributionBadOutcome       = Message{"the outcome %q is repeated or isn't a value", "结果 %q 重复或不是有效的值"}
	DistributionNeedsCategorical = Message{"%s needs a number without choices; use categorical(a: 0.7, b: 0.3)", "%s 只适用于没有固定选项的数字，请用 categorical(a: 0.7, b: 0.3)"}
	DistributionRelative         = Message{"%[1]s is ambiguous here; write %[1]s * %[2]s for a share of the answer, or else a number", "此处的 %[1]s 有歧义；若指所给回答的比例，请写 %[1]s * %[2]s，否则请写数值"}
	DistributionMultiplier       = Message{"the formula for %s has a number with a multiplier; write it in the fact's unit, %s", "%s 的公式中有带数量级的数字；请按该项的单位（%s）书写"}
	DistributionTooLarge         = Message{"%s is too large: %.6g", "%s 过大：%.6g"}
	DistributionOrder            = Message{"%s (%.12g) must not exceed %s (%.12g)", "%s（%.12g）不能大于 %s（%.12g）"}
	DistributionNegativeSD       = Message{"sd (%.12g) must not be negative", "标准差 sd（%.12g）不能为负"}
	DistributionMeanNotPositive  = Message{"the mean of a lognormal distribution (%.12g) must be positive", "对数正态分布的均值 mean（%.12g）必须为正"}
	DistributionBadProbability   = Message{"a probability (%.12g) must be from 0 to 1", "概率（%.12g）必须在 0 到 1 之间"}
	DistributionBadTotal         = Message{"the probabilities add up to %.7g, not 1", "各概率之和为 %.7g，而不是 1"}
	DistributionOutsideBounds    = Message{"the distribution has practically no values that the fact's type, min and max allow", "该分布几乎没有符合此项的类型及 min、max 的取值"}
)
