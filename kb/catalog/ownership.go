package catalog

// Messages of the access of remote users to saved cases.
var (
	CaseNotOwner      = Message{"%s can be changed only by the user who created it", "只有创建者才能修改 %s"}
	CaseNotApprover   = Message{"%s is not an approver, and can't approve a case", "%s 不是审批人，不能批准案例"}
	CaseConflict      = Message{"%s was changed by another session; read it again and retry", "%s 已被其他会话修改；请重新读取后再试"}
	CaseOwner         = Message{"Owner: %s", "创建者：%s"}
	CaseTooManyWords  = Message{"a search can have at most %s words", "搜索最多只能包含 %s 个词"}
	CaseOfAnotherUser = Message{"Read-only: only its owner's changes are saved", "只读：仅保存创建者所做的修改"}
	CaseEditConflict  = Message{"Another session changed this case; continuing in the copy %s", "其他会话已修改此案例；将在副本 %s 中继续"}
)
