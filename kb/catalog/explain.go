package catalog

// Messages of explanations. Format them with i18n.Printer.SprintfSpaced.
var (
	FactIs        = Message{"%s is %s", "%s为%s"}
	IsYesNo       = Message{"%s: %s", "%s：%s"}
	FactIsNot     = Message{"%s is %s, not %s", "%s为%s，而非%s"}
	FactUndecided = Message{"%s is undecided: %s", "%s尚未确定：%s"}
	IsUnknown     = Message{"%s is not known", "%s未知"}
	DoesNotApply  = Message{"%s doesn't apply", "%s不适用"}
	HasFailed     = Message{"%s can't be worked out: %s", "%s无法算出：%s"}
	IsAmong       = Message{"%s is in %s", "%s在%s之中"}
	IsNotAmong    = Message{"%s is not in %s", "%s不在%s之中"}
	WasGiven      = Message{"%s was given", "%s已给出"}
	WasNotGiven   = Message{"%s was not given", "%s未给出"}

	AsAnswered      = Message{"%s, as answered", "%s（据回答）"}
	AsOverridden    = Message{"%s, by an override", "%s（强制取值）"}
	ByDefault       = Message{"%s, by default", "%s（默认值）"}
	NotAnswered     = Message{"%s has not been answered", "%s尚未回答"}
	AnsweredUnknown = Message{"%s is not known: no answer could be given", "%s未知：无法给出回答"}
	InCondition     = Message{"%s, in the condition %s", "%s（条件：%s）"}
	BecauseReason   = Message{"%s, because %s", "%s，因为%s"}
	SinceReason     = Message{"%s, as %s", "%s，因%s"}
	BothConditions  = Message{"%s and %s", "%s，且%s"}
	RuleFails       = Message{"its one rule doesn't hold", "其唯一的规则不成立"}
	RulesFail       = Message{"none of its %s rules holds", "其%s条规则均不成立"}
	RulesSum        = Message{"%s, the sum of the rules that hold", "%s，即成立的各条规则之和"}
	RulesLeast      = Message{"%s, the least that the rules give", "%s，即各条规则所得的最小值"}
	RulesMost       = Message{"%s, the most that the rules give", "%s，即各条规则所得的最大值"}
	Outranked       = Message{"Outranked: %s", "未采用：%s"}
	NotCompared     = Message{"%s (so %s is false)", "%s（故%s不成立）"}
	RulesAll        = Message{"%s, from all the rules that hold", "%s，来自所有成立的规则"}
	RulesAgree      = Message{"%s, whichever way the unknowns turn out", "%s，无论未知项取何值"}
	EarlierFails    = Message{"An earlier rule doesn't hold", "前面的一条规则不成立"}
	EarlierFail     = Message{"%s earlier rules don't hold", "前面的%s条规则不成立"}
	OtherFails      = Message{"One other rule doesn't hold", "另有一条规则不成立"}
	OthersFail      = Message{"%s other rules don't hold", "另有%s条规则不成立"}
	WouldGive       = Message{"Not %s, because %s", "不是%s，因为%s"}
	MayGive         = Message{"Perhaps %s, if %s", "可能为%s，条件是%s"}
	Otherwise       = Message{"If no rule holds: %s", "若规则均不成立：%s"}
	RuleEvalFailed  = Message{"%s can't be judged: %s", "%s无法判断：%s"}
	VariantApplies  = Message{"This applies to %s, because %s", "%s适用此规定，因为%s"}
	InEveryCase     = Message{"%s, but in every case %s", "%s，但无论如何都有%s"}
	InNoCase        = Message{"%s, but it can't be that %s", "%s，但不可能有%s"}
	DoesNotHold     = Message{"%s doesn't hold: %s", "%s不成立：%s"}
	InRule          = Message{"rule %s", "规则 %s"}
	InRow           = Message{"%s, row %s", "%s第%s行"}
	ListItem        = Message{"Item %s", "第%s项"}
	MoreItems       = Message{"… and %s more", "……另有%s项"}
	SeeAbove        = Message{"%s (see above)", "%s（见上）"}
	Truncated       = Message{"… the explanation goes on, but is cut short here", "……解释过长，此处从略"}

	// Keywords of formulas.
	FormulaAnd = Message{" and ", " 而且 "}
	FormulaOr  = Message{" or ", " 或者 "}
	FormulaIn  = Message{" in ", " 属于 "}
	FormulaNot = Message{"not %s", "并非 %s"}
	FormulaIf  = Message{"if %s then %s else %s", "如果 %s 则 %s 否则 %s"}
	Position   = Message{"Position", "序号"}
	Previous   = Message{"Previous", "上一条"}

	NeededFor      = Message{"%s goes into %s", "%s用于确定%s"}
	NeededForChain = Message{"%s, and so into %s", "%s，进而影响%s"}
	IsGoal         = Message{"%s is one of the things to be decided", "%s本身就是要确定的目标之一"}
	NoLongerNeeded = Message{"As things stand, %s can't change the result", "就目前的回答而言，%s不会改变结果"}
	SentenceEnd    = Message{"%s.", "%s。"}

	NeedsAnswer       = Message{"needs %s", "还需要%s"}
	DependsOnUnknown  = Message{"%s is not known", "%s未知"}
	DependsOnUnknowns = Message{"%s are not known", "%s未知"}
	GuardUndecided    = Message{"it depends on a question that may not apply", "它取决于一个不一定适用的问题"}
	Clauses           = Message{"%s; %s", "%s；%s"}
)
