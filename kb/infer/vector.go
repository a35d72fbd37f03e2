package infer

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// Vectorized evaluation applies each operation to many sets of answers, called rows, before the
// next operation. It calls the same functions of package value as an Eval, but it replaces most
// closure calls and unpredictable branches by loops.
//
// It handles only concrete values and NA. Every operation passes on an error operand, and a
// missing answer counts as an error, so a row's result is either what an Eval gives or an error.
// The caller evaluates the latter rows with an Eval, which finds the true error or the bound.

// VectorSize is the greatest number of rows in one evaluation.
const VectorSize = 256

// maxVectorFacts bounds the memory of a VectorEval, which has a vector for each fact.
const maxVectorFacts = 2000

// maxVectorCalls bounds the function calls in one evaluation, far below MaxWork for each row.
const maxVectorCalls = 10_000

// A vector holds a value for each row. An index of type uint8 needs no bounds check.
type vector [VectorSize]value.Value

// A selection lists distinct rows.
type selection []uint8

// A vectorFunc is a compiled expression. It returns a vector that has the expression's value at
// each of rows. That is either out, of which it may change only those elements, or a read-only memo.
type vectorFunc func(e *VectorEval, rows selection, out *vector) *vector

// needsScalar is the value of a row that only an Eval can evaluate.
var needsScalar = value.NewError(value.MissingAnswer)

// A VectorProgram is the goals of a Program, compiled for vectorized evaluation.
type VectorProgram struct {
	goals []*kb.Fact
	facts []vectorFunc // by slot; nil if no goal depends on the fact
}

// CompileVectorized compiles goals, which are facts of the root frame. It returns nil if they
// depend on a feature that only an Eval has, such as records, lists, jobs or certainty factors.
func (p *Program) CompileVectorized(goals []*kb.Fact) *VectorProgram {
	root := p.Base.Root
	if len(root.Facts) > maxVectorFacts {
		return nil
	}
	c := &vectorCompiler{scalar: p.newCompiler(root), facts: make([]vectorFunc, len(root.Facts)), functions: map[*formula.Function]vectorFunc{}}
	for _, goal := range goals {
		c.compileFactRead(goal)
	}
	if c.isUnsupported {
		return nil
	}
	return &VectorProgram{goals, c.facts}
}

// A VectorEval evaluates a VectorProgram. It is not safe for concurrent use.
type VectorEval struct {
	*VectorProgram
	answers   [][]value.Value // by row, and then by slot
	allRows   [VectorSize]uint8
	memos     []vectorMemo // by slot
	arguments []*vector    // of the function that is being evaluated
	callCount int

	vectors    scratchStack[vector]
	selections scratchStack[[VectorSize]uint8]
	ruleGroups scratchStack[ruleGroups]
}

// A vectorMemo holds a fact's value in the rows that have needed it, and zero in the others.
type vectorMemo struct {
	values        *vector
	computedCount int
}

// NewEval returns an evaluation of p.
func (p *VectorProgram) NewEval() *VectorEval {
	e := &VectorEval{VectorProgram: p, memos: make([]vectorMemo, len(p.facts))}
	for row := range e.allRows {
		e.allRows[row] = uint8(row)
	}
	return e
}

// Evaluate computes the goals for at most VectorSize rows. answers has each row's answers, with an
// element for each slot of the root frame.
func (e *VectorEval) Evaluate(answers [][]value.Value) {
	for slot := range e.memos {
		if memo := &e.memos[slot]; memo.computedCount > 0 {
			clear(memo.values[:len(e.answers)])
			memo.computedCount = 0
		}
	}
	e.answers = answers
	e.callCount = 0
	for _, goal := range e.goals {
		e.readFact(goal.Slot, e.allRows[:len(answers)])
	}
}

