package cli

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/kb"
	"idss/kb/load"
	"idss/kb/value"
	"idss/knowledge"
)

// kitCaseCount is the number of lines in cases.tsv.
const kitCaseCount = 158

// A kitSuite is a test file of the DMN Technology Compatibility Kit.
type kitSuite struct {
	ModelName string    `xml:"modelName"`
	Cases     []kitCase `xml:"testCase"`
}

type kitCase struct {
	ID      string     `xml:"id,attr"`
	Inputs  []kitValue `xml:"inputNode"`
	Results []struct {
		Name     string   `xml:"name,attr"`
		Expected kitValue `xml:"expected"`
	} `xml:"resultNode"`
}

// A kitValue is a scalar, a list or a set of components. It is null if it has none of them.
type kitValue struct {
	Name   string `xml:"name,attr"`
	Scalar *struct {
		Type  string `xml:"type,attr"`
		IsNil bool   `xml:"nil,attr"`
		Text  string `xml:",chardata"`
	} `xml:"value"`
	List *struct {
		IsNil bool       `xml:"nil,attr"`
		Items []kitValue `xml:"item"`
	} `xml:"list"`
	Components []kitValue `xml:"component"`
}

// toJSON returns v in the types of encoding/json, with each number as a json.Number.
func (v kitValue) toJSON(t *testing.T) any {
	switch {
	case v.Components != nil:
		object := map[string]any{}
		for _, component := range v.Components {
			object[component.Name] = component.toJSON(t)
		}
		return object
	case v.List != nil && !v.List.IsNil:
		array := []any{}
		for _, item := range v.List.Items {
			array = append(array, item.toJSON(t))
		}
		return array
	case v.Scalar == nil || v.Scalar.IsNil:
		return nil
	}
	text := strings.TrimSpace(v.Scalar.Text)
	switch v.Scalar.Type {
	case "xsd:boolean":
		return text == "true" || text == "1"
	case "xsd:decimal", "xsd:double":
		number, err := value.ParseNumber(text)
		if err != nil {
			t.Fatalf("ParseNumber(%q) failed: %v", text, err)
		}
		return json.Number(value.Type{Kind: value.Number}.Format(number))
	}
	return v.Scalar.Text
}

// matchesKitValue reports whether actual, which is decoded JSON, equals expected, a result of toJSON.
func matchesKitValue(expected, actual any) bool {
	switch expected := expected.(type) {
	case json.Number:
		expectedNumber, err := expected.Float64()
		actualNumber, ok := actual.(float64)
		return err == nil && ok && math.Abs(actualNumber-expectedNumber) <= 1e-8*max(1, math.Abs(expectedNumber))
	case []any:
		items, ok := actual.([]any)
		return ok && slices.EqualFunc(expected, items, matchesKitValue)
	case map[string]any:
		fields, ok := actual.(map[string]any)
		return ok && matchesKitComponents(expected, fields)
	}
	return expected == actual
}

// matchesKitComponents compares two objects field by field. Names are compared by value.FoldName,
// because the importer may respell them.
func matchesKitComponents(expected, actual map[string]any) bool {
	actualByKey := map[string]any{}
	for name, field := range actual {
		actualByKey[value.FoldName(name)] = field
	}
	for name, component := range expected {
		field, exists := actualByKey[value.FoldName(name)]
		if !exists || !matchesKitValue(component, field) {
			return false
		}
	}
	return len(actual) == len(expected)
}

// getDMNDirectory returns the path of dmn/name in the reference data, or skips the test.
func getDMNDirectory(t *testing.T, name string) string {
	root := os.Getenv("IDSS_REFERENCE_DATA")
	if root == "" {
		t.Skip("IDSS_REFERENCE_DATA is not set")
	}
	return filepath.Join(root, "dmn", name)
}

// runInProcess runs idss with args and no input.
func runInProcess(t *testing.T, args ...string) (exitCode int, stdout, stderr string) {
	var output, diagnostics bytes.Buffer
	exitCode = Main(t.Context(), Process{Args: args, Stdin: strings.NewReader(""), Stdout: &output, Stderr: &diagnostics, Now: time.Now, Bundled: knowledge.Files})
	return exitCode, output.String(), diagnostics.String()
}

// decodeXMLFile unmarshals the file at path.
func decodeXMLFile[T any](t *testing.T, path string) (document T) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(content, &document); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return document
}

