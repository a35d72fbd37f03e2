package catalog

// Messages of a workbook that a batch writes.
var (
	DataFormulaInResults = Message{
		"cell {value} of the input has a formula, in a result column that would be replaced; move the formula to another column",
		"输入文件的单元格 {value} 含有公式，而它所在的结果列将被替换；请把公式移到其他列",
	}
	SummaryByStatus     = Message{"Rows by status", "各状态的行数"}
	SummaryDecided      = Message{"Decided rows", "已确定的行"}
	SummaryUndetermined = Message{"Undetermined rows", "无法确定的行"}
	SummaryInvalid      = Message{"Invalid rows", "无效的行"}
	SummaryAllRows      = Message{"All rows", "全部行"}
	SummaryByGoal       = Message{"Rows by %s", "按%s统计的行数"}
)
