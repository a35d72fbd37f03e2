package catalog

// Reason codes, references and effective dates.
var (
	ReasonCode          = Message{"reason code %s", "原因代码 %s"}
	ReportReasonCodes   = Message{"Reason codes: %s", "原因代码：%s"}
	ReportReferences    = Message{"References: %s", "依据：%s"}
	RuleNotInForce      = Message{"%s wasn't in force: %s", "%s不在有效期内：%s"}
	TableByTitle        = Message{"the table %s", "表格%s"}
	CandidateNotInForce = Message{"%s would give %s, but wasn't in force", "%s可得出%s，但不在有效期内"}
)

// Functions that are tables.
var (
	EvalNoMatchingRow = Message{"%s calls a function whose table has no row for the arguments", "%s调用的函数在其表格中没有与参数匹配的行"}
	EvalNoRowForCall  = Message{"%s calls %s, which matches no row of the function's table", "%s调用了%s，但该函数的表格中没有匹配的行"}
)
