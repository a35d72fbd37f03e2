package catalog

// The live screens of Hopfield networks and BAM.
var (
	MemoryStorePhase    = Message{"Store", "存储"}
	MemoryCorruptPhase  = Message{"Add noise", "加噪"}
	MemorySweepPhase    = Message{"Sweep", "异步更新"}
	MemoryForwardPhase  = Message{"Forward", "正向联想"}
	MemoryBackwardPhase = Message{"Backward", "反向联想"}
	MemoryRecallPane    = Message{"Recall", "回想"}
	MemoryEnergyPane    = Message{"Energy", "能量"}
	MemoryWeightsPane   = Message{"Weights", "权值"}
	MemoryOverlapPane   = Message{"Overlap", "重叠度"}
	MemoryDistancePane  = Message{"Distance²", "距离²"}
	MemoryStored        = Message{"stored", "存储模式"}
	MemoryCue           = Message{"cue", "含噪输入"}
	MemoryMetrics       = Message{"%s at the stored pattern", "存储模式处：%s"}
	MemoryNoWeights     = Message{"Each step adds the weights of one label.", "每一步加入一个标签的权值。"}
	MemoryNext          = Message{"to store", "待存储"}
	MemoryNoEnergy      = Message{"The energy of each recall is drawn here.", "此处显示每次回想的能量。"}
	MemoryRecalled      = Message{"recall", "回想结果"}
	MemoryWrongCount    = Message{"%d wrong", "错 %d 个"}
	MemoryWrongLegend   = Message{"differs from the stored pattern", "与存储模式不同"}
	MemorySweepAxis     = Message{"sweep", "更新遍数"}
	MemoryPassAxis      = Message{"pass", "联想次数"}
	MatrixExcerpt       = Message{"first %d×%d of %d×%d", "前 %d×%d，共 %d×%d"}

	MemoryStart = Message{
		"No pattern is stored yet (%d to store). Each step stores one, flips some of its units, and recalls it from that cue.",
		"尚未存储模式（共 %d 个）。每一步存储一个模式，翻转其中部分单元，再由这个含噪输入回想。",
	}
	HopfieldStored = Message{
		"Stored %s (%d of %d) by the projection rule: W += r·rᵀ / |r|², where r = x − Wx is the part of it that is new, and |r|² = %s.",
		"按投影规则存储%s（第 %d 个，共 %d 个）：W += r·rᵀ / |r|²，其中 r = x − Wx 是该模式新增的分量，|r|² = %s。",
	}
	HopfieldSpanned = Message{
		"%s (%d of %d) is a combination of the earlier patterns: Wx = x already, so the weights do not change.",
		"%s（第 %d 个，共 %d 个）是已存模式的线性组合：已有 Wx = x，权值不变。",
	}
	BAMStored = Message{
		"Stored %s (%d of %d): the weights of its label unit are the mean of its rows (%d), with +1 for on and −1 for off.",
		"存储%s（第 %d 个，共 %d 个）：其标签单元的权值取该类各行（%d 行）的均值，开为 +1，关为 −1。",
	}
	MemoryCorrupted = Message{
		"The cue is the pattern with %d of its %d units flipped at random. Its energy is %s.",
		"随机翻转 %d 个单元（共 %d 个），作为含噪输入。其能量为 %s。",
	}
	HopfieldSwept = Message{
		"Sweep %d: each unit in turn becomes Σ w·s + 0.3 (cue − s), kept within ±1. The energy goes from %s to %s. Wrong units: %d.",
		"第 %d 遍：各单元依次取 Σ w·s + 0.3 (输入 − s)，限制在 ±1 之内。能量由 %s 变为 %s。错误单元 %d 个。",
	}
	BAMForward = Message{
		"Pattern to label: the weights of %s are nearest to the cue (d² = %s), so that label wins. The energy goes from %s to %s.",
		"由模式到标签：%s的权值离输入最近（d² = %s），该标签获胜。能量由 %s 变为 %s。",
	}
	HopfieldSettled = Message{"Stable at sweep %d, with energy %s → %s. %s", "第 %d 遍达到稳定，能量 %s → %s。%s"}
	HopfieldStopped = Message{"Stopped at sweep %d, with energy %s → %s. %s", "第 %d 遍后停止，能量 %s → %s。%s"}
	BAMBackward     = Message{"Label to pattern, with energy %s → %s. %s", "由标签到模式，能量 %s → %s。%s"}
	RecallCorrect   = Message{"%s is recalled correctly.", "正确回想出%s。"}
	RecallWrong     = Message{"The recall is wrong: it gives %s, not %s.", "回想错误：得到的是%s，而不是%s。"}
	RecallSpurious  = Message{"The state is spurious: it equals no stored pattern, and is read as the nearest, %s.", "这是伪状态，并非存储模式；按最接近的%s输出。"}
)

