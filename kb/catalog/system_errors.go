package catalog

var (
	BaseNotFound = Message{"there is no base %s", "没有名为%s的知识库"}
	HintBases    = Message{"%s; give the path of a .toml file, or one of: %s", "%s；请给出 .toml 文件的路径，或以下名称之一：%s"}
)

// Common file-system errors.
var (
	SystemNotExist     = Message{"there is no such file or directory", "没有这个文件或文件夹"}
	SystemPermission   = Message{"permission is denied", "没有权限"}
	SystemIsDirectory  = Message{"it is a directory", "这是文件夹"}
	SystemNotDirectory = Message{"part of its path is not a directory", "路径中有一段不是文件夹"}
	SystemDiskFull     = Message{"the disk is full", "磁盘已满"}
	SystemReadOnly     = Message{"the disk is read-only", "磁盘是只读的"}
)
