package exchange_test

import (
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"idss/consult/exchange"
	"idss/consult/session"
	"idss/kb/exchange/dmn"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/syntax"
)

// writeModel writes a model that has elements to name in directory, and returns its path.
func writeModel(t *testing.T, directory, name, elements string) string {
	t.Helper()
	path := filepath.Join(directory, name)
	text := `<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" name="test" namespace="urn:` + name + `">` + "\n" + elements + "\n</definitions>"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func importModel(t *testing.T, elements string) *dmn.Translation {
	t.Helper()
	translation, err := exchange.ImportDMN(writeModel(t, t.TempDir(), "model.dmn", elements))
	if err != nil {
		t.Fatalf("ImportDMN(%s) = %v", elements, err)
	}
	return translation
}

func formatLiteral(expression string) string {
	return "<literalExpression><text>" + html.EscapeString(expression) + "</text></literalExpression>"
}

func formatDecision(name, logic string) string {
	return `<decision id="` + name + `" name="` + name + `">` + logic + "</decision>"
}

// checkResult fails the test unless the goal "result" of translation has the JSON value expected.
func checkResult(t *testing.T, translation *dmn.Translation, answers, expected string) {
	t.Helper()
	if translation.Content == nil {
		t.Fatalf("skipped %v, expected %s", translation.Skipped, expected)
	}
	base := randbase.MustLoad(t, string(translation.Content))
	sess := session.New(infer.Compile(base), session.Unattended)
	table, _ := syntax.ParseJSON(&syntax.File{Text: answers})
	if err := sess.MergeAnswers(table); err != nil {
		t.Fatalf("MergeAnswers(%s) = %v\n%s", answers, err, translation.Content)
	}
	goal := sess.Eval.Root.Ref(base.Root.LookupFact("result"))
	actual, _ := json.Marshal(session.ValueToJSON(sess.Eval, &goal.Fact.FormatSpec, goal.Verdict().Value))
	var decoded [2]any
	for i, text := range []string{string(actual), expected} {
		if err := json.Unmarshal([]byte(text), &decoded[i]); err != nil {
			t.Fatalf("%s is not JSON: %v", text, err)
		}
	}
	if !reflect.DeepEqual(decoded[0], decoded[1]) {
		_, logic, _ := strings.Cut(string(translation.Content), "[facts.result]")
		t.Errorf("the result for %s is %s, expected %s%s", answers, actual, expected, logic)
	}
}

const typedInputs = `
<itemDefinition name="person"><itemComponent name="name"><typeRef>string</typeRef></itemComponent><itemComponent name="age"><typeRef>number</typeRef></itemComponent></itemDefinition>
<itemDefinition name="people" isCollection="true"><typeRef>person</typeRef></itemDefinition>
<itemDefinition name="numbers" isCollection="true"><typeRef>number</typeRef></itemDefinition>
<itemDefinition name="letter"><typeRef>string</typeRef><allowedValues><text>"A", "B", "C"</text></allowedValues></itemDefinition>
<inputData name="n"><variable typeRef="number"/></inputData><inputData name="s"><variable typeRef="string"/></inputData>
<inputData name="d"><variable typeRef="date"/></inputData><inputData name="ns"><variable typeRef="numbers"/></inputData>
<inputData name="p"><variable typeRef="person"/></inputData><inputData name="ps"><variable typeRef="people"/></inputData>
<inputData name="grade"><variable typeRef="letter"/></inputData>`

const typedAnswers = `{"n": 5, "s": "foobar", "d": "2024-02-29", "ns": [3, 1, 2], "grade": "B", "p": {"name": "Ann", "age": 30},
"ps": [{"name": "Ann", "age": 30}, {"name": "Bo", "age": 20}]}`

func TestFEELExpressions(t *testing.T) {
	text, err := os.ReadFile("testdata/feel.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		expression, expected, isCase := strings.Cut(strings.TrimSpace(line), " => ")
		if !isCase {
			continue
		}
		t.Run(expression, func(t *testing.T) {
			translation := importModel(t, typedInputs+formatDecision("result", formatLiteral(expression)))
			reason, isSkipped := strings.CutPrefix(expected, "skipped ")
			if !isSkipped {
				checkResult(t, translation, typedAnswers, expected)
			} else if len(translation.Skipped) != 1 || !strings.Contains(translation.Skipped[0].Reason.English(), reason) {
				t.Errorf("skipped %v, expected one reason with %q", translation.Skipped, reason)
			}
		})
	}
}

// formatTable returns a decision table. Each of rules holds its entries, separated by ";".
func formatTable(attributes, input, outputs string, rules []string) string {
	table := "<decisionTable " + attributes + "><input><inputExpression><text>" + input + "</text></inputExpression></input>" + outputs
	for _, rule := range rules {
		table += "<rule>"
		tag := "inputEntry"
		for entry := range strings.SplitSeq(rule, ";") {
			table += "<" + tag + "><text>" + html.EscapeString(entry) + "</text></" + tag + ">"
			tag = "outputEntry"
		}
		table += "</rule>"
	}
	return table + "</decisionTable>"
}

// TestDecisionTables checks each table as a decision, and again inside a loop, where it is a formula.
func TestDecisionTables(t *testing.T) {
	const (
		single      = "<output/>"
		withDefault = "<output><defaultOutputEntry><text>7</text></defaultOutputEntry></output>"
		ranked      = `<output><outputValues><text>"high", "low"</text></outputValues></output>`
		double      = `<output name="a"/><output name="b"/>`
	)
	overlapping, unmatched := []string{"> 1;10", "> 2;30", "> 3;10", "> 9;99"}, []string{"> 9;1"}
	sum, count := `hitPolicy="COLLECT" aggregation="SUM"`, `hitPolicy="COLLECT" aggregation="COUNT"`
	for name, test := range map[string]struct {
		attributes, input, outputs string
		rules                      []string
		expected                   string
	}{
		"first":                  {`hitPolicy="FIRST"`, "n", single, overlapping, "10"},
		"unique conflict":        {"", "n", single, overlapping, "null"},
		"any":                    {`hitPolicy="ANY"`, "n", single, []string{"> 1;10", "> 2;10"}, "10"},
		"rule order":             {`hitPolicy="RULE ORDER"`, "n", single, overlapping, "[10, 30, 10]"},
		"sum":                    {sum, "n", single, overlapping, "50"},
		"min":                    {`hitPolicy="COLLECT" aggregation="MIN"`, "n", single, overlapping, "10"},
		"max":                    {`hitPolicy="COLLECT" aggregation="MAX"`, "n", single, overlapping, "30"},
		"count":                  {count, "n", single, overlapping, "3"},
		"priority":               {`hitPolicy="PRIORITY"`, "n", ranked, []string{`-;"low"`, `> 1;"high"`}, `"high"`},
		"output order":           {`hitPolicy="OUTPUT ORDER"`, "n", ranked, []string{`-;"low"`, `> 1;"high"`}, `["high", "low"]`},
		"no match":               {"", "n", single, unmatched, "null"},
		"no match in a sum":      {sum, "n", single, unmatched, "null"},
		"no match in a count":    {count, "n", single, unmatched, "0"},
		"no match in a list":     {`hitPolicy="COLLECT"`, "n", single, unmatched, "[]"},
		"default":                {"", "n", withDefault, unmatched, "7"},
		"default of a sum":       {sum, "n", withDefault, unmatched, "7"},
		"empty output":           {`hitPolicy="FIRST"`, "n", single, []string{"> 1;", "-;2"}, "null"},
		"one empty output":       {`hitPolicy="FIRST"`, "n", double, []string{`> 1;;"x"`, `-;2;"y"`}, `{"a": null, "b": "x"}`},
		"no match, two outputs":  {"", "n", double, []string{`> 9;1;"x"`}, "null"},
		"conflict in one output": {"", "n", double, []string{`> 1;1;"x"`, `> 2;1;"y"`}, "null"},
		"collected contexts":     {`hitPolicy="COLLECT"`, "n", double, []string{`> 1;1;"x"`, `-;n;`}, `[{"a": 1, "b": "x"}, {"a": 5, "b": null}]`},
		"list output":            {"", "n", single, []string{"> 1;[1, 2]", "<= 1;[]"}, "[1, 2]"},
		"cell syntax":            {count, "n", single, []string{"not(1, [2..4]);1", "]4..5];1", "< 1, > 4;1", "< 9, > 1;1", "? * 2 = 10;1", "[p.age - 30..n];1", "ns;1", "n;1", "5.0;1", "-5;1", "[9..1];1"}, "8"},
		"null input":             {count, "ns[9]", single, []string{"-;1", "< 1;1", "not(< 1);1", "not(1);1", "null;1", "not(null);1"}, "3"},
		"text cells":             {count, "s", single, []string{`"foobar";1`, `"FOOBAR";1`, `"a, b", "foobar";1`, `not("x..z");1`, `"it's";1`, `"foobar ";1`, `starts with(?, "foo");1`, `"-";1`, `"";1`}, "4"},
		"choice cells":           {count, "grade", single, []string{`"B";1`, `"b";1`, `"B", "Z";1`, `not("A");1`, `< "C";1`}, "4"},
		"date cells":             {count, "d", single, []string{`>= date("2024-02-29");1`, `[date("2024-01-01")..date("2024-02-29"));1`}, "1"},
		"texts as written":       {`hitPolicy="COLLECT"`, "n", single, []string{`-;"=1"`, `-;" a|b "`, `-;"-"`, `-;"?"`, `-;"007"`, `-;"（Ａ）"`, `-;"a\\b"`, `-;"{x}"`, `-;""`, `-;"a  b"`, `-;"n/a"`}, `["=1", " a|b ", "-", "?", "007", "（Ａ）", "a\\b", "{x}", "", "a  b", "n/a"]`},
	} {
		t.Run(name, func(t *testing.T) {
			table := formatTable(test.attributes, test.input, test.outputs, test.rules)
			checkResult(t, importModel(t, typedInputs+formatDecision("result", table)), typedAnswers, test.expected)
			loop := `<for iteratorVariable="i"><in>` + formatLiteral("[1]") + "</in><return>" + table + "</return></for>"
			checkResult(t, importModel(t, typedInputs+formatDecision("result", loop)), typedAnswers, "["+test.expected+"]")
		})
	}
}

func TestUndeclaredInputsAreInferred(t *testing.T) {
	logic := formatLiteral(`if applicant.age >= 18 and member then "Dear " + applicant.full name else string(count(ids[item > 1]))`)
	translation := importModel(t, formatDecision("result", logic))
	checkResult(t, translation, `{"applicant": {"age": 20, "full name": "Ann"}, "member": true}`, `"Dear Ann"`)
	checkResult(t, translation, `{"member": false, "ids": [1, 2, 3]}`, `"2"`)
}

func TestUnknownAnswerIsNullWhereTested(t *testing.T) {
	translation := importModel(t, typedInputs+formatDecision("result", formatLiteral("if n = null then -1 else n")))
	checkResult(t, translation, `{"n": null}`, "-1")
	checkResult(t, translation, `{"n": 2}`, "2")
	annual := formatDecision("annual", formatLiteral("n * 12"))
	for logic, expected := range map[string]string{
		formatLiteral("annual = null"):                                           "true",
		formatLiteral("count([n, 1][item != null])"):                             "1",
		formatLiteral("[ps[1].age = null, list contains(ps.age, null)]"):         "[true, true]",
		formatLiteral("get or else(n, 7)"):                                       "7",
		formatTable("", "n", "<output/>", []string{"< 5;1", ">= 5;2", "null;3"}): "3",
	} {
		checkResult(t, importModel(t, typedInputs+annual+formatDecision("result", logic)), `{"n": null, "ps": [{"age": null}]}`, expected)
	}
}

func TestPriorityComesFromDecisionType(t *testing.T) {
	table := formatTable(`hitPolicy="PRIORITY"`, "n", "<output/>", []string{`-;"C"`, `-;"A"`})
	checkResult(t, importModel(t, typedInputs+formatDecision("result", `<variable typeRef="letter"/>`+table)), typedAnswers, `"A"`)
}

func TestLoopVariableHidesNoImportedDecision(t *testing.T) {
	directory := t.TempDir()
	writeModel(t, directory, "library.dmn", formatDecision("rate", formatLiteral("100")))
	logic := formatDecision("result", formatLiteral("for rate in [1, 2] return rate + lib.rate"))
	translation, err := exchange.ImportDMN(writeModel(t, directory, "model.dmn", `<import name="lib" namespace="urn:library.dmn"/>`+logic))
	if err != nil {
		t.Fatal(err)
	}
	checkResult(t, translation, "{}", "[101, 102]")
}

func TestDependentsOfSkippedDecisionAreSkipped(t *testing.T) {
	translation := importModel(t, formatDecision("clock", formatLiteral("now()"))+formatDecision("late", formatLiteral("clock = null"))+
		formatDecision("egg", formatLiteral("hen"))+formatDecision("hen", formatLiteral("egg"))+formatDecision("result", formatLiteral("1")))
	var names []string
	for _, item := range translation.Skipped {
		names = append(names, item.Name)
	}
	if actual, expected := strings.Join(names, " "), "clock late egg hen"; actual != expected {
		t.Errorf("skipped %q, expected %q", actual, expected)
	}
	checkResult(t, translation, "{}", "1")
}

func TestImportsOutsideDirectoryAreRejected(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "models")
	if err := os.Mkdir(inner, 0o700); err != nil {
		t.Fatal(err)
	}
	library := formatDecision("limit", formatLiteral("42"))
	libraryPath := writeModel(t, outer, "library.dmn", library)
	if err := os.Symlink(libraryPath, filepath.Join(inner, "link.dmn")); err != nil {
		t.Skip(err)
	}
	var path string
	for _, location := range []string{"../library.dmn", libraryPath, "link.dmn"} {
		path = writeModel(t, inner, "model.dmn", `<import name="lib" namespace="urn:library.dmn" locationURI="`+location+`"/>`+formatDecision("result", formatLiteral("lib.limit")))
		if _, err := exchange.ImportDMN(path); err == nil || !strings.Contains(err.Error(), "no .dmn file in the model's directory") {
			t.Errorf("importing %s gives %v, expected that it is not found", location, err)
		}
	}
	writeModel(t, inner, "library.dmn", library)
	translation, err := exchange.ImportDMN(path)
	if err != nil {
		t.Fatal(err)
	}
	checkResult(t, translation, "{}", "42")
}

