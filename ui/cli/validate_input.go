package cli

import (
	"errors"
	"slices"

	"idss/consult/batch"
	"idss/consult/session"
	"idss/consult/validate"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
)

// readPopulations scores FILE and the baseline, which is nil if there is none. It opens both first, so
// that a wrong name is reported before any row is scored.
func (o *validateOptions) readPopulations(sess *session.Session) (actual, baseline *validate.Population, err error) {
	flags := &o.answers.dataFiles
	if err := flags.checkPaths(append(o.answers.listDataPaths(o.homeDirectory), o.listInputPaths()...)); err != nil {
		return nil, nil, err
	}
	table, err := o.openTable(sess, o.inputPath, o.outcomeHeader)
	if err != nil {
		return nil, nil, err
	}
	defer table.Close()
	outcomeIndex, err := validate.FindOutcomeColumn(table, o.outcomeHeader)
	if err != nil {
		return nil, nil, err
	}
	var baselineTable *data.Table
	if o.baselinePath != "" {
		baselineTable, err = o.openTable(sess, o.baselinePath, table.Header[outcomeIndex]) // the flag may be a letter
		if err != nil {
			return nil, nil, err
		}
		defer baselineTable.Close()
	}
	if err := flags.checkMappings(); err != nil {
		return nil, nil, err
	}
	actual, err = o.scoreTable(sess, table, true)
	if err == nil && baselineTable != nil {
		baseline, err = o.scoreTable(sess, baselineTable, false)
	}
	return actual, baseline, err
}

// openTable opens the file at path as batch does, but with the column outcomeHeader mapped to no fact.
func (o *validateOptions) openTable(sess *session.Session, path, outcomeHeader string) (*data.Table, error) {
	flags := &o.answers.dataFiles
	fileOptions := validate.ExcludeOutcome(flags.getInputOptions(path), outcomeHeader)
	if !hasSheets(path) && slices.ContainsFunc(o.listInputPaths(), hasSheets) { // these are for the other file
		fileOptions.Sheet, fileOptions.Query = "", ""
	}
	options := batch.NewReadOptions(sess, fileOptions)
	options.ReadsAllRows = true
	table, err := data.Open(o.ctx, o.newSource(path), options)
	if err != nil {
		return nil, err
	}
	flags.recordMappings(table, options.IsKnown)
	noteInputSheet(o.console, table)
	return table, nil
}

// scoreTable scores the rows of table, and reads their outcomes if hasOutcomes is true.
func (o *validateOptions) scoreTable(sess *session.Session, table *data.Table, hasOutcomes bool) (*validate.Population, error) {
	scorer, err := o.newBatch(sess, table, batch.Options{Printer: o.printer})
	if err != nil {
		return nil, o.explainMissingOutcome(sess, err)
	}
	outcomeIndex := -1
	if hasOutcomes {
		outcomeIndex, err = validate.FindOutcomeColumn(table, o.outcomeHeader) // batch.New may omit columns
		if err != nil {
			return nil, err
		}
	}
	restoreGC := reduceGCFrequency()
	defer restoreGC()
	hideProgress := o.showProgress(scorer, table, false)
	population, err := validate.ReadPopulation(o.ctx, scorer, table, outcomeIndex)
	hideProgress()
	if err != nil {
		o.noteColumns(scorer) // there will be no result to show these warnings
	}
	return population, err
}

// explainMissingOutcome replaces err if it reports the outcome column as a missing answer.
func (o *validateOptions) explainMissingOutcome(sess *session.Session, err error) error {
	columnErr, isColumnErr := errors.AsType[*columns.Error](err)
	fact := sess.Base.Root.MatchFact(o.outcomeHeader)
	if isColumnErr && fact != nil && slices.Contains(columnErr.MissingPaths(), fact.Name) {
		return localizedErrorf(catalog.ValidateOutcomeIsInput, o.printer.Quote(o.outcomeHeader))
	}
	return err
}
