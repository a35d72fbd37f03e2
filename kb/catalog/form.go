package catalog

// Messages of the interview's forms.
var (
	FormMetadata        = Message{"About this case", "案例信息"}
	FormQuestions       = Message{"Questions", "问题"}
	FormOtherQuestions  = Message{"Other questions", "其他问题"}
	FormRequired        = Message{"* required", "* 必填"}
	FormReturnedToField = Message{"Back to an earlier field, which still needs an answer.", "已回到前面尚未回答的一项。"}
	FormSkipHint        = Message{"Press enter to leave it empty.", "按 enter 可留空。"}
	FormDeriveHint      = Message{"Or press f3 to derive it from other figures.", "也可按 f3，由其他数据推算。"}
	FormReplaceHint     = Message{"An answer here replaces the derived value.", "在此作答将取代推算值。"}
	SkippedAnswered     = Message{"Skipped, as already answered: %s.", "已跳过（已回答）：%s。"}

	FieldDerived              = Message{"derived", "推算"}
	FieldDeriving             = Message{"to be derived", "待推算"}
	FieldOptional             = Message{"optional", "选填"}
	FieldNotGiven             = Message{"not given", "未填写"}
	FieldIrrelevant           = Message{"can't change the result", "不影响结论"}
	FieldBlocked              = Message{"depends on %s", "取决于%s"}
	FieldNotApplicable        = Message{"doesn't apply", "不适用"}
	FieldNotApplicableBecause = Message{"doesn't apply because %s", "不适用，因为%s"}

	PurposeTitle    = Message{"Why this is asked", "为什么问这一项"}
	PurposeNone     = Message{"It can't change the result now, but you may record it.", "目前不影响结论，但仍可填写。"}
	PurposeGoal     = Message{"It is part of the result.", "它本身就是结论的一部分。"}
	PurposeMetadata = Message{"It describes the case, and decides nothing.", "仅用于说明案例，不影响结论。"}
	PurposeRequired = Message{"It is required in every case.", "每个案例都必须填写。"}

	KeyField  = Message{"field", "切换字段"}
	KeyScene  = Message{"previous or next form", "上一张或下一张表单"}
	KeyDerive = Message{"derive", "推算"}
)
