package relation

import (
	"slices"

	"idss/kb/value"
)

// A join is one semi-naive variant of a rule, in which the clause at deltaClause reads only the
// last round's rows. A rule that reads no table of its own stratum has one join, with deltaClause
// -1, which runs once over all rows.
type join struct {
	*chainer
	rule, deltaClause int
	plan              []planStep
	head              []int
	table             *Table

	vars   []uint32
	values []value.Value
	row    []uint32
	proof  []uint32
	// undecidedTest is the first symbolic or failed Test result under the current bindings. It
	// takes effect only if the rest of the body holds.
	undecidedTest value.Value
}

// buildJoins returns one join for each Match of rule on a derived table, or a single join if there
// is none.
func (c *chainer) buildJoins(ruleIndex int, rule Rule) (joins []*join) {
	addJoin := func(deltaClause int) {
		t := c.Tables[rule.Head.Relation]
		j := &join{
			chainer: c, rule: ruleIndex, deltaClause: deltaClause, plan: c.buildPlan(rule, deltaClause), head: rule.Head.Vars, table: t,
			vars: make([]uint32, rule.VarCount), values: make([]value.Value, rule.VarCount),
			row: make([]uint32, t.arity), proof: make([]uint32, t.proofStride),
		}
		j.proof[0] = uint32(ruleIndex)
		joins = append(joins, j)
	}
	for clauseIndex, clause := range rule.Body {
		if clause.Kind == Match && slices.Contains(c.derivedTables, c.Tables[clause.Relation]) {
			addJoin(clauseIndex)
		}
	}
	if joins == nil {
		addJoin(-1)
	}
	return joins
}

// fireRule runs the join for the current round and records a Firing if it adds rows.
func (j *join) fireRule() {
	j.StepCount += len(j.plan)
	for i := range j.plan {
		if s := &j.plan[i]; s.Kind == Match && !j.setRowRange(s) {
			return
		}
	}
	from := j.table.rowCount
	j.runPlan(j.plan)
	j.checkLimits()
	if j.table.rowCount > from && len(j.Firings) < MaxFirings {
		j.Firings = append(j.Firings, Firing{j.rule, from, j.table.rowCount})
	}
}

// setRowRange sets the range of rows that the Match s reads in this round, and reports whether it
// is non-empty.
func (j *join) setRowRange(s *planStep) bool {
	switch t := s.table; {
	case !slices.Contains(j.derivedTables, t):
		s.from, s.to = 0, t.rowCount
	case s.clauseIndex < j.deltaClause:
		s.from, s.to = 0, t.deltaStart
	case s.clauseIndex == j.deltaClause:
		s.from, s.to = t.deltaStart, t.deltaEnd
	default:
		s.from, s.to = 0, t.deltaEnd
	}
	if len(s.keyColumns) > 0 && len(s.keyColumns) < len(s.Vars) {
		s.index = s.table.ensureIndex(s.keyColumns, s.to)
	}
	return s.from < s.to
}

// runPlan executes plan recursively, and emits the head for each binding that satisfies every
// step.
func (j *join) runPlan(plan []planStep) {
	if len(plan) == 0 {
		j.emitHead()
		return
	}
	s, remaining := &plan[0], plan[1:]
	for _, column := range s.keyColumns {
		s.pattern[column] = j.vars[s.Vars[column]]
	}
	switch s.Kind {
	case Match:
		j.runMatch(s, remaining)
	case Absent:
		absent := true
		s.table.yieldMatches(s.pattern, s.keyColumns, func(int) bool {
			absent = false
			return false
		})
		if absent {
			j.runPlan(remaining)
		}
	case Test:
		j.runTest(s, remaining)
	case Let:
		j.runLet(s, remaining)
	}
}

// runMatch tries each row that may match s, by a scan, an exact lookup or an index, depending on
// how many columns are bound.
func (j *join) runMatch(s *planStep, remaining []planStep) {
	switch len(s.keyColumns) {
	case 0:
		j.scanRows(s, remaining)
	case len(s.Vars):
		if i := s.table.findRow(s.pattern); i >= s.from && i < s.to {
			j.tryRow(s, i, remaining)
		}
	default:
		rows := s.index.findCandidates(s.pattern)
		if s.from > 0 {
			first, _ := slices.BinarySearch(rows, uint32(s.from))
			rows = rows[first:]
		}
		if len(remaining) == 0 && s.headColumn != Wildcard {
			j.matchSkippingDuplicates(s, rows)
			return
		}
		for _, i := range rows {
			if int(i) >= s.to || !j.earlyResult.IsZero() {
				break
			}
			j.tryRow(s, int(i), remaining)
		}
	}
}

// scanRows tries each row in the range of s. It skips, without binding variables, a row whose key
// is not in the index of the next step.
func (j *join) scanRows(s *planStep, remaining []planStep) {
	column := s.findJoinColumn(remaining)
	for i := s.from; i < s.to && j.earlyResult.IsZero(); i++ {
		if column == Wildcard || remaining[0].index.keys.get(s.table.cells[i*s.table.arity+column]) != 0 {
			j.tryRow(s, i, remaining)
		} else {
			j.StepCount++
		}
	}
	j.pollLimits()
}

