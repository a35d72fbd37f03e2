package catalog

// The sections of the knowledge browser.
var (
	BrowseFacts     = Message{"Facts", "事实"}
	BrowseRules     = Message{"Rules", "规则"}
	BrowseTables    = Message{"Tables", "决策表"}
	BrowseFrames    = Message{"Frames", "框架"}
	BrowseRelations = Message{"Relations", "关系"}
	BrowseFunctions = Message{"Functions", "函数"}
	BrowseModels    = Message{"Models", "模型"}
	BrowseProblems  = Message{"Problems", "问题"}
	BrowseData      = Message{"Data", "数据"}
	BrowseFindings  = Message{"Findings", "检查结果"}
	BrowseMethods   = Message{"Methods", "方法"}
)

// Messages of the knowledge browser.
var (
	BrowseKey        = Message{"browse", "浏览知识"}
	BrowseKeySearch  = Message{"search", "搜索"}
	BrowseKeyNext    = Message{"section", "切换分类"}
	BrowseKeyEdit    = Message{"edit", "编辑"}
	BrowseKeyCopy    = Message{"copy and edit", "复制并编辑"}
	BrowseUses       = Message{"Uses", "用到"}
	BrowseUsedBy     = Message{"Used by", "被用于"}
	BrowseDependsOn  = Message{"Depends on the answers to", "取决于以下回答"}
	BrowseExample    = Message{"For example: %s", "例如：%s"}
	BrowseChecking   = Message{"Checking…", "正在检查……"}
	BrowseNoFindings = Message{"The check found nothing.", "检查未发现问题。"}
	BrowseBundled    = Message{"This base is bundled, and can't be changed. Copy it to %s, and edit that?", "这是内置知识库，不能修改。是否复制为 %s 再编辑？"}
	BrowseNoEditor   = Message{"Set EDITOR to open %s.", "请设置 EDITOR 环境变量，以便打开 %s。"}
	BrowseEditor     = Message{"The editor failed: %s", "编辑器运行失败：%s"}
)

// Messages of live reload.
var (
	Reloaded          = Message{"Reloaded %s.", "已重新载入 %s。"}
	ReloadDropped     = Message{"These answers are no longer valid: %s", "以下回答已不适用：%s"}
	ReloadFailed      = Message{"The last valid version is still in use. f2 shows all errors.", "仍使用上一个可用的版本。按 f2 查看全部错误。"}
	ReloadDiagnostics = Message{"Errors in the last save", "上次保存的内容有误"}
	ReloadKey         = Message{"errors", "查看错误"}
)
