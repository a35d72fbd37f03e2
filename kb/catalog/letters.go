package catalog

// The flags and errors of letters.
var (
	FlagCaseTemplate         = Message{"fill in this .html, .md or .txt `FILE` instead of writing the report", "填写此 .html、.md 或 .txt 模板`文件`，而不生成报告"}
	FlagBatchTemplate        = Message{"fill in this .html, .md or .txt `FILE` for each row, in the directory -o", "为每一行填写此 .html、.md 或 .txt 模板`文件`，写入 -o 指定的目录"}
	UsageMissingLetterOutput = Message{"--template needs -o with the letter's file, as in -o letter.html", "--template 需要用 -o 指定信函文件，例如 -o letter.html"}
	UsageMissingLetterDir    = Message{"--template needs -o with a directory, as in -o letters", "--template 需要用 -o 指定目录，例如 -o letters"}
	LetterUnknownFormat      = Message{"%s: a template must be an .html, .md or .txt file", "%s：模板必须是 .html、.md 或 .txt 文件"}
	LetterEmptyTemplate      = Message{"%s: the template is empty", "%s：模板为空"}
	LetterWrongExtension     = Message{"%s: a letter has the format of its template, which is %s", "%s：信函的格式须与模板相同，即 %s"}
	LetterOutputIsFile       = Message{
		"%s: each row has its own file, so -o must be a directory, or have a formula in its file name, as in 'letters/{name}'",
		"%s：每一行各生成一个文件，因此 -o 须为目录，或文件名中含有公式，例如 'letters/{name}'",
	}
	LetterFormulaInDirectory = Message{"%s: a formula may be in the file name, but not in the directory", "%s：公式只能用于文件名，不能用于目录"}
	LetterAmbiguousColumn    = Message{"%s: the template's %q may be column %s or column %s; rename one", "%s：模板中的 %q 可能是 %s 列，也可能是 %s 列；请重命名其中一列"}
	LetterResultChanged      = Message{"No letter, because recomputing the case gives another result than the saved one.", "未生成信函：重新计算的结果与保存的结果不同。"}
)

// The results of letters.
var (
	LetterUndetermined  = Message{"undetermined", "未确定"}
	LetterBlank         = Message{"blank", "为空"}
	LetterUnsafeValue   = Message{"a value is not a safe URL, style or attribute name", "某个值不是安全的网址、样式或属性名"}
	LetterErrorCell     = Message{"the cell is a spreadsheet error", "单元格为错误值"}
	LetterUnsafeCode    = Message{"a value in Markdown code has a backtick, ~~~ or an HTML tag", "Markdown 代码中的某个值含有反引号、~~~ 或 HTML 标签"}
	LetterCaseUndecided = Message{"the case is unfinished or undecided", "该案例尚未完成或未能得出结论"}
	LetterWritten       = Message{"Wrote the letter to %s", "已将信函写入 %s"}
	LetterCaseFailed    = Message{"No letter for %s: %s", "%s 未生成信函：%s"}
	LetterRowFailed     = Message{"No letter for row %d: %s", "第 %d 行未生成信函：%s"}
	LettersWritten      = Message{"Wrote %s to %s, for %s.", "已将 %s写入 %s，共 %s。"}
	LettersRenamed      = Message{"Named with the row number, because an earlier row has the same name: %s", "因与前面的行同名，文件名中加入了行号：%s"}
	LettersRemaining    = Message{"The directory still has letters of an earlier run: %s", "目录中仍有之前生成的信函：%s"}
	OneLetter           = Message{"1 letter", "1 封信函"}
	ManyLetters         = Message{"%s letters", "%s 封信函"}
)
