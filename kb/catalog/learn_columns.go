package catalog

// Messages about the columns that learn uses, and about a model that has learnt nothing.
var (
	ExcludedPersonal     = Message{"Left out %s: it holds names or contact details.", "未使用%s：该列是姓名或联系方式。"}
	ExcludedByRequest    = Message{"Left out %s, as --ignore asks.", "已按 --ignore 的要求不使用%s。"}
	ExcludedTargetCopy   = Message{"Left out %s: it restates the target.", "未使用%s：它是目标列的另一种写法，会造成目标泄漏。"}
	ExcludedSingleClass  = Message{"Left out %s: it is filled in for only one class of the target.", "未使用%s：它只在目标的一个类别中有值，会造成目标泄漏。"}
	SuspectedLeak        = Message{"Take care: %s alone gives away the target. Check that it is known before the outcome.", "注意：仅凭%s就能确定目标，请确认它在结果发生之前即可得知。"}
	SuspectedRowNumber   = Message{"Take care: %s may be a row number.", "注意：%s可能只是行号。"}
	SuspectedID          = Message{"Take care: %s may be an ID column.", "注意：%s可能是编号列。"}
	FlagLearnBad         = Message{"the `VALUE` of the target whose probability is estimated (default: the rarer one)", "要估计其概率的坏结果`值`（默认为较少见的类别）"}
	KeepColumnHint       = Message{"To use it, add --keep %s", "如需使用，请加 --keep %s"}
	IgnoreColumnHint     = Message{"To leave it out, add --ignore %s", "如需排除，请加 --ignore %s"}
	FlagIgnoreColumn     = Message{"do not learn from this `COLUMN` (repeatable)", "不使用这个`列名`下的值（可重复）"}
	FlagKeepColumn       = Message{"learn from this `COLUMN` even if it looks like an ID or a leak (repeatable)", "即使像编号或泄漏目标，也使用这个`列名`下的值（可重复）"}
	NoBetterThanGuessing = Message{"Take care: on these cases the model is no better than guessing.", "注意：在这些样本上，该模型并不比猜测更好。"}
)
