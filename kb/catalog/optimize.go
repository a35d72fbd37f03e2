package catalog

// Messages that explain an optimization. Format them with i18n.Printer.SprintfSpaced.
var (
	ChosenBy             = Message{"%s, chosen by solving %s", "%s，由求解%s得出"}
	OrderedBy            = Message{"%s, in the order chosen by solving %s", "%s，其顺序由求解%s得出"}
	BestFound            = Message{"%s: best found by %s (seed %s, %s evaluations)", "%s：%s找到的最好解（种子 %s，评估%s次）"}
	Optimal              = Message{"%s: optimal, as every candidate was tried (%s in all)", "%s：最优解，已试遍全部%s个候选解"}
	NoFeasibleFound      = Message{"%s: no feasible solution was found by %s (seed %s, %s evaluations)", "%s：%s未找到可行解（种子 %s，评估%s次）"}
	ProblemInfeasible    = Message{"%s: there is no feasible solution, as every candidate was tried (%s in all)", "%s：没有可行解，已试遍全部%s个候选解"}
	NotYetSolved         = Message{"%s has not been solved yet", "%s尚未求解"}
	Objective            = Message{"Objective", "目标值"}
	Maximized            = Message{"Maximised: %s", "最大化：%s"}
	Minimized            = Message{"Minimised: %s", "最小化：%s"}
	ConstraintMet        = Message{"Met: %s", "满足：%s"}
	MetWithSlack         = Message{"Met, with %s to spare: %s", "满足，尚有余量%s：%s"}
	MetWithinTolerance   = Message{"Met, to within a millionth: %s", "满足，误差在百万分之一以内：%s"}
	MetAtLimit           = Message{"Met, with nothing to spare: %s", "满足，已无余量：%s"}
	ConstraintViolated   = Message{"The nearest candidate fails: %s", "最接近的候选解不满足：%s"}
	ConstraintViolatedBy = Message{"The nearest candidate fails by %s: %s", "最接近的候选解仍差%s：%s"}
	ViolatedConstraints  = Message{"%s; not met: %s", "%s；未满足：%s"}
)
