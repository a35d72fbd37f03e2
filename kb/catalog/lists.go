package catalog

var (
	JoinSeparator = Message{", ", "、"}
	JoinOr        = Message{"%s or %s", "%s或%s"}
	JoinAnd       = Message{"%s and %s", "%s和%s"}
	JoinTruncated = Message{"%s and %s more", "%s，另有 %s 项"}
)
