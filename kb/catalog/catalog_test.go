package catalog

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A sourceFile is a parsed Go file and its directory, relative to the module's root.
type sourceFile struct {
	*ast.File
	directory string
}

// parseModule parses the program's source, tests excepted, so that the tests cover every message
// without a list to maintain.
func parseModule(t *testing.T) (fileSet *token.FileSet, files []sourceFile) {
	fileSet = token.NewFileSet()
	module := os.DirFS("../..")
	parseFile := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(fileSet, path.Join("../..", name), nil, parser.SkipObjectResolution)
		files = append(files, sourceFile{file, path.Dir(name)})
		return err
	}
	for _, root := range []string{"kb", "consult", "ui"} {
		if err := fs.WalkDir(module, root, parseFile); err != nil {
			t.Fatal(err)
		}
	}
	return fileSet, files
}

func TestMessagesHaveBothLanguages(t *testing.T) {
	fileSet, files := parseModule(t)
	messageCount := 0
	for _, file := range files {
		isCatalog := file.directory == "kb/catalog"
		for node := range ast.Preorder(file.File) {
			for _, message := range findMessageLiterals(node) {
				messageCount++
				position := fileSet.Position(message.Pos())
				english, chinese := extractText(message, 0), extractText(message, 1)
				switch {
				case !isCatalog && english+chinese != "":
					t.Errorf("%s: message %q is in %s, expected it in the catalog", position, english, file.directory)
				case isCatalog && (english == "" || chinese == ""):
					t.Errorf("%s: message = {%q, %q}, expected a literal text in each language", position, english, chinese)
				case !maps.Equal(parsePlaceholders(english), parsePlaceholders(chinese)):
					t.Errorf("%s: parsePlaceholders(%q) = %v, expected %v", position, chinese, parsePlaceholders(chinese), parsePlaceholders(english))
				}
			}
		}
	}
	if messageCount == 0 {
		t.Error("message count = 0, expected at least 1")
	}
}

func TestEveryKeyIsUsed(t *testing.T) {
	fileSet, files := parseModule(t)
	var keys []string
	positions, occurrences := map[string]token.Pos{}, map[string]int{} // by qualified name
	for _, file := range files {
		for node := range ast.Preorder(file.File) {
			switch node := node.(type) {
			case *ast.ValueSpec:
				if len(node.Values) == 1 && findMessageLiterals(node.Values[0]) != nil {
					key := file.Name.Name + "." + node.Names[0].Name
					keys = append(keys, key)
					positions[key] = node.Pos()
				}
			case *ast.SelectorExpr:
				if qualifier, ok := node.X.(*ast.Ident); ok {
					occurrences[qualifier.Name+"."+node.Sel.Name]++
				}
			case *ast.Ident:
				occurrences[file.Name.Name+"."+node.Name]++
			}
		}
	}
	if len(keys) == 0 {
		t.Error("key count = 0, expected at least 1")
	}
	for _, key := range keys {
		if occurrences[key] < 2 { // the declaration is one
			t.Errorf("%s: %s has no uses, expected at least 1", fileSet.Position(positions[key]), key)
		}
	}
}

func TestFillLocalizesNestedMessages(t *testing.T) {
	actual := ExpectAlternative.Fill(ExpectRange.Fill(0, 0.5), "auto")
	expected := Message{"must be from 0 to 0.5, or auto", "须为 0 到 0.5 的数，或 auto"}
	if actual != expected {
		t.Errorf("Fill() = %q, expected %q", actual, expected)
	}
}

var messageType = regexp.MustCompile(`^(catalog\.)?Message$`)

// findMessageLiterals returns node if it is a Message literal, or its elements if it is a map or
// slice of them.
func findMessageLiterals(node ast.Node) (messages []*ast.CompositeLit) {
	literal, ok := node.(*ast.CompositeLit)
	if !ok || literal.Type == nil {
		return nil
	}
	item := literal.Type
	switch t := item.(type) {
	case *ast.MapType:
		item = t.Value
	case *ast.ArrayType:
		item = t.Elt
	}
	if name := types.ExprString(item); !messageType.MatchString(name) || len(literal.Elts) == 0 {
		return nil
	}
	if item == literal.Type {
		return []*ast.CompositeLit{literal}
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
		}
		if message, ok := element.(*ast.CompositeLit); ok {
			messages = append(messages, message)
		}
	}
	return messages
}

// extractText concatenates the string literals in element i of message.
func extractText(message *ast.CompositeLit, i int) (text string) {
	if i < len(message.Elts) {
		for node := range ast.Preorder(message.Elts[i]) {
			if literal, ok := node.(*ast.BasicLit); ok {
				part, _ := strconv.Unquote(literal.Value)
				text += part
			}
		}
	}
	return text
}

var (
	formatVerb       = regexp.MustCompile(`%[-+#.\d]*(?:\[(\d+)\])?([a-zA-Z%])`)
	namedPlaceholder = regexp.MustCompile(`\{[a-z]+\}`)
)

// parsePlaceholders returns the set of placeholders in format: each name in braces, and each fmt
// verb with the 1-based index of its argument.
func parsePlaceholders(format string) map[string]bool {
	placeholders, argument := map[string]bool{}, 0
	for _, name := range namedPlaceholder.FindAllString(format, -1) {
		placeholders[name] = true
	}
	for _, match := range formatVerb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		argument++
		if match[1] != "" {
			argument, _ = strconv.Atoi(match[1])
		}
		placeholders[fmt.Sprintf("%%[%d]%s", argument, match[2])] = true
	}
	return placeholders
}
