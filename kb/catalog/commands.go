package catalog

// Messages of the command line and of plain mode.
var (
	StillToAnswer    = Message{"Still to answer, with --set NAME=VALUE: %s", "尚待回答（用 --set 名称=值）：%s"}
	SavedUnfinished  = Message{"Saved as %s. Go on with: idss cases resume %[1]s", "已保存为 %s。继续咨询：idss cases resume %[1]s"}
	ContinueWith     = Message{"Go on with: %s", "继续咨询：%s"}
	AnswersNotObject = Message{`answers must be one JSON object, like {"name": "value"}`, `回答须为一个 JSON 对象，如 {"名称": "值"}`}
	BasesHint        = Message{"Consult one with: idss consult NAME", "开始咨询：idss consult 名称"}

	HelpExamples    = Message{"Examples:", "示例："}
	HelpUsage       = Message{"Usage:", "用法："}
	HelpAnyFlags    = Message{"[flags]", "[选项]"}
	HelpCommands    = Message{"Commands:", "命令："}
	HelpFlags       = Message{"Flags:", "选项："}
	HelpSharedFlags = Message{"Flags of every command:", "所有命令通用的选项："}
	HelpDefault     = Message{"%s (default: %s)", "%s（默认：%s）"}
	SeeHelp         = Message{"See '%s --help'.", "用法见 %s --help"}

	// The titles of the groups of commands.
	HelpGroupDecide    = Message{"Decide a case:", "判定单个案例："}
	HelpGroupScore     = Message{"Score a file:", "批量判定："}
	HelpGroupSolve     = Message{"Plan and optimise:", "规划与优化："}
	HelpGroupLearn     = Message{"Learn from data:", "从数据中学习："}
	HelpGroupAuthor    = Message{"Write and change a base:", "编写与修改知识库："}
	HelpGroupIntegrate = Message{"Serve and integrate:", "服务与集成："}

	PlainGuide     = Message{"One answer a line. Also: ? (don't know), back, why, help.", "每行一个回答。也可输入：?（不知道）、返回、为什么、帮助。"}
	PlainBack      = Message{"back", "返回"}
	PlainWhy       = Message{"why", "为什么"}
	PlainHelp      = Message{"help", "帮助"}
	PlainDefault   = Message{"An empty line accepts: %s", "直接回车即采用：%s"}
	PlainSample    = Message{"the sample data", "示例数据"}
	PlainNoDefault = Message{"This question has no default. Give an answer, or ? if you don't know.", "此问题没有默认值。请回答；不知道请输入 ?。"}
	PlainAtStart   = Message{"There is no earlier question.", "前面没有问题了。"}
	PlainYesNo     = Message{"yes or no", "是或否"}
	PlainDate      = Message{"a date, like 2026-01-31", "日期，如 2026-01-31"}
	PlainPercent   = Message{"a percentage: 7 means 7%", "百分数：7 即 7%"}
	PlainText      = Message{"any text; for a command, type :back, :why or :help", "任意文字；如需命令，请输入 :返回、:为什么 或 :帮助"}
	PlainSeveral   = Message{"any number of them, with commas between, or none", "可填多项，用逗号分隔；没有则填“无”"}
	PlainAddFirst  = Message{"Add one? yes or no, or give them all as JSON", "是否添加一条？是或否，也可用 JSON 一次给出全部"}
	PlainAddMore   = Message{"%s so far. Add another? yes or no", "已有%s。是否再添加一条？是或否"}
	PlainEnded     = Message{"The input ended before the consultation did.", "输入已结束，咨询尚未完成。"}
	PlainLongLine  = Message{"a line of the input is longer than the limit of %d MB", "输入中有一行超过了 %d MB 的上限"}
)
