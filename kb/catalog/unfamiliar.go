package catalog

// Messages that flag the answers that are unlike the training data.
var (
	TagUnfamiliar      = Message{"unfamiliar input", "含陌生输入"}
	UnfamiliarAnswers  = Message{"Take care: unlike the training data", "注意：以下各项与训练数据不符"}
	UnfamiliarRange    = Message{"%s is outside the range seen in training, %s to %s", "%s超出了训练时见过的范围（%s至%s）"}
	UnfamiliarValue    = Message{"%s is not among the values seen in training", "%s不在训练时见过的取值之中"}
	UnfamiliarCategory = Message{"unfamiliar category, not seen in training", "陌生类别，训练时未见过"}
	UnfamiliarMissing  = Message{"the value is missing", "缺少取值"}
	FallbackChoice     = Message{"Not in the training data", "训练数据中没有的类别"}
)
