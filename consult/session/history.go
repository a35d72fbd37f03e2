package session

import (
	"bytes"
	"encoding/csv"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"

	"idss/kb/method"
)

// maxHistorySteps limits the entries of a History.
const maxHistorySteps = 1 << 16

// A History records a run's progress after each step. Beyond maxHistorySteps it keeps every second
// step, then every fourth, and so on. It always keeps the latest step.
type History struct {
	steps     []method.Progress
	skipCount int // the number of steps dropped after each recorded step
}

// Record appends progress, unless the run has taken no step since the previous call.
func (h *History) Record(progress method.Progress) {
	stepCount := len(h.steps)
	switch {
	case progress.Steps == 0 || stepCount > 0 && h.steps[stepCount-1].Steps == progress.Steps:
		return
	case stepCount > 1 && h.steps[stepCount-1].Steps-h.steps[stepCount-2].Steps <= h.skipCount:
		h.steps = h.steps[:stepCount-1]
	case stepCount == maxHistorySteps:
		h.steps = h.Sample(maxHistorySteps / 2)
		h.skipCount = 2*h.skipCount + 1
	}
	progress.Metrics = slices.Clone(progress.Metrics)
	h.steps = append(h.steps, progress)
}

// Clone returns a copy of h that later steps do not change.
func (h *History) Clone() *History { return &History{slices.Clone(h.steps), h.skipCount} }

// Sample returns up to maxCount steps, evenly spaced from the first to the last.
func (h *History) Sample(maxCount int) []method.Progress {
	sample := make([]method.Progress, min(maxCount, len(h.steps)))
	for i := range sample {
		sample[i] = h.steps[i*(len(h.steps)-1)/max(1, len(sample)-1)]
	}
	return sample
}

// FormatCSV returns the history with a row for each step.
func (h *History) FormatCSV() []byte {
	var content bytes.Buffer
	_ = h.writeCSV(&content) // a buffer never fails
	return content.Bytes()
}

// IsHistoryFile reports whether the file at path begins as the result of FormatCSV does.
func IsHistoryFile(path string) bool {
	const maxPrefixSize = 4096
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	prefix, _ := io.ReadAll(io.LimitReader(file, maxPrefixSize))
	return regexp.MustCompile(`^step,work(,\w+)*\n(\d+,\d+[-+.,\deInf]*\n|$)`).Match(prefix)
}

// writeCSV writes a row for each recorded step, with its step number, work and metrics. A NaN is an
// empty cell.
func (h *History) writeCSV(w io.Writer) error {
	rows := [][]string{{"step", "work"}}
	for i, progress := range h.steps {
		row := []string{strconv.Itoa(progress.Steps), strconv.FormatInt(progress.Work, 10)}
		for _, measure := range progress.Metrics {
			if i == 0 {
				rows[0] = append(rows[0], string(measure.Name))
			}
			row = append(row, "")
			if !math.IsNaN(measure.Value) {
				row[len(row)-1] = strconv.FormatFloat(measure.Value, 'g', -1, 64)
			}
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
