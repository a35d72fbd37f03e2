package exchange

import (
	"slices"
	"strings"
	"unicode"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/job/optimization"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/exchange/mps"
	"idss/kb/infer"
	"idss/kb/method/linear"
)

// An Export is a problem in the MPS format.
type Export struct {
	Content                        []byte
	VariableCount, ConstraintCount int
	// RoundedCount is the number of values that the format could not hold exactly.
	RoundedCount int
}

// ExportMPS formats problem, with the answers in sess. The fixed format has generic names.
func ExportMPS(sess *session.Session, problem *kb.Fact, isFixed bool) (*Export, error) {
	if problem.Problem().Optimization == nil {
		return nil, catalog.NewError(catalog.ExportNotProblem.Fill(problem.Name))
	}
	ref := sess.Eval.Root.Ref(problem)
	if err := session.FindInputFailure(sess, ref); err != nil {
		return nil, err
	}
	// The varied facts are unknown too, and depend on the problem itself.
	missing := slices.DeleteFunc(sess.Eval.FindUnknownRefs(job.EvalInputs(ref)), func(unknown infer.Ref) bool { return unknown == ref })
	if len(missing) > 0 {
		return nil, catalog.NewError(catalog.ExportNeedsInputs.Fill(problem.Name, i18n.Printer{}.FormatLabels(missing)))
	}
	program, err := optimization.LinearizeProblem(ref)
	if err != nil {
		return nil, err
	}
	columnNames, rowNames := program.ListNames()
	if i := slices.IndexFunc(program.Program.Rows, func(row linear.Row) bool { return row.IsEmpty() }); i >= 0 {
		return nil, catalog.NewError(catalog.ExportEmptyRow.Fill(rowNames[i]))
	}
	model := &mps.Model{
		Program: program.Program, Name: toToken(problem.Name), ObjectiveName: kb.ObjectiveName,
		ColumnNames: toUniqueTokens(columnNames), RowNames: toUniqueTokens(rowNames),
	}
	layout := mps.Free
	if isFixed {
		layout = mps.Fixed
		model.AssignGenericNames()
	}
	content, roundedCount := mps.Format(model, layout)
	return &Export{content, len(model.Columns), len(model.Rows), roundedCount}, nil
}

func toUniqueTokens(names []string) (tokens []string) {
	used := nameSet{kb.ObjectiveName: true, "MARKER": true}
	for _, name := range names {
		tokens = append(tokens, used.claim(toToken(name)))
	}
	return tokens
}

// toToken returns name without the characters that would end a field or begin a comment.
func toToken(name string) string {
	const maxLength = 60
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsPrint(r) || strings.ContainsRune("$*'`", r) {
			return '_'
		}
		return r
	}, strings.Trim(name, "`")))
	return string(runes[:min(len(runes), maxLength)])
}
