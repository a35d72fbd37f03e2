package tui

import (
	"cmp"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/ruleedit"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
	"idss/ui/layout"
)

// openInEditor opens span in the user's editor. A bundled base must first be copied to the working
// directory.
func (b *browser) openInEditor(span syntax.Span) {
	b.requireHostAccess()
	if span.File.IsGrid { // a spreadsheet row has no line to open
		span = syntax.Span{File: b.base().Files[0]}
	}
	launchEditor := func() { b.launchEditor(span, func() {}) }
	if getEditor() == "" || b.base().SourceRoot.IsOnDisk() {
		launchEditor()
	} else {
		b.push(newCopyConfirmation(b, launchEditor))
	}
}

// getEditor returns the command line of the user's editor, or "".
func getEditor() string { return strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))) }

// launchEditor opens span in the user's editor, and calls onExit when that has exited. It warns if no
// editor is set.
func (a *app) launchEditor(span syntax.Span, onExit func()) {
	a.requireHostAccess()
	editor := getEditor()
	if editor == "" {
		a.showWarning(func(rc renderContext) string {
			return rc.Sprintf(catalog.BrowseNoEditor, value.SanitizeLine(span.String()))
		})
		return
	}
	a.queueCommand(tea.Exec(newEditorCommand(a.ctx, editor, span.File.Name, span.Line()), func(err error) tea.Msg {
		return callbackMsg(func() {
			if err != nil {
				a.showWarning(func(rc renderContext) string { return rc.Sprintf(catalog.BrowseEditor, rc.FormatError(err)) })
			}
			onExit()
		})
	}))
}

// A copyConfirmation asks whether to copy a bundled base, so that it can be edited.
type copyConfirmation struct {
	*page
	confirm func()
}

// newCopyConfirmation returns a page that offers to copy a bundled base to the working directory.
// It calls onCopied once the copy has loaded.
func newCopyConfirmation(b *browser, onCopied func()) *copyConfirmation {
	path := b.base().SourceRoot.MainFile
	return &copyConfirmation{
		newPage(b.app, func() string { return value.SanitizeLine(b.Localize(b.base().Title)) },
			func(width int) string {
				return layout.HangingIndent("  ", b.Sprintf(catalog.BrowseBundled, path), width)
			}),
		func() {
			err := ruleedit.CopyBundledBase(b.base())
			b.pop()
			if err != nil {
				b.showError(err)
				return
			}
			isLoaded := b.switchBase(path)
			if isLoaded {
				onCopied()
			}
		},
	}
}

func (c *copyConfirmation) keys() []binding {
	return append([]binding{bindKey("enter", catalog.BrowseKeyCopy, c.confirm)}, c.page.keys()...)
}
