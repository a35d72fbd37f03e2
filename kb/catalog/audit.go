package catalog

// The events of an audit log. The arguments are the fact, the old value, the new value, and the
// transition from one to the other.
var (
	AuditCreate         = Message{"created the case", "创建案例"}
	AuditMigrate        = Message{"migrated from an older format; no earlier history was recorded", "由旧格式迁移而来，此前的历史没有记录"}
	AuditCopy           = Message{"copied %[2]s to %[3]s", "将 %[2]s 复制为 %[3]s"}
	AuditRename         = Message{"renamed %[4]s", "重命名 %[4]s"}
	AuditChangeBase     = Message{"changed the base: %[4]s", "更换知识库版本：%[4]s"}
	AuditAnswer         = Message{"answered %[1]s: %[4]s", "回答 %[1]s：%[4]s"}
	AuditChange         = Message{"changed %[1]s: %[4]s", "修改 %[1]s：%[4]s"}
	AuditRemove         = Message{"removed %[1]s: %[2]s", "删除 %[1]s：%[2]s"}
	AuditRemoveOverride = Message{"removed the override of %[1]s: %[2]s", "撤销对 %[1]s 的人工改写：%[2]s"}
	AuditMerge          = Message{"%[3]s edits were saved as one", "%[3]s 次修改合并保存"}
	AuditOverride       = Message{"overrode %[1]s: %[4]s", "人工改写 %[1]s：%[4]s"}
	AuditEndList        = Message{"ended the list %[1]s", "结束列表 %[1]s"}
	AuditFile           = Message{"file for %[1]s: %[4]s", "%[1]s 的数据文件：%[4]s"}
	AuditRun            = Message{"ran %[1]s", "运行 %[1]s"}
	AuditResult         = Message{"result %[1]s: %[4]s", "结果 %[1]s：%[4]s"}
	AuditUpdate         = Message{"saved with the same answers", "保存，回答未变"}
	AuditApprove        = Message{"approved %[3]s", "批准 %[3]s"}
	AuditVoidApproval   = Message{"voided the approval by %[2]s", "%[2]s 的批准因此失效"}
)

// Messages of a displayed audit log.
var (
	AuditTitle       = Message{"Audit log", "审计日志"}
	AuditColumnTime  = Message{"Time", "时间"}
	AuditColumnUser  = Message{"User", "用户"}
	AuditColumnEvent = Message{"Event", "事件"}
	AuditBaseVersion = Message{"Base version %s", "知识库版本 %s"}
	AuditReason      = Message{"Reason: %s", "理由：%s"}
	AuditNoReason    = Message{"none given", "未填写"}
	AuditOmitted     = Message{"Earlier entries that are not shown: %d", "未显示的较早记录：%d 条"}
	AuditTrue        = Message{"yes", "是"}
	AuditFalse       = Message{"no", "否"}
	AuditDontKnow    = Message{"don't know", "不知道"}
	AuditDefault     = Message{"the default", "默认值"}
	AuditEmpty       = Message{"blank", "空白"}
)

// Messages of verification.
var (
	AuditAltered        = Message{"The audit log fails verification: %s", "审计日志未通过校验：%s"}
	AuditEntryEdited    = Message{"entry %d was edited", "第 %d 条记录被修改"}
	AuditEntryRemoved   = Message{"entry %d was removed", "第 %d 条记录被删除"}
	AuditEntryReordered = Message{"entry %d was removed or is out of order", "第 %d 条记录被删除或顺序有误"}
	AuditEntryAdded     = Message{"entry %d was added outside idss", "第 %d 条记录不是由 idss 添加的"}
	AuditCaseMismatch   = Message{"the case was changed outside idss after entry %d", "案例在第 %d 条记录之后被 idss 以外的程序改动"}
	AuditCaseVerified   = Message{"the audit log is intact (entries: %d)", "审计日志完好（共 %d 条记录）"}
	AuditVerifiedCount  = Message{"Cases checked: %d. Altered: %d.", "已校验 %d 个案例，其中 %d 个被改动。"}
)

// Messages of approval.
var (
	ApprovalTitle         = Message{"Approval", "审批"}
	ApprovalNone          = Message{"Not approved", "未批准"}
	ApprovalShort         = Message{"approved by %s", "已由 %s 批准"}
	ApprovalVoidedShort   = Message{"approval voided", "批准已失效"}
	ApprovalLong          = Message{"Approved by %s on %s", "已由 %s 于 %s 批准"}
	ApprovalVoidedLong    = Message{"An edit voided the approval by %s on %s", "%s 于 %s 的批准已因修改而失效"}
	ApprovalLogAltered    = Message{"%s can't be approved, because its audit log fails verification; 'idss cases verify' gives the entry", "无法批准 %s：其审计日志未通过校验；可用 idss cases verify 查看具体记录"}
	ApprovalNotDecided    = Message{"%s can't be approved, because it is unfinished or undecided", "无法批准 %s：该案例尚未完成或未能得出结论"}
	ApprovalNotReviewed   = Message{"%s has changed since you read it, so it is not approved", "%s 在你审阅之后已被修改，因此未予批准"}
	ApprovalResultChanged = Message{"%s can't be approved, because recomputing it gives another result than the saved one", "无法批准 %s：重新计算的结果与保存的结果不同"}
	ApprovalOtherVersion  = Message{"Not approved on the current base; %s approved the saved version", "在当前知识库下未经批准；%s 批准的是已保存的版本"}
	ApprovalNoUser        = Message{"%s can't be approved, because the user's name is unknown; set IDSS_USER", "无法批准 %s：用户名未知；请设置 IDSS_USER"}
	ApprovalOwnCase       = Message{"%s has answered or edited this case, so a different user must approve it", "%s 回答或修改过本案例，须由其他用户批准"}
)

// Messages of the commands and screens of the audit log.
var (
	CasesHistorySummary = Message{"Print the audit log of a case", "显示案例的审计日志"}
	CasesApproveSummary = Message{"Sign off a case that another user prepared", "批准由其他用户经办的案例"}
	CasesVerifySummary  = Message{"Check that no audit log or case was altered", "校验审计日志和案例是否被改动"}
	FlagReason          = Message{"the `TEXT` that a saved case's audit log gives as the reason for --override", "--override 的`理由`，记入已保存案例的审计日志"}
	FlagApproveEntry    = Message{"refuse if the case was edited after entry `N` of its history", "若案例在历史第 `N` 条记录之后被修改，则拒绝批准"}
	CaseSavedAsCopy     = Message{"Saved as a new case, %s. %s is unchanged.", "已另存为新案例 %s；%s 保持不变。"}
	UsageUnusedReason   = Message{"--reason needs --override, or a --set that changes a setting or a saved answer", "--reason 须与 --override 同用，或与修改参数、已保存回答的 --set 同用"}
	KeyAuditLog         = Message{"history", "历史"}
	KeySaveReason       = Message{"save", "保存"}
	KeySkipReason       = Message{"save without a reason", "不填理由并保存"}
	ReasonTitle         = Message{"Reason for the override", "人工改写的理由"}
	ReasonPrompt        = Message{"Why does this case need another value? The audit log records your reason.", "本案例为何需要改用其他取值？理由将记入审计日志。"}
)
