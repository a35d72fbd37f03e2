package catalog

// Messages about reading a workbook, and about files that are mistaken for one.
var (
	DataInvalidDate = Message{"the cell is formatted as a date or a time, but {value} is not a valid one; correct or clear it", "单元格是日期或时间格式，但{value}不是有效的日期或时间；请更正或清空"}

	DataIsOldWorkbook    = Message{"it is an Excel 97-2003 workbook (.xls); open it in a spreadsheet and save it as .xlsx", "这是 Excel 97-2003 工作簿（.xls），请用电子表格软件打开并另存为 .xlsx"}
	DataIsEncrypted      = Message{"it is password-protected; open it in a spreadsheet and save it as .xlsx with no password", "文件带有密码，请用电子表格软件打开并另存为无密码的 .xlsx"}
	DataIsBinaryWorkbook = Message{"it is a binary Excel workbook (.xlsb); open it in Excel and save it as .xlsx", "这是 Excel 二进制工作簿（.xlsb），请用 Excel 打开并另存为 .xlsx"}
	DataIsXMLSpreadsheet = Message{"it is an XML Spreadsheet 2003 file; open it in a spreadsheet and save it as .xlsx", "这是 XML 电子表格 2003 文件，请用电子表格软件打开并另存为 .xlsx"}
	DataIsOpenDocument   = Message{"it is an OpenDocument spreadsheet (.ods); open it in a spreadsheet and save it as .xlsx", "这是 OpenDocument 电子表格（.ods），请用电子表格软件打开并另存为 .xlsx"}
	DataIsNumbers        = Message{"it is an Apple Numbers file; in Numbers, choose File > Export To > Excel to save it as .xlsx", "这是 Apple Numbers 文件，请在 Numbers 中选择“文件 > 导出为 > Excel”，另存为 .xlsx"}
	DataIsHTML           = Message{"it is a web page (HTML); open it in a spreadsheet and save it as .xlsx", "这是网页（HTML），请用电子表格软件打开并另存为 .xlsx"}
	DataIsTextDocument   = Message{"it is a Word or other text document; copy its table into a spreadsheet and save that as .xlsx", "这是 Word 或其他文字文档，请把其中的表格复制到电子表格软件中，另存为 .xlsx"}
	DataIsPresentation   = Message{"it is a slide presentation; copy its table into a spreadsheet and save that as .xlsx", "这是演示文稿，请把其中的表格复制到电子表格软件中，另存为 .xlsx"}
	DataIsPDF            = Message{"it is a PDF document; copy its table into a spreadsheet and save that as .xlsx", "这是 PDF 文档，请把其中的表格复制到电子表格软件中，另存为 .xlsx"}
	DataIsArchive        = Message{"it is a ZIP or other compressed archive; extract it, and use the .xlsx or .csv file inside", "这是 ZIP 或其他压缩包，请先解压，再使用其中的 .xlsx 或 .csv 文件"}
)
