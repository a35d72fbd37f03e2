package infer

import (
	"math/bits"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A vectorRules is the rules of one fact or function table, compiled for vectorized evaluation.
type vectorRules struct {
	blocks []indexBlock
	// columns reads the operand of each column of each block.
	columns [][]vectorFunc
	// conditions is nil for a rule whose whole condition the index checks.
	conditions, conclusions []vectorFunc
	// constants is nil unless the rules are a lookup table in which the first rule wins.
	constants []value.Value
	// merge combines a row's result so far with a later rule's conclusion. It is nil if the first rule wins.
	merge func(result, conclusion value.Value) value.Value
}

// mergesByPolicy has the hit policies that can be vectorized.
var mergesByPolicy = map[kb.HitPolicy]func(result, conclusion value.Value) value.Value{
	kb.HitFirst: nil, kb.HitUnique: requireSameConclusion, kb.HitSum: value.Add, kb.HitMin: value.Min.Apply, kb.HitMax: value.Max.Apply,
}

func requireSameConclusion(result, conclusion value.Value) value.Value {
	if value.Equal(result, conclusion) {
		return result
	}
	return needsScalar
}

// compileRules corresponds to compiler.compileRules. set is the scalar form of rules.
func (c *vectorCompiler) compileRules(rules []*kb.Rule, set *ruleSet, policy kb.HitPolicy, otherwise vectorFunc) vectorFunc {
	merge, isSupported := mergesByPolicy[policy]
	if !isSupported {
		return c.rejectFeature()
	}
	compiled := &vectorRules{blocks: set.blocks, columns: c.compileColumns(set.blocks), merge: merge}
	for i, rule := range rules {
		var condition vectorFunc
		if !set.blocks[i/blockSize].fullyIndexed.has(i % blockSize) {
			condition = c.compileNode(rule.If)
		}
		conclusion := c.compileNode(rule.Then)
		if merge != nil && policy != kb.HitUnique && !rule.Then.IsConcrete() {
			conclusion = vectorizeUnary(conclusion, value.Required) // NA can't be aggregated, even alone
		}
		compiled.conditions = append(compiled.conditions, condition)
		compiled.conclusions = append(compiled.conclusions, conclusion)
	}
	if policy == kb.HitFirst {
		compiled.constants = listLookupConstants(rules, set.blocks)
	}
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		fillRows(out, rows, value.Value{})
		for blockIndex := range compiled.blocks {
			compiled.applyBlock(e, blockIndex, rows, out)
		}
		e.evalInto(otherwise, selectUnset(out, rows, e.newSelection()), out)
		return out
	}
}

// compileColumns compiles a read of the operand of each column of each of blocks.
func (c *vectorCompiler) compileColumns(blocks []indexBlock) [][]vectorFunc {
	columns := make([][]vectorFunc, len(blocks))
	for i, block := range blocks {
		for _, column := range block.columns {
			columns[i] = append(columns[i], c.compileNode(column.operand))
		}
	}
	return columns
}

// listLookupConstants returns the conclusions of rules if they are constants, and blocks is a single
// block that checks every condition. Otherwise it returns nil.
func listLookupConstants(rules []*kb.Rule, blocks []indexBlock) (constants []value.Value) {
	if len(blocks) != 1 || blocks[0].fullyIndexed != blocks[0].allRules {
		return nil
	}
	for _, rule := range rules {
		if rule.Then.Kind != formula.Const {
			return nil
		}
		constants = append(constants, rule.Then.Value)
	}
	return constants
}

// applyBlock applies the rules of one block in order. out is zero in the rows that have no result yet.
func (v *vectorRules) applyBlock(e *VectorEval, blockIndex int, rows selection, out *vector) {
	defer e.releaseScratch(e.markScratch())
	if v.merge == nil && blockIndex > 0 {
		rows = selectUnset(out, rows, e.newSelection())
	}
	firstRule := blockIndex * blockSize
	ruleCount := min(blockSize, len(v.conclusions)-firstRule)
	if len(v.columns[blockIndex]) == 0 {
		v.applyUnindexedRules(e, firstRule, ruleCount, rows, out)
		return
	}
	groups := e.ruleGroups.push()
	defer e.ruleGroups.pop()
	v.findCandidates(e, blockIndex, rows, out, groups)
	if v.constants != nil {
		v.lookUpConstants(rows, out, groups)
		return
	}
	v.groupByCandidates(blockIndex, rows, groups)
	for rule := range groups.listRules {
		mark := e.markScratch()
		candidateRows := groups.rowsByRule[rule]
		if v.merge == nil {
			candidateRows = selectUnset(out, candidateRows, e.newSelection())
		}
		v.applyRule(e, firstRule+rule, candidateRows, out)
		e.releaseScratch(mark)
	}
	groups.reset()
}

