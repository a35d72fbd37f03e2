package main

import (
	"encoding/csv"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func init() { topics["shards"] = checkShards }

// shardModel has a default, so that an empty cell differs from a missing one.
const shardModel = `
goals = ["advice", "owed_twice"]
[facts]
arrears = { ask = "Arrears level?", type = "integer", min = 0, max = 5, default = 0 }
owed = { ask = "Amount owed?", type = "number", min = 0 }
due = { ask = "Due date?", type = "date" }
owed_twice.formula = "2 * owed"
advice.formula = "if arrears >= 4 then 'stop' else if owed > 1000 and month(due) <= 6 then 'careful' else 'normal'"
`

const shardRowCount = 20_000

// recipePattern matches a fenced block that names a script, and captures its name and text.
var recipePattern = regexp.MustCompile("(?ms)^```\\w+ (score[-_]\\w+\\.\\w+)\n(.*?)^```$")

// A shardRecipe runs one of the recipes of docs/batch.md.
type shardRecipe struct {
	program     string
	outputFlags []string // make a single run write the recipe's format
	isOrdered   bool
	score       func(inputPath string, delimiter rune) (output string, err error)
}

// checkShards runs the recipes of docs/batch.md on simulated rows, and exits unless they match a single run.
func checkShards(h *harness) {
	for _, block := range recipePattern.FindAllStringSubmatch(string(must(os.ReadFile("../docs/batch.md"))), -1) {
		h.writeFile(block[1], block[2])
	}
	h.writeFile("credit.toml", shardModel)
	for _, recipe := range []shardRecipe{
		{program: "parallel", isOrdered: true, score: h.scoreWithParallel},
		{program: "spark-submit", outputFlags: []string{"--json"}, score: h.scoreWithSpark},
	} {
		if !isInstalled(recipe.program) {
			fmt.Fprintf(h.out, "  %s isn't installed\n", recipe.program)
			continue
		}
		for _, delimiter := range ",;" {
			h.compareWithSingleRun(recipe, delimiter)
		}
		for _, label := range []string{"", "Total North"} {
			h.requireRejectedTotal(recipe, label)
		}
	}
}

// compareWithSingleRun exits unless recipe gives the output of one process, which gets no notation flags.
func (h *harness) compareWithSingleRun(recipe shardRecipe, delimiter rune) {
	inputPath := h.writeShardInput(delimiter, "Total")
	args := append([]string{"batch", h.getPath("credit.toml"), inputPath, "--lang", "en"}, recipe.outputFlags...)
	expected := recipe.splitOutput(runCommand(h.getBinary(), args...).stdout)
	actual := recipe.splitOutput(must(recipe.score(inputPath, delimiter)))
	requireSameResult(recipe.program+"'s line count", len(actual), len(expected))
	for index := range expected {
		requireSameResult(recipe.program, actual[index], expected[index])
	}
	fmt.Fprintf(h.out, "  %s, %d rows delimited by %q\tmatches a single run\n", recipe.program, shardRowCount, delimiter)
}

// requireRejectedTotal exits unless recipe fails at a total with label, which a shard would score as a case.
func (h *harness) requireRejectedTotal(recipe shardRecipe, label string) {
	const expectedMessage = "This row may be a total"
	_, err := recipe.score(h.writeShardInput(';', label), ';')
	if err == nil || !strings.Contains(err.Error(), expectedMessage) {
		log.Fatalf("%s with a total labeled %q: error = %v, expected %q", recipe.program, label, err, expectedMessage)
	}
	fmt.Fprintf(h.out, "  %s, a total labeled %q\tis rejected\n", recipe.program, label)
}

// splitOutput returns the lines of output, sorted unless the recipe keeps their order. It replaces the
// note of a total that does not add up, which is the one documented difference.
func (r shardRecipe) splitOutput(output string) []string {
	output = strings.Replace(output, "Not scored: it is called a total, but doesn't add up the rows above", "Not scored, as a total", 1)
	lines := slices.Collect(strings.Lines(output))
	if !r.isOrdered {
		slices.Sort(lines)
	}
	return lines
}

// writeShardInput writes simulated rows that end in a total labeled totalLabel, and returns the file's
// path. Only the first 100 rows show that commas are decimal marks and that the day comes first.
func (h *harness) writeShardInput(delimiter rune, totalLabel string) string {
	names := []string{"Acme %d", "Bolt, Cole; Dunn %d", "Firm %d\n\nSecond, \"line\"", "恒达 %d", " 00%d "}
	levels := []string{"0", "2", "", "4", "lots", "1", "9"}
	rows := [][]string{{"customer", "arrears", "owed", "due"}}
	totalOwed := 0
	for index := range shardRowCount {
		owed, due := fmt.Sprintf("1.%03d", index%1000), fmt.Sprintf("%02d/%02d/2026", 1+index%12, 1+index%11)
		if index < 100 {
			owed += ",00"
			due = "25/04/2026"
		}
		if index%13 == 12 {
			owed = ""
		} else {
			totalOwed += 1000 + index%1000
		}
		rows = append(rows, []string{fmt.Sprintf(names[index%len(names)], index), levels[index%len(levels)], owed, due})
	}
	rows = append(rows, []string{totalLabel, "", fmt.Sprint(totalOwed), ""})
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = delimiter
	check(writer.WriteAll(rows))
	return h.writeFile("customers.csv", text.String())
}

func (h *harness) scoreWithParallel(inputPath string, _ rune) (string, error) {
	input := must(os.Open(inputPath))
	defer input.Close()
	cmd := exec.Command("bash", "score-parallel.sh", "--block", "50k")
	cmd.Stdin = input
	return h.runRecipe(cmd)
}

// scoreWithSpark runs Spark in local mode, on the loopback interface.
func (h *harness) scoreWithSpark(inputPath string, delimiter rune) (string, error) {
	outputDirectory := h.getPath("scored")
	check(os.RemoveAll(outputDirectory))
	cmd := exec.Command("spark-submit", "--master", "local[2]", "--conf", "spark.ui.enabled=false",
		"--conf", "spark.driver.host=127.0.0.1", "--conf", "spark.driver.bindAddress=127.0.0.1",
		"--files", "credit.toml,score-shard.sh", "score_spark.py", inputPath, string(delimiter), outputDirectory)
	cmd.Env = append(cmd.Environ(), "SPARK_LOCAL_IP=127.0.0.1")
	if _, err := h.runRecipe(cmd); err != nil {
		return "", err
	}
	var output strings.Builder
	for _, path := range must(filepath.Glob(filepath.Join(outputDirectory, "part-*"))) {
		output.Write(must(os.ReadFile(path)))
	}
	return output.String(), nil
}

// runRecipe runs cmd beside the scripts, with the built idss first in PATH, and returns its stdout. An
// error includes its stdout and stderr.
func (h *harness) runRecipe(cmd *exec.Cmd) (string, error) {
	var stdout, stderr strings.Builder
	cmd.Dir = h.dir
	cmd.Env = append(cmd.Environ(), "PATH="+filepath.Dir(h.getBinary())+string(os.PathListSeparator)+os.Getenv("PATH"))
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return stdout.String(), nil
}
