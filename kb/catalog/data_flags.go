package catalog

// Help for the flags that say how a data file is read.
var (
	FlagColumn    = Message{"read a column as a fact: `HEADER=FACT`; with no FACT, don't read it", "把某列读作某个事实：`表头=事实`；事实留空则不读取此列"}
	FlagDecimal   = Message{"the decimal `MARK` of data files, . or , (default: from each column's cells)", "数据文件的小数点`符号`，. 或 ,（默认：由各列的单元格判定）"}
	FlagDateOrder = Message{"the `ORDER` of dates in data files, dmy or mdy (default: from each column's cells)", "数据文件中日期的`顺序`，dmy 或 mdy（默认：由各列的单元格判定）"}
)

// Usage errors of those flags.
var (
	UsageDecimalMark    = Message{"the decimal mark must be . or ,", "小数点符号必须是 . 或 ,"}
	UsageDateOrder      = Message{"the order must be dmy or mdy", "顺序必须是 dmy 或 mdy"}
	UsageColumnMapping  = Message{"write it as HEADER=FACT", "请写成 表头=事实"}
	UsageUnknownFile    = Message{"a flag names the file %s, which this command doesn't read", "参数中提到了文件 %s，但此命令不读取它"}
	UsageSharedEncoding = Message{"with several text files, give --encoding for each file that isn't UTF-8, as in --encoding %s", "有多个文本文件时，请为每个不是 UTF-8 的文件分别指明编码，如 --encoding %s"}
	UsageUnusedMapping  = Message{"--column '%s=%s' matches nothing: no file has that header, or the file has no such question", "--column '%s=%s' 没有作用：各文件都没有这个表头，或该文件不能回答这个问题"}
)

// Notes on what was read.
var (
	FileSheetName      = Message{"%s (sheet %s)", "%s（工作表%s）"}
	FileTableName      = Message{"%s (table %s)", "%s（数据表%s）"}
	ReadingSheet       = Message{"Reading %s.", "正在读取 %s。"}
	KeysDropped        = Message{"Left out of the output, because the first rows of the pipe lack them: %s.", "管道的最初几行中没有以下各键，输出中未包含：%s。"}
	RowNumber          = Message{"row %s", "第 %s 行"}
	RowNumbers         = Message{"rows %s", "第 %s 行"}
	OtherItems         = Message{"%s more", "另外 %s 个"}
	FieldsDefaulted    = Message{"No column for %s: the default is used.", "没有%s列，以默认值代替。"}
	LearnAmbiguousUnit = Message{"the unit %s above the header may not apply to every column; give --column 'HEADER=HEADER (%s)' for each one that it applies to, or 'HEADER=HEADER (1)' for any column if it applies to none", "表头上方的单位%s不一定适用于每一列；请为适用的每一列加 --column '表头=表头 (%s)'，都不适用则为任一列加 '表头=表头 (1)'"}
)
