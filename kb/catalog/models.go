package catalog

// Messages about models. Format them with i18n.Printer.SprintfSpaced.
var (
	Predicted            = Message{"The prediction of %s", "%s的预测"}
	PredictedProbability = Message{"The chance of %s by %s", "结果为%s的概率（据%s）"}
	Recalled             = Message{"%s as recalled by %s", "%s（据%s回想）"}
	AttributionRaises    = Message{"%s: raises it by %s", "%s：使其升高%s"}
	AttributionLowers    = Message{"%s: lowers it by %s", "%s：使其降低%s"}
	AttributionFavors    = Message{"%s: counts for it, by %s", "%s：支持此结果，力度%s"}
	AttributionOpposes   = Message{"%s: counts against it, by %s", "%s：不利于此结果，力度%s"}
	ModelProbability     = Message{"The model gives this a chance of %s", "模型给出的概率为%s"}
	ModelError           = Message{"Typical error %s", "均方根误差%s"}
	SentenceSeparator    = Message{". ", "。"}
	OutsideRange         = Message{"Take care: %s is outside the range seen in training, %s to %s", "注意：%s超出了训练时见过的范围（%s至%s）"}
	UnseenCategory       = Message{"Take care: no training case had %s as %s", "注意：训练样本中没有%s为%s的情形"}
	ModelInputRequired   = Message{"The model can't do without %s, which every training case had, so any value of it counts as possible", "训练样本都有%s，模型不能缺少此项，因此它的每个取值都视为可能"}

	TrainedOnMany   = Message{"Learnt from %s cases.", "由%s个样本学得。"}
	TrainedOnOne    = Message{"Learnt from one case.", "由 1 个样本学得。"}
	HeldOutAccuracy = Message{"Right on %s of %s held-out cases; always guessing %s gets %s.", "留出样本上的准确率为%s（共%s个）；总猜%s则为%s。"}
	HeldOutError    = Message{"Typical error %s on %s held-out cases; always guessing the mean gives %s.", "留出样本上的均方根误差为%s（共%s个）；总猜平均值则为%s。"}
	NoneHeldOut     = Message{"None was held out, so its accuracy on new cases is unknown.", "没有留出样本，对新情形的准确率未知。"}
	ClusterCount    = Message{"They fall into %s groups.", "共分为%s组。"}
	SentencePair    = Message{"%s %s", "%s%s"}
)

// Messages about a training in progress.
var (
	LiveEpoch        = Message{"epoch %s", "第 %s 轮"}
	LiveSamples      = Message{"%s samples", "样本 %s 个"}
	ConfusionMatrix  = Message{"Right and wrong", "混淆矩阵"}
	OnTraining       = Message{"%s of %s training cases right", "正确 %s 个，训练样本共 %s 个"}
	OnTrainingSample = Message{"%s of %s sampled training cases right", "正确 %s 个，抽取的训练样本共 %s 个"}
	OnValidation     = Message{"%s of %s validation cases right", "正确 %s 个，验证样本共 %s 个"}
	Unpruned         = Message{"before pruning: %s", "剪枝前：%s"}
	Pruned           = Message{"Right and wrong, after pruning", "剪枝后的混淆矩阵"}
	HeldOutCases     = Message{"Held-out cases", "留出样本"}
	ConfusionAxes    = Message{"true class down, predicted across", "纵为实际类别，横为预测类别"}
	Groups           = Message{"Groups", "各组"}
	GroupCases       = Message{"Cases", "样本数"}
	Weights          = Message{"Units and weights", "单元与权值"}
	WeightAxes       = Message{"from \\ to", "自 \\ 至"}
	Bias             = Message{"bias", "偏置"}

	StepSample = Message{"Sample %s, with the target %s", "第%s个样本，目标值为%s"}
	StepBatch  = Message{"The weights change for all %s samples of its batch.", "权值按同一批的全部%s个样本更新。"}
	StepUnit   = Message{"Unit", "单元"}
	StepNet    = Message{"Net input", "净输入"}
	StepOutput = Message{"Output", "输出"}
	StepError  = Message{"Error", "误差"}
	StepWeight = Message{"Weight", "权值"}
	StepBefore = Message{"Before", "更新前"}
	StepChange = Message{"Change", "改变量"}
	StepAfter  = Message{"After", "更新后"}
	StepNone   = Message{"A small back-propagation network or perceptron shows each update here, as you step.", "单步运行时，小型反向传播网络或感知机的每次更新会显示在这里。"}
)
