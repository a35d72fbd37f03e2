package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/service"
	"idss/kb/catalog"
)

func newTokenCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "token",
		Short:   a.printer.Sprintf(catalog.TokenSummary),
		Example: "  idss token",
		Long:    a.printer.Sprintf(catalog.TokenDetails),
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			token := service.NewToken()
			result := struct {
				Token string `json:"token"`
				Hash  string `json:"hash"`
			}{token, service.HashToken(token)}
			return a.printResult(result, a.printer.Sprintf(catalog.TokenCreated, result.Token, result.Hash))
		},
	}
}
