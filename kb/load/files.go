package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"idss/kb/syntax"
)

// fileSet reads and caches the TOML files of a base.
type fileSet struct {
	*keyParser
	documents   map[string]*syntax.Node // by path in the source root
	paths       map[*syntax.File]string
	sourceBytes int // the total size of the files that were read
}

// parseFile reads and parses the TOML file name. Syntax errors are recorded as diagnostics and
// not returned, and after one the document may be nil.
func (s *fileSet) parseFile(name string) (*syntax.Node, error) {
	displayPath := s.base.SourceRoot.FormatDisplayPath(name)
	if info, err := fs.Stat(s.base.SourceRoot.FS, name); err != nil {
		return nil, fmt.Errorf("%s: %w", displayPath, cmp.Or(errors.Unwrap(err), err))
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", displayPath)
	}
	r, err := s.base.SourceRoot.FS.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", displayPath, cmp.Or(errors.Unwrap(err), err))
	}
	defer r.Close()
	file, err := syntax.ReadFile(displayPath, r, MaxSourceBytes)
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
		s.diagnostics = append(s.diagnostics, syntaxErr)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	s.sourceBytes += len(file.Text)
	if s.sourceBytes > MaxSourceBytes || len(s.base.Files) == MaxFiles {
		return nil, fmt.Errorf("%s: a base can have at most %d files, and %d MB in all", displayPath, MaxFiles, MaxSourceBytes>>20)
	}
	document, errs := syntax.ParseTOML(file)
	if s.base.SourceRoot.IsArchived && document != nil {
		errs = nil // a redefined table or an invalid date, neither of which prevents parsing
	}
	s.diagnostics = append(s.diagnostics, errs...)
	s.base.Files = append(s.base.Files, file)
	s.documents[name] = document
	s.paths[file] = name
	return document, nil
}

// resolvePath resolves the path in node relative to the file that contains node. It reports a path
// outside the source root.
func (s *fileSet) resolvePath(node *syntax.Node) (name string, ok bool) {
	if strings.Contains(node.GetOriginalText(), "://") {
		s.errorf(node.Span, "a base can't name a host; name a sample file here, and let the user give the URL with --set NAME=@URL")
		return "", false
	}
	relativePath := strings.ReplaceAll(node.GetOriginalText(), `\`, "/")
	name = path.Join(path.Dir(s.paths[node.Span.File]), relativePath)
	ok = fs.ValidPath(name) && !path.IsAbs(relativePath) && !strings.Contains(relativePath, ":")
	if !ok {
		s.errorf(node.Span, "%q is outside the base's directory; a base can read only files inside it", node.Text)
	}
	return name, ok
}

// expandIncludes returns section followed by the documents that it transitively includes, each
// once.
func (s *fileSet) expandIncludes(section *syntax.Node) []*syntax.Node {
	var order []*syntax.Node
	var visit func(section *syntax.Node, ancestors []*syntax.Node)
	visit = func(section *syntax.Node, ancestors []*syntax.Node) {
		order = append(order, section)
		ancestors = append(ancestors, section)
		for _, node := range s.getStrings(section.Get("include")) {
			switch document := s.parseIncludedFile(node); {
			case slices.Contains(ancestors, document):
				s.errorf(node.Span, "%q includes itself", node.Text)
			case document != nil && !slices.Contains(order, document):
				visit(document, ancestors)
			}
		}
	}
	visit(section, nil)
	return order
}

// parseIncludedFile returns the document at the path in node. If it cannot be read, the load is
// aborted.
func (s *fileSet) parseIncludedFile(node *syntax.Node) *syntax.Node {
	name, ok := s.resolvePath(node)
	document, seen := s.documents[name]
	if ok && !seen {
		var err error
		document, err = s.parseFile(name)
		if err != nil {
			s.errorf(node.Span, "can't include %v", err)
		}
	}
	s.isAborted = s.isAborted || document == nil // avoids an "unknown name" error for each name in the file
	return document
}
