package cli

import (
	"github.com/spf13/cobra"

	"idss/kb/catalog"
	"idss/ui/serve"
)

func newMCPCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "mcp BASE...",
		Short:             a.printer.Sprintf(catalog.MCPSummary),
		Example:           "  idss mcp loan policy.toml",
		Long:              a.printer.Sprintf(catalog.MCPDetails),
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completer{a}.completeBase,
		RunE: func(_ *cobra.Command, baseNames []string) error {
			config, err := a.newServerConfig(baseNames)
			if err != nil {
				return err
			}
			return serve.RunMCP(a.ctx, a.stdin, a.stdout, config, getVersion())
		},
	}
}
