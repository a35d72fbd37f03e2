package catalog

// The comparison of two versions over all answers.
var (
	DiffEquivalent             = Message{"Equivalent: the versions agree for all possible answers", "等价：对所有可能的答案，两个版本的结论都相同"}
	DiffEquivalentOnShared     = Message{"Equivalent on what the versions share", "在两个版本共有的范围内等价"}
	DiffEquivalentGivenAnswers = Message{"Equivalent, given the answers on the command line", "在命令行给定的答案下等价"}
	DiffUndeterminedHeadline   = Message{"Undetermined: no difference was found, but equivalence is not proved", "无法确定：未发现差异，但也未能证明等价"}
	DiffOneRegionHeadline      = Message{"The versions differ in 1 region", "两个版本在 1 个区域内结论不同"}
	DiffManyRegionsHeadline    = Message{"The versions differ in %s regions", "两个版本在 %s 个区域内结论不同"}
	DiffOneRegion              = Message{"differs in 1 region", "1 个区域不同"}
	DiffManyRegions            = Message{"differs in %s regions", "%s 个区域不同"}
	DiffGoalEquivalent         = Message{"equivalent", "等价"}
	DiffRegions                = Message{"Where they differ", "结论不同的区域"}
	DiffAnyAnswers             = Message{"for any answers", "对任意答案"}
	DiffExample                = Message{"Example", "示例"}
	DiffBlankCells             = Message{"%s (from a CSV file with an empty cell for %s)", "%s（来自 CSV 文件，其中 %s 的单元格为空）"}
	DiffVaries                 = Message{"in the example; it varies", "示例中的值；随答案而变"}

	DiffGoalUndetermined   = Message{"%s may differ in ways that are not listed.", "%s可能还有未列出的差异。"}
	DiffCauseUnproved      = Message{"neither an example nor a proof was found", "既未找到示例，也未能证明相同"}
	DiffCauseOverBudget    = Message{"the search reached its limit; narrow it with --goal or --set", "搜索已达上限；可用 --goal 或 --set 缩小范围"}
	DiffCauseAnyLength     = Message{"the change is in the records of a list, and only lists of up to two were compared", "改动位于列表的记录中，只比较了不超过两条记录的列表"}
	DiffCauseNeedsJob      = Message{"it depends on a model, an optimisation or a search; compare it on a file", "它依赖模型、优化或搜索；请用文件来比较"}
	DiffCauseIncomparable  = Message{"its type, unit, default or accepted answers have changed", "其类型、单位、默认值或可接受的答案已改变"}
	DiffCauseUnsharedField = Message{"only one version has this field, so it is not compared", "只有一个版本有此字段，未作比较"}
)

// The questions and goals that two versions do not share.
var (
	DiffInterfaceChanged = Message{"The versions' questions or goals differ.", "两个版本的问题或目标不同。"}
	DiffGoalRemoved      = Message{"only the old version has this goal, so it is not compared", "只有旧版有此目标，未作比较"}
	DiffGoalAdded        = Message{"only the new version has this goal, so it is not compared", "只有新版有此目标，未作比较"}
	DiffQuestionRemoved  = Message{"only the old version has this question", "只有旧版有此问题"}
	DiffQuestionAdded    = Message{"only the new version has this question", "只有新版有此问题"}
	DiffTypeChanged      = Message{"its type has changed", "类型已改变"}
	DiffUnitChanged      = Message{"its unit has changed", "单位已改变"}
	DiffAnswersChanged   = Message{"it allows other answers", "允许的答案已改变"}
	DiffDefaultRemoved   = Message{"only the old version has a value for a missing answer", "只有旧版为缺失的答案提供了取值"}
	DiffDefaultAdded     = Message{"only the new version has a value for a missing answer", "只有新版为缺失的答案提供了取值"}
	DiffChoicesRemapped  = Message{"a label, an alias or an unlisted answer no longer selects the same choice", "某个标签、别名或未列出的答案不再对应同一选项"}
	DiffAnyValue         = Message{"any value", "任意值"}
	DiffAnyInteger       = Message{"any integer", "任意整数"}
	DiffIntegers         = Message{"integers %s", "整数 %s"}
)
