package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
)

// An assignment is a flag's NAME=VALUE.
type assignment struct{ name, text string }

// addAssignmentFlag adds a repeatable flag called name that appends NAME=VALUE to assignments.
func addAssignmentFlag(cmd *cobra.Command, assignments *[]assignment, name, usage string) {
	cmd.Flags().Func(name, usage, func(arg string) error {
		name, text, hasEquals := strings.Cut(arg, "=")
		if !hasEquals {
			name, text, hasEquals = strings.Cut(arg, "＝")
		}
		name = strings.TrimSpace(name)
		if !hasEquals || name == "" {
			return usageErrorf(catalog.UsageInvalidAssignment)
		}
		*assignments = append(*assignments, assignment{name, text})
		return nil
	})
}

// answerFlags holds the flags that give a session its answers and goals.
type answerFlags struct {
	file               string // --answers
	answers, overrides []assignment
	goals              []string
	dataFiles          dataFileFlags
	reason             string
	// editsSavedCase is true if the answers replace saved ones, which --reason may explain too.
	editsSavedCase bool
}

// addFlags adds the flags to cmd, whose first argument must be a base or a saved case.
func (f *answerFlags) addFlags(a *app, cmd *cobra.Command) {
	addAssignmentFlag(cmd, &f.answers, "set", a.printer.Sprintf(catalog.FlagSet))
	cmd.Flags().StringVar(&f.file, "answers", "", a.printer.Sprintf(catalog.FlagAnswers))
	addAssignmentFlag(cmd, &f.overrides, "override", a.printer.Sprintf(catalog.FlagOverride))
	cmd.Flags().StringVar(&f.reason, "reason", "", a.printer.Sprintf(catalog.FlagReason))
	cmd.Flags().StringArrayVar(&f.goals, "goal", nil, a.printer.Sprintf(catalog.FlagGoal))
	f.dataFiles.addFlags(a, cmd)
	registerFlagCompletion(cmd, "set", completer{a}.completeAssignment((*kb.Fact).IsQuestion))
	registerFlagCompletion(cmd, "override", completer{a}.completeAssignment(isDerived))
	registerFlagCompletion(cmd, "goal", completer{a}.completeFact(acceptAnyFact))
}

// openSession starts a session of the base called baseName, and applies the flags to it.
func (f *answerFlags) openSession(a *app, baseName string, mode session.Mode) (*session.Session, error) {
	sess, err := a.openSession(baseName, mode)
	if err != nil {
		return nil, err
	}
	return sess, f.applyTo(a, sess)
}

// applyTo gives sess the answers, overrides and goals. An unattended session cannot ask again, so
// it rejects an answer that another has put out of bounds.
func (f *answerFlags) applyTo(a *app, sess *session.Session) error {
	if f.file == "-" && !sess.IsUnattended() {
		return usageErrorf(catalog.UsageConsultStdin)
	}
	table, err := f.parseAnswersFile(a.console)
	if err != nil {
		return err
	}
	return f.applyWithTable(a, sess, table)
}

// applyWithTable is applyTo for table, the parsed file of --answers.
func (f *answerFlags) applyWithTable(a *app, sess *session.Session, table *syntax.Node) error {
	dataPaths := f.listDataPaths(a.homeDirectory)
	if err := f.dataFiles.checkSharedEncoding(dataPaths); err != nil {
		return err
	}
	independent, dependent := sess.SplitByUnitFromFile(table)
	if err := f.applyValues(a, sess, independent, false); err != nil {
		return err
	}
	if err := f.applyValues(a, sess, dependent, true); err != nil {
		return err
	}
	if f.reason != "" && !f.canHaveReason(sess) {
		return usageErrorf(catalog.UsageUnusedReason)
	}
	if len(f.goals) > 0 {
		if validationErr := sess.SetGoals(f.goals); validationErr != nil {
			return validationErr
		}
	}
	if staleErrors := sess.ListStaleErrors(); sess.IsUnattended() && len(staleErrors) > 0 {
		return staleErrors[0]
	}
	if !sess.IsUnattended() || f.dataFiles.hasMainInput { // more files will be read
		return nil
	}
	return cmp.Or(f.dataFiles.checkPaths(dataPaths), f.dataFiles.checkMappings())
}

