package catalog

// The limits and the suggested changes on the Result tab.
var (
	LimitAtMost   = Message{"at most %s", "不高于 %s"}
	LimitBelow    = Message{"below %s", "低于 %s"}
	LimitAtLeast  = Message{"at least %s", "不低于 %s"}
	LimitAbove    = Message{"above %s", "高于 %s"}
	MarginOver    = Message{"over by %s", "超出 %s"}
	MarginShort   = Message{"short by %s", "尚差 %s"}
	MarginSpare   = Message{"%s to spare", "余量 %s"}
	MarginNeutral = Message{"%s away", "相距 %s"}
	MarginZero    = Message{"at the limit", "恰在限值"}

	ImprovementTitle     = Message{"What would make it “%s”", "怎样才能“%s”"}
	ImprovementSearching = Message{"Looking for the smallest changes…", "正在寻找最小的修改…"}
	KeyTryImprovement    = Message{"try a change", "试算修改"}
)
