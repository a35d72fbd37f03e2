package infer

import (
	"math/bits"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// Rules are indexed by the facts that they test against constants. Each such fact is a column,
// and the constants partition its domain into cells. A cell has one bit for each rule, which
// is set unless the rule is false throughout the cell. The index only skips rules, so the
// compiled conditions remain the sole definition of which rules hold.

// Rules are indexed in fixed-size blocks, which keeps memory linear in the rule count.
const (
	blockWords = 16
	blockSize  = 64 * blockWords
	// minColumnTests is the number of rules that must test a fact for it to be indexed.
	minColumnTests = 3
)

// symbolicRuleSteps estimates the symbolic values that one undetermined rule allocates.
const symbolicRuleSteps = 8

type bitset [blockWords]uint64

func (b *bitset) set(i int)      { b[i/64] |= 1 << (i % 64) }
func (b *bitset) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }

// An indexBlock indexes up to blockSize consecutive rules.
type indexBlock struct {
	wordCount    int
	columns      []indexColumn
	allRules     bitset
	fullyIndexed bitset // rules whose whole condition is checked by the columns
}

// An indexColumn maps the value of one fact to the bitset of rules that may hold.
type indexColumn struct {
	operand   *formula.Node // a reference to a fact or a parameter
	read      evalFunc
	endpoints value.IntervalSet // sorted boundaries of the cells, not lo/hi pairs
	cells     []uint64          // one bitset for each cell, then one for NA
	// cellByInteger[n-firstInteger] is the cell of the integer n. It avoids a binary search.
	cellByInteger []uint16
	firstInteger  int64
}

// buildIndexBlock indexes rules on each fact that at least minColumnTests of them test against
// intervals, and records which rules have no other condition.
func (c *compiler) buildIndexBlock(rules []*kb.Rule) indexBlock {
	b := indexBlock{wordCount: (len(rules) + 63) / 64}
	var operands []*formula.Node
	tests := map[*kb.Fact]map[int]value.IntervalSet{}
	for i, rule := range rules {
		b.allRules.set(i)
		for _, condition := range rule.If.Conjuncts() {
			fact, test := asIntervalTest(condition)
			if fact == nil {
				continue
			}
			if tests[fact] == nil {
				tests[fact] = map[int]value.IntervalSet{}
				operand, _, _ := condition.ToIntervalTest()
				operands = append(operands, operand)
			}
			if earlier, ok := tests[fact][i]; ok {
				test = test.Intersect(earlier)
			}
			tests[fact][i] = test
		}
	}
	for _, operand := range operands {
		if fact := kb.GetReferencedFact(operand); len(tests[fact]) >= minColumnTests {
			b.columns = append(b.columns, newIndexColumn(operand, c.compileFactRead(fact), tests[fact], len(rules), b.wordCount))
		}
	}
	for i, rule := range rules {
		if !slices.ContainsFunc(rule.If.Conjuncts(), func(node *formula.Node) bool {
			fact, _ := asIntervalTest(node)
			return len(tests[fact]) < minColumnTests
		}) {
			b.fullyIndexed.set(i)
		}
	}
	return b
}

// asIntervalTest returns the fact that condition tests against constants, and the intervals
// that satisfy it. The fact is nil if condition has another form.
func asIntervalTest(condition *formula.Node) (*kb.Fact, value.IntervalSet) {
	if operand, test, ok := condition.ToIntervalTest(); ok && operand.Kind == formula.FactRef {
		return kb.GetReferencedFact(operand), test
	}
	return nil, nil
}

// asIntervalTestOrNegation is like asIntervalTest, but also accepts a negated test.
func asIntervalTestOrNegation(condition *formula.Node) (*kb.Fact, value.IntervalSet) {
	if condition.Kind != formula.Not {
		return asIntervalTest(condition)
	}
	fact, intervals := asIntervalTest(condition.Args[0])
	return fact, value.AllValues.Subtract(intervals)
}

