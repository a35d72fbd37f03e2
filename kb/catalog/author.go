package catalog

// Messages for saving a case as a test.
var (
	KeySaveTest      = Message{"save as test", "存为测试"}
	TestTitle        = Message{"Save as a test", "存为测试"}
	TestName         = Message{"What should the test be called? It is added at the end of %s.", "测试叫什么名字？它将添加到 %s 的末尾。"}
	TestSaved        = Message{"Saved as the test %s, at %s", "已存为测试 %s，位于 %s"}
	TestBundled      = Message{"a bundled base can't be changed; copy it with: idss new NAME --from %s", "内置知识库不能修改；请先复制：idss new 名称 --from %s"}
	TestUnfinished   = Message{"a question remains, so the case is not saved as a test of %s", "还有问题未回答，未存为 %s 的测试"}
	TestNameExists   = Message{"there is already a test called %s", "已有名为 %s 的测试"}
	TestDiffers      = Message{"as a test of %s, this case wouldn't pass: it depends on your own file, on an option, or on an older version of the base", "此案例作为 %s 的测试无法通过：它依赖于您自己的文件、某个选项或旧版知识库"}
	TestChanged      = Message{"%s changed while the test was being added; try again", "添加测试时 %s 已被修改，请重试"}
	TestCannotAppend = Message{"a test can't be added at the end of %s: it must be UTF-8, and have its tests under [tests.NAME]", "无法在 %s 末尾添加测试：文件须为 UTF-8，且测试须写在 [tests.名称] 之下"}
)

// Messages for creating a base.
var (
	BaseWritten      = Message{"Wrote %s\nTry it with: idss consult %s", "已写入 %s\n试用：idss consult %s"}
	BaseExists       = Message{"%s already exists; choose another name", "%s 已存在，请另取名称"}
	BasePathConflict = Message{"the copy needs %s for one of its own files; choose another directory", "副本要用 %s 存放自己的文件；请换一个文件夹"}
)
