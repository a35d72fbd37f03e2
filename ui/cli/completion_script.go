package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/kb/catalog"
)

func newCompletionCommand(a *app) *cobra.Command {
	var omitDescriptions bool
	scripts := map[string]func(root *cobra.Command) error{
		"bash": func(root *cobra.Command) error { return root.GenBashCompletionV2(a.stdout, !omitDescriptions) },
		"fish": func(root *cobra.Command) error { return root.GenFishCompletion(a.stdout, !omitDescriptions) },
		"zsh": func(root *cobra.Command) error {
			if omitDescriptions {
				return root.GenZshCompletionNoDesc(a.stdout)
			}
			return root.GenZshCompletion(a.stdout)
		},
		"powershell": func(root *cobra.Command) error {
			if omitDescriptions {
				return root.GenPowerShellCompletion(a.stdout)
			}
			return root.GenPowerShellCompletionWithDesc(a.stdout)
		},
	}
	cmd := &cobra.Command{
		Use:   "completion SHELL",
		Short: a.printer.Sprintf(catalog.CompletionSummary),
		Example: `  source <(idss completion bash)
  source <(idss completion zsh)
  idss completion fish | source
  idss completion powershell | Out-String | Invoke-Expression`,
		Long:      a.printer.Sprintf(catalog.CompletionDetails),
		ValidArgs: slices.Sorted(maps.Keys(scripts)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || scripts[args[0]] == nil {
				return usageErrorf(catalog.UsageMissingShell, strings.Join(cmd.ValidArgs, ", "))
			}
			return scripts[args[0]](cmd.Root())
		},
	}
	cmd.Flags().BoolVar(&omitDescriptions, "no-descriptions", false, a.printer.Sprintf(catalog.FlagNoDescriptions))
	return cmd
}
