package catalog

// The settings and metrics of simulated annealing.
var (
	SettingTemperature  = Message{"Initial temperature", "初始温度"}
	SettingCooling      = Message{"Cooling factor", "降温系数"}
	DescribeTemperature = Message{"annealing's initial temperature, in the objective's unit; auto estimates it", "模拟退火的初始温度，单位与目标函数相同；auto 为自动估计"}
	DescribeCooling     = Message{"factor on the temperature after every 32 moves; auto fits the budget", "每移动 32 次后温度所乘的系数；auto 为按评估次数自动确定"}
	MetricTemperature   = Message{"temperature", "温度"}
	MetricAcceptance    = Message{"acceptance", "接受率"}
)

// The phases and captions of simulated annealing and hill climbing.
var (
	PhaseStartPoint = Message{"Start", "初始解"}
	PhasePropose    = Message{"Propose", "产生新解"}
	PhaseDecide     = Message{"Accept or reject", "接受或拒绝"}

	MoveStart         = Message{"Search %s starts at a random point: %s. %s.", "第%s路搜索从随机点出发：%s。%s。"}
	MoveRestart       = Message{"Search %s has stalled, so it restarts at a random point: %s. %s.", "第%s路搜索已停滞，从随机点重新出发：%s。%s。"}
	MoveProposal      = Message{"Move %s: %s. %s.", "第%s次移动：%s。%s。"}
	MoveWorse         = Message{"%s %s, worse by Δ = %s", "%s %s，变差 Δ = %s"}
	MoveBetter        = Message{"%s %s, better by %s", "%s %s，改进%s"}
	MoveTied          = Message{"%s stays at %s", "%s仍为%s"}
	MoveViolation     = Message{"Constraint violation %s", "约束违反量%s"}
	ScoreFeasible     = Message{"%s is %s", "%s为%s"}
	ScoreInfeasible   = Message{"It violates the constraints by %s", "约束违反量为%s"}
	ScoreNotEvaluated = Message{"Its objective has no value", "目标函数无法求值"}

	DecideAcceptedWorse = Message{"p = exp(−Δ/T) = exp(−%s/%s) = %s. The random draw u = %s is below p, so the move is accepted although it is worse.", "p = exp(−Δ/T) = exp(−%s/%s) = %s。随机数 u = %s 小于 p，新解虽差，仍被接受。"}
	DecideRejectedWorse = Message{"p = exp(−Δ/T) = exp(−%s/%s) = %s. The random draw u = %s is not below p, so the worse move is rejected.", "p = exp(−Δ/T) = exp(−%s/%s) = %s。随机数 u = %s 不小于 p，拒绝这个较差的新解。"}
	DecideFrozen        = Message{"The temperature is 0, so p = 0 and the worse move is rejected.", "温度为 0，故 p = 0，拒绝这个较差的新解。"}
	DecideClimbWorse    = Message{"Hill climbing never accepts a worse move, so the search stays where it is.", "爬山法从不接受较差的新解，搜索留在原处。"}
	DecideImproved      = Message{"A better move is always accepted, so the proposal becomes the current solution.", "更好的新解总被接受，成为当前解。"}
	DecideTied          = Message{"An equally good move is always accepted, so the proposal becomes the current solution.", "同样好的新解总被接受，成为当前解。"}
	DecideLessViolation = Message{"A move that violates the constraints less is always accepted, whatever its objective.", "约束违反量更小的新解总被接受，不论目标值如何。"}
	DecideMoreViolation = Message{"A move that violates the constraints more is always rejected, whatever its objective.", "约束违反量更大的新解总被拒绝，不论目标值如何。"}

	AnnealSummary = Message{"At T = %s, search %s accepted %s of its last %s moves: %s better, %s equal and %s worse.", "温度 T = %s 时，第%s路搜索接受了%s次移动（最近%s次中）：%s次更好，%s次持平，%s次更差。"}
	ClimbSummary  = Message{"Search %s accepted %s of its last %s moves: %s better and %s equal. Hill climbing rejects every worse move.", "第%s路搜索接受了%s次移动（最近%s次中）：%s次更好，%s次持平。爬山法拒绝一切较差的新解。"}
)

