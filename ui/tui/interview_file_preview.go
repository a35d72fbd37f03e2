package tui

import (
	"slices"

	"charm.land/lipgloss/v2"

	"idss/consult/mapping"
	"idss/consult/present"
	"idss/kb/catalog"
	"idss/ui/chart"
	"idss/ui/layout"
)

// A filePreview is the control that shows a file's content before it becomes the answer.
type filePreview struct {
	noopScreen
	interview *interview
	draft     *fileDraft
	reading   mapping.Reading
	goBack    func() // returns to the step before the preview
}

func (p *filePreview) keys() []binding {
	s := p.interview
	bindings := []binding{bindKey("enter", catalog.FileUse, p.acceptFile)}
	if p.draft.IsEditable() {
		bindings = append(bindings, bindKey("m", catalog.KeyMapColumns, func() { s.editMapping(p) }))
	}
	bindings = append(bindings, bindKey("esc", catalog.KeyBack, p.goBack).hideFromHelpLine())
	return slices.Concat(bindings, hideFromHelpLine(s.bindLetterKeys()))
}

// acceptFile makes the file the answer, and remembers its mapping unless saving is disabled.
func (p *filePreview) acceptFile() {
	s := p.interview
	if s.saving.Store != nil {
		p.rememberMapping()
	}
	s.finishEdit(s.dialogue.Apply(func(string) error {
		s.sess.CopyInputsFrom(p.reading.Session)
		return nil
	}))
}

func (p *filePreview) rememberMapping() {
	s := p.interview
	if err := p.draft.Remember(s.ctx); err != nil {
		s.showWarning(func(rc renderContext) string { return rc.Sprintf(catalog.MappingNotRemembered, rc.FormatError(err)) })
	}
}

// renderMappingNotes says which remembered choices were applied.
func (p *filePreview) renderMappingNotes(width int) string {
	s := p.interview
	warnings := s.renderWarnings(p.draft.ListWarnings(s.Printer), width)
	if !p.draft.IsRemembered() {
		return warnings
	}
	return layout.JoinLines(layout.HangingIndent(s.Good.Render("✓ "), s.Sprintf(catalog.MappingApplied), width), warnings)
}

// tableFrameHeight is the number of rows that a table needs besides its data.
const tableFrameHeight = 3

func (p *filePreview) view(width, height int) renderedView {
	s := p.interview
	preview := present.BuildFilePreview(s.Printer, s.question, p.reading.Report, height)
	summary := layout.JoinLines(p.renderMappingNotes(width), layout.HangingIndent(s.Good.Render("✓ "), layout.JoinLines(preview.Summary...), width))
	if preview.Columns == nil {
		return renderedView{text: summary}
	}
	tableHeight := min(height-lipgloss.Height(summary)-1, preview.ItemCount+tableFrameHeight)
	table := chart.Table(s.Theme, preview.Columns, preview.Rows, width-2, tableHeight)
	return renderedView{text: layout.JoinParagraphs(summary, layout.JoinColumns("", 2, table))}
}
