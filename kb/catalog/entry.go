package catalog

// Messages about typed arithmetic and the table of records.
var (
	InputDateOrRange     = Message{"could be a date or a range; to calculate it, put spaces around the sign or begin with =", "可能是日期或区间；如需计算，请在运算符两侧加空格，或以 = 开头"}
	InputMalformedSum    = Message{"is not a complete calculation; check its signs and parentheses", "不是完整的算式，请检查运算符和括号"}
	InputDivisionByZero  = Message{"divides by zero", "的除数为零"}
	InputExpressionLimit = Message{"is too large a calculation: the limits are 500 characters, 20 levels of parentheses and a result of 1,000 digits", "超出算式的上限：500 个字符、20 层括号、结果 1,000 位数字"}
	InputMixedTerms      = Message{"is ambiguous: write the unit or the % sign on every term of the sum, or on none", "有歧义：相加减的各项要么都写单位或百分号，要么都不写"}
	InputAddedPercentage = Message{"adds a percentage to a number; write it like 500 * (1 + 10%)", "把百分数与数字相加减了，请写成 500 * (1 + 10%) 的形式"}
	InputUnitProduct     = Message{"multiplies two units or divides by one; write that factor as a plain number", "把两个带单位的数相乘，或除以带单位的数；请把乘数或除数写成纯数字"}
	InputAccountingTerm  = Message{"has a lone number in parentheses, which could be negative; use a minus sign or remove them", "的括号里只有一个数，可能表示负数；请改用负号或去掉括号"}

	KeyCell         = Message{"cell", "单元格"}
	KeyAddRow       = Message{"add row", "加一行"}
	KeyDuplicateRow = Message{"duplicate", "复制"}
	KeyFinishList   = Message{"finish", "完成"}
	KeyCancelCell   = Message{"cancel", "取消"}
	KeyCellOption   = Message{"choice", "选项"}
	KeyKeepRow      = Message{"keep the row", "保留此行"}

	RemoveRowConfirm = Message{"Remove row %d and its answers?", "删除第 %d 行及其回答？"}
)
