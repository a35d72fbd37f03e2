package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/report"
	"idss/consult/session"
	"idss/consult/validate"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/ui/tui"
)

// validateOptions holds the flags of validate.
type validateOptions struct {
	*app
	answers                           answerFlags
	outcomeHeader, scoreName, badName string
	inputPath, baselinePath           string
	outputPath                        string
	force                             bool
}

func newValidateCommand(a *app) *cobra.Command {
	o := &validateOptions{app: a}
	cmd := &cobra.Command{
		Use:   "validate BASE FILE --outcome COLUMN",
		Short: a.printer.Sprintf(catalog.ValidateSummary),
		Example: `  idss validate scorecard.toml loans.csv --outcome status
  idss validate policy.toml loans.xlsx --outcome status --bad default --score grade
  idss validate scorecard.toml new.csv --outcome status --baseline old.csv -o report.html`,
		Long:              a.printer.Sprintf(catalog.ValidateDetails),
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completer{a}.completeBaseThenFile,
		RunE: func(_ *cobra.Command, args []string) error {
			o.inputPath = args[1]
			return o.run(args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.outcomeHeader, "outcome", "", a.printer.Sprintf(catalog.FlagOutcome))
	flags.StringVar(&o.scoreName, "score", "", a.printer.Sprintf(catalog.FlagScore))
	flags.StringVar(&o.badName, "bad", "", a.printer.Sprintf(catalog.FlagBad))
	flags.StringVar(&o.baselinePath, "baseline", "", a.printer.Sprintf(catalog.FlagBaseline))
	flags.StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagValidationOutput))
	addForceFlag(a, cmd, &o.force)
	o.answers.addFlags(a, cmd)
	registerFlagCompletion(cmd, "score", completer{a}.completeFact(acceptAnyFact))
	return cmd
}

// run validates the base called baseName, and shows the result. It returns exitUndecided if a row is
// invalid or undetermined.
func (o *validateOptions) run(baseName string) error {
	if err := o.checkFlags(); err != nil {
		return err
	}
	o.answers.dataFiles.hasMainInput = true
	sess, err := o.answers.openSession(o.app, baseName, session.Unattended)
	if err != nil {
		return err
	}
	if err := validate.SelectScore(sess, o.scoreName); err != nil {
		return err
	}
	if o.outputPath != "" {
		if err := atomicfile.Check(o.newReportTarget(sess)); err != nil {
			return err
		}
	}
	actual, baseline, err := o.readPopulations(sess)
	if err != nil {
		return err
	}
	result, err := validate.New(sess, o.printer, actual, baseline, o.badName)
	if err != nil {
		return err
	}
	if o.outputPath != "" {
		if err := o.writeReport(sess, result); err != nil {
			return err
		}
	}
	err = o.showResult(result)
	if err == nil && result.HasUndecidedRows() {
		return exitStatus(exitUndecided)
	}
	return err
}

func (o *validateOptions) checkFlags() error {
	stdinPaths := slices.DeleteFunc([]string{o.inputPath, o.baselinePath, o.answers.file}, func(path string) bool { return path != "-" })
	switch {
	case strings.TrimSpace(o.outcomeHeader) == "":
		return usageErrorf(catalog.UsageMissingOutcome)
	case len(stdinPaths) > 1:
		return usageErrorf(catalog.UsageValidationStdin)
	case o.outputPath != "" && !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(o.outputPath))):
		return usageErrorf(catalog.UsageValidationOutput)
	}
	return nil
}

// listInputPaths returns FILE, and the baseline if there is one.
func (o *validateOptions) listInputPaths() []string {
	if o.baselinePath == "" {
		return []string{o.inputPath}
	}
	return []string{o.inputPath, o.baselinePath}
}

// showResult prints result. After the full screen, or beside a report, it prints only the summary.
func (o *validateOptions) showResult(result *validate.Result) error {
	switch {
	case o.json:
		return o.printJSON(result.BuildJSON(o.printer))
	case o.outputPath != "":
	case o.isFullScreen():
		if _, err := o.runFullScreen(tui.Options{Validation: result}); err != nil {
			return err
		}
	default:
		return o.printStyled(o.newRenderContext().RenderValidation(result.BuildView(o.printer), o.getWidth()))
	}
	return o.printStyled(o.newRenderContext().RenderValidationSummary(result.BuildView(o.printer), o.getWidth()))
}

// validationTrailer marks a file as a validation report, which a later one may replace.
const validationTrailer = "<!-- Written by idss validate -->\n"

func (o *validateOptions) newReportTarget(sess *session.Session) atomicfile.Target {
	target := o.newOutputTarget(sess, o.outputPath, append(o.answers.listFilePaths(o.homeDirectory), o.listInputPaths()...)...)
	target.Force = o.force
	target.IsEarlierOutput = func(path string) bool {
		content, err := os.ReadFile(path)
		return err == nil && strings.HasSuffix(string(content), validationTrailer)
	}
	return target
}

func (o *validateOptions) writeReport(sess *session.Session, result *validate.Result) error {
	page := report.RenderValidationHTML(result.BuildView(o.printer), o.printer) + validationTrailer
	if err := atomicfile.Write(o.ctx, atomicfile.Output{Target: o.newReportTarget(sess), Content: []byte(page)}); err != nil {
		return err
	}
	o.note(o.printer.Sprintf(catalog.ReportWritten, o.outputPath))
	return nil
}
