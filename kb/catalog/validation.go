package catalog

// Reasons for rejecting a value. Each follows the quoted input.
var (
	InputNotNumber           = Message{"is not a number", "不是数字"}
	InputAmbiguousNumber     = Message{"is ambiguous: its comma or point could mark decimals or thousands", "有歧义：其中的逗号或点既可能是小数点，也可能是千位分隔符"}
	InputWrongUnit           = Message{"has the wrong unit", "的单位不对"}
	InputTooLong             = Message{"is too long or too large: the limits are 1,000 digits, 65,536 bytes and 2,000,000 items", "过长或过大：上限为 1,000 位数字、65,536 字节、2,000,000 项"}
	InputNotBool             = Message{"is not yes or no", "不是“是”或“否”"}
	InputNotChoice           = Message{"is not one of the choices", "不在选项之中"}
	InputDurationWithoutUnit = Message{"is a duration, but a number without a unit of time is expected", "是时长，但此处需要不带时间单位的数字"}
	InputAmbiguousDuration   = Message{"could be hours and minutes, or minutes and seconds; write all three, like 1:30:00", "可能是时和分，也可能是分和秒；请写全三项，如 1:30:00"}
	InputAmbiguousChoice     = Message{"matches more than one of the choices", "对应多个选项"}
	InputNotDate             = Message{"is not a date; write one like 2026-01-31", "不是日期，请写成 2026-01-31 的形式"}
	InputAmbiguousDate       = Message{"is an ambiguous date; write the year first, like 2026-01-31", "这个日期有歧义，请把年份写在最前，如 2026-01-31"}
	InputNotTime             = Message{"has an invalid time of day", "中的时刻无效"}
	InputNotText             = Message{"is not valid text", "不是有效的文字"}
	InputNotSingleValue      = Message{"is a single value; expected a list or a record", "是单个值，而此处需要列表或记录"}
	InputNotWhole            = Message{"is not a whole number", "不是整数"}
	InputOutOfRange          = Message{"is out of range", "超出范围"}
	InputWrongLength         = Message{"has the wrong number of items", "的项数不对"}
	InputUnknownFact         = Message{"is not a fact of this base", "不是此知识库中的事实"}
	InputNotQuestion         = Message{"is a derived fact, not a question", "由知识库推出，不是问题"}
	InputNotList             = Message{"does not match this list's item type", "不适合此列表"}
	InputNotNestedList       = Message{`is not a list of lists; write JSON, like [["a", "b"], ["c"]]`, `不是嵌套列表；请写成 JSON，如 [["a", "b"], ["c"]]`}
	InputNotRecord           = Message{"is not a record or a list of records", "不是记录"}
	InputInvalidOverride     = Message{"can't be an override: expected a known value that is not a record", "不能用作强制值：强制值必须是具体的值，且不能是记录"}
	InputNotProbability      = Message{"is not yes, no or a probability from 0 to 1", "不是“是”“否”或 0 到 1 之间的概率"}
	InputDuplicate           = Message{"is given twice", "重复给出"}
	InputAmbiguousPercent    = Message{"is ambiguous", "有歧义"}
	InputAmbiguousList       = Message{"is ambiguous: its space could mark thousands or separate items; put semicolons between the items", "有歧义：其中的空格既可能是千位分隔符，也可能用来分隔各项；请用分号分隔各项"}
	InputEmptyItem           = Message{"has an empty item; every item of a list must be given", "中有空项；列表的每一项都必须给出"}
	InputIllegalMove         = Message{"is not a legal move at that point", "此时无法执行"}
)

// Templates that join the input, a reason and a hint. Each hint follows a complete reason.
var (
	InputWithReason = Message{"%s %s", "%s%s"}
	TheList         = Message{"the list", "列表"}
	DidYouMean      = Message{`%s; did you mean "%s"?`, "%s；是不是“%s”？"}
	HintChoices     = Message{"%s: %s", "%s：%s"}
	HintUnit        = Message{"%s; expected %s", "%s；应以%s计"}
	HintRange       = Message{"%s: it must be %s", "%s：应为%s"}
	HintLength      = Message{"%s: %s, expected %s", "%s：现有%s项，应为%s项"}
	HintSpelling    = Message{"%s: write %s", "%s：请写成%s"}
	HintLegalMoves  = Message{"%s; the legal moves are %s", "%s；可以执行的是：%s"}
	HintOverride    = Message{"%s; to force its value, use --override", "%s；如需强制取值，请用 --override"}
	HintNestedList  = Message{`a list of lists in JSON, like [["a", "b"], ["c"]] or [[1, 2], [3]]`, `JSON 嵌套列表，如 [["a", "b"], ["c"]] 或 [[1, 2], [3]]`}
	HintRecords     = Message{`%s; write JSON, like [{"name": "value"}], or [] for none, or name a file, like @book.xlsx`, `%s；请写成 JSON，如 [{"名称": "值"}]，没有则写 []，或指定文件，如 @book.xlsx`}
)
