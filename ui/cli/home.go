package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/tui"
)

func newHomeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "idss",
		Short:   a.printer.Sprintf(catalog.RootSummary),
		Example: a.printer.Sprintf(catalog.RootExamples),
		Long:    a.printer.Sprintf(catalog.RootDetails),
		Args:    a.rejectUnknownCommand,
		RunE: func(*cobra.Command, []string) error {
			if a.isFullScreen() {
				return newConsultation(a).runScreens(tui.Options{}, present.DecisionOptions{})
			}
			return printBases(a)
		},
	}
}

// A baseSummary describes a base. Name is the argument that opens it.
type baseSummary struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	About   string `json:"about"`
	Bundled bool   `json:"bundled"`
	Group   string `json:"group,omitempty"`
	Topic   string `json:"topic,omitempty"`
}

// listBaseSummaries returns the bundled bases, and then those in the working directory.
func listBaseSummaries(library session.Library, printer i18n.Printer) (summaries []baseSummary) {
	for _, base := range library.ListByGroup() {
		summaries = append(summaries, baseSummary{
			Name: base.Name, Title: printer.Localize(base.Title), About: printer.Localize(base.About),
			Bundled: true, Group: printer.Localize(base.Group), Topic: printer.Localize(base.Topic),
		})
	}
	for _, base := range library.DescribeDirectory(".") {
		summaries = append(summaries, baseSummary{Name: base.SourceRoot.MainFile, Title: printer.Localize(base.Title), About: printer.Localize(base.About)})
	}
	return summaries
}

// printBases lists the available bases, as JSON or by group.
func printBases(a *app) error {
	bases := listBaseSummaries(a.library, a.printer)
	if a.json {
		return a.printJSON(bases)
	}
	var rows [][]string
	for i, base := range bases {
		if i > 0 && base.Group != bases[i-1].Group {
			rows = append(rows, []string{""})
		}
		rows = append(rows, []string{value.SanitizeLine(base.Name), strings.TrimSuffix(value.SanitizeLine(base.Title)+" · "+base.Topic, " · ")})
	}
	defer a.note(a.printer.Sprintf(catalog.BasesHint))
	return a.print(alignColumns(rows, 0))
}
