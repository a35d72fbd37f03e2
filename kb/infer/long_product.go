package infer

import (
	"idss/kb/formula"
	"idss/kb/value"
)

const (
	// factorsPerMemo is the distance between the memoized prefixes of a long product.
	factorsPerMemo = 16
	// maxCountedFactors keeps compilation linear. It is not a multiple of factorsPerMemo, so a longer
	// prefix has no memo.
	maxCountedFactors = 1000
)

// compileLeftOperand compiles the first operand of the arithmetic node. Within a search, some prefixes of
// a long product are memoized like facts. Otherwise every box would multiply the known factors again,
// which is slow once their product overflows int64.
func (c *compiler) compileLeftOperand(node *formula.Node) evalFunc {
	evalPrefix := c.compileNode(node.Args[0])
	if node.Kind != formula.Multiply || len(c.locals) > 0 || countFactors(node.Args[0])%factorsPerMemo != 0 {
		return evalPrefix
	}
	prefix := &compiledFold{} // identifies the prefix in a foldKey
	return func(r *Record) value.Value {
		e := r.eval
		if len(e.box) == 0 {
			return evalPrefix(r)
		}
		memo := e.getFoldMemo(foldKey{fold: prefix, list: value.Int(int64(r.handle))})
		if memo.IsZero() {
			e.storeMemo(memo, evalPrefix(r))
		}
		return *memo
	}
}

// countFactors returns the length of the chain of multiplications that ends at node, from 1 to maxCountedFactors.
func countFactors(node *formula.Node) int {
	count := 1
	for ; node.Kind == formula.Multiply && count < maxCountedFactors; node = node.Args[0] {
		count++
	}
	return count
}
