package load

import (
	"idss/kb"
	"idss/kb/distribution"
	"idss/kb/syntax"
	"idss/kb/value"
)

// defineDistributions parses the "distribution" keys of the facts in builder. The facts of every
// frame must already be defined.
func (p lowerPass) defineDistributions(builder *frameBuilder) {
	for _, primary := range builder.frame.Facts {
		for _, fact := range kb.WithVariants(primary) {
			node := p.factDecls[fact].keys.Get("distribution")
			if node == nil || p.factDecls[fact].isVariantOnly || fact.Type.Kind == value.Invalid || !p.expectKind(node, syntax.String) {
				continue
			}
			parsed, err := distribution.Parse(fact, node.Text)
			if err != nil {
				p.errorf(node.Span, "%v", err)
			}
			fact.Distribution = parsed
		}
	}
}
