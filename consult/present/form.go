package present

import (
	"slices"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// BuildForm returns the title and the labels of form, with the focus on the question at path.
func BuildForm(printer i18n.Printer, sess *session.Session, form session.Form, path string) view.Form {
	focus, _ := sess.FindFact(path)
	result := view.Form{Title: value.SanitizeLine(formatFormTitle(printer, sess, form)), FocusIndex: form.FindField(focus)}
	for _, field := range form.Fields {
		label := formatFieldLabel(printer, form, field)
		result.Fields = append(result.Fields, view.FormField{Path: field.Path(), Label: label, Depth: field.Depth, IsRequired: session.IsAlwaysAsked(field.Ref)})
	}
	return result
}

// formatFieldLabel returns the label of field, which names its record unless that is the form's own.
func formatFieldLabel(printer i18n.Printer, form session.Form, field session.Field) string {
	if field.Record != form.Record {
		return value.SanitizeLine(printer.FormatLabel(field.Ref))
	}
	variant, _ := field.SelectVariant()
	return value.SanitizeLine(variant.GetTitle(printer.Lang))
}

func formatFormTitle(printer i18n.Printer, sess *session.Session, form session.Form) string {
	switch record := form.Record; {
	case record.Owner != nil && record.Owner.Owner != nil: // its name begins with that of its owner
		return printer.FormatRecordName(record)
	case record.Owner != nil:
		return printer.FormatLabel(record.Owner.Ref(record.OwnerFact)) + " › " + printer.FormatRecordName(record)
	case form.Scene != nil:
		return printer.Localize(form.Scene.Title)
	case form.IsMetadata:
		return printer.Sprintf(catalog.FormMetadata)
	case len(sess.Base.Root.QuestionGroups) > 0:
		return printer.Sprintf(catalog.FormOtherQuestions)
	}
	return printer.Sprintf(catalog.FormQuestions)
}

// BuildFieldContent returns what a form shows beside the label of the question at path.
func BuildFieldContent(printer i18n.Printer, sess *session.Session, inspector *session.FieldInspector, path string) view.FieldContent {
	ref, _ := sess.FindFact(path)
	state := inspector.GetState(ref)
	content := view.FieldContent{
		Note:       formatFieldNote(printer, sess, ref, state),
		IsNeeded:   state == session.FieldNeeded,
		IsDerived:  state == session.FieldDerived,
		IsDimmed:   state == session.FieldIrrelevant || state == session.FieldDerived || !state.AcceptsAnswer(),
		IsDisabled: !state.AcceptsAnswer(),
	}
	switch {
	case content.IsDisabled:
		return content
	case content.IsDerived:
		if ref.Value().IsConcrete() {
			content.Text = printer.FormatFactVerdict(ref, infer.Verdict{Value: ref.Value()})
		}
	case !ref.Answer().IsZero() || sess.IsStale(ref):
		answer := buildAnswer(printer, sess, ref)
		content.Text = answer.Text
		content.NeedsAttention = answer.NeedsAttention
	}
	if content.Text != "" {
		content.Fraction, content.HasBar = locateInBounds(ref)
	}
	return content
}

// formatFieldNote returns the reason that ref, which is in state, needs no answer, or "".
func formatFieldNote(printer i18n.Printer, sess *session.Session, ref infer.Ref, state session.FieldState) string {
	switch state {
	case session.FieldDerived:
		if ref.Value().IsSymbolic() {
			return printer.Sprintf(catalog.FieldDeriving)
		}
		return printer.Sprintf(catalog.FieldDerived)
	case session.FieldOptional:
		return printer.Sprintf(catalog.FieldOptional)
	case session.FieldIrrelevant:
		return printer.Sprintf(catalog.FieldIrrelevant)
	case session.FieldBlocked:
		return printer.SprintfSpaced(catalog.FieldBlocked, printer.FormatLabels(sess.ListGuardQuestions(ref)))
	case session.FieldNotApplicable:
		if reason := explain.FormatGuardReason(printer, ref); reason != "" {
			return printer.SprintfSpaced(catalog.FieldNotApplicableBecause, reason)
		}
		return printer.Sprintf(catalog.FieldNotApplicable)
	}
	return ""
}

// locateInBounds returns the position of the value of ref from 0 to 1 between its bounds. ok is
// false unless it is a number and has both bounds.
func locateInBounds(ref infer.Ref) (fraction float64, ok bool) {
	variant, _ := ref.SelectVariant()
	if variant.Type.Kind != value.Number || !ref.Value().IsConcrete() {
		return 0, false
	}
	bounds := getFiniteSpan(ref.AllowedDomain(variant).Intervals)
	if bounds == nil || bounds.Min == bounds.Max {
		return 0, false
	}
	return bounds.Locate(ref.Value().Float64()), true
}

// DescribeJump returns a sentence for each reason that jump passed over fields, and one if it went back.
func DescribeJump(printer i18n.Printer, sess *session.Session, jump session.Jump) (sentences []string) {
	refsByState := map[session.FieldState][]infer.Ref{}
	for _, path := range jump.SkippedPaths {
		ref, _ := sess.FindFact(path)
		state := sess.GetFieldState(ref)
		refsByState[state] = append(refsByState[state], ref)
	}
	addSentence := func(state session.FieldState, message catalog.Message) {
		if refs := refsByState[state]; refs != nil {
			sentences = append(sentences, value.SanitizeLine(printer.SprintfSpaced(message, printer.FormatLabels(refs))))
		}
	}
	addSentence(session.FieldIrrelevant, catalog.SkippedIrrelevant)
	addSentence(session.FieldNotApplicable, catalog.SkippedNotApplicable)
	addSentence(session.FieldDerived, catalog.SkippedDerived)
	addSentence(session.FieldAnswered, catalog.SkippedAnswered)
	if jump.IsBackward {
		sentences = append(sentences, printer.Sprintf(catalog.FormReturnedToField))
	}
	return sentences
}

// BuildPurpose says why the question at path is asked.
func BuildPurpose(printer i18n.Printer, sess *session.Session, path string) (purpose view.Purpose) {
	ref, _ := sess.FindFact(path)
	if sess.GetFieldState(ref) == session.FieldIrrelevant {
		return view.Purpose{Note: printer.Sprintf(catalog.PurposeNone)}
	}
	if blocked := session.FindBlockedMove(sess, ref); blocked.Problem != nil {
		return view.Purpose{Note: blocked.FormatReason(printer)}
	}
	for _, fact := range sess.FindDependencyChain(ref) {
		purpose.Chain = append(purpose.Chain, value.SanitizeLine(fact.GetTitle(printer.Lang)))
	}
	switch {
	case len(purpose.Chain) == 1:
		return view.Purpose{Note: printer.Sprintf(catalog.PurposeGoal)}
	case len(purpose.Chain) > 1:
	case ref.Fact.IsMetadata:
		purpose.Note = printer.Sprintf(catalog.PurposeMetadata)
	case session.IsAlwaysAsked(ref):
		purpose.Note = printer.Sprintf(catalog.PurposeRequired)
	}
	return purpose
}

// FormatInterviewTitle returns the title of the base, followed by the answer to its first
// metadata question if there is one.
func FormatInterviewTitle(printer i18n.Printer, sess *session.Session) string {
	title := value.SanitizeLine(printer.Localize(sess.Base.Title))
	if name := FormatCaseName(printer, sess); name != "" {
		return title + " · " + name
	}
	return title
}

// ListEditableAnswers is like ListAnswers, but begins with the metadata that has no answer.
func ListEditableAnswers(printer i18n.Printer, sess *session.Session) []view.Answer {
	var blanks []view.Answer
	for _, fact := range sess.Base.Metadata {
		if ref := sess.Eval.Root.Ref(fact); sess.GetFieldState(ref) == session.FieldOptional {
			blanks = append(blanks, view.Answer{Path: ref.Path(), Label: printer.FormatLabel(ref), Text: printer.Sprintf(catalog.FieldNotGiven)})
		}
	}
	return slices.Concat(blanks, ListAnswers(printer, sess))
}
