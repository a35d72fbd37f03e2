package catalog

// Placeholders holds the names that stand for arguments in a usage line.
var Placeholders = []Message{
	{"ATOM", "查询式"},
	{"BASE", "知识库"},
	{"OLD", "旧版"},
	{"ADDR", "地址"},
	{"NEW", "新版"},
	{"COLUMN", "列名"},
	{"COMMAND", "命令"},
	{"FILE", "文件"},
	{"LIST", "列表"},
	{"MODEL", "模型"},
	{"NAME", "名称"},
	{"PROBLEM", "问题"},
	{"RULE", "规则"},
	{"SENTENCE", "一句话"},
	{"SHELL", "shell名称"},
	{"WORD", "关键词"},
}

// Help texts of the commands and flags.
var (
	// idss, help and completion.
	RootSummary  = Message{"idss asks only what matters, decides, and shows why.", "idss 只问必要的问题，给出结论，并说明理由。"}
	RootExamples = Message{"  idss                                   choose a base from the home screen\n  idss consult loan                      answer its questions\n  idss run trade-credit --set arrears=4  decide with no questions\n  idss test policy.toml                  run the tests in a base of your own",
		"  idss                                   在主页上选择知识库\n  idss consult loan                      回答它的问题\n  idss run trade-credit --set arrears=4  不提问，直接得出结论\n  idss test policy.toml                  运行自己的知识库中的测试"}
	RootDetails       = Message{"Exit codes: 0 done, 1 failed, 2 usage error, 3 not all decided, 128 plus the signal if interrupted or terminated.", "退出码：0 完成，1 失败，2 用法有误，3 未全部确定，被中断或终止时为 128 加信号值。"}
	FlagVersion       = Message{"print the version", "显示版本"}
	FlagHelp          = Message{"show the command's help", "显示本命令的帮助"}
	FlagJSON          = Message{"print the result as JSON", "以 JSON 输出结果"}
	FlagPlain         = Message{"print lines, with no full screen and no colour", "逐行输出，不用全屏，不带颜色"}
	FlagLang          = Message{"use the language `en|zh` (default: from the locale)", "语言：`en|zh`（默认：随系统设置）"}
	HelpSummary       = Message{"Show a command's help", "显示命令的帮助"}
	CompletionSummary = Message{"Print a script that completes commands, bases, facts and cases", "输出补全脚本，可补全命令、知识库、事实和案例"}
	CompletionDetails = Message{"Put your shell's line in its start-up file. Bash needs the bash-completion package, and zsh needs compinit.",
		"把对应的一行写入 shell 的启动文件。bash 需要 bash-completion 软件包，zsh 需要 compinit。"}
	FlagNoDescriptions = Message{"leave out the description of each word", "补全时不显示各项的说明"}

	// Flags that several commands have.
	FlagSet = Message{"answer a question, as `NAME=VALUE`; ? is don't know, and @FILE reads a list",
		"回答一个问题，写作“`名称=值`”；? 表示不知道，“@文件”表示从文件读入列表"}
	FlagAnswers  = Message{"read answers from a JSON `FILE`, or - for stdin", "从 JSON `文件`读入回答；- 表示标准输入"}
	FlagOverride = Message{"force a derived fact, as `NAME=VALUE`", "强制指定推出的事实，写作“`名称=值`”"}
	FlagGoal     = Message{"decide this `FACT` in place of the base's goals", "求这个`事实`，而不是知识库原有的目标"}
	FlagEncoding = Message{"read data files as `NAME`, such as gb18030 (default: UTF-8)", "按这种`编码`读取数据文件，如 gb18030（默认：UTF-8）"}
	FlagSheet    = Message{"read the sheet, or a database's table, of this `NAME`", "读取这个`名称`的工作表或数据库表"}
	FlagExplain  = Message{"show how each goal's value was derived", "显示各目标的推理过程"}
	FlagWhyNot   = Message{"explain why an outcome wasn't reached, as `NAME=VALUE` or NAME<=LIMIT", "解释为何没有得到某个结果，写作“`名称=值`”或“名称<=上限”"}
	FlagWant     = Message{"find the smallest changes that reach an outcome, as `NAME=VALUE` or NAME<=LIMIT", "找出得到某个结果所需的最小改动，写作“`名称=值`”或“名称<=上限”"}
	FlagName     = Message{"save the case as `NAME` (default: its first metadata answer, or the base's name and a number)", "以这个`名称`保存案例（默认：第一项元数据，或知识库名加编号）"}
	FlagNoSave   = Message{"save nothing", "不保存"}
	FlagStep     = Message{"open the live screen paused at the first step", "打开运行界面，并暂停在第一步"}
	FlagOption   = Message{"change one of the method's settings, as `NAME=VALUE`", "修改方法的一项设置，写作“`名称=值`”"}

	// consult, ask and run.
	ConsultSummary = Message{"Answer a base's questions, and get its conclusion", "回答知识库的问题，得出结论"}
	ConsultDetails = Message{"BASE is a bundled name or a path. Without a terminal, or with --plain or --json,\nanswers are read one a line: an empty line accepts the default, ? is don't know,\nand back, why and help do as they say.",
		"知识库可写内置名称或文件路径。没有终端或加上 --plain、--json 时，每行读入一个回答：空行采用默认值，? 表示不知道，也可输入“返回”“为什么”“帮助”。"}
	AskSummary = Message{"Find the base, goal and answers in a sentence, then consult", "从一句话中找出知识库、目标和回答，然后咨询"}
	AskDetails = Message{"It reads the sentence by the wording of the bundled bases and those in this directory,\nand shows its reading for you to correct. With --json it only prints the reading.",
		"按内置知识库和本文件夹中知识库的用词理解这句话，并显示理解结果供您更正。加上 --json 则只输出理解结果。"}
	RunSummary = Message{"Decide from the answers given, with no questions", "不提问，按给出的回答得出结论"}
	RunDetails = Message{"BASE is a bundled name or a path. A missing answer takes its default.\nThe exit code is 3 if any goal is left undecided.",
		"知识库可写内置名称或文件路径。未给出的回答采用默认值。若有目标未能确定，退出码为 3。"}
	FlagForward = Message{"show working memory growing, rule by rule", "逐条规则显示工作存储器的增长"}

	// cases.
	CasesSummary = Message{"List, resume, report, audit and approve saved cases", "列出、继续、审计、批准已保存的案例，或生成报告"}
	CasesDetails = Message{"Consultations are saved in IDSS_HOME, or else in ~/.local/share/idss (XDG_DATA_HOME).",
		"案例保存在 IDSS_HOME；未设置时保存在 ~/.local/share/idss（XDG_DATA_HOME）。"}
	CasesListSummary   = Message{"List the cases, latest first, or those that have some words", "列出案例，最近的在前；也可按关键词查找"}
	CasesListDetails   = Message{"A word may be in the name, the base, the headline or an answer that is text.", "关键词可出现在名称、知识库、结论或文字回答中。"}
	CasesShowSummary   = Message{"Show a case as it was decided", "按保存时的内容查看案例"}
	FlagShowCurrent    = Message{"run it on today's base, and show what differs", "按当前的知识库重新运行，并显示差异"}
	CasesResumeSummary = Message{"Go on with a case, or change its answers", "继续咨询案例，或修改其回答"}
	FlagResumeCurrent  = Message{"go on in a new case, on today's base", "按当前的知识库，另存为新案例继续"}
	CasesReportSummary = Message{"Write a case's report as HTML or Markdown, or a letter", "生成案例的报告（HTML 或 Markdown）或信函"}
	FlagReportOutput   = Message{"write the report to `FILE`, which ends in .html or .md", "把报告写入这个`文件`，须以 .html 或 .md 结尾"}
	CasesDeleteSummary = Message{"Delete cases, and the data that no other case uses", "删除案例，以及只有它们使用的数据"}

	// solve.
	SolveSummary = Message{"Optimise, search or play one of a base's problems, live", "实时求解知识库中的问题：优化、搜索或对弈"}
	SolveDetails = Message{"A missing answer takes its default, and one without a default is asked for on a terminal.\nCtrl+C stops the run and keeps the best so far. The exit code is 3 if an answer is\nmissing or no feasible solution was found.",
		"未给出的回答采用默认值；没有默认值的，在终端上提问。按 Ctrl+C 停止运行并保留目前最好的结果。若缺少回答或未找到可行解，退出码为 3。"}
	FlagSolveMethod = Message{"use this `METHOD` in place of the problem's own", "改用这种`方法`"}
	FlagSolveSeed   = Message{"seed the run with `N`; the same seed gives the same result", "以 `N` 为随机种子；种子相同则结果相同"}
	FlagEvaluations = Message{"try at most `N` candidates, or expand that many states", "至多尝试 `N` 个候选解，或扩展这么多个状态"}
	FlagHistory     = Message{"save the progress after each step to a CSV `FILE`", "把每一步的进展存入 CSV `文件`"}
	FlagCompare     = Message{"try each method of search, and compare them in a table", "逐一尝试各种搜索方法，并列表比较"}

	// learn and train.
	LearnSummary = Message{"Make a base from past cases, live", "从以往案例中学出知识库，并实时显示"}
	LearnDetails = Message{"A tree, a scorecard or a regression is written into the base, for you to edit. Any\nother model is stored beside the base, with a copy of the columns that it uses if FILE lies outside the base's directory.\nCtrl+C stops the training and writes the best so far.",
		"决策树、评分卡和线性回归会写入知识库，可供编辑。其他模型保存在知识库旁边；数据文件若不在知识库的文件夹中，会把用到的列复制过去。按 Ctrl+C 停止训练并写出目前最好的结果。"}
	FlagTarget      = Message{"learn to predict this `COLUMN`", "学习预测这个`列名`下的值"}
	FlagLearnMethod = Message{"learn by this `METHOD`: %s", "用这种`方法`学习：%s"}
	FlagLearnOutput = Message{"write the base to this `FILE`", "把知识库写入这个`文件`"}
	FlagForce       = Message{"replace files that are already there", "覆盖已有的文件"}
	FlagTrainSeed   = Message{"seed the training with `N`; the same seed gives the same model", "以 `N` 为随机种子；种子相同则模型相同"}
	TrainSummary    = Message{"Train a base's models, live", "训练知识库的模型，并实时显示"}
	TrainDetails    = Message{"With no MODEL, each is trained in turn. A model is stored only if it has the base's own\nsettings. Ctrl+C stops the training and keeps the best so far.",
		"不指定模型时，逐个训练。只有按知识库自身设置训练的模型才会保存。按 Ctrl+C 停止训练并保留目前最好的结果。"}

	// query and batch.
	QuerySummary = Message{"List the rows of a relation, with their proofs", "列出关系的各行及其证明"}
	QueryDetails = Message{"Each argument of the atom is a ?variable, a 'value', a fact, or _ for any value.\nIn a pipe each row is a line, with tabs between its values and no header.\nThe exit code is 3 if the rows depend on a missing answer or can't be computed.",
		"查询式的每个参数可以是 ?变量、'值'、事实，或表示任意值的 _。输出到管道时每行一条，各值以制表符分隔，没有表头。若还缺少回答或无法求出，退出码为 3。"}
	FlagCount           = Message{"print only the number of rows", "只输出行数"}
	FlagQueryExplain    = Message{"show the proof of each row", "显示每一行的证明"}
	BatchCommandSummary = Message{"Decide one case for each row of a file", "把文件的每一行作为一个案例，批量得出结论"}
	BatchDetails        = Message{"FILE is CSV, TSV, Excel, JSON, SQLite or a PostgreSQL URL. Without it, or with -, the rows come from stdin.\nIts columns are written out again, followed by the goals, idss_status and idss_note. An\nanswer given by --set holds for all rows. The exit code is 3 if any row is undetermined\nor invalid.",
		"文件可以是 CSV、TSV、Excel、JSON、SQLite 或 PostgreSQL 连接地址；省略或写 - 则从标准输入读取。输出时保留原有各列，其后是各目标、idss_status 和 idss_note。用 --set 给出的回答适用于所有行。若有一行未能确定或无效，退出码为 3。"}
	FlagBatchOutput  = Message{"write to `FILE`: .csv, .tsv, .xlsx or .jsonl", "写入这个`文件`：.csv、.tsv、.xlsx 或 .jsonl"}
	FlagQuery        = Message{"take a database's rows from this `SELECT`", "用这条 `SELECT` 语句从数据库取出各行"}
	FlagBatchBecause = Message{"add the deciding rule's reason to each row", "在每一行加上起决定作用的规则的理由"}

	// check, test, new and teach.
	CheckSummary = Message{"Find a base's gaps, overlaps and dead rules", "查找知识库中的遗漏、重叠和无效规则"}
	CheckDetails = Message{"Each finding is proved, and comes with answers that show it where there are any.\nAn inconclusive check is reported as a note. The exit code is 1 if there is an error.",
		"每项发现都经过证明，并尽可能附上能重现它的回答。无法判定的列为提示。若有错误，退出码为 1。"}
	TestSummary  = Message{"Run a base's tests", "运行知识库自带的测试"}
	TestDetails  = Message{"It also lists the rules that no test fires. The exit code is 1 if any test fails.", "还会列出没有被任何测试触发的规则。若有测试未通过，退出码为 1。"}
	FlagPropose  = Message{"print tests that fire the unfired rules, and the report to stderr", "输出能触发其余规则的测试；测试报告写到标准错误"}
	FlagSave     = Message{"add a finished case to the base, as a test of this `NAME`", "把已完成的案例以这个`名称`存为知识库的测试"}
	FlagCase     = Message{"take the answers from the saved case of this `NAME`", "采用这个`名称`的已保存案例中的回答"}
	NewSummary   = Message{"Start a base of your own", "新建自己的知识库"}
	NewDetails   = Message{"Writes NAME.toml, and never replaces a file.", "写入“名称.toml”，不会覆盖已有的文件。"}
	FlagFrom     = Message{"copy this `BASE`, with its data", "复制这个`知识库`及其数据"}
	TeachSummary = Message{"Add a rule to a base, after showing what it would change", "先显示会有什么改变，再向知识库添加规则"}
	TeachDetails = Message{"Facts and choices go by their names or labels. A bundled base is first copied to this directory.",
		"事实和选项可用名称或标签表示。内置知识库会先复制到本文件夹。"}
	FlagWrite        = Message{"write the rule into the file", "把规则写入文件"}
	FlagTeachBecause = Message{"the `REASON` that explanations give", "解释中给出的`理由`"}
)
