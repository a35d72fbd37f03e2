package catalog

// Messages for answering a question with a file.
var (
	FilePick            = Message{"Read a file…", "从文件读取……"}
	FileSample          = Message{"Use the sample", "使用示例数据"}
	FileType            = Message{"Type it in", "手动输入"}
	FileKey             = Message{"read a file", "从文件读取"}
	FileOpen            = Message{"open", "打开"}
	FileParentDirectory = Message{"folder above", "上一级"}
	FileUse             = Message{"use this", "就用这个"}
	FileHint            = Message{"Type or paste a path, or pick a file in %s", "输入或粘贴路径，或从 %s 中选择文件"}
	FileEmptyDirectory  = Message{"This folder is empty", "此文件夹是空的"}
	FileSheet           = Message{"Which sheet or table holds the data?", "数据在哪个工作表或数据表中？"}
	FileQueryDeferred   = Message{"%s will be queried once the other answers are in", "其他问题答完后将查询 %s"}
	FileFrom            = Message{"%s, from %s", "%s（来自%s）"}
	FileUnnamed         = Message{"name a file after the @, like @book.xlsx", "请在 @ 后写出文件名，如 @book.xlsx"}
	PlainFile           = Message{"or @ and the name of a file, like @book.xlsx", "也可输入 @ 加文件名，如 @book.xlsx"}

	FileReadSummary      = Message{"Read %s from %s, with the columns %s.", "已从 %[2]s 读取 %[1]s，所用列：%[3]s。"}
	UnusedColumn         = Message{"Not used: %s.", "未用到的列：%s。"}
	CellTreatedAsUnknown = Message{"%s. It is taken as unknown.", "%s。已按未知处理。"}
	MoreCellsUnknown     = Message{"Other cells that can't be read, and are taken as unknown: %s.", "另有 %s 个单元格无法读取，已按未知处理。"}
	TotalsExcluded       = Message{"Left out as a total: %s.", "%s是合计，未计入。"}
	NotesExcluded        = Message{"Left out as a note: %s.", "%s是附注，未计入。"}
	TextRowIncluded      = Message{"Read as a record, though it holds only text: %s. If it is a note, begin it with Note:", "%s只有文字，已作为记录读入。如果是附注，请以“注：”开头。"}
)
