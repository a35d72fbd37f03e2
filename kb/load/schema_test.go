package load

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"idss/kb"
	"idss/kb/jobspec"
	"idss/kb/method"
	"idss/kb/method/model"
	"idss/kb/method/search"
)

const schemaFile = "../../docs/idss.schema.json"

// schema is the subset of JSON Schema that lists keys and choices.
type schema struct {
	Description             string
	Properties, Definitions map[string]schema
	Enum, Examples          []string
	AllOf                   []schema
	Then, PropertyNames     *schema
}

func readSchema(t *testing.T) (s schema) {
	t.Helper()
	text, err := os.ReadFile(schemaFile)
	if err == nil {
		err = json.Unmarshal(text, &s)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func assertSameSet(t *testing.T, description string, actual, expected []string) {
	t.Helper()
	actual = slices.Sorted(slices.Values(actual))
	expected = slices.Compact(slices.Sorted(slices.Values(expected)))
	if !slices.Equal(actual, expected) {
		t.Errorf("%s in %s = %v, expected %v as in the loader", description, schemaFile, actual, expected)
	}
}

func TestSchemaMatchesLoaderKeys(t *testing.T) {
	document := readSchema(t)
	kinds := document.Definitions
	kinds["base"] = document
	settings := func(kind string, all []method.Setting) (names []string) {
		for _, s := range all {
			assertSameSet(t, kind+"."+s.Name, kinds[kind].Properties[s.Name].Enum, s.Choices)
			names = append(names, s.Name)
		}
		return names
	}
	var allModelKeys []string
	for i, m := range model.ListMethods() {
		config, _ := model.NewConfig(m)
		methodKeys := slices.Concat(modelKeys, settings("model", config.Settings()))
		assertSameSet(t, "the keys of "+string(m), kinds["model"].AllOf[i].Then.PropertyNames.Enum, methodKeys)
		allModelKeys = append(allModelKeys, methodKeys...)
	}
	optimizerConfig := jobspec.NewOptimizationConfig()
	searchConfig := search.DefaultConfig()
	for kind, keys := range map[string][]string{
		"base": topLevelKeys, "fact": factKeys, "rule": ruleKeys, "table": tableKeys, "scene": questionGroupKeys, "chart": chartKeys,
		"frame": frameKeys, "function": functionKeys, "relation": relationKeys, "column": columnKeys, "source": dataSourceKeys,
		"move": moveKeys, "test": testKeys, "model": allModelKeys,
		"optimisation": slices.Concat(problemKeys, optimizationKeys, settings("optimisation", optimizerConfig.Settings())),
		"search":       slices.Concat(problemKeys, searchKeys, settings("search", searchConfig.Settings())),
	} {
		assertSameSet(t, "the keys of a "+kind, slices.Collect(maps.Keys(kinds[kind].Properties)), keys)
		for key, s := range kinds[kind].Properties {
			if s.Description == "" {
				t.Errorf("%s.%s has no description", kind, key)
			}
		}
	}
	assertSameSet(t, "combine", kinds["fact"].Properties["combine"].Enum, kb.HitPolicyNames)
	assertSameSet(t, "a fact's type", kinds["fact"].Properties["type"].Examples, typeNames)
	assertSameSet(t, "a column's type", kinds["column"].Properties["type"].Enum, columnTypes)
	assertSameSet(t, "a chart's kind", kinds["chart"].Properties["kind"].Enum, chartKinds)
	assertSameSet(t, "a model's method", kinds["model"].Properties["method"].Enum, model.ListMethodNames())
}

func TestSchemaValidatesBases(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text []byte) error {
		var tree any
		if err := toml.Unmarshal(text, &tree); err != nil {
			t.Fatal(err)
		}
		text, _ = json.Marshal(tree) // converts dates to strings
		tree, _ = jsonschema.UnmarshalJSON(bytes.NewReader(text))
		return compiled.Validate(tree)
	}
	for _, pattern := range []string{"../../knowledge/*.toml", "testdata/bases/*.toml"} {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, file := range files {
			text, _ := os.ReadFile(file)
			if err := validate(text); err != nil {
				t.Errorf("Validate(%s) = %v, expected no error", file, err)
			}
		}
	}
	for text, invalidKey := range map[string]string{
		`facts.a.lable = "A"`:             "lable",
		`frames.f.facts.a.label.fr = "A"`: "fr",
		`rules.r.if = "a"`:                "then",
		`facts.a.combine = "last"`:        "combine",
		`models.m = { from = "a.csv", inputs = ["a"], hidden = [4] }`: "hidden",
		`problems.p = { vary = ["a"], selection = "lottery" }`:        "selection",
	} {
		if err := validate([]byte(text)); err == nil || !strings.Contains(err.Error(), invalidKey) {
			t.Errorf("Validate(%s) = %v, expected an error about %q", text, err, invalidKey)
		}
	}
}
