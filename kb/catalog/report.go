package catalog

// The parts of a report that make it a committee paper.
var (
	ReportKind         = Message{"Decision report", "决策报告"}
	ReportParticulars  = Message{"Particulars", "基本信息"}
	ReportReasons      = Message{"Reasons", "理由"}
	ReportKeyFigures   = Message{"Key figures", "关键指标"}
	ReportDistance     = Message{"Distance", "与限值之差"}
	ReportUndecided    = Message{"Undecided", "尚未确定"}
	ReportBasis        = Message{"Basis", "评估依据"}
	ReportAssumptions  = Message{"Assumptions", "假设条件"}
	ReportDontKnow     = Message{"Not known", "不详的项目"}
	ReportNotNeeded    = Message{"Not answered, and not needed for the result", "未作答且不影响结论的问题"}
	ReportOtherAnswers = Message{"Other answers", "其他回答"}
	ReportDerived      = Message{"derived from other answers", "由其他回答推算"}
	ReportNotAsDerived = Message{"%s, where the other answers give %s", "%s，而由其他回答推算为%s"}
	ReportDiscrepancy  = Message{"The saved result differs from the recomputed one, which this report describes.", "保存的结果与重新计算的结果不同，本报告以重新计算的结果为准。"}
	ReportSentence     = Message{"%s.", "%s。"}
	ReportReasonFor    = Message{"%s is %s. %s", "%s为%s。%s"}
	ReportContinued    = Message{"Continued from page 1", "续第 1 页"}
	ReportDeferred     = Message{"%s more after this page", "另有 %s 项，见后页"}
	ReportAppendix     = Message{"Appendix: %s", "附录：%s"}
	ReportSignatures   = Message{"Signatures", "签批"}
	ReportPreparedBy   = Message{"Prepared by", "经办人"}
	ReportReviewedBy   = Message{"Reviewed by", "复核人"}
	ReportApprovedBy   = Message{"Approved by", "审批人"}
	ReportSignerName   = Message{"Name", "姓名"}
	ReportSignature    = Message{"Signature", "签字"}
)