// The live screen of a Boltzmann machine.
var (
	BoltzmannClampedPhase    = Message{"Clamped", "钳制"}
	BoltzmannFreePhase       = Message{"Free", "自由运行"}
	BoltzmannUpdatePhase     = Message{"Update", "更新"}
	BoltzmannUnitsPane       = Message{"Units", "单元"}
	BoltzmannTemperaturePane = Message{"Temperature", "温度"}
	BoltzmannImagePane       = Message{"Reconstruction", "重构"}
	BoltzmannHidden          = Message{"hidden units", "隐单元"}
	BoltzmannClampedVisible  = Message{"visible units, clamped to row %d", "可见单元，钳制为第 %d 行"}
	BoltzmannFreeVisible     = Message{"visible units, sampled", "可见单元（采样）"}
	BoltzmannVisible         = Message{"visible units", "可见单元"}
	BoltzmannRow             = Message{"row %d", "第 %d 行"}
	BoltzmannSampled         = Message{"sampled", "采样结果"}
	BoltzmannWrongLegend     = Message{"differs from the row", "与该行不同"}
	BoltzmannProbability     = Message{"p(on) at T = 1", "p(开)，T = 1"}
	BoltzmannNetInput        = Message{"net input", "净输入"}
	UnitLegend               = Message{"● on ○ off ▅ p(on)  weights: ⠒⠒ + ⠂⠂ −", "● 开 ○ 关 ▅ p(开)  权值：⠒⠒ + ⠂⠂ −"}

	BoltzmannStart = Message{
		"The weights start small and random. A unit turns on with probability 1 / (1 + exp(−net / T)), where the temperature T stays at 1.",
		"权值初始为较小的随机数。单元开启的概率为 1 / (1 + exp(−净输入 / T))，温度 T 恒为 1。",
	}
	BoltzmannClamped = Message{
		"The visible units v are clamped to row %d. Each hidden unit turns on with p = 1 / (1 + exp(−net / T)), T = 1: %d of %d are on.",
		"可见单元 v 钳制为第 %d 行。各隐单元以概率 p = 1 / (1 + exp(−净输入 / T)) 开启，T = 1：开启 %d 个，共 %d 个。",
	}
	BoltzmannReconstructed = Message{
		"The visible units are released, and sampled from the hidden ones. This reconstruction v′ differs from row %d in %d of %d units.",
		"解除钳制，由隐单元采样可见单元。重构 v′ 与第 %d 行有 %d 个单元不同（共 %d 个）。",
	}
	BoltzmannResponded = Message{
		"The hidden units respond to v′ with probabilities p′, which are not sampled. Their mean is %.2f, against %.2f when clamped.",
		"隐单元对 v′ 的响应为概率 p′，不再采样。其均值为 %.2f，钳制时为 %.2f。",
	}
	BoltzmannUpdated = Message{
		"Δw = rate (p·v − p′·v′ − %g w). Hidden %d to %s: %.3g × (%.3f × %.3g − %.3f × %.3g − %g × %.2f) = %+.4f",
		"Δw = 学习率 (p·v − p′·v′ − %g w)。隐单元 %d 到 %s：%.3g × (%.3f × %.3g − %.3f × %.3g − %g × %.2f) = %+.4f",
	}
	BoltzmannEpoch = Message{
		"Epoch %d ended at rate %.3g and temperature T = 1. Its last sample, row %d, was reconstructed with %d of %d units different.",
		"第 %d 轮结束，学习率 %.3g，温度 T = 1。最后一个样本是第 %d 行，重构后有 %d 个单元不同（共 %d 个）。",
	}
)

