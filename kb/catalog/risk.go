package catalog

// The errors of a simulation.
var (
	RiskNoDistributions  = Message{`no input has a distribution; give one with --distribution 'FACT=normal(10, 2)', or with the key "distribution" in the base`, `没有任何输入设置了分布；请使用 --distribution 'FACT=normal(10, 2)'，或在知识库中添加 "distribution" 键`}
	RiskInputError       = Message{"the distribution of %s: %s", "%s 的分布：%s"}
	RiskOverridden       = Message{"the fact is overridden, so it can't vary", "该项已被强制取值，不能随机变化"}
	RiskParameterMissing = Message{"its parameters need an answer to %s", "其参数需要%s的答案"}
	RiskVariableRecords  = Message{"its records have a field that varies, so their number can't vary too", "其记录含有随机变化的字段，因此记录的条数不能同时变化"}
	RiskCycle            = Message{"it depends on the draw of %s, which depends on it in turn", "它依赖于 %s 的抽样值，而后者又依赖于它"}
	RiskTooManySamples   = Message{"trials times numeric goals can be at most %d million; ask for fewer with --trials or --goal", "试验次数与数值目标个数之积不能超过 %d 百万；请用 --trials 或 --goal 减少"}
	RiskBadTrialCount    = Message{"expected a whole number from 1 to %s", "应为 1 到 %s 之间的整数"}
	RiskBadSeed          = Message{"expected a whole number, 0 or more", "应为非负整数"}
)

// The results of a simulation.
var (
	RiskStatus             = Message{"%s trials · seed %d", "%s 次试验 · 种子 %d"}
	RiskStatusRunning      = Message{"%s of %s trials · seed %d", "%s / %s 次试验 · 种子 %d"}
	RiskUnsupported        = Message{"not summarised: it isn't one number or conclusion", "不是单个数值或结论，未作汇总"}
	RiskNoValues           = Message{"no value in any trial", "所有试验均无取值"}
	RiskConstant           = Message{"always %s", "恒为%s"}
	RiskPercentiles        = Message{"%s (90% from %s to %s)", "%s（90% 区间%s至%s）"}
	RiskMean               = Message{"mean %s", "均值%s"}
	RiskStandardError      = Message{"standard error %s", "标准误%s"}
	RiskStdev              = Message{"sd %s", "标准差%s"}
	RiskNegative           = Message{"below 0 in %s of trials", "%s的试验小于 0"}
	RiskDays               = Message{"%s days", "%s 天"}
	RiskProbabilityHint    = Message{"Share of trials ± standard error", "试验占比 ± 标准误"}
	RiskTrialShare         = Message{"%s trials (%s)", "%s 次试验（%s）"}
	RiskErrors             = Message{"Error in %s: %s.", "%s出错：%s。"}
	RiskExample            = Message{"The first had %s.", "首次出错时%s。"}
	RiskUndecided          = Message{"Undecided in %s, for lack of an answer to %s.", "%s未能确定，缺少%s的答案。"}
	RiskOtherFailures      = Message{"No value in %s, for other causes.", "另有%s因其他原因无取值。"}
	RiskNotApplicable      = Message{"Not applicable in %s.", "%s不适用。"}
	RiskFailureTag         = Message{"no value in %s", "%s无取值"}
	RiskTornadoMean        = Message{"What moves the mean of %s", "各输入对%s均值的影响"}
	RiskTornadoProbability = Message{"What moves the probability of %s", "各输入对%s概率的影响"}
	RiskSwing              = Message{"swing", "摆幅"}
	RiskOmittedInputs      = Message{"%s fields of records are not analysed.", "另有 %s 个记录字段未作分析。"}
	RiskInputs             = Message{"Distributions", "输入分布"}
	RiskManyRecords        = Message{"%s (%s records)", "%s（%s 条记录）"}
	RiskTruncated          = Message{"%s, limited to %s, which excludes %s of it", "%s，限于%s，截去了%s"}
	RiskNoEffect           = Message{"%s; it moves no goal between its 5th and 95th percentiles", "%s；在第 5 至第 95 百分位之间不影响任何目标"}
	RiskVaryingDefault     = Message{"its default, which varies with the draws", "取默认值，随抽样值变化"}
	RiskFixed              = Message{"fixed at %s", "固定为%s"}
	RiskUnanswered         = Message{"not answered", "未回答"}
)

// The Risk view and the command.
var (
	ViewRisk           = Message{"Risk", "风险"}
	RiskInputsHint     = Message{"Give an uncertain input a distribution to see how sure the result is.", "为不确定的输入设置分布，查看结论的可靠程度。"}
	RiskNoInputs       = Message{"This result has no input that can vary.", "此结果没有可以变化的输入。"}
	RiskFamiliesHint   = Message{"uniform(min, max) · triangular(min, mode, max) · pert(min, mode, max) · normal(mean, sd) · lognormal(mean, sd) · categorical(a: 0.7, b: 0.3)", "uniform(最小, 最大) · triangular(最小, 最可能, 最大) · pert(最小, 最可能, 最大) · normal(均值, 标准差) · lognormal(均值, 标准差) · categorical(a: 0.7, b: 0.3)"}
	KeyRiskInputs      = Message{"distributions", "分布"}
	KeyRiskResults     = Message{"results", "结果"}
	KeyRiskEdit        = Message{"set distribution", "设置分布"}
	KeyRiskFix         = Message{"fix", "固定"}
	KeyRiskSimulate    = Message{"simulate", "模拟"}
	KeyRiskTrials      = Message{"trials", "试验次数"}
	KeyRiskSeed        = Message{"next seed", "换种子"}
	KeyRiskAnswer      = Message{"answer", "补充回答"}
	SimulateSummary    = Message{"Simulate uncertain inputs, and show how sure the result is", "模拟不确定的输入，显示结论的可靠程度"}
	FlagDistribution   = Message{"vary an answer, as `NAME=DISTRIBUTION`; none keeps it fixed", "让某个回答随机变化，写作“`名称=分布`”；none 表示固定不变"}
	FlagTrials         = Message{"run `N` trials (default: 10000)", "运行 `N` 次试验（默认：10000）"}
	FlagSimulationSeed = Message{"seed the draws with `N` (default: 1)", "以 `N` 为随机种子（默认：1）"}
	SimulateDetails    = Message{
		`Draw the inputs that have a distribution many times, and summarise each goal.

The distributions are uniform(min, max), triangular(min, mode, max),
pert(min, mode, max), normal(mean, sd), lognormal(mean, sd) and
categorical(a: 0.7, b: 0.3). The exit code is 3 if any trial fails or lacks an answer.`,
		`对设置了分布的输入反复抽样，并汇总每个目标。

可用的分布有 uniform(min, max)、triangular(min, mode, max)、pert(min, mode, max)、
normal(mean, sd)、lognormal(mean, sd) 和 categorical(a: 0.7, b: 0.3)。
若有试验出错或缺少答案，退出码为 3。`,
	}
)
