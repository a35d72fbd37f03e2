package catalog

// Display names of the settings of methods.
var (
	SettingMethod        = Message{"Method", "方法"}
	SettingSeed          = Message{"Random seed", "随机种子"}
	SettingEvaluations   = Message{"Budget", "计算预算"}
	SettingKeep          = Message{"Solutions kept", "保留解数"}
	SettingTarget        = Message{"Good enough", "目标值"}
	SettingStagnation    = Message{"Stagnation limit", "停滞代数"}
	SettingPopulation    = Message{"Population", "种群规模"}
	SettingSelection     = Message{"Selection", "选择方式"}
	SettingFitness       = Message{"Fitness", "适应度"}
	SettingCrossoverRate = Message{"Crossover rate", "交叉概率"}
	SettingMutationRate  = Message{"Mutation rate", "变异概率"}
	SettingElite         = Message{"Elite", "精英数"}
	SettingRestart       = Message{"Restart after", "重启代数"}
	SettingBits          = Message{"Bits to a number", "编码位数"}
	SettingDepth         = Message{"Depth", "深度"}
	SettingHeldOut       = Message{"Held out", "留出比例"}
	SettingBins          = Message{"Most bins", "分箱数上限"}
	SettingLeaves        = Message{"Most rules", "规则数上限"}
	SettingSupport       = Message{"Least support", "最小支持数"}
	SettingValidation    = Message{"Validation", "验证比例"}
	SettingScaling       = Message{"Scaling", "输入缩放"}
	SettingHidden        = Message{"Hidden units", "隐单元数"}
	SettingActivation    = Message{"Activation", "激活函数"}
	SettingLoss          = Message{"Loss", "损失函数"}
	SettingOptimizer     = Message{"Optimiser", "优化器"}
	SettingRate          = Message{"Learning rate", "学习率"}
	SettingDecay         = Message{"Weight decay", "权值衰减"}
	SettingBatch         = Message{"Batch size", "批大小"}
	SettingOrder         = Message{"Order of rows", "样本顺序"}
	SettingWeights       = Message{"First weights", "初始权值"}
	SettingBiases        = Message{"First biases", "初始偏置"}
	SettingEpochs        = Message{"Epochs", "训练轮数"}
	SettingPatience      = Message{"Patience", "等待轮数"}
	SettingMinChange     = Message{"Least change", "最小改变量"}
	SettingErrorRate     = Message{"Error rate", "错误率"}
	SettingVigilance     = Message{"Vigilance", "警戒参数"}
	SettingClusters      = Message{"Clusters", "类别数"}
)
