package catalog

// Errors in saving or finding a case.
var (
	CaseMissing      = Message{"there is no saved case %s; 'idss cases list' lists them", "没有名为 %s 的已保存案例；可用 idss cases list 查看"}
	CaseNameExists   = Message{"there is a saved case %s already; resume it, delete it or choose another name", "已有名为 %s 的案例；请继续该案例、将其删除或另取名称"}
	CaseInvalidName  = Message{"%q can't name a case: a name is one line of up to 100 characters, with no space at either end", "%q 不能用作案例名称：名称须为一行，至多 100 个字符，首尾不能有空格"}
	CaseNewer        = Message{"%s was written by a newer version of idss, and has been left untouched", "%s 由更新版本的 idss 写入，未作任何改动"}
	CaseCorrupt      = Message{"%s is corrupt", "%s 已损坏"}
	CaseStoreCorrupt = Message{"%s is corrupt, or is not a case store; restore a backup, or rename it to start an empty store", "%s 已损坏或不是案例库；请用备份恢复，或将其改名后重新开始"}
	CaseLocked       = Message{"%s is locked by another program; close that, and try again", "%s 被其他程序锁定；请关闭该程序后重试"}
	CaseDiskFull     = Message{"the disk is full (%s)", "磁盘已满（%s）"}
	CaseReadOnly     = Message{"%s can't be opened or written; set IDSS_HOME to another directory", "无法打开或写入 %s；可用 IDSS_HOME 指定其他文件夹"}
	CaseWasDeleted   = Message{"the case %s has been deleted", "案例 %s 已被删除"}
	CaseNoBase       = Message{"this case's base is no longer at %s; without --current, the case opens as it was saved", "本案例的知识库已不在 %s；去掉 --current 即可按保存时的内容打开"}
	CaseTooLarge     = Message{"%s can't be saved: it must be a regular file of at most 128 MB", "无法保留 %s：须为不超过 128 MB 的普通文件"}
)

// Messages about saved cases.
var (
	CaseNotSaved    = Message{"Not saved: %s", "未保存：%s"}
	CaseSavedAs     = Message{"Saved as %s. See it again with: idss cases show %[1]s", "已保存为 %s。再次查看：idss cases show %[1]s"}
	CaseDeleted     = Message{"Deleted %s.", "已删除 %s。"}
	CaseDeleteAsk   = Message{"Delete %s?", "删除%s？"}
	CaseDeleteWarn  = Message{"This can't be undone. Press y to delete the case, or n to keep it.", "删除后无法恢复。按 y 删除，按 n 保留。"}
	CaseNone        = Message{"No saved case was found.", "没有找到已保存的案例。"}
	CaseUnfinished  = Message{"unfinished", "尚未完成"}
	CaseUndecided   = Message{"undecided", "未能确定"}
	SavedCasesTitle = Message{"Saved cases", "已存案例"}

	BaseChanged      = Message{"The base has changed since this case was saved: %s.", "自本案例保存以来，知识库已有改动：%s。"}
	BaseUnchanged    = Message{"The base is as it was when this case was saved.", "知识库与本案例保存时相同。"}
	BaseCurrentHint  = Message{"Add --current to run the case on today's base.", "加上 --current 可按当前的知识库重新运行。"}
	BaseSameResult   = Message{"Today's base comes to the same result.", "按当前的知识库，结果相同。"}
	BaseDiffers      = Message{"On today's base:", "按当前的知识库："}
	BaseFactMissing  = Message{"not in the base", "不在知识库中"}
	BaseDropped      = Message{"Left out, as the current base doesn't accept them:", "以下各项在当前的知识库中已不适用，未予采用："}
	BaseNotAsked     = Message{"now worked out, not asked", "现由知识库推出，不再提问"}
	BaseNoDefault    = Message{"its default was accepted, and it no longer has one", "当时采用了默认值，现已没有默认值"}
	BaseNewUnit      = Message{"the unit has changed", "单位已改变"}
	BaseUnusable     = Message{"The base at %s is now missing or broken. This is the case as it was saved.", "位于 %s 的知识库现已不存在或无法载入。本案例按保存时的内容打开。"}
	BaseNeedsAnswers = Message{"It also needs: %s", "还需要回答：%s"}

	KeyAsSaved            = Message{"open as saved", "按保存时打开"}
	KeyOnCurrent          = Message{"run on today's base", "按当前知识库运行"}
	KeyDelete             = Message{"delete", "删除"}
	KeyReport             = Message{"report", "生成报告"}
	ReportWritten         = Message{"Wrote %s", "已写入 %s"}
	ReportWithoutScenario = Message{"Wrote %s, without the What if changes: keep them first", "已写入 %s，不含试算的修改：如需写入，请先保留"}
	ReportFailed          = Message{"No report was written: %s", "未能生成报告：%s"}
)

// Headings and messages of a report.
var (
	ReportCase        = Message{"Case", "案例"}
	ReportBase        = Message{"Base", "知识库"}
	ReportDate        = Message{"Date", "日期"}
	ReportFingerprint = Message{"Fingerprint", "指纹"}
	ReportConclusion  = Message{"Conclusion", "结论"}
	ReportCharts      = Message{"Charts", "图表"}
	ReportDefaults    = Message{"Assumed defaults", "采用的默认值"}
	ReportOverrides   = Message{"Overrides", "强制取值"}
	ReportMissing     = Message{"Still to answer", "尚待回答"}
	ReportFiles       = Message{"Your data files", "用户提供的数据文件"}
	ReportExplanation = Message{"Explanation", "推理过程"}
	ReportItem        = Message{"Item", "项目"}
	ReportValue       = Message{"Value", "取值"}
	ReportMarks       = Message{"Limits", "限值"}
	ReportNone        = Message{"None.", "无。"}
	ReportMore        = Message{"and %s more", "另有 %s 项"}
	ReportStale       = Message{"%s, which no longer fits and is not used", "%s（已不符合要求，未予采用）"}
)
