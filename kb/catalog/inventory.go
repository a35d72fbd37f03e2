package catalog

// The screen of the four bases, and its sections.
var (
	InventoryTitle     = Message{"The four bases", "四库管理"}
	InventoryData      = Message{"Database", "数据库"}
	InventoryModels    = Message{"Model base", "模型库"}
	InventoryMethods   = Message{"Method base", "方法库"}
	InventoryKnowledge = Message{"Knowledge base", "知识库"}
	InventoryLoading   = Message{"Loading the bases…", "正在载入知识库……"}
	InventoryMore      = Message{"more below: press %s", "下面还有：按 %s"}
	InventoryBundled   = Message{"Bundled", "内置"}
	InventoryLocal     = Message{"Working directory", "当前目录"}
)

// The keys of the screen.
var (
	InventoryKey         = Message{"bases", "四库"}
	InventoryKeyPreview  = Message{"preview", "预览"}
	InventoryKeyReplace  = Message{"replace", "替换"}
	InventoryKeyRetrain  = Message{"retrain", "重新训练"}
	InventoryKeyTrain    = Message{"train", "训练"}
	InventoryKeySolve    = Message{"solve", "求解"}
	InventoryKeyClear    = Message{"clear", "清除"}
	InventoryKeyCancel   = Message{"cancel", "取消"}
	InventoryKeyExample  = Message{"run an example", "运行示例"}
	InventoryKeySettings = Message{"settings", "参数"}
	InventoryKeyCheck    = Message{"check", "检查"}
	InventoryKeyTest     = Message{"test", "测试"}
	InventoryKeyPlan     = Message{"plan", "求解方案"}
	InventoryKeyConsult  = Message{"consult", "开始咨询"}
	InventoryKeyColumns  = Message{"columns", "左右移动"}
	InventoryKeyDetails  = Message{"scroll the details", "滚动详情"}
)

// The states of an item.
var (
	InventoryTrained    = Message{"trained", "已训练"}
	InventoryStale      = Message{"stale", "已过期"}
	InventoryNotTrained = Message{"not trained", "未训练"}
	InventoryOnDemand   = Message{"on demand", "按需求解"}
	InventoryUnused     = Message{"unused", "未使用"}
	InventoryMissing    = Message{"missing", "文件缺失"}
	InventoryBroken     = Message{"error", "有错误"}
)

// The details of an item.
var (
	InventoryMethod       = Message{"Method", "方法"}
	InventoryModel        = Message{"Model", "模型"}
	InventoryQuality      = Message{"Quality", "质量"}
	InventoryState        = Message{"State", "状态"}
	InventoryStoredIn     = Message{"Stored in", "存放位置"}
	InventorySheet        = Message{"Sheet", "工作表"}
	InventoryQuery        = Message{"Query", "查询"}
	InventoryGoals        = Message{"Goals", "目标"}
	InventoryTests        = Message{"Tests", "测试"}
	InventorySettings     = Message{"Settings", "参数"}
	InventoryNoUse        = Message{"No base uses it.", "没有知识库用到它。"}
	InventoryNoInclude    = Message{"No other base includes it.", "没有其他知识库引用它。"}
	InventoryStaleNote    = Message{"The stored model doesn't match the data or the settings, and is not used.", "已保存的模型与当前数据或参数不符，不会被使用。"}
	InventoryMissingNote  = Message{"It is trained when a consultation first needs it.", "咨询首次用到时才会训练。"}
	InventoryOnDemandNote = Message{"It is solved in each consultation, from that case's answers.", "每次咨询时根据该案例的回答求解。"}
	InventoryAllRows      = Message{"Rows: %s", "共 %s 行"}
	InventoryFirstRows    = Message{"The first %s rows", "前 %s 行"}
	InventoryArguments    = Message{"for %s", "参数为 %s"}
)

// The actions on an item.
var (
	InventoryReplaceTitle   = Message{"Replace %s", "替换 %s"}
	InventoryReplaceNote    = Message{"A new consultation reads your file instead. No file is changed.", "新的咨询将改读您选择的文件，不会修改任何文件。"}
	InventoryChooseBase     = Message{"Consult which base with the file?", "用该文件咨询哪个知识库？"}
	InventoryNotReplaceable = Message{"This data can be changed only by editing its file or its base.", "此数据只能通过编辑其文件或知识库来更改。"}
	InventoryClearAsk       = Message{"Clear the model %s?", "清除模型 %s？"}
	InventoryClearWarning   = Message{"These files are deleted. The training data is kept, and the model is trained again when it is needed.", "将删除以上文件。训练数据会保留，需要时将重新训练模型。"}
	InventoryCleared        = Message{"Cleared %s.", "已清除 %s。"}
	InventoryNotStored      = Message{"Not stored: the run was unfinished, had other settings or can't be written.", "模型未保存：训练未完成、参数已更改，或文件无法写入。"}
	InventoryNoExample      = Message{"No base has an example that this method can run.", "没有可供此方法运行的示例。"}
	InventoryNoInputs       = Message{"The problem needs answers that no default or test gives. Consult its base to solve it.", "此问题所需的回答没有默认值或测试可用。请通过咨询该知识库来求解。"}
	InventoryTestsTitle     = Message{"Tests of %s", "%s 的测试"}
	InventoryTestTotals     = Message{"%s passed, %s failed. The tests fire %s of %s rules.", "%s 项通过，%s 项失败。测试触发了 %s 条规则，共 %s 条。"}
	InventoryNoTests        = Message{"The base has no tests.", "此知识库没有测试。"}
)

// The solution plan of a goal.
var (
	PlanTitle    = Message{"Solution plan", "求解方案"}
	PlanAnswers  = Message{"Answers", "回答"}
	PlanFormulas = Message{"Formulas", "公式"}
)

// The families of methods.
var (
	InventoryLearning     = Message{"Learning", "机器学习"}
	InventoryOptimization = Message{"Optimisation", "优化"}
	InventorySearch       = Message{"Search", "搜索"}
)
