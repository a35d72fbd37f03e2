package value

// A Walker traverses symbolic values to find their variables. It writes visited marks into the
// nodes, so all values of one evaluation must use the same Walker.
type Walker struct {
	epoch uint32
	// Steps counts the nodes visited. It is the unit of the branch-and-prune budget.
	Steps          int
	inversionCount int // operations inverted during the current traversal
}

// Tracing many tests of one long sum would take quadratic time. After maxInversions inversions
// in a traversal, each further test gets only maxInversionsOverLimit.
const (
	maxInversions          = 10_000
	maxInversionsOverLimit = 4
)

// A BranchPoint partitions the Domain of Var into Subset and its complement.
type BranchPoint struct {
	Var    Var
	Domain Domain
	// Subset is nil if the variable is read but no test suggests a partition.
	Subset IntervalSet
	// Value is the symbolic value of the variable.
	Value Value
}

// VisitBranchPoints calls visit for each branch point of v, outermost and leftmost first,
// until visit returns false. There is one for each variable that v depends on, and one for
// each test that can be traced to a variable.
func (w *Walker) VisitBranchPoints(v Value, visit func(BranchPoint) bool) {
	w.epoch++
	w.inversionCount = 0
	w.visitBranchPoints(v, w.epoch, visit)
}

// visitBranchPoints is the recursive step of VisitBranchPoints. It skips nodes marked with
// epoch, and reports whether to continue.
func (w *Walker) visitBranchPoints(v Value, epoch uint32, visit func(BranchPoint) bool) bool {
	if !v.IsSymbolic() || v.node().visitEpoch == epoch {
		return true
	}
	node := v.node()
	node.visitEpoch = epoch
	w.Steps++
	point, ok := BranchPoint{}, false
	switch node.op {
	case &varOp:
		point, ok = BranchPoint{Var: node.variable, Domain: node.Domain, Value: v}, node.variable.Role != RoleDerived
	case &inOp:
		point, ok = w.traceTest(node.args[0], node.test)
	case &divOp:
		point, ok = w.traceTest(node.args[1], onlyFalse) // onlyFalse is {0}: branch on a zero divisor
	}
	if ok && !visit(point) {
		return false
	}
	return w.visitBranchPoints(node.args[0], epoch, visit) && w.visitBranchPoints(node.args[1], epoch, visit) && w.visitBranchPoints(node.args[2], epoch, visit)
}

// traceTest propagates the condition "v is in test" back through invertible operations, and
// returns the deepest variable whose domain it partitions.
func (w *Walker) traceTest(v Value, test IntervalSet) (deepest BranchPoint, found bool) {
	for start := w.inversionCount; v.IsSymbolic() && test != nil && (start < maxInversions || w.inversionCount < start+maxInversionsOverLimit); {
		node := v.node()
		if node.op != &varOp {
			v, test = node.invertTest(test)
			w.inversionCount++
			w.Steps++
			continue
		}
		if inside, outside := node.Intervals.testOverlap(test, node.IntegersOnly); inside && outside && !node.MayBeNA && !node.MayFail() {
			deepest, found = BranchPoint{Var: node.variable, Domain: node.Domain, Subset: test, Value: v}, true
		}
		v = node.args[0]
	}
	return deepest, found
}

// invertTest returns the only symbolic operand of node, and the values of that operand for
// which node lies in test. The set is nil if there is no such operand or the operation is not
// invertible. For a Select, only the branches count as operands.
func (node *symbolicNode) invertTest(test IntervalSet) (Value, IntervalSet) {
	then, otherwise := node.args[1], node.args[2]
	if node.op == &selectOp && !otherwise.IsSymbolic() {
		return then, test
	}
	if node.op == &selectOp && !then.IsSymbolic() {
		return otherwise, test
	}
	x, k, isFirstOperand := node.args[0], node.args[1], true
	if !x.IsSymbolic() {
		x, k = k, x
		isFirstOperand = false
	}
	if !k.IsExact() {
		return x, nil
	}
	var inverse func(Value) Value
	switch {
	case node.op != nil && node.op.isMonotone && isFirstOperand:
		return x, findPreimage(func(v Value) Value { return node.op.concrete(v, k) }, test)
	case node.op != nil && node.op.isMonotone:
		return x, findPreimage(func(v Value) Value { return node.op.concrete(k, v) }, test)
	case node.op == &addOp:
		inverse = func(y Value) Value { return Sub(y, k) }
	case node.op == &subOp && isFirstOperand:
		inverse = func(y Value) Value { return Add(y, k) }
	case node.op == &subOp:
		inverse = func(y Value) Value { return Sub(k, y) }
	case node.op == &mulOp && k.Sign() != 0:
		inverse = func(y Value) Value { return Div(y, k) }
	case node.op == &divOp && isFirstOperand:
		inverse = func(y Value) Value { return Mul(y, k) }
	case node.op == &divOp && k.Sign() != 0:
		inverse = func(y Value) Value { return Div(k, y) }
	default:
		return x, nil
	}
	var preimage IntervalSet
	for lo, hi := range test.All() {
		preimage = preimage.Union(inverse(Domain{Intervals: IntervalSet{lo, hi}}.newValue(nil, NA, NA, NA)).Domain().Intervals)
	}
	return x, preimage
}

// A DependencyTracer reports which values depend on a set of target variables. It is valid
// until its Walker creates another.
type DependencyTracer struct {
	walker   *Walker
	epoch    uint32
	isTarget func(Var) bool
}

// NewTracer returns a DependencyTracer for the variables that isTarget accepts.
func (w *Walker) NewTracer(isTarget func(Var) bool) DependencyTracer {
	w.epoch++
	return DependencyTracer{w, w.epoch, isTarget}
}

// DependsOnTarget reports whether v depends on a target variable. Results are memoized in the
// nodes.
func (t DependencyTracer) DependsOnTarget(v Value) bool {
	if !v.IsSymbolic() {
		return false
	}
	node := v.node()
	if node.traceEpoch != t.epoch {
		t.walker.Steps++
		node.traceEpoch = t.epoch
		node.isDependent = node.op == &varOp && t.isTarget(node.variable) || t.DependsOnTarget(node.args[0]) || t.DependsOnTarget(node.args[1]) || t.DependsOnTarget(node.args[2])
	}
	return node.isDependent
}

// CountNodes returns the number of operations and variables in v. It adds nothing to w.Steps.
func (w *Walker) CountNodes(v Value) int {
	stepsBefore := w.Steps
	w.VisitVars(v, func(Var) {})
	count := w.Steps - stepsBefore
	w.Steps = stepsBefore
	return count
}

// VisitVars calls visit for each variable that v depends on, possibly more than once.
func (w *Walker) VisitVars(v Value, visit func(Var)) {
	w.NewTracer(func(variable Var) bool { visit(variable); return false }).DependsOnTarget(v)
}
