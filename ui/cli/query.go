package cli

import (
	"bufio"
	"errors"
	"iter"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"idss/consult/explain"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
	"idss/ui/render"
)

type queryOptions struct {
	*app
	answers               answerFlags
	countOnly, showProofs bool
}

func newQueryCommand(a *app) *cobra.Command {
	o := &queryOptions{app: a}
	cmd := &cobra.Command{
		Use:   "query BASE ATOM",
		Short: a.printer.Sprintf(catalog.QuerySummary),
		Example: `  idss query guarantee-circles "in_circle(?firm)"
  idss query guarantee-circles "backs(?a, ?b)" --count
  idss query urgent-orders "first(?task)" --set days=5 --explain`,
		Long: a.printer.Sprintf(catalog.QueryDetails),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usageErrorf(catalog.UsageQuerySyntax)
			}
			return nil
		},
		ValidArgsFunction: completer{a}.completeBase,
		RunE:              func(_ *cobra.Command, args []string) error { return o.run(args[0], args[1]) },
	}
	o.answers.addFlags(a, cmd)
	cmd.Flags().Lookup("goal").Hidden = true
	cmd.Flags().BoolVar(&o.countOnly, "count", false, a.printer.Sprintf(catalog.FlagCount))
	cmd.Flags().BoolVar(&o.showProofs, "explain", false, a.printer.Sprintf(catalog.FlagQueryExplain))
	markMutuallyExclusive(cmd, "count", "explain")
	return cmd
}

// run prints the rows that match atom in the base called baseName, or says why they are undecided.
func (o *queryOptions) run(baseName, atom string) error {
	sess, err := o.answers.openSession(o.app, baseName, session.Unattended)
	if err != nil {
		return err
	}
	result, err := present.RunQuery(o.ctx, o.printer, sess, atom)
	if undecided, ok := errors.AsType[*present.UndecidedQueryError](err); ok {
		return o.reportUndecided(undecided)
	}
	if err != nil {
		return err
	}
	if o.json {
		return o.printJSON(o.buildJSON(result))
	}
	if err := o.printText(result); err != nil {
		return err
	}
	assumptions := render.Context{Printer: o.printer}.RenderAssumptions(present.BuildAssumptions(o.printer, result.Assumptions), o.getWidth())
	if assumptions != "" {
		o.note(assumptions) // on stderr, so that a pipe receives only rows
	}
	return nil
}

func (o *queryOptions) reportUndecided(undecided *present.UndecidedQueryError) error {
	o.note(undecided.Reason)
	if !o.json {
		return exitStatus(exitUndecided)
	}
	result := struct {
		Count   *int     `json:"count"` // always null
		Missing []string `json:"missing"`
		Reason  string   `json:"reason"`
	}{nil, undecided.Missing, undecided.Reason}
	return exitWith(exitUndecided, o.printJSON(result))
}

type queryJSON struct {
	Count   int             `json:"count"`
	Columns []string        `json:"columns,omitzero"`
	Rows    [][]any         `json:"rows,omitzero"`
	Proofs  []*explain.Node `json:"explanation,omitzero"`
	session.AssumptionsJSON
}

func (o *queryOptions) buildJSON(result *present.QueryResult) queryJSON {
	object := queryJSON{Count: result.CountRows()}
	if !o.countOnly {
		object.Columns = result.Relation.Fact.RecordFrame().ListFactNames()
		object.Rows = result.BuildRowsJSON()
	}
	if o.showProofs {
		object.Proofs = o.buildProofs(result)
	}
	object.AssumptionsJSON = result.Assumptions.ToJSON()
	return object
}

// buildProofs returns the proofs of the first rows of result, and notes if it omits any.
func (o *queryOptions) buildProofs(result *present.QueryResult) []*explain.Node {
	proofs, isTruncated := result.BuildProofs(o.printer)
	if isTruncated {
		o.note(o.printer.SprintfSpaced(catalog.ProofsTruncated, o.printer.FormatInt(len(proofs)), o.printer.FormatInt(result.CountRows())))
	}
	return proofs
}

// printText prints the count of result's rows, their proofs, or the rows themselves: as a table on
// a terminal, and otherwise tab-separated.
func (o *queryOptions) printText(result *present.QueryResult) error {
	switch rowCount := result.CountRows(); {
	case o.countOnly:
		return o.print(strconv.Itoa(rowCount))
	case rowCount == 0:
		o.note(o.printer.Sprintf(catalog.NoRows))
		return nil
	case o.showProofs:
		return o.print(formatTrees(o.buildProofs(result)))
	case isTerminal(o.stdout):
		return o.printLines(o.formatTable(result))
	}
	return o.printLines(formatTabSeparated(result))
}

// printLines writes sanitized lines to stdout through a buffer, until an interrupt.
func (o *queryOptions) printLines(lines iter.Seq[string]) error {
	writer := bufio.NewWriter(o.stdout)
	for line := range lines {
		_, _ = writer.WriteString(line + "\n") // Flush returns any error
		if o.ctx.Err() != nil {
			break
		}
	}
	return writer.Flush()
}

// formatTabSeparated yields each row of result as unlocalized values, with no header.
func formatTabSeparated(result *present.QueryResult) iter.Seq[string] {
	return func(yield func(string) bool) {
		columns := result.Relation.Columns
		cells := make([]string, len(columns))
		for row := range result.Rows() {
			for i, cell := range row {
				cells[i] = value.SanitizeLine(columns[i].Type.Format(cell))
			}
			if !yield(strings.Join(cells, "\t")) {
				return
			}
		}
	}
}

// formatTable yields a header and each row of result, in aligned columns. It reads the rows twice,
// so that it need not hold their text.
func (o *queryOptions) formatTable(result *present.QueryResult) iter.Seq[string] {
	columns := result.Relation.Columns
	cells := make([]string, len(columns))
	widths := make([]int, len(columns))
	for i, column := range columns {
		cells[i] = column.GetTitle(o.printer.Lang)
		widths[i] = ansi.StringWidth(cells[i])
	}
	for row := range result.Rows() {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(o.printer.FormatValue(&columns[i].FormatSpec, cell)))
		}
	}
	header := padCells(cells, widths)
	return func(yield func(string) bool) {
		if !yield(header) {
			return
		}
		for row := range result.Rows() {
			for i, cell := range row {
				cells[i] = o.printer.FormatValue(&columns[i].FormatSpec, cell)
			}
			if !yield(padCells(cells, widths)) {
				return
			}
		}
	}
}

func padCells(cells []string, widths []int) (line string) {
	for i, cell := range cells {
		line += layout.Pad(cell, widths[i]+columnGap)
	}
	return strings.TrimRight(line, " ")
}
