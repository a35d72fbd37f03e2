package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/template"
	"idss/kb"
	"idss/kb/catalog"
)

type templateOptions struct {
	*app
	outputPath string
	goals      []string
	force      bool
}

func newTemplateCommand(a *app) *cobra.Command {
	o := &templateOptions{app: a}
	acceptsSheet := func(fact *kb.Fact) bool { return fact.IsQuestion() && session.AcceptsFile(fact) }
	cmd := &cobra.Command{
		Use:   "template BASE [LIST] -o FILE",
		Short: a.printer.Sprintf(catalog.TemplateSummary),
		Example: `  idss template trade-credit -o customers.xlsx
  idss template loan --goal grade -o firms.csv
  idss template loan loans -o loans.xlsx`,
		Long:              a.printer.Sprintf(catalog.TemplateDetails),
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completer{a}.completeBaseThenFact(acceptsSheet),
		RunE:              func(_ *cobra.Command, args []string) error { return o.run(args[0], append(args, "")[1]) },
	}
	cmd.Flags().StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagTemplateOutput))
	cmd.Flags().StringArrayVar(&o.goals, "goal", nil, a.printer.Sprintf(catalog.FlagTemplateGoal))
	addForceFlag(a, cmd, &o.force)
	registerFlagCompletion(cmd, "goal", completer{a}.completeFact(acceptAnyFact))
	registerFlagCompletion(cmd, "output", cobra.FixedCompletions([]string{"xlsx", "csv", "tsv"}, cobra.ShellCompDirectiveFilterFileExt))
	return cmd
}

// run writes the template of the base called baseName, or of its list at listPath unless that is "".
func (o *templateOptions) run(baseName, listPath string) error {
	if !template.IsSupportedPath(o.outputPath) {
		return usageErrorf(catalog.UsageTemplateOutput)
	}
	if listPath != "" && len(o.goals) > 0 {
		return usageErrorf(catalog.UsageTemplateGoal)
	}
	sess, err := o.openSession(baseName, session.Interactive)
	if err != nil {
		return err
	}
	sheet, err := o.buildTemplate(sess, listPath)
	if err != nil {
		return err
	}
	target := o.newOutputTarget(sess, o.outputPath)
	target.Force = o.force
	if err := sheet.Write(o.ctx, target); err != nil {
		return err
	}
	result := struct {
		File    string   `json:"file"`
		Columns []string `json:"columns"`
	}{o.outputPath, sheet.ListHeaders()}
	return o.printResult(result, o.formatNextStep(baseName, listPath))
}

func (o *templateOptions) buildTemplate(sess *session.Session, listPath string) (*template.Template, error) {
	if listPath != "" {
		return template.NewForList(o.printer, sess, listPath)
	}
	if len(o.goals) > 0 {
		if validationErr := sess.SetGoals(o.goals); validationErr != nil {
			return nil, validationErr
		}
	}
	return template.NewForGoals(o.printer, sess)
}

// formatNextStep reports the file that was written, and the command that will read it.
func (o *templateOptions) formatNextStep(baseName, listPath string) string {
	base := i18n.QuoteForShell(baseName)
	if listPath != "" {
		command := "idss consult " + base + " --set " + i18n.QuoteForShell(listPath) + "=@" + i18n.QuoteForShell(o.outputPath)
		return o.printer.Sprintf(catalog.TemplateListWritten, o.outputPath, command)
	}
	command := "idss batch " + base + " " + i18n.QuoteForShell(o.outputPath)
	for _, goal := range o.goals {
		command += " --goal " + i18n.QuoteForShell(goal)
	}
	return o.printer.Sprintf(catalog.TemplateWritten, o.outputPath, command)
}
