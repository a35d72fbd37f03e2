package diff

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"idss/consult/batch"
	"idss/consult/datafile"
	"idss/kb"
	"idss/kb/data"
)

// The columns that begin the results of a row and of a saved case.
const (
	rowNumberColumn = "idss_row"
	caseNameColumn  = "idss_case"
)

// versionPrefixes begin the name of a goal's column in each version.
var versionPrefixes = [2]string{"old_", "new_"}

// An Output is the file of changed rows. Each has the input's columns, its line or name, both values of
// each goal, and both statuses and reasons of the first goal that changes.
type Output struct {
	report         *RowReport
	input          *data.Table
	columns        data.OutputColumns
	hasReasonCodes bool
	writer         *data.Writer // nil until Open
}

// newOutput returns the layout for input. Its results begin with leadingColumns.
func newOutput(report *RowReport, input *data.Table, leadingColumns ...string) *Output {
	o := &Output{report: report, input: input}
	for _, name := range leadingColumns {
		o.addColumn(name)
	}
	for _, goal := range report.goals {
		for version, fact := range goal.facts {
			o.addColumn(versionPrefixes[version] + fact.Name)
			o.hasReasonCodes = o.hasReasonCodes || slices.ContainsFunc(kb.WithVariants(fact), hasReasonCode)
		}
	}
	for _, suffix := range o.listCauseColumns() {
		for _, prefix := range versionPrefixes {
			o.addColumn("idss_" + prefix + suffix)
		}
	}
	return o
}

func hasReasonCode(fact *kb.Fact) bool {
	return slices.ContainsFunc(fact.Rules, func(rule *kb.Rule) bool { return rule.ReasonCode != "" })
}

func (o *Output) listCauseColumns() []string {
	if o.hasReasonCodes {
		return []string{"status", "because", "reason_code"}
	}
	return []string{"status", "because"}
}

// addColumn appends a column called name, with underscores after it if the input has that header.
func (o *Output) addColumn(name string) {
	for slices.Contains(o.input.Header, name) {
		name += "_"
	}
	o.columns.Results = append(o.columns.Results, data.OutputColumn{Name: name})
}

// Open writes the header to file. The output is complete only after Commit.
func (o *Output) Open(file data.OutputFile) (err error) {
	o.writer, err = data.NewFileWriter(file, o.input, o.columns)
	return err
}

// Commit completes the output.
func (o *Output) Commit() error { return o.writer.Commit() }

// appendResultCells appends the cells after the leading ones of scored, a row that changes as transitions say.
func (o *Output) appendResultCells(cells []data.Cell, scored [2]scoredRow, transitions []transition) []data.Cell {
	for i, goal := range o.report.goals {
		for version, fact := range goal.facts {
			cells = append(cells, newOutcomeCell(fact, transitions[i].outcomes[version]))
		}
	}
	index := slices.IndexFunc(transitions, func(t transition) bool { return t.kind.isChange() })
	facts, outcomes := o.report.goals[index].facts, transitions[index].outcomes
	oldCause, newCause := findCause(scored[Old], facts[Old], outcomes[Old]), findCause(scored[New], facts[New], outcomes[New])
	cells = append(cells,
		newTextCell(statusNames[outcomes[Old].status]), newTextCell(statusNames[outcomes[New].status]),
		newTextCell(oldCause.formatReason(o.report.Printer)), newTextCell(newCause.formatReason(o.report.Printer)))
	if o.hasReasonCodes {
		cells = append(cells, newTextCell(strings.Join(oldCause.listReasonCodes(), "; ")), newTextCell(strings.Join(newCause.listReasonCodes(), "; ")))
	}
	return cells
}

func newOutcomeCell(fact *kb.Fact, outcome goalOutcome) data.Cell {
	switch {
	case outcome.status != statusDecided:
		return data.Cell{}
	case isComposite(fact):
		return data.Cell{Kind: data.JSON, Text: []byte(outcome.value.Text())}
	}
	return datafile.ToCell(nil, fact.Type, outcome.value)
}

func newTextCell(text string) data.Cell {
	if text == "" {
		return data.Cell{}
	}
	return data.Cell{Kind: data.Text, Text: []byte(text)}
}

func newNumberCell(number int) data.Cell {
	return data.Cell{Kind: data.Number, Text: strconv.AppendInt(nil, int64(number), 10)}
}

// findOutputColumns returns the indexes in header of the results that an earlier Output has added.
func findOutputColumns(header []string) (indexes []int) {
	hasKey := false
	for index, name := range header {
		hasKey = hasKey || isKeyColumn(name)
		if hasKey && (strings.HasPrefix(name, "idss_") || strings.HasPrefix(name, versionPrefixes[Old]) || strings.HasPrefix(name, versionPrefixes[New])) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func isKeyColumn(name string) bool { return name == rowNumberColumn || name == caseNameColumn }

// IsEarlierOutput reports whether the file at path is an unedited Output, which o may replace. A text
// file must also have no column that is neither a result nor in o's input.
func (o *Output) IsEarlierOutput(ctx context.Context, path string, checksum *batch.OutputChecksum) bool {
	table, err := data.Open(ctx, data.NewFileSource(path), data.Options{IsKnown: isKeyColumn})
	if err != nil {
		return false
	}
	defer table.Close()
	resultIndexes := findOutputColumns(table.Header)
	if table.HasSheets {
		return resultIndexes != nil && data.IsUneditedWorkbook(path)
	}
	for index, name := range table.Header {
		if !slices.Contains(resultIndexes, index) && !slices.Contains(o.input.Header, name) {
			return false
		}
	}
	return resultIndexes != nil && !checksum.WasEdited(path)
}
