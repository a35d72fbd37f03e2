package main

import (
	"fmt"
	"html"
	"log"
	"math/rand/v2"
	"os"
	"strings"
)

func init() { topics["dmn"] = benchmarkDMN }

const dmnTableRowCount, dmnBatchRowCount = 10_000, 500_000

// benchmarkDMN times the import of a large decision table, and compares idss batch on an imported
// policy with its hand-written equivalent.
func benchmarkDMN(h *harness) {
	args := []string{"import", h.writeFile("table.dmn", formatLargeDMNModel()), "-o", h.getPath("table.toml"), "--force"}
	h.reportTarget("import 10,000 rows", seconds, h.timeCommand(5, args...), 1)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(args...), 200)

	importedBase := h.getPath("imported.toml")
	runCommand(h.getBinary(), "import", h.writeFile("policy.dmn", formatDMNPolicy()), "-o", importedBase)
	input := h.writeDMNApplicants()
	importedSeconds, importedRows := h.timeDMNBatch(importedBase, input)
	handWrittenSeconds, handWrittenRows := h.timeDMNBatch(h.writeFile("hand_written.toml", handWrittenDMNPolicy), input)
	requireSameResult("the imported base", len(importedRows), dmnBatchRowCount)
	requireSameResult("the hand-written base", len(handWrittenRows), dmnBatchRowCount)
	for i, row := range importedRows {
		if row != handWrittenRows[i] {
			log.Fatalf("row %d of the imported base = %s, expected %s", i+1, row, handWrittenRows[i])
		}
	}
	h.reportComparison("batch of 500,000 rows, imported", seconds, importedSeconds, "hand-written", handWrittenSeconds, 0)
	h.reportTarget("  against hand-written", unit{"× the time", false}, importedSeconds/handWrittenSeconds, 1.5)
}

// timeDMNBatch returns the median seconds of idss batch with base on the CSV file at inputPath, and the
// output's lines after the header.
func (h *harness) timeDMNBatch(base, inputPath string) (elapsed float64, rows []string) {
	outputPath := h.getPath("decisions.csv")
	elapsed = measureMedian(7, func() float64 {
		return runCommand(h.getBinary(), "batch", base, inputPath, "--goal", "decision", "-o", removeOutput(outputPath)).seconds
	})
	return elapsed, strings.Split(strings.TrimSpace(string(must(os.ReadFile(outputPath)))), "\n")[1:]
}

// writeDMNApplicants writes a CSV file of simulated applicants, and returns its path.
func (h *harness) writeDMNApplicants() string {
	random := rand.New(rand.NewPCG(9, 10))
	var b strings.Builder
	b.WriteString("age,income,amount,months,score,employment\n")
	for range dmnBatchRowCount {
		employment := []string{"salaried", "self_employed", "none"}[random.IntN(3)]
		fmt.Fprintf(&b, "%d,%d,%d,%d,%d,%s\n", 16+random.IntN(60), 1000+random.IntN(9000), 1000+random.IntN(79_000), 12+random.IntN(60), 500+random.IntN(350), employment)
	}
	return h.writeFile("dmn_applicants.csv", b.String())
}

// handWrittenDMNPolicy is the equivalent of formatDMNPolicy.
const handWrittenDMNPolicy = `goals = ["decision"]
[facts]
age = { type = "number" }
income = { type = "number" }
amount = { type = "number" }
months = { type = "number" }
score = { type = "number" }
employment = { choices = ["salaried", "self_employed", "none"] }
interest = { type = "number" }
burden = { formula = "amount * (1 + interest * months / 12) / months / income" }
decision = { choices = ["approve", "refer", "decline"] }
[tables.interest]
then = ["interest"]
rows = """
| score      | months | interest |
| >= 750     | <= 36  | 0.045    |
| >= 750     | > 36   | 0.055    |
| [600..750) | <= 36  | 0.075    |
| [600..750) | > 36   | 0.095    |
| < 600      | -      | 0.15     |
"""
[tables.decision]
then = ["decision"]
rows = """
| age  | burden | employment          | amount  | decision |
| < 18 | -      | -                   | -       | decline  |
| -    | > 0.6  | -                   | -       | decline  |
| -    | > 0.4  | -                   | -       | refer    |
| -    | -      | self_employed, none | > 30000 | refer    |
| -    | -      | -                   | -       | approve  |
"""
`

