package catalog

// The errors in an MPS file, and the reasons for skipping a part of one.
var (
	MPSAtLine         = Message{"line %d: %s", "第 %d 行：%s"}
	MPSNoEnd          = Message{"the file ends without ENDATA, so it may be incomplete", "文件没有以 ENDATA 结束，可能不完整"}
	MPSNoColumns      = Message{"the file has no columns", "文件中没有任何列"}
	MPSUnsupported    = Message{"%s is not supported: only linear and integer programmes are", "不支持%s：只支持线性规划和整数规划"}
	MPSUnknownSection = Message{"%s is not a section of an MPS file", "%s不是 MPS 文件的段名"}
	MPSOutsideSection = Message{"this line must follow a heading such as ROWS", "此行之前应有 ROWS 等段名"}
	MPSNotNumber      = Message{"%s is not a number", "%s不是数字"}
	MPSInfinite       = Message{"%s can't have this infinite limit", "%s不能取这个无穷大的界限"}
	MPSBadObjective   = Message{"OBJNAME must name a row of type N, and %s isn't one", "OBJNAME 须为 N 类型的行，而%s不是"}
	MPSBadSense       = Message{"OBJSENSE must be MIN or MAX, not %s", "OBJSENSE 须为 MIN 或 MAX，而不是%s"}
	MPSBadRowKind     = Message{"a row's type must be N, L, G or E, not %s", "行类型须为 N、L、G 或 E，而不是%s"}
	MPSRowFields      = Message{"a line of ROWS needs a type and a name", "ROWS 段的每行须有类型和名称"}
	MPSColumnFields   = Message{"a line of COLUMNS needs a column, and one or two pairs of a row and a number", "COLUMNS 段的每行须有列名，以及一至两组行名和数字"}
	MPSLimitFields    = Message{"a line of %s needs one or two pairs of a row and a number", "%s 段的每行须有一至两组行名和数字"}
	MPSBoundFields    = Message{"a line of BOUNDS needs a type such as UP, a column and, for most types, a number", "BOUNDS 段的每行须有 UP 等类型和列名，多数类型还须有数字"}
	MPSDuplicateRow   = Message{"the row %s is declared twice", "行%s重复声明"}
	MPSDuplicateEntry = Message{"this value for the row %s has already been given", "行%s的这个值已经给出过"}
	MPSUnknownRow     = Message{"the row %s is not in ROWS", "ROWS 段中没有行%s"}
	MPSUnknownColumn  = Message{"the column %s is not in COLUMNS", "COLUMNS 段中没有列%s"}
	MPSFreeRow        = Message{"it is a further N row, which constrains nothing", "这是多余的 N 行，不构成约束"}
	MPSLaterSet       = Message{"only the first set of %s is used", "%s 段只使用第一组数据"}
)

// The commands import and export.
var (
	ImportSummary = Message{"Convert another tool's model to a base", "把其他工具的模型转换为知识库"}
	ImportDetails = Message{"Reads a DMN decision model, and lists any decision that it can't translate exactly.\nOr reads a linear or integer programme from an MPS file, in fixed or free format.\nThat base has a fact for each column and each row, and idss solve solves it.", "读取 DMN 决策模型，并列出无法精确转换的决策。\n也可从固定格式或自由格式的 MPS 文件读取线性规划或整数规划。\n生成的知识库中每列、每行各有一个事实，可用 idss solve 求解。"}
	ExportSummary = Message{"Write a base's linear problem for another solver", "把知识库中的线性问题导出给其他求解器"}
	ExportDetails = Message{"Writes a linear or integer problem as an MPS file.\nAnswers come from flags and then from defaults, and become its coefficients.", "把线性或整数问题写成 MPS 文件。\n答案依次取自命令行选项和默认值，并成为其中的系数。"}

	FlagImportOutput = Message{"write the base to `FILE`, which ends in .toml", "把知识库写入以 .toml 结尾的`文件`"}
	FlagExportOutput = Message{"write the problem to `FILE`, which ends in .mps", "把问题写入以 .mps 结尾的`文件`"}
	FlagExportFixed  = Message{"use fixed format, with short names and numbers", "使用固定格式，名称和数字均受长度限制"}

	UsageImportOutput = Message{"name the base to write with -o BASE.toml", "请用“-o 知识库.toml”指定要生成的知识库"}
	UsageImportInput  = Message{"%s can't be imported: its name must end in .dmn, .xml or .mps", "无法导入 %s：文件名须以 .dmn、.xml 或 .mps 结尾"}
	UsageExportOutput = Message{"name the file to write with -o FILE.mps", "请用 -o 文件.mps 指定要生成的文件"}

	ImportWritten     = Message{"Wrote %s, with %s variables and %s constraints. Next: %s", "已生成 %s，含%s个变量、%s个约束。下一步：%s"}
	ImportSkipped     = Message{"Skipped %s: %s", "已跳过%s：%s"}
	ImportTooLarge    = Message{"%s is too large to import, as its base would exceed a limit: %s", "%s 过大，生成的知识库会超出限制：%s"}
	ExportWritten     = Message{"Wrote %s, with %s variables and %s constraints.", "已生成 %s，含%s个变量、%s个约束。"}
	ExportRounded     = Message{"Numbers that were rounded to fit the format: %s", "为符合格式而舍入的数字：%s个"}
	ExportNotProblem  = Message{"%s is a search, and only an optimisation can be exported", "%s是搜索问题，只有优化问题可以导出"}
	ExportNeedsInputs = Message{"%s needs these answers first: %s", "%s还需要以下答案：%s"}
	ExportEmptyRow    = Message{"the constraint %s can never be met, which MPS can't express", "约束%s永远无法满足，MPS 格式无法表示"}
)

// The errors of the method "highs".
var (
	HighsMissing = Message{
		"the method \"highs\" needs the program highs on the PATH; install it with \"conda install -c conda-forge highs\", or from https://highs.dev",
		"方法 \"highs\" 需要 PATH 中有 highs 程序；请运行 \"conda install -c conda-forge highs\" 安装，或从 https://highs.dev 获取",
	}
	HighsFailed    = Message{"highs failed (%s): %s", "highs 运行失败（%s）：%s"}
	HighsBadOutput = Message{"highs wrote a result that doesn't fit the problem; version 1.10 or later is needed", "highs 的输出与问题不符；需要 1.10 或更高版本"}
)
