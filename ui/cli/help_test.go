package cli

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"idss/kb/value"
)

func listCommands(cmd *cobra.Command) []*cobra.Command {
	commands := []*cobra.Command{cmd}
	for _, subcommand := range cmd.Commands() {
		commands = append(commands, listCommands(subcommand)...)
	}
	return commands
}

func TestHelpIsTranslated(t *testing.T) {
	isChinese := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	placeholderPattern := regexp.MustCompile(`[A-Z]{2,}`)
	a := newTestApp(t, "")
	a.printer.Lang = value.Chinese
	for _, cmd := range listCommands(newRootCommand(a)) {
		texts := []string{cmd.Short, cmd.Long, placeholderPattern.FindString(cmd.Use)}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { texts = append(texts, flag.Usage) })
		for _, text := range texts {
			if text != "" && !strings.ContainsFunc(text, isChinese) {
				t.Errorf("the help of %s contains %q, expected Chinese", cmd.CommandPath(), text)
			}
		}
	}
}

func TestFlagArgumentsAreTranslated(t *testing.T) {
	untranslatedPattern := regexp.MustCompile(`^[A-Z]{2,}`)
	a := newTestApp(t, "")
	a.printer.Lang = value.Chinese
	for _, cmd := range listCommands(newRootCommand(a)) {
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			argument, _ := pflag.UnquoteUsage(flag)
			if untranslatedPattern.MatchString(argument) && argument != "SELECT" {
				t.Errorf("%s --%s has the argument %q, expected Chinese", cmd.CommandPath(), flag.Name, argument)
			}
		})
	}
}

func TestHelpListsEveryCommandOnOneLine(t *testing.T) {
	for lang := range value.LangCodes {
		a := newTestApp(t, "")
		a.printer.Lang = value.Lang(lang)
		root := newRootCommand(a)
		help := formatHelp(a.console, root)
		for _, cmd := range root.Commands() {
			linePattern := regexp.MustCompile(`(?m)^  ` + cmd.Name() + ` +` + regexp.QuoteMeta(cmd.Short) + `$`)
			if cmd.IsAvailableCommand() && !linePattern.MatchString(help) {
				t.Errorf("formatHelp(idss) = %q, expected a line that matches %s", help, linePattern)
			}
		}
	}
}

func TestHelpHasExamplesAndFitsWidth(t *testing.T) {
	for lang := range value.LangCodes {
		a := newTestApp(t, "")
		a.printer.Lang = value.Lang(lang)
		for _, cmd := range listCommands(newRootCommand(a)) {
			if cmd.Example == "" {
				t.Errorf("%s has Example \"\", expected an example", cmd.CommandPath())
			}
			for line := range strings.SplitSeq(formatHelp(a.console, cmd), "\n") {
				if ansi.StringWidth(line) > a.getWidth() && !strings.Contains(cmd.Example, line) {
					t.Errorf("formatHelp(%s) has the line %q, expected at most %d cells", cmd.CommandPath(), line, a.getWidth())
				}
			}
		}
	}
}
