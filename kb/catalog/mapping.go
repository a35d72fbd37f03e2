package catalog

// Labels of the mapping view.
var (
	MappingTitle          = Message{"Columns of %s", "%s 的各列"}
	MappingColumnHeading  = Message{"Column", "列"}
	MappingSamplesHeading = Message{"Sample cells", "单元格示例"}
	MappingFieldHeading   = Message{"Read as", "读作"}
	MappingFieldsHeading  = Message{"Fields", "字段"}
	MappingNoHeader       = Message{"(no header)", "（无表头）"}
	MappingNotUsed        = Message{"not used", "不使用"}
	MappingRequired       = Message{"required", "必需"}
	MappingRequiredField  = Message{"%s (required)", "%s（必需）"}
	MappingFieldWithUnit  = Message{"%s (%s)", "%s（%s）"}
	MappingNoColumn       = Message{"no column", "尚无对应列"}
	MappingInColumn       = Message{"column %s", "%s 列"}
	MappingLackingFields  = Message{"No column yet: %s", "尚无对应列：%s"}
	MappingContinue       = Message{"Continue to the preview", "继续，查看预览"}
	MappingAllRowsRead    = Message{"%s can be read", "可读取 %s"}
	MappingFirstRowsRead  = Message{"the first %s rows can be read", "前 %s 行可以读取"}

	MappingSheet       = Message{"Sheet", "工作表"}
	MappingEncoding    = Message{"Encoding", "编码"}
	MappingDecimalMark = Message{"Decimal mark", "小数点"}
	MappingDateOrder   = Message{"Date order", "日期顺序"}
	MappingNotChosen   = Message{"not chosen", "未选择"}
	MappingAutomatic   = Message{"automatic", "自动"}
	MappingPoint       = Message{"point", "圆点"}
	MappingComma       = Message{"comma", "逗号"}
	MappingDayFirst    = Message{"day first", "日在前"}
	MappingMonthFirst  = Message{"month first", "月在前"}
	MappingAsWritten   = Message{"as written", "按原数"}
	MappingUnreadable  = Message{"can't be read", "无法读取"}
	MappingAmbiguous   = Message{"ambiguous", "有歧义"}
	MappingLastChoice  = Message{"%s (last time)", "%s（上次所选）"}

	MappingAskField       = Message{"What does column %s, %s, hold?", "%s 列%s是什么？"}
	MappingAskUnit        = Message{"Which unit is column %s, %s, written in?", "%s 列%s用的是什么单位？"}
	MappingAskEncoding    = Message{"Which encoding is the file in?", "文件用的是哪种编码？"}
	MappingAskDecimalMark = Message{"Which mark comes before the decimals?", "文件用哪个符号作小数点？"}
	MappingAskDateOrder   = Message{"Does the day or the month come first?", "日期中是日在前还是月在前？"}

	KeyMapColumns      = Message{"columns", "调整各列"}
	KeyMappingUnit     = Message{"unit", "单位"}
	KeyMappingContinue = Message{"continue", "继续"}
)

// Problems that the mapping view can settle.
var (
	MappingAtRow            = Message{"Row %s: %s", "第 %s 行：%s"}
	MappingMissingColumn    = Message{"Choose the column that holds %s.", "请选择%s所在的列。"}
	MappingNoColumnUsed     = Message{"No header names a field. Choose what each column holds.", "没有表头与字段同名。请选择各列的含义。"}
	MappingSimilarHeader    = Message{"This may be %s. Choose that, or confirm that it is not used.", "此列可能是%s。请选择该字段，或确认不使用此列。"}
	MappingDuplicateColumn  = Message{"Columns %s both hold %s. Choose the one to read.", "%s 两列都对应%s。请选择要读取的一列。"}
	MappingAmbiguousUnit    = Message{"The unit %s above the header may not apply here. Press u to choose a unit.", "表头上方的单位%s未必适用于此列。请按 u 选择单位。"}
	MappingWrongUnit        = Message{"This column's unit doesn't fit %s. Choose another field, or press u to choose a unit.", "此列的单位不适用于%s。请另选字段，或按 u 选择单位。"}
	MappingUnknownMark      = Message{"%s has two readings. Choose the decimal mark.", "%s有两种读法。请选择小数点。"}
	MappingWrongMark        = Message{"%s has the other decimal mark.", "%s用的是另一种小数点。"}
	MappingUnknownDateOrder = Message{"%s has two readings. Choose the date order.", "%s有两种读法。请选择日期顺序。"}
	MappingWrongDateOrder   = Message{"%s isn't a date in this order.", "按此顺序，%s不是有效的日期。"}
	MappingSeveralSheets    = Message{"Several sheets or tables could hold the data. Choose one.", "有多个工作表或数据表可能含有数据。请选择一个。"}
	MappingWrongEncoding    = Message{"The file isn't in %s. Choose its encoding.", "文件不是 %s 编码。请选择它的编码。"}
)

// FileConnecting is shown while a database server has not answered.
var FileConnecting = Message{"Connecting to %s…", "正在连接 %s……"}

// Notes on remembered mappings.
var (
	MappingRemembered       = Message{"remembered mapping applied", "已套用记住的对应关系"}
	MappingApplied          = Message{"The mapping remembered for these headers was applied.", "已套用为这些表头记住的对应关系。"}
	MappingMarkDropped      = Message{"The remembered decimal mark was not applied, because this file's cells contradict it.", "此文件的单元格与记住的小数点不符，因此未套用该小数点。"}
	MappingDateOrderDropped = Message{"The remembered date order was not applied, because this file's cells contradict it.", "此文件的单元格与记住的日期顺序不符，因此未套用该顺序。"}
	MappingUnitsDropped     = Message{"The remembered units were not applied, because this file states others above its header.", "此文件表头上方的单位已变，因此未套用记住的单位。"}
	MappingStoreUnreadable  = Message{"Mappings can't be remembered until this file is repaired or deleted: %s", "修复或删除此文件之前，无法记住对应关系：%s"}
	MappingNotRemembered    = Message{"The mapping was not remembered: %s", "未能记住对应关系：%s"}
	MappingUnknownKey       = Message{"it has a key or a value that this version doesn't know", "其中有此版本不认识的键或值"}
)
