package catalog

// The commands that serve bases.
var (
	ServeSummary = Message{"Serve bases to a team over SSH, and to programs over HTTP", "通过 SSH 向团队、通过 HTTP 向程序提供知识库"}
	ServeDetails = Message{
		"An address with no host, such as :8080, means loopback. Any other needs --users, and SSH always does.\nAn edited base is reloaded if it loads and passes its tests.",
		"不带主机名的地址（如 :8080）表示本机回环地址。其他地址以及 SSH 都需要 --users。\n知识库被修改后，若能加载并通过其测试，就会自动重新加载。",
	}
	MCPSummary   = Message{"Serve bases to an AI agent, over MCP on stdio", "通过标准输入输出上的 MCP 向 AI 智能体提供知识库"}
	MCPDetails   = Message{"The agent can list and describe the bases, and decide a case one question at a time.", "智能体可以列出并查看知识库，再逐个问题地判定案例。"}
	TokenSummary = Message{"Create a bearer token for a server's users file", "为服务器的用户文件生成访问令牌"}
	TokenDetails = Message{"Give the token to the caller, and put only its hash in the users file.", "把令牌交给调用方，用户文件中只写入它的哈希值。"}
	TokenCreated = Message{"Token, for the caller: %s\nIn the users file:     tokens = [%q]", "交给调用方的令牌：%s\n写入用户文件：tokens = [%q]"}

	FlagServeHTTP    = Message{"serve HTTP at `ADDR`, such as :8080", "在这个`地址`（如 :8080）上提供 HTTP 服务"}
	FlagServeSSH     = Message{"serve SSH at `ADDR`, such as :2222", "在这个`地址`（如 :2222）上提供 SSH 服务"}
	FlagServeUsers   = Message{"read the users' keys and tokens from `FILE`", "从`文件`读取用户的公钥和令牌"}
	FlagServeTLSCert = Message{"serve HTTPS with the certificate in `FILE`", "用`文件`中的证书提供 HTTPS 服务"}
	FlagServeTLSKey  = Message{"read the certificate's private key from `FILE`", "从`文件`读取证书的私钥"}

	UsageServeNoAddress = Message{"give --http ADDR, --ssh ADDR or both", "请给出 --http 地址、--ssh 地址，或两者都给"}
	UsageServeAddress   = Message{"%s is not an address such as :8080 or 0.0.0.0:8080", "%s 不是有效地址，应形如 :8080 或 0.0.0.0:8080"}
	UsageServeUsers     = Message{"%s needs --users, since only HTTP on loopback is served without it", "%s 需要 --users：只有回环地址上的 HTTP 可以不带它"}
	UsageServeTLS       = Message{"--tls-cert and --tls-key go together, with --http", "--tls-cert 和 --tls-key 必须同时给出，且需要 --http"}
)

// The failures of a request.
var (
	ServiceDuplicateBase    = Message{"two bases are called %s; rename one of the files", "有两个知识库都叫 %s；请重命名其中一个文件"}
	ServiceUnknownBase      = Message{"no base called %s is served", "没有名为%s的知识库"}
	ServiceUnknownRoute     = Message{"there is no such resource; see /openapi.json", "没有该资源；请参阅 /openapi.json"}
	ServiceMalformedJSON    = Message{"the JSON is malformed at line %d, column %d: %s", "JSON 第 %d 行第 %d 列有误：%s"}
	ServiceNotObject        = Message{"the request must be a JSON object", "请求必须是 JSON 对象"}
	ServiceUnknownField     = Message{"the request has the unknown field %s", "请求含有未知字段%s"}
	ServiceInvalidField     = Message{"the request's field %s has an invalid value", "请求的字段%s取值无效"}
	ServiceMissingField     = Message{"the request needs the field %s", "请求缺少字段%s"}
	ServiceDataHidden       = Message{"%s holds rows of the base's data files, which a request can't read or edit", "%s包含知识库数据文件中的行，请求不能读取或修改"}
	ServiceTestFails        = Message{"%s is not served, because its test %q fails; see idss test", "%s 的测试 %q 未通过，因此不予提供；请运行 idss test 查看"}
	ServiceUnknownCase      = Message{"there is no saved case %s", "没有名为 %s 的已保存案例"}
	ServiceDotName          = Message{`a case can't be called "." or "..", which a URL can't hold`, "案例不能命名为 . 或 ..，因为 URL 无法表示这两个名称"}
	ServiceWrongMethod      = Message{"this resource takes only %s", "该资源只接受 %s"}
	ServiceUnknownParameter = Message{"this resource has no query parameter %s", "该资源没有查询参数%s"}
	ServiceInvalidParameter = Message{"the query parameter %s must be one of %s", "查询参数%s的取值必须是 %s 之一"}
	AnswerToFixedSetting    = Message{"this setting is fixed, and a request can't change it", "该设置是固定的，请求不能更改"}
	ServiceInvalidTarget    = Message{"the request's field %s must be a comparison, such as advice=lend", "请求的字段%s必须是比较式，如 advice=lend"}
	ServiceTooLarge         = Message{"the request exceeds the limit of %d bytes", "请求超过 %d 字节的上限"}
	ServiceTimeout          = Message{"the request was cancelled, or exceeded its time limit", "请求已取消或已超时"}
	ServiceOverloaded       = Message{"the server has too many requests in progress; try again", "服务器正在处理的请求过多；请重试"}
	ServiceUnauthorized     = Message{"the request needs a valid bearer token", "请求需要有效的访问令牌"}
	ServiceCrossOrigin      = Message{"a request from a page of another site is refused", "来自其他网站页面的请求被拒绝"}
	ServiceInternalError    = Message{"internal error", "内部错误"}
)
