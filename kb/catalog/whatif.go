package catalog

// Messages that explain an unmet target. Format them with i18n.Printer.SprintfSpaced.
var (
	WhyNotOthers       = Message{"%s: why not something else?", "%s为何不是其他结果？"}
	MayYetBe           = Message{"%s may yet be %s", "%s仍可能为%s"}
	CannotBe           = Message{"%s can't be %s", "%s不可能为%s"}
	OtherThan          = Message{"anything but %s", "%s以外的值"}
	OffBy              = Message{"%s: off by %s", "%s，相差%s"}
	OnTheLimit         = Message{"%s: exactly on the limit", "%s，恰在界限上"}
	OneDay             = Message{"1 day", "1 天"}
	ManyDays           = Message{"%s days", "%s 天"}
	AlsoShadowed       = Message{"Besides, an earlier rule gets there first", "此外，前面的规则已先成立"}
	RuleConditionFalse = Message{"%s would give %s, but doesn't hold", "%s可得出%s，但它不成立"}
	RuleMayHold        = Message{"%s gives %s, if it holds", "%s若成立，则得出%s"}
	RuleShadowed       = Message{"%s would give %s, but an earlier rule got there first", "%s可得出%s，但前面的规则已先成立"}
	ElseBlocked        = Message{"It is %s only if no rule holds", "仅当规则均不成立时才为%s"}
	RuleHolds          = Message{"%s holds, and gives %s", "%s成立，得出%s"}
	BranchGives        = Message{"Another branch of its formula gives %s", "其公式的另一分支可得出%s"}
	NoRuleGives        = Message{"No rule gives %s", "没有规则能得出%s"}
	AnyMustChange      = Message{"It would be enough for one of these to be otherwise", "以下任一项改变即可"}
	AllMustChange      = Message{"All of these would have to be otherwise", "以下各项须全部改变"}
)

// Messages about counterfactuals. Format them with i18n.Printer.SprintfSpaced.
var (
	CounterfactualTitle        = Message{"What would it take?", "怎样才能做到？"}
	CounterfactualHeading      = Message{"For %s to be %s", "要使%s为%s"}
	CounterfactualMet          = Message{"It already is.", "目前已是如此。"}
	CounterfactualImpossible   = Message{"No change to the answers can do it, among those that the base allows.", "在知识库允许的范围内，任何修改都无法做到。"}
	CounterfactualNotFound     = Message{"No change was found, though there may be one.", "未找到可行的修改，但不排除存在。"}
	CounterfactualNeedsAnswers = Message{"That is still open. First answer %s.", "此事尚无定论，请先回答%s。"}
	CounterfactualPrompt       = Message{"Type what you want, such as %s", "请输入想要的结果，如 %s"}
	CounterfactualSyntax       = Message{"name = value", "名称 = 取值"}
	EditIncrease               = Message{"raise %s from %s to %s", "将%s从%s提高到%s"}
	EditDecrease               = Message{"cut %s from %s to %s", "将%s从%s降到%s"}
	EditChange                 = Message{"change %s from %s to %s", "将%s从%s改为%s"}
	EditSet                    = Message{"set %s to %s", "将%s定为%s"}
	EditNext                   = Message{"%s, %s", "%s，%s"}
	EditLast                   = Message{"%s, and %s", "%s，并%s"}
)

// Messages of the What if view.
var (
	ScenarioNoSweep     = Message{"This answer's effect can't be drawn in advance.", "无法预先画出此项的影响。"}
	ScenarioNeedsRun    = Message{"Press s to keep the change and run it again.", "按 s 保留修改并重新运行。"}
	ViewWhatIf          = Message{"What if", "假设分析"}
	ScenarioPrevious    = Message{"was %s", "原为%s"}
	ScenarioSweepTitle  = Message{"%s, as %s changes", "%s随%s的变化"}
	ScenarioCurrent     = Message{"now", "当前"}
	ScenarioBreakpoint  = Message{"%s flips", "%s改变处"}
	ScenarioAny         = Message{"any", "任意值"}
	ScenarioUncommitted = Message{"A trial: the case is unchanged until you keep it.", "仅为试算：保留之前不影响原案例。"}
	ScenarioHint        = Message{"Change any answer. The case stays as it is.", "可随意改动回答，不影响原案例。"}
	KeyStepAnswer       = Message{"nudge", "微调"}
	KeyStepAnswerLarge  = Message{"nudge ten times as far", "十倍步长微调"}
	KeyType             = Message{"type", "输入"}
	KeyUndoAll          = Message{"undo all", "全部撤销"}
	KeyCommitScenario   = Message{"keep", "保留"}
	KeyCounterfactual   = Message{"what would it take", "怎样才能"}
	KeyTry              = Message{"try it", "试算"}
	KeyNextTarget       = Message{"another result", "换个结果"}
	KeyTypeTarget       = Message{"type a target", "输入目标"}
)
