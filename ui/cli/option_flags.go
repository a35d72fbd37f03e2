package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/learn"
	"idss/consult/solve"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/jobspec"
)

// A settingsFunc returns the settings that a command line may change.
type settingsFunc func(cmd *cobra.Command, args []string) []view.Setting

// listSettings returns the settings of the problem or the model that args name, or else of them all.
func (c completer) listSettings(cmd *cobra.Command, args []string) (all []view.Setting) {
	for _, fact := range c.listFacts(cmd, args, func(fact *kb.Fact) bool { return len(args) < 2 || fact.Name == args[1] }) {
		switch m, isModel := fact.Job.(*jobspec.Model); {
		case isModel != (cmd.Name() == "train"):
		case isModel:
			all = append(all, learn.ListModelSettings(c.printer, m)...)
		case isProblem(fact):
			all = append(all, solve.ListSettings(c.printer, fact)...)
		}
	}
	return all
}

// addOptionFlag adds --option, which completes to NAME= and then to a setting's choices.
func addOptionFlag(a *app, cmd *cobra.Command, options *[]assignment, settings settingsFunc) {
	addAssignmentFlag(cmd, options, "option", a.printer.Sprintf(catalog.FlagOption))
	registerFlagCompletion(cmd, "option", func(cmd *cobra.Command, args []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
		hasName, directive := strings.Contains(prefix, "="), cobra.ShellCompDirectiveNoFileComp
		for _, s := range settings(cmd, args) {
			if !hasName {
				completions = appendCompletion(completions, prefix, s.Name+"=", s.Description)
				directive |= cobra.ShellCompDirectiveNoSpace
				continue
			}
			for _, choice := range s.Choices {
				completions = appendCompletion(completions, prefix, s.Name+"="+choice, "")
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(completions))), directive
	})
}

// addSettingFlag adds --name VALUE as a short form of --option name=VALUE.
func addSettingFlag(cmd *cobra.Command, options *[]assignment, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		*options = append(*options, assignment{name, text})
		return nil
	})
}
