package catalog

// Messages about worklists.
var (
	ViewWorklists       = Message{"Work", "办理"}
	WorklistHeading     = Message{"%s (%s)", "%s（%s）"}
	WorklistEmpty       = Message{"This table has no rows.", "此表暂无记录。"}
	WorklistUnavailable = Message{"The tables depend on answers that are missing.", "缺少回答，暂无法列出清单。"}
	WorklistUnanswered  = Message{"not answered", "未填写"}
	WorklistMoveNeeds   = Message{"needs %s", "需先填写%s"}
	WorklistNoActions   = Message{"It has no question to answer and no move to make.", "没有待填写的问题，也没有可执行的操作。"}
	WorklistMovedTo     = Message{"%s is now in %s.", "%s已转入%s。"}
	WorklistPurpose     = Message{"It is needed for “%s”.", "“%s”需要此项。"}
	WorklistUpdated     = Message{"%s is updated.", "%s已更新。"}
	WorklistHistory     = Message{"Done so far: %s", "已办理：%s"}
	KeyWorklists        = Message{"worklists", "办理"}
	KeyWorklistTable    = Message{"table", "换表"}
	KeyWorklistAnswer   = Message{"answer", "填写"}
	KeyWorklistMove     = Message{"make the move", "执行"}
)