// applyUnindexedRules applies ruleCount rules from firstRule, each to all the rows that it can affect.
func (v *vectorRules) applyUnindexedRules(e *VectorEval, firstRule, ruleCount int, rows selection, out *vector) {
	remainingRows := e.newSelection()
	for rule := firstRule; rule < firstRule+ruleCount && len(rows) > 0; rule++ {
		mark := e.markScratch()
		falseRows := v.applyRule(e, rule, rows, out)
		if v.merge == nil {
			copy(remainingRows[:], falseRows)
			rows = remainingRows[:len(falseRows)]
		}
		e.releaseScratch(mark)
	}
}

// applyRule merges the conclusion of rule into out, in those of rows in which it holds. It returns the
// rows in which it doesn't, in scratch space.
func (v *vectorRules) applyRule(e *VectorEval, rule int, rows selection, out *vector) (falseRows selection) {
	if v.conditions[rule] != nil {
		rows, falseRows = e.splitRows(v.conditions[rule], rows, out)
	}
	if v.merge == nil || len(rows) == 0 {
		e.evalInto(v.conclusions[rule], rows, out)
		return falseRows
	}
	conclusions := v.conclusions[rule](e, rows, e.newVector())
	for _, row := range rows {
		if out[row].IsZero() {
			out[row] = conclusions[row]
		} else {
			out[row] = v.merge(out[row], conclusions[row])
		}
	}
	return falseRows
}

// findCandidates fills groups.candidates with the rules that the block's index doesn't exclude in each
// of rows. If a column is an error, it stores that in out.
func (v *vectorRules) findCandidates(e *VectorEval, blockIndex int, rows selection, out *vector, groups *ruleGroups) {
	block := &v.blocks[blockIndex]
	wordCount := block.wordCount
	for w := range wordCount {
		candidates, allRules := &groups.candidates[w], block.allRules[w]
		for _, row := range rows {
			candidates[row] = allRules
		}
	}
	var cellByRow [VectorSize]int
	for i, read := range v.columns[blockIndex] {
		column, values := &block.columns[i], read(e, rows, nil) // a fact or a parameter needs no output vector
		for _, row := range rows {
			if values[row].IsConcrete() {
				cellByRow[row] = column.findCell(values[row])
				continue
			}
			cellByRow[row] = column.getNACell()
			if !values[row].IsNA() {
				out[row] = needsScalar
			}
		}
		for w := range wordCount {
			candidates, cells := &groups.candidates[w], column.cells[w:]
			for _, row := range rows {
				candidates[row] &= cells[cellByRow[row]*wordCount]
			}
		}
	}
}

// lookUpConstants stores the conclusion of the first candidate of each of rows in out, unless that has an error.
func (v *vectorRules) lookUpConstants(rows selection, out *vector, groups *ruleGroups) {
	for _, row := range rows {
		w := 0
		for w < v.blocks[0].wordCount && groups.candidates[w][row] == 0 {
			w++
		}
		if w < v.blocks[0].wordCount && out[row].IsZero() {
			out[row] = v.constants[w*64+bits.TrailingZeros64(groups.candidates[w][row])]
		}
	}
}

// groupByCandidates adds each of rows to the groups of its candidates.
func (v *vectorRules) groupByCandidates(blockIndex int, rows selection, groups *ruleGroups) {
	block := &v.blocks[blockIndex]
	for w := range block.wordCount {
		var certainRules uint64 // after one of these, no later rule matters
		if v.merge == nil {
			certainRules = block.fullyIndexed[w]
		}
		for _, row := range rows {
			word := groups.candidates[w][row]
			certain := word & certainRules
			upToFirstCertain := certain ^ (certain - 1) // all bits if certain is 0
			groups.addRow(row, w, word&upToFirstCertain)
		}
	}
}

// ruleGroups holds, for each rule of a block, the rows in which it may hold.
type ruleGroups struct {
	rowsByRule [blockSize]selection
	nonempty   bitset
	// candidates holds each word of each row's bitset of rules.
	candidates [blockWords][VectorSize]uint64
}

// addRow adds row to the group of each rule in word, which is word w of a bitset.
func (g *ruleGroups) addRow(row uint8, w int, word uint64) {
	g.nonempty[w] |= word
	for ; word != 0; word &= word - 1 {
		rule := w*64 + bits.TrailingZeros64(word)
		g.rowsByRule[rule] = append(g.rowsByRule[rule], row)
	}
}

// listRules yields the rules that have rows, in order.
func (g *ruleGroups) listRules(yield func(rule int) bool) {
	for w, word := range &g.nonempty {
		for ; word != 0; word &= word - 1 {
			if !yield(w*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

func (g *ruleGroups) reset() {
	for rule := range g.listRules {
		g.rowsByRule[rule] = g.rowsByRule[rule][:0]
	}
	g.nonempty = bitset{}
}
