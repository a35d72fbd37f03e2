// Package render converts the structs of package view to text, for the full-screen interface
// and plain mode alike. Rendered blocks have no trailing newline.
package render

import (
	"idss/consult/i18n"
	"idss/ui/layout"
	"idss/ui/theme"
)

// A Context holds the language and the theme to render in.
type Context struct {
	i18n.Printer
	theme.Theme
}

// RenderHint renders text as a muted remark, indented like the rows of a menu.
func (c Context) RenderHint(text string, width int) string {
	return layout.HangingIndent("  ", c.Muted.Render(text), width)
}

// RenderError renders text as an error message, wrapped to width.
func (c Context) RenderError(text string, width int) string {
	return layout.HangingIndent(c.Bad.Render("✗ "), c.Bad.Render(text), width)
}
