package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A casePreview is the last result of loadPreview, for the case called name.
type casePreview struct {
	name      string
	details   *cases.Details
	err       error
	isLoading bool
}

// loadPreview starts a command that loads the selected case. Only one runs at a time, so the cases
// that the cursor passes meanwhile are never loaded.
func (s *casesScreen) loadPreview() {
	if len(s.rows) == 0 || s.preview.isLoading || s.preview.name == s.rows[s.menu.cursor].Name {
		return
	}
	store, printer, preview, name := s.saving.Store, s.Printer, s.preview, s.rows[s.menu.cursor].Name
	preview.isLoading = true
	s.queueCommand(func() tea.Msg {
		details, err := store.LoadDetails(printer, name)
		return callbackMsg(func() {
			*preview = casePreview{name: name, details: details, err: err}
			s.loadPreview()
		})
	})
}

// renderPreview renders the selected case. Its summary appears at once, and its answers when loaded.
func (s *casesScreen) renderPreview(width, height int) string {
	row := s.rows[s.menu.cursor]
	details := s.Muted.Render("…")
	switch {
	case s.preview.name != row.Name:
	case s.preview.err != nil:
		details = s.RenderError(s.FormatError(s.preview.err), width)
	default:
		details = s.renderCaseDetails(s.preview.details, width, height)
	}
	if height < minPreviewBodyHeight {
		return layout.ClipHeight(layout.JoinLines(s.renderCaseSummary(row, width), details), width, height)
	}
	return layout.ClipHeight(layout.JoinParagraphs(s.renderCaseSummary(row, width), details), width, height)
}

// renderCaseSummary renders the name, base, time, result, approval and metadata of a case.
func (rc renderContext) renderCaseSummary(summary cases.Summary, width int) string {
	origin := value.SanitizeLine(rc.Localize(summary.Title)) + " · " + summary.Updated.Format(cases.TimeLayout)
	if summary.Owner != "" {
		origin += " · " + rc.Sprintf(catalog.CaseOwner, value.SanitizeLine(summary.Owner))
	}
	return layout.JoinLines(
		layout.Wrap(rc.Title.Render(value.SanitizeLine(summary.Name)), width),
		layout.Wrap(summary.FormatMetadata(rc.Printer), width),
		layout.Wrap(rc.Muted.Render(origin), width),
		layout.Wrap(rc.renderCaseOutcome(summary), width),
		layout.Wrap(summary.Approval.Format(rc.Printer), width),
	)
}

func (rc renderContext) renderCaseOutcome(summary cases.Summary) string {
	return rc.getOutcomeStyle(summary).Render(summary.GetSymbol() + " " + summary.FormatOutcome(rc.Printer))
}

// renderCaseDetails renders the goals after the first, and the answers that are not metadata. It stops
// after maxCount of each.
func (rc renderContext) renderCaseDetails(details *cases.Details, width, maxCount int) string {
	metadata := details.Metadata.ListFields()
	renderItems := func(items []cases.Item) string {
		var pairs []layout.Pair
		for _, item := range items[:min(len(items), maxCount)] {
			if !slices.ContainsFunc(metadata, func(field cases.MetadataField) bool { return field.Name == item.Path }) {
				pairs = append(pairs, layout.Pair{Label: rc.Muted.Render(item.Label), Text: item.Text})
			}
		}
		return layout.AlignPairs(pairs, width)
	}
	answers := renderItems(details.Answers)
	if answers != "" {
		answers = rc.Title.Render(rc.Sprintf(catalog.CasesAnswers)) + "\n" + answers
	}
	return layout.JoinParagraphs(renderItems(details.Goals[min(1, len(details.Goals)):]), answers)
}
