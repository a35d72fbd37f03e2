package catalog

// The live screen of a decision tree.
var (
	DecisionTreeTitle        = Message{"Tree", "决策树"}
	DecisionGainsTitle       = Message{"Gains", "各输入的增益"}
	DecisionSplitPhase       = Message{"split", "划分"}
	DecisionPrunePhase       = Message{"prune", "剪枝"}
	DecisionResultPhase      = Message{"result", "结果"}
	DecisionLegend           = Message{"Δ gain|→ prediction|× pruned", "Δ 增益|→ 预测|× 已剪枝"}
	DecisionCounts           = Message{"rows %s", "样本数 %s"}
	DecisionPasses           = Message{"true", "成立"}
	DecisionFails            = Message{"false", "不成立"}
	DecisionIsMissing        = Message{"%s is missing", "%s 缺失"}
	DecisionAdjusted         = Message{"* less the chance gain", "* 已扣除随机增益"}
	DecisionGini             = Message{"Gini impurity", "基尼不纯度"}
	DecisionVariance         = Message{"variance", "方差"}
	DecisionTotalGini        = Message{"rows × Gini", "样本数 × 基尼不纯度"}
	DecisionSquaredError     = Message{"squared error", "平方误差"}
	DecisionStart            = Message{"The tree is one leaf that holds all %s training rows. Its %s is %s.", "树只有一个叶节点，包含全部 %s 个训练样本，%s为 %s。"}
	DecisionSplit            = Message{"Split on %s. The gain in %s is %s − %d/%d × %s − %d/%d × %s = %s.", "按 %s 划分。%s的增益为 %s − %d/%d × %s − %d/%d × %s = %s。"}
	DecisionGrowing          = Message{"Leaves so far: %s. Pruning starts when this tree and those for cross-validation have stopped growing.", "目前有 %s 个叶节点。本树和交叉验证的各棵树都停止生长后开始剪枝。"}
	DecisionPruning          = Message{"Prune: cost = %s + leaves × penalty. One leaf costs %s + %s = %s, no more than this subtree's %s + %d × %s = %s.", "剪枝：代价 = %s + 叶数 × 惩罚。单个叶节点的代价 %s + %s = %s，不高于该子树的 %s + %d × %s = %s。"}
	DecisionPruned           = Message{"Pruning keeps %s of %s leaves. Cross-validation chose the penalty: each leaf must save more than %s %s.", "剪枝后保留 %s 个叶节点（原有 %s 个）。交叉验证选定惩罚：每个叶节点须减少超过 %s %s。"}
	DecisionTotalGiniUnit    = Message{"in rows × Gini impurity", "（样本数 × 基尼不纯度）"}
	DecisionSquaredErrorUnit = Message{"in total squared error", "的总平方误差"}
	DecisionUnvalidated      = Message{"The tree keeps %s of %s leaves. There are too few rows to prune by cross-validation.", "保留 %s 个叶节点（原有 %s 个）。样本太少，无法用交叉验证剪枝。"}
)
