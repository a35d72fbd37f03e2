package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"idss/consult/batch"
	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

type batchOptions struct {
	*app
	answers       answerFlags
	outputPath    string
	templatePath  string
	includeReason bool
	force         bool
	outputFile    *atomicfile.File      // nil if the output is stdout
	checksum      *batch.OutputChecksum // of outputFile
}

func newBatchCommand(a *app) *cobra.Command {
	o := &batchOptions{app: a}
	cmd := &cobra.Command{
		Use:   "batch BASE [FILE]",
		Short: a.printer.Sprintf(catalog.BatchCommandSummary),
		Example: `  idss batch trade-credit customers.csv
  idss batch trade-credit customers.xlsx -o scored.xlsx --because
  idss batch trade-credit customers.csv --template letter.html -o letters
  idss batch loan bank.db --query 'select * from applications' --set loans=none
  tail -n +1 -f readings.csv | idss batch monitor.toml - --json`,
		Long:              a.printer.Sprintf(catalog.BatchDetails),
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completer{a}.completeBaseThenFile,
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 2:
				return o.run(args[0], args[1])
			case isTerminal(a.stdin):
				return usageErrorf(catalog.UsageMissingBatchFile)
			}
			return o.run(args[0], "-")
		},
	}
	o.answers.addFlags(a, cmd)
	cmd.Flags().StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagBatchOutput))
	addForceFlag(a, cmd, &o.force)
	cmd.Flags().BoolVar(&o.includeReason, "because", false, a.printer.Sprintf(catalog.FlagBatchBecause))
	cmd.Flags().StringVar(&o.templatePath, "template", "", a.printer.Sprintf(catalog.FlagBatchTemplate))
	markMutuallyExclusive(cmd, "template", "because")
	return cmd
}

// completeBaseThenFile completes a base as the first argument, and a file after it.
func (c completer) completeBaseThenFile(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return c.completeBase(cmd, args, prefix)
}

// run decides each row of the file at inputPath with the base called baseName, and writes the rows
// with their results.
func (o *batchOptions) run(baseName, inputPath string) error {
	if inputPath == "-" && o.answers.file == "-" {
		return usageErrorf(catalog.UsageBatchStdin)
	}
	o.answers.dataFiles.hasMainInput = true
	if o.templatePath != "" {
		return o.writeLetters(baseName, inputPath)
	}
	if format, isKnown := data.DetectFormat(o.outputPath); o.json && isKnown && format != data.JSONLines {
		return usageErrorf(catalog.UsageJSONOutput)
	}
	sess, err := o.answers.openSession(o.app, baseName, session.Unattended)
	if err != nil {
		return err
	}
	source := o.newSource(inputPath)
	table, err := o.openInput(sess, source, inputPath)
	if err != nil {
		return err
	}
	defer table.Close()
	noteInputSheet(o.console, table)
	rowBatch, err := o.newBatch(sess, table, batch.Options{Printer: o.printer, IncludeReason: o.includeReason, ListsAsJSON: o.getOutputFormat() == data.JSONLines})
	if err != nil {
		return err
	}
	if !o.writesToStdout() {
		o.outputFile, err = o.createOutputFile(sess, rowBatch, inputPath)
		if err != nil {
			return err
		}
		defer o.outputFile.Discard()
	}
	o.noteColumns(rowBatch)
	return o.decideRows(rowBatch, table, source)
}

// newBatch calls [batch.New]. If a column is missing, the error has a hint to use --set instead.
func (a *app) newBatch(sess *session.Session, table *data.Table, options batch.Options) (*batch.Batch, error) {
	rowBatch, err := batch.New(a.ctx, sess, table, options)
	columnErr, isColumnError := errors.AsType[*columns.Error](err)
	if isColumnError && columnErr.Code == columns.MissingColumn && columnErr.File == table.Name {
		return nil, hintedError{err, a.printer.Sprintf(catalog.HintSetMissingColumn, columnErr.Missing[0].Path)}
	}
	return rowBatch, err
}

// openInput opens source, the file at inputPath, as the flags say.
func (o *batchOptions) openInput(sess *session.Session, source data.Source, inputPath string) (*data.Table, error) {
	return o.answers.openMainInput(o.app, source, inputPath, batch.NewReadOptions(sess, o.answers.dataFiles.getInputOptions(inputPath)))
}

