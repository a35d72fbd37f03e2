package tui

import (
	"path/filepath"

	"idss/consult/session"
	"idss/kb/catalog"
)

// bindExport returns the key that writes the base's export chart, if it has one.
func (r *resultScreen) bindExport() []binding {
	if session.FindExportChart(r.sess.Base) == nil {
		return nil
	}
	return withHostAccess(r.app, bindKey("x", catalog.KeyExportTable, r.writeExport))
}

func (r *resultScreen) writeExport() {
	content := session.FormatExport(r.sess)
	if content == nil {
		r.showWarning(func(rc renderContext) string { return rc.Sprintf(catalog.NoExportValues) })
		return
	}
	stem := filepath.Base(r.sess.Base.Name) + "-" + session.FindExportChart(r.sess.Base).Name
	name, err := r.writeNumberedFile(stem, ".csv", content)
	if err != nil {
		r.showError(err)
		return
	}
	r.showSuccess(func(rc renderContext) string { return rc.Sprintf(catalog.TableExported, name) })
}
