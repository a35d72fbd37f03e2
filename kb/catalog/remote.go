package catalog

// Messages of the screens for a remote user, and of approval from the Cases screen.
var (
	HomeServedBases = Message{"Knowledge bases", "知识库"}
	HomeSignedIn    = Message{"Signed in as %s", "当前用户：%s"}
	KeyApprove      = Message{"approve", "批准"}
	CaseApproveAsk  = Message{"Approve %s?", "批准%s？"}
	CaseApproveHint = Message{"The audit log records your name. A later edit of the case voids the approval.", "审计日志将记录您的姓名。此后若修改案例，批准即告失效。"}
	CaseApproved    = Message{"Approved %s", "已批准%s"}
)
