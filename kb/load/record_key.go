package load

import (
	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/value"
)

// defineRecordKeys resolves the "key" of each list in builder. The facts of every frame must be
// defined first.
func (p lowerPass) defineRecordKeys(builder *frameBuilder) {
	for _, fact := range builder.frame.Facts {
		if fact.IsHidden || p.factDecls[fact] == nil {
			continue
		}
		if node := p.factDecls[fact].keys.Get("key"); node != nil {
			p.defineRecordKey(fact, node)
		}
	}
}

// defineRecordKey sets the KeyField of list to the field that node names.
func (p lowerPass) defineRecordKey(list *kb.Fact, node *syntax.Node) {
	if list.RecordFrame() == nil || list.Length == nil || list.Frame.Owner != nil || list.Job != nil {
		p.errorf(node.KeySpan, `only a top-level list of records with a "length" can have a "key"`)
		return
	}
	field := list.RecordFrame().LookupFact(node.Text)
	if field == nil || field.Type.Kind != value.Text || field.Default == nil || field.IsAsked {
		p.errorf(node.Span, `"key" must name a text field that has a "default" and no "ask"`)
		return
	}
	field.IsFixed = true
	list.KeyField = field
}
