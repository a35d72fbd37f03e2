package catalog

// Errors in reading or writing a data file. {value}, {names}, {limit} and {cause} are placeholders
// for the fields of data.Error.
var (
	DataNotFound          = Message{"there is no such file", "没有这个文件"}
	DataUnreadable        = Message{"it can't be read: {cause}", "无法读取：{cause}"}
	DataOutsideDirectory  = Message{"it is outside the base's directory", "它在知识库的文件夹之外"}
	DataUnsupported       = Message{"it is an old or password-protected workbook; save it as .xlsx with no password", "这是旧格式或带密码的工作簿，请另存为无密码的 .xlsx"}
	DataCorrupt           = Message{"it is corrupt, or its format doesn't match its extension", "文件已损坏，或与扩展名不符"}
	DataTooLarge          = Message{"it is too large; the limit is {limit} bytes", "文件过大，上限为 {limit} 字节"}
	DataRowTooLong        = Message{"the row is too long; the limit is {limit} bytes", "此行过长，上限为 {limit} 字节"}
	DataTooManyColumns    = Message{"it has more than {limit} columns", "列数超过 {limit}"}
	DataNotUTF8           = Message{"it isn't UTF-8; save it as CSV UTF-8, or give --encoding the one that its language uses: windows-1252 for Western European, gb18030 for Simplified Chinese, big5, shift_jis", "文件不是 UTF-8 编码；请另存为 CSV UTF-8，或按其语言用 --encoding 指明：简体中文为 gb18030，繁体中文为 big5，西欧语言为 windows-1252，日文为 shift_jis"}
	DataNotJSON           = Message{"it isn't JSON: {cause}", "不是有效的 JSON：{cause}"}
	DataUnknownEncoding   = Message{"{value} is not an encoding; try gb18030, big5 or windows-1252", "{value}不是已知的编码；可试 gb18030、big5 或 windows-1252"}
	DataNoHeader          = Message{"it contains no table", "文件中没有表格"}
	DataNoSuchSheet       = Message{"it has no sheet or table {value}, only {names}", "没有工作表或数据表{value}，只有{names}"}
	DataAmbiguousSheet    = Message{"it has several sheets or tables; name {names} with --sheet", "有多个工作表或数据表；请用 --sheet 指明{names}"}
	DataNoSuchColumn      = Message{"it has no column {value}, only {names}", "没有{value}这一列，只有{names}"}
	DataUnknownMappedFact = Message{"it is mapped to {value}, which is not a question that this file can answer", "此列被对应到{value}，但它不是此文件能回答的问题"}
	DataWrongEncoding     = Message{"it has bytes that aren't valid in {value}; name its real encoding with --encoding", "文件中有不属于{value}编码的字节；请用 --encoding 指明实际编码"}
	DataNotDatabase       = Message{"it isn't a database, so it can't be queried", "不是数据库，无法查询"}
	DataDatabaseInUse     = Message{"another program is writing to it, so no committed state can be read; try again when its transaction has ended", "另一个程序正在写入，无法读到已提交的状态；请在其事务结束后重试"}
	DataQueryRejected     = Message{"the query must be one SELECT that only reads this database", "查询必须是一条只读取此数据库的 SELECT"}
	DataQueryFailed       = Message{"the query failed: {cause}", "查询失败：{cause}"}
	DataQueryTimeout      = Message{"the query timed out; the limit is {limit} seconds", "查询耗时过长，上限为 {limit} 秒"}
	DataQueryTooLarge     = Message{"the query's result is too large; the limit is {limit} bytes", "查询结果过多，上限为 {limit} 字节"}
	DataStrayQuote        = Message{"a quotation mark is misplaced or unclosed, or encloses lines that look like rows", "引号位置不对、没有闭合，或括住了几行像是记录的内容"}
	DataTooManyCells      = Message{"the row has more cells than the header's {limit}", "此行的单元格多于表头的 {limit} 个"}
	DataNotObject         = Message{"the row isn't a JSON object", "此行不是 JSON 对象"}
	DataDuplicateKey      = Message{"the key is given twice", "此键重复出现"}
	DataLateColumn        = Message{"the key resembles the name of a question, but isn't written as that name", "此键与某个问题的名称相似，但写法不一致"}
	DataErrorCell         = Message{"the cell contains the error {value}", "单元格中是错误值{value}"}
	DataUncalculated      = Message{"the formula has no saved result; open the workbook and save it", "公式没有保存结果；请打开工作簿再保存一次"}
	DataUnwritable        = Message{"it can't be written: {cause}", "无法写入：{cause}"}
	DataUnknownOutput     = Message{"that format can't be written; use .csv, .tsv, .xlsx or .jsonl", "无法写成此格式；请用 .csv、.tsv、.xlsx 或 .jsonl"}
	DataTooManySheetRows  = Message{"a sheet holds only {limit} rows; write CSV", "工作表最多 {limit} 行，请改写 CSV"}
	DataCellTooLong       = Message{"a sheet's cell holds only {limit} characters; write CSV", "单元格最多 {limit} 个字符，请改写 CSV"}
)

