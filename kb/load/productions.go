package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/relation"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Limits on a rule with variables.
const (
	MaxAlternatives = 64  // conjunctions in its disjunctive normal form
	MaxClauses      = 100 // conditions in each conjunction
)

// isProduction reports whether a rule concludes an atom.
func isProduction(rule *syntax.Node) bool {
	then := rule.Get("then")
	return then != nil && then.Kind == syntax.String && strings.ContainsAny(then.Text, "(（")
}

// listProductions returns the root frame's rules that conclude an atom.
func (l *loader) listProductions() (rules []*syntax.Node) {
	for _, section := range l.getRootScope().decl.sections {
		rules = append(rules, slices.DeleteFunc(l.getSubtables(section.Get("rules")), func(node *syntax.Node) bool { return !isProduction(node) })...)
	}
	return rules
}

// expandDisjunctions returns node in disjunctive normal form, expanding only the disjunctions that
// contain an atom. The result is truncated just above MaxAlternatives and MaxClauses.
func (p relationParser) expandDisjunctions(node *formula.Node) [][]*formula.Node {
	hasAtom := false
	node.Walk(func(part *formula.Node) bool { hasAtom = hasAtom || p.findCalledRelation(part) != nil; return !hasAtom })
	var all [][]*formula.Node
	switch {
	case node.Kind == formula.Or && hasAtom:
		for _, arg := range node.Args {
			all = append(all, p.expandDisjunctions(arg)...)
		}
	case node.Kind == formula.And:
		all = append(all, nil)
		for _, arg := range node.Args {
			var product [][]*formula.Node
			for _, suffix := range p.expandDisjunctions(arg) {
				for _, prefix := range all {
					product = append(product, slices.Concat(prefix[:min(len(prefix), MaxClauses)], suffix))
				}
			}
			all = product[:min(len(product), MaxAlternatives+1)]
		}
	default:
		all = append(all, []*formula.Node{node})
	}
	return all[:min(len(all), MaxAlternatives+1)]
}

// parseProduction lowers the rule node to one Production for each disjunct of its condition.
func (p relationParser) parseProduction(node *syntax.Node) {
	p.checkKeys(node, "a rule with variables", []string{"if", "then", "because", reasonCodeKey, referenceKey})
	rule := &kb.Rule{Name: node.Key, Span: node.KeySpan, Because: p.parseText(node.Get("because"))}
	p.parseCitation(rule, node)
	bodies := [][]*formula.Node{nil}
	if condition := node.Get("if"); condition != nil {
		bodies = nil
		p.visitSyntaxTree(condition, func(checker *formula.Checker, tree *formula.Node) {
			bodies = p.expandDisjunctions(tree)
			if len(bodies) > MaxAlternatives || slices.ContainsFunc(bodies, func(body []*formula.Node) bool { return len(body) > MaxClauses }) {
				checker.Errorf(tree, "a rule can have at most %d alternatives, of %d conditions each", MaxAlternatives, MaxClauses)
				bodies = nil
			}
		})
	}
	for _, body := range bodies {
		builder := &productionBuilder{scope: p.scope, Production: &kb.Production{Rule: rule}}
		p.visitSyntaxTree(node.Get("if"), func(checker *formula.Checker, _ *formula.Node) { builder.lowerBody(checker, body) })
		p.visitSyntaxTree(node.Get("then"), builder.lowerHead)
	}
}

// visitSyntaxTree parses node as a formula and passes the untyped tree to read. It reports the
// errors of both.
func (p relationParser) visitSyntaxTree(node *syntax.Node, read func(*formula.Checker, *formula.Node)) {
	if p.expectKind(node, syntax.String) {
		p.parseWithCheck(node, func(checker *formula.Checker, tree *formula.Node) *formula.Node {
			read(checker, tree)
			return nil
		})
	}
}

// productionBuilder lowers one disjunct of a rule to a Production.
type productionBuilder struct {
	scope
	*kb.Production
	checker *formula.Checker
}

// findVariable returns the index of the variable called name, or -1.
func (p *productionBuilder) findVariable(name string) int {
	return slices.IndexFunc(p.Locals, func(l *formula.Local) bool { return l.Name == name })
}

func (p *productionBuilder) declareVariable(name string, t value.Type) int {
	p.Locals = append(p.Locals, &formula.Local{Name: name, Type: t})
	p.checker.Locals = slices.Clip(p.Locals)
	p.Lowered.VarCount = len(p.Locals)
	return len(p.Locals) - 1
}

// addClause appends clause to the body, and records the variables that its formula node reads.
func (p *productionBuilder) addClause(clause relation.Clause, node *formula.Node) {
	node.Walk(func(part *formula.Node) bool {
		if v := slices.Index(p.Locals, part.Local); v >= 0 && !slices.Contains(clause.Vars, v) {
			clause.Vars = append(clause.Vars, v)
		}
		return true
	})
	p.Lowered.Body = append(p.Lowered.Body, clause)
	p.Formulas = append(p.Formulas, node)
}

// findUnboundVariable returns the first variable in node that is not bound yet, or nil.
func (p *productionBuilder) findUnboundVariable(node *formula.Node) (found *formula.Node) {
	node.Walk(func(part *formula.Node) bool {
		if found == nil && kb.IsVariable(part) && p.findVariable(part.Name) < 0 {
			found = part
		}
		return found == nil
	})
	return found
}

