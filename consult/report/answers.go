package report

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// An input is a question or a setting, with the row that reports its value.
type input struct {
	infer.Ref
	row row
}

// classifyInputs returns the user's answers, and the rows for the defaults and samples that were
// used instead of an answer. Metadata is in neither.
func (r *Report) classifyInputs(sess *session.Session, assumptions session.Assumptions) (answers []input, defaults []row) {
	isListed := map[infer.Ref]bool{}
	for _, ref := range slices.Concat(sess.ListAnswered(), assumptions.Defaults, findUsedSettings(sess)) {
		if isListed[ref] || ref.Fact.IsMetadata {
			continue
		}
		isListed[ref] = true
		question := sess.DescribeQuestion(ref)
		if ref.Fact.IsSetting() && question.CurrentAnswer.IsConcrete() && question.StaleError == nil { // listed among the overrides
			continue
		}
		line, isDefault := r.buildInputRow(sess, question)
		if isDefault {
			defaults = append(defaults, line)
		} else {
			answers = append(answers, input{ref, line})
		}
	}
	return answers, defaults
}

// buildInputRow returns the row for question, and whether its value is a default or a sample.
func (r *Report) buildInputRow(sess *session.Session, question session.Question) (line row, isDefault bool) {
	ref, given := question.Ref, question.CurrentAnswer
	line.Label = r.printer.FormatLabel(ref)
	switch {
	case question.StaleError != nil && ref.Answer().IsZero():
		line.Text = r.printer.Sprintf(catalog.ReportStale, r.formatExact(ref, given))
		return line, false
	case ref.Trace().Source == infer.Derived:
		line.Text = r.printer.FormatFactVerdict(ref, ref.Verdict())
		line.Note = r.printer.Sprintf(catalog.ReportDerived)
		return line, false
	case given.IsConcrete() || isUnknownAnswer(given) || !question.Variant.HasDefault():
		line.Text = r.formatExact(ref, given)
		return line, false
	}
	line.Text = r.formatExact(ref, value.Value{})
	sample := question.Variant.GetDataSource()
	if sample == nil {
		return line, true
	}
	file, isReplaced := sess.Files().Locate(sample)
	line.Note = value.SanitizeLine(filepath.Base(file.DisplayName()))
	return line, !isReplaced
}

func isUnknownAnswer(answer value.Value) bool {
	return answer == value.DontKnow || answer == value.Blank
}

// groupAnswers returns a block for each scene that has answers, then one for the other answers.
func (r *Report) groupAnswers(answers []input) (blocks []block) {
	var scenes []*kb.QuestionGroup
	rowsByScene := map[*kb.QuestionGroup][]row{}
	for _, answer := range answers {
		scene := findScene(answer.Ref)
		if scene != nil && rowsByScene[scene] == nil {
			scenes = append(scenes, scene)
		}
		rowsByScene[scene] = append(rowsByScene[scene], answer.row)
	}
	for _, scene := range scenes {
		title := cmp.Or(r.printer.Localize(scene.Title), scene.Name)
		blocks = append(blocks, block{Title: value.SanitizeLine(title), Rows: rowsByScene[scene]})
	}
	others := block{Rows: rowsByScene[nil]}
	if scenes != nil {
		others.Title = r.printer.Sprintf(catalog.ReportOtherAnswers)
	}
	return append(blocks, others)
}

// findScene returns the scene of the root question that is or contains ref, or nil.
func findScene(ref infer.Ref) *kb.QuestionGroup {
	for ref.Record.Owner != nil {
		ref = ref.Record.Owner.Ref(ref.Record.OwnerFact)
	}
	return ref.Fact.QuestionGroup
}

// listUnknownAnswers returns the labels of the answers that are "don't know" or an empty cell.
func listUnknownAnswers(answers []input) (rows []row) {
	for _, answer := range answers {
		if isUnknownAnswer(answer.Answer()) {
			rows = append(rows, row{Label: answer.row.Label})
		}
	}
	return rows
}

