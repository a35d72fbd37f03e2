package catalog

// DiagramLegend explains the marks of every tree diagram. A vertical bar separates a legend's entries.
var DiagramLegend = Message{"+n hidden branches|↑n levels above", "+n 未显示的分支|↑n 上方层数"}

// The search tree.
var (
	SearchTreeTitle       = Message{"Search tree", "搜索树"}
	SearchSelectPhase     = Message{"select", "选择"}
	SearchExpandPhase     = Message{"expand", "扩展"}
	SearchLegend          = Message{"● expanded|○ frontier|≡ duplicate|★ goal", "● 已扩展|○ 待扩展|≡ 重复|★ 目标"}
	SearchLegendDiscarded = Message{"× not chosen", "× 未选中"}
	SearchLegendDepth     = Message{"d depth", "d 深度"}
	SearchDepthValue      = Message{"depth %s", "深度 %s"}
	SearchStart           = Message{"The frontier holds only the start state. Nothing has been expanded yet.", "待扩展表中只有初始状态，尚未扩展任何节点。"}
	SearchSelectAStar     = Message{"Select the frontier node with the lowest f: %s. A tie goes to the lower h.", "选择 f 最小的待扩展节点：%s。f 相同时取 h 较小者。"}
	SearchSelectGreedy    = Message{"Select the frontier node with the lowest estimate: %s. The cost so far is ignored.", "选择估计值最小的待扩展节点：%s。不考虑已付出的代价。"}
	SearchSelectClimb     = Message{"Move to the node with the lowest estimate so far: %s. Hill climbing keeps no other node.", "移到目前估计值最小的节点：%s。爬山法不保留其他节点。"}
	SearchSelectOldest    = Message{"Select the oldest frontier node (first in, first out), at %s.", "选择最早加入的待扩展节点（先进先出），%s。"}
	SearchSelectNewest    = Message{"Select the newest frontier node (last in, first out), at %s.", "选择最晚加入的待扩展节点（后进先出），%s。"}
	SearchExpansion       = Message{"Expand it. Successors: %d, of which %d new and %d duplicate. The frontier now holds %s.", "扩展该节点，得到 %d 个后继：%d 个新节点，%d 个重复。现有 %s 个待扩展节点。"}
	SearchGoalFound       = Message{"The selected node is a goal, at depth %s and cost %s. Nodes expanded: %s.", "所选节点是目标，深度 %s，代价 %s。已扩展 %s 个节点。"}
	SearchSummary         = Message{"Nodes expanded: %s. In the frontier: %s. The last node selected has %s.", "已扩展 %s 个节点，待扩展 %s 个。最近选择的节点：%s。"}
)

// The game tree.
var (
	GameTreeTitle    = Message{"Game tree", "博弈树"}
	GameFocusTitle   = Message{"The [ ] position", "[ ] 处的局面"}
	GameStartTitle   = Message{"The start", "初始局面"}
	GameLegend       = Message{"▲ MAX|▼ MIN|× pruned|· pending|≡ cached", "▲ MAX|▼ MIN|× 已剪枝|· 待搜索|≡ 置换表"}
	GameStart        = Message{"Nothing has been searched yet. Each pass looks one move further ahead than the last. Press n for one step, or N for the next cut-off.", "尚未开始搜索。每一轮比上一轮多向前看一步。按 n 单步运行，按 N 跳到下一次剪枝。"}
	GameSummary      = Message{"Searching to depth %d. Cut-offs in this pass: %s. Branches pruned: %s.", "正在搜索到深度 %d。本轮剪枝 %s 次，剪去 %s 个分支。"}
	GameIterationEnd = Message{"The pass to depth %d gives the start the value %s. Cut-offs: %s. Branches pruned: %s.", "深度为 %d 的一轮结束，初始局面的值为 %s。剪枝 %s 次，剪去 %s 个分支。"}
	GameEnter        = Message{"Pass to depth %d: enter a %s node. Moves to try: %d, with α = %s and β = %s.", "深度为 %d 的一轮：进入 %s 节点，有 %d 种走法，α = %s，β = %s。"}
	GameCutoff       = Message{"Cut-off at a %s node: α = %s ≥ β = %s, so its other moves cannot change the result. %d of its %d moves are pruned.", "在 %s 节点剪枝：α = %s ≥ β = %s，其余走法不会改变结果。剪去 %d 种走法（共 %d 种）。"}
	GameBackUp       = Message{"Back up the value %s. The %s parent's best is now %s, with α = %s and β = %s.", "回传值 %s。%s 父节点目前的最佳值为 %s，α = %s，β = %s。"}
	GameLeaf         = Message{"This leaf scores %s. The %s parent's best is now %s, with α = %s and β = %s.", "该叶节点得分 %s。%s 父节点目前的最佳值为 %s，α = %s，β = %s。"}
	GameTransposed   = Message{"This position was searched before, giving %s. The %s parent's best is now %s, with α = %s and β = %s.", "该局面已搜索过，值为 %s。%s 父节点目前的最佳值为 %s，α = %s，β = %s。"}
)
