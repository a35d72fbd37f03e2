package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/randbase"
	"idss/kb/value"
	"idss/knowledge"
)

// TestRandomCommands runs each bundled base with a subset of one test's answers and a random
// target. Every command must end before its timeout, with no internal error.
func TestRandomCommands(t *testing.T) {
	library := session.Library{Bundled: knowledge.Files}
	names := library.Names()
	for seed := range randbase.GetSeedCount(len(names)) {
		name, round := names[seed%len(names)], seed/len(names)
		t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
			t.Parallel()
			program, err := library.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			answers := generateAnswers(t, random, program.Base, seed%len(names)+round)
			runIDSS := newCommandRunner(t, t.TempDir(), value.LangCodes[random.IntN(2)])
			runArgs := []string{"run", name, "--answers", "-", "--explain", "--forward", "--why-not", generateTarget(random, program.Base), "--want", generateTarget(random, program.Base)}
			if random.IntN(2) == 0 {
				runArgs = append(runArgs, "--json")
			}
			runIDSS(answers, runArgs...)
			if round < 2 {
				runIDSS(strings.Repeat("?\n", 500), "consult", name, "--plain", "--name", "one")
				runIDSS("", "cases", "report", "one", "-o", "one.html")
			}
		})
	}
}

// generateAnswers returns the answers of a random test of base as JSON. Depending on variant
// modulo 4, it keeps all, omits half, replaces half with "don't know", or omits all.
func generateAnswers(t *testing.T, random *rand.Rand, base *kb.Base, variant int) string {
	answers := slices.Clone(base.Tests[random.IntN(len(base.Tests))].Given.Items())
	for i := range answers {
		if variant%4 == 3 || variant%4 == 1 && random.IntN(2) == 0 {
			answers[i] = value.Value{}
		} else if variant%4 == 2 && random.IntN(2) == 0 && base.Root.Facts[i].IsQuestion() {
			answers[i] = value.DontKnow
		}
	}
	text, err := json.Marshal(author.BuildAnswersJSON(base.Root, answers))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// generateTarget returns a random argument for --why-not or --want.
func generateTarget(random *rand.Rand, base *kb.Base) string {
	facts := slices.DeleteFunc(slices.Concat(base.Goals, base.Root.Facts), func(fact *kb.Fact) bool {
		return fact.IsHidden || !slices.Contains([]value.Kind{value.Number, value.Choice, value.Boolean}, fact.Type.Kind) && !fact.HasCertaintyFactors()
	})
	if len(facts) == 0 {
		return base.Goals[0].Name + "=1"
	}
	fact := facts[random.IntN(1+random.IntN(len(facts)))]
	if fact.Type.Kind == value.Number && fact.HypothesisType == nil {
		return fact.Name + []string{"<", ">=", "="}[random.IntN(3)] + []string{"0", "0.5", "1", "40", "1e6"}[random.IntN(5)]
	}
	valueType := fact.Type
	if fact.HypothesisType != nil {
		valueType = *fact.HypothesisType
	}
	options := slices.Collect(valueType.Domain().Intervals.Values())
	return fact.Name + "=" + valueType.Format(options[random.IntN(len(options))])
}

var internalErrorPattern = regexp.MustCompile(`internal error|runtime error|goroutine \d|%!`)

// newCommandRunner returns a function that runs idss in directory, which is also its IDSS_HOME.
func newCommandRunner(t *testing.T, directory, lang string) func(stdin string, args ...string) {
	return func(stdin string, args ...string) {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		var stdout, stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, "idss", append(args, "--lang", lang)...)
		cmd.Dir = directory
		cmd.Env = append(os.Environ(), "IDSS_HOME="+directory)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
		code, err := getExitCode(cmd.Run())
		if !slices.Contains([]int{exitSuccess, exitFailure, exitUndecided}, code) || err != nil || internalErrorPattern.MatchString(stdout.String()+stderr.String()) {
			t.Errorf("%q with stdin %.500q exited with %d (%v), expected 0, 1 or 3 and no internal error:\n%.1000s", cmd.Args, stdin, code, err, &stderr)
		} else if slices.Contains(args, "--json") && code != exitFailure && !json.Valid(stdout.Bytes()) {
			t.Errorf("%q with stdin %.500q printed %.1000q, expected JSON", cmd.Args, stdin, &stdout)
		}
	}
}
