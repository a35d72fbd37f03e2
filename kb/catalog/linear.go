package catalog

// The methods that prove an optimum.
var (
	MethodAuto   = Message{"automatic choice", "自动选择"}
	MethodLinear = Message{"linear and integer programming", "线性与整数规划"}
	MethodHighs  = Message{"HiGHS", "HiGHS 求解器"}

	MetricBound   = Message{"bound", "界"}
	StopProved    = Message{"done: proved", "完成：已证明"}
	EvalUnbounded = Message{"the objective of %s has no limit", "%s的目标值无界"}
)

// Why a problem is not linear.
var (
	NotLinearTerm        = Message{"%s is not linear in the varied facts", "%s不是决策变量的线性函数"}
	NotLinearStrict      = Message{"%s is a strict inequality of real numbers, so write <= or >=", "%s是实数的严格不等式，请改写为 <= 或 >="}
	NotLinearCondition   = Message{"%s switches on a term that has no limit, so give its facts a min and a max", "%s所控制的项没有界限，请为其中的事实设置 min 和 max"}
	NotLinearPermutation = Message{"it arranges a list", "该问题要确定排列顺序"}
	NotLinearKeep        = Message{"it keeps several solutions", "该问题要保留多个解"}
	NotLinearError       = Message{"%s has no value, whatever is chosen", "无论如何取值，%s都无法求值"}
	NotLinearEmpty       = Message{"%s has no possible value", "%s没有可取的值"}
	AtPosition           = Message{"%s: %s", "%s：%s"}
	TermInFact           = Message{"%s in %s", "%[2]s中的%[1]s"}
	CannotSolveLinear    = Message{"%s can't be solved as a linear programme: %s", "%s无法按线性规划求解：%s"}
	NotSolvedAsLinear    = Message{"Not solved as a linear programme: %s", "未按线性规划求解：%s"}
	NeedsRange           = Message{`%s needs a "min" and a "max" to be varied by %s`, `用%[2]s求解时，%[1]s须有 "min" 和 "max"`}
	NeedsRangeNotLinear  = Message{`%s needs a "min" and a "max", because %s is not linear: %s`, `%s须有 "min" 和 "max"，因为%s不是线性问题：%s`}
	ZeroDivisor          = Message{`the best solution of %s makes a divisor zero in %s; add a constraint that keeps the divisor above 0`, `%s的最优解使%s中的除数为零；请添加使除数大于 0 的约束`}
)

// The result of a linear program.
var (
	LinearOptimal    = Message{"%s: optimal, as proved by %s", "%s：最优解，已由%s证明"}
	LinearFeasible   = Message{"%s: best found by %s in %s iterations, and not proved optimal", "%s：%s在%s次迭代内找到的最好解，未证明最优"}
	LinearInfeasible = Message{"%s: there is no feasible solution, as proved by %s", "%s：没有可行解，已由%s证明"}
	LinearUnbounded  = Message{"%s: unbounded, as the objective can improve without limit", "%s：无界，目标值可以无限改进"}
	LinearUnknown    = Message{"%s: no solution was found by %s in %s iterations", "%s：%s在%s次迭代内未找到可行解"}

	LinearGap    = Message{"No solution is better than %s, which is a gap of %s", "任何解都不会优于%s，差距为%s"}
	LinearBound  = Message{"No solution is better than %s", "任何解都不会优于%s"}
	SuggestHighs = Message{"To go further, raise evaluations, or use --method highs", "如需继续求解，请调大 evaluations，或使用 --method highs"}

	ObjectiveBounds         = Message{"The min and max of the facts in the objective", "目标函数所含事实的 min 和 max"}
	ConstraintForItem       = Message{"%s, for %s", "%s（%s）"}
	AllConstraintsMet       = Message{"All %s constraints are met", "全部%s个约束均满足"}
	SolutionRounded         = Message{"The exact solution has fractions of thousands of digits. It was verified to 40 digits, and is rounded to 15.", "精确解含有数千位的分数，已验证到 40 位，并舍入为 15 位有效数字。"}
	PriceOfMore             = Message{"%s more is worth %s%s: %s", "每增加%s，价值%s%s：%s"}
	PriceOfLess             = Message{"%s less is worth %s%s: %s", "每减少%s，价值%s%s：%s"}
	CostOfMore              = Message{"%s more costs %s%s: %s", "每增加%s，损失%s%s：%s"}
	CostOfLess              = Message{"%s less costs %s%s: %s", "每减少%s，损失%s%s：%s"}
	DomainDependsOnVariable = Message{`the "min", "max", "length" or "when" of %s depends on %s, which the same problem varies; state that condition in "such_that" instead`, `%s的 "min"、"max"、"length" 或 "when" 依赖于同一问题的决策变量%s；请把该条件写在 "such_that" 中`}
	PriceRangeUnknown       = Message{", for a change of unknown extent", "（适用范围未知）"}
	PriceRange              = Message{", for a change of up to %s", "（变动不超过%s时）"}
	MorePrices              = Message{"%s more constraints have a shadow price, which solve --json lists", "另有%s个约束有影子价格，可用 solve --json 列出"}

	ConflictMinimal        = Message{"These %s constraints conflict, and without any one of them the rest can be met", "以下%s个约束互相冲突，去掉其中任何一个，其余即可满足"}
	ConflictingConstraints = Message{"%s; these can't be met together: %s", "%s；以下约束无法同时满足：%s"}
	ConflictLarge          = Message{"These %s constraints conflict", "以下%s个约束互相冲突"}
	ConflictSingle         = Message{"This constraint can't be met within the min and max of the varied facts", "在决策变量的 min 和 max 范围内，无法满足以下约束"}
	ConflictBounds         = Message{"A varied fact has no possible value between its min and max", "有决策变量在 min 与 max 之间没有可取的值"}
	RayDirection           = Message{"No constraint stops this change from being repeated: %s", "以下变动可以无限重复，不受任何约束：%s"}

	VariableAtMax = Message{"%s is at its max of %s, so the result rests on that limit", "%s已达到其上限 max（%s），结果取决于该上限"}
	MoreAtMax     = Message{"%s more varied facts are at their max", "另有%s个决策变量达到上限"}
)

// The live screen of a linear program.
var (
	LiveIterations    = Message{"%s iterations", "迭代 %s 次"}
	PaneProgram       = Message{"The programme", "规划模型"}
	FieldColumns      = Message{"Variables", "变量"}
	FieldIntegers     = Message{"Integer variables", "整数变量"}
	FieldRows         = Message{"Constraints", "约束"}
	FieldNodes        = Message{"Nodes", "分支节点"}
	FieldGap          = Message{"Gap", "差距"}
	CaptionLinearIdle = Message{"No bound is known yet. The dual simplex method first finds one, and then tightens it with each pivot.", "尚无目标值的界。对偶单纯形法先求出一个界，再通过每次换基收紧它。"}
	CaptionLinearOpen = Message{"No solution can be better than %s. None has been found yet.", "任何解都不会优于%s。目前尚未找到可行解。"}
	CaptionLinearGap  = Message{"The best solution so far is %s, and none can be better than %s. The optimum is proved when the two meet.", "目前的最好解为%s，任何解都不会优于%s。两者相等时即证明最优。"}
	CaptionLinearDone = Message{"The best solution, %s, meets the bound, and has been checked in exact arithmetic.", "最好解%s已与界相等，并已通过精确算术验证。"}
	CaptionInfeasible = Message{"The constraints can't all be met.", "约束无法同时满足。"}
	CaptionUnbounded  = Message{"The objective can improve without limit.", "目标值可以无限改进。"}
)
