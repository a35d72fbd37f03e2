package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb/catalog"
)

// saveTestOptions holds the flags of "test --save", which adds a case to a base as a test.
type saveTestOptions struct {
	*app
	answers            answerFlags
	testName, caseName string
}

func (o *saveTestOptions) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.testName, "save", "", o.printer.Sprintf(catalog.FlagSave))
	cmd.Flags().StringVar(&o.caseName, "case", "", o.printer.Sprintf(catalog.FlagCase))
	o.answers.addFlags(o.app, cmd)
	registerFlagCompletion(cmd, "case", completer{o.app}.completeCase)
	markMutuallyExclusive(cmd, "case", "answers")
}

// saveTest appends the given answers and their result to the base as a test, and prints its
// position.
func (o *saveTestOptions) saveTest(baseName string) error {
	sess, err := o.buildSession(baseName)
	if err != nil {
		return err
	}
	if err := sess.Err(); err != nil {
		return err
	}
	test, err := author.SaveTest(o.ctx, sess, o.testName)
	if err != nil {
		if err := (resultReport{}).noteMissingAnswers(o.console, sess); err != nil {
			return err
		}
		return err
	}
	result := struct {
		File string `json:"file"`
		Line int    `json:"line"`
		Test string `json:"test"`
	}{test.Span.File.Name, test.Span.Line(), test.Name}
	return o.printResult(result, o.printer.Sprintf(catalog.TestSaved, test.Name, test.Span.String()))
}

// buildSession returns a session of the base called baseName that has the answers of --case, and
// then those of the other flags.
func (o *saveTestOptions) buildSession(baseName string) (*session.Session, error) {
	if o.caseName == "" {
		return o.answers.openSession(o.app, baseName, session.Unattended)
	}
	program, err := o.library.OpenWithContext(o.ctx, baseName)
	if err != nil {
		return nil, err
	}
	saved, err := o.store.Get(o.caseName)
	if err != nil {
		return nil, err
	}
	sess, dropped, err := saved.MigrateTo(program)
	if err != nil {
		return nil, err
	}
	if len(dropped) > 0 {
		return nil, localizedErrorf(catalog.UsageInvalidCaseAnswer, o.caseName, dropped[0].Path)
	}
	sess.RunJob = o.newMonitor().RunJob
	return sess, o.answers.applyTo(o.app, sess)
}
