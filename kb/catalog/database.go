package catalog

// Errors of a SQLite or PostgreSQL database.
var (
	DataNoTables              = Message{"the database has no table that can be read", "数据库中没有可读取的数据表"}
	DataIrregularJournal      = Message{"its journal {value} isn't a regular file", "其日志{value}不是普通文件"}
	DataUnfinishedTransaction = Message{"it has an unfinished transaction on several databases; open it once with the program that wrote it", "有一个跨多个数据库的事务尚未完成；请先用写入它的程序打开一次"}
	DataUncopiedDatabase      = Message{"it can't be read in place without being changed, and making a temporary copy failed: {cause}", "无法在不改动它的前提下就地读取，创建临时副本也失败了：{cause}"}
	DataMalformedURL          = Message{"after its scheme, the URL must have the form user:password@host:port/database?option=value; in a name, password or value, write @ / ? & % and a space as %40 %2F %3F %26 %25 and %20", "URL 协议名之后的格式须为 用户:密码@主机:端口/数据库?选项=值；名称、密码或值中的 @ / ? & % 和空格须写作 %40 %2F %3F %26 %25 和 %20"}
	DataConnectionFailed      = Message{"can't connect: {cause}", "无法连接：{cause}"}
	DataConnectionLost        = Message{"the connection was lost before all the rows were read: {cause}", "尚未读完所有行，连接已断开：{cause}"}
	DataUnboundParameter      = Message{"the query's parameter {value} has no value; only a base's own query can have parameters", "查询参数{value}没有值；只有知识库自己的查询才能带参数"}
	DataNotRecorded           = Message{"the saved case has no rows for this query with these answers; give the database again", "已保存的案例中没有此查询在这些回答下的数据行；请重新指定数据库"}
)