// reportUnboundVariables reports each unbound variable in node once.
func (p *productionBuilder) reportUnboundVariables(node *formula.Node) {
	for v := p.findUnboundVariable(node); v != nil; v = p.findUnboundVariable(node) {
		p.checker.Errorf(v, `the variable %s is unbound: it must be in an atom of the "if" that isn't under "not" (for any value, write _)`, v.Name)
		p.declareVariable(v.Name, value.Type{})
	}
}

// lowerBody lowers conditions to clauses. It binds variables by atoms first and then by equations,
// so the order of conditions does not matter.
func (p *productionBuilder) lowerBody(checker *formula.Checker, conditions []*formula.Node) {
	p.checker = checker
	for _, node := range conditions {
		if r := p.findCalledRelation(node); r != nil {
			p.bindAtomVariables(r.Columns, node)
		} else if p.isUnknownCall(node) { // avoids an error for each of its variables
			p.bindAtomVariables(nil, node)
		}
	}
	for previousCount := -1; previousCount != len(conditions); {
		previousCount = len(conditions)
		conditions = slices.DeleteFunc(slices.Clone(conditions), p.bindEquation)
	}
	for _, node := range conditions {
		p.reportUnboundVariables(node)
		switch {
		case p.findCalledRelation(node) != nil:
			p.addClause(p.lowerAtom(relation.Match, node), nil)
		case node.Kind == formula.Not && p.findCalledRelation(node.Args[0]) != nil:
			p.addClause(p.lowerAtom(relation.Absent, node.Args[0]), nil)
		default:
			p.addClause(relation.Clause{Kind: relation.Test}, checker.CheckAs(node, boolType))
		}
	}
}

func (p *productionBuilder) isUnknownCall(node *formula.Node) bool {
	return node.Kind == formula.Call && !slices.Contains(p.ListCallables(), node.Name) &&
		!slices.ContainsFunc(formula.Builtins, func(b formula.Builtin) bool { return strings.EqualFold(b.Name, node.Name) })
}

// bindAtomVariables declares the new variables of atom with the types of columns.
func (p *productionBuilder) bindAtomVariables(columns []*kb.Fact, atom *formula.Node) {
	for i, arg := range atom.Args {
		switch {
		case !kb.IsVariable(arg) || p.findVariable(arg.Name) >= 0:
		case len(atom.Args) == len(columns):
			p.declareVariable(arg.Name, columns[i].Type)
		default:
			p.declareVariable(arg.Name, value.Type{})
		}
	}
}

// bindEquation binds ?x and returns true if node is "?x = formula", where only ?x is unbound.
func (p *productionBuilder) bindEquation(node *formula.Node) bool {
	if node.Kind != formula.Compare || node.Relation != value.Eq {
		return false
	}
	for side, v := range node.Args {
		if other := node.Args[1-side]; kb.IsVariable(v) && p.findUnboundVariable(v) != nil && p.findUnboundVariable(other) == nil {
			typed := p.checker.Check(other)
			if typed.Type.Kind >= value.List {
				typed = p.checker.Errorf(other, "this is %s, but a variable must be a single value", typed.Type)
			}
			p.addLetClause(v.Name, p.checker.Coerce(typed, value.Type{Kind: getTypeHint(typed).kind}))
			return true
		}
	}
	return false
}

// addLetClause declares the variable called name with the value of node, and returns its index.
func (p *productionBuilder) addLetClause(name string, node *formula.Node) int {
	v := p.declareVariable(name, node.Type)
	p.addClause(relation.Clause{Kind: relation.Let, TargetVar: v}, node)
	return v
}

// lowerAtom converts call, an atom such as edge(?a, 3), to a clause of the given kind. An argument
// that is not a variable gets a clause of its own, which computes it.
func (p *productionBuilder) lowerAtom(kind relation.Kind, call *formula.Node) relation.Clause {
	r := p.findCalledRelation(call)
	clause := relation.Clause{Kind: kind, Relation: r.ID}
	for _, arg := range checkArguments(r, p.checker, call) {
		switch {
		case arg == nil:
			clause.Vars = append(clause.Vars, relation.Wildcard)
		case arg.Kind == formula.LocalRef:
			clause.Vars = append(clause.Vars, slices.Index(p.Locals, arg.Local))
		default:
			clause.Vars = append(clause.Vars, p.addLetClause("", arg))
		}
	}
	return clause
}

// lowerHead lowers the concluded atom, and adds the production to its relation.
func (p *productionBuilder) lowerHead(checker *formula.Checker, atom *formula.Node) {
	p.checker = checker
	checker.Locals = slices.Clip(p.Locals)
	r := p.findCalledRelation(atom)
	switch wildcardIndex := slices.IndexFunc(atom.Args, kb.IsWildcard); {
	case atom.Kind != formula.Call:
		checker.Errorf(atom, `a rule concludes one atom, such as "within(?a, ?b)", or facts, as then = { fact = "value" }`)
	case r == nil:
		checker.Errorf(atom, "unknown relation %q%s", atom.Name, p.suggestName(atom.Name, p.base.ListRelationNames))
	case wildcardIndex >= 0:
		checker.Errorf(atom.Args[wildcardIndex], "a conclusion must give every column a value")
	default:
		p.reportUnboundVariables(atom)
		p.Lowered.Head = p.lowerAtom(relation.Match, atom)
		r.Rules = append(r.Rules, p.Production)
	}
}
