package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/exchange"
	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/ui/layout"
)

type exportOptions struct {
	*app
	answers    answerFlags
	outputPath string
	isFixed    bool
	force      bool
}

func newExportCommand(a *app) *cobra.Command {
	o := &exportOptions{app: a}
	cmd := &cobra.Command{
		Use:   "export BASE [PROBLEM] -o FILE.mps",
		Short: a.printer.Sprintf(catalog.ExportSummary),
		Example: `  idss export product-mix -o mix.mps
  idss export loan-portfolio --set budget=8000万 --fixed -o loans.mps`,
		Long:              a.printer.Sprintf(catalog.ExportDetails),
		Args:              checkBaseAndNameArguments,
		ValidArgsFunction: completer{a}.completeBaseThenFact(isProblem),
		RunE:              func(_ *cobra.Command, args []string) error { return o.exportProblem(args[0], args[1:]) },
	}
	o.answers.addFlags(a, cmd)
	cmd.Flags().StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagExportOutput))
	cmd.Flags().BoolVar(&o.isFixed, "fixed", false, a.printer.Sprintf(catalog.FlagExportFixed))
	addForceFlag(a, cmd, &o.force)
	return cmd
}

// exportProblem writes the problem that nameArgs selects in base.
func (o *exportOptions) exportProblem(base string, nameArgs []string) error {
	if !hasExtension(o.outputPath, ".mps") {
		return usageErrorf(catalog.UsageExportOutput)
	}
	sess, err := o.answers.openSession(o.app, base, session.Unattended)
	if err != nil {
		return err
	}
	problem, err := selectProblem(sess.Base, nameArgs)
	if err != nil {
		return err
	}
	exported, err := exchange.ExportMPS(sess, problem, o.isFixed)
	if err != nil {
		return err
	}
	target := o.newOutputTarget(sess, o.outputPath, o.answers.listFilePaths(o.homeDirectory)...)
	target.Force = o.force
	if err := atomicfile.Write(o.ctx, atomicfile.Output{Target: target, Content: exported.Content}); err != nil {
		return err
	}
	text := o.printer.Sprintf(catalog.ExportWritten, o.outputPath, o.printer.FormatInt(exported.VariableCount), o.printer.FormatInt(exported.ConstraintCount))
	if exported.RoundedCount > 0 {
		text = layout.JoinLines(text, o.printer.Sprintf(catalog.ExportRounded, o.printer.FormatInt(exported.RoundedCount)))
	}
	result := struct {
		File         string `json:"file"`
		RoundedCount int    `json:"rounded_count"`
	}{o.outputPath, exported.RoundedCount}
	return o.printResult(result, text)
}
