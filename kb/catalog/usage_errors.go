package catalog

// Errors in a command line.
var (
	UsageSuggestion         = Message{"did you mean %q?", "是不是 %q？"}
	UsageExpectedOneOf      = Message{"expected one of %s", "应为以下之一：%s"}
	UsageUnknownCommand     = Message{"there is no command %q; %v", "没有 %q 这个命令；%v"}
	UsageBaseAsCommand      = Message{"%q is a base, not a command; try 'idss consult %s'", "%q 是知识库，不是命令；请试试 idss consult %s"}
	UsageUnknownFlag        = Message{"there is no flag -%s", "没有 -%s 这个选项"}
	UsageMisspelledFlag     = Message{"there is no flag -%s; did you mean --%s?", "没有 -%s 这个选项；是不是 --%s？"}
	UsageMissingValue       = Message{"--%s needs a value", "--%s 后面要有值"}
	UsageUnexpectedValue    = Message{"--%s takes no value", "--%s 不带值"}
	UsageInvalidValue       = Message{"--%s can't be %q: %v", "--%s 不能是 %q：%v"}
	UsageExclusiveFlags     = Message{"give --%s or --%s, not both", "--%s 和 --%s 不能同时使用"}
	UsageRepeatedFlag       = Message{"give it only once", "只能给出一次"}
	UsageInvalidLang        = Message{"it must be en or zh", "应为 en 或 zh"}
	UsageSyntax             = Message{"write it as: %s", "请写成：%s"}
	UsageInvalidAssignment  = Message{"write it as NAME=VALUE", "请写成“名称=值”"}
	UsageInvalidTarget      = Message{"write it as NAME=VALUE, or as a comparison such as NAME<=LIMIT", "请写成“名称=值”，或“名称<=上限”这样的比较式"}
	UsageMissingBase        = Message{"name a base, as in '%s'; 'idss --plain' lists them", "请指定知识库，写成：%s；可用 idss --plain 列出"}
	UsageUnexpectedArgument = Message{"unexpected argument %q; did you mean --set %[1]q?", "多余的参数 %q；是不是 --set %[1]q？"}

	// Usage errors of specific commands.
	UsageStepNeedsScreen     = Message{"--step needs the live screen: a terminal, and neither --plain nor --json", "--step 需要运行界面：须在终端中使用，且不能与 --plain 或 --json 同用"}
	UsageMissingShell        = Message{"name a shell: %s", "请指定 shell：%s"}
	UsageConsultStdin        = Message{"a consultation reads its own answers from stdin; give --answers a file", "咨询要从标准输入读取回答；请给 --answers 指定文件"}
	UsageNameNeedsCurrent    = Message{"--name requires --current, which creates a new case", "--name 须与 --current 同用，后者会另存新案例"}
	UsageMissingReportOutput = Message{"name the report to write with -o: .html or .md", "请用 -o 指定报告文件，须以 .html 或 .md 结尾"}
	UsageNoProblems          = Message{"%s has no problem to solve; to decide its goals, use idss run", "%s 中没有待求解的问题；如需得出结论，请用 idss run"}
	UsageUnknownProblem      = Message{"%s has no problem %q; %v", "%s 中没有问题 %q；%v"}
	UsageMissingProblem      = Message{"specify the problem to solve: %s", "请指定要求解的问题：%s"}
	UsageCompareOptimization = Message{"--compare requires a search problem, but %s is an optimisation", "--compare 只用于搜索问题，而 %s 是优化问题"}
	UsageCompareGame         = Message{"--compare requires a search with a goal, but this is a game", "--compare 只用于有目标状态的搜索，而这是对弈"}
	UsageCompareNeedsGoal    = Message{`--compare needs a problem that has a "goal"`, "--compare 要求问题设有目标状态（goal）"}
	UsageUnknownMethod       = Message{"there is no method %q; %v", "没有 %q 这种方法；%v"}
	UsageUnknownModel        = Message{"%s has no model %q; %v", "%s 中没有模型 %q；%v"}
	UsageNoModels            = Message{"%s has no [models] to train; to make a base from past cases, use idss learn", "%s 中没有可训练的 [models]；如需由以往样本生成知识库，请用 idss learn"}
	UsageMissingTarget       = Message{"name the column to predict with --target COLUMN", "请用“--target 列名”指定要学习的列"}
	UsageMissingLearnOutput  = Message{"name the base to write with -o BASE.toml", "请用“-o 知识库.toml”指定要生成的知识库"}
	UsageQuerySyntax         = Message{`give a base and one atom in quotes, as in: idss query BASE "within(?p, 'engine')"`,
		`请给出知识库和一个带引号的查询式，如：idss query 知识库 "within(?p, 'engine')"`}
	UsageMissingBatchFile = Message{"name a FILE to score, or pipe one in", "请指定要评分的文件，或通过管道传入"}
	UsageBatchStdin       = Message{"the rows come from stdin; give --answers a file", "各行数据来自标准输入；请给 --answers 指定文件"}
	UsageJSONOutput       = Message{"--json writes JSON Lines; name the output .jsonl, or leave --json out",
		"--json 输出的是 JSON Lines；请让输出文件以 .jsonl 结尾，或去掉 --json"}
	UsageAnswersNeedSave   = Message{"answers require --save NAME, which adds them to the base as a test", "回答须与“--save 名称”同用，以存为知识库的测试"}
	UsageInvalidCaseAnswer = Message{"the case %q has an answer for %s that is not valid in this base", "案例 %q 中 %s 的回答不适用于此知识库"}
	UsageMissingBaseName   = Message{"give the base a name, such as policy", "请给知识库取个名称，如 policy"}
	UsageTeachSyntax       = Message{`name a base, and give the rule in quotes: idss teach BASE "if … then …"`,
		`请指定知识库，并把规则写在引号中：idss teach 知识库 "如果……则……"`}
)