// readKitSuites returns the suite of each directory in cases.tsv, with only the listed cases.
func readKitSuites(t *testing.T, root string) map[string]kitSuite {
	table, err := os.ReadFile(filepath.Join(root, "cases.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	idsByDirectory := map[string][]string{}
	for line := range strings.Lines(string(table)) {
		directory, id, _ := strings.Cut(strings.TrimSpace(line), "\t")
		idsByDirectory[directory] = append(idsByDirectory[directory], id)
	}
	suites, caseCount := map[string]kitSuite{}, 0
	for directory, ids := range idsByDirectory {
		paths, err := filepath.Glob(filepath.Join(root, directory, "*-test-*.xml"))
		if err != nil || len(paths) != 1 {
			t.Fatalf("%s has the test files %q (%v), expected one", directory, paths, err)
		}
		suite := decodeXMLFile[kitSuite](t, paths[0])
		suite.Cases = slices.DeleteFunc(suite.Cases, func(c kitCase) bool { return !slices.Contains(ids, c.ID) || len(c.Results) == 0 })
		suites[directory] = suite
		caseCount += len(suite.Cases)
	}
	if caseCount != kitCaseCount {
		t.Fatalf("found %d of the cases in cases.tsv, expected %d", caseCount, kitCaseCount)
	}
	return suites
}

func TestDMNKit(t *testing.T) {
	root := getDMNDirectory(t, "kit")
	suites := readKitSuites(t, root)
	for _, directory := range slices.Sorted(maps.Keys(suites)) {
		t.Run(directory, func(t *testing.T) {
			modelPath := filepath.Join(root, directory, strings.TrimSpace(suites[directory].ModelName))
			basePath := filepath.Join(t.TempDir(), "model.toml")
			exitCode, stdout, stderr := runInProcess(t, "import", modelPath, "-o", basePath)
			for _, c := range suites[directory].Cases {
				t.Run(c.ID, func(t *testing.T) {
					if exitCode != exitSuccess {
						t.Fatalf("idss import %s exited with %d, expected 0:\n%s%s", modelPath, exitCode, stdout, stderr)
					}
					checkKitCase(t, basePath, c)
				})
			}
		})
	}
}

// checkKitCase runs the base at basePath on the inputs of c, once for each expected result.
func checkKitCase(t *testing.T, basePath string, c kitCase) {
	answers := map[string]any{}
	for _, input := range c.Inputs {
		answers[input.Name] = input.toJSON(t)
	}
	answersJSON, answersPath := encodeKitValue(t, answers), filepath.Join(t.TempDir(), "answers.json")
	if err := os.WriteFile(answersPath, answersJSON, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, result := range c.Results {
		expected := result.Expected.toJSON(t)
		_, stdout, stderr := runInProcess(t, "run", basePath, "--answers", answersPath, "--goal", result.Name, "--json")
		var output struct{ Goals map[string]any }
		err := json.Unmarshal([]byte(stdout), &output)
		goals := slices.Collect(maps.Values(output.Goals))
		if err != nil || len(goals) != 1 || !matchesKitValue(expected, goals[0]) {
			t.Errorf("idss run --goal %q with the answers %s printed\n%s%sexpected the goal to be %s", result.Name, answersJSON, stdout, stderr, encodeKitValue(t, expected))
		}
	}
}

func encodeKitValue(t *testing.T, v any) []byte {
	encoded, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestDMNModelsFromOtherTools(t *testing.T) {
	root, modelCount := getDMNDirectory(t, "others"), 0
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if hasExtension(path, ".dmn") || hasExtension(path, ".xml") {
			modelCount++
			t.Run(path, func(t *testing.T) { checkDMNImport(t, filepath.Join(root, path)) })
		}
		return err
	})
	if err != nil || modelCount == 0 {
		t.Fatalf("%s has %d models (%v), expected at least one", root, modelCount, err)
	}
}

// checkDMNImport requires that importing modelPath yields a base that loads, or fails with the name
// of a skipped element.
func checkDMNImport(t *testing.T, modelPath string) {
	outputDirectory := t.TempDir()
	exitCode, stdout, stderr := runInProcess(t, "import", modelPath, "-o", filepath.Join(outputDirectory, "model.toml"), "--json")
	if exitCode != exitSuccess {
		if exitCode != exitFailure || !namesSkippedElement(t, modelPath, stdout+stderr) {
			t.Fatalf("idss import %s exited with %d and printed\n%s%sexpected 0, or 1 and the name of a skipped element", modelPath, exitCode, stdout, stderr)
		}
		return
	}
	if !json.Valid([]byte(stdout)) {
		t.Errorf("idss import %s --json printed %q, expected JSON", modelPath, stdout)
	}
	if _, err := load.Load(kb.SourceRoot{FS: os.DirFS(outputDirectory), MainFile: "model.toml"}); err != nil {
		t.Errorf("loading the import of %s failed, expected no error:\n%v", modelPath, err)
	}
}

// namesSkippedElement reports whether output says that something was skipped, and names a top-level
// element of the model at modelPath.
func namesSkippedElement(t *testing.T, modelPath, output string) bool {
	type element struct {
		Name string `xml:"name,attr"`
	}
	type definitions struct {
		Elements []element `xml:",any"`
	}
	output = strings.ReplaceAll(output, modelPath, "")
	isNamed := func(e element) bool { return e.Name != "" && strings.Contains(output, e.Name) }
	return strings.Contains(strings.ToLower(output), "skip") && slices.ContainsFunc(decodeXMLFile[definitions](t, modelPath).Elements, isNamed)
}
