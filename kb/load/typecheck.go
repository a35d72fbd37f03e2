package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/value"
)

// typePass infers the types that facts do not declare, and derives their domains and formats.
// Formulas are checked against those types as lowerPass parses them.
type typePass struct{ *loader }

func (p typePass) run() {
	p.inferTypes()
	p.parseFactAttributes()
}

// maxInferenceDepth limits the total length in bytes of the formulas whose types are being inferred
// recursively.
const maxInferenceDepth = 300_000

// inferTypes infers the type of each fact that declares none. A recursive reference through
// "previous" is compatible with any type, so a second iteration resolves what the first could not.
func (p typePass) inferTypes() {
	p.isSuppressed = true
	for range 2 {
		for _, frame := range p.base.Frames {
			for _, fact := range frame.Facts {
				p.inferType(fact)
			}
		}
		for _, fact := range p.base.Facts {
			if declaration := p.factDecls[fact]; hasUntypedPart(fact.Type) && declaration.builder.problem == nil && getTypeKey(declaration.keys) == nil && declaration.keys.Get("choices") == nil {
				declaration.isTyped = false
			}
		}
		for _, fn := range p.functionsByDeclaration {
			clear(fn.instances)
		}
	}
	p.isSuppressed = false
	for _, fact := range p.base.Facts {
		fact.Type = p.factDecls[fact].primary.Type
		p.factDecls[fact].isTyped = true
	}
}

// hasUntypedPart reports whether t, its items or one of its fields has the invalid kind.
func hasUntypedPart(t value.Type) bool {
	leaf := t.LeafType()
	return leaf.Kind == value.Invalid || leaf.Kind == value.Struct && slices.ContainsFunc(leaf.Fields.Types, hasUntypedPart)
}

// inferType infers the type of primary from its formula or a variant's, unless it already has one.
func (l *loader) inferType(primary *kb.Fact) {
	if l.factDecls[primary].isTyped || l.isAborted || l.inferenceDepth > maxInferenceDepth {
		return
	}
	l.factDecls[primary].isTyped = true
	for _, fact := range kb.WithVariants(primary) {
		declaration := l.factDecls[fact]
		if node := declaration.keys.Get("formula"); node != nil && node.Kind == syntax.String {
			l.inferenceDepth += len(node.Text) + 20
			primary.Type = l.newScope(declaration.builder, declaration.frameDecl).parseFormula(node, value.Type{}).Type
			l.inferenceDepth -= len(node.Text) + 20
		} else {
			primary.Type = inferTypeFromLiterals(declaration.keys)
		}
		if primary.Type.Kind == value.Invalid && declaration.keys.Get("formula") == nil {
			l.inferenceDepth += instanceCost
			primary.Type = l.newScope(declaration.builder, declaration.frameDecl).inferTypeFromConclusions(fact.Name, declaration.keys)
			l.inferenceDepth -= instanceCost
		}
		if primary.Type.Kind != value.Invalid {
			return
		}
	}
}

// inferTypeFromLiterals returns the type of the first number, bool or date among the value keys.
func inferTypeFromLiterals(keys *syntax.Node) value.Type {
	kinds := map[syntax.Kind]value.Kind{syntax.Number: value.Number, syntax.Bool: value.Boolean, syntax.Date: value.Date}
	for _, key := range []string{"formula", "else", "default", "min", "max"} {
		if node := keys.Get(key); node != nil && kinds[node.Kind] != value.Invalid {
			return value.Type{Kind: kinds[node.Kind]}
		}
	}
	if combine := keys.Get("combine"); combine != nil && combine.Text == "sum" {
		return numberType
	}
	return value.Type{}
}

// parseFactAttributes parses the keys of every fact that are not formulas. It runs before any
// formula or table is lowered, because those may use the attributes of any fact.
func (p typePass) parseFactAttributes() {
	for _, fact := range p.base.Facts {
		keys := p.factDecls[fact].keys
		p.parseFactLabels(fact, keys)
		p.hasUnits = p.hasUnits || fact.Unit != value.LocalizedText{} && !value.ParseUnit(fact.Unit).IsZero()
		fact.IsFixed = p.parseBool(keys.Get("fixed"))
		fact.IsRequired = p.parseBool(keys.Get("required"))
		fact.UsesFractions = p.parseBool(keys.Get("fractions"))
		fact.Actionable = p.parseDirection(fact, keys.Get("actionable"))
		fact.HitPolicy = kb.HitPolicy(p.parseEnum(keys.Get("combine"), kb.HitPolicyNames))
		if places, ok := p.parseNumber(keys.Get("places"), newIntegerDomain(0, 20), "a whole number from 0 to 20"); ok {
			fact.Decimals = places.Ordinal()
			fact.HasDecimals = true
		}
		if cost, ok := p.parseNumber(keys.Get("cost"), value.Domain{Intervals: value.NewClosedInterval(value.Int(0), value.Int(1e12))}, "a number, 0 or more"); ok {
			fact.Cost = cost.Float64()
		}
		fact.Domain = getDeclaredDomain(fact.Type.LeafType(), keys)
		fact.IsEnumerated = hasNumericChoices(keys.Get("choices"))
		if fact.HypothesisType != nil {
			setBeliefPolicy(fact)
		}
		fact.IsInput = !p.factDecls[fact].isVariantOnly && keys.Get("formula") == nil && keys.Get("else") == nil
	}
	for _, frame := range p.base.Frames {
		frame.BuildNameIndex()
	}
}

// directionNames holds the values of the key "actionable".
var directionNames = []string{"decrease", "increase"}

// parseDirection parses the key "actionable" of fact, which must have an ordered type.
func (p typePass) parseDirection(fact *kb.Fact, key *syntax.Node) kb.Direction {
	if key == nil {
		return kb.AnyDirection
	}
	switch kind := fact.Type.Kind; {
	case fact.IsFixed:
		p.errorf(key.KeySpan, `a fact can't have both "fixed" and "actionable"`)
	case kind == value.Text || kind >= value.List:
		p.errorf(key.KeySpan, `"actionable" needs a number, a date, a choice or a bool, not %s`, fact.Type)
	}
	return kb.Decrease + kb.Direction(p.parseEnum(key, directionNames))
}

func newIntegerDomain(lo, hi int64) value.Domain {
	return value.Domain{Intervals: value.NewClosedInterval(value.Int(lo), value.Int(hi)), IntegersOnly: true}
}

// getDeclaredDomain returns the values of type t that the "type" and "choices" in keys allow.
func getDeclaredDomain(t value.Type, keys *syntax.Node) value.Domain {
	allowed := t.Domain()
	if name := getTypeKey(keys); name != nil && strings.ReplaceAll(name.Text, listPrefix, "") == "integer" {
		allowed.IntegersOnly = true
	}
	choices := keys.Get("choices")
	if choices == nil || t.Kind != value.Choice && (t.Kind != value.Number || !hasNumericChoices(choices)) {
		return allowed
	}
	var points []value.Value
	for _, item := range choices.Items {
		if v, err := (&value.FormatSpec{Type: t}).Parse(getChoiceName(choices, item), false); err == nil {
			points = append(points, v)
		}
	}
	return allowed.Restrict(value.NewPointSet(points))
}
