package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A FormNavigator presents a Dialogue as a series of forms, in which the user may move to any
// field. The focused field is the dialogue's current question.
type FormNavigator struct {
	dialogue *Dialogue
	// builder was made for base, and is replaced when the dialogue switches to another.
	builder formBuilder
	base    *kb.Base
	// anchorPath is the path of a field that belongs to the current form. The focused field need
	// not, because an operand is also shown on the form of the field that it derives.
	anchorPath string
	// pendingMetadata holds the paths of the metadata that is yet to be offered.
	pendingMetadata []string
}

// A Jump describes how the focus moved after an answer, other than to the adjacent field.
type Jump struct {
	// SkippedPaths holds the fields that the focus passed over.
	SkippedPaths []string
	// IsBackward is true if the focus went back to an earlier field that still needs an answer.
	IsBackward bool
}

// NewFormNavigator returns a navigator at the current question of dialogue.
func NewFormNavigator(dialogue *Dialogue) *FormNavigator { return &FormNavigator{dialogue: dialogue} }

// OfferMetadata makes the navigator stop once at each unanswered metadata question.
func (n *FormNavigator) OfferMetadata() {
	for _, fact := range n.dialogue.sess.Base.Metadata {
		n.pendingMetadata = append(n.pendingMetadata, fact.Name)
	}
	n.stopAtMetadata()
}

func (n *FormNavigator) getBuilder(focus infer.Ref) formBuilder {
	sess := n.dialogue.sess
	if n.base != sess.Base {
		n.base = sess.Base
		n.builder = newFormBuilder(sess)
	}
	builder := n.builder
	builder.focus = focus
	return builder
}

// SelectForm returns the form that shows the question at path, which must exist, and makes it the
// current form. The current form is kept if it has that question.
func (n *FormNavigator) SelectForm(path string) Form {
	focus, _ := n.dialogue.sess.FindFact(path)
	builder := n.getBuilder(focus)
	if anchor, notFound := n.dialogue.sess.FindFact(n.anchorPath); notFound == nil {
		if form := builder.buildForm(getFormKey(anchor)); form.FindField(focus) >= 0 {
			return form
		}
	}
	n.anchorPath = path
	return builder.buildForm(getFormKey(focus))
}

// listFields returns the fields among which the focus can move from the question at path, and the
// index of that question: the fields of its record, or of all the forms of the base.
func (n *FormNavigator) listFields(path string) (fields []Field, index int) {
	focus, _ := n.dialogue.sess.FindFact(path)
	current := n.SelectForm(path)
	if current.Record.Owner != nil {
		return current.Fields, current.FindField(focus)
	}
	for _, form := range n.getBuilder(focus).listRootForms(current.Record) {
		if form.hasSameKey(current) {
			index = len(fields) + form.FindField(focus)
		}
		fields = append(fields, form.Fields...)
	}
	return fields, index
}

// setFocus moves the focus to the question at path. If the fields of a record are being asked again,
// that continues from path.
func (n *FormNavigator) setFocus(path string) {
	d := n.dialogue
	d.GoTo(path)
	if len(d.queue) == 0 {
		return
	}
	form, focus := n.SelectForm(path), d.getCurrentRef()
	if form.Record.Owner == nil {
		d.queue = nil
		return
	}
	var laterPaths []string
	for _, field := range form.Fields[form.FindField(focus)+1:] {
		laterPaths = append(laterPaths, field.Path())
	}
	isInRecord := func(queued string) bool { return isSubpath(queued, form.Record.Path()) }
	d.queue = slices.Concat(laterPaths, slices.DeleteFunc(d.queue, isInRecord))
}

// MoveToField moves the focus to the question at path, if that exists and applies.
func (n *FormNavigator) MoveToField(path string) {
	sess := n.dialogue.sess
	if ref, notFound := sess.FindFact(path); notFound == nil && sess.isApplicable(ref) {
		n.setFocus(path)
	}
}

// MoveByField moves the focus to the next field that applies, or if step is -1, to the previous
// one. It crosses from one scene to the next, and stays at the first and last fields.
func (n *FormNavigator) MoveByField(step int) {
	fields, index := n.listFields(n.dialogue.CurrentPath())
	for index += step; index >= 0 && index < len(fields); index += step {
		if n.dialogue.sess.isApplicable(fields[index].Ref) {
			n.setFocus(fields[index].Path())
			return
		}
	}
}

// MoveByForm moves the focus to the next form that has an applicable field, or if step is -1, to
// the previous one. From the form of a record, it moves to the record's list.
func (n *FormNavigator) MoveByForm(step int) {
	current := n.SelectForm(n.dialogue.CurrentPath())
	if record := current.Record; record.Owner != nil {
		n.setFocus(record.Owner.Ref(record.OwnerFact).Path())
		return
	}
	forms := n.ListForms()
	index := slices.IndexFunc(forms, current.hasSameKey)
	for index += step; index >= 0 && index < len(forms); index += step {
		if n.enterForm(forms[index]) {
			return
		}
	}
}

// ListForms returns the forms of the base, in the order of asking.
func (n *FormNavigator) ListForms() []Form {
	return n.getBuilder(n.dialogue.getCurrentRef()).listRootForms(n.dialogue.sess.Eval.Root)
}

// MoveToForm moves the focus to the form at index in ListForms, if that has an applicable field.
func (n *FormNavigator) MoveToForm(index int) {
	if forms := n.ListForms(); index < len(forms) {
		n.enterForm(forms[index])
	}
}

// enterForm focuses the first applicable field of form, and reports whether there is one.
func (n *FormNavigator) enterForm(form Form) bool {
	index := slices.IndexFunc(form.Fields, func(field Field) bool { return n.dialogue.sess.isApplicable(field.Ref) })
	if index >= 0 {
		n.anchorPath = form.Fields[index].Path()
		n.setFocus(n.anchorPath)
	}
	return index >= 0
}

// SetFocusedAnswer stores answer for the focused field, which keeps the focus. The zero Value clears it.
func (n *FormNavigator) SetFocusedAnswer(answer value.Value) error {
	d := n.dialogue
	path, queue := d.CurrentPath(), d.queue
	if err := d.Submit(answer); err != nil {
		return err
	}
	d.queue = queue
	d.GoTo(path)
	return nil
}
