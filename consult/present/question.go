package present

import (
	"path/filepath"
	"slices"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// BuildQuestion returns the question for the fact at path, which must exist in sess.
func BuildQuestion(printer i18n.Printer, sess *session.Session, path string) *view.Question {
	ref, _ := sess.FindFact(path)
	source := sess.DescribeQuestion(ref)
	variant := sess.Eval.BindFactUnit(source.Variant)
	question := &view.Question{
		Path:           ref.Path(),
		Text:           printer.FormatQuestion(ref),
		Help:           printer.Interpolate(ref.Record, variant.Help),
		Kind:           getInputKind(ref.Fact),
		IsList:         ref.Fact.Type.Kind == value.List && ref.Fact.HypothesisType == nil,
		Unit:           value.SanitizeLine(printer.Localize(variant.Unit)),
		Spec:           variant.FormatSpec,
		Allowed:        source.Allowed,
		Default:        source.Default,
		Answer:         source.CurrentAnswer,
		ImplicitAnswer: formatImplicitAnswer(printer, sess, source),
		StaleError:     source.StaleError,
		HasDefault:     variant.HasDefault(),
		IsDefaultEmpty: variant.DefaultAnswer.IsList() && len(variant.DefaultAnswer.Items()) == 0,
		CanDerive:      variant.Derive != nil,
		IsMetadata:     ref.Fact.IsMetadata,
		HasSample:      variant.GetDataSource() != nil,
		AcceptsFile:    session.AcceptsFile(variant),
		SuggestsFile:   session.ShouldOfferFile(ref.Fact),
	}
	if ref.Record.Owner != nil {
		question.Record = printer.FormatRecordName(ref.Record)
	}
	if question.Kind == view.RecordsInput {
		question.RecordCount = len(ref.Records())
	}
	question.Options = buildOptions(printer, question, source.Options)
	return question
}

func getInputKind(fact *kb.Fact) view.InputKind {
	switch {
	case fact.IsMoveList():
		return view.MovesInput
	case fact.RecordFrame() != nil:
		return view.RecordsInput
	case fact.HypothesisType != nil:
		return view.UncertainInput
	case fact.Type.IsNested(): // it is typed as JSON
		return view.TextInput
	}
	switch fact.Type.ItemType().Kind {
	case value.Boolean:
		return view.BooleanInput
	case value.Text:
		return view.TextInput
	case value.Date:
		return view.DateInput
	case value.Choice:
		return view.ChoiceInput
	}
	return view.NumberInput
}

// buildOptions labels values. The options of an uncertain fact are its hypotheses instead.
func buildOptions(printer i18n.Printer, question *view.Question, values []value.Value) (options []view.Option) {
	spec := question.GetItemSpec()
	if question.Kind == view.UncertainInput {
		values = slices.Collect(spec.Type.Domain().Intervals.Values())
		if spec.Type.Kind == value.Boolean {
			slices.Reverse(values) // yes comes first
		}
	}
	for _, option := range values {
		options = append(options, view.Option{Name: spec.Type.Format(option), Label: printer.FormatValue(spec, option), Value: option})
	}
	return options
}

// formatImplicitAnswer describes what an empty line would answer: the earlier answer, the default
// or the data file. It returns "" if there is none.
func formatImplicitAnswer(printer i18n.Printer, sess *session.Session, question session.Question) string {
	answer, sample := question.GetImplicitAnswer(), question.Variant.GetDataSource()
	switch {
	case answer.IsZero():
		return ""
	case answer != value.AcceptedDefault:
		return printer.FormatValue(sess.Eval.BindUnit(&question.Variant.FormatSpec), answer)
	case sample == nil:
		return printer.FormatValue(sess.Eval.BindUnit(&question.Variant.FormatSpec), question.Default)
	}
	if file, isReplaced := sess.Files().Locate(sample); isReplaced {
		return file.DisplayName()
	}
	return printer.Sprintf(catalog.PlainSample)
}

// ExplainQuestion returns the lines that say why the fact at path is asked.
func ExplainQuestion(printer i18n.Printer, sess *session.Session, path string) []string {
	ref, _ := sess.FindFact(path)
	return explain.ExplainQuestion(printer, sess, ref)
}

// ListAnswers returns the answers that apply, in the order of asking.
func ListAnswers(printer i18n.Printer, sess *session.Session) []view.Answer {
	return buildAnswers(printer, sess, sess.ListAnswered())
}

func buildAnswers(printer i18n.Printer, sess *session.Session, refs []infer.Ref) (answers []view.Answer) {
	for _, ref := range refs {
		answers = append(answers, buildAnswer(printer, sess, ref))
	}
	return answers
}

// buildAnswer returns the label and text of the answer to ref. The text says if it is a default, a
// file, "don't know" or stale.
func buildAnswer(printer i18n.Printer, sess *session.Session, ref infer.Ref) view.Answer {
	variant, _ := ref.SelectVariant()
	spec, eval := sess.Eval.BindUnit(&variant.FormatSpec), ref.Record.Eval()
	answer := view.Answer{Path: ref.Path(), Label: printer.FormatLabel(ref)}
	switch given := ref.Answer(); {
	case given == value.AcceptedDefault && variant.GetDataSource() != nil:
		file, _ := sess.Files().Locate(variant.GetDataSource())
		answer.Text = value.SanitizeLine(filepath.Base(file.DisplayName()))
		if !ref.Value().IsSymbolic() { // a list is symbolic until a problem has ordered it
			answer.Text = printer.SprintfSpaced(catalog.FileFrom, printer.FormatValueIn(eval, spec, ref.Value()), answer.Text)
		}
	case given.IsZero(): // set aside as stale
		answer.Text = "! " + printer.FormatValue(spec, sess.DescribeQuestion(ref).CurrentAnswer)
		answer.NeedsAttention = true
	case given == value.DontKnow:
		answer.Text = printer.Sprintf(catalog.DontKnow)
		answer.NeedsAttention = true
	case given == value.AcceptedDefault && variant.Derive != nil:
		answer.Text = printer.SprintfSpaced(catalog.ByDerivation, printer.FormatValueIn(eval, spec, ref.Value()))
	case given == value.AcceptedDefault:
		answer.Text = printer.SprintfSpaced(catalog.ByDefault, printer.FormatValueIn(eval, spec, ref.InitialValue()))
	default:
		answer.Text = printer.FormatValue(spec, given)
	}
	return answer
}
