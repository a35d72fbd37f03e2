package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Form is a set of questions that the screens show together: a scene, the metadata that is in no
// scene, the other questions that are in no scene, or the fields of one record of a list. It is
// valid until the session changes.
type Form struct {
	formKey
	Fields []Field
}

// A formKey identifies a Form.
type formKey struct {
	Record *infer.Record
	// Scene is nil unless the form is a scene of the root record.
	Scene      *kb.QuestionGroup
	IsMetadata bool
}

// A Field is a question on a form.
type Field struct {
	infer.Ref
	// Depth is 0, or for an operand of a derived field, one more than that field's.
	Depth int
}

// FindField returns the index of ref in f.Fields, or -1.
func (f Form) FindField(ref infer.Ref) int {
	return slices.IndexFunc(f.Fields, func(field Field) bool { return field.Ref == ref })
}

// hasSameKey reports whether f and other are the same form, whatever fields each shows.
func (f Form) hasSameKey(other Form) bool { return f.formKey == other.formKey }

// IsWithin reports whether f is rootForm, or the form of a record in one of its lists.
func (f Form) IsWithin(rootForm Form) bool {
	key := f.formKey
	for key.Record.Owner != nil {
		key = getFormKey(key.Record.Owner.Ref(key.Record.OwnerFact))
	}
	return key == rootForm.formKey
}

// getFormKey returns the key of the form to which ref belongs.
func getFormKey(ref infer.Ref) formKey {
	for ref.Record.Owner != nil && isInlined(ref.Record.Owner.Ref(ref.Record.OwnerFact)) {
		ref = ref.Record.Owner.Ref(ref.Record.OwnerFact)
	}
	if ref.Record.Owner != nil {
		return formKey{Record: ref.Record}
	}
	return formKey{Record: ref.Record, Scene: ref.Fact.QuestionGroup, IsMetadata: isLeadingMetadata(ref.Fact)}
}

// isLeadingMetadata reports whether fact is metadata that is in no scene, and so is asked first.
func isLeadingMetadata(fact *kb.Fact) bool { return fact.IsMetadata && fact.QuestionGroup == nil }

// isInlined reports whether the fields of container's records are on the form of container itself.
func isInlined(container infer.Ref) bool {
	return !container.Fact.IsAskedWhole() && isShortList(container)
}

// A formBuilder lists the fields of forms.
type formBuilder struct {
	// focus is on its form even if it would otherwise be hidden.
	focus infer.Ref
	// isDependency holds the facts that a goal reads other than through a Derive formula.
	isDependency map[*kb.Fact]bool
	// operands holds the operand questions of each fact that has a Derive formula.
	operands  map[*kb.Fact][]*kb.Fact
	isOperand map[*kb.Fact]bool
}

func newFormBuilder(sess *Session) formBuilder {
	b := formBuilder{isDependency: map[*kb.Fact]bool{}, operands: map[*kb.Fact][]*kb.Fact{}, isOperand: map[*kb.Fact]bool{}}
	for _, fact := range kb.ListDirectDependencies(sess.Goals) {
		b.isDependency[fact] = true
	}
	for _, fact := range sess.Base.Facts {
		operands := fact.ListDeriveOperands()
		slices.SortStableFunc(operands, func(x, y *kb.Fact) int { return x.QuestionOrder - y.QuestionOrder })
		for _, operand := range operands {
			if operand.Frame == fact.Frame && operand.IsAskedWhole() {
				b.operands[fact] = append(b.operands[fact], operand)
				b.isOperand[operand] = true
			}
		}
	}
	return b
}

// groupMembers returns the questions of record that have a row of their own, by form.
func (b formBuilder) groupMembers(record *infer.Record) map[formKey][]infer.Ref {
	members := map[formKey][]infer.Ref{}
	walkQuestions(record, isInlined, func(ref infer.Ref) {
		if ref.Fact.IsAskedWhole() && b.isListed(ref) {
			key := getFormKey(ref)
			members[key] = append(members[key], ref)
		}
	})
	return members
}

// buildForm returns the form that has key.
func (b formBuilder) buildForm(key formKey) Form {
	return b.assembleForm(key, b.groupMembers(key.Record)[key])
}

// assembleForm returns the form that has key and members, with the operands of its derived fields.
func (b formBuilder) assembleForm(key formKey, members []infer.Ref) Form {
	form := Form{key, b.insertOperands(members, isDeriving)}
	if b.focus.Fact == nil || getFormKey(b.focus) != key || form.FindField(b.focus) >= 0 {
		return form
	}
	form.Fields = b.insertOperands(members, func(ref infer.Ref) bool {
		return isDeriving(ref) || slices.Contains(b.operands[ref.Fact], b.focus.Fact)
	})
	if form.FindField(b.focus) < 0 {
		form.Fields = append(form.Fields, Field{Ref: b.focus})
	}
	return form
}

// isListed reports whether ref has a row of its own on its form. An operand that nothing else
// reads appears only under the field that is being derived.
func (b formBuilder) isListed(ref infer.Ref) bool {
	fact := ref.Fact
	switch {
	case !slices.ContainsFunc(kb.WithVariants(fact), func(variant *kb.Fact) bool { return variant.IsAsked }):
		return ref == b.focus
	case b.isDependency[fact] || fact.IsMetadata || isRequired(ref):
		return true
	case isInScene(fact):
		return true
	}
	return !b.isOperand[fact] && (ref.Record.Owner != nil || ref == b.focus || !ref.Answer().IsZero())
}

// insertOperands returns members, each followed by its operands if isExpanded returns true for it.
// No question appears twice.
func (b formBuilder) insertOperands(members []infer.Ref, isExpanded func(infer.Ref) bool) (fields []Field) {
	hasRow := map[infer.Ref]bool{}
	for _, ref := range members {
		hasRow[ref] = true
	}
	var appendField func(ref infer.Ref, depth int)
	appendField = func(ref infer.Ref, depth int) {
		hasRow[ref] = true
		fields = append(fields, Field{ref, depth})
		if b.operands[ref.Fact] == nil || !isExpanded(ref) {
			return
		}
		for _, fact := range b.operands[ref.Fact] {
			if operand := ref.Record.Ref(fact); !hasRow[operand] {
				appendField(operand, depth+1)
			}
		}
	}
	for _, ref := range members {
		appendField(ref, 0)
	}
	return fields
}

// isDeriving reports whether ref, which has a Derive formula, takes its value from that formula.
func isDeriving(ref infer.Ref) bool {
	return ref.Answer() == value.AcceptedDefault || ref.Trace().Source == infer.Derived
}

// listRootForms returns the forms of root that have fields, in the order of asking.
func (b formBuilder) listRootForms(root *infer.Record) (forms []Form) {
	keys := []formKey{{Record: root, IsMetadata: true}}
	for _, fact := range root.Frame.Questions {
		if key := getFormKey(root.Ref(fact)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	members := b.groupMembers(root)
	for _, key := range keys {
		if form := b.assembleForm(key, members[key]); len(form.Fields) > 0 {
			forms = append(forms, form)
		}
	}
	return forms
}
