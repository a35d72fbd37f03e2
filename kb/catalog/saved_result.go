package catalog

// Messages that compare a saved case's stored result with its recomputed one.
var (
	ResultDiffers    = Message{"The saved result differs from the recomputed one.", "保存的结果与重新计算的结果不同。"}
	SavedResult      = Message{"Saved result", "保存的结果"}
	RecomputedResult = Message{"Recomputed result", "重新计算的结果"}
	DetailsRecompute = Message{"What follows is recomputed from the saved answers.", "以下内容由保存的回答重新计算得出。"}
)

// Reasons that a case, or one of its files, is unavailable.
var (
	CaseNoHome        = Message{"%s has no directory, because the home directory is not set; set IDSS_HOME", "未设置主目录，无法确定 %s 的位置；请设置 IDSS_HOME"}
	CaseColumnOmitted = Message{"the base now reads columns or tables that the case did not keep", "知识库现在要读取本案例未保留的列或表"}
)
