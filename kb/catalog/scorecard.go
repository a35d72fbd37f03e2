package catalog

// The names and settings of the scorecard and of linear regression.
var (
	MethodScorecard        = Message{"Scorecard", "评分卡"}
	MethodLinearRegression = Message{"Linear regression", "线性回归"}
	DescribeBins           = Message{"the most bins for one attribute", "每个特征最多的分箱数"}
	RecommendScorecard     = Message{
		"A scorecard ranks the held-out cases better than this tree: AUC %.3f against %.3f. To learn one, add --method scorecard.",
		"评分卡对留出样本的排序能力优于此决策树：AUC 为 %.3f，决策树为 %.3f。如需学习评分卡，请加上 --method scorecard。",
	}
	HeldOutRanking = Message{"On the held-out cases, the AUC is %.3f and KS is %.3f.", "在留出样本上，AUC 为 %.3f，KS 为 %.3f。"}
)

// The texts of a learnt base.
var (
	LearnedProbability = Message{"Probability of %s", "%s的概率"}
	ScorecardScore     = Message{"Score", "评分"}
	ScorecardCutoff    = Message{"Cut-off", "分界分数"}
	ScorecardReasons   = Message{"Most points lost", "扣分最多的特征"}
	ScorecardPointsFor = Message{"Points for %s", "%s的得分"}
	ScorecardBelow     = Message{"The score of %s is below the cut-off of %s.", "评分 %s，低于分界分数 %s。"}
	ScorecardNotBelow  = Message{"The score of %s reaches the cut-off of %s.", "评分 %s，达到分界分数 %s。"}
	ScorecardMostLost  = Message{"Most points lost: %s.", "扣分最多：%s。"}
	ScorecardBinCases  = Message{"%s of %s cases, %s", "%s/%s 例，%s"}
	ScorecardNoCases   = Message{"No cases, so average", "无案例，取平均分"}
	LinearEffectOf     = Message{"Effect of %s", "%s的效应"}
)

// The training of a scorecard or a linear regression.
var (
	ScorecardFitting   = Message{"Each sweep refits the effects of the fine bins. These are the points that they would give.", "每一轮重新拟合各细分箱的效应。此处为据此得到的分值。"}
	ScorecardMerged    = Message{"Similar bins are merged, and each attribute is rescaled. Its best bin has 0 points.", "已合并相近的分箱，并重新标定各特征。最好的分箱为 0 分。"}
	ScorecardROC       = Message{"ROC, training rows", "ROC（训练集）"}
	ScorecardGuessing  = Message{"guessing", "随机猜测"}
	ScorecardAttribute = Message{"Attribute", "特征"}
	ScorecardBin       = Message{"Attribute and bin", "特征与分箱"}
	ScorecardBins      = Message{"Bins", "分箱"}
	ScorecardWorstBin  = Message{"Worst bin", "最差分箱"}
	ScorecardPoints    = Message{"Points", "分值"}
	ScorecardMissing   = Message{"missing", "缺失"}
	ScorecardAnyValue  = Message{"any value", "任意值"}
	LinearTerm         = Message{"Term", "项"}
	LinearCoefficient  = Message{"Coefficient", "系数"}
	LinearIntercept    = Message{"intercept", "截距"}
	StopFitted         = Message{"every row is fitted", "已拟合全部数据"}
)

// The class that learn and validate take as bad.
var (
	HeadlineWithBad   = Message{"%s · bad outcome: %s", "%s · 坏样本：%s"}
	LearnAmbiguousBad = Message{
		"the classes of %q are about equally common (%q has %d rows, %q has %d), so either may be the bad one; " +
			"add --bad %s to give %q the low scores, or --bad %s to give them to %q",
		"%q 的两个类别数量相近（%q 有 %d 行，%q 有 %d 行），无法确定哪一类是坏样本；加上 --bad %s 使 %q 得低分，或加上 --bad %s 使 %q 得低分",
	}
)
