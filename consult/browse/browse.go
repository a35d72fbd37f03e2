// Package browse builds a catalog of a base: every declaration with its source text, its
// dependencies and its dependents.
//
// Items come from the source files, so a frame is listed once however many facts instantiate it.
// Links come from the loaded base, so they match what the evaluator follows.
package browse

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/check"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A Section is a kind of item.
type Section uint8

// The sections, in display order.
const (
	Facts Section = iota
	Rules
	Tables
	Frames
	Relations
	Functions
	Models
	Problems
	Data
	Findings
	Methods
	SectionCount // the number of sections
)

// sectionKeys holds the TOML key that declares the items of each Section.
var sectionKeys = []string{"facts", "rules", "tables", "frames", "relations", "functions", "models", "problems"}

// Title returns the section's heading.
func (s Section) Title() catalog.Message {
	return [...]catalog.Message{
		catalog.BrowseFacts, catalog.BrowseRules, catalog.BrowseTables, catalog.BrowseFrames, catalog.BrowseRelations, catalog.BrowseFunctions,
		catalog.BrowseModels, catalog.BrowseProblems, catalog.BrowseData, catalog.BrowseFindings, catalog.BrowseMethods,
	}[s]
}

// An Item is one entry of a Catalog: a declaration, a data file, a finding or a method.
type Item struct {
	Section Section
	Name    string // qualified with the frame's name, if it is in a frame
	Label   value.LocalizedText
	// Text is the item's source text, including comments. Only a method's text differs by
	// language.
	Text value.LocalizedText
	Span syntax.Span // File is nil for a method
	// Uses and UsedBy hold the direct dependencies and dependents. Findings holds the check
	// results about the item.
	Uses, UsedBy, Findings []*Item
	// Finding is set only in the section Findings.
	Finding *check.Finding

	node  *syntax.Node
	facts []*kb.Fact // the facts loaded from this declaration
}

// A Catalog holds a base's items, by section and in file order.
type Catalog struct {
	Base  *kb.Base
	Items [SectionCount][]*Item

	byPosition map[keyPosition]*Item
	byName     map[sectionName][]*Item
	byFact     map[*kb.Fact]*Item
	linked     map[[2]*Item]bool
}

// A keyPosition is the start of a TOML key in a file.
type keyPosition struct {
	file   *syntax.File
	offset int
}

func getKeyPosition(span syntax.Span) keyPosition { return keyPosition{span.File, span.From} }

type sectionName struct {
	section Section
	name    string
}

// NewCatalog returns the catalog of base. It has no findings until [Catalog.AddFindings].
func NewCatalog(base *kb.Base) *Catalog {
	c := &Catalog{Base: base, byPosition: map[keyPosition]*Item{}, byName: map[sectionName][]*Item{}, byFact: map[*kb.Fact]*Item{}, linked: map[[2]*Item]bool{}}
	for _, file := range base.Files {
		document, _ := syntax.ParseTOML(file)
		c.addDeclarations(document, nil, syntax.ParseLayout(file))
	}
	c.linkItems()
	c.Items[Methods] = buildMethodItems()
	return c
}

func (c *Catalog) addItem(item *Item, key string) {
	c.Items[item.Section] = append(c.Items[item.Section], item)
	c.byName[sectionName{item.Section, key}] = append(c.byName[sectionName{item.Section, key}], item)
}

// findItem returns the first item called name in section, or nil.
func (c *Catalog) findItem(section Section, name string) *Item {
	if items := c.byName[sectionName{section, name}]; items != nil {
		return items[0]
	}
	return nil
}

// addDeclarations adds an item for each declaration in table, which is the body of frame, or a
// whole file if frame is nil.
func (c *Catalog) addDeclarations(table *syntax.Node, frame *Item, layout syntax.Layout) {
	for section, key := range sectionKeys {
		if table.Get(key) == nil {
			continue
		}
		for _, node := range table.Get(key).Items {
			if declared := c.findItem(Frames, node.Key); declared != nil && Section(section) == Frames && frame == nil {
				c.extendFrame(declared, node, layout)
				continue
			}
			item := &Item{Section: Section(section), Name: value.SanitizeLine(node.Key), Label: extractLabel(node), Text: value.LocalizedText{extractSource(node, layout)}, Span: node.KeySpan, node: node}
			if frame != nil {
				item.Name = frame.Name + "." + item.Name
				c.addLink(frame, item)
			}
			c.byPosition[getKeyPosition(node.KeySpan)] = item
			c.addItem(item, node.Key)
			if item.Section == Frames {
				c.addDeclarations(node, item, layout)
			} else if from := node.Get("from"); from != nil {
				c.addLink(item, c.getDataItem(from))
			}
		}
	}
}

// extendFrame adds to frame the declarations in node, which continues that frame in another file.
func (c *Catalog) extendFrame(frame *Item, node *syntax.Node, layout syntax.Layout) {
	frame.Text[value.English] += "\n" + extractSource(node, layout)
	if frame.Label == (value.LocalizedText{}) {
		frame.Label = extractLabel(node)
	}
	if node.Get("is_a") != nil {
		frame.node = node
	}
	c.byPosition[getKeyPosition(node.KeySpan)] = frame
	c.addDeclarations(node, frame, layout)
}

