// Package highs has the program HiGHS solve a linear or mixed-integer program. It returns the answer as
// a hint, for package linear to verify.
package highs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"idss/kb/catalog"
	"idss/kb/exchange/mps"
	"idss/kb/method/linear"
	"idss/kb/syntax"
)

// The files in the temporary directory in which HiGHS runs.
const (
	modelFile    = "model.mps"
	optionsFile  = "options.txt"
	solutionFile = "solution.txt"
	basisFile    = "basis.txt"
)

// options asks for a proof with no gap, and for the same result on any number of cores.
const options = "mip_rel_gap = 0\nmip_abs_gap = 0\nmip_feasibility_tolerance = 1e-9\nthreads = 1\nwrite_solution_style = 0\n"

// pollInterval is the time between calls of a linear.HintSource's keepWaiting.
const pollInterval = 50 * time.Millisecond

// NewHintSource returns a source that runs HiGHS on program, with at most maxNodeCount nodes unless that
// is 0. It returns an error if HiGHS is not on the PATH.
func NewHintSource(program *linear.Program, maxNodeCount int64) (linear.HintSource, error) {
	path, err := exec.LookPath("highs")
	if err != nil {
		return nil, catalog.NewError(catalog.HighsMissing)
	}
	return func(keepWaiting func() bool) (*linear.Hint, error) {
		if len(program.Columns) == 0 || slices.ContainsFunc(program.Rows, func(row linear.Row) bool { return row.IsEmpty() }) {
			return nil, nil // MPS cannot express it, and it needs no search
		}
		directory, err := os.MkdirTemp("", "idss-highs-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(directory)
		if err := writeInputs(directory, program, maxNodeCount); err != nil {
			return nil, err
		}
		log, err := runSolver(path, directory, keepWaiting)
		if err != nil {
			return nil, err
		}
		return readHint(directory, log, program)
	}, nil
}

func writeInputs(directory string, program *linear.Program, maxNodeCount int64) error {
	model := &mps.Model{Program: *program, Name: "idss"}
	model.AssignGenericNames()
	content, _ := mps.Format(model, mps.Free)
	settings := options
	if maxNodeCount > 0 {
		settings += fmt.Sprintf("mip_max_nodes = %d\n", min(maxNodeCount, math.MaxInt32))
	}
	return errors.Join(os.WriteFile(filepath.Join(directory, modelFile), content, 0o600), os.WriteFile(filepath.Join(directory, optionsFile), []byte(settings), 0o600))
}

// runSolver runs the program at path in directory, and returns its log. It kills the program if
// keepWaiting returns false.
func runSolver(path, directory string, keepWaiting func() bool) (log string, err error) {
	var output bytes.Buffer
	command := exec.Command(path, "--model_file", modelFile, "--options_file", optionsFile, "--solution_file", solutionFile, "--write_basis_file", basisFile)
	command.Dir, command.Stdout, command.Stderr = directory, &output, &output
	command.WaitDelay = time.Second
	if err := command.Start(); err != nil {
		return "", err
	}
	var waitErr error
	exited := make(chan struct{})
	go func() {
		waitErr = command.Wait()
		close(exited)
	}()
	for {
		select {
		case <-exited:
			// A warning, such as for a limit that was reached, also gives an exit code other than 0.
			if _, statErr := os.Stat(filepath.Join(directory, solutionFile)); statErr != nil {
				return "", catalog.NewError(catalog.HighsFailed.Fill(fmt.Sprint(cmp.Or(waitErr, statErr)), getLastLine(output.String())))
			}
			return output.String(), nil
		case <-time.After(pollInterval):
			if !keepWaiting() {
				_ = command.Process.Kill() // it may have just exited
				<-exited
				return "", context.Canceled
			}
		}
	}
}

func getLastLine(log string) string {
	const maxLength = 200
	log = strings.TrimSpace(log)
	return syntax.Truncate(log[strings.LastIndexByte(log, '\n')+1:], maxLength)
}