// pollLimits calls checkLimits if enough steps have passed since its last call.
func (j *join) pollLimits() {
	if j.StepCount > j.checkedSteps+4096 {
		j.checkLimits()
	}
}

// matchSkippingDuplicates is a fast path for the last step of a rule, such as a transitive
// closure, that binds one column of a binary head. It skips, without binding variables, the rows
// whose head is already in a bitmap.
func (j *join) matchSkippingDuplicates(s *planStep, rows []uint32) {
	cells, arity, first, second := s.table.cells[s.headColumn:], s.table.arity, j.vars[j.head[0]], j.vars[j.head[1]]
	bindsFirst := s.Vars[s.headColumn] == j.head[0]
	existing := j.table.findBitmap(first)
	j.StepCount += len(rows)
	if !bindsFirst && existing != nil && len(s.equalityChecks) == 0 && j.undecidedTest.IsZero() && j.earlyResult.IsZero() {
		rows = j.emitDenseRows(s, rows, existing)
	}
	for _, i := range rows {
		if int(i) >= s.to {
			break
		}
		if symbol := cells[int(i)*arity]; bindsFirst {
			existing = j.table.findBitmap(symbol)
		} else {
			second = symbol
		}
		if (!existing.covers(second) || !existing.has(second)) && j.earlyResult.IsZero() {
			j.tryRow(s, int(i), nil)
		}
	}
}

// emitDenseRows is matchSkippingDuplicates for heads that all belong to the partition with the bitmap
// existing, and so need no lookup. It returns the suffix of rows that the bitmap does not cover.
func (j *join) emitDenseRows(s *planStep, rows []uint32, existing *bitmap) []uint32 {
	t, cells, arity := j.table, s.table.cells[s.headColumn:], s.table.arity
	start := t.rowCount
	j.row[0] = j.vars[j.head[0]]
	for {
		rows = rows[existing.countExisting(cells, arity, rows):]
		if len(rows) == 0 || int(rows[0]) >= s.to || !existing.covers(cells[int(rows[0])*arity]) {
			break
		}
		j.row[1] = cells[int(rows[0])*arity]
		j.proof[1+s.premise] = rows[0]
		existing.set(j.row[1])
		t.appendProof(j.proof)
		t.appendCells(j.row)
		rows = rows[1:]
	}
	existing.addPending(start, t.rowCount)
	j.DerivedCount += t.rowCount - start
	j.StepCount += t.rowCount - start
	return rows
}

// tryRow binds the variables of s from the row at rowIndex and, if the equality checks pass, runs
// the remaining steps.
func (j *join) tryRow(s *planStep, rowIndex int, remaining []planStep) {
	j.StepCount++
	j.pollLimits()
	row := s.table.getSymbols(rowIndex)
	for _, binding := range s.bindings {
		j.vars[binding.variable] = row[binding.column]
	}
	for _, binding := range s.equalityChecks {
		if j.vars[binding.variable] != row[binding.column] {
			return
		}
	}
	j.proof[1+s.premise] = uint32(rowIndex)
	if len(remaining) == 0 {
		j.emitHead()
	} else {
		j.runPlan(remaining)
	}
}

// evalStep evaluates the formula of the Test or Let s under the current bindings.
func (j *join) evalStep(s *planStep) value.Value {
	for _, v := range s.Vars {
		j.values[v] = j.symbols.values[j.vars[v]]
	}
	j.StepCount += 4 // a formula costs about as much as 4 rows
	j.checkLimits()
	return j.evalFormula(j.rule, s.clauseIndex, j.values)
}

// runTest runs the remaining steps unless the formula of s is false.
func (j *join) runTest(s *planStep, remaining []planStep) {
	switch holds := j.evalStep(s); {
	case holds.IsFalse():
	case holds.IsTrue() || !j.undecidedTest.IsZero():
		j.runPlan(remaining)
	default:
		j.undecidedTest = holds
		j.runPlan(remaining)
		j.undecidedTest = value.Value{}
	}
}

// runLet binds the target variable of s to its formula's value, or compares the two if it is
// already bound, and runs the remaining steps.
func (j *join) runLet(s *planStep, remaining []planStep) {
	switch v := j.evalStep(s); {
	case v.IsNA():
	case v.IsConcrete():
		if symbol := j.symbols.intern(v); !s.isTargetBound || symbol == j.vars[s.TargetVar] {
			j.vars[s.TargetVar] = symbol
			j.runPlan(remaining)
		}
	case j.undecidedTest.IsZero():
		j.recordNonConcrete(v)
	default:
		j.recordNonConcrete(j.undecidedTest)
	}
}

// emitHead adds the head row for the current bindings, unless it exists or depends on an undecided
// Test.
func (j *join) emitHead() {
	for column, v := range j.head {
		j.row[column] = j.vars[v]
	}
	switch t := j.table; {
	case t.hasRow(j.row):
	case j.undecidedTest.IsZero():
		t.appendProof(j.proof)
		t.addRow(j.row)
		j.DerivedCount++
	default:
		j.recordNonConcrete(j.undecidedTest)
	}
}

// recordNonConcrete records the symbolic value or EvalError v that prevents a row from being
// derived. An error stops the derivation.
func (j *join) recordNonConcrete(v value.Value) {
	if v.IsError() {
		j.earlyResult = v
	} else {
		j.symbolicValues = append(j.symbolicValues, v)
	}
}
