package catalog

// Messages of the natural-language query screen and command.
var (
	SentenceTitle      = Message{"Ask in a sentence", "一句话提问"}
	SentenceHint       = Message{"Press a to ask in a sentence", "按 a 用一句话提问"}
	SentenceGuide      = Message{"Say what is to be decided, and what you already know.", "说出要决定的事，以及已知的情况。"}
	SentenceNone       = Message{"No base fits that sentence. Try other words, or choose a base from the list.", "没有与这句话相符的知识库。请换个说法，或从列表中选择。"}
	SentenceAmbiguous  = Message{"More than one base fits. Which do you mean?", "有不止一个知识库相符，您指的是哪一个？"}
	SentenceTooLong    = Message{"A sentence can have at most %s characters.", "一句话最多 %s 个字符。"}
	SentenceConfirm    = Message{"Is this what you meant?", "这样理解对吗？"}
	SentenceGoal       = Message{"To decide", "求解目标"}
	SentenceOverride   = Message{"%s (override: as you said, not worked out)", "%s（直接指定，不再推算）"}
	SentenceUnassigned = Message{"Not used, as its meaning is unclear: %s", "含义不明，未采用：%s"}
	SentenceContinue   = Message{"Go on, and ask me the rest", "继续，询问其余问题"}
	SentenceEditing    = Message{"Leave it empty to take the answer away.", "留空即删除这个答案。"}
	SentencePlain      = Message{
		"Enter goes on. NAME=VALUE corrects or adds an answer, NAME= takes one away, and ?NAME changes the goal.",
		"按回车继续。输入 名称=值 可修改或补充答案，名称= 删除答案，?名称 更换目标。",
	}
	SentenceNumber = Message{"Type a number from 1 to %d.", "请输入 1 到 %d 之间的编号。"}

	KeyAskSentence = Message{"ask", "提问"}
	KeyAskCorrect  = Message{"correct", "修改"}
	KeyAskRemove   = Message{"remove", "删除"}
	KeyAskContinue = Message{"go on", "继续"}
)
