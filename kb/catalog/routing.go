package catalog

// Messages of the optimization method "route".
var (
	MethodRoute      = Message{"route search", "路径搜索"}
	RouteSearchStart = Message{
		"Each step perturbs the order, and then improves it with 2-opt and Or-opt moves.",
		"每一步先扰动顺序，再用 2-opt 和 Or-opt 算子加以改进。",
	}
	RouteSearchSummary = Message{
		"Perturbed the order, then applied 2-opt and Or-opt moves. Current: %s. Best: %s.",
		"扰动顺序后执行 2-opt 和 Or-opt 算子。当前解：%s。最好解：%s。",
	}
	CannotSolveByRoute = Message{
		`the method "route" can't solve %q: it must arrange one list of 3 to 2,000 items, with an objective that is a sum over adjacent items`,
		`方法 "route" 无法求解 %q：该问题须排列一个含 3 至 2000 项的列表，且目标函数为相邻项的代价之和`,
	}
)

// OriginalIndex is the display name of the keyword original_index.
var OriginalIndex = Message{"original index", "原始序号"}

// Messages of a chart whose kind is "export".
var (
	FlagTableOutput = Message{"write the base's export table, such as a plan, to a CSV `FILE`", "将知识库的导出表（如计划）写入 CSV `文件`"}
	KeyExportTable  = Message{"export", "导出"}
	NoExportChart   = Message{`%s has no chart of the kind "export", so --output has nothing to write`, `%s 没有类型为 "export" 的图表，--output 没有可写入的内容`}
	TableExported   = Message{"The table is saved in %s", "表格已保存到 %s"}
	NoExportValues  = Message{"the export table has no values, so no file was written", "导出表没有数据，未写入文件"}
)

// Messages of a search that reached its memory limit.
var (
	EvalMemoryExhausted = Message{
		"the search for %s ran out of memory for its states, so more evaluations won't help: improve the estimate, or try the method greedy",
		"%s的搜索已用完存放状态的内存，增加评估次数无济于事：请改进估价函数，或改用 greedy 方法",
	}
	SearchResultMemoryExhausted = Message{"out of memory", "内存用完"}
	StopMemoryExhausted         = Message{"stopped: the memory limit is reached", "停止：已达内存上限"}
)
