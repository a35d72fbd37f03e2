package cli

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/exchange"
	"idss/consult/i18n"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	kbexchange "idss/kb/exchange"
	"idss/kb/value"
)

type importOptions struct {
	*app
	outputPath string
	force      bool
}

func newImportCommand(a *app) *cobra.Command {
	o := &importOptions{app: a}
	cmd := &cobra.Command{
		Use:   "import FILE -o BASE.toml",
		Short: a.printer.Sprintf(catalog.ImportSummary),
		Example: `  idss import policy.dmn -o policy.toml
  idss import blend.mps -o blend.toml`,
		Long:              a.printer.Sprintf(catalog.ImportDetails),
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"dmn", "xml", "mps"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE:              func(_ *cobra.Command, args []string) error { return o.importModel(args[0]) },
	}
	cmd.Flags().StringVarP(&o.outputPath, "output", "o", "", a.printer.Sprintf(catalog.FlagImportOutput))
	addForceFlag(a, cmd, &o.force)
	return cmd
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// A skippedItem is the JSON form of a part of a model that was not imported.
type skippedItem struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// importModel translates the model at path to a base.
func (o *importOptions) importModel(path string) error {
	isDMN := hasExtension(path, ".dmn") || hasExtension(path, ".xml")
	switch {
	case !isDMN && !hasExtension(path, ".mps"):
		return usageErrorf(catalog.UsageImportInput, path)
	case !hasExtension(o.outputPath, ".toml"):
		return usageErrorf(catalog.UsageImportOutput)
	case isDMN:
		return o.importDMN(path)
	}
	return o.importMPS(path)
}

func (o *importOptions) importMPS(path string) error {
	imported, err := exchange.ImportMPS(path)
	if err != nil {
		return err
	}
	if err := o.writeBase(imported.Content, []string{path}); err != nil {
		return err
	}
	variableCount, constraintCount := o.printer.FormatInt(imported.VariableCount), o.printer.FormatInt(imported.ConstraintCount)
	summary := o.printer.Sprintf(catalog.ImportWritten, o.outputPath, variableCount, constraintCount, "idss solve "+i18n.QuoteForShell(o.outputPath))
	return o.printImport(&o.outputPath, imported.Skipped, summary)
}

func (o *importOptions) importDMN(path string) error {
	imported, err := exchange.ImportDMN(path)
	if err != nil {
		return err
	}
	if imported.Content == nil {
		return exitWith(exitFailure, o.printImport(nil, imported.Skipped, o.printer.Sprintf(catalog.DMNNothingImported, path)))
	}
	if err := o.writeBase(imported.Content, imported.Files); err != nil {
		return err
	}
	questionCount, decisionCount := o.printer.FormatInt(imported.QuestionCount), o.printer.FormatInt(imported.DecisionCount)
	summary := o.printer.Sprintf(catalog.DMNImportWritten, o.outputPath, questionCount, decisionCount, "idss consult "+i18n.QuoteForShell(o.outputPath))
	return o.printImport(&o.outputPath, imported.Skipped, summary)
}

// writeBase writes content to the output, which must not be one of inputPaths.
func (o *importOptions) writeBase(content []byte, inputPaths []string) error {
	target := atomicfile.Target{Path: o.outputPath, Inputs: inputPaths, Protected: []string{o.store.Path()}, Force: o.force}
	return atomicfile.Write(o.ctx, atomicfile.Output{Target: target, Content: content})
}

// printImport lists skipped, and then summary. writtenPath is nil if no base was written.
func (o *importOptions) printImport(writtenPath *string, skipped []kbexchange.SkippedItem, summary string) error {
	result := struct {
		File    *string       `json:"file"`
		Skipped []skippedItem `json:"skipped"`
	}{writtenPath, []skippedItem{}}
	var lines []string
	for _, item := range skipped {
		reason := item.Reason[o.printer.Lang]
		result.Skipped = append(result.Skipped, skippedItem{item.Name, reason})
		lines = append(lines, value.SanitizeLine(o.printer.Sprintf(catalog.ImportSkipped, strconv.Quote(item.Name), reason)))
	}
	return o.printResult(result, strings.Join(append(lines, summary), "\n"))
}
