package catalog

// Messages of batch scoring.
var (
	OneRow             = Message{"1 row", "1 行"}
	ManyRows           = Message{"%s rows", "%s 行"}
	BatchSummary       = Message{"%s: %s decided, %s undetermined, %s invalid", "共 %s：%s 行已确定，%s 行无法确定，%s 行无效"}
	BatchReasons       = Message{"The commonest reasons for the rest", "其余各行最常见的原因"}
	BatchFirstRow      = Message{"%s (first at row %d)", "%s（首见于第 %d 行）"}
	BatchMissingColumn = Message{"No column for %s: it is taken as empty.", "没有%s这一列，按空白处理。"}
	BatchDefault       = Message{"No column for %s: its default is used.", "没有%s这一列，以默认值代替。"}
	BatchIgnored       = Message{"The column %s is not read: that fact has one value for all rows, from a flag or from the base.", "不读取%s列：该事实由命令行参数或知识库统一给定。"}
	BatchTotal         = Message{"Not scored, as a total", "合计行，不作判定"}
	BatchWrongTotal    = Message{"Not scored: it is called a total, but doesn't add up the rows above", "不作判定：该行名为合计，但与以上各行之和不符"}
	BatchNoTotal       = Message{"Scored as a case: it is called a total, but doesn't add up the rows above", "已作为案例判定：该行名为合计，但与以上各行之和不符"}
	BatchRepeated      = Message{"%s (at row %d, and others like it)", "%s（第 %d 行，另有类似情况）"}
	BatchNote          = Message{"Not scored, as a note", "附注行，不作判定"}
	BatchAgreed        = Message{"Every rule that may hold gives this", "可能成立的规则都得出此结论"}
	BatchOtherwise     = Message{"No rule holds", "没有规则成立"}
)
