package catalog

// Messages of the SSH server.
var (
	FlagServeHostKey   = Message{"SSH host key `FILE`, created if missing (default: in the data directory)", "SSH 主机密钥`文件`，不存在则创建（默认位于数据目录）"}
	SSHNoHostKeyPath   = Message{"there is no data directory for the host key; set IDSS_HOME or give --host-key", "没有可存放主机密钥的数据目录；请设置 IDSS_HOME 或指定 --host-key"}
	SSHInvalidHostKey  = Message{"%s is not a private key without a passphrase", "%s 不是无口令的私钥"}
	SSHNoTerminal      = Message{"this server needs a terminal and runs no commands; connect with ssh -t and no command", "本服务器需要终端，且不执行命令；请用 ssh -t 连接，不要附带命令"}
	SSHDisconnected    = Message{"the input has ended", "输入已结束"}
	SSHIdle            = Message{"the session was idle for too long; connect again to continue", "会话空闲超时；请重新连接后继续"}
	SSHShutdown        = Message{"the server is shutting down; connect again later to continue", "服务器正在关闭；请稍后重新连接"}
	SSHAccessChanged   = Message{"your key or role has changed; connect again", "您的密钥或角色已变更；请重新连接"}
	SSHTooManySessions = Message{"the server has too many sessions; try again later", "服务器会话过多；请稍后重试"}
	SSHInternalError   = Message{"an internal error ended the session; connect again to continue", "内部错误导致会话结束；请重新连接后继续"}
	SSHCaseSaved       = Message{"Saved as %s", "已保存为%s"}
	SSHCaseNotSaved    = Message{"the last edit of the case could not be saved", "案例的最后一次修改未能保存"}
)
