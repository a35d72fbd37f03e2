package catalog

// The validate command.
var (
	ValidateSummary = Message{"Judge a base's score against observed outcomes", "用实际结果验证知识库的评分"}
	ValidateDetails = Message{
		"Score each row of FILE as batch does, and compare the scores with the two values of the\noutcome column: AUC, KS, calibration, and approval and bad rates at each cut-off.\nWith --baseline, also measure the stability of the population.",
		"像 batch 一样为 FILE 的每一行评分，并与结果列的两种取值比较：\nAUC、KS、校准，以及各阈值下的通过率和坏样本率。\n使用 --baseline 时还计算群体稳定性。",
	}
	FlagOutcome          = Message{"the `COLUMN` that holds the observed outcome", "实际结果所在的`列名`"}
	FlagScore            = Message{"the `FACT` to judge (default: the probability, or the first ordered goal)", "要验证的`事实`（默认：概率，或第一个有序的目标）"}
	FlagBad              = Message{"the `VALUE` of the bad outcome (default: the predicted class, or the rarer)", "坏样本的结果`值`（默认：所预测的类别，或较少的一类）"}
	FlagBaseline         = Message{"compare the distribution of scores with that of `FILE`", "与这个`文件`的评分分布比较"}
	FlagValidationOutput = Message{"write an HTML report to `FILE`", "将 HTML 报告写入这个`文件`"}
)

// The errors of validate.
var (
	UsageMissingOutcome      = Message{"name the column of observed outcomes with --outcome COLUMN", "请用 --outcome COLUMN 指定实际结果所在的列"}
	UsageValidationOutput    = Message{"the report is HTML, so --output needs a name that ends in .html", "报告为 HTML 格式，--output 的文件名应以 .html 结尾"}
	UsageValidationStdin     = Message{"only one of FILE, --baseline and --answers can be stdin", "FILE、--baseline 和 --answers 中只能有一个读取标准输入"}
	ValidateNoScore          = Message{"no goal is a number, a choice or a Boolean; name such a fact with --score FACT", "没有数值、选项或是非类型的目标；请用 --score FACT 指定"}
	ValidateUnorderedScore   = Message{"%s can't be the score: expected a number, a choice or a Boolean", "%s 不能作为评分：应为数值、选项或是非类型"}
	ValidateDuplicateOutcome = Message{"%s: several columns are called %s; select one by its letter, as in --outcome %s or --outcome %s", "%s：有多列名为 %s；请用列字母指定，如 --outcome %s 或 --outcome %s"}
	ValidateOutcomeIsInput   = Message{"the score depends on the outcome column %s, which is never read as an answer", "评分依赖于结果列%s，而结果列不会作为答案读取"}
	ValidateNoScoredRows     = Message{"%s: no row has a score", "%s：没有任何一行得出评分"}
	ValidateNoClass          = Message{"%s: the outcome column %s is empty in every scored row", "%s：结果列%s在所有已评分的行中均为空"}
	ValidateOneClass         = Message{"%s: the outcome column %s needs two classes, but the scored rows have only one: %s", "%s：结果列%s应有两个类别，但已评分的行中只有一个：%s"}
	ValidateManyClasses      = Message{"%s: the outcome column %s needs two classes, but has more: %s", "%s：结果列%s应有两个类别，但多于两个：%s"}
	ValidateUnknownBad       = Message{"--bad %s is not a class of the outcome column %s, which has %s", "--bad %s不是结果列%s的类别；该列有%s"}
	ValidateClass            = Message{"%s (%s, first at row %d)", "%s（%s，首见于第 %d 行）"}
	ValidateOtherClasses     = Message{"others", "其他"}
)

