package catalog

// Messages of the live screen.
var (
	LiveRunning      = Message{"running", "运行中"}
	LivePaused       = Message{"paused", "已暂停"}
	LiveEarlier      = Message{"paused, at an earlier step", "已暂停，回看之前的步骤"}
	LiveProgress     = Message{"Progress", "进展曲线"}
	LiveOverviewTab  = Message{"Overview", "概览"}
	LiveMovesTab     = Message{"Moves", "步骤"}
	LiveSmoothed     = Message{"means of %s", "每 %s 步取平均"}
	LiveSlowed       = Message{"slowed to %s a second", "减速至每秒 %s 步"}
	LiveFailed       = Message{"failed", "运行失败"}
	LiveStopped      = Message{"Stopped early, with the best so far kept.", "已提前停止，保留目前的最好结果。"}
	LiveSeconds      = Message{"%.1f s", "%.1f 秒"}
	LiveRate         = Message{"%s/s", "每秒 %s"}
	LiveSettings     = Message{"Start again with these settings", "按以下设置重新运行"}
	LiveSaved        = Message{"The history is saved in %s", "运行记录已保存到 %s"}
	LiveStep         = Message{"step %s", "第 %s 步"}
	LiveModelMetrics = Message{"final model: %s", "最终模型：%s"}
	LiveNoCurve      = Message{"Curves begin after the first step.", "第一步完成后显示曲线。"}
	NotYetRun        = Message{"%s has not been run", "%s尚未运行"}

	KeyPause      = Message{"pause", "暂停"}
	KeyPlay       = Message{"run", "运行"}
	KeyStep       = Message{"step", "单步"}
	KeyStepBack   = Message{"step back", "回退"}
	KeyWholeStep  = Message{"whole step", "整步"}
	KeyNextCutoff = Message{"next cut-off", "下一次剪枝"}
	KeySpeed      = Message{"speed", "速度"}
	KeyKeepBest   = Message{"keep the best", "保留最好结果"}
	KeyContinue   = Message{"go on", "继续"}
	KeySettings   = Message{"settings", "设置"}
	KeyRestart    = Message{"start again", "重新运行"}
	KeyHistory    = Message{"save history", "保存运行记录"}
	KeyWatch      = Message{"watch it run", "观看运行过程"}
)

// Messages about an optimization in progress.
var (
	LiveGeneration  = Message{"generation %s", "第 %s 代"}
	LiveEvaluations = Message{"%s evaluations", "评估 %s 次"}
	LiveBest        = Message{"The best so far", "目前的最好解"}
	LiveNearest     = Message{"%s (not feasible)", "%s（不可行）"}
	NthSolution     = Message{"Solution %d", "第 %d 个解"}

	TraceTooWide = Message{"This network has too many weights to follow. Press r, and set fewer hidden units.", "权值太多，不便逐个观察。请按 r，把隐单元数设小一些。"}
)

// Reasons why a run stopped.
var (
	StopBudgetExhausted = Message{"done: the budget is spent", "完成：预算已用完"}
	StopTargetReached   = Message{"done: the target is met", "完成：已达到目标"}
	StopConverged       = Message{"done: no longer improving", "完成：不再改进"}
	StopPatternsStored  = Message{"done: every pattern is stored", "完成：模式已全部存储"}
	StopTreeGrown       = Message{"done: no leaf is left to split", "完成：已无可划分的叶节点"}
	StopEpochsCompleted = Message{"done: every epoch has run", "完成：各轮训练均已结束"}
	StopCompleted       = Message{"done: nothing is left to try", "完成：已全部试遍"}
)

// Names of the metrics of a run.
var (
	MetricBest         = Message{"best", "最好"}
	MetricFeasibleMean = Message{"feasible mean", "可行解平均"}
	MetricMean         = Message{"mean", "平均"}
	MetricDiversity    = Message{"diversity", "多样性"}
	MetricLoss         = Message{"loss", "损失"}
	MetricHeldOutLoss  = Message{"validation loss", "验证损失"}
	MetricAccuracy     = Message{"accuracy", "准确率"}
	MetricEnergy       = Message{"energy", "能量"}
	MetricFrontier     = Message{"frontier", "待扩展"}
	MetricMoves        = Message{"moves deep", "深度"}
	MetricClusters     = Message{"clusters", "类别数"}
)