// newIndexColumn builds the column of operand. tests maps the index of a rule in the block to the
// intervals that the rule accepts.
func newIndexColumn(operand *formula.Node, read evalFunc, tests map[int]value.IntervalSet, ruleCount, wordCount int) indexColumn {
	c := indexColumn{operand: operand, read: read}
	for _, test := range tests {
		c.endpoints = append(c.endpoints, test...)
	}
	slices.SortFunc(c.endpoints, value.Endpoint.Compare)
	c.endpoints = slices.CompactFunc(c.endpoints, func(a, b value.Endpoint) bool { return a.Compare(b) == 0 })
	c.endpoints = slices.DeleteFunc(c.endpoints, func(e value.Endpoint) bool { return e.Value.IsInfinite() })

	// Toggle each rule's bit where one of its intervals begins or ends, and then take the
	// prefix XOR over the cells.
	cellCount := len(c.endpoints) + 1
	c.cells = make([]uint64, (cellCount+1)*wordCount)
	for i := range ruleCount {
		flip := func(cell int) { c.cells[cell*wordCount+i/64] ^= 1 << (i % 64) }
		test, tested := tests[i]
		if !tested {
			flip(0)
		}
		for lo, hi := range test.All() {
			first, last := c.findCellRange(lo, hi)
			flip(first)
			flip(last + 1)
		}
	}
	for i := wordCount; i < len(c.cells); i++ {
		c.cells[i] ^= c.cells[i-wordCount]
	}
	c.buildIntegerTable()
	return c
}

// findCellRange returns the first and last cells that the interval from lo to hi overlaps.
func (c *indexColumn) findCellRange(lo, hi value.Endpoint) (first, last int) {
	first, found := slices.BinarySearchFunc(c.endpoints, lo, value.Endpoint.Compare)
	if found {
		first++
	}
	last, _ = slices.BinarySearchFunc(c.endpoints, hi, value.Endpoint.Compare)
	return first, last
}

// buildIntegerTable fills c.cellByInteger if the endpoints span a small integer range.
func (c *indexColumn) buildIntegerTable() {
	if len(c.endpoints) == 0 || len(c.endpoints) > 1<<15 {
		return
	}
	lo, ok1 := c.endpoints.Lo().Value.FastInt64()
	hi, ok2 := c.endpoints.Hi().Value.FastInt64()
	if !ok1 || !ok2 || min(lo, -hi) < -1<<40 || hi-lo > int64(max(256, 8*len(c.endpoints))) {
		return
	}
	c.firstInteger = lo - 1
	for n := c.firstInteger; n <= hi+1; n++ {
		c.cellByInteger = append(c.cellByInteger, uint16(c.endpoints.Rank(value.Int(n))))
	}
}

// findCell returns the index of the cell that contains v, which must be concrete.
func (c *indexColumn) findCell(v value.Value) int {
	if n, ok := v.FastInt64(); ok && c.cellByInteger != nil {
		return int(c.cellByInteger[min(max(n, c.firstInteger), c.firstInteger+int64(len(c.cellByInteger))-1)-c.firstInteger])
	}
	return c.endpoints.Rank(v)
}

// getNACell returns the index of the cell for NA.
func (c *indexColumn) getNACell() int { return len(c.endpoints) + 1 }

// filterByDomain clears from candidates the rules that hold for no value in domain.
func (c *indexColumn) filterByDomain(candidates []uint64, domain value.Domain) {
	if domain.MayFail() {
		return
	}
	var possible bitset
	addCells := func(first, last int) {
		for cell := first; cell <= last; cell++ {
			for i, word := range c.cells[cell*len(candidates):][:len(candidates)] {
				possible[i] |= word
			}
		}
	}
	for lo, hi := range domain.Intervals.All() {
		addCells(c.findCellRange(lo, hi))
	}
	if domain.MayBeNA {
		addCells(c.getNACell(), c.getNACell())
	}
	for i := range candidates {
		candidates[i] &= possible[i]
	}
}

// scanRules calls visit, in rule order, for each rule whose condition is not false in r. It
// stops when visit returns false.
func (set *ruleSet) scanRules(r *Record, visit func(rule int, holds value.Value) bool) {
	for blockIndex := range set.blocks {
		b := &set.blocks[blockIndex]
		all, isConcrete := b.allRules, true
		candidates := all[:b.wordCount]
		for i := range b.columns {
			c := &b.columns[i]
			v := c.read(r)
			if !v.IsConcrete() {
				c.filterByDomain(candidates, v.Domain())
				isConcrete = isConcrete && v.IsNA()
				continue
			}
			cell := c.cells[c.findCell(v)*len(candidates):][:len(candidates)]
			for w := range candidates {
				candidates[w] &= cell[w]
			}
		}
		for w, word := range candidates {
			for ; word != 0; word &= word - 1 {
				rule, holds := blockIndex*blockSize+w*64+bits.TrailingZeros64(word), value.True
				if !isConcrete || b.fullyIndexed[w]&word&-word == 0 {
					holds = set.conditions[rule](r)
					if holds.IsSymbolic() {
						r.eval.walker.Steps += symbolicRuleSteps
					}
				}
				if !holds.IsFalse() && !visit(rule, holds) {
					return
				}
			}
		}
	}
}
