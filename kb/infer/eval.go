// Package infer evaluates the facts of a knowledge base by backward chaining.
//
// A [Program] is a base compiled to closures. An [Eval] runs it lazily on one set of answers,
// and memoizes each fact. A missing answer is a symbolic value with a domain of possible
// values, so evaluation always yields a concrete value, an error or a symbolic value whose
// domain bounds the result.
//
// That bound can be too wide, because it treats two uses of one unknown as independent.
// Branch-and-prune makes it exact: it divides the domains of the unknowns into boxes, at the
// constants that the rules test, and evaluates each box. [Eval.EvalPossible],
// [Eval.IsRelevant], [Eval.RankByExpectedCost], [Eval.FindWitness] and [Eval.FindRegions] all
// use that search.
//
// The package does no I/O, and its budgets count steps rather than time.
package infer

import (
	"context"
	"iter"
	"strconv"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// MaxWork limits the list items and function calls evaluated for one set of answers.
const MaxWork = 200_000_000

// An Eval evaluates a Program on one set of answers. It is not safe for concurrent use.
type Eval struct {
	// JobCallCost, if nonzero, is the steps charged to a branch-and-prune budget for each
	// computed kb.JobCall.
	JobCallCost int

	*Program
	Root *Record
	// UseDefaults substitutes defaults for missing answers. Set it before calling Reset.
	UseDefaults bool
	// AnswerSources says which answers were read from files. No value depends on it.
	AnswerSources AnswerSources
	// Resolver provides the results of jobs. If it is nil, every job stays pending.
	Resolver      JobResolver
	activeProblem *kb.Fact // the problem being solved, whose result is therefore pending

	ctx           context.Context
	records       []*Record // indexed by handle
	stack         []value.Value
	scratchValues []value.Value // scratch stack for folds and arguments
	firings       []firing      // scratch stack for rules
	work          int
	sharedMemos
	compiledFormulas map[*formula.Node]evalFunc
	stratumCache     *stratumCache
	incremental      *incrementalState

	// State of branch-and-prune. box holds the intervals of each restricted variable, and
	// undoLog the memos to invalidate when box changes.
	walker     value.Walker
	undoLog    []*value.Value
	box        map[value.Var]value.IntervalSet
	orderings  []value.Ordering
	stepLimit  int  // if nonzero, the Steps at which EvalPossible stops branching
	isBoxEmpty bool // no valid assignment lies in the box
}

// sharedMemos caches values that many records would otherwise each compute.
type sharedMemos struct {
	folds  map[foldKey]*value.Value
	groups map[foldKey]*groupIndex
	ranges map[foldKey]rangeMemo
	fields map[fieldKey]*fieldMemo
}

func (s *sharedMemos) clearSharedMemos() {
	if s.folds != nil || s.groups != nil || s.ranges != nil || s.fields != nil { // avoid the write barriers if possible
		*s = sharedMemos{}
	}
}

// NewEval returns an evaluation of p with no answers.
func (p *Program) NewEval() *Eval {
	e := &Eval{Program: p, ctx: context.Background()}
	e.Root = e.newRecord(p.Base.Root, nil, nil, 0)
	return e
}

// Reset discards all memos and sets new answers and overrides for the root record. Both are
// indexed by slot and may be shorter than the frame. It invalidates every record except Root.
func (e *Eval) Reset(answers, overrides []value.Value) {
	r := e.Root
	clear(r.memo)
	copy(r.memo, overrides)
	r.answers = answers
	r.overrides = overrides
	e.work = 0
	e.undoLog = e.undoLog[:0]
	if len(e.records) > 1 {
		clear(e.records[1:])
		e.records = e.records[:1]
		r.children = nil
	}
	if e.incremental != nil {
		e.incremental = nil
	}
	e.clearSharedMemos()
}

// A Record is an instance of a frame: the root, a nested record or an item of a list.
type Record struct {
	Frame     *kb.Frame
	Owner     *Record
	OwnerFact *kb.Fact // the fact of Owner that holds this record
	Index     int      // 1-based index in that list, in its original order

	eval   *Eval
	handle int
	// position and previous follow the order that an optimization chooses for the list. While
	// that order is pending, possiblePredecessors is the symbolic value of previous.
	position             int
	previous             *Record
	possiblePredecessors value.Value
	answers              []value.Value
	overrides            []value.Value
	memo                 []value.Value
	children             map[int]*childRecords // by slot
	// summaryCause is nonzero in a summary record, which represents all the items of a list
	// that is not yet known. The record's unknowns depend on it.
	summaryCause value.Value
}

func (e *Eval) newRecord(frame *kb.Frame, owner *Record, ownerFact *kb.Fact, index int) *Record {
	r := &Record{Frame: frame, Owner: owner, OwnerFact: ownerFact, Index: index, position: index, eval: e, handle: len(e.records)}
	r.memo = make([]value.Value, len(frame.Facts))
	e.records = append(e.records, r)
	return r
}

// LookupRecord returns the record whose handle is v, which must be concrete.
func (e *Eval) LookupRecord(v value.Value) *Record { return e.records[v.Ordinal()] }

// Instances yields a Ref to fact in each existing record of its frame, except summary records.
func (e *Eval) Instances(fact *kb.Fact) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for handle, record := range e.records {
			isTombstone := record.handle != handle // see dropChangingRecords
			if record.Frame == fact.Frame && !isTombstone && !record.IsSummary() && !yield(Ref{record, fact}) {
				return
			}
		}
	}
}

