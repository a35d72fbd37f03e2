package catalog

// Messages of the live screen of a layered network. Format them with i18n.Printer.SprintfSpaced.
var (
	NetworkPane         = Message{"Network", "网络"}
	NetworkFormulasPane = Message{"Formulas", "算式"}
	NetworkBoundaryPane = Message{"Boundary", "决策边界"}
	NetworkFitPane      = Message{"Fit", "拟合曲线"}

	NetworkForwardPhase = Message{"forward", "前向传播"}
	NetworkErrorPhase   = Message{"error", "误差"}
	NetworkUpdatePhase  = Message{"update", "更新权值"}

	NetworkInitialCaption = Message{"The %s network has its initial weights, and has not yet seen a sample.", "%s网络处于初始权值，尚未学习任何样本。"}
	NetworkEpochCaption   = Message{"The %s network after %s samples. An epoch presents every training row once.", "%s网络已学习%s个样本。每一轮把全部训练样本各学习一次。"}
	NetworkFinalCaption   = Message{"Training has ended. The %s network keeps the weights of its best epoch, number %s.", "训练结束。%s网络保留最佳一轮（第%s轮）的权值。"}
	NetworkForwardCaption = Message{"Sample %s, with the target %s, passes from the inputs to the output: %s", "第%s个样本（目标值为%s）由输入层传到输出层：%s"}
	NetworkErrorCaption   = Message{"The output's error is %s, and it passes back along the weights.", "输出单元的误差为%s，再沿权值反向传播。"}
	NetworkOutputCaption  = Message{"The error compares the target with the output: %s", "误差由目标值与输出之差得出：%s"}
	NetworkUpdateCaption  = Message{"The weights move to reduce the error. The largest change: %s", "权值朝减小误差的方向调整。变化最大的是：%s"}
	NetworkNoChange       = Message{"Every update is 0, so the weights stay as they are.", "各项调整量均为 0，权值保持不变。"}

	NetworkAdamNote  = Message{"Adam: m and v are moving averages of Σδ×O and its square, and d is the decay.", "Adam：m 和 v 是 Σδ×O 及其平方的滑动平均，d 是衰减因子。"}
	NetworkBatchNote = Message{"g is the mean of δj×Oi over the batch's %s samples.", "g 是同一批%s个样本的 δj×Oi 的平均值。"}
	NetworkIdleNote  = Message{"Step to see a sample's forward pass, errors and update.", "单步运行可查看一个样本的前向传播、误差和权值更新。"}

	NetworkPositive     = Message{"positive", "正权"}
	NetworkNegative     = Message{"negative", "负权"}
	NetworkBiasLegend   = Message{"θ bias", "θ 偏置"}
	NetworkSample       = Message{"sample", "当前样本"}
	NetworkLine         = Message{"line", "分界线"}
	NetworkPreviousLine = Message{"previous", "更新前"}
	NetworkPrediction   = Message{"prediction", "预测值"}
	NetworkTrainingRows = Message{"training rows", "训练样本"}
)
