package session

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"idss/consult/datafile"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// AcceptsFile reports whether a file can answer the question fact.
func AcceptsFile(fact *kb.Fact) bool {
	return fact.GetDataSource() != nil || fact.RecordFrame() != nil || fact.Type.Kind == value.List && fact.HypothesisType == nil
}

// ShouldOfferFile reports whether a front end should offer to read fact from a file. It is false
// for a list of choices or of lists that has no data source.
func ShouldOfferFile(fact *kb.Fact) bool {
	return AcceptsFile(fact) && (fact.GetDataSource() != nil || fact.Type.ItemType().Kind != value.Choice && !fact.Type.IsNested())
}

// AnswerWithFile answers the question at path with file, and reports what was read. If the fact
// has a sample, file replaces every use of it, and a zero File restores it. The report has no
// ReadResult while the parameters of a query are unknown. On error, and if ctx is done, the
// session is unchanged.
func AnswerWithFile(ctx context.Context, sess *Session, path string, file datafile.File) (datafile.Report, error) {
	snapshot, outerCtx := *sess, sess.Eval.Context()
	sess.Eval.SetContext(ctx)
	previousUnits := sess.listFileUnits()
	report, err := readAnswer(sess, path, file)
	sess.Eval.SetContext(outerCtx)
	err = cmp.Or(ctx.Err(), err)
	if err != nil {
		*sess = snapshot
		sess.reevaluate()
		return report, err
	}
	sess.convertFileUnits(previousUnits)
	return report, nil
}

// readAnswer does the work of AnswerWithFile, but does not restore sess on error.
func readAnswer(sess *Session, path string, file datafile.File) (datafile.Report, error) {
	ref, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return datafile.Report{}, validationErr
	}
	if fact, _ := ref.SelectVariant(); fact.GetDataSource() != nil {
		return replaceSampleAndAnswer(sess, path, fact.GetDataSource(), file)
	}
	table, err := file.Open(sess.Eval.Context(), sess.files.NewUserOptions(ref.Fact))
	if err != nil {
		return datafile.Report{}, err
	}
	reading, err := sess.files.ReadTable(table, ref.Fact, true)
	if err != nil {
		return datafile.Report{}, err
	}
	report := datafile.Report{File: file, Replaced: true, ReadResult: reading}
	sources := withoutSources(withContainerSources(sess.Eval.AnswerSources, ref.Record), ref.Path())
	if validationErr := sess.storeAnswer(ref, reading.Value, withSource(sources, ref.Path(), report.DescribeSource())); validationErr != nil {
		return datafile.Report{}, validationErr
	}
	sess.hasUserFile = true
	sess.reevaluate()
	return report, nil
}

// ListWithheldSamples returns the missing questions whose samples were not used because the
// user gave a file of their own.
func ListWithheldSamples(sess *Session) []infer.Ref {
	return slices.DeleteFunc(sess.Outcome().ListMissing(), func(ref infer.Ref) bool { return !sess.Eval.UseDefaults || ref.Fact.GetDataSource() == nil })
}

// CopyInputsFrom replaces the session's answers and files with those of clone, in which a file was
// previewed.
func (sess *Session) CopyInputsFrom(clone *Session) {
	sess.answers = clone.answers
	sess.overrides = clone.overrides
	sess.sources = clone.sources
	sess.openLists = clone.openLists
	sess.files = clone.files
	sess.reevaluate()
}

// replaceSampleAndAnswer replaces sample with file and accepts it as the answer at path.
func replaceSampleAndAnswer(sess *Session, path string, sample *kb.DataSource, file datafile.File) (report datafile.Report, err error) {
	sess.files = sess.files.WithReplacement(sample.File, file)
	if validationErr := sess.SetAnswer(path, value.AcceptedDefault); validationErr != nil {
		return report, validationErr
	}
	if ref, _ := sess.FindFact(path); ref.Result() != nil {
		report, _ = ref.Result().Report.(datafile.Report)
		return report, job.GetResultError(ref.Result())
	}
	report.File, report.Replaced = sess.files.Locate(sample)
	table, err := report.File.Open(sess.Eval.Context(), data.Options{Query: "select 1"})
	if err == nil {
		err = table.Close()
	}
	return report, err
}

// ReplaceFile substitutes file for every use of the base's data file sample.
func (sess *Session) ReplaceFile(sample string, file datafile.File) {
	sess.files = sess.files.WithReplacement(sample, file)
	sess.reevaluate()
}

// NormalizeTypedPath converts text that was typed, pasted or dropped on the terminal to a path.
// Unless text is a URL or names an existing file, it strips quotes, unescapes spaces and expands a leading ~
// to homeDirectory, unless that is "".
func NormalizeTypedPath(text, homeDirectory string) string {
	if data.IsDatabaseURL(text) {
		return strings.TrimSpace(text)
	}
	if _, err := os.Lstat(text); err == nil {
		return text
	}
	path := strings.ReplaceAll(strings.Trim(text, ` "'`), `\ `, " ")
	if relative, ok := strings.CutPrefix(path, "~/"); ok && homeDirectory != "" {
		return filepath.Join(homeDirectory, relative)
	}
	return path
}

// ListInputPaths returns the paths of the base's source and data files, or nil if it is not on
// disk.
func ListInputPaths(sess *Session) (paths []string) {
	root := sess.Base.SourceRoot
	if root.Directory == "" {
		return nil
	}
	for _, file := range sess.Base.Files {
		paths = append(paths, file.Name)
	}
	for name := range sess.files.ListUsed() {
		paths = append(paths, root.FormatPath(name))
	}
	for _, fact := range sess.Base.Facts {
		if source := fact.GetInputTable(); source != nil {
			paths = append(paths, root.FormatPath(source.File))
		}
	}
	return paths
}

// Files returns the session's data files.
func (sess *Session) Files() *datafile.Set { return sess.files }
