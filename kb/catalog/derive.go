package catalog

// Messages about questions that are derived or skipped.
var (
	ByDerivation         = Message{"%s, derived", "%s（推算）"}
	PlainDerive          = Message{"derive", "推算"}
	PlainDeriveHint      = Message{"Or type derive to work it out from other figures.", "也可输入“推算”，由其他数据推算。"}
	SkippedNotApplicable = Message{"Skipped, as not applicable: %s.", "已跳过（不适用）：%s。"}
	SkippedDerived       = Message{"Skipped, as derived from other answers: %s.", "已跳过（由其他回答推算）：%s。"}
	SkippedIrrelevant    = Message{"Skipped, as the result doesn't depend on the answer: %s.", "已跳过（不影响结论）：%s。"}
)
