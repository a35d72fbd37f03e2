package catalog

// Messages of idss template.
var (
	// The command.
	TemplateSummary = Message{"Write an empty sheet to fill in", "生成供填写的空白表格"}
	TemplateDetails = Message{"The sheet has a column for each question that the goals may need, ready for idss batch.\nWith LIST, it has a column for each field of that list, ready for --set LIST=@FILE.\nA workbook has help, drop-down lists and bounds. A text file has only the header.",
		"目标可能用到的每个问题各占一列，填好后可用于 idss batch。指定列表时，该列表的每个字段各占一列，填好后可用于 --set 列表=@文件。工作簿带有说明、下拉选项和取值范围；文本文件只有表头。"}
	FlagTemplateOutput  = Message{"write to `FILE`: .xlsx, .csv or .tsv", "写入这个`文件`：.xlsx、.csv 或 .tsv"}
	FlagTemplateGoal    = Message{"include only the questions that this `FACT` may need", "只列出这个`事实`可能用到的问题"}
	UsageTemplateOutput = Message{"name the file to write with -o: .xlsx, .csv or .tsv", "请用 -o 指定要写入的文件：.xlsx、.csv 或 .tsv"}
	UsageTemplateGoal   = Message{"--goal can't be used with LIST, whose sheet has every field", "指定列表时不能使用 --goal，列表的表格包含全部字段"}
	TemplateWritten     = Message{"Wrote %s. Fill in one row for each case, and then run:\n  %s", "已写入 %s。每个案例填写一行，然后运行：\n  %s"}
	TemplateListWritten = Message{"Wrote %s. Fill in one row for each item, and then run:\n  %s", "已写入 %s。每一项填写一行，然后运行：\n  %s"}

	// Errors.
	TemplateNoQuestions   = Message{"the goals need no answers, so the sheet would have no columns", "这些目标不需要任何回答，因此表格没有可填写的列"}
	TemplateNoFields      = Message{"no field of %s takes an answer, so the sheet would have no columns", "%s的字段都不需要回答，因此表格没有可填写的列"}
	TemplateNotList       = Message{"%s is not a list; leave it out to get a column for each question", "%s不是列表；省略它即可得到每个问题各占一列的表格"}
	TemplateNeedsDatabase = Message{"%s is read from a database with a query, so a sheet can't answer it", "%s是用查询语句从数据库读取的，无法用表格回答"}
	TemplateFilledIn      = Message{"it has been filled in; choose another name, or delete it first", "其中已填有数据；请换一个文件名，或先删除它"}

	// The texts in a workbook.
	TemplateSheetName       = Message{"Data", "数据"}
	TemplateDefaultValue    = Message{"An empty cell is unknown. To use the default, %s, enter it or delete this column.", "留空表示未知。要采用默认值%s，请填入该值或删除本列。"}
	TemplateDefaultComputed = Message{"An empty cell is unknown. To use the default, delete this column.", "留空表示未知。要采用默认值，请删除本列。"}
	TemplateBlankValue      = Message{"An empty cell counts as %s.", "留空视为%s。"}
	TemplateBlankComputed   = Message{"If the cell is empty, its value is computed.", "留空则自动计算。"}
	TemplateOptionalText    = Message{"The cell may be empty.", "可以留空。"}
	TemplateConditional     = Message{"Leave it empty where the question doesn't apply.", "不适用时请留空。"}
	TemplateValues          = Message{"Separate the items with semicolons, or write none.", "各项之间用分号隔开；没有则填“无”。"}
	TemplatePercentages     = Message{"Separate the percentages with semicolons, as in 5%%; 10%%, or write none.", "各百分数之间用分号隔开，如 5%%; 10%%；没有则填“无”。"}
	TemplateRecords         = Message{"Write the records as JSON, or write none.", "请以 JSON 格式填写各条记录；没有则填“无”。"}
	TemplateSharedList      = Message{"Or leave it empty, and give one list for all rows with --set %s=@FILE.", "也可以留空，用 --set %s=@文件 为所有行提供同一个列表。"}
	TemplateChooseItem      = Message{"Choose an item from the list.", "请从下拉列表中选择。"}
	TemplateEnterNumber     = Message{"Enter a number.", "请输入数字。"}
	TemplateEnterInteger    = Message{"Enter a whole number.", "请输入整数。"}
	TemplateEnterDate       = Message{"Enter a date.", "请输入日期。"}
)
