package catalog

// Messages of the conclusion and its charts.
var (
	HeadlineUndecided = Message{"%s is undecided", "%s尚未确定"}
	StillPossible     = Message{"Still possible: %s", "仍有可能：%s"}
	DefaultsUsed      = Message{"Defaults stood in for", "以下各项采用了默认值"}
	ChartLimit        = Message{"limit %s", "限值 %s"}
)

// Messages of the screens.
var (
	ScreenTooSmall = Message{"Too small", "窗口太小"}
	ScreenMore     = Message{"more below: press ↓ or pgdown", "下面还有：按 ↓ 或 pgdown"}
	ScreenKeys     = Message{"Keys", "按键"}
	ScreenNoMatch  = Message{"Nothing matches.", "没有匹配项。"}

	HomeTagline    = Message{"Decisions that explain themselves", "说得清理由的决策"}
	HomeDirectory  = Message{"In this folder", "当前文件夹"}
	HomeOpenFailed = Message{"%s can't be opened", "无法打开 %s"}

	AskRemaining        = Message{"at most %s more", "至多还有 %s 题"}
	AskLast             = Message{"last question", "最后一题"}
	AskChanging         = Message{"changing an answer", "正在修改回答"}
	AskSoFar            = Message{"So far", "目前结论"}
	AskDecided          = Message{"You may stop here: the rest only completes the figures.", "现在即可结束：其余问题仅用于补全各项数据。"}
	AskEmpty            = Message{"Type an answer, or press tab if you don't know.", "请输入回答；如不知道，请按 tab。"}
	AskDefault          = Message{"%s · suggested", "%s · 建议值"}
	AskDate             = Message{"A date, like 2026-01-31", "日期，如 2026-01-31"}
	AskUnit             = Message{"in %s", "单位：%s"}
	AskList             = Message{"Put commas between the items", "各项之间用逗号分隔"}
	AskFilter           = Message{"type to filter", "输入文字可筛选"}
	AskAdd              = Message{"Add one", "添加一项"}
	AskAddMore          = Message{"Add another", "再添加一项"}
	AskNone             = Message{"There are none", "没有"}
	AskAll              = Message{"That is all", "就这些"}
	AskEmptyDefaultList = Message{"Use the suggested list, which is empty", "采用建议的列表（空）"}
	AskDefaultList      = Message{"Use the suggested list", "采用建议的列表"}

	ViewResult    = Message{"Result", "结果"}
	ViewHow       = Message{"Why", "推理过程"}
	ViewAnswers   = Message{"Answers", "回答"}
	ViewNoAnswers = Message{"No answer was needed.", "无需任何回答。"}
)

// Help labels of key bindings.
var (
	KeyMove        = Message{"move", "移动"}
	KeyScroll      = Message{"scroll", "滚动"}
	KeyPage        = Message{"a page at a time", "翻页"}
	KeyFirstOrLast = Message{"first or last", "首项或末项"}
	KeyGroup       = Message{"another group", "切换分组"}
	KeyOpen        = Message{"open", "打开"}
	KeyFilter      = Message{"filter", "筛选"}
	KeyLanguage    = Message{"中文", "English"}
	KeyHome        = Message{"home", "主页"}
	KeyQuit        = Message{"quit", "退出"}
	KeySuspend     = Message{"suspend", "挂起"}
	KeyBack        = Message{"back", "返回"}
	KeyHelp        = Message{"help", "帮助"}
	KeyAnswer      = Message{"answer", "回答"}
	KeyWhy         = Message{"why", "为什么"}
	KeyToggle      = Message{"tick", "勾选"}
	KeyChoose      = Message{"choose", "选择"}
	KeyRemove      = Message{"remove", "删除"}
	KeyStop        = Message{"see the result", "查看结果"}
	KeyView        = Message{"next view", "切换视图"}
	KeyFold        = Message{"fold", "折叠或展开"}
	KeyChange      = Message{"change", "修改"}
	KeyResume      = Message{"answer the rest", "继续回答"}
)
