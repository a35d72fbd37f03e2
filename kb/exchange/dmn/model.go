package dmn

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// MaxFileBytes limits the size of each file of a model.
const MaxFileBytes = 64 << 20

// unnamedImportPrefix starts the key of an import that has no name, whose elements need no qualifier.
const unnamedImportPrefix = "\x00"

// A model is one DMN file.
type model struct {
	path string // in the model's directory
	root *element
	// prefix qualifies the names of an imported model. It is "" for the main one.
	prefix  string
	imports map[string]*model // by the name of the import
	// itemDefinitions and nodesByName are keyed by name.
	itemDefinitions map[string]*element
	// constraints holds the parsed allowed values of the item definitions.
	constraints map[*element]*feel.Node
	nodes       []*node
	services    []*node // the decision services among nodes
	nodesByName map[string]*node
	nodesByID   map[string]*node
}

// A node is an element of a decision requirements graph: an input, a decision, a business knowledge
// model or a decision service.
type node struct {
	*element
	model *model
	// logic is the expression of a decision, or the function of a business knowledge model. It may be nil.
	logic *feel.Node
}

// The tags of nodes.
const (
	inputTag     = "inputData"
	decisionTag  = "decision"
	knowledgeTag = "businessKnowledgeModel"
	serviceTag   = "decisionService"
)

// getTitle returns the name by which users know n.
func (n *node) getTitle() string {
	return cmp.Or(n.getName(), n.findChild("variable").getName(), n.getAttribute("id"), n.tag)
}

// declaresInputs reports whether m gives some input a variable. Camunda's models do not, and read
// their inputs by any name.
func (m *model) declaresInputs() bool {
	return slices.ContainsFunc(m.nodes, func(n *node) bool { return n.tag == inputTag && n.findChild("variable") != nil })
}

func (n *node) getTypeName() string { return n.findChild("variable").getAttribute("typeRef") }

// A modelReader reads a model and those that it imports. Its errors name paths under directory.
type modelReader struct {
	files     fs.FS
	directory string
	models    []*model // the main one first
	// names holds the names that any of the models declares.
	names feel.Names
}

// readModels reads the model at name in r.files, with its imports, and parses their logic.
func (r *modelReader) readModels(name string) error {
	root, err := r.readFile(name)
	if err != nil {
		return err
	}
	if _, err := r.addModel(name, root, ""); err != nil {
		return err
	}
	for _, name := range listBuiltinNames() {
		r.names.Add(name)
	}
	for _, m := range r.models {
		if err := cmp.Or(r.checkReferences(m), r.parseLogic(m)); err != nil {
			return err
		}
	}
	return nil
}

func (r *modelReader) formatPath(name string) string { return filepath.Join(r.directory, name) }

func (r *modelReader) newError(m *model, e *element, message catalog.Message) error {
	return newError(r.formatPath(m.path), e.line, e, message)
}

func (r *modelReader) readFile(name string) (*element, error) {
	file, err := r.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, catalog.NewError(catalog.ImportTooLarge.Fill(r.formatPath(name), strconv.Itoa(MaxFileBytes>>20)+" MB"))
	}
	root, err := readElements(r.formatPath(name), io.LimitReader(file, MaxFileBytes))
	if err == nil && root.tag != "definitions" {
		return nil, newError(r.formatPath(name), root.line, root, catalog.DMNNotModel)
	}
	return root, err
}

