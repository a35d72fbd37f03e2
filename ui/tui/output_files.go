package tui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"idss/consult/cases"
	"idss/consult/report"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
)

// maxStemBytes leaves room for a suffix in a file name, which has at most 255 bytes.
const maxStemBytes = 180

// sanitizeFileStem makes stem valid in a file name. The file is neither hidden nor parsed as a flag.
func sanitizeFileStem(stem string) string {
	stem = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, stem)
	if strings.IndexAny(stem, ".-") == 0 {
		stem = "_" + stem[1:]
	}
	return strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "")
}

// writeNumberedFile writes content to a private file in the working directory, and returns its name. If
// stem+extension exists, a number is inserted before extension.
func (a *app) writeNumberedFile(stem, extension string, content []byte) (name string, err error) {
	a.requireHostAccess()
	stem = sanitizeFileStem(stem)
	name = stem + extension
	for number := 2; ; number++ {
		target := atomicfile.Target{Path: name, Exclusive: true, Private: true}
		err := atomicfile.Write(context.Background(), atomicfile.Output{Target: target, Content: content})
		if !errors.Is(err, atomicfile.ErrExists) {
			return name, err
		}
		name = fmt.Sprintf("%s.%d%s", stem, number, extension)
	}
}

// writeReport writes the session as an HTML file. The notice says so if that omits uncommitted what-if
// edits.
func (r *resultScreen) writeReport() {
	a := r.app
	a.flush()
	metadata, stem := report.Metadata{Date: time.Now()}, a.sess.Base.Name
	if saver := a.saving.Saver; saver != nil && saver.GetSummary() != nil && a.notice.saveErr == nil {
		metadata.Name, metadata.Date, stem = saver.GetSummary().Name, saver.GetSummary().Updated, saver.GetSummary().Name
		log, err := a.saving.Store.ReadAuditLog(metadata.Name)
		if err != nil {
			a.showError(err)
			return
		}
		metadata.AuditLog = log.BuildView(a.Printer)
		if discrepancy := saver.GetDiscrepancy(); discrepancy != nil {
			metadata.SavedResult, metadata.RecomputedResult = discrepancy.FormatResults(a.Printer)
		}
	}
	metadata.Fingerprint, _ = cases.ComputeFingerprint(a.sess.Base) // empty for a base that is too large to store
	name, err := a.writeNumberedFile(stem, ".html", []byte(report.New(a.sess, a.Printer, metadata).RenderHTML()))
	switch {
	case err != nil:
		a.showWarning(func(rc renderContext) string { return rc.Sprintf(catalog.ReportFailed, rc.FormatError(err)) })
	case r.whatIf.isChanged():
		a.showSuccess(func(rc renderContext) string { return rc.Sprintf(catalog.ReportWithoutScenario, name) })
	default:
		a.showSuccess(func(rc renderContext) string { return rc.Sprintf(catalog.ReportWritten, name) })
	}
}

func (s *liveScreen) writeHistory() {
	s.staysOpen = true
	content := s.run.CopyHistory().FormatCSV()
	name, err := s.writeNumberedFile(filepath.Base(s.sess.Base.Name)+"-history", ".csv", content)
	if err != nil {
		s.showError(err)
		return
	}
	s.showSuccess(func(rc renderContext) string { return rc.Sprintf(catalog.LiveSaved, name) })
}