func TestInvalidModelsNameThePosition(t *testing.T) {
	for elements, expected := range map[string]string{
		"<decision name='a'>\n<variable></decision>":                                                            `model.dmn:3: decision "a", variable: the XML is malformed`,
		formatDecision("a", "<informationRequirement>\n<requiredInput href='#gone'/></informationRequirement>"): `model.dmn:3: decision "a", requiredInput: "#gone" refers to no element`,
		formatDecision("a", formatLiteral("1 +\n* 2")):                                                          `model.dmn:3: decision "a", literalExpression: FEEL syntax error: expected a value, but found "* 2"`,
		formatDecision("a", formatTable("", "n", "<output/>", []string{"[1..;2"})):                              `model.dmn:2: decision "a", inputEntry: FEEL syntax error`,
		formatDecision("a", formatTable("", "n", "<output/>", []string{"1"})):                                   `rule: it has 0 entries, where 1 are expected`,
		formatDecision("a", formatLiteral(strings.Repeat("(", 100_000)+"1"+strings.Repeat(")", 100_000))):       "nested more than",
	} {
		_, err := exchange.ImportDMN(writeModel(t, t.TempDir(), "model.dmn", elements))
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("ImportDMN(%.100s) = %v, expected %s", elements, err, expected)
		}
	}
}

