package load

import (
	"strings"

	"idss/kb"
	"idss/kb/syntax"
)

// LoadOutline loads only the vocabulary of a base: its metadata, and the labels, aliases,
// questions, units and choices of its facts. It reads no rules or data and reports no diagnostics,
// and the result cannot be evaluated. It returns nil if LoadMetadata does.
func LoadOutline(sourceRoot kb.SourceRoot) *kb.Base {
	l, document := parseMainFile(sourceRoot)
	if l == nil {
		return nil
	}
	l.isSuppressed = true
	if document == nil {
		return l.base
	}
	root := resolvePass{l}.run(document)
	if root == nil {
		return l.base
	}
	declarePass{l}.declareRoot(root)
	for _, fact := range l.base.Facts {
		keys := l.factDecls[fact].keys
		l.parseFactLabels(fact, keys)
		fact.Ask.LocalizedText = l.parsePhrase(keys.Get("ask"))
	}
	return l.base
}

// LoadMetadata loads only the title, description and aliases of a base. It returns nil if the file
// does not look like a base, and an untitled base if it may be a base with syntax errors.
func LoadMetadata(sourceRoot kb.SourceRoot) *kb.Base {
	if l, _ := parseMainFile(sourceRoot); l != nil {
		return l.base
	}
	return nil
}

// parseMainFile parses the main file and its metadata. The loader is nil if the file is not a base.
func parseMainFile(sourceRoot kb.SourceRoot) (*loader, *syntax.Node) {
	l := newLoader(sourceRoot)
	document, _ := l.parseFile(sourceRoot.MainFile)
	if document.Get("goals") == nil && (document != nil || len(l.base.Files) == 0 || !strings.Contains(l.base.Files[0].Text, "[facts")) {
		return nil, nil
	}
	resolvePass{l}.parseMetadata([]*syntax.Node{document})
	return l, document
}
