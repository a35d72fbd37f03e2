package catalog

// Tags and messages that report the assumptions behind a result.
var (
	TagSampleData       = Message{"sample data", "示例数据"}
	TagOverridden       = Message{"overridden", "含人工改定"}
	TagDefaults         = Message{"with defaults", "含默认值"}
	Tagged              = Message{"%s (%s)", "%s（%s）"}
	SamplesUsed         = Message{"Sample data stood in for", "以下各项采用了示例数据"}
	OverridesUsed       = Message{"Overridden", "以下各项经人工改定"}
	OverriddenFrom      = Message{"%s, where the base gives %s", "%s，知识库原为%s"}
	OverriddenUndecided = Message{"%s, where the base's own value is not determined", "%s，知识库原值未确定"}
	BaselineResult      = Message{"Without overrides", "若不作改定"}
	DefaultFormula      = Message{"computed", "按公式计算"}
	ByIfBlank           = Message{"%s, as its cell is empty", "%s（单元格为空）"}
	BatchSetting        = Message{"The column %s is not read: that fact is a setting, which only --set can change.", "不读取%s列：该事实是设置项，只能用 --set 修改。"}
	BatchComputed       = Message{"The column %s is not read: the base computes that fact.", "不读取%s列：该事实由知识库推出。"}
	TrainedOnSample     = Message{"%s was trained on sample data: %s", "%s由示例数据训练而成：%s"}
	InRecordCount       = Message{"%s, in %s records", "%s，共%s条记录"}
	NoteSampleData      = Message{"sample data for %s", "%s采用示例数据"}
	NoteDefault         = Message{"default for %s", "%s采用默认值"}
	NoteOverride        = Message{"%s overridden to %s", "%s改定为%s"}
	NoteBaseline        = Message{"without overrides, %s is %s", "若不作改定，%s为%s"}
	ListSeparator       = Message{", ", "，"}
	ClauseSeparator     = Message{"; ", "；"}
	SampleWithheld      = Message{"%s has sample data, which is not mixed with your own files. Give a file, or choose the sample with --set %s=@sample.", "%s有示例数据，但不会与您的文件混用。请提供文件，或用 --set %s=@sample 选用示例数据。"}
)
