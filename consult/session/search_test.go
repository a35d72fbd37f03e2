package session_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"idss/consult/explain"
	"idss/consult/i18n"
	searchjob "idss/consult/job/search"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method/search"
	"idss/kb/value"
)

const jugsBase = `goals = ["pourings"]
[facts]
big = { type = "integer", min = 0, max = 4, ask = "Big?" }
small = { type = "integer", min = 0, max = 3, default = 0 }
wanted = { type = "integer", ask = "How much?" }
drain = { type = "bool", ask = "Is there a drain?" }
flow.formula = "min(small, 4 - big)"
pourings.formula = "sum(jugs, it.cost)"
[problems.jugs]
state = ["big", "small"]
goal = "big = wanted"
[problems.jugs.moves]
fill = { then = { small = "=small + 3" } }
pour = { then = { big = "=big + flow", small = "=small - flow" } }
empty = { if = "big = 4 and drain", then = { big = 0 }, cost = 0.1 }
`

const auditBase = `goals = ["closed"]
[facts]
cases = { list_of = "case", default = [{ name = "A" }, { name = "B" }] }
closed.formula = "count(cases, it.stage = 'closed')"
[frames.case.facts]
name.type = "text"
stage = { choices = ["new", "open", "closed"], default = "new" }
signed = { type = "bool", ask = "Signed?", when = "stage = 'open'" }
ready.formula = "stage = 'open' and signed"
[frames.case.problems.work]
method = "manual"
state = ["stage"]
goal = "stage = 'closed'"
moves.open = { if = "stage = 'new'", then = { stage = "open" } }
moves.close = { if = "ready", then = { stage = "closed" } }
moves.drop = { if = "stage = 'open'", then = { stage = "new" } }
`

func loadBundledProblem(t *testing.T, name, problem string) (*session.Session, infer.Ref) {
	t.Helper()
	program, err := session.Load(kb.SourceRoot{FS: os.DirFS("../../knowledge"), MainFile: name + ".toml"})
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	return sess, findRef(sess, problem)
}

func findRef(sess *session.Session, path string) infer.Ref {
	ref, _ := sess.FindFact(path)
	return ref
}

