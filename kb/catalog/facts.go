package catalog

var (
	Parenthesized = Message{"%s (%s)", "%s（%s）"}
	NumberedLabel = Message{"%s %s", "%s %s"}
	AsQuestion    = Message{"%s?", "%s？"}
	LabeledValue  = Message{"%s: %s", "%s：%s"}
)
