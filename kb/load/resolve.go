package load

import (
	"cmp"
	"slices"

	"idss/kb/syntax"
)

// resolvePass reads the included files, collects the frame and function declarations, and
// resolves inheritance.
type resolvePass struct{ *loader }

// run returns the declaration of the root frame, whose sections are document and the files that it
// includes. It returns nil if the load was aborted.
func (p resolvePass) run(document *syntax.Node) *frameDecl {
	documents := p.expandIncludes(document)
	for i := 0; i < len(p.base.Files); i++ { // frames can include more files
		file := p.documents[p.paths[p.base.Files[i]]]
		p.checkKeys(file, "a base", topLevelKeys)
		p.collectFrameDecls(file)
		p.collectFunctionDecls(file)
	}
	p.parseMetadata(documents)
	p.resolveInheritance()
	if p.isAborted {
		return nil
	}
	return &frameDecl{sections: documents}
}

var frameKeys = append([]string{"label", "is_a", "when"}, sectionKeys...)

// collectFrameDecls records the frames that document declares, and parses the files that they
// include.
func (p resolvePass) collectFrameDecls(document *syntax.Node) {
	for _, node := range p.getSubtables(document.Get("frames")) {
		p.checkKeys(node, "a frame", frameKeys)
		if slices.Contains(typeNames, node.Key) {
			p.errorf(node.KeySpan, "%q is a type, and can't name a frame", node.Key)
		}
		decl := p.frameDeclsByName[node.Key]
		if decl == nil {
			decl = &frameDecl{name: node.Key}
			p.frameDeclsByName[node.Key] = decl
			p.frameDecls = append(p.frameDecls, decl)
		}
		decl.sections = append(decl.sections, p.expandIncludes(node)...)
	}
}

// Limits on frames.
const (
	MaxFrameDepth  = 50   // levels of inheritance, and of records within records
	MaxChildFrames = 1000 // frames that inherit directly from one
)

// resolveInheritance links each frame to the parent that its "is_a" names.
func (p resolvePass) resolveInheritance() {
	for _, decl := range p.frameDecls {
		node := findFirstKey(decl.sections, "is_a")
		if when := findFirstKey(decl.sections, "when"); node == nil && when != nil {
			p.errorf(when.KeySpan, `"when" selects records of the parent frame, so it requires "is_a"`)
		}
		if p.expectKind(node, syntax.String) && !p.linkParent(decl, node) {
			p.isAborted = true // avoids an "unknown name" error for each inherited name
		}
	}
}

// linkParent links decl to the parent that node names, and reports whether it succeeded.
func (p resolvePass) linkParent(decl *frameDecl, node *syntax.Node) bool {
	switch parent := p.frameDeclsByName[node.Text]; {
	case parent == nil:
		p.errorf(node.Span, "unknown frame %q%s", node.Text, p.suggestName(node.Text, p.listFrameNames))
	case parent.isDescendantOf(decl):
		p.errorf(node.Span, "%q would inherit from itself", decl.name)
	case parent.countAncestors()+decl.height >= MaxFrameDepth:
		p.abortf(node.Span, "frames can inherit through at most %d levels", MaxFrameDepth)
	case len(parent.children) == MaxChildFrames:
		p.abortf(node.Span, "at most %d frames can inherit directly from the same frame", MaxChildFrames)
	default:
		decl.parent = parent
		parent.children = append(parent.children, decl)
		for ; decl.parent != nil; decl = decl.parent {
			decl.parent.height = max(decl.parent.height, decl.height+1)
		}
		return true
	}
	return false
}

var (
	sectionKeys  = []string{"facts", "rules", "tables", "scenes", "charts", "problems", "include"}
	topLevelKeys = append([]string{"title", "about", "aliases", "goals", "metadata", "as_of", "order", "frames", "functions", "models", "relations", "tests"}, sectionKeys...)
)

// parseMetadata parses the base's title, description, aliases and question order.
func (p resolvePass) parseMetadata(documents []*syntax.Node) {
	p.base.Title = p.parseSingleLinePhrase(findFirstKey(documents, "title"))
	p.base.About = p.parsePhrase(findFirstKey(documents, "about"))
	p.base.Aliases = p.parseAliases(documents[0].Get("aliases"))
	p.base.Title[0] = cmp.Or(p.base.Title.In(0), p.base.Name)
	p.base.MinimizeQuestions = p.parseEnum(findFirstKey(documents, "order"), []string{"written", "fewest"}) == 1
}
