package catalog

// Messages that explain a search. Format them with i18n.Printer.SprintfSpaced.
var (
	OneMove               = Message{"1 move", "1 步"}
	OneState              = Message{"1 state", "1 个状态"}
	ManyStates            = Message{"%s states", "%s 个状态"}
	ManyMoves             = Message{"%s moves", "%s 步"}
	PathFound             = Message{"%s: %s at a cost of %s, found by %s (%s expanded)", "%s：共%s，代价%s，由%s找到（扩展%s）"}
	PathNotFound          = Message{"%s (%s, %s expanded)", "%s（%s，扩展%s）"}
	Reachable             = Message{"%s: %s reachable in all", "%s：共可达%s"}
	ReachedSoFar          = Message{"%s: %s reachable so far, and not all were explored", "%s：已知可达%s，尚未全部探查"}
	GoalIn                = Message{"The goal can be reached in %s: %s", "%s可达目标：%s"}
	GoalNever             = Message{"The goal can't be reached", "目标不可达"}
	NoDeadlock            = Message{"No deadlock was found", "未发现死锁"}
	Deadlocks             = Message{"Deadlocks: %s", "死锁：%s个"}
	DeadlockAt            = Message{"Deadlock after %s, with %s", "经%s后死锁，此时%s"}
	FromStart             = Message{"Start: %s", "初始状态：%s"}
	MoveCosting           = Message{"%s (cost %s)", "%s（代价%s）"}
	ExpansionErrorInMove  = Message{"In the move %s, from: %s", "出在%s这一步，当时状态：%s"}
	ExpansionErrorInState = Message{"In the state: %s", "出在此状态：%s"}
	AfterMoves            = Message{"%s, after %s", "%s（已走%s）"}
	NoMoves               = Message{"no moves", "0 步"}

	BestPlay        = Message{"%s: the best move is %s, for a score of %s", "%s：最佳着法是%s，得分%s"}
	GameOver        = Message{"%s: the game is over", "%s：对局已结束"}
	SearchedToEnd   = Message{"%s (%s positions, to the end of the game)", "%s（考察%s个局面，直至终局）"}
	SearchedToDepth = Message{"%s (%s positions, %s ahead)", "%s（考察%s个局面，前瞻%s）"}
	LineScores      = Message{"%s scores %s with best play: %s", "%s，双方最佳应对下得分%s：%s"}
	SideMaximizes   = Message{"The side to move wants a high score, and the other a low one", "行棋方求高分，对方求低分"}
	SideMinimizes   = Message{"The side to move wants a low score, and the other a high one", "行棋方求低分，对方求高分"}
	StateSeparator  = Message{"; ", "；"}
)

// Messages about a search in progress, and about manual moves.
var (
	LiveExpanded = Message{"%s states expanded", "已扩展 %s 个状态"}
	LiveState    = Message{"The present state", "当前状态"}
	LiveFrontier = Message{"Next in the frontier", "待扩展的状态"}
	NoPathYet    = Message{"The moves appear here once a solution is found.", "找到解之后，各步将显示在这里。"}
	StartCaption = Message{"Start", "初始"}

	Comparison     = Message{"The methods compared", "各方法比较"}
	ColumnMethod   = Message{"Method", "方法"}
	ColumnMoves    = Message{"Moves", "步数"}
	ColumnCost     = Message{"Cost", "代价"}
	ColumnState    = Message{"State", "状态"}
	ColumnExpanded = Message{"Expanded", "扩展状态数"}
	ColumnResult   = Message{"Result", "结果"}

	WhichMove       = Message{"%s: which move comes next?", "%s：下一步做什么？"}
	MovesSoFar      = Message{"So far: %s", "已走：%s"}
	StopHere        = Message{"Stop here", "到此为止"}
	MoveNeedsAnswer = Message{"%s (after a question)", "%s（需先回答问题）"}
	GoalReached     = Message{"The goal is reached.", "已到达目标。"}
	Deadlocked      = Message{"Deadlock: no move can be made.", "死锁：已无法继续。"}
	MovesGuide      = Message{"Type a move or its number. An empty line stops here; undo and deadlocks do as they say.", "请输入动作或其编号。空行表示到此为止；可输入“撤销”“死锁”。"}
	PlayGuide       = Message{"Type a move or its number. You can also type undo, why, or swap to change sides.", "请输入着法或其编号。也可输入“撤销”“为什么”，或输入“换边”交换双方。"}
	YourMove        = Message{"Your move", "轮到你走"}
	Thinking        = Message{"Thinking…", "思考中…"}
	ProgramMoves    = Message{"The program plays: %s", "程序走：%s"}
	NoReplyYet      = Message{"The program has yet to move.", "程序尚未走棋。"}

	KeyUndo      = Message{"undo", "撤销"}
	KeyMakeMove  = Message{"move", "走一步"}
	KeySwap      = Message{"swap", "换边"}
	KeyDeadlocks = Message{"deadlocks", "死锁"}
	KeyCompare   = Message{"compare methods", "比较各方法"}
	KeyMoves     = Message{"the moves", "逐步查看"}
	Reachability = Message{"What can be reached from here", "从当前状态出发的可达性"}
)

// Display names of the search methods.
var (
	SearchMethodBreadth   = Message{"breadth-first search", "广度优先搜索"}
	SearchMethodDepth     = Message{"depth-first search", "深度优先搜索"}
	SearchMethodGreedy    = Message{"greedy search", "贪婪搜索"}
	SearchMethodAStar     = Message{"A* search", "A* 搜索"}
	SearchMethodClimb     = Message{"hill climbing", "爬山法"}
	SearchMethodReach     = Message{"reachability", "可达性分析"}
	SearchMethodAlphaBeta = Message{"alpha-beta search", "α-β 剪枝搜索"}
	SearchMethodManual    = Message{"by hand", "手动"}
)

// Results of a search.
var (
	SearchResultFound           = Message{"found", "已找到"}
	SearchResultStatesExhausted = Message{"out of states", "状态已穷尽"}
	SearchResultBudgetExhausted = Message{"out of budget", "预算用完"}
	SearchResultMissingAnswer   = Message{"needs an answer", "缺少回答"}
	SearchResultLocalOptimum    = Message{"stuck", "陷入局部最优"}
)

// Results of a game, for the user.
var (
	GameWon   = Message{"You win.", "你赢了。"}
	GameDrawn = Message{"A draw.", "平局。"}
	GameLost  = Message{"The program wins.", "程序获胜。"}
)

var (
	SearchAssumesMoves = Message{
		"This assumes that the condition of %s holds, which depends on the unanswered %s. If it doesn't hold, there may be other deadlocks, and the goal may be unreachable.",
		"以上结果假定%s的条件成立，而该条件取决于尚未回答的%s。若条件不成立，可能另有死锁，目标也可能不可达。",
	}
	SearchNeedsAnswers = Message{"The search needs an answer to %s.", "搜索需要先回答%s。"}
)