// Handle returns the value that refers to r in formulas.
func (r *Record) Handle() value.Value { return value.Int(int64(r.handle)) }

// IsSummary reports whether r represents all the items of a list that is not yet known.
func (r *Record) IsSummary() bool { return !r.summaryCause.IsZero() }

// Path returns r in formula syntax, such as loans[2]. It is empty for the root.
func (r *Record) Path() string {
	if r.Owner == nil {
		return ""
	}
	path := Ref{r.Owner, r.OwnerFact}.Path()
	if r.OwnerFact.Type.Kind == value.List {
		path += "[" + strconv.Itoa(r.Index) + "]"
	}
	return path
}

// findAncestor returns the nearest record of frame among r and its owners.
func (r *Record) findAncestor(frame *kb.Frame) *Record {
	for r.Frame != frame {
		r = r.Owner
	}
	return r
}

// FindScope returns the record in which a call from r evaluates the body of function.
func (r *Record) FindScope(function *formula.Function) *Record {
	if function.Frame == nil {
		return r.eval.Root
	}
	return r.findAncestor(function.Frame.(*kb.Frame))
}

// Ref returns a reference to fact in r, or in the owner of r that has the fact's frame.
func (r *Record) Ref(fact *kb.Fact) Ref {
	return Ref{r.findAncestor(fact.Frame), fact.GetPrimary()}
}

// A Ref identifies one fact of one record.
type Ref struct {
	Record *Record
	Fact   *kb.Fact
}

// Path returns ref in formula syntax, such as loans[2].balance.
func (ref Ref) Path() string {
	if path := ref.Record.Path(); path != "" {
		return path + "." + ref.Fact.Name
	}
	return ref.Fact.Name
}

// ListPaths returns the path of each of refs. The result is never nil, so JSON encodes it as a list.
func ListPaths(refs []Ref) []string {
	paths := make([]string, len(refs))
	for i, ref := range refs {
		paths[i] = ref.Path()
	}
	return paths
}

// Value evaluates the fact. A symbolic result is a bound that EvalPossible may tighten.
func (ref Ref) Value() value.Value {
	return ref.Record.getValue(&ref.Record.eval.slots[ref.Fact.ID])
}

// Answer returns the fact's stored answer, even if the fact is not applicable.
func (ref Ref) Answer() value.Value { return ref.Record.getAnswer(ref.Fact.Slot) }

// Override returns the value that the fact is forced to have, or the zero Value.
func (ref Ref) Override() value.Value { return valueAt(ref.Record.overrides, ref.Fact.Slot) }

// WasRead reports whether the fact has been evaluated.
func (ref Ref) WasRead() bool { return !ref.Record.memo[ref.Fact.Slot].IsZero() }

// Answers returns the answers of r, indexed by slot. The caller must not modify them.
func (r *Record) Answers() []value.Value { return r.answers }

// Overrides returns the overrides of r, indexed by slot. The caller must not modify them.
func (r *Record) Overrides() []value.Value { return r.overrides }

func (r *Record) getAnswer(slot int) value.Value { return valueAt(r.answers, slot) }

