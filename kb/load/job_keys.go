package load

import (
	"fmt"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/method"
	"idss/kb/syntax"
	"idss/kb/value"
)

// JobParser converts node, the value of a registered key in a fact's declaration, to the job that
// provides the fact's value. After an error it reports it through context and returns nil.
type JobParser func(context JobContext, node *syntax.Node) kb.Job

// The registered job keys, in order, and their parsers.
var (
	jobKeys    []string
	jobParsers = map[string]JobParser{}
)

// RegisterJobKey makes key a valid key of a fact, whose value parse converts to the fact's job.
// The fact must declare its type. If it also has "ask", the job provides only the default.
//
// RegisterJobKey must be called during package initialization. It panics if key is already in use.
func RegisterJobKey(key string, parse JobParser) {
	if slices.Contains(factKeys, key) {
		panic(fmt.Sprintf("load.RegisterJobKey: %q is already a key of a fact", key))
	}
	jobKeys = append(jobKeys, key)
	jobParsers[key] = parse
	factKeys = slices.Concat(valueKeys, jobKeys, attributeKeys)
}

// listJobEntries returns the entries of keys, a fact's declaration, that have a registered key.
func listJobEntries(keys *syntax.Node) (entries []*syntax.Node) {
	for _, key := range jobKeys {
		if entry := keys.Get(key); entry != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// JobContext gives a JobParser access to the scope of the declaration and to the diagnostics.
// Methods that take a node accept nil for an absent key, and report a value of the wrong kind.
type JobContext struct {
	// Fact is the fact being defined. Its type and format are already set.
	Fact  *kb.Fact
	scope scope
}

// Errorf records a diagnostic at span, which makes the load fail.
func (c JobContext) Errorf(span syntax.Span, format string, args ...any) {
	c.scope.errorf(span, format, args...)
}

// CheckKeys reports each key of table that is not in known. description names the table in the
// message, as in "a simulation".
func (c JobContext) CheckKeys(table *syntax.Node, description string, known []string) {
	c.scope.checkKeys(table, description, known)
}

// ParseSettings is like CheckKeys, but also accepts the names of settings, and assigns them.
func (c JobContext) ParseSettings(table *syntax.Node, description string, known []string, settings []method.Setting) {
	c.scope.parseSettings(table, description, known, settings)
}

// RequireKey returns the entry key of table, and reports an error if it is absent. description and
// known are as for CheckKeys.
func (c JobContext) RequireKey(table *syntax.Node, description, key string, known []string) *syntax.Node {
	return c.scope.requireKey(table, description, key, known)
}

// ParseString returns the string in node exactly as written, or "".
func (c JobContext) ParseString(node *syntax.Node) string {
	if !c.scope.expectKind(node, syntax.String) {
		return ""
	}
	return node.GetOriginalText()
}

// ParseBool reports whether node is true.
func (c JobContext) ParseBool(node *syntax.Node) bool { return c.scope.parseBool(node) }

// ParsePath resolves the string in node to a path in the base's source root. ok is false if node
// is absent or invalid, or if the path is outside the source root.
func (c JobContext) ParsePath(node *syntax.Node) (path string, ok bool) {
	if !c.scope.expectKind(node, syntax.String) {
		return "", false
	}
	return c.scope.resolvePath(node)
}

// ParseFormula returns node, a formula or a literal, checked against the type expected. It returns
// nil if node is nil. The job must list each formula that it evaluates in its Dependencies.
func (c JobContext) ParseFormula(node *syntax.Node, expected value.Type) *formula.Node {
	return c.scope.parseExpression(node, &value.FormatSpec{Type: expected})
}

// LookupFact returns the fact called name in this frame or its nearest owner, or nil.
func (c JobContext) LookupFact(name string) formula.Fact { return c.scope.Lookup(name) }

// ListFactNames returns the names that LookupFact resolves, for suggestions.
func (c JobContext) ListFactNames() []string { return c.scope.ListNames(nil) }
