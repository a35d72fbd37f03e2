package catalog

// The diff command.
var (
	DiffCommandSummary = Message{"Show what changes between two versions of a base", "显示知识库两个版本之间的差异"}
	DiffCommandDetails = Message{
		"Prove that OLD and NEW decide alike, or list the conditions under which they differ.\nWith FILE or --cases, decide each row or saved case with both, and count the changes.\nThe exit code is 0 if nothing changes, 1 if something does, and 3 if that is undetermined.",
		"证明 OLD 与 NEW 的结论完全相同，或列出两者不同的条件。\n给出 FILE 或 --cases 时，用两个版本分别判定每一行或每个已保存的案例，并统计变化。\n没有变化时退出码为 0，有变化时为 1，无法确定时为 3。",
	}
	FlagDiffCases  = Message{"compare the saved cases of OLD and NEW", "比较 OLD 和 NEW 的已保存案例"}
	FlagDiffSum    = Message{"total the `FACT` or column over each transition", "按每种迁移对这个`事实`或列求和"}
	FlagDiffOutput = Message{"write the changed rows to `FILE` (.csv, .tsv, .xlsx or .jsonl)", "将有变化的行写入这个`文件`（.csv、.tsv、.xlsx 或 .jsonl）"}

	UsageDiffFileAndCases = Message{"give either FILE or --cases, not both", "FILE 和 --cases 只能二选一"}
	UsageDiffNeedsRows    = Message{"--sum and --output need FILE or --cases", "--sum 和 --output 需要 FILE 或 --cases"}
	UsageDiffOutputStdout = Message{"--output needs a file, because the summary goes to stdout", "--output 需要一个文件，因为摘要会写到标准输出"}
	UsageDiffCasesAnswers = Message{"--cases uses each case's own answers, so it takes no --set, --answers or --override", "--cases 使用各案例自己的答案，不能与 --set、--answers 或 --override 同用"}
)

// The errors of a comparison of rows.
var (
	DiffNoSharedGoal       = Message{"the versions have no goal in common; name a fact that both have with --goal", "两个版本没有共同的目标；请用 --goal 指定两者都有的事实"}
	DiffSumNotNumber       = Message{"--sum %s: expected a fact that is a number", "--sum %s：应为数值类型的事实"}
	DiffSumUnknownFact     = Message{"--sum %s: neither version has such a fact", "--sum %s：两个版本都没有这个事实"}
	DiffSumUnknownColumn   = Message{"--sum %s: it is neither a fact nor a column of %s", "--sum %s：既不是事实，也不是 %s 中的列"}
	DiffSumDuplicateColumn = Message{"--sum %s: several columns of %s have that name", "--sum %s：%s 中有多个同名的列"}
	DiffSumCurrencies      = Message{"--sum %s: the column mixes the currencies %s", "--sum %s：该列混用了多种货币：%s"}
)

// The report of a comparison of rows.
var (
	DiffChangedCount     = Message{"The result changes in %s of %s (%s)", "%[2]s中有 %[1]s 个结果改变（%[3]s）"}
	DiffNoChange         = Message{"No result changes in %s", "%s的结果均无变化"}
	DiffNoKnownChange    = Message{"No result is known to change in %s", "%s中未发现可确定的变化"}
	DiffNoCases          = Message{"No case was saved from either version", "两个版本都没有已保存的案例"}
	DiffOneCase          = Message{"1 saved case", "1 个案例"}
	DiffManyCases        = Message{"%s saved cases", "%s 个案例"}
	DiffUncomparedRows   = Message{"%s can't be compared, because neither version decides a goal.", "%s无法比较：两个版本都未能确定某个目标。"}
	DiffFailures         = Message{"Some results are undetermined or invalid.", "部分结果无法确定或无效。"}
	DiffUnsummedRows     = Message{"%s has no value in %s, which the totals leave out.", "%s在%s中没有值，未计入合计。"}
	DiffInputOmitted     = Message{"the saved value of %s is not used (%s)", "未使用 %s 的已保存取值（%s）"}
	DiffCaseNeedsAnswers = Message{"it needs an answer to %s", "还需回答%s"}
	DiffOldVersion       = Message{"Old", "旧版"}
	DiffNewVersion       = Message{"New", "新版"}
	DiffDecided          = Message{"decided", "已确定"}
	DiffNotApplicable    = Message{"not applicable", "不适用"}
	DiffUndetermined     = Message{"undetermined", "无法确定"}
	DiffInvalid          = Message{"invalid", "无效"}
	DiffIncreased        = Message{"increased", "增加"}
	DiffDecreased        = Message{"decreased", "减少"}
	DiffChanged          = Message{"changed", "改变"}
	DiffGoalUnchanged    = Message{"no change found", "未发现变化"}
	DiffMatrixCorner     = Message{"Old ↓ New →", "旧版 ↓ 新版 →"}
	DiffChangeColumn     = Message{"Change", "变化"}
	DiffRowsColumn       = Message{"Rows", "行数"}
	DiffCasesColumn      = Message{"Cases", "案例数"}
	DiffMeanColumn       = Message{"Mean change", "平均变化"}
	DiffChangedRows      = Message{"Changed rows", "有变化的行"}
	DiffChangedCases     = Message{"Changed cases", "有变化的案例"}
	DiffRowTitle         = Message{"Row %d", "第 %d 行"}
	DiffOmittedRows      = Message{"… and %s more. -o FILE writes them all.", "……另有 %s 个。用 -o FILE 可全部写出。"}
	DiffRowsWritten      = Message{"Wrote the changes to %s.", "已将变化写入 %s。"}
)

// The screens of diff.
var (
	DiffSummaryTab  = Message{"Summary", "摘要"}
	KeyDiffExplain  = Message{"both explanations", "并排查看解释"}
	KeyDiffNextItem = Message{"previous or next", "上一个或下一个"}
)