// The summary of a validation.
var (
	ValidateTitle         = Message{"Validation of %s", "%s 的验证"}
	ValidateOverview      = Message{"Overview", "概览"}
	ValidateGini          = Message{"Gini", "基尼系数"}
	ValidateStable        = Message{"%s (stable)", "%s（稳定）"}
	ValidateModerateShift = Message{"%s (moderate shift)", "%s（中度偏移）"}
	ValidateMajorShift    = Message{"%s (major shift)", "%s（显著偏移）"}
	ValidateData          = Message{"Data", "数据"}
	ValidateBaseline      = Message{"Baseline", "基准"}
	ValidatePopulation    = Message{"%[1]s of %[2]s", "%[2]s 中的 %[1]s"}
	ValidateBadRows       = Message{"%s, %s bad (%s)", "%s，坏样本 %s 个（%s）"}
	ValidateBadOutcome    = Message{"Bad outcome", "坏样本"}
	ValidateBadFromFlag   = Message{"%s = %s, as --bad says", "%s = %s，由 --bad 指定"}
	ValidateBadFromBase   = Message{"%s = %s, the class of the base's probability", "%s = %s，即知识库的概率所对应的类别"}
	ValidateBadFromRarity = Message{"%s = %s, the rarer class (--bad changes it)", "%s = %s，即较少的一类（可用 --bad 更改）"}
	ValidateBadFromTie    = Message{"%s = %s, of two equally common classes (--bad changes it)", "%s = %s，两类数量相同（可用 --bad 更改）"}
	ValidateScore         = Message{"Score", "评分"}
	ValidateHigherRiskier = Message{"higher is riskier", "越高风险越大"}
	ValidateLowerRiskier  = Message{"lower is riskier", "越低风险越大"}
	ValidateRiskiest      = Message{"%s is the risky end", "%s一端风险最大"}
	ValidateInferred      = Message{"%s (inferred from the outcomes)", "%s（由实际结果推断）"}
	ValidateNoSkill       = Message{"The score ranks these rows no better than chance. Check the bad outcome.", "该评分对这些行的排序能力不优于随机猜测。请检查坏样本的定义。"}
	ValidateOutOfRange    = Message{"The probability has values outside 0 to 1, so it isn't compared with the bad rate.", "概率的取值超出 0 到 1，因此未与坏样本率比较。"}
	ValidateExcluded      = Message{"Left out: %[1]s of the %[2]s of %[3]s", "%[3]s 共 %[2]s，其中 %[1]s 行未计入"}
	ValidateUnfamiliar    = Message{"Missing or unfamiliar values: %[1]s of the %[2]s of %[3]s", "%[3]s 共 %[2]s，其中 %[1]s 行含缺失值或陌生取值"}
	ValidateColumns       = Message{"Check the columns of %s", "请检查 %s 的列"}
	ValidateInapplicable  = Message{"The score doesn't apply", "评分不适用"}
	ValidateUnlabeled     = Message{"No outcome", "没有实际结果"}
	ValidateOtherReasons  = Message{"Undetermined or invalid for other reasons", "因其他原因无法确定或无效"}
)

// The charts and tables of a validation.
var (
	ValidateROC             = Message{"ROC curve", "ROC 曲线"}
	ValidateROCNote         = Message{"A bad row ranks as riskier than a good one in %s of pairs.", "任取一对好坏样本，坏样本被评为风险更高的概率为 %s。"}
	ValidateChance          = Message{"Chance", "随机"}
	ValidateGoodRejected    = Message{"Good rejected", "好样本拒绝率"}
	ValidateBadRejected     = Message{"Bad rejected", "坏样本拒绝率"}
	ValidateCalibration     = Message{"Calibration", "校准"}
	ValidateCalibrationNote = Message{"The predicted bad rate is %s overall, and the observed one is %s.", "总体预测坏样本率为 %s，实际为 %s。"}
	ValidateBadRateNote     = Message{"The score isn't a probability, so only the observed bad rates are shown.", "该评分不是概率，因此只显示实际坏样本率。"}
	ValidateRows            = Message{"Rows", "行数"}
	ValidatePredicted       = Message{"Predicted", "预测"}
	ValidateObserved        = Message{"Observed", "实际"}
	ValidateBand            = Message{"Bands", "分段"}
	ValidateIdeal           = Message{"Ideal", "理想"}
	ValidateBandAxis        = Message{"Band, safest first", "分段（风险由低到高）"}
	ValidateBadRate         = Message{"Bad rate", "坏样本率"}
	ValidateCutoffs         = Message{"Cut-offs", "阈值"}
	ValidateCutoff          = Message{"Cut-off", "阈值"}
	ValidateCutoffNote      = Message{"A cut-off approves its score and all safer ones. Recall is the share of bad rows that it rejects.", "每个阈值通过该评分及风险更低的行。召回率是被拒绝的坏样本占比。"}
	ValidateApproved        = Message{"Approved", "通过率"}
	ValidateRecall          = Message{"Recall", "召回率"}
	ValidateStability       = Message{"Stability", "稳定性"}
	ValidateStabilityNote   = Message{"PSI is %s. Below 0.1 is stable, and from 0.25 is a major shift.", "PSI 为 %s。低于 0.1 为稳定，达到 0.25 为显著偏移。"}
	ValidateContribution    = Message{"PSI", "PSI 分量"}
	ValidateActual          = Message{"Actual", "当前"}
	ValidateShare           = Message{"Share", "占比"}
)