// getDataItem returns the item of the data file that the key from names, and creates it on first
// use.
func (c *Catalog) getDataItem(from *syntax.Node) *Item {
	if from.Kind == syntax.Table {
		from = from.Get("file")
	}
	relativeDir, _ := filepath.Rel(c.Base.SourceRoot.FormatDisplayPath("."), filepath.Dir(from.Span.File.Name)) // the file is always inside the source root
	name := path.Join(filepath.ToSlash(relativeDir), strings.ReplaceAll(from.Text, `\`, "/"))
	if c.findItem(Data, name) == nil {
		c.addItem(&Item{Section: Data, Name: value.SanitizeLine(name), Span: from.Span, Text: value.LocalizedText{c.readFirstLines(name)}}, name)
	}
	return c.findItem(Data, name)
}

// readFirstLines returns a preview of the data file name, or "" if it is binary.
func (c *Catalog) readFirstLines(name string) string {
	const maxLines, maxBytes = 8, 4096
	file, err := c.Base.SourceRoot.FS.Open(name)
	if err != nil {
		return err.Error()
	}
	defer file.Close()
	buffer := make([]byte, maxBytes)
	byteCount, _ := file.Read(buffer)
	if slices.Contains(buffer[:byteCount], 0) {
		return ""
	}
	lines := strings.SplitN(strings.ToValidUTF8(strings.TrimPrefix(string(buffer[:byteCount]), "\ufeff"), "\uFFFD"), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "…"
	}
	return strings.TrimSpace(value.Sanitize(strings.Join(lines, "\n")))
}

// extractLabel returns the first descriptive key of the declaration node, in each language.
func extractLabel(node *syntax.Node) (label value.LocalizedText) {
	for _, key := range []string{"label", "title", "ask", "about", "if", "formula"} {
		if text := node.Get(key); text != nil {
			for lang, code := range value.LangCodes {
				if translation := text.Get(code); translation != nil {
					label[lang] = value.SanitizeLine(translation.Text)
				} else if text.Kind != syntax.Table {
					label[lang] = value.SanitizeLine(text.Text)
				}
			}
			break
		}
	}
	return label
}

// extractSource returns the statements that contain any key of node, with their leading comments.
func extractSource(node *syntax.Node, layout syntax.Layout) string {
	var statementIndexes []int
	var visit func(*syntax.Node)
	visit = func(node *syntax.Node) {
		statementIndexes = append(statementIndexes, layout.FindStatement(node.KeySpan.From))
		if node.Kind == syntax.Table {
			for _, item := range node.Items {
				visit(item)
			}
		}
	}
	visit(node)
	slices.Sort(statementIndexes)
	file := node.KeySpan.File
	var texts []string
	for _, i := range slices.Compact(statementIndexes) {
		texts = append(texts, file.Text[layout[layout.FindLeadingComment(file, i)].From:layout[i].To])
	}
	return strings.Join(texts, "\n")
}

// AddFindings adds an item for each of findings, linked to the items that it concerns.
func (c *Catalog) AddFindings(findings []check.Finding) {
	for _, finding := range findings {
		message := value.SanitizeLine(finding.Message)
		item := &Item{Section: Findings, Name: string(finding.Kind.Severity()) + " · " + string(finding.Kind), Label: value.LocalizedText{message}, Span: finding.Span, Finding: &finding}
		c.Items[Findings] = append(c.Items[Findings], item)
		for _, subject := range []*Item{c.byPosition[getKeyPosition(finding.Span)], c.findTableItem(finding), c.byFact[finding.Fact]} {
			if subject != nil && !slices.Contains(item.Uses, subject) {
				item.Uses = append(item.Uses, subject)
				subject.Findings = append(subject.Findings, item)
			}
		}
	}
}

// findTableItem returns the item of the rule or table that finding refers to, or nil.
func (c *Catalog) findTableItem(finding check.Finding) *Item {
	if finding.Fact != nil {
		for _, fact := range append([]*kb.Fact{finding.Fact}, finding.Fact.Variants...) {
			if i := slices.IndexFunc(fact.Rules, func(r *kb.Rule) bool { return r.Span == finding.Span }); i >= 0 {
				return c.findRuleItem(fact.Rules[i])
			}
		}
	}
	return nil
}

// ListQuestionDependencies returns the questions among the transitive dependencies of item.
func (c *Catalog) ListQuestionDependencies(item *Item) (questions []*Item) {
	var formulas []*formula.Node
	for _, fact := range item.facts {
		formulas = append(formulas, formula.NewFactRef(fact))
	}
	seen := map[*Item]bool{nil: true, item: true}
	for _, fact := range kb.TransitiveDependencies(formulas, nil) {
		if question := c.byFact[fact]; !seen[question] && fact.IsQuestion() && question.Section == Facts {
			questions = append(questions, question)
			seen[question] = true
		}
	}
	return questions
}