// formatDMNPolicy returns a lending policy with two decision tables and a literal expression.
func formatDMNPolicy() string {
	const employmentType = `<itemDefinition name="tEmployment"><typeRef>string</typeRef>
<allowedValues><text>"salaried","self_employed","none"</text></allowedValues></itemDefinition>`
	interest := formatDMNTable("UNIQUE", []string{"score", "months"}, [][]string{
		{">= 750", "<= 36", "0.045"},
		{">= 750", "> 36", "0.055"},
		{"[600..750)", "<= 36", "0.075"},
		{"[600..750)", "> 36", "0.095"},
		{"< 600", "-", "0.15"},
	})
	const burden = `<literalExpression><text>amount * (1 + interest * months / 12) / months / income</text></literalExpression>`
	decision := formatDMNTable("FIRST", []string{"age", "burden", "employment", "amount"}, [][]string{
		{"< 18", "-", "-", "-", `"decline"`},
		{"-", "> 0.6", "-", "-", `"decline"`},
		{"-", "> 0.4", "-", "-", `"refer"`},
		{"-", "-", `"self_employed","none"`, "> 30000", `"refer"`},
		{"-", "-", "-", "-", `"approve"`},
	})
	return formatDMNModel(employmentType,
		formatDMNInputs("number", "age", "income", "amount", "months", "score"),
		formatDMNInputs("tEmployment", "employment"),
		formatDMNDecision("interest", "number", []string{"score", "months"}, nil, interest),
		formatDMNDecision("burden", "number", []string{"amount", "months", "income"}, []string{"interest"}, burden),
		formatDMNDecision("decision", "string", []string{"age", "employment", "amount"}, []string{"burden"}, decision))
}

// formatLargeDMNModel returns a model whose table has dmnTableRowCount disjoint rules.
func formatLargeDMNModel() string {
	random := rand.New(rand.NewPCG(1, 1))
	formatRange := func(start int) string { return fmt.Sprintf("[%d..%d)", start, start+1) }
	rules := make([][]string, dmnTableRowCount)
	for i := range rules {
		rules[i] = []string{formatRange(i / 1000), formatRange(i / 100 % 10), formatRange(i / 10 % 10), fmt.Sprintf(`"region %d"`, i%10), fmt.Sprint(random.IntN(1000))}
	}
	inputs := []string{"weight", "length", "distance", "region"}
	return formatDMNModel(formatDMNInputs("number", inputs[:3]...), formatDMNInputs("string", inputs[3]),
		formatDMNDecision("price", "number", inputs, nil, formatDMNTable("UNIQUE", inputs, rules)))
}

// formatDMNModel returns a DMN 1.3 document with the given top-level elements.
func formatDMNModel(elements ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" id="benchmark" name="Benchmark" namespace="urn:idss:benchmark">
` + strings.Join(elements, "\n") + "\n</definitions>\n"
}

// formatDMNInputs returns an inputData element of type typeRef for each of names.
func formatDMNInputs(typeRef string, names ...string) string {
	var b strings.Builder
	for _, name := range names {
		fmt.Fprintf(&b, `<inputData id="%[1]s" name="%[1]s"><variable name="%[1]s" typeRef="%[2]s"/></inputData>`+"\n", name, typeRef)
	}
	return b.String()
}

// formatDMNDecision returns a decision element that requires inputs and decisions, and whose logic is
// the element expression.
func formatDMNDecision(name, typeRef string, inputs, decisions []string, expression string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<decision id="%[1]s" name="%[1]s"><variable name="%[1]s" typeRef="%[2]s"/>`+"\n", name, typeRef)
	for _, input := range inputs {
		fmt.Fprintf(&b, `<informationRequirement><requiredInput href="#%s"/></informationRequirement>`+"\n", input)
	}
	for _, decision := range decisions {
		fmt.Fprintf(&b, `<informationRequirement><requiredDecision href="#%s"/></informationRequirement>`+"\n", decision)
	}
	return b.String() + expression + "</decision>"
}

// formatDMNTable returns a decisionTable element. Each rule has one entry for each of inputs, and then
// its output.
func formatDMNTable(hitPolicy string, inputs []string, rules [][]string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<decisionTable hitPolicy="%s">`+"\n", hitPolicy)
	for _, input := range inputs {
		fmt.Fprintf(&b, "<input><inputExpression><text>%s</text></inputExpression></input>\n", input)
	}
	b.WriteString("<output/>\n")
	for _, rule := range rules {
		b.WriteString("<rule>\n")
		for _, entry := range rule[:len(inputs)] {
			fmt.Fprintf(&b, "  <inputEntry><text>%s</text></inputEntry>\n", html.EscapeString(entry))
		}
		fmt.Fprintf(&b, "  <outputEntry><text>%s</text></outputEntry>\n</rule>\n", html.EscapeString(rule[len(inputs)]))
	}
	return b.String() + "</decisionTable>"
}
