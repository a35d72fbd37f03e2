package catalog

// Messages of the learning commands, and texts of the bases that they generate. Format them with
// i18n.Printer.SprintfSpaced.
var (
	LearnedTitle  = Message{"%s, learnt from %s", "%s（由%s学得）"}
	LearnedRules  = Message{"Learnt rules", "学得的规则"}
	AskColumn     = Message{"What is the %s?", "%s是多少？"}
	AskChoice     = Message{"Which %s?", "%s是哪一种？"}
	AskYesNo      = Message{"%s?", "%s？"}
	TrainingRange = Message{"Past cases ran from %s to %s.", "以往样本的范围是%s至%s。"}
	RowAccuracy   = Message{"Support %s, accuracy %s", "支持数%s，准确率%s"}
	RowError      = Message{"Support %s, typical error %s", "支持数%s，均方根误差%s"}

	FilledColumn = Message{"%s (%s if not known)", "%s（未知时按%s计）"}

	ExcludedID       = Message{"Left out %s: it is an ID column.", "未使用%s：它是编号，只用来区分各行。"}
	ExcludedUnusable = Message{"Left out %s: it is empty, or free text.", "未使用%s：该列为空或为自由文本。"}
	ExcludedDates    = Message{"Left out %s: a date such as 01/02/2024 can be read two ways. To learn from it, give --date-order, or write dates like 2024-01-31.", "未使用%s：01/02/2024 这样的日期有两种读法。如需使用，请加 --date-order，或把日期写成 2024-01-31。"}
	ExcludedUnnamed  = Message{"Columns left out for having no header: %s.", "因没有表头而未使用的列：%s列。"}
	ExcludedRows     = Message{"Rows left out for having no target: %s.", "因没有目标值而未使用的行：%s行。"}
	StoppedEarly     = Message{"Stopped early; this is the best model so far.", "已提前停止，保留了到目前为止最好的模型。"}
	TableTruncated   = Message{"The table was kept to %s rows. For a closer fit, raise --option leaves, or use --method backprop.", "规则表限制在了%s行。如需更精确，请调高 --option leaves，或改用 --method backprop。"}
	WroteBase        = Message{"Wrote %s. To use it: idss consult %s", "已写入%s。使用方法：idss consult %s"}
	CopiedData       = Message{"Copied the columns used to %s, as a base reads only its own directory.", "知识库只能读取自己所在的文件夹，故已把用到的列复制到%s。"}
	StoredModel      = Message{"Stored the model in %s.", "模型已存入%s。"}
	NotStored        = Message{"Not stored, as these settings are not the base's. To keep them, put them in [models.%s].", "这些设置与知识库中的不同，故未保存模型。如需保留，请写入 [models.%s]。"}
)