// Reasons for refusing to write a file.
var (
	WriteToInput    = Message{"it is an input; write to another file", "这是输入文件，请写到别的文件"}
	WriteExists     = Message{"it already exists; choose another name", "文件已存在，请另取名称"}
	WriteNeedsForce = Message{"it already exists; choose another name, or add --force to replace it", "文件已存在；请另取名称，或加 --force 覆盖"}
	WriteReadOnly   = Message{"it is read-only", "文件是只读的"}
	WriteChanged    = Message{"it has changed since it was read; try again", "文件在读取后已被修改，请重试"}
	WriteLocked     = Message{"another process is writing it; try again", "另一个进程正在写入此文件，请重试"}
	WriteWrongOwner = Message{"its owner and group can't be preserved; edit it as its owner", "无法保留文件的属主和属组，请以属主身份编辑"}
)

// Errors in matching a table to facts.
var (
	ColumnMissing          = Message{"there is no column for %s", "没有%s这一列"}
	ColumnsMissing         = Message{"there are no columns for %s", "没有%s这几列"}
	ColumnDuplicate        = Message{"%s and %s are both columns for %s; choose one, as in %s", "%s和%s两列都对应%s；请选择一列，如 %s"}
	ColumnRepeated         = Message{"columns %s and %s are both columns for %s; choose one, as in %s", "%s 列和 %s 列都对应%s；请选择一列，如 %s"}
	ColumnAmbiguousUnit    = Message{"the unit %s above the header may or may not apply to this column; give %s if it does, or %s if it doesn't", "表头上方的单位%s不一定适用于此列；适用请加 %s，不适用请加 %s"}
	ColumnUnmatchedDefault = Message{"there is no column for %s, but %s may hold it; give %s if it does, or %s to use the default", "没有%s这一列，但%s可能就是；是则加 %s，要用默认值则加 %s"}
	ColumnMisspeltKey      = Message{"the key resembles %s, which this row lacks; correct it, or give %s if it is something else", "此键与%s相似，而此行没有后者；请改正，如另有所指则加 %s"}
	ColumnMergedNumber     = Message{"the cell is merged over several records, so its number may be each one's or their sum; unmerge it and fill in each row", "此单元格跨多条记录合并，其数值可能属于每条记录，也可能是它们的合计；请取消合并并逐行填写"}
	RowMayBeUnlabeledTotal = Message{"this last row equals the sum of the rows above; name it Total if it is one, or else move it up", "最后一行等于上方各行之和；是合计请改名为“合计”，是记录请把它移到上面"}
	RowMayBeNote           = Message{"this row may be a note or a record; begin it with Note: if it is a note, or else write ? in an empty cell", "此行可能是附注，也可能是记录；是附注请以“注：”开头，是记录请在空格中填 ?"}
	RowStatesUnit          = Message{"this note states the unit %s; move it above the header, or into the headers that it applies to", "此附注注明了单位%s；请把它移到表头上方，或写进相应的表头"}
	ColumnWrongUnit        = Message{"the header's unit doesn't match %s", "表头的单位不适用于%s"}
	ColumnEmptyItem        = Message{"a list of values can't have an item that is empty or unknown", "数值列表中不能有空白或未知的项"}
	RowMayBeTotal          = Message{"this row equals the sum above it, but may be a record; in its first cell, write Total, or else the value or ?", "此行等于上方各行之和，但也可能是一条记录；请在第一格填写“合计”，或填写其值或 ?"}
	RowLooksLikeTotal      = Message{"this looks like a totals row; delete it, or rename it if it is a record", "此行像是合计行；请删除，如确为记录则请改名"}
	RowExtra               = Message{"%s expects one row, but the file has more", "%s只需一行，但文件中有多行"}
	ListTooLong            = Message{"a list holds at most %s items", "列表最多 %s 项"}
)

// Reasons for rejecting a cell whose notation its column does not settle. Each follows the cell's text.
var (
	InputUnknownDecimalMark = Message{"may have a decimal mark or a thousands separator, and the column's other cells don't say which; give the mark with --decimal . or --decimal ,", "中的符号可能是小数点，也可能是千位分隔符，同列其他单元格无法判定；请用 --decimal . 或 --decimal , 指明小数点"}
	InputWrongDecimalMark   = Message{"doesn't have the same decimal mark as the rest of its column, or as --decimal", "的小数点与同列其他单元格或 --decimal 不一致"}
	InputUnknownDateOrder   = Message{"may begin with the day or the month, and the column's other cells don't say which; give the order with --date-order dmy or --date-order mdy", "可能是日在前，也可能是月在前，同列其他单元格无法判定；请用 --date-order dmy 或 --date-order mdy 指明"}
	InputWrongDateOrder     = Message{"doesn't have the order of day and month that --date-order gives", "的日、月顺序与 --date-order 不一致"}
)
