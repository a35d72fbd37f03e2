package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/author"
	"idss/consult/i18n"
	"idss/kb/catalog"
)

type createOptions struct {
	*app
	sourceBase string // --from
}

func newCreateCommand(a *app) *cobra.Command {
	o := &createOptions{app: a}
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: a.printer.Sprintf(catalog.NewSummary),
		Example: `  idss new expenses
  idss new our-loans --from loan`,
		Long: a.printer.Sprintf(catalog.NewDetails),
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return o.createBase(args[0]) },
	}
	cmd.Flags().StringVar(&o.sourceBase, "from", "", a.printer.Sprintf(catalog.FlagFrom))
	registerFlagCompletion(cmd, "from", completer{a}.completeAnyBase)
	return cmd
}

// createBase writes the files of a new base called name, and prints their paths.
func (o *createOptions) createBase(name string) error {
	stem := strings.TrimSuffix(name, ".toml")
	if stem == "" || os.IsPathSeparator(stem[len(stem)-1]) || strings.Trim(filepath.Base(stem), ".") == "" {
		return usageErrorf(catalog.UsageMissingBaseName)
	}
	path := stem + ".toml"
	otherPaths, err := o.writeBaseFiles(path)
	if err != nil {
		return err
	}
	result := struct {
		Base  string   `json:"base"`
		Files []string `json:"files"`
	}{path, append([]string{path}, otherPaths...)}
	return o.printResult(result, o.printer.Sprintf(catalog.BaseWritten, strings.Join(result.Files, ", "), i18n.QuoteForShell(path)))
}

// writeBaseFiles writes the main file to path, and returns the paths of the others that it wrote.
func (o *createOptions) writeBaseFiles(path string) (otherPaths []string, err error) {
	if o.sourceBase == "" {
		return nil, author.CreateBase(path)
	}
	program, err := o.library.OpenWithContext(o.ctx, o.sourceBase)
	if err != nil {
		return nil, err
	}
	return author.CopyBase(program.Base, path)
}
