package catalog

var (
	AtRow              = Message{"%s, row %s", "%s 第 %s 行"}
	AtColumn           = Message{"%s, column %s", "%s，%s列"}
	HintNearestHeaders = Message{"%s; the nearest headers are %s", "%s；最接近的表头是%s"}
	HintNearestHeader  = Message{"%s; the nearest header is %s", "%s；最接近的表头是%s"}
	HintColumnFlag     = Message{"%s; name a column with %s", "%s；可用 %s 指定列"}
	HintHeaders        = Message{"%s; the headers are %s", "%s；现有表头为%s"}
	HintExpectedUnit   = Message{"%s, which is in %s", "%s，其单位是%s"}
)

// HintSetMissingColumn follows the error for a column that a file of cases lacks.
var HintSetMissingColumn = Message{"If the file has no such column, answer for every row with --set %s=VALUE, where ? is don't know.",
	"若文件中没有这一列，可用 --set %s=值 为所有行作答，? 表示不知道。"}

// SheetUnused is a warning about --sheet.
var SheetUnused = Message{"--sheet is not used for %s, which has no sheets.", "%s 没有工作表，--sheet 对它不起作用。"}
