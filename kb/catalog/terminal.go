package catalog

// Messages about flags, base names and keys.
var (
	FlagSingleDash    = Message{"%s has one dash; did you mean --%s?", "%s 只有一个短横线；是否要写 --%s？"}
	FlagAttachedValue = Message{"there is no flag %s; to pass %q to %s, put a space before it", "没有选项 %s；若要把 %q 传给 %s，请在它前面加空格"}
	FlagValueIsFlag   = Message{"--%s needs a value, but is followed by %s; if that is the value, write --%[1]s=%[2]s", "--%s 需要一个值，但其后是 %s；若这就是它的值，请写 --%[1]s=%[2]s"}

	BaseShadowed   = Message{"Using %s from the working directory, not the bundled base %s.", "使用当前目录中的 %s，而非内置知识库 %s。"}
	BaseShadowsTag = Message{"replaces bundled", "替代内置知识库"}

	DontKnowConfirm = Message{"Replace your answer with “don't know”?", "把你的回答改为“不知道”？"}
	KeyKeepAnswer   = Message{"keep the answer", "保留回答"}
	KeyCloseWhy     = Message{"close why", "收起原因"}
	KeyClearFilter  = Message{"clear the filter", "清除筛选"}
)
