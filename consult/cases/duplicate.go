package cases

// Duplicate saves an independent copy of the case called name, and returns the copy's name. That
// name is automatic, so it follows a later change to the copy's first metadata answer. The copy
// inherits the audit log, but no approval.
func (s *Store) Duplicate(name string) (string, error) {
	saved, err := s.Get(name)
	if err != nil {
		return "", err
	}
	w := caseWriter{doc: saved.doc, contents: saved.contents, source: saved.stored, scope: s.scope, edit: editContext{user: s.user}}
	w.Summary = saved.Summary
	w.Updated = s.now()
	if w.doc.IsNameAutomatic {
		w.Name = w.doc.NameStem
	}
	w.doc.IsNameAutomatic = true
	if err := w.separateLongAnswers(); err != nil {
		return "", err
	}
	err = s.withTransaction(accessWrite, w.writeCase)
	return w.Name, err
}
