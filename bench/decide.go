package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/value"
)

func init() { topics["decide"] = benchmarkDecisions }

// caseCount is the number of distinct cases in one pass.
const caseCount = 2000

// benchmarkDecisions times single decisions on one core, excluding input parsing. Each engine sums its
// results, and the sums must be equal.
func benchmarkDecisions(h *harness) {
	rng := rand.New(rand.NewPCG(1, 2))
	rows, envs := make([][]string, caseCount), make([]*policyEnv, caseCount)
	for i := range rows {
		a := newApplicant(rng)
		rows[i] = a.formatCells()
		envs[i] = a.toExprEnv()
	}
	idssRate, sum := measureIDSSRate(loadBase(policyBase), policyColumns, rows)
	peerRate := measureExprRate(policyExpr, envs, sum, func(out any) int {
		return slices.Index([]string{"approve", "refer", "decline"}, out.([]any)[0].(string))
	})
	h.reportComparison("10-input policy", perSecond, idssRate, "expr", peerRate, 5)
	h.reportComparison("", perSecond, idssRate, "CLIPS", h.measureCLIPSRate(formatPolicyCLIPS(), policyColumns, rows, sum), 0)

	t := newTariff(rng, 1000)
	tariffEnvs := make([]*tariffEnv, caseCount)
	for i := range rows {
		tariffEnvs[i] = t.generateInput(rng)
		rows[i] = formatFields(*tariffEnvs[i])
	}
	idssRate, sum = measureIDSSRate(loadBase(h.writeFile("tariff.toml", t.formatTOML())), tariffColumns, rows)
	h.reportComparison("1,000-row table", perSecond, idssRate, "CLIPS", h.measureCLIPSRate(t.formatCLIPS(), tariffColumns, rows, sum), 5)
	h.reportComparison("", perSecond, idssRate, "expr", measureExprRate(t.formatExpr(), tariffEnvs, sum, func(out any) int { return out.(int) }), 0)
}

// measureRate returns the cases decided per second. One call of pass decides caseCount cases.
func measureRate(pass func()) float64 {
	passes := int(math.Ceil(0.1 / timeMedian(3, pass)))
	return float64(passes*caseCount) / timeMedian(7, func() {
		for range passes {
			pass()
		}
	})
}

// measureIDSSRate returns the decisions per second of program on rows, and the sum of the first goal's
// ordinals.
func measureIDSSRate(program *infer.Program, columns []string, rows [][]string) (rate float64, sum int) {
	answers := make([][]value.Value, len(rows))
	for i, row := range rows {
		sess := session.New(program, session.Unattended)
		for j, cell := range row {
			checkAnswer(sess.SetFromFlag(columns[j], cell))
		}
		answers[i] = sess.Answers()
	}
	eval := program.NewEval()
	var goals []infer.Ref
	for _, goal := range program.Base.Goals {
		goals = append(goals, eval.Root.Ref(goal))
	}
	rate = measureRate(func() {
		sum = 0
		for _, caseAnswers := range answers {
			eval.Reset(caseAnswers, nil)
			for _, goal := range goals {
				goal.Value()
			}
			sum += goals[0].Value().Ordinal()
		}
	})
	return rate, sum
}

// measureExprRate returns the evaluations per second of the expr program source. The results,
// converted by toOrdinal, must add up to expectedSum.
func measureExprRate[Env any](source string, envs []*Env, expectedSum int, toOrdinal func(any) int) float64 {
	program := must(expr.Compile(source, expr.Env(envs[0]), expr.MaxNodes(0)))
	var machine vm.VM
	return measureRate(func() {
		sum := 0
		for _, env := range envs {
			sum += toOrdinal(must(machine.Run(program, env)))
		}
		requireSameResult("expr", sum, expectedSum)
	})
}

// measureCLIPSRate returns the decisions per second of CLIPS, or 0 if it is not installed. rules must
// retract each case and add its result to ?*sum*.
func (h *harness) measureCLIPSRate(rules string, columns []string, rows [][]string, expectedSum int) float64 {
	if !isInstalled("clips") {
		return 0
	}
	const passes = 25
	var b strings.Builder
	b.WriteString("(defglobal ?*sum* = 0)\n" + rules)
	var calls []string
	for chunk := range slices.Chunk(rows, 20) { // CLIPS takes quadratic time to read a long function
		calls = append(calls, fmt.Sprintf("(part%d)", len(calls)))
		fmt.Fprintf(&b, "(deffunction part%d ()\n", len(calls)-1)
		for _, row := range chunk {
			b.WriteString("(assert (case")
			for j, cell := range row {
				fmt.Fprintf(&b, " (%s %s)", columns[j], cell)
			}
			b.WriteString(")) (run)\n")
		}
		b.WriteString(")\n")
	}
	b.WriteString("(deffunction pass () (bind ?*sum* 0) " + strings.Join(calls, " "))
	fmt.Fprintf(&b, ")\n(deffunction main () (bind ?t (time)) (loop-for-count %d (pass)) (printout t ?*sum* \" \" (- (time) ?t) crlf))\n(main)\n(exit)\n", passes)
	script := h.writeFile("decide.clp", b.String())
	return passes * caseCount / measureMedian(3, func() float64 {
		out := strings.Fields(runCommand("clips", "-f2", script).stdout)
		requireSameResult("CLIPS", int(parseLastNumber(out[len(out)-2])), expectedSum)
		return parseLastNumber(out[len(out)-1])
	})
}
