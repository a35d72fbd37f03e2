package catalog

// Messages of proofs and of forward chaining. Format them with i18n.Printer.SprintfSpaced.
var (
	RowOf           = Message{"%s(%s)", "%s（%s）"}
	CellSeparator   = Message{", ", "，"}
	RowSeparator    = Message{"; ", "；"}
	RowGiven        = Message{"%s, as given", "%s（给定）"}
	RowAbsent       = Message{"there is no row %s", "不存在%s"}
	NotDerivable    = Message{"nothing shows that %s", "无法推出“%s”"}
	RowsDependOn    = Message{"The rows of %s depend on %s", "%s的各行还需要%s"}
	NoRows          = Message{"No row fits.", "没有符合的行。"}
	ProofsTruncated = Message{"These are the proofs of the first %s rows of %s; name a row to see its own.", "以上是前%s行的证明，共%s行；写明某一行即可查看它的证明。"}

	ForwardTitle = Message{"Forward", "正向推理"}
	MemoryStarts = Message{"Working memory starts with:", "工作存储器的初始内容："}
	MemoryGrows  = Message{"Then, rule by rule:", "随后逐条规则加入："}
	MemoryEmpty  = Message{"nothing", "无"}
	NothingFires = Message{"No rule fires.", "没有规则被触发。"}
	Memory       = Message{"Working memory", "工作存储器"}
	StepOf       = Message{"Step %s of %s", "第%s步，共%s步"}
	AtStart      = Message{"What is given", "已知事实"}
	ByFormula    = Message{"its formula", "公式"}
	ByElse       = Message{"no rule holds", "没有规则成立"}
	KeyFire      = Message{"step", "单步"}
	BySolution   = Message{"a solved problem", "问题的解"}
)