// canHaveReason reports whether the flags, which sess already has, make an edit that --reason explains.
func (f *answerFlags) canHaveReason(sess *session.Session) bool {
	if len(f.overrides) > 0 {
		return true
	}
	if len(f.answers) == 0 && f.file == "" {
		return false
	}
	sess.PeekOutcome() // creates the records, whose fields may be settings
	return f.editsSavedCase || len(session.ListOverridden(sess)) > 0
}

// applyValues gives sess the answers in table, and then the overrides and answers of the facts for
// which Session.HasUnitFromFile equals hasUnitFromFile.
func (f *answerFlags) applyValues(a *app, sess *session.Session, table *syntax.Node, hasUnitFromFile bool) error {
	if len(table.Items) > 0 {
		if validationErr := sess.MergeAnswers(table); validationErr != nil {
			return validationErr
		}
	}
	isSkipped := func(flag assignment) bool { return sess.HasUnitFromFile(flag.name) != hasUnitFromFile }
	for _, override := range slices.DeleteFunc(slices.Clone(f.overrides), isSkipped) {
		if validationErr := sess.SetOverride(override.name, override.text); validationErr != nil {
			return validationErr
		}
	}
	for _, answer := range slices.DeleteFunc(slices.Clone(f.answers), isSkipped) {
		if err := f.setAnswer(a, sess, answer.name, answer.text); err != nil {
			return err
		}
	}
	return nil
}

func (f *answerFlags) setAnswer(a *app, sess *session.Session, path, text string) error {
	session.ExtendRecordLists(sess, path, len(f.answers)) // each flag can fill one record
	if isFileAnswer(sess, path, text) {
		return f.dataFiles.answerWithFile(a, sess, path, text)
	}
	if validationErr := sess.SetFromFlag(path, text); validationErr != nil {
		return validationErr
	}
	return nil
}

// maxAnswersBytes is the maximum size of an answers file, or of a line of answers.
const maxAnswersBytes = 64 << 20

// parseAnswersFile returns the JSON object in the file of --answers, which is empty without that flag.
func (f *answerFlags) parseAnswersFile(streams *console) (*syntax.Node, error) {
	if f.file == "" {
		return &syntax.Node{Kind: syntax.Table}, nil
	}
	file, err := f.readAnswersFile(streams)
	if err != nil {
		return nil, err
	}
	table, syntaxErr := syntax.ParseJSON(file)
	if syntaxErr != nil {
		return nil, syntaxErr
	}
	if table.Kind != syntax.Table {
		return nil, table.Span.Errorf("%s", streams.printer.Sprintf(catalog.AnswersNotObject))
	}
	return table, nil
}

func (f *answerFlags) readAnswersFile(streams *console) (*syntax.File, error) {
	if f.file == "-" {
		return syntax.ReadFile("stdin", streams.newStdinReader(), maxAnswersBytes)
	}
	file, err := os.Open(f.file)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return syntax.ReadFile(f.file, file, maxAnswersBytes)
}

// listFilePaths returns the paths of the files that the flags may name.
func (f *answerFlags) listFilePaths(homeDirectory string) []string {
	return append(f.listDataPaths(homeDirectory), f.file)
}

// listDataPaths returns the paths of the answers that are written @FILE.
func (f *answerFlags) listDataPaths(homeDirectory string) (paths []string) {
	for _, answer := range f.answers {
		if path, ok := strings.CutPrefix(answer.text, "@"); ok && path != "sample" {
			paths = append(paths, session.NormalizeTypedPath(path, homeDirectory))
		}
	}
	return paths
}
