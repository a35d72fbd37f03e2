package session

import (
	"slices"

	"idss/kb/infer"
)

// Advance moves the focus on from the question at path, which the dialogue has just left. The
// next field of the same form that needs an answer comes before the session's next question.
func (n *FormNavigator) Advance(path string) Jump {
	d := n.dialogue
	n.pendingMetadata = slices.DeleteFunc(n.pendingMetadata, func(pending string) bool { return pending == path })
	previous, notFound := d.sess.FindFact(path)
	if notFound != nil || d.IsRevisiting() || slices.Contains(d.sess.openLists, path) {
		return Jump{}
	}
	form := n.SelectForm(path)
	if d.PendingJobPath() == "" && !d.sess.Base.MinimizeQuestions {
		later := form.Fields[form.FindField(previous)+1:]
		isNeeded := func(field Field) bool { return d.sess.GetFieldState(field.Ref) == FieldNeeded }
		if index := slices.IndexFunc(later, isNeeded); index >= 0 {
			d.GoTo(later[index].Path())
		}
	}
	if len(n.pendingMetadata) > 0 && previous.Record.Owner == nil {
		n.dropMetadataBefore(path)
	}
	n.stopAtMetadata()
	if d.sess.Base.MinimizeQuestions || d.PendingJobPath() != "" { // any field may still be asked
		return Jump{}
	}
	return n.describeJump(previous, form)
}

// dropMetadataBefore stops offering the metadata that precedes the question at path, since the user
// has moved past it.
func (n *FormNavigator) dropMetadataBefore(path string) {
	fields, index := n.listFields(path)
	n.pendingMetadata = slices.DeleteFunc(n.pendingMetadata, func(pending string) bool {
		return slices.ContainsFunc(fields[:index], func(field Field) bool { return field.Path() == pending })
	})
}

// stopAtMetadata moves the focus to the first pending metadata question, if that precedes the
// current question.
func (n *FormNavigator) stopAtMetadata() {
	d := n.dialogue
	if len(n.pendingMetadata) == 0 {
		return
	}
	var current infer.Ref
	if d.CurrentPath() != "" {
		current = d.sess.Eval.Root.Ref(getRootFact(d.getCurrentRef()))
	}
	for _, form := range n.getBuilder(current).listRootForms(d.sess.Eval.Root) {
		for _, field := range form.Fields {
			if field.Ref == current {
				return
			}
			if slices.Contains(n.pendingMetadata, field.Path()) && field.Answer().IsZero() && d.sess.isApplicable(field.Ref) {
				d.GoTo(field.Path())
				return
			}
		}
	}
}

// describeJump describes the move from previous, a field of form, to the current question.
func (n *FormNavigator) describeJump(previous infer.Ref, form Form) (jump Jump) {
	sess, current := n.dialogue.sess, n.dialogue.getCurrentRef()
	fields, index := n.listFields(previous.Path())
	isCurrent := func(field Field) bool { return field.Ref == current }
	passed := fields[index+1:]
	if end := slices.IndexFunc(passed, isCurrent); end >= 0 {
		passed = passed[:end]
	} else if current.Fact != nil {
		jump.IsBackward = slices.ContainsFunc(fields[:index], isCurrent) && current.Answer().IsZero()
		passed = form.Fields[form.FindField(previous)+1:]
	}
	isSameForm := form.FindField(current) >= 0
	for _, field := range passed {
		state := sess.GetFieldState(field.Ref)
		hasAnswer := !field.Answer().IsZero()
		if state != FieldNeeded && state != FieldBlocked && state != FieldOptional && (isSameForm || !hasAnswer) {
			jump.SkippedPaths = append(jump.SkippedPaths, field.Path())
		}
	}
	return jump
}