// IsDecided reports whether every goal is concrete or NA in a row of the last evaluation. Otherwise
// an Eval must evaluate the row.
func (e *VectorEval) IsDecided(row int) bool {
	for goalIndex := range e.goals {
		if e.GetGoal(goalIndex, row).IsError() {
			return false
		}
	}
	return true
}

// GetGoal returns the value of the goal at goalIndex in a decided row.
func (e *VectorEval) GetGoal(goalIndex, row int) value.Value {
	return e.memos[e.goals[goalIndex].Slot].values[row]
}

// readFact returns the memo of the fact at slot, after computing it for those of rows that lack it.
func (e *VectorEval) readFact(slot int, rows selection) *vector {
	memo := &e.memos[slot]
	if memo.values == nil {
		memo.values = new(vector)
	}
	if memo.computedCount == len(e.answers) {
		return memo.values
	}
	defer e.releaseScratch(e.markScratch())
	if memo.computedCount > 0 {
		rows = selectUnset(memo.values, rows, e.newSelection())
	}
	memo.computedCount += len(rows)
	e.evalInto(e.facts[slot], rows, memo.values)
	return memo.values
}

// evalInto stores the value of run at each of rows in out.
func (e *VectorEval) evalInto(run vectorFunc, rows selection, out *vector) {
	if len(rows) == 0 {
		return
	}
	if result := run(e, rows, out); result != out {
		for _, row := range rows {
			out[row] = result[row]
		}
	}
}

// splitRows evaluates condition, and returns those of rows in which it is true and those in which it
// is false, in scratch space. In the other rows it is an error, which splitRows stores in out.
func (e *VectorEval) splitRows(condition vectorFunc, rows selection, out *vector) (trueRows, falseRows selection) {
	if len(rows) == 0 {
		return nil, nil
	}
	yes, no := e.newSelection(), e.newSelection()
	defer e.releaseScratch(e.markScratch())
	holds := condition(e, rows, e.newVector())
	trueCount, falseCount := 0, 0
	for _, row := range rows {
		truth, isBoolean := holds[row].FastInt64()
		if !isBoolean && !holds[row].IsNA() {
			out[row] = needsScalar
			continue
		}
		yes[uint8(trueCount)] = row // both are written, so that no branch depends on truth
		no[uint8(falseCount)] = row
		trueCount += int(truth)
		falseCount += 1 - int(truth)
	}
	return yes[:trueCount], no[:falseCount]
}

// selectUnset returns those of rows in which values is zero, in the storage of out.
func selectUnset(values *vector, rows selection, out *[VectorSize]uint8) selection {
	count := 0
	for _, row := range rows {
		out[uint8(count)] = row
		if values[row].IsZero() {
			count++
		}
	}
	return out[:count]
}

// fillRows stores v at each of rows, and returns out.
func fillRows(out *vector, rows selection, v value.Value) *vector {
	for _, row := range rows {
		out[row] = v
	}
	return out
}

// A scratchStack reuses temporary arrays, which are released in the reverse order of their use.
type scratchStack[T any] struct {
	items     []*T
	usedCount int
}

func (s *scratchStack[T]) push() *T {
	if s.usedCount == len(s.items) {
		s.items = append(s.items, new(T))
	}
	s.usedCount++
	return s.items[s.usedCount-1]
}

func (s *scratchStack[T]) pop() { s.usedCount-- }

// A scratchMark is the height of the stacks of vectors and selections.
type scratchMark struct{ vectorCount, selectionCount int }

func (e *VectorEval) newVector() *vector               { return e.vectors.push() }
func (e *VectorEval) newSelection() *[VectorSize]uint8 { return e.selections.push() }

func (e *VectorEval) markScratch() scratchMark {
	return scratchMark{e.vectors.usedCount, e.selections.usedCount}
}

// releaseScratch releases the vectors and selections that were obtained after mark.
func (e *VectorEval) releaseScratch(mark scratchMark) {
	e.vectors.usedCount = mark.vectorCount
	e.selections.usedCount = mark.selectionCount
}
