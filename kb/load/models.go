package load

import (
	"cmp"
	"context"
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/dataset"
	"idss/kb/jobspec"
	"idss/kb/method/model"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

// modelDecl holds a model as declared. Its table is nil if the declaration has an error.
type modelDecl struct {
	*jobspec.Model
	table  *dataset.Table
	inputs []*syntax.Node
	target *syntax.Node
	// facts holds the input facts of the first call, which determine the column types.
	facts []*kb.Fact
}

var modelKeys = []string{"label", "method", "from", "target", "inputs"}

// declareModels creates the fact of each model in documents, and reads its training data.
func (p declarePass) declareModels(documents []*syntax.Node) {
	s := p.getRootScope()
	for _, document := range documents {
		for _, node := range p.getSubtables(document.Get("models")) {
			if p.findModel(node.Key) != nil { // the including file's declaration takes precedence
				continue
			}
			if s.builder.frame.LookupFact(node.Key) != nil {
				p.errorf(node.KeySpan, "%q is also a fact; a model needs a unique name", node.Key)
				p.isAborted = true
				continue
			}
			keys := &syntax.Node{Kind: syntax.Table, Key: node.Key, Span: node.Span, KeySpan: node.KeySpan}
			if label := node.Get("label"); label != nil {
				keys.Put(label)
			}
			m := &modelDecl{Model: jobspec.NewModel(p.addFact(s.builder, node.Key, &factDecl{builder: s.builder, frameDecl: s.decl, keys: keys, isTyped: true}))}
			m.Fact.Type = boolType
			m.Fact.Job = m.Model
			p.models = append(p.models, m)
			p.base.ModelFacts = append(p.base.ModelFacts, m.Fact)
			p.parseModel(m, node)
		}
	}
}

// parseModel fills decl with the method, settings, target and inputs in node, and opens its
// training data if those are valid.
func (p declarePass) parseModel(decl *modelDecl, node *syntax.Node) {
	errorCount := len(p.diagnostics)
	method := model.ListMethods()[p.parseEnum(node.Get("method"), model.ListMethodNames())]
	decl.Config, _ = model.NewConfig(method)
	if len(p.diagnostics) == errorCount {
		p.parseSettings(node, "a model", modelKeys, decl.Config.Settings())
	}
	decl.target = node.Get("target")
	if method.NeedsTarget() {
		p.requireKey(node, "this model", "target", modelKeys)
	}
	if !p.expectKind(decl.target, syntax.String) || method.IsClustering() {
		decl.target = nil
	}
	decl.inputs = p.getStrings(p.requireKey(node, "a model", "inputs", modelKeys))
	for i, input := range decl.inputs {
		isSame := func(other *syntax.Node) bool { return other.Text == input.Text }
		if slices.ContainsFunc(decl.inputs[:i], isSame) || decl.target != nil && decl.target.Text == input.Text {
			p.errorf(input.Span, "%q is already the target or an input", input.Text)
		}
		decl.AddColumnHeaders(input.Text)
	}
	decl.DataSource = parseDataSource(JobContext{scope: p.getRootScope()}, p.requireKey(node, "a model", "from", modelKeys))
	if decl.DataSource == nil || len(p.diagnostics) > errorCount {
		return
	}
	if len(decl.DataSource.Params) > 0 {
		p.errorf(decl.DataSource.Span, "a model's query can't have parameters")
		return
	}
	var err error
	options := newReadOptions(p.base, decl.DataSource, decl.HasColumn)
	decl.table, err = dataset.Open(context.Background(), data.NewDirectorySource(p.base.SourceRoot.FS, decl.DataSource.File), options)
	if err != nil {
		p.errorf(decl.DataSource.Span, "%v", err)
	}
}

// findModelColumn returns the index of the column whose header is name, or a label or alias of
// fact. If there is none, it reports an error and returns -1.
func (l *loader) findModelColumn(decl *modelDecl, name *syntax.Node, fact *kb.Fact) int {
	names := []string{name.Text}
	if fact != nil {
		label := l.parseSingleLinePhrase(l.factDecls[fact].keys.Get("label"))
		names = slices.Concat(names, label[:], l.parseAliases(l.factDecls[fact].keys.Get("aliases")))
	}
	decl.AddColumnHeaders(names...)
	index := decl.table.FindColumn(names...)
	if index < 0 {
		l.errorf(name.Span, "%s has no column %q%s", decl.DataSource.File, name.Text, typo.FormatSuggestion(name.Text, decl.table.Header))
	}
	return index
}

// resolveModelTarget returns the column that decl predicts. Its type is that of the fact with the
// same name, if one is declared, and is otherwise inferred from the data. It returns nil after an
// error.
func (s scope) resolveModelTarget(decl *modelDecl) *dataset.Column {
	if decl.Target != nil || decl.table == nil {
		return decl.Target
	}
	fact, _ := s.Lookup(decl.target.Text).(*kb.Fact)
	index := s.findModelColumn(decl, decl.target, fact)
	if index < 0 {
		return nil
	}
	if fact != nil && fact.HypothesisType == nil && isScalar(fact.Type) {
		switch keys := s.factDecls[fact].keys; {
		case hasNumericChoices(keys.Get("choices")):
			decl.Target = dataset.NewColumn(fact.Name, &fact.FormatSpec, slices.Collect(getDeclaredDomain(fact.Type, keys).Intervals.Values()))
			return decl.Target
		case cmp.Or(getTypeKey(keys), keys.Get("choices")) != nil:
			decl.Target = decl.newDeclaredColumn(index, fact, !decl.Config.Method().SupportsRegression())
			return decl.Target
		}
	}
	var err error
	decl.Target, err = decl.table.InferTarget(index, decl.target.Text, decl.Config.Method())
	if err != nil {
		s.errorf(decl.target.Span, "%v", err)
	}
	return decl.Target
}

func isScalar(t value.Type) bool { return t.Kind != value.Invalid && t.Kind < value.List }

// newDeclaredColumn describes the column at index by the type of fact. If classes is set, its
// distinct values become class labels.
func (m *modelDecl) newDeclaredColumn(index int, fact *kb.Fact, classes bool) *dataset.Column {
	spec := &fact.FormatSpec
	if fact.HypothesisType != nil {
		spec = &value.FormatSpec{Type: *fact.HypothesisType}
	}
	var levels []value.Value
	if classes || spec.Type.Kind == value.Text {
		levels = m.table.DistinctValues(index, spec)
	}
	return dataset.NewColumn(fact.Name, spec, levels)
}

// encodeModels encodes each model's table as numbers. Every call of a model must already be
// type-checked.
func (p lowerPass) encodeModels() {
	for _, decl := range p.models {
		decl.Fact.IsInput = false
		decl.Fact.IsAsked = false
		if decl.table == nil || decl.target != nil && p.getRootScope().resolveModelTarget(decl) == nil {
			continue
		}
		for i := range decl.inputs {
			decl.Inputs = append(decl.Inputs, p.resolveModelInput(decl, i))
		}
		if len(p.diagnostics) > 0 {
			continue
		}
		if err := decl.EncodeTable(decl.table); err != nil {
			p.errorf(decl.DataSource.Span, "%v", err)
		}
		decl.Cache = model.NewCache(p.base.SourceRoot.Directory, p.base.Name, decl.Fact.Name, decl.Config, decl.Data)
		decl.Cache.GlobalDirectory = p.base.SourceRoot.CacheDirectory
		if p.base.SourceRoot.IsOnDisk() {
			decl.Cache.DataFiles = []string{p.base.SourceRoot.FormatPath(decl.DataSource.File)}
		}
	}
}

// resolveModelInput returns the column for input i of decl, or nil after an error.
func (p lowerPass) resolveModelInput(decl *modelDecl, i int) *dataset.Column {
	name := decl.inputs[i]
	fact := p.base.Root.LookupFact(name.Text)
	if decl.facts != nil {
		fact = decl.facts[i]
	}
	index := p.findModelColumn(decl, name, fact)
	if index < 0 {
		return nil
	}
	if fact != nil {
		return decl.newDeclaredColumn(index, fact, false)
	}
	c, err := decl.table.InferColumn(index, name.Text)
	if err != nil {
		p.errorf(name.Span, "%v", err)
	}
	return c
}
