package catalog

// Messages for special values and ranges.
var (
	Yes          = Message{"yes", "是"}
	No           = Message{"no", "否"}
	None         = Message{"none", "无"}
	DontKnow     = Message{"don't know", "不知道"}
	NotKnown     = Message{"not known", "未知"}
	Inapplicable = Message{"not applicable", "不适用"}
	Failed       = Message{"can't be worked out", "无法算出"}

	OneRecord       = Message{"1 record", "1 条记录"}
	ManyRecords     = Message{"%s records", "%s 条记录"}
	RangeFromTo     = Message{"%s to %s", "%s 至 %s"}
	RangeAtLeast    = Message{"at least %s", "不低于%s"}
	RangeMoreThan   = Message{"more than %s", "高于%s"}
	RangeAtMost     = Message{"at most %s", "不高于%s"}
	RangeLessThan   = Message{"less than %s", "低于%s"}
	RangeOnOrAfter  = Message{"%s or later", "%s或之后"}
	RangeOnOrBefore = Message{"%s or earlier", "%s或之前"}
	RangeBothBounds = Message{"%s and %s", "%s且%s"}
)