// valueAt returns values[i], or the zero Value if i is past the end.
func valueAt(values []value.Value, i int) value.Value {
	if i < len(values) {
		return values[i]
	}
	return value.Value{}
}

// getValue returns the memoized value of slot, computing it if necessary.
func (r *Record) getValue(slot *compiledSlot) value.Value {
	if v := r.memo[slot.index]; !v.IsZero() {
		return v
	}
	return r.computeValue(slot)
}

// computeValue evaluates slot and memoizes the result.
func (r *Record) computeValue(slot *compiledSlot) value.Value {
	v := slot.run(r)
	if !v.IsConcrete() || len(r.eval.box) > 0 {
		v = r.trackValue(slot, v)
	}
	r.memo[slot.index] = v
	return v
}

// trackValue records slot as the origin of v if v is an error, wraps a symbolic v in a derived
// variable if slot is branchable, and stores the result with storeMemo.
func (r *Record) trackValue(slot *compiledSlot, v value.Value) value.Value {
	e := r.eval
	if v.IsSymbolic() && slot.isBranchable && !r.IsSummary() {
		variable := r.newVar(slot.index, value.RoleDerived)
		v = value.NewVariable(variable, e.restrictToBox(variable, v.Domain()), v)
	}
	return e.storeMemo(&r.memo[slot.index], v.WithOrigin(r.handle, slot.index))
}

// storeMemo sets *memo to v, and adds memo to the undo log if v is symbolic or was computed
// inside a box.
func (e *Eval) storeMemo(memo *value.Value, v value.Value) value.Value {
	*memo = v
	if v.IsSymbolic() || len(e.box) > 0 {
		e.undoLog = append(e.undoLog, memo)
	}
	return v
}

// clearMemosSince clears the memos in e.undoLog[mark:], and truncates the log to mark.
func (e *Eval) clearMemosSince(mark int) {
	for _, memo := range e.undoLog[mark:] {
		*memo = value.Value{}
	}
	e.undoLog = e.undoLog[:mark]
}

func (r *Record) newVar(slot int, role value.VarRole) value.Var {
	return value.Var{Record: int32(r.handle), Slot: int32(slot), Role: role}
}

// LookupVar returns the fact that variable represents.
func (e *Eval) LookupVar(variable value.Var) Ref {
	r := e.records[variable.Record]
	return Ref{r, r.Frame.Facts[variable.Slot]}
}

// FindErrorOrigin returns the fact that produced errValue, and whether that was recorded.
func (e *Eval) FindErrorOrigin(errValue value.Value) (Ref, bool) {
	evalErr := errValue.EvalError()
	if !evalErr.HasOrigin {
		return Ref{}, false
	}
	return e.LookupVar(value.Var{Record: int32(evalErr.Record), Slot: int32(evalErr.Slot)}), true
}

// restrictToBox intersects domain with the intervals of variable in the current box.
func (e *Eval) restrictToBox(variable value.Var, domain value.Domain) value.Domain {
	if part, ok := e.box[variable]; ok {
		return domain.Restrict(part)
	}
	return domain
}

// A Binding assigns a value to a local: a function's parameter, or a fold's it or index.
type Binding struct {
	Local *formula.Local
	Value value.Value
}

// EvalFormula evaluates node, a formula or subexpression of r's frame. The compiled node is
// cached, so bindings must name the same locals in every call with that node.
func (r *Record) EvalFormula(node *formula.Node, bindings ...Binding) value.Value {
	e := r.eval
	run := e.compiledFormulas[node]
	if run == nil {
		c := e.newCompiler(r.Frame)
		for _, b := range bindings {
			c.locals = append(c.locals, b.Local)
		}
		if e.compiledFormulas == nil {
			e.compiledFormulas = map[*formula.Node]evalFunc{}
		}
		run = c.compileNode(node)
		e.compiledFormulas[node] = run
	}
	for _, b := range bindings {
		e.stack = append(e.stack, b.Value)
	}
	v := run(r)
	e.stack = e.stack[:len(e.stack)-len(bindings)]
	return v
}

// EvalCondition evaluates condition in r as a Boolean. A nil condition is true.
func (r *Record) EvalCondition(condition *formula.Node) value.Value {
	if condition == nil {
		return value.True
	}
	return value.ToBool(r.EvalFormula(condition))
}

// Eval returns the evaluation that owns r.
func (r *Record) Eval() *Eval { return r.eval }
