package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/relation"
	"idss/kb/value"
)

// A stratumCache holds the models of strata across calls of Reset, so that forward chaining
// runs again only when a stratum's inputs change.
type stratumCache struct {
	symbols relation.Symbols
	models  map[*kb.Stratum][]cachedModel // oldest first
}

// A cachedModel is the model that forward chaining derived from inputs.
type cachedModel struct {
	inputs   []value.Value
	model    value.Value
	rowCount int
}

// Cache limits for one stratum. maxCachedRows excludes the rows of the newest model.
const (
	maxCachedModels = 32
	maxCachedRows   = 500_000
)

// A compiledStratum is a kb.Stratum with its formulas compiled to closures.
type compiledStratum struct {
	*kb.Stratum
	rules    []relation.Rule
	formulas [][]evalFunc // by rule index and clause index
	sources  []evalFunc   // by relation index
	// inputs lists the root facts that determine the model. A fact that holds records is
	// identified by its answer or file, and any other by its value.
	inputs          []*kb.Fact
	hasRecords      bool
	hasHiddenInputs bool // the model also depends on a job outside the root frame
}

// compileStratum compiles node, which evaluates to the model of the stratum decl.
func (c *compiler) compileStratum(node *formula.Node, decl *kb.Stratum) evalFunc {
	s := &compiledStratum{Stratum: decl}
	for _, rule := range s.Rules {
		inner, compiled := *c, make([]evalFunc, len(rule.Formulas))
		inner.locals = rule.Locals
		for i, node := range rule.Formulas {
			compiled[i] = inner.compileOptional(node)
		}
		s.rules = append(s.rules, rule.Lowered)
		s.formulas = append(s.formulas, compiled)
	}
	for _, r := range s.Relations {
		s.sources = append(s.sources, c.compileRelationSource(r.Source))
	}
	isScalarInput := func(fact *kb.Fact) bool {
		isSource := slices.ContainsFunc(s.Relations, func(r *kb.Relation) bool { return r.Source == fact })
		return fact.Frame == c.Base.Root && fact.RecordFrame() == nil && !isSource
	}
	for _, fact := range kb.TransitiveDependencies(node.Args, isScalarInput) {
		if fact.Frame != c.Base.Root {
			s.hasHiddenInputs = s.hasHiddenInputs || fact.Job != nil
		} else if isScalarInput(fact) || fact.RecordFrame() != nil {
			s.inputs = append(s.inputs, fact)
			s.hasRecords = s.hasRecords || fact.RecordFrame() != nil
		}
	}
	return s.evalModel
}

// compileRelationSource compiles the list of a relation's base rows, which fact supplies. Rows
// from a file are used directly, without allocating records. fact may be nil.
func (c *compiler) compileRelationSource(fact *kb.Fact) evalFunc {
	if fact == nil {
		return compileConstant(value.NewRawList(nil))
	}
	if fact.Job == nil {
		return c.compileFactRead(fact)
	}
	argFuncs := c.compileJobArgs(fact)
	return func(r *Record) value.Value {
		result, blocker := r.resolveJob(fact, argFuncs)
		if result == nil {
			return blocker
		}
		return result.Value.WithOrigin(r.handle, fact.Slot)
	}
}

// appendInputs appends the stratum's cache key to inputs: the answer and the value of each
// fact in s.inputs.
func (s *compiledStratum) appendInputs(r *Record, inputs []value.Value) []value.Value {
	for _, fact := range s.inputs {
		ref, v := Ref{r, fact}, value.Bool(r.eval.UseDefaults)
		if fact.RecordFrame() == nil {
			v = ref.Value()
		} else if fact.Job != nil && (!fact.IsInput || r.usesDefault(fact, ref.Answer())) {
			if result := ref.Result(); result != nil {
				v = result.Value
			}
		}
		inputs = append(inputs, ref.Answer(), v)
	}
	return inputs
}

// isSameInput is like value.Equal, but compares empty lists by identity because they may carry
// a stratum's model.
func isSameInput(a, b value.Value) bool {
	return a == b || a.IsConcrete() && b.IsConcrete() && (!a.IsList() || len(a.Items()) > 0) && value.Equal(a, b)
}

// evalModel returns the stratum's model, from the cache if its inputs are unchanged.
func (s *compiledStratum) evalModel(r *Record) value.Value {
	e := r.eval
	if e.stratumCache == nil {
		e.stratumCache = &stratumCache{models: map[*kb.Stratum][]cachedModel{}}
	}
	inputs := s.appendInputs(r, make([]value.Value, 0, 8))
	reusable := !s.hasHiddenInputs && (e.activeProblem == nil || !s.hasRecords) // an optimizer may write into records
	for _, cached := range slices.Backward(e.stratumCache.models[s.Stratum]) {
		if reusable && slices.EqualFunc(cached.inputs, inputs, isSameInput) {
			return cached.model
		}
	}
	model, rowCount := s.forwardChain(r)
	if reusable && e.ctx.Err() == nil && !model.IsSymbolic() && len(e.box) == 0 && (model.IsConcrete() || !model.EvalError().HasOrigin) {
		e.stratumCache.addModel(s.Stratum, cachedModel{slices.Clone(inputs), model, rowCount})
	}
	return model
}

