package cli

import (
	"encoding/json"

	"idss/consult/batch"
	"idss/consult/letter"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/data"
)

// writeLetters fills in the template for each row of the file at inputPath.
func (o *batchOptions) writeLetters(baseName, inputPath string) error {
	if o.writesToStdout() {
		return usageErrorf(catalog.UsageMissingLetterDir)
	}
	template, err := letter.ReadTemplate(o.templatePath, o.now())
	if err != nil {
		return err
	}
	// The template's formulas may use the table's columns, so the base is loaded again once those are known.
	initial, err := o.openSession(baseName, session.Unattended)
	if err != nil {
		return err
	}
	readOptions := batch.NewReadOptions(initial, o.answers.dataFiles.getInputOptions(inputPath))
	table, err := data.Open(o.ctx, o.newSource(inputPath), readOptions)
	if err != nil {
		return err
	}
	defer table.Close()
	noteInputSheet(o.console, table)
	merge, err := letter.NewMerge(template, initial.Base, table, o.outputPath)
	if err != nil {
		return err
	}
	sess := o.configureSession(session.New(merge.Program, session.Unattended))
	if err := o.applyFlags(sess, table, readOptions, inputPath); err != nil {
		return err
	}
	sess.Goals = template.AppendGoals(sess.Goals)
	return o.runMerge(merge, sess, table, inputPath)
}

// applyFlags gives sess the answers of the flags, and checks that each flag for a data file has been used.
func (o *batchOptions) applyFlags(sess *session.Session, table *data.Table, readOptions data.Options, inputPath string) error {
	if err := o.answers.applyTo(o.app, sess); err != nil {
		return err
	}
	flags := &o.answers.dataFiles
	if err := flags.checkPaths(append(o.answers.listDataPaths(o.homeDirectory), inputPath)); err != nil {
		return err
	}
	flags.recordMappings(table, readOptions.IsKnown)
	return flags.checkMappings()
}

// runMerge writes the letters and notes a summary. It returns exitUndecided unless every row has a letter.
func (o *batchOptions) runMerge(merge *letter.Merge, sess *session.Session, table *data.Table, inputPath string) error {
	rowBatch, err := o.newBatch(sess, table, batch.Options{Printer: o.printer})
	if err != nil {
		return err
	}
	rowBatch.MarkColumnsUsed(merge.ListUsedHeaders())
	o.noteColumns(rowBatch)
	target := o.newOutputTarget(sess, merge.Directory, append(o.answers.listFilePaths(o.homeDirectory), inputPath)...)
	target.Protected = append(target.Protected, o.templatePath)
	target.Force = o.force
	hideProgress := o.showProgress(rowBatch, table, false)
	summary, err := merge.Run(o.ctx, rowBatch, target, o.library.CacheDirectory)
	hideProgress()
	if err != nil {
		return err
	}
	o.note(summary.Format(o.printer))
	return exitIf(summary.HasRowsWithoutLetter(), exitUndecided, o.printRowResults(summary.Rows))
}

// printRowResults prints one line of JSON for each of results, if --json is set.
func (o *batchOptions) printRowResults(results []letter.RowResult) error {
	if !o.json {
		return nil
	}
	encoder := json.NewEncoder(o.stdout)
	for _, result := range results {
		if err := encoder.Encode(result); err != nil {
			return err
		}
	}
	return nil
}
