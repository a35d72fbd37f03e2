package catalog

// The syntax errors of FEEL.
var (
	FEELUnexpected = Message{"expected %s, but found %s", "此处应为%s，却是%s"}
	FEELEndsEarly  = Message{"expected %s, but the expression ends", "此处应为%s，但表达式已结束"}
	FEELValue      = Message{"a value", "一个值"}
	FEELName       = Message{"a name", "一个名称"}
	FEELEnd        = Message{"an operator or the end", "运算符或结尾"}
	FEELTooDeep    = Message{"this is nested more than %d levels deep", "嵌套超过 %d 层"}
)

// The errors in a DMN model.
var (
	DMNMalformedXML      = Message{"the XML is malformed: %s", "XML 格式有误：%s"}
	DMNNotModel          = Message{"this is not a DMN model, whose root element is definitions", "这不是 DMN 模型：根元素应为 definitions"}
	DMNImportNotFound    = Message{"no .dmn file in the model's directory has the namespace %s", "模型所在目录中没有命名空间为 %s 的 .dmn 文件"}
	DMNDanglingReference = Message{"%s refers to no element", "%s 没有对应的元素"}
	DMNSyntaxError       = Message{"FEEL syntax error: %s", "FEEL 语法错误：%s"}
	DMNEntryCount        = Message{"it has %d entries, where %d are expected", "有 %d 项，应为 %d 项"}
	DMNNothingImported   = Message{"%s has no decision that can be translated, so nothing was written", "%s 中没有可转换的决策，未写入任何文件"}
	DMNImportWritten     = Message{"Wrote %s. Questions: %s. Decisions: %s. Next: %s", "已生成 %s，含%s个问题、%s个决策。下一步：%s"}
)

// The reasons for skipping an element of a DMN model.
var (
	DMNDependsOn            = Message{"it depends on %s, which is skipped", "它依赖已跳过的 %s"}
	DMNForeignLanguage      = Message{"it uses %s rather than FEEL", "它使用 %s 而非 FEEL"}
	DMNUnsupportedType      = Message{"it needs a value of the type %s, which a base can't hold", "它需要 %s 类型的值，知识库无法表示"}
	DMNUnsupportedFunction  = Message{"it calls %s(), which has no translation", "它调用了无法转换的 %s()"}
	DMNUnsupportedHitPolicy = Message{"its table can't have the hit policy %s", "其决策表不能使用命中策略 %s"}
	DMNUnsupportedPattern   = Message{"the regular expression or flags %s have no translation", "正则表达式或标志 %s 无法转换"}
	DMNUnsupportedOrder     = Message{"it sorts by a function that does not compare one key of both items", "其排序函数不是比较两项的同一个键"}
	DMNUnrankedOutput       = Message{"its table orders rules by output, but %s is not a listed output value", "其决策表按输出值排序，但 %s 不在所列的输出值中"}
	DMNUnknownType          = Message{"the type of an input is not declared, and its uses don't show it", "某个输入未声明类型，也无法从用法推断"}
	DMNTypeMismatch         = Message{"it has a value of the type %s where %s is needed", "需要 %[2]s 类型的位置出现了 %[1]s 类型的值"}
	DMNWrongArguments       = Message{"its arguments of %s() have no translation", "它传给 %s() 的参数无法转换"}
	DMNUnused               = Message{"no decision of this model uses it", "本模型中没有决策用到它"}
	DMNUnknownName          = Message{"it reads %s, which is not declared there", "它读取了未声明的 %s"}
	DMNRecursive            = Message{"%s depends on itself", "%s 依赖其自身"}
	DMNTooComplex           = Message{"its translation would be too large or too deeply nested", "转换结果会过大或嵌套过深"}
	DMNDoesNotLoad          = Message{"its translation does not load: %s", "转换结果无法加载：%s"}
)
