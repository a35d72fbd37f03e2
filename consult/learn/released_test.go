package learn

import (
	"encoding/csv"
	"errors"
	"math"
	"os"
	"strconv"
	"testing"

	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/infer"
)

func TestReleasedModelPredictionsAreUnchanged(t *testing.T) {
	const inputs = 4
	f, err := os.Open("testdata/released/answers.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	program := openProgram(t, "testdata/released/all.toml", "")
	for _, row := range rows[1:] {
		sess := session.New(program, session.Unattended)
		sess.RunJob = func(ref infer.Ref, _ job.Run) error { return errors.New(ref.Path() + " was trained again") }
		for i, name := range rows[0][:inputs] {
			if validationErr := sess.SetFromFlag(name, row[i]); validationErr != nil {
				t.Fatal(validationErr)
			}
		}
		if err := sess.Err(); err != nil {
			t.Fatal(err)
		}
		for i, expected := range row[inputs:] {
			goal := sess.Outcome().Goals[i]
			if actual := goal.Fact.Type.Format(goal.Verdict.Value); !isApproximatelyEqual(actual, expected) {
				t.Errorf("%s for %v = %s, expected %s", goal.Fact.Name, row[:inputs], actual, expected)
			}
		}
	}
}

// isApproximatelyEqual allows for processors that round a network's sums differently.
func isApproximatelyEqual(actual, expected string) bool {
	x, errX := strconv.ParseFloat(actual, 64)
	y, errY := strconv.ParseFloat(expected, 64)
	return actual == expected || errX == nil && errY == nil && math.Abs(x-y) <= 1e-4*math.Abs(y)
}
