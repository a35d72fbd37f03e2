package cli

import (
	"path/filepath"
	"strings"

	"idss/consult/cases"
	"idss/consult/letter"
	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
)

// writeLetter fills in the template for the saved case called caseName. It returns exitUndecided if the
// case is undecided, a formula has no value, or recomputing the case changes its result. It returns
// exitFailure if the audit log fails verification.
func (o *casesReportOptions) writeLetter(caseName string) error {
	if o.outputPath == "" || o.outputPath == "-" {
		return usageErrorf(catalog.UsageMissingLetterOutput)
	}
	template, err := letter.ReadTemplate(o.templatePath, o.now())
	if err != nil {
		return err
	}
	if err := template.CheckOutputPath(o.outputPath); err != nil {
		return err
	}
	saved, sess, err := o.reopenCaseWith(caseName, template.LoadProgram)
	if err != nil {
		return err
	}
	if err := o.checkAuditLog(caseName, saved); err != nil {
		return err
	}
	var rendered renderedLetter
	if err := sess.RunWithContext(o.ctx, func() { rendered = o.renderLetter(template, saved, sess) }); err != nil {
		return err
	}
	if rendered.failure != "" {
		o.note(rendered.failure)
		return exitStatus(exitUndecided)
	}
	if err := o.saveLetter(o.newReportTarget(saved, sess), rendered.content); err != nil {
		return err
	}
	o.noteAssumptions(rendered.assumptions)
	var result session.Object
	result.Add("name", caseName)
	result.Add("report", o.outputPath)
	return o.printResult(rendered.assumptions.AppendJSON(result), o.printer.Sprintf(catalog.LetterWritten, o.outputPath))
}

// checkAuditLog notes why the log of saved, the case called caseName, fails verification, and then returns exitFailure.
func (o *casesReportOptions) checkAuditLog(caseName string, saved *cases.SavedCase) error {
	log, err := o.store.ReadAuditLog(caseName)
	if err != nil || log.Violation == nil {
		return err
	}
	o.note(o.printer.Sprintf(catalog.LetterCaseFailed, saved.Name, log.FormatApproval(o.printer)))
	return exitStatus(exitFailure)
}

// A renderedLetter has either content or the text of a failure.
type renderedLetter struct {
	content     []byte
	assumptions session.Assumptions
	failure     string
}

func (o *casesReportOptions) renderLetter(template *letter.Template, saved *cases.SavedCase, sess *session.Session) renderedLetter {
	if discrepancy := saved.FindDiscrepancy(sess); discrepancy != nil {
		lines := append([]string{o.printer.Sprintf(catalog.LetterResultChanged)}, discrepancy.FormatLines(o.printer)...)
		return renderedLetter{failure: strings.Join(lines, "\n")}
	}
	if saved.Status != session.Decided {
		return renderedLetter{failure: o.printer.Sprintf(catalog.LetterCaseFailed, saved.Name, o.printer.Sprintf(catalog.LetterCaseUndecided))}
	}
	sess = sess.CloneWithoutPendingQuestions()
	content, err := template.Render(o.printer, sess)
	if err != nil {
		return renderedLetter{failure: o.printer.Sprintf(catalog.LetterCaseFailed, saved.Name, err.Error())}
	}
	return renderedLetter{content: content, assumptions: session.AssumptionsOf(sess, template.AppendGoals(sess.Goals))}
}

func (o *casesReportOptions) saveLetter(target atomicfile.Target, content []byte) error {
	manifest := letter.ReadManifest(o.library.CacheDirectory, filepath.Dir(o.outputPath))
	target.IsEarlierOutput = manifest.IsEarlierOutput
	target.Protected = append(target.Protected, o.templatePath)
	if err := atomicfile.Write(o.ctx, atomicfile.Output{Target: target, Content: content}); err != nil {
		return err
	}
	manifest.Add(filepath.Base(o.outputPath), content)
	manifest.RetainEarlierLetters()
	manifest.Save()
	return nil
}

// noteAssumptions tells the operator what a letter depends on, because the letter itself doesn't say.
func (o *casesReportOptions) noteAssumptions(assumptions session.Assumptions) {
	for _, group := range assumptions.FormatGroups(o.printer) {
		o.note(group.Title)
		for _, row := range group.Rows {
			o.note("  " + o.printer.FormatField(row.Label, row.Text))
		}
	}
}