// addModel caches latest, and evicts the oldest models of stratum that exceed the limits.
func (c *stratumCache) addModel(stratum *kb.Stratum, latest cachedModel) {
	models, rows := c.models[stratum], 0
	for i, old := range slices.Backward(models) {
		rows += old.rowCount
		if rows > maxCachedRows || len(models)-i >= maxCachedModels {
			models = slices.Delete(models, 0, i+1)
			break
		}
	}
	c.models[stratum] = append(models, latest)
}

// forwardChain computes the stratum's model and its row count. If a dependency is an error or
// is symbolic, so is the model.
func (s *compiledStratum) forwardChain(r *Record) (model value.Value, rowCount int) {
	e := r.eval
	dependencies := make([]value.Value, 0, len(s.sources)+len(s.Dependencies))
	for _, source := range s.sources {
		dependencies = append(dependencies, source(r))
	}
	for _, other := range s.Dependencies {
		dependencies = append(dependencies, Ref{r, other.Model}.Value())
	}
	if i := slices.IndexFunc(dependencies, value.Value.IsError); i >= 0 {
		return dependencies[i], 0
	}
	if blocker := value.UnknownIfAnySymbolic(dependencies...); blocker.IsSymbolic() {
		return s.newSymbolicModel(r, blocker), 0
	}
	tables := map[int]*relation.Table{}
	for i, defined := range s.Relations {
		tables[defined.ID] = e.stratumCache.symbols.NewTable(len(defined.Columns))
		if evalErr := insertRows(tables[defined.ID], len(defined.Columns), dependencies[i]); !evalErr.IsZero() {
			return evalErr, 0
		}
		rowCount += tables[defined.ID].Len()
	}
	for i, other := range s.Dependencies {
		tables[other.ID] = other.GetTable(dependencies[len(s.sources)+i])
	}
	m, status := e.stratumCache.symbols.DeriveRows(e.ctx, tables, s.rules, func(rule, clause int, vars []value.Value) value.Value {
		e.stack = append(e.stack, vars...)
		v := s.formulas[rule][clause](r)
		e.stack = e.stack[:len(e.stack)-len(vars)]
		return v
	})
	rowCount += m.DerivedCount
	if len(e.box) > 0 { // charge the cost of this box to the branch-and-prune budget
		e.work += rowCount + m.StepCount
	}
	switch {
	case status.IsSymbolic():
		return s.newSymbolicModel(r, status), 0
	case status.IsError():
		return status, 0
	}
	return value.WrapPointer(m), rowCount
}

// newSymbolicModel returns a symbolic model that depends on blocker, and on the inputs that
// the rules may read once blocker is concrete.
func (s *compiledStratum) newSymbolicModel(r *Record, blocker value.Value) value.Value {
	blockers := []value.Value{blocker}
	for _, fact := range s.inputs {
		if fact.RecordFrame() == nil {
			blockers = append(blockers, Ref{r, fact}.Value())
		}
	}
	return value.UnknownBool(blockers...)
}

// insertRows adds rows to table, skipping those with an NA cell. It returns an EmptyCell error
// for an incomplete row, and otherwise the zero Value.
func insertRows(table *relation.Table, arity int, rows value.Value) value.Value {
	for _, row := range rows.Items() {
		if cells := row.Items(); isIncompleteRow(cells, arity) {
			return value.NewError(value.EmptyCell)
		} else if !slices.ContainsFunc(cells, value.Value.IsNA) {
			table.AddBaseRow(cells)
		}
	}
	return value.Value{}
}

// isIncompleteRow reports whether cells, none of them NA, are not arity concrete values.
func isIncompleteRow(cells []value.Value, arity int) bool {
	return (len(cells) != arity || slices.ContainsFunc(cells, func(v value.Value) bool { return !v.IsConcrete() })) &&
		!slices.ContainsFunc(cells, value.Value.IsNA)
}

// FindIncompleteRow returns the relation and the base row that caused an EmptyCell error in
// ref, or nil if there is none.
func (ref Ref) FindIncompleteRow() (*kb.Relation, []value.Value) {
	for _, r := range ref.Record.eval.Base.Relations {
		if r.Source == nil || r.Stratum.Relations[0].Model != ref.Fact {
			continue
		}
		var rows value.Value
		if source := ref.Record.Ref(r.Source); r.Source.Job == nil {
			rows = source.Value()
		} else if result := source.Result(); result != nil {
			rows = result.Value
		}
		for _, row := range rows.Items() {
			if isIncompleteRow(row.Items(), len(r.Columns)) {
				return r, row.Items()
			}
		}
	}
	return nil, nil
}

// compileRelationRows compiles the rows of rel as a list of records.
func (c *compiler) compileRelationRows(rel *kb.Relation) evalFunc {
	model, fact := c.compileFactRead(rel.Model), rel.Fact
	return func(r *Record) value.Value {
		m := model(r)
		if m.IsSymbolic() {
			return r.newSymbolicList(fact, m, value.NewOpaque(countDomain, m))
		}
		if m.IsError() {
			return m
		}
		table := rel.GetTable(m)
		if table.Len() > formula.MaxItems {
			return value.NewError(value.ListTooLong)
		}
		if table.Len() > MaxRecords-len(r.eval.records) {
			return value.NewError(value.TooManyRecords)
		}
		answers := make([]value.Value, table.Len())
		for i := range answers {
			answers[i] = value.NewRawList(table.Row(i))
		}
		r.eval.work += len(answers)
		if children := r.getChildRecords(fact); children.handles != nil { // another box may have had different rows
			children.handles = nil
			r.eval.incremental = nil
		}
		return value.NewRawList(r.ensureChildren(fact, len(answers), answers))
	}
}