// addModel indexes root, which is the content of the file called name, and reads its imports.
func (r *modelReader) addModel(name string, root *element, prefix string) (*model, error) {
	m := &model{path: name, root: root, prefix: prefix, imports: map[string]*model{}, itemDefinitions: map[string]*element{}, nodesByName: map[string]*node{}, nodesByID: map[string]*node{}}
	r.models = append(r.models, m)
	root.walk(func(e *element) { r.names.Add(e.getName()) })
	for _, definition := range root.listChildren("itemDefinition") {
		m.itemDefinitions[definition.getName()] = definition
	}
	for _, e := range root.listChildren(inputTag, decisionTag, knowledgeTag, serviceTag) {
		n := &node{element: e, model: m}
		m.nodes = append(m.nodes, n)
		if e.tag == serviceTag {
			m.services = append(m.services, n)
		}
		m.nodesByID[e.getAttribute("id")] = n
		for _, name := range []string{e.findChild("variable").getName(), e.getName()} {
			m.nodesByName[name] = cmp.Or(m.nodesByName[name], n)
		}
	}
	for _, declaration := range root.listChildren("import") {
		importType := declaration.getAttribute("importType")
		if importType != "" && !strings.Contains(strings.ToUpper(importType), "DMN") {
			continue
		}
		imported, err := r.importModel(m, declaration)
		if err != nil {
			return nil, err
		}
		m.imports[cmp.Or(declaration.getName(), unnamedImportPrefix+imported.path)] = imported
	}
	return m, nil
}

// importModel returns the model that declaration, an element of m, imports. That is the file at its
// locationURI, or else the sibling file that has its namespace.
func (r *modelReader) importModel(m *model, declaration *element) (*model, error) {
	namespace := declaration.getAttribute("namespace")
	if known := r.findModel(namespace); known != nil {
		return known, nil
	}
	location := strings.ReplaceAll(declaration.getAttribute("locationURI"), `\`, "/")
	location = path.Join(path.Dir(m.path), strings.ReplaceAll(location, "%20", " "))
	siblings, _ := fs.ReadDir(r.files, path.Dir(m.path)) // an unreadable directory has no candidates
	candidates := []string{location}
	for _, sibling := range siblings {
		if sibling.Type().IsRegular() && strings.EqualFold(path.Ext(sibling.Name()), ".dmn") {
			candidates = append(candidates, path.Join(path.Dir(m.path), sibling.Name()))
		}
	}
	for _, name := range candidates {
		if info, err := fs.Stat(r.files, name); err != nil || !info.Mode().IsRegular() {
			continue
		}
		root, err := r.readFile(name)
		if err != nil && name == location {
			return nil, err
		}
		if err == nil && root.getAttribute("namespace") == namespace {
			return r.addModel(name, root, declaration.getName())
		}
	}
	return nil, r.newError(m, declaration, catalog.DMNImportNotFound.Fill(strconv.Quote(namespace)))
}

func (r *modelReader) findModel(namespace string) *model {
	index := slices.IndexFunc(r.models, func(m *model) bool { return m.root.getAttribute("namespace") == namespace })
	if index < 0 {
		return nil
	}
	return r.models[index]
}

// referenceTags are the tags of the elements that refer to a node.
var referenceTags = []string{"requiredInput", "requiredDecision", "requiredKnowledge", "outputDecision", "encapsulatedDecision", "inputDecision", inputTag}

// resolveReference returns the node that reference, an element of m, refers to, or nil.
func (m *model) resolveReference(reference *element) *node {
	namespace, id, hasHash := strings.Cut(reference.getAttribute("href"), "#")
	if !hasHash {
		namespace, id = "", namespace
	}
	if namespace == "" || namespace == m.root.getAttribute("namespace") {
		return m.nodesByID[id]
	}
	for _, imported := range m.imports {
		if imported.root.getAttribute("namespace") == namespace {
			return imported.nodesByID[id]
		}
	}
	return nil
}

// listReferenced returns the nodes that the descendants of n with tag refer to.
func (n *node) listReferenced(tag string) (nodes []*node) {
	for _, parent := range append(n.listChildren("informationRequirement", "knowledgeRequirement"), n.element) {
		for _, reference := range parent.listChildren(tag) {
			nodes = append(nodes, n.model.resolveReference(reference))
		}
	}
	return nodes
}

// checkReferences returns an error for the first reference of m that leads to no node.
func (r *modelReader) checkReferences(m *model) error {
	for _, n := range m.nodes {
		for _, parent := range append(n.listChildren("informationRequirement", "knowledgeRequirement"), n.element) {
			for _, reference := range parent.listChildren(referenceTags...) {
				if m.resolveReference(reference) == nil {
					return r.newError(m, reference, catalog.DMNDanglingReference.Fill(strconv.Quote(reference.getAttribute("href"))))
				}
			}
		}
	}
	return nil
}
