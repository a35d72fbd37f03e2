package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func init() { topics["relations"] = benchmarkRelations }

// A recursiveQuery derives the relation r from edge, in the syntax of each engine.
type recursiveQuery struct {
	name                  string
	edges                 [][2]int
	start, step           string // conditions that conclude r(?a, ?b)
	sqlStart, sqlStep     string
	clipsStart, clipsStep string // CLIPS is skipped if clipsStep is ""
}

func newClosureQuery(name string, edges [][2]int) recursiveQuery {
	return recursiveQuery{
		name, edges,
		"edge(?a, ?b)", "r(?a, ?x) and edge(?x, ?b)",
		"select a, b from edge", "select r.a, edge.b from r join edge on r.b = edge.a",
		"(edge ?a ?b)", "(r ?a ?x) (edge ?x ?b)",
	}
}

// generateGraph returns edgeCount edges on 1,000 nodes: a cycle through all nodes, so that the
// transitive closure has 1M rows, and random edges.
func generateGraph(edgeCount int) (edges [][2]int) {
	rng := rand.New(rand.NewPCG(5, 6))
	for i := range edgeCount {
		to := rng.IntN(1000)
		if i < 1000 {
			to = (i + 1) % 1000
		}
		edges = append(edges, [2]int{i % 1000, to})
	}
	rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	return edges
}

// newSameGenerationQuery returns a query for the 1,010,100 pairs of nodes at equal depth in a tree of
// depth 3 and branching factor 10.
func newSameGenerationQuery() recursiveQuery {
	var edges [][2]int
	for child := 1; child <= 1110; child++ {
		edges = append(edges, [2]int{(child - 1) / 10, child})
	}
	return recursiveQuery{
		"same generation, 1,110 edges", edges,
		"edge(?p, ?a) and edge(?p, ?b)", "edge(?p, ?a) and r(?p, ?q) and edge(?q, ?b)",
		"select x.b, y.b from edge x join edge y on x.a = y.a", "select x.b, y.b from r join edge x on x.a = r.a join edge y on y.a = r.b",
		"(edge ?p ?a) (edge ?p ?b)", "(edge ?p ?a) (r ?p ?q) (edge ?q ?b)",
	}
}

// benchmarkRelations times idss query, from reading the file to printing the row count.
func benchmarkRelations(h *harness) {
	dense := newClosureQuery("closure, 50,000 edges", generateGraph(50_000))
	dense.clipsStep = "" // CLIPS would take minutes
	for _, q := range []recursiveQuery{newClosureQuery("closure, 5,000 edges", generateGraph(5000)), dense, newSameGenerationQuery()} {
		args := []string{"query", q.writeBase(h), "r(?a, ?b)", "--count"}
		rowCount := parseLastNumber(runCommand(h.getBinary(), args...).stdout)
		idssSeconds := h.timeCommand(5, args...)
		h.reportComparison(fmt.Sprintf("%s, %.0f rows", q.name, rowCount), seconds, idssSeconds, "DuckDB", q.timeDuckDB(h, rowCount), 2)
		if q.clipsStep != "" {
			h.reportComparison("", seconds, idssSeconds, "CLIPS", q.timeCLIPS(h, rowCount), 20)
		}
		h.reportTarget("  memory", megabytes, h.measurePeakMemory(args...), 200)
	}
}

func (q recursiveQuery) formatEdges(format string) string {
	var b strings.Builder
	for _, edge := range q.edges {
		fmt.Fprintf(&b, format, edge[0], edge[1])
	}
	return b.String()
}

func (q recursiveQuery) writeBase(h *harness) string {
	h.writeFile("edges.csv", "a,b\n"+q.formatEdges("%d,%d\n"))
	return h.writeFile("recursion.toml", fmt.Sprintf(`goals = ["r"]
relations.edge = { columns = ["a", "b"], from = "edges.csv" }
relations.r.columns = ["a", "b"]
rules.start = { if = %q, then = "r(?a, ?b)" }
rules.step = { if = %q, then = "r(?a, ?b)" }
`, q.start, q.step))
}

// timeDuckDB returns the seconds of the query on all cores, excluding loading, or 0 if DuckDB is not
// installed. The result must have rowCount rows.
func (q recursiveQuery) timeDuckDB(h *harness, rowCount float64) float64 {
	interpreter := findPython("duckdb")
	if interpreter == "" {
		return 0
	}
	script := fmt.Sprintf(`import duckdb, time
duckdb.execute("set enable_progress_bar = false")
duckdb.execute("create table edge as select * from read_csv(?)", [%q])
start = time.perf_counter()
count = duckdb.execute("with recursive r(a, b) as (%s union %s) select count(*) from r").fetchone()[0]
print(count, time.perf_counter() - start)`, h.getPath("edges.csv"), q.sqlStart, q.sqlStep)
	return measureMedian(3, func() float64 {
		out := runCommand(interpreter, "-c", script).stdout
		requireSameResult("DuckDB", parseLastNumber(strings.Fields(out)[0]), rowCount)
		return parseLastNumber(out)
	})
}

// timeCLIPS returns the seconds of rule execution, excluding loading, or 0 if CLIPS is not installed.
// The result must have rowCount rows.
func (q recursiveQuery) timeCLIPS(h *harness, rowCount float64) float64 {
	if !isInstalled("clips") {
		return 0
	}
	script := h.writeFile("recursion.clp", fmt.Sprintf(`(defglobal ?*start* = 0)
(defrule start %s => (assert (r ?a ?b)))
(defrule step %s => (assert (r ?a ?b)))
(load-facts %q)
(bind ?*start* (time))
(run)
(bind ?*start* (- (time) ?*start*))
(printout t (length$ (find-all-facts ((?f r)) TRUE)) " " ?*start* crlf)
(exit)
`, q.clipsStart, q.clipsStep, h.writeFile("edges.fct", q.formatEdges("(edge %d %d)\n"))))
	out := strings.Fields(runCommand("clips", "-f2", script).stdout)
	requireSameResult("CLIPS", parseLastNumber(out[len(out)-2]), rowCount)
	return parseLastNumber(out[len(out)-1])
}
