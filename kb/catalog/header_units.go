package catalog

// InputNoUnitInFile rejects an answer to a fact that takes its unit from a header that states none.
var InputNoUnitInFile = Message{
	"is not a plain number; it can have a unit only if the data file's header states one",
	"不是纯数字；只有数据文件的表头注明了单位，才能带单位",
}
