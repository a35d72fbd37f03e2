package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// translatePlaceholders translates the argument names in the usage lines of cmd and its
// subcommands.
func translatePlaceholders(cmd *cobra.Command, printer i18n.Printer) {
	for _, placeholder := range catalog.Placeholders {
		cmd.Use = strings.ReplaceAll(cmd.Use, placeholder.English(), printer.Sprintf(placeholder))
	}
	for _, subcommand := range cmd.Commands() {
		translatePlaceholders(subcommand, printer)
	}
}

// formatHelp returns the help of cmd, with its examples first.
func formatHelp(out *console, cmd *cobra.Command) string {
	formatSection := func(heading catalog.Message, body string) string {
		if body == "" {
			return ""
		}
		return out.printer.Sprintf(heading) + "\n" + body
	}
	return joinParagraphs(cmd.Short,
		formatSection(catalog.HelpExamples, cmd.Example),
		layout.Wrap(strings.ReplaceAll(cmd.Long, "\n", " "), out.getWidth()),
		formatSection(catalog.HelpUsage, "  "+formatUsageLine(cmd)+" "+out.printer.Sprintf(catalog.HelpAnyFlags)),
		formatCommands(out, cmd),
		formatSection(catalog.HelpFlags, formatFlags(out, cmd.LocalFlags())),
		formatSection(catalog.HelpSharedFlags, formatFlags(out, cmd.InheritedFlags())))
}

// formatCommands lists the subcommands of cmd under the titles of their groups, or under one heading
// if cmd has no groups. The summaries of all the groups start in one column.
func formatCommands(out *console, cmd *cobra.Command) string {
	groups := cmd.Groups()
	if len(groups) == 0 {
		groups = []*cobra.Group{{Title: out.printer.Sprintf(catalog.HelpCommands)}}
	}
	nameWidth := 0
	for _, subcommand := range cmd.Commands() {
		nameWidth = max(nameWidth, len(subcommand.Name()))
	}
	var sections []string
	for _, group := range groups {
		var rows [][]string
		for _, subcommand := range cmd.Commands() {
			if subcommand.IsAvailableCommand() && subcommand.GroupID == group.ID {
				rows = append(rows, []string{"  " + layout.Pad(subcommand.Name(), nameWidth), subcommand.Short})
			}
		}
		if rows != nil {
			sections = append(sections, group.Title+"\n"+alignColumns(rows, out.getWidth()))
		}
	}
	return joinParagraphs(sections...)
}

func formatUsageLine(cmd *cobra.Command) string {
	return strings.TrimSuffix(cmd.CommandPath(), cmd.Name()) + cmd.Use
}

// formatFlags returns the visible flags and their descriptions in two aligned columns.
func formatFlags(out *console, flags *pflag.FlagSet) string {
	var rows [][]string
	flags.VisitAll(func(flag *pflag.Flag) {
		shorthand := "   "
		if flag.Shorthand != "" {
			shorthand = "-" + flag.Shorthand + ","
		}
		argument, usage := pflag.UnquoteUsage(flag)
		if flag.Value.Type() == "string" && flag.DefValue != "" {
			usage = out.printer.Sprintf(catalog.HelpDefault, usage, flag.DefValue)
		}
		if !flag.Hidden {
			rows = append(rows, []string{fmt.Sprintf("  %s --%s %s", shorthand, flag.Name, argument), usage})
		}
	})
	return alignColumns(rows, out.getWidth())
}

func newHelpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]...",
		Short:   a.printer.Sprintf(catalog.HelpSummary),
		Example: "  idss help cases show",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
			topic, _, _ := cmd.Root().Find(args)
			for _, subcommand := range topic.Commands() {
				if subcommand.IsAvailableCommand() {
					completions = appendCompletion(completions, prefix, subcommand.Name(), subcommand.Short)
				}
			}
			return completions, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, unknownArgs, _ := cmd.Root().Find(args)
			if topic.HasSubCommands() && len(unknownArgs) > 0 {
				return a.rejectUnknownCommand(topic, unknownArgs)
			}
			return a.print(formatHelp(a.console, topic))
		},
	}
}

// presetLang applies --lang in args before the flags are parsed, so that help and an error in an
// earlier flag are in that language too.
func (c *console) presetLang(args []string) {
	for i, arg := range args {
		if code, ok := strings.CutPrefix(arg, "--lang="); ok || i > 0 && args[i-1] == "--lang" {
			_ = c.setLang(code) // parsing reports an invalid code
		} else if arg == "--" {
			return
		}
	}
}

func (c *console) setLang(code string) error {
	i := slices.Index(value.LangCodes[:], code)
	if i < 0 {
		return usageErrorf(catalog.UsageInvalidLang)
	}
	c.printer.Lang = value.Lang(i)
	return nil
}
