package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

func init() { topics["ask"] = benchmarkAsk }

// An interpretation is the JSON output of idss ask.
type interpretation struct {
	Base, Goal string
	Answers    map[string]any
}

// benchmarkAsk scores the held-out sentences. It prints only counts, so that the sentences stay held
// out.
func benchmarkAsk(h *harness) {
	h.getBinary()
	originalDirectory := must(os.Getwd())
	check(os.Chdir("../consult/nlu/testdata")) // holds bases that the sentences refer to
	defer func() { check(os.Chdir(originalDirectory)) }()
	scoreSentences(h, "held-out.txt")
}

func scoreSentences(h *harness, file string) {
	var correctCount, correctBaseCount, correctGoalCount, expectedAnswerCount, foundAnswerCount, wrongAnswerCount float64
	var durations []float64
	for line := range strings.Lines(string(must(os.ReadFile(file)))) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		sentence, base, goal, answers := parseLabeledLine(line)
		result := runCommand(h.getBinary(), "ask", "--json", sentence)
		var actual interpretation
		check(json.Unmarshal([]byte(result.stdout), &actual))
		durations = append(durations, 1000*result.seconds)
		expectedAnswerCount += float64(len(answers))
		matchCount := 0
		for name, v := range actual.Answers {
			asBoolean := map[string]string{"1": "true", "0": "false"}[formatAsLabel(v)] // a probability of 1 or 0
			if actual.Base == base && (slices.Contains(answers, name+"="+formatAsLabel(v)) || slices.Contains(answers, name+"="+asBoolean)) {
				matchCount++
			}
		}
		foundAnswerCount += float64(matchCount)
		wrongAnswerCount += float64(len(actual.Answers) - matchCount)
		if actual.Base != base {
			continue
		}
		correctBaseCount++
		if actual.Goal != goal {
			continue
		}
		correctGoalCount++
		if matchCount == len(answers) && matchCount == len(actual.Answers) {
			correctCount++
		}
	}
	sentenceCount := float64(len(durations))
	slices.Sort(durations)
	h.reportTarget(fmt.Sprintf("%s: %.0f sentences, fully read", file, sentenceCount), percentCorrect, 100*correctCount/sentenceCount, 90)
	fmt.Fprintf(h.out, "    correct base\t%.0f\t\t\t\n    correct base and goal\t%.0f\t\t\t\n", correctBaseCount, correctGoalCount)
	fmt.Fprintf(h.out, "    answers found, of %.0f\t%.0f\t\t\t\n    wrong assignments, target 0\t%.0f\t\t\t\n", expectedAnswerCount, foundAnswerCount, wrongAnswerCount)
	h.reportTarget("idss ask --json, median", millis, durations[len(durations)/2], 100)
	h.reportTarget("  95th percentile", millis, durations[len(durations)*19/20], 100)
}

// parseLabeledLine parses a line of a held-out file. An empty goal means the base's first goal.
func parseLabeledLine(line string) (sentence, base, goal string, answers []string) {
	cells := strings.Split(line, "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	base = strings.TrimPrefix(cells[1], "-")
	goal = cells[2]
	if base != "" && goal == "" {
		goal = loadBase(base).Base.Goals[0].Name
	}
	if cells[3] != "" {
		answers = strings.Split(cells[3], "; ")
	}
	return cells[0], base, goal, answers
}

// formatAsLabel formats answer in the syntax of the held-out files. A map of certainty factors becomes
// the value that is certain.
func formatAsLabel(answer any) string {
	switch v := answer.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []any:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(v), "[]"), " ", ",")
	case map[string]any:
		for name, factor := range v {
			if factor == 1.0 {
				return name
			}
			if factor == -1.0 && name == "true" {
				return "false"
			}
		}
	}
	return fmt.Sprint(answer)
}
