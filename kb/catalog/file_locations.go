package catalog

// Messages that cite a data file in an explanation. Format them with i18n.Printer.SprintfSpaced.
var (
	FileRow        = Message{"%s, row %s", "%s第%s行"}
	FromEditedFile = Message{"%s, from %s, with changes", "%s（来自%s，已修改）"}
	EmptyCellIn    = Message{"%s, as its cell is empty (%s)", "%s（%s的单元格为空）"}
	NoRowIn        = Message{"%s, as there is no row in %s", "%s（%s中没有数据行）"}
)