// FuzzImportedExpression checks that any expression is rejected, skipped or translated to a base that loads.
func FuzzImportedExpression(f *testing.F) {
	text, err := os.ReadFile("testdata/feel.txt")
	if err != nil {
		f.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		expression, _, _ := strings.Cut(line, " => ")
		f.Add(expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		translation, err := exchange.ImportDMN(writeModel(t, t.TempDir(), "model.dmn", typedInputs+formatDecision("result", formatLiteral(expression))))
		if err == nil && translation.Content != nil {
			randbase.MustLoad(t, string(translation.Content))
		}
	})
}

// FuzzImportedModel checks that any XML is rejected, or translated to a base that loads.
func FuzzImportedModel(f *testing.F) {
	f.Add(typedInputs + formatDecision("result", formatTable(`hitPolicy="COLLECT" aggregation="SUM"`, "5", "<output/>", []string{"> 1;10", "[2..9);30"})))
	f.Add(formatDecision("result", `<context><contextEntry><variable name="a"/><list>`+formatLiteral("1")+`</list></contextEntry>`+
		`<contextEntry><relation><column name="b"/><row>`+formatLiteral("a")+`</row></relation></contextEntry></context>`))
	f.Add(`<businessKnowledgeModel id="twice" name="twice"><encapsulatedLogic><formalParameter name="x" typeRef="number"/>` + formatLiteral("2 * x") +
		`</encapsulatedLogic></businessKnowledgeModel>` + formatDecision("result", `<knowledgeRequirement><requiredKnowledge href="#twice"/></knowledgeRequirement>`+
		`<invocation>`+formatLiteral("twice")+`<binding><parameter name="x"/>`+formatLiteral("4")+`</binding></invocation>`))
	f.Fuzz(func(t *testing.T, elements string) {
		translation, err := exchange.ImportDMN(writeModel(t, t.TempDir(), "model.dmn", elements))
		if err == nil && translation.Content != nil {
			randbase.MustLoad(t, string(translation.Content))
		}
	})
}
