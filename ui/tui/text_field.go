package tui

import (
	"regexp"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A textField is a single-line editor. It uses the terminal's cursor, which input methods require, and
// renders itself because the cursor must be positioned in cells.
type textField struct {
	input textinput.Model
	// isPrefilled is true until the first key. Typing replaces a prefilled text.
	isPrefilled bool
}

func newTextField(text string) textField {
	input := textinput.New()
	input.SetVirtualCursor(false)
	input.KeyMap.Paste.SetEnabled(false)
	input.Focus()
	input.SetValue(text)
	return textField{input, text != ""}
}

func (f *textField) text() string { return f.input.Value() }

// edit applies msg to the text if it is a key press or a paste, and reports whether it was.
func (f *textField) edit(msg tea.Msg) bool {
	replacesPrefill := true
	switch m := msg.(type) {
	case tea.KeyPressMsg:
		replacesPrefill = m.Text != ""
	case tea.PasteMsg:
		msg = tea.PasteMsg{Content: flattenPaste(m.Content)}
	default:
		return false
	}
	if f.isPrefilled && replacesPrefill {
		f.input.Reset()
	}
	f.input, _ = f.input.Update(msg)
	f.isPrefilled = false
	return true
}

var cellSeparator = regexp.MustCompile(`\r\n|[\t\n\v\f\r\x{85}\x{2028}\x{2029}]`)

// flattenPaste makes content one line, with a semicolon for each inner line break or tab.
// A list reads those as separators and a number rejects them, whereas a space would join
// 750 and 900 as digit groups.
func flattenPaste(content string) string {
	return layout.Sanitize(cellSeparator.ReplaceAllString(strings.TrimSpace(content), "; "))
}

// matches reports whether any of texts contains the field's text, after name folding.
func (f *textField) matches(texts ...string) bool {
	return strings.Contains(value.FoldName(strings.Join(texts, "\x00")), value.FoldName(strings.TrimRight(f.text(), "-")))
}

// view renders the text between prompt and suffix, scrolled so that the cursor is visible.
func (f *textField) view(rc renderContext, prompt, suffix string, width int) renderedView {
	runes, cursor := []rune(f.text()), f.input.Position()
	before, after := value.SanitizeLine(string(runes[max(0, cursor-width):cursor])), value.SanitizeLine(string(runes[cursor:min(len(runes), cursor+width)]))
	textWidth := max(4, width-lipgloss.Width(prompt)-min(lipgloss.Width(suffix), width/3)-1)
	if overflow := lipgloss.Width(before) - textWidth; overflow > 0 {
		before = ansi.TruncateLeft(before, overflow+1, "…")
	}
	text := before + after
	if f.isPrefilled {
		text = rc.Selected.Render(text)
	}
	line := layout.Truncate(rc.Key.Render(prompt)+text+rc.Muted.Render(suffix), width)
	return renderedView{line, tea.NewCursor(lipgloss.Width(prompt+before), 0)}
}

// filterView renders the field as a filter, with a placeholder while it is empty.
func (f *textField) filterView(rc renderContext, width int) renderedView {
	if f.text() == "" {
		return f.view(rc, "/ ", " "+rc.Sprintf(catalog.AskFilter), width)
	}
	return f.view(rc, "/ ", "", width)
}