// openMainInput opens source, the file at inputPath, with options, and checks that each flag has been used.
func (f *answerFlags) openMainInput(a *app, source data.Source, inputPath string, options data.Options) (*data.Table, error) {
	flags := &f.dataFiles
	if err := flags.checkPaths(append(f.listDataPaths(a.homeDirectory), inputPath)); err != nil {
		return nil, err
	}
	table, err := data.Open(a.ctx, source, options)
	if err != nil {
		return nil, err
	}
	flags.recordMappings(table, options.IsKnown)
	if err := flags.checkMappings(); err != nil {
		table.Close()
		return nil, err
	}
	return table, nil
}

// newSource returns the source at inputPath, in which "-" is stdin. A regular file on stdin is
// passed unwrapped, so that it can be compared with the output file.
func (a *app) newSource(inputPath string) data.Source {
	if inputPath != "-" {
		return data.NewFileSource(inputPath)
	}
	if file, isFile := a.stdin.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return data.NewStreamSource("stdin", file)
		}
	}
	return data.NewStreamSource("stdin", a.newStdinReader())
}

func (o *batchOptions) getOutputFormat() data.Format {
	if o.json {
		return data.JSONLines
	}
	format, _ := data.DetectFormat(o.outputPath)
	return format
}

// noteColumns warns of each question that has no column, and of each column that is not used.
func (a *app) noteColumns(rowBatch *batch.Batch) {
	for _, warning := range rowBatch.ListColumnWarnings() {
		a.note(warning)
	}
}

// decideRows writes the result of each row and notes a summary. It returns exitUndecided unless
// every row is decided.
func (o *batchOptions) decideRows(rowBatch *batch.Batch, table *data.Table, source data.Source) error {
	writer, err := o.newRowWriter(table, source, rowBatch)
	if err != nil {
		return err
	}
	restoreGC := reduceGCFrequency()
	defer restoreGC()
	hideProgress := o.showProgress(rowBatch, table, o.writesToStdout())
	summary, err := rowBatch.Run(o.ctx, writer)
	if err == nil {
		err = writer.Commit()
	}
	if err == nil && o.outputFile != nil {
		err = o.commitOutputFile()
	}
	hideProgress()
	if err == nil || errors.Is(err, context.Canceled) && o.writesToStdout() {
		o.note(summary.Format(o.printer))
	}
	if keys := table.ListDroppedKeys(); len(keys) > 0 {
		o.note(o.printer.FormatNames(catalog.KeysDropped, keys))
	}
	if err == nil && summary.HasUndecidedRows() {
		return exitStatus(exitUndecided)
	}
	return err
}

// commitOutputFile puts the output file in place, and saves the checksum of a text file.
func (o *batchOptions) commitOutputFile() error {
	err := atomicfile.Commit(o.ctx, o.outputFile)
	if err == nil && o.getOutputFormat() != data.Excel {
		o.checksum.Save()
	}
	return err
}

func (o *batchOptions) writesToStdout() bool { return o.outputPath == "" || o.outputPath == "-" }

func (o *batchOptions) createOutputFile(sess *session.Session, rowBatch *batch.Batch, inputPath string) (*atomicfile.File, error) {
	if err := data.CheckOutputPath(o.outputPath); err != nil {
		return nil, err
	}
	target := o.newOutputTarget(sess, o.outputPath, append(o.answers.listFilePaths(o.homeDirectory), inputPath)...)
	target.Force = o.force
	o.checksum = batch.NewOutputChecksum(o.library.CacheDirectory, o.outputPath)
	target.IsEarlierOutput = func(path string) bool { return rowBatch.IsEarlierOutput(path, o.checksum) }
	return atomicfile.Create(target)
}

func (o *batchOptions) newRowWriter(table *data.Table, source data.Source, rowBatch *batch.Batch) (*data.Writer, error) {
	switch {
	case !o.writesToStdout():
		file := data.OutputFile{Writer: io.MultiWriter(o.outputFile, o.checksum), Path: o.outputPath, Format: o.getOutputFormat(), Source: &source}
		return data.NewFileWriter(file, table, rowBatch.DescribeOutput())
	case isTerminal(o.stdout):
		return data.NewWriter(sanitizingWriter{o.stdout}, o.getOutputFormat(), table, rowBatch.ListOutputColumns())
	}
	return data.NewWriter(o.stdout, o.getOutputFormat(), table, rowBatch.ListOutputColumns())
}

// A sanitizingWriter replaces the control characters in cells, so that a terminal does not
// interpret them.
type sanitizingWriter struct{ terminal io.Writer }

func (w sanitizingWriter) Write(rows []byte) (int, error) {
	_, err := io.WriteString(w.terminal, value.Sanitize(string(rows)))
	return len(rows), err
}
