package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/consult/report"
	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
)

type casesReportOptions struct {
	*app
	outputPath   string
	templatePath string
	force        bool
}

func newCasesReportCommand(a *app) *cobra.Command {
	o := &casesReportOptions{app: a}
	cmd := &cobra.Command{
		Use:     "report NAME -o FILE",
		Short:   a.printer.Sprintf(catalog.CasesReportSummary),
		Example: "  idss cases report loan-1 -o loan-1.html\n  idss cases report loan-1 --template offer.md -o loan-1.md",
	}
	setCaseAction(a, cmd, o.writeReport)
	cmd.Flags().StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagReportOutput))
	cmd.Flags().StringVar(&o.templatePath, "template", "", a.printer.Sprintf(catalog.FlagCaseTemplate))
	addForceFlag(a, cmd, &o.force)
	return cmd
}

// writeReport writes the report of a saved case to o.outputPath, in the format of its extension. It
// includes the saved result if recomputing gives another.
func (o *casesReportOptions) writeReport(caseName string) error {
	if o.templatePath != "" {
		return o.writeLetter(caseName)
	}
	formatReport := report.GetFormatter(o.outputPath)
	if formatReport == nil {
		return usageErrorf(catalog.UsageMissingReportOutput)
	}
	saved, sess, err := o.reopenCase(caseName)
	if err != nil {
		return err
	}
	target := o.newReportTarget(saved, sess)
	if err := atomicfile.Check(target); err != nil {
		return err
	}
	log, err := o.store.ReadAuditLog(caseName)
	if err != nil {
		return err
	}
	var text string
	err = sess.RunWithContext(o.ctx, func() { text = formatReport(report.NewForCase(saved, sess, log, o.printer)) })
	if err != nil {
		return err
	}
	if err := atomicfile.Write(o.ctx, atomicfile.Output{Target: target, Content: []byte(text + reportTrailer)}); err != nil {
		return err
	}
	result := struct {
		Name   string `json:"name"`
		Report string `json:"report"`
	}{caseName, o.outputPath}
	return o.printResult(result, o.printer.Sprintf(catalog.ReportWritten, o.outputPath))
}

// reportTrailer marks a file as a report, which a later one may replace. It is a comment in both
// HTML and Markdown.
const reportTrailer = "\n<!-- Written by idss cases report -->\n"

func isReportFile(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && strings.HasSuffix(string(content), reportTrailer)
}

// newReportTarget also protects the files of the base's current version, which the reopened
// session sess does not read. A report is private, as the case store is.
func (o *casesReportOptions) newReportTarget(saved *cases.SavedCase, sess *session.Session) atomicfile.Target {
	target := o.newOutputTarget(sess, o.outputPath, saved.Origin)
	target.Force = o.force
	target.Private = true
	target.IsEarlierOutput = isReportFile
	if !filepath.IsAbs(saved.Origin) { // a bundled base
		return target
	}
	if current, err := o.openSession(saved.Origin, session.Unattended); err == nil {
		baseFiles := session.NewOutputTarget(current, o.outputPath)
		target.Protected = slices.Concat(target.Protected, baseFiles.Inputs, baseFiles.Protected)
	}
	return target
}
