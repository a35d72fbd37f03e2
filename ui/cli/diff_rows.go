package cli

import (
	"context"
	"io"

	"idss/consult/batch"
	"idss/consult/diff"
	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/ui/tui"
)

// The limits on the changed rows that are listed.
const (
	maxPrintedChanges = 20
	maxListedChanges  = 1000 // on the screen and in JSON
)

// A rowComparison decides the rows of a file, or the saved cases, with two versions.
type rowComparison interface {
	NewOutput() *diff.Output
	Run(ctx context.Context, output *diff.Output) (*diff.RowReport, error)
}

func (o *diffOptions) newRowOptions() diff.RowOptions {
	options := diff.RowOptions{Printer: o.printer, SumName: o.sumName, MaxListedCount: maxPrintedChanges}
	if o.json || o.showsScreen() {
		options.MaxListedCount = maxListedChanges
	}
	return options
}

func (o *diffOptions) showsScreen() bool { return o.isFullScreen() && o.outputPath == "" }

// compareCases reports on the saved cases of either of sessions' bases.
func (o *diffOptions) compareCases(sessions [2]*session.Session) error {
	comparison, err := diff.NewCaseComparison(sessions, o.store, o.newRowOptions())
	if err != nil {
		return err
	}
	report, err := o.runComparison(sessions, comparison)
	if err != nil {
		return err
	}
	return o.showRowReport(report)
}

// compareFile reports on the rows of FILE.
func (o *diffOptions) compareFile(sessions [2]*session.Session) error {
	options := batch.NewPairReadOptions(sessions, o.answers.dataFiles.getInputOptions(o.inputPath))
	table, err := o.answers.openMainInput(o.app, o.newSource(o.inputPath), o.inputPath, options)
	if err != nil {
		return err
	}
	defer table.Close()
	noteInputSheet(o.console, table)
	comparison, err := diff.NewFileComparison(o.ctx, sessions, table, o.newRowOptions())
	if err != nil {
		return err
	}
	restoreGC := reduceGCFrequency()
	hideProgress := o.showProgress(comparison.Pair[diff.New], table, false)
	report, err := o.runComparison(sessions, comparison)
	hideProgress()
	restoreGC()
	if err != nil {
		return err
	}
	return o.showRowReport(report)
}

// runComparison runs comparison, and writes the changed rows if --output is given.
func (o *diffOptions) runComparison(sessions [2]*session.Session, comparison rowComparison) (*diff.RowReport, error) {
	if o.outputPath == "" {
		return comparison.Run(o.ctx, nil)
	}
	output, checksum := comparison.NewOutput(), batch.NewOutputChecksum(o.library.CacheDirectory, o.outputPath)
	file, err := o.createOutputFile(sessions, func(path string) bool { return output.IsEarlierOutput(o.ctx, path, checksum) })
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	format, _ := data.DetectFormat(o.outputPath)
	if err := output.Open(data.OutputFile{Writer: io.MultiWriter(file, checksum), Path: o.outputPath, Format: format}); err != nil {
		return nil, err
	}
	report, err := comparison.Run(o.ctx, output)
	if err == nil {
		err = output.Commit()
	}
	if err == nil {
		err = atomicfile.Commit(o.ctx, file)
	}
	if err == nil && format != data.Excel {
		checksum.Save()
	}
	return report, err
}

// createOutputFile starts the file of --output, which must not be an input or a file of either version.
func (o *diffOptions) createOutputFile(sessions [2]*session.Session, isEarlierOutput func(path string) bool) (*atomicfile.File, error) {
	if err := data.CheckOutputPath(o.outputPath); err != nil {
		return nil, err
	}
	inputPath := o.inputPath
	if o.comparesCases {
		inputPath = o.store.Path()
	}
	target := o.newOutputTarget(sessions[diff.New], o.outputPath, append(o.answers.listFilePaths(o.homeDirectory), inputPath)...)
	oldTarget := session.NewOutputTarget(sessions[diff.Old], o.outputPath)
	target.Inputs = append(target.Inputs, oldTarget.Inputs...)
	target.Protected = append(target.Protected, oldTarget.Protected...)
	target.Force = o.force
	target.IsEarlierOutput = isEarlierOutput
	return atomicfile.Create(target)
}

// showRowReport shows report, and returns the exit status that it calls for.
func (o *diffOptions) showRowReport(report *diff.RowReport) (err error) {
	if o.outputPath != "" {
		o.note(o.printer.Sprintf(catalog.DiffRowsWritten, o.outputPath))
	}
	switch {
	case o.json:
		err = o.printJSON(report.BuildJSON())
	case o.outputPath != "":
		err = o.printStyled(o.newRenderContext().RenderDiffSummary(report.BuildView(o.printer), o.getWidth()))
	default:
		err = o.showDiff(report)
	}
	return exitWithVerdict(report.GetVerdict(), err)
}

// showDiff prints source. On a terminal it lists any items on a screen, and then prints only the summary.
func (o *diffOptions) showDiff(source diff.Source) error {
	result := source.BuildView(o.printer)
	if !o.showsScreen() || result.Items == nil {
		return o.printStyled(o.newRenderContext().RenderDiff(result, o.getWidth()))
	}
	if _, err := o.runFullScreen(tui.Options{Diff: source}); err != nil {
		return err
	}
	return o.printStyled(o.newRenderContext().RenderDiffSummary(source.BuildView(o.printer), o.getWidth()))
}
