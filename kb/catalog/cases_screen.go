package catalog

// Messages of the home screen's sections.
var (
	HomeRecentCases = Message{"Recent cases", "最近的案例"}
	HomeAllCases    = Message{"All cases…", "全部案例…"}
	HomeCasesAbout  = Message{"Sort, filter, duplicate and compare your saved cases.", "排序、筛选、复制和对比已保存的案例。"}
	HomeExamples    = Message{"Bundled examples (%d)", "内置示例（%d）"}
	HomeExampleHint = Message{"Bases that come with idss, to try or to copy. The filter searches them even when they are collapsed.", "idss 自带的知识库，可供试用或复制。即使已折叠，筛选时也会搜索它们。"}
)

// Messages of the table of saved cases and of the comparison of two.
var (
	CasesColumnName     = Message{"Name", "名称"}
	CasesColumnMetadata = Message{"Details", "基本信息"}
	CasesColumnBase     = Message{"Base", "知识库"}
	CasesColumnResult   = Message{"Result", "结果"}
	CasesColumnDate     = Message{"Date", "日期"}
	CasesCount          = Message{"Total: %d", "共 %d 个"}
	CasesMarkedCount    = Message{"%d of 2 marked", "已标记 %d/2"}
	CasesMarkHint       = Message{"Mark two cases with space, and then press c.", "请先用空格键标记两个案例，再按 c。"}
	CasesAnswers        = Message{"Answers", "回答"}
	CasesDifferences    = Message{"Differences (%d)", "不同之处（%d）"}
	CasesMatches        = Message{"The same in both (%d)", "相同之处（%d）"}
	CasesBaseVersion    = Message{"Base version", "知识库版本"}
	CasesOverride       = Message{"%s (overridden)", "%s（人工改写）"}
	CasesDuplicated     = Message{"This is a copy, saved as %s.", "这是副本，已保存为 %s。"}
	CasesCompareTitle   = Message{"Compare cases", "对比案例"}

	KeyCases        = Message{"cases", "案例"}
	KeyKeepFilter   = Message{"keep the filter", "保留筛选"}
	KeyMarkCase     = Message{"mark", "标记"}
	KeyCompareCases = Message{"compare", "对比"}
	KeyDuplicate    = Message{"duplicate", "复制"}
	KeySortColumn   = Message{"sort", "排序"}
	KeyReverseOrder = Message{"reverse", "反向"}
)
