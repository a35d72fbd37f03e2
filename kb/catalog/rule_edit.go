package catalog

// Messages for adding a rule to a base.
var (
	TeachTitle      = Message{"Teach a rule", "传授规则"}
	TeachKey        = Message{"teach a rule", "传授规则"}
	TeachSentence   = Message{"if %s then %s", "如果 %s 则 %s"}
	TeachAnd        = Message{" and ", " 而且 "}
	TeachNot        = Message{"not %s", "并非 %s"}
	TeachConditions = Message{"When does the rule apply? Tick its conditions.", "规则何时适用？请勾选条件。"}
	TeachConclusion = Message{"What follows?", "应得出什么结论？"}
	TeachType       = Message{"Type the rule as: if … then …", "请输入规则：如果……则……"}
	TeachBecause    = Message{"Why is it so? (optional)", "理由是什么？（可不填）"}
	TeachKeyNext    = Message{"go on", "下一步"}
	TeachKeyType    = Message{"type it", "直接输入"}
	TeachKeyField   = Message{"other field", "切换输入框"}
	TeachKeyPreview = Message{"preview", "预览"}
	TeachKeyWrite   = Message{"write it", "写入文件"}
	TeachPreviewing = Message{"Trying the rule…", "正在试用该规则……"}

	TeachLocation      = Message{"This goes into %s at line %s:", "以下内容将写入 %s 第 %s 行："}
	TeachCopies        = Message{"The base is bundled, so it is first copied to %s.", "这是内置知识库，将先复制为 %s。"}
	TeachCumulative    = Message{"%s joins all the rules that hold, so the others still count.", "%s会合并所有成立的规则，其他规则仍然有效。"}
	TeachOverlaps      = Message{"The rules of %s are meant never to overlap: idss check will report any that now disagree.", "%s的规则不应重叠：如有冲突，idss check 将会报告。"}
	TeachTests         = Message{"Tests that change: %s of %s", "结果改变的测试：%s 个，共 %s 个"}
	TeachCases         = Message{"Saved cases that change: %s of %s", "结果改变的已存案例：%s 个，共 %s 个"}
	TeachThisCase      = Message{"This case", "本案例"}
	TeachNoChange      = Message{"No change.", "没有变化。"}
	TeachWouldFail     = Message{"would fail", "将不再通过"}
	TeachWouldPass     = Message{"would pass", "将会通过"}
	TeachPreviewFailed = Message{"can't be tried: %s", "无法试用：%s"}
	TeachWritten       = Message{"The rule is written: %s, line %s.", "规则已写入 %s 第 %s 行。"}
	TeachUnsaved       = Message{"Nothing is written yet: add --write.", "尚未写入：请加上 --write。"}

	TeachSyntaxError         = Message{"Write a rule as: if CONDITION then CONCLUSION.", "规则的写法是：如果 条件 则 结论。"}
	TeachUnknown             = Message{"%s is not the name or label of one of the base's own facts.", "%s不是本知识库顶层事实的名称或标签。"}
	TeachNearest             = Message{"Did you mean %s?", "是否想写%s？"}
	TeachBlank               = Message{"Put a value in place of each ?.", "请把每个 ? 换成具体的值。"}
	TeachNoValue             = Message{"Say what %s is, with = and a value.", "请用 = 和一个值说明%s是什么。"}
	TeachDuplicateConclusion = Message{"The rule concludes %s twice.", "规则对%s下了两次结论。"}
	TeachTooLong             = Message{"A rule can have at most %s characters.", "一条规则至多 %s 个字符。"}
	TeachInvalid             = Message{"The rule is invalid: %s", "知识库无法接受这条规则：%s"}
	TeachNeverHolds          = Message{"These conditions can never hold together.", "这些条件不可能同时成立。"}
	TeachCannotInsert        = Message{"As the file is laid out, the rule can't be put before %s. Add it in an editor.", "按文件现有的写法，无法把规则放在%s之前。请用编辑器添加。"}
	TeachChanged             = Message{"%s has changed meanwhile, so nothing was written. Preview the rule again.", "%s 已被改动，因此未写入任何内容。请重新预览。"}
	TeachExists              = Message{"The base is bundled, and its copy would replace %s. Teach that file, or work in another directory.", "这是内置知识库，其副本会覆盖 %s。请改为向该文件传授规则，或换一个文件夹。"}
)
