package load

import (
	"cmp"
	"slices"
	"strconv"

	"idss/kb/method"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

// keyParser parses the values of keys that are not formulas. Its methods accept a nil node for an
// absent key, and report a value of the wrong kind.
type keyParser struct {
	*reporter
	hasMisplacedGoals bool // "goals" was reported as a key of some section
}

// expectKind reports whether node is present and has the given kind. It records an error if node
// has another kind.
func (p *keyParser) expectKind(node *syntax.Node, kind syntax.Kind) bool {
	if node != nil && node.Kind != kind {
		name := "this"
		if node.Key != "" {
			name = strconv.Quote(node.Key)
		}
		p.errorf(node.Span, "%s must be %s, not %s", name, kind, node.Kind)
	}
	return node != nil && node.Kind == kind
}

// synonyms maps terms from other rule languages to the corresponding key or type name, for
// suggestions.
var synonyms = map[string]string{
	"when": "if", "condition": "if", "if": "when", "question": "ask", "prompt": "ask", "options": "choices", "values": "choices",
	"reason": "because", "why": "because", "description": "about", "otherwise": "else", "decimals": "places",
	"cn": "zh", "string": "text", "float": "number", "decimal": "number", "money": "number", "yesno": "bool",
}

// guessIntendedKey returns the element of known that the unknown key most likely stands for, or "".
func guessIntendedKey(key string, known []string) string {
	if slices.Contains(known, synonyms[key]) {
		return synonyms[key]
	}
	return typo.FindClosest(key, known)
}

// checkKeys reports each key of table that is not in known. description names the table in the
// message.
func (p *keyParser) checkKeys(table *syntax.Node, description string, known []string) {
	for _, node := range p.getEntries(table) {
		switch {
		case slices.Contains(known, node.Key):
		case slices.Contains(known, synonyms[node.Key]):
			p.errorf(node.KeySpan, "%s has no key %q; did you mean %q?", description, node.Key, synonyms[node.Key])
		case node.Key == "else" && slices.Contains(known, "then"):
			p.errorf(node.KeySpan, "%s has no key %q; set it on the fact that is concluded", description, node.Key)
		case slices.Contains(topLevelKeys, node.Key) && typo.FindClosest(node.Key, known) == "":
			p.errorf(node.KeySpan, "%s has no key %q; top-level keys go above the first [section]", description, node.Key)
			p.hasMisplacedGoals = p.hasMisplacedGoals || node.Key == "goals"
		default:
			p.errorf(node.KeySpan, "%s has no key %q%s", description, node.Key, p.suggestName(node.Key, func() []string { return known }))
		}
	}
}

// getEntries returns the entries of table, or nil if it is absent or not a table.
func (p *keyParser) getEntries(table *syntax.Node) []*syntax.Node {
	if table != nil && table.Kind == syntax.Array && len(table.Items) > 0 && table.Items[0].Kind == syntax.Table {
		p.errorf(table.KeySpan, "write [%s.NAME], with a name for each entry, instead of an array", table.Key)
		return nil
	}
	if !p.expectKind(table, syntax.Table) {
		return nil
	}
	return table.Items
}

// getSubtables returns the entries of table that are tables, and reports the others.
func (p *keyParser) getSubtables(table *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(slices.Clone(p.getEntries(table)), func(node *syntax.Node) bool { return !p.expectKind(node, syntax.Table) })
}

// requireKey returns the entry key of table. If that is absent, it reports an error unless
// checkKeys reports a misspelling of key.
func (p *keyParser) requireKey(table *syntax.Node, description, key string, known []string) *syntax.Node {
	node := table.Get(key)
	if node == nil && !isMisspelled(table, key, known) {
		p.errorf(table.KeySpan, "%s needs %q", description, key)
	}
	return node
}

// isMisspelled reports whether table has an unknown key that is probably a misspelling of key.
func isMisspelled(table *syntax.Node, key string, known []string) bool {
	return slices.ContainsFunc(table.Items, func(other *syntax.Node) bool {
		return !slices.Contains(known, other.Key) && guessIntendedKey(other.Key, known) == key
	})
}

// asList returns the items of node if it is an array, and otherwise node alone.
func asList(node *syntax.Node) []*syntax.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == syntax.Array:
		return slices.Clone(node.Items)
	}
	return []*syntax.Node{node}
}

// getStrings returns the items of asList(node) that are strings, and reports the others.
func (p *keyParser) getStrings(node *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(asList(node), func(item *syntax.Node) bool { return !p.expectKind(item, syntax.String) })
}

func (p *keyParser) parseBool(node *syntax.Node) bool {
	return p.expectKind(node, syntax.Bool) && node.Text == "true"
}

// parseEnum returns the index of node's text in allowed, or 0 if node is absent or invalid.
func (p *keyParser) parseEnum(node *syntax.Node, allowed []string) int {
	if !p.expectKind(node, syntax.String) {
		return 0
	}
	i := slices.Index(allowed, node.Text)
	if i < 0 {
		p.errorf(node.Span, "%q is not a valid %s%s", node.Text, node.Key, typo.FormatSuggestion(node.Text, allowed))
	}
	return max(i, 0)
}

// parseNumber parses node as a number in allowed. expected describes allowed in the error message.
func (p *keyParser) parseNumber(node *syntax.Node, allowed value.Domain, expected string) (value.Value, bool) {
	if !p.expectKind(node, syntax.Number) {
		return value.Value{}, false
	}
	v, err := value.ParseNumber(node.Text)
	if err != nil || !allowed.Intervals.Contains(v) || allowed.IntegersOnly && !v.IsInteger() {
		p.errorf(node.Span, "%q must be %s", node.Key, expected)
		return value.Value{}, false
	}
	return v, true
}

// newSyntheticTable returns a table named key that has the non-nil entries and the span of node.
func newSyntheticTable(node *syntax.Node, key string, entries ...*syntax.Node) *syntax.Node {
	table := &syntax.Node{Kind: syntax.Table, Key: key, Span: node.Span, KeySpan: cmp.Or(node.KeySpan, node.Span)}
	for _, entry := range entries {
		if entry != nil {
			table.Put(entry)
		}
	}
	return table
}

// parseSettings assigns a method's settings from the entries of table, and reports keys that are
// neither settings nor reservedKeys.
func (p *keyParser) parseSettings(table *syntax.Node, description string, reservedKeys []string, settings []method.Setting) {
	known := slices.Clone(reservedKeys)
	for _, setting := range settings {
		known = append(known, setting.Name)
		node := table.Get(setting.Name)
		if node == nil {
			continue
		}
		if err := setting.Set(formatNode(node)); err != nil {
			hint := ""
			if typo.FindClosest(node.Text, setting.Choices) != "" {
				hint = typo.FormatSuggestion(node.Text, setting.Choices)
			}
			p.errorf(node.Span, "%q %v%s", node.Key, err, hint)
		}
	}
	p.checkKeys(table, description, known)
}

// findFirstKey returns the entry key of the first of sections that has it, or nil.
func findFirstKey(sections []*syntax.Node, key string) *syntax.Node {
	for _, section := range sections {
		if node := section.Get(key); node != nil {
			return node
		}
	}
	return nil
}