func runSearch(t *testing.T, run *searchjob.Searcher) *searchjob.Report {
	t.Helper()
	route, err := searchjob.RunSearch(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	return route
}

func formatExplanation(printer i18n.Printer, sess *session.Session) string {
	trees := explain.ExplainGoals(printer, sess)
	explain.ExpandTrees(printer, trees)
	return explain.FormatTrees(trees)
}

func TestSearchAsksForWhatAnyStateNeeds(t *testing.T) {
	sess := newSession(t, jugsBase)
	if actual := listPaths(sess.Outcome().ListMissing()); !slices.Equal(actual, []string{"big", "wanted", "drain"}) {
		t.Errorf("ListMissing() = %v, expected [big wanted drain]", actual)
	}
	requireValid(t, sess.SetFromFlag("big", "0"))
	requireValid(t, sess.SetFromFlag("wanted", "2"))
	if actual := listPaths(sess.Outcome().ListMissing()); !slices.Equal(actual, []string{"drain"}) {
		t.Errorf("ListMissing() = %v, expected [drain]", actual)
	}
	requireValid(t, sess.SetFromFlag("drain", "yes"))
	assertSummary(t, sess, "decided: pourings = 5.1")
	if text := formatExplanation(i18n.Printer{Lang: value.Chinese}, sess); !strings.Contains(text, "5. empty（代价 0.1） → big：0") {
		t.Errorf("explanation =\n%s\nexpected move 5 to be empty, at cost 0.1", text)
	}
}

func TestSearchFailureIsExplained(t *testing.T) {
	for _, test := range []struct{ old, replacement, expected string }{
		{"big = wanted", "big = 9", "explored every state"},
		{"goal =", "evaluations = 2\ngoal =", "reached its evaluation limit"},
		{"goal =", "method = 'climb'\nestimate = 'abs(big - 2)'\ngoal =", "local optimum"},
		{"cost = 0.1", "cost = '1 / (big - 4)'", `In the move "empty", from: big: 4`},
		{"cost = 0.1", "cost = '0 - big'", "falls outside its limits"},
	} {
		sess := newSession(t, strings.Replace(jugsBase, test.old, test.replacement, 1))
		for path, text := range map[string]string{"big": "0", "wanted": "2", "drain": "yes"} {
			requireValid(t, sess.SetFromFlag(path, text))
		}
		if text := formatExplanation(english, sess); sess.Outcome().Status != session.Undetermined || !strings.Contains(text, test.expected) {
			t.Errorf("explanation =\n%s\nexpected an undetermined result containing %q", text, test.expected)
		}
	}
}

func TestSearchDiagnostics(t *testing.T) {
	for _, test := range [][4]string{
		{jugsBase, `"big", "small"]`, `"big", "smal"]`, `p.toml:10:18: unknown fact "smal"`},
		{jugsBase, `{ big = 0 }`, `{ wanted = 0 }`, `"wanted" is not in the problem's "state"`},
		{jugsBase, `{ big = 0 }`, `{ big = 7 }`, `is out of range`},
		{jugsBase, `{ big = 0 }`, `{ "big[1]" = 0 }`, `only a list item`},
		{jugsBase, `cost = 0.1`, `cost = -1`, `can't be negative`},
		{jugsBase, `cost = 0.1`, `take = ["big"]`, `changes "big" twice`},
		{jugsBase, `cost = 0.1`, `for = { i = "[1..1e9]" }`, `at most 10000 moves`},
		{jugsBase, `cost = 0.1`, `for = { i = "big" }`, `as a range of whole numbers`},
		{jugsBase, `goal =`, "method = 'alphabeta'\ngoal =", `has a "turn" and a "score"`},
		{jugsBase, `goal =`, "method = 'greedy'\ngoal =", `needs an "estimate"`},
		{jugsBase, `big = wanted`, `pourings = 1`, `a dependency cycle`},
		{auditBase, `and signed`, `and closed = 0`, `of other records`},
		{auditBase, `then = { stage = "new" }`, `take = ["stage"]`, `a Petri net place must be a token count`},
	} {
		_, err := session.Load(newInMemoryRoot(strings.Replace(test[0], test[1], test[2], 1)))
		if err == nil || !strings.Contains(err.Error(), test[3]) {
			t.Errorf("Load(base with %s) = %v, expected an error containing %s", test[2], err, test[3])
		}
	}
}

func TestEachRecordHasAWorkflow(t *testing.T) {
	const opening, closing = 0, 1
	sess := newSession(t, auditBase)
	requireValid(t, sess.SetAnswer("cases", value.AcceptedDefault))
	requireNext := func(expected string) infer.Ref {
		t.Helper()
		ref := sess.Outcome().Next
		if ref.Fact == nil || ref.Path() != expected {
			t.Fatalf("formatSummary() = %q, expected the question %s", formatSummary(sess), expected)
		}
		return ref
	}
	if validationErr := session.AppendMoves(sess, requireNext("cases[1].work"), value.Int(closing)); !errors.Is(validationErr, kb.ErrIllegalMove) {
		t.Fatalf("AppendMoves(close) = %v, expected a move error", validationErr)
	}
	requireValid(t, session.AppendMoves(sess, requireNext("cases[1].work"), value.Int(opening), value.Int(closing)))
	requireValid(t, sess.SetFromFlag(requireNext("cases[1].signed").Path(), "?"))
	requireValid(t, session.AppendMoves(sess, requireNext("cases[1].work"), value.Int(closing)))
	requireValid(t, sess.SetFromFlag(requireNext("cases[1].signed").Path(), "no"))
	if question := sess.DescribeQuestion(requireNext("cases[1].work")); !errors.Is(question.StaleError, kb.ErrIllegalMove) {
		t.Fatalf("StaleError = %v, expected a move error", question.StaleError)
	}
	requireValid(t, session.UndoMove(sess, requireNext("cases[1].work")))
	requireValid(t, session.EndMoves(sess, requireNext("cases[1].work")))
	requireValid(t, session.AppendMoves(sess, requireNext("cases[2].work"), value.Int(opening), value.Int(closing)))
	requireValid(t, sess.SetFromFlag(requireNext("cases[2].signed").Path(), "yes"))
	assertSummary(t, sess, "decided: closed = 1")
	requireValid(t, sess.SetAnswer("cases[2].signed", value.Value{}))
	requireValid(t, sess.SetFromFlag(requireNext("cases[2].signed").Path(), "no"))
	requireNext("cases[2].work")
}

func TestFailingMoveIsEvalErrorNotDeadlock(t *testing.T) {
	sess := newSession(t, strings.Replace(auditBase, `if = "stage = 'new'"`, `if = "1 / (index - 1) > 0"`, 1))
	requireValid(t, sess.SetAnswer("cases", value.AcceptedDefault))
	work := sess.Outcome().Next
	if position := session.ReplayMoves(sess, work); english.FormatTerminalState(position) != "" || english.FormatAvailableMove(work.Fact.Search(), position, value.Int(0)) != `✗ "open" divides by zero` {
		t.Errorf("ReplayMoves() = %+v, expected no deadlock and a division by zero in the move open", position)
	}
	requireValid(t, session.AppendMoves(sess, work, value.Int(0)))
	if v := findRef(sess, "cases[1].stage").Value(); !v.IsError() || v.EvalError().Code != value.DivisionByZero {
		t.Errorf("cases[1].stage = %v, expected a division by zero", v)
	}
}

func TestDeadlocksIncludeTheirPaths(t *testing.T) {
	sess, yard := loadBundledProblem(t, "shared-tools", "yard")
	route := runSearch(t, searchjob.NewExplorer(sess.Eval.Program, yard.Fact))
	if route.StateCount != 9 || route.DeadlockCount != 1 || !route.Found || !slices.Equal(route.Deadlocks[0].Moves(), []value.Value{value.Int(0), value.Int(2)}) {
		t.Errorf("exploring yard = %+v, expected 9 states, a goal and one deadlock after moves 0 and 2", route)
	}
	sess = newSession(t, strings.Replace(auditBase, `then = { stage = "closed" }`, `then = { stage = "closed" }, cost = 2`, 1))
	route = runSearch(t, searchjob.NewExplorer(sess.Eval.Program, sess.Base.Root.LookupFact("cases").RecordFrame().LookupFact("work")))
	if route.DeadlockCount != 0 || route.Path.Cost() != value.Int(3) {
		t.Errorf("exploring work = %+v, expected no deadlock and a path of cost 3", route)
	}
}

func TestEightPuzzle(t *testing.T) {
	_, puzzle := loadBundledProblem(t, "eight-puzzle", "puzzle")
	solve := func(m search.Method, source infer.State) *searchjob.Report {
		return runSearch(t, searchjob.NewSearcher(puzzle, search.Config{Method: m, Budget: 1e6}, source))
	}
	if all := solve(search.Reach, nil); all.StateCount != 181_440 || len(all.Path) != 31 {
		t.Errorf("reachability = %d states and %d moves, expected 181,440 and 31", all.StateCount, len(all.Path))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 15 {
		position := puzzle.EvalPosition(solve(search.AStar, nil).Path.Moves()[:31-random.IntN(6)])
		for range 10 {
			position = puzzle.EvalPosition(append(position.AppliedMoves, position.CandidateMoves()[random.IntN(len(position.CandidateMoves()))]))
		}
		path := solve(search.AStar, position.State).Path.Moves()
		if len(path) != len(solve(search.Breadth, position.State).Path) || !puzzle.EvalPosition(append(position.AppliedMoves, path...)).AtGoal {
			t.Errorf("A* from %v = %d moves, expected a path to the goal as short as breadth-first search finds", position.State, len(path))
		}
	}
}

// Every sequence of user moves is tried, for each side.
func TestTicTacToeNeverLoses(t *testing.T) {
	_, game := loadBundledProblem(t, "tic-tac-toe", "game")
	gameCount := 0
	var playAllMoves func(p searchjob.Play)
	playAllMoves = func(p searchjob.Play) {
		if run := p.NewReplySearch(); run != nil && !p.ApplyReply(runSearch(t, run)) {
			t.Fatalf("ApplyReply() after %v = false, expected true", p.AppliedMoves)
		}
		if p.IsOver() {
			gameCount++
			if p.Score.Sign() != 0 && p.Score.Sign() > 0 == p.UserMaximizes {
				t.Fatalf("the program lost after %s, expected a win or a draw", english.FormatMoves(game.Fact.Search(), p.AppliedMoves))
			}
		}
		for _, move := range p.CandidateMoves() {
			next := p
			requireValid(t, next.MakeUserMove(move))
			playAllMoves(next)
		}
	}
	play := searchjob.NewPlay(game, jobspec.GetSearchConfig(game.Fact.Search()))
	playAllMoves(*play)
	play.SwapSides()
	playAllMoves(*play)
	if gameCount < 500 {
		t.Errorf("gameCount = %d, expected at least 500", gameCount)
	}
}