// The live screens of ART and competitive learning.
var (
	ClusterCompetePhase   = Message{"Compete", "竞争"}
	ClusterVigilancePhase = Message{"Vigilance", "警戒测试"}
	ClusterLearnPhase     = Message{"Learn", "学习"}
	ClusterMapPane        = Message{"Map", "分布"}
	ClusterCentre         = Message{"centre", "中心"}
	ClusterRow            = Message{"row %d", "第 %d 行"}
	ClusterAxisOfMany     = Message{"%s (2 of %d dimensions)", "%s（%d 维中的 2 维）"}
	ClusterWinner         = Message{"winner", "获胜"}
	ARTReset              = Message{"reset", "重置"}
	ARTResonance          = Message{"resonance", "共振"}
	ARTTableHeading       = Message{"   choice match", "   选择值 匹配度"}

	CompetitiveStart = Message{
		"The centres (%d) start on rows that lie far apart. Distances use every input, scaled from 0 to 1.",
		"各中心（%d 个）从彼此相距较远的行出发。距离按全部输入计算，各输入缩放到 0 至 1。",
	}
	CompetitiveWon = Message{
		"Centre %d is nearest to row %d, at a squared distance of %.4f over all the scaled inputs, so it wins.",
		"中心 %d 离第 %d 行最近（按缩放后的全部输入，距离平方为 %.4f），因此获胜。",
	}
	CompetitiveMoved = Message{
		"Only the winner, centre %d, moves: w += rate (x − w). For %s: %.4g + %.3g × (%.4g − %.4g) = %.4g",
		"只有获胜的中心 %d 移动：w += 学习率 (x − w)。%s：%.4g + %.3g × (%.4g − %.4g) = %.4g",
	}
	CompetitiveUnmoved = Message{
		"Only the winner, centre %d, moves: w += %.3g (x − w), for each input that the row has.",
		"只有获胜的中心 %d 移动：对该行已知的各输入，w += %.3g (x − w)。",
	}
	CompetitiveEpoch = Message{
		"In epoch %d, each of the %s rows pulled its nearest centre %.3g of the way towards it. That rate falls every epoch.",
		"第 %d 轮：%s 行各把最近的中心向自己拉近，比例为 %.3g。该学习率逐轮下降。",
	}
	ARTStart = Message{
		"The first row is category 1. Each category is a box, which takes a row only if their match is at least the vigilance ρ = %g.",
		"第一行构成类别 1。每个类别是一个超矩形，匹配度不低于警戒参数 ρ = %g 时才接纳新行。",
	}
	ARTChosen = Message{
		"Row %d activates category %d most, so that is tested first: choice = |x∧w| / (α + |w|) = %.3f / (%g + %.3f) = %.3f",
		"第 %d 行对类别 %d 的激活最强，先测试它：选择值 = |x∧w| / (α + |w|) = %.3f / (%g + %.3f) = %.3f",
	}
	ARTPassed = Message{
		"Category %d: match = |x∧w| / |x| = %.3f / %g = %.3f ≥ ρ = %g, so it resonates.",
		"类别 %d：匹配度 = |x∧w| / |x| = %.3f / %g = %.3f ≥ ρ = %g，发生共振。",
	}
	ARTFailed = Message{
		"Category %d: match = |x∧w| / |x| = %.3f / %g = %.3f < ρ = %g, so it is reset.",
		"类别 %d：匹配度 = |x∧w| / |x| = %.3f / %g = %.3f < ρ = %g，予以重置。",
	}
	ARTSkipped   = Message{"%d more were reset. %s", "另有 %d 个被重置。%s"}
	ARTExpanded  = Message{"Category %d learns, w = x∧w: its box grows just enough to contain row %d.", "类别 %d 学习，w = x∧w：其超矩形扩大到恰好包含第 %d 行。"}
	ARTUnchanged = Message{"The box of category %d already contains row %d, so w = x∧w changes nothing.", "类别 %d 的超矩形已包含第 %d 行，w = x∧w 不变。"}
	ARTAdded     = Message{"Every category was reset, so category %d is created from row %d.", "所有类别都被重置，于是新建类别 %d，其中只有第 %d 行。"}
	ARTFull      = Message{"No category can be added, so the best match, %d, takes row %d unchanged.", "类别数已达上限，匹配度最高的类别 %d 接纳第 %d 行，权值不变。"}
	ARTRemoved   = Message{"%s The epoch ends: %d empty removed, and the others renumbered.", "%s本轮结束：删除 %d 个空类别，其余重新编号。"}
	ARTEpoch     = Message{
		"Epoch %d tested each of the %s rows against the vigilance ρ = %g. Categories: %d. Training ends when no box grows.",
		"第 %d 轮用警戒参数测试了全部 %s 行（ρ = %g），现有 %d 个类别。超矩形不再扩大时训练结束。",
	}
)