// listReplacedDerivations returns a row for each direct answer that differs from the value that its
// Derive formula gives from the other answers.
func (r *Report) listReplacedDerivations(answers []input) (rows []row) {
	for _, answer := range answers {
		variant, _ := answer.SelectVariant()
		if variant.Derive == nil || !answer.Answer().IsConcrete() {
			continue
		}
		derived := answer.Record.EvalFormula(variant.Derive)
		if derived.IsConcrete() && !value.Equal(derived, answer.Answer()) {
			text := r.printer.SprintfSpaced(catalog.ReportNotAsDerived, answer.row.Text, r.formatExact(answer.Ref, derived))
			rows = append(rows, row{Label: answer.row.Label, Text: text})
		}
	}
	return rows
}

// listUnneededQuestions returns the labels of the applicable questions that have no value and can't
// change a goal. It covers the root record and the records that the user entered.
func (r *Report) listUnneededQuestions(sess *session.Session, assumptions session.Assumptions, answers []input) (rows []row) {
	isListed := map[infer.Ref]bool{}
	for _, ref := range slices.Concat(sess.Outcome().ListMissing(), assumptions.Defaults) {
		isListed[ref] = true
	}
	fields := sess.ListFields(sess.Eval.Root)
	for _, answer := range answers {
		isListed[answer.Ref] = true
		if answer.Fact.RecordFrame() != nil && answer.Answer().IsList() && len(answer.Records()) <= maxRows {
			for _, record := range answer.Records() {
				fields = append(fields, sess.ListFields(record)...)
			}
		}
	}
	for _, ref := range fields {
		if !isListed[ref] && !ref.Fact.IsMetadata && ref.Fact.IsAsked && isUnanswered(ref) {
			rows = append(rows, row{Label: r.printer.FormatLabel(ref)})
		}
	}
	return rows
}

func isUnanswered(ref infer.Ref) bool {
	source := ref.Trace().Source
	return ref.Answer().IsZero() && (source == infer.Unanswered || source == infer.Defaulted)
}

// formatExact formats v, or ref's current value if v is zero, without rounding.
func (r *Report) formatExact(ref infer.Ref, v value.Value) string {
	fact, _ := ref.SelectVariant()
	spec := fact.FormatSpec
	spec.HasDecimals = false
	if v.IsZero() {
		return r.printer.FormatValueIn(ref.Record.Eval(), &spec, ref.Value())
	}
	return r.printer.FormatValue(&spec, v)
}

// findUsedSettings returns the root inputs that are never asked and whose defaults were read.
func findUsedSettings(sess *session.Session) (used []infer.Ref) {
	for _, fact := range sess.Base.Root.Facts {
		if ref := sess.Eval.Root.Ref(fact); fact.IsInput && !fact.IsAsked && ref.WasRead() && ref.Trace().Source == infer.Defaulted {
			used = append(used, ref)
		}
	}
	return used
}

func convertRows(assumptions []session.AssumptionRow) (rows []row) {
	for _, assumption := range assumptions {
		rows = append(rows, row{Label: assumption.Label, Text: assumption.Text})
	}
	return rows
}

// buildFileRows returns a row for each sample that a user's file replaces.
func buildFileRows(sess *session.Session) (rows []row) {
	picked := session.TakeSnapshot(sess).Replacements
	for _, sample := range slices.Sorted(maps.Keys(picked)) {
		rows = append(rows, row{Label: value.SanitizeLine(sample), Text: value.SanitizeLine(picked[sample].DisplayName())})
	}
	return rows
}

// buildMissingRows returns a row for each question that still needs an answer.
func (r *Report) buildMissingRows(sess *session.Session) (rows []row) {
	for _, ref := range sess.Outcome().ListMissing() {
		rows = append(rows, row{Label: r.printer.FormatLabel(ref), Text: r.printer.FormatQuestion(ref)})
	}
	return rows
}
