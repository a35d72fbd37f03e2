package catalog

var (
	RuleGives        = Message{"%s gives %s", "%s得出%s"}
	RuleByName       = Message{"rule %s", "规则%s"}
	RuleByRow        = Message{"row %s of %s", "第%s行（%s）"}
	ConflictingRules = Message{"%s, and %s", "%s，%s"}
)

var (
	QuotedText    = Message{`"%s"`, "“%s”"}
	HintCertainty = Message{"%s; to say how sure, write like %s:0.8", "%s；如需表示把握程度，请写成 %s:0.8 的形式"}
	NoUnit        = Message{"a plain number", "纯数字"}
	EmptyDomain   = Message{"a value that the other answers allow, and there is none", "其他回答已不允许的值"}
)

var ThisFormula = Message{"this formula", "此公式"}

// Evaluation errors. The argument is the fact in which one arose.
var (
	EvalDivisionByZero    = Message{"%s divides by zero", "%s的计算中除数为零"}
	EvalNotApplicable     = Message{"%s does arithmetic on a value that doesn't apply", "%s的计算用到了不适用的项"}
	EvalNoMatchingRule    = Message{"no rule for %s covers this case", "%s没有适用于此情形的规则"}
	EvalEmptyList         = Message{"%s needs more items than its list has", "%s所需的列表项数不足"}
	EvalIndexOutOfRange   = Message{"%s uses a list index that is out of range", "%s要取的项不在列表中"}
	EvalUndefined         = Message{"%s is undefined for these values", "%s在这些取值下没有定义"}
	EvalOverflow          = Message{"%s is too large: numbers end at about 1.8e308", "%s过大：数值上限约为 1.8e308"}
	EvalTextTooLong       = Message{"%s makes a text of more than 65,536 bytes", "%s生成的文字超过 65,536 字节"}
	EvalListTooLong       = Message{"%s makes a list of more than 2,000,000 items", "%s生成的列表超过 2,000,000 项"}
	EvalTooManyRecords    = Message{"%s exceeds the limit of 5,000,000 records in a case", "%s使记录总数超过 5,000,000 条"}
	EvalTooManyDecimals   = Message{"%s rounds to a number of decimal places outside -300 to 300", "%s的舍入位数超出 -300 至 300"}
	EvalDateOutOfRange    = Message{"%s is a date outside the years 1 to 9999", "%s的日期超出公元 1 年至 9999 年"}
	EvalTooManyJoins      = Message{"%s tries more than 1,000,000,000 rows in its joins", "%s连接时尝试的行数超过 1,000,000,000"}
	EvalNotInteger        = Message{"%s needs a whole number", "%s需要整数"}
	EvalOutOfRange        = Message{"%s falls outside its limits", "%s超出了允许范围"}
	EvalInvalidChoice     = Message{"%s has a value that is not one of its choices", "%s的结果不在选项之中"}
	EvalCircularReference = Message{"%s depends on itself", "%s依赖于自身"}
	EvalStepLimitExceeded = Message{"%s takes more than 200,000,000 steps", "%s的计算超过 200,000,000 步"}
	EvalContradiction     = Message{"the evidence makes %s both certainly true and certainly false", "证据表明%s既肯定成立又肯定不成立"}
	EvalJobFailed         = Message{"%s could not be read or run", "%s无法读取或运行"}
	EvalUnknownCategory   = Message{"%s gives a model a category that no past case had", "%s交给模型的类别在以往样本中从未出现"}
	EvalInfeasible        = Message{"no feasible solution was found for %s", "%s未找到可行解"}
	EvalTooManyRows       = Message{"%s exceeds the forward-chaining limit of 5,000,000 rows or 256 MB", "%s不断增长：推理以 5,000,000 行或 256 MB 为上限"}
	EvalStatesExhausted   = Message{"%s has no solution: the search explored every state", "%s无解：搜索已穷尽全部状态"}
	EvalBudgetExhausted   = Message{"the search for %s reached its evaluation limit", "%s的搜索已用完预算"}
	EvalLocalOptimum      = Message{"the search for %s stopped at a local optimum: no move improves on the estimate", "%s的搜索陷入局部最优：没有能改进估计值的走法"}
	EvalSearchCanceled    = Message{"the search for %s was stopped before it found anything", "%s的搜索在找到解之前被停止"}
	EvalMissingAnswer     = Message{"the search for %s needs an answer that it hasn't been given", "%s的搜索需要尚未给出的回答"}
	EvalIllegalMove       = Message{"%s has an illegal move", "%s中有一步无法执行"}
	EvalRuleConflict      = Message{"two rules for %s hold and disagree", "%s有两条规则同时成立且结论不同"}
	EvalInvalidSlice      = Message{"%s takes a slice with index 0, or from a negative index to a positive one", "%s的切片用到了第 0 项，或从负数位置取到正数位置"}
	EvalEmptyCell         = Message{"%s is given a row with an empty cell", "%s的给定行中有空单元格"}
)
