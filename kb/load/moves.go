package load

import (
	"maps"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// MaxMoves is the maximum number of moves in a problem, counting one for each value of a "for".
const MaxMoves = 10_000

var moveKeys = []string{"if", "then", "cost", "for", "label", "take", "give"}

// moveDecl holds a move with its declaration and the values of its "for" variables.
type moveDecl struct {
	*kb.Move
	declaration *syntax.Node
	bindings    map[string]binding
}

// binding is the value of a "for" variable. It implements formula.Fact as a constant.
type binding struct {
	valueType value.Type
	constant  value.Value
}

func (b binding) FactType() value.Type { return b.valueType }
func (b binding) IsQuestion() bool     { return false }
func (b binding) ToCrisp(*formula.Node) *formula.Node {
	return formula.NewConstant(b.constant, b.valueType)
}

// declareMoves returns the moves of problem, without their formulas, and their names.
func (p declarePass) declareMoves(problem *syntax.Node) (moves []*moveDecl, names []value.Option) {
	moveTable := p.requireKey(problem, "a search", "moves", searchKeys)
	if moveTable != nil && moveTable.Kind == syntax.Table && len(moveTable.Items) == 0 {
		p.errorf(moveTable.KeySpan, "a search needs at least one move")
	}
	isNameUsed := map[string]bool{}
	for _, node := range p.getSubtables(moveTable) {
		p.checkKeys(node, "a move", moveKeys)
		for _, bindings := range p.expandBindings(node.Get("for"), MaxMoves-len(moves)) {
			move := &moveDecl{Move: &kb.Move{Span: node.KeySpan}, declaration: node, bindings: bindings}
			name := move.buildOption(p.parseSingleLinePhrase(node.Get("label")))
			if isNameUsed[name.Name] || name.Name == "" || name.Name != value.SanitizeLine(name.Name) {
				p.errorf(node.KeySpan, "the move name %q must be printable and unique", name.Name)
			}
			moves = append(moves, move)
			names = append(names, name)
			isNameUsed[name.Name] = true
		}
	}
	return moves, names
}

// buildOption returns the move's name and label with its "for" values substituted, such as "place
// 5".
func (m *moveDecl) buildOption(label value.LocalizedText) value.Option {
	option := value.Option{Name: m.declaration.Key, Label: label}
	if len(m.bindings) == 0 {
		return option
	}
	for _, node := range m.declaration.Get("for").Items {
		text := m.bindings[node.Key].valueType.Format(m.bindings[node.Key].constant)
		option.Name += " " + text
		for lang, label := range option.Label {
			option.Label[lang] = strings.ReplaceAll(label, "{"+node.Key+"}", text)
			if label != "" && option.Label[lang] == label {
				option.Label[lang] += " " + text
			}
		}
	}
	return option
}

// expandBindings returns every combination of values of the variables in table, a "for". It reports
// an error if there are more than maxCount.
func (p declarePass) expandBindings(table *syntax.Node, maxCount int) []map[string]binding {
	all := []map[string]binding{{}}
	for _, node := range p.getEntries(table) {
		p.declaredNames[node.Key] = true
		values := p.parseBindingValues(node)
		partials := all
		if len(values)*len(all) > maxCount {
			p.errorf(node.Span, "a problem can have at most %d moves, counting one for each value", MaxMoves)
			return nil
		}
		all = nil
		for _, bound := range partials {
			for _, b := range values {
				extended := maps.Clone(bound)
				extended[node.Key] = b
				all = append(all, extended)
			}
		}
	}
	return all
}

// parseBindingValues parses the values of one "for" variable: a list, or a range of integers.
func (p declarePass) parseBindingValues(node *syntax.Node) (values []binding) {
	var texts []string
	for _, item := range node.Items {
		texts = append(texts, item.Text)
	}
	if inner, ok := strings.CutPrefix(node.Text, "["); ok && strings.HasSuffix(inner, "]") {
		texts = strings.Split(strings.TrimSuffix(inner, "]"), ",")
		if len(texts) == 1 && strings.Contains(inner, "..") {
			values = parseIntegerRange(texts[0])
			texts = nil
		}
	}
	for _, text := range texts {
		if v, err := value.ParseNumber(strings.TrimSpace(text)); err == nil {
			values = append(values, binding{numberType, v})
		} else {
			values = append(values, binding{value.Type{Kind: value.Text}, value.String(strings.Trim(text, " '"))})
		}
	}
	if node.Kind == syntax.Table || values == nil || slices.ContainsFunc(values, func(b binding) bool {
		return b.valueType != values[0].valueType || b.valueType != numberType && b.constant.Text() == ""
	}) {
		p.errorf(node.Span, `write the values of %q as a range of whole numbers, "[1..9]", or list them, as [1, 2] or ["north", "south"]`, node.Key)
		return nil
	}
	return values
}

// parseIntegerRange parses text such as "1..9". It stops once it has more than MaxMoves values.
func parseIntegerRange(text string) (values []binding) {
	first, last, _ := strings.Cut(text, "..")
	lo, loErr := value.ParseNumber(strings.TrimSpace(first))
	hi, hiErr := value.ParseNumber(strings.TrimSpace(last))
	if loErr != nil || hiErr != nil || !lo.IsInteger() || !hi.IsInteger() {
		return nil
	}
	for v := lo; value.Compare(v, hi) <= 0 && len(values) <= MaxMoves; v = value.Add(v, value.Int(1)) {
		values = append(values, binding{numberType, v})
	}
	return values
}

// parseMove parses the condition, cost and effects of move.
func (p *searchParser) parseMove(move *moveDecl) {
	inner := *p.builder
	node := move.declaration
	inner.bindings = move.bindings
	p.builder = &inner
	move.If = p.parseCondition(node.Get("if"))
	move.Cost = p.parseExpression(node.Get("cost"), &value.FormatSpec{Type: numberType})
	if move.Cost == nil {
		move.Cost = formula.NewConstant(value.Int(1), numberType)
	} else if move.Cost.IsConcrete() && move.Cost.Value.Sign() < 0 {
		p.errorf(node.Get("cost").Span, `a move's "cost" can't be negative`)
	}
	p.lowerTokenArcs(move)
	for _, set := range p.getEntries(node.Get("then")) {
		p.parseEffect(move, set)
	}
	if node.Get("take") == nil && node.Get("give") == nil {
		p.requireKey(node, "a move", "then", moveKeys)
	}
}

// findStateIndex returns the index of the fact called name in the state. If it is absent, it
// reports an error and returns -1.
func (p *searchParser) findStateIndex(name string, span syntax.Span) int {
	fact := p.resolveFact(p.builder.frame, name, span)
	i := slices.Index(p.search.State, fact)
	if i < 0 && fact != nil && p.isStateValid {
		p.errorf(span, `%q is not in the problem's "state", so no move can change it`, name)
	}
	return i
}

// parseEffect parses node, an entry of a move's "then", and appends it to move.Effects.
func (p *searchParser) parseEffect(move *moveDecl, node *syntax.Node) {
	name, indexText, isItem := strings.Cut(node.Key, "[")
	effect := kb.Effect{StateIndex: p.findStateIndex(strings.TrimSpace(name), node.KeySpan)}
	if effect.StateIndex < 0 {
		return
	}
	fact := p.search.State[effect.StateIndex]
	spec := fact.FormatSpec
	switch {
	case isItem && (fact.Type.Kind != value.List || !strings.HasSuffix(indexText, "]")):
		p.errorf(node.KeySpan, `only a list item can be assigned by index, as in "board[cell]"`)
		return
	case isItem:
		key := &syntax.Node{Kind: syntax.String, Text: node.Key, Span: node.KeySpan}
		effect.ItemIndex = p.parseSubstring(key, len(name)+1, len(node.Key)-1, func(checker *formula.Checker, tree *formula.Node) *formula.Node {
			return checker.CheckAs(tree, numberType)
		})
		spec.Type = fact.Type.ItemType()
	case slices.ContainsFunc(move.Effects, func(other kb.Effect) bool { return other.StateIndex == effect.StateIndex }):
		p.errorf(node.KeySpan, "this move changes %q twice", fact.Name)
	}
	effect.NewValue = p.parseValue(node, &spec)
	if len(move.bindings) == 0 && effect.NewValue.IsConcrete() {
		p.parseConclusion(fact, node, &spec)
	}
	move.Effects = append(move.Effects, effect)
}

// lowerTokenArcs lowers the Petri net keys "take" and "give" to a precondition and effects of move.
func (p *searchParser) lowerTokenArcs(move *moveDecl) {
	taken := p.countArcs(move.declaration.Get("take"))
	given := p.countArcs(move.declaration.Get("give"))
	var preconditions []*formula.Node
	for i, fact := range p.search.State {
		if taken[i] > 0 {
			preconditions = append(preconditions, formula.NewInTest(formula.NewFactRef(fact), value.Ge.ToIntervals(value.Int(taken[i]))))
		}
		if taken[i]+given[i] > 0 {
			change := formula.NewConstant(value.Int(given[i]-taken[i]), numberType)
			sum := &formula.Node{Kind: formula.Add, Args: []*formula.Node{formula.NewFactRef(fact), change}, Type: numberType}
			move.Effects = append(move.Effects, kb.Effect{StateIndex: i, NewValue: sum})
			p.search.Places[fact] = true
		}
	}
	move.If = formula.NewAnd(append(preconditions, move.If)...)
}

// countArcs returns how often each Petri net place occurs in names, by state index.
func (p *searchParser) countArcs(names *syntax.Node) map[int]int64 {
	counts := map[int]int64{}
	for _, node := range p.getStrings(names) {
		i := p.findStateIndex(node.Text, node.Span)
		counts[i]++
		if i >= 0 && !p.search.State[i].Type.IsAssignableTo(numberType) {
			p.errorf(node.Span, "a Petri net place must be a token count, but %q is %s", node.Text, p.search.State[i].Type)
		}
	}
	return counts
}