// The panes of simulated annealing and hill climbing.
var (
	PaneSearchPosition = Message{"Search %s of %s", "第%s路搜索（共%s路）"}
	PaneRecentMoves    = Message{"Recent moves", "最近的移动"}
	PaneMoveDecision   = Message{"Move %s", "第%s次移动"}
	PaneStartPoint     = Message{"Starting point", "初始解"}
	PaneSchedule       = Message{"Cooling schedule", "降温过程"}
	ScheduleUnknown    = Message{"The first worse moves will set T: it starts at their mean Δ.", "初始温度 T 将取最初几次较差移动的平均 Δ。"}
	AxisEvaluations    = Message{"evaluations", "评估次数"}
	AxisMove           = Message{"move", "移动"}

	LegendCurrent       = Message{"current", "当前解"}
	LegendProposal      = Message{"proposal", "新解"}
	LegendTrail         = Message{"trail", "轨迹"}
	LegendRejected      = Message{"rejected", "被拒绝"}
	LegendAcceptedWorse = Message{"by chance", "按概率接受"}
	LegendBestSolution  = Message{"best", "最好解"}

	ColumnViolation   = Message{"Violation", "约束违反量"}
	ColumnMoveChange  = Message{"Change", "变化"}
	ColumnMoveOutcome = Message{"Outcome", "结果"}

	OutcomeStarted       = Message{"start", "起点"}
	OutcomeImproved      = Message{"✓ better", "✓ 更好"}
	OutcomeTied          = Message{"✓ equal", "✓ 持平"}
	OutcomeByChance      = Message{"✓ worse", "✓ 较差"}
	OutcomeWorse         = Message{"✗ worse", "✗ 较差"}
	OutcomeLessViolation = Message{"✓ violation ↓", "✓ 违反减少"}
	OutcomeMoreViolation = Message{"✗ violation ↑", "✗ 违反增加"}
	OutcomeAccepted      = Message{"%s: accepted", "%s：接受"}
	OutcomeRejected      = Message{"%s: rejected", "%s：拒绝"}
	ZoneAccept           = Message{"accept", "接受"}
	ZoneReject           = Message{"reject", "拒绝"}
	AcceptanceRate       = Message{"%s of %s accepted (%s)", "已接受%s/%s（%s）"}

	ChangeSwap    = Message{"swap %s ↔ %s", "交换%s ↔ %s"}
	ChangeReverse = Message{"reverse %s … %s", "逆转%s … %s"}
	ChangeShift   = Message{"put %s at position %s", "把%s移到第%s位"}
	ChangeReorder = Message{"reorder as %s", "重排为%s"}
	ChangeNothing = Message{"no change", "没有变化"}
)

// The captions and panes of enumeration.
var (
	EnumerationStart    = Message{"Enumeration evaluates the candidates in turn (%s in all), and keeps the best feasible one.", "穷举法逐个评估候选解（共%s个），保留最好的可行解。"}
	EnumerationTrial    = Message{"Candidate %s of %s: %s. %s.", "第%s个候选解（共%s个）：%s。%s。"}
	EnumerationNewBest  = Message{"%s, the best so far", "%s，是目前的最好解"}
	EnumerationNotBest  = Message{"%s, and the best stays %s", "%s，最好值仍为%s"}
	EnumerationSummary  = Message{"Candidates tried: %s of %s. The best: %s. %s.", "已评估%s个候选解（共%s个）。最好的是：%s。%s。"}
	EnumerationNoResult = Message{"Candidates tried: %s of %s. None of them is feasible.", "已评估%s个候选解（共%s个），均不可行。"}
	PaneCandidates      = Message{"Candidates", "候选解"}
	PaneRecentTrials    = Message{"Recent candidates", "最近的候选解"}
	ColumnTrialValues   = Message{"Values", "取值"}
	AxisCandidate       = Message{"candidate", "候选解"}
	TrialFeasible       = Message{"feasible", "可行"}
	TrialInfeasible     = Message{"infeasible", "不可行"}
)
