package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/consult/explain"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

func addExplainFlag(a *app, cmd *cobra.Command, showExplanation *bool) {
	cmd.Flags().BoolVar(showExplanation, "explain", false, a.printer.Sprintf(catalog.FlagExplain))
}

// A resultReport prints the result of a session. Its fields select what accompanies the
// conclusion.
type resultReport struct {
	present.DecisionOptions
	heading    string // precedes the text
	showCharts bool
	// isInteractive omits the notes on missing answers, as the user has just been asked for them.
	isInteractive bool
	// lacksSetFlag omits the note that names the missing answers for --set.
	lacksSetFlag bool
	// extraJSON, unless nil, is an object whose members follow those of the decision.
	extraJSON any
}

// print writes the result of sess to out. It returns exitUndecided if a goal is undecided.
func (r resultReport) print(out *console, sess *session.Session) error {
	if _, err := sess.ComputeOutcome(out.ignoreInterrupt()); err != nil {
		return err
	}
	if err := sess.Err(); err != nil {
		return err
	}
	isUndecided := sess.Outcome().Status != session.Decided
	if !out.json {
		return exitIf(isUndecided, exitUndecided, r.printText(out, sess))
	}
	if r.Fingerprint == "" {
		r.Fingerprint, _ = cases.ComputeFingerprint(sess.Base) // a base with very large files has none
	}
	decision, err := present.ComputeDecision(out.ignoreInterrupt(), out.printer, sess, r.DecisionOptions)
	if err != nil {
		return err
	}
	var result any = decision
	if r.extraJSON != nil {
		result = mergedJSON{result, r.extraJSON}
	}
	return exitIf(isUndecided, exitUndecided, out.printJSON(result))
}

// printText prints the result of sess as text and, unless r.isInteractive, notes the missing
// answers on stderr. It ignores an interrupt, so that a run that was stopped early is reported.
func (r resultReport) printText(out *console, sess *session.Session) error {
	var text string
	if err := sess.RunWithContext(out.ignoreInterrupt(), func() { text = r.formatText(out, sess) }); err != nil {
		return err
	}
	err := out.printStyled(text)
	if err != nil || r.isInteractive {
		return err
	}
	return r.noteMissingAnswers(out, sess)
}

// formatText returns the result of sess, with the charts and explanations that r asks for.
func (r resultReport) formatText(out *console, sess *session.Session) string {
	var explanation, forwardTrace, charts, whyNot, counterfactuals string
	if r.Explain {
		trees := explain.ExplainGoals(out.printer, sess)
		explain.ExpandTrees(out.printer, trees)
		explanation = formatTrees(trees)
	}
	conclusion := out.newRenderContext().RenderResult(present.BuildResult(out.printer, sess), out.getWidth())
	if r.Forward {
		forwardTrace = value.Sanitize(explain.TraceForward(out.printer, sess).Format())
	}
	if r.showCharts && !slices.ContainsFunc(sess.Outcome().Goals, func(goal session.Goal) bool { return !goal.IsDecided() }) {
		charts = out.newRenderContext().RenderCharts(present.ListCharts(out.printer, sess), out.getWidth())
	}
	if r.WhyNot.Fact != nil {
		whyNot = formatTrees([]*explain.Node{present.ExpandUnmetTarget(out.printer, sess, r.WhyNot)})
	}
	if r.Want.Fact != nil {
		counterfactuals = formatCounterfactuals(out, sess, r.Want)
	}
	return joinParagraphs(r.heading, forwardTrace, conclusion, charts, explanation, whyNot, counterfactuals)
}

// noteMissingAnswers names the unanswered questions of sess, and the samples that it did not use.
func (r resultReport) noteMissingAnswers(out *console, sess *session.Session) error {
	var paths []string
	if err := sess.RunWithContext(out.ignoreInterrupt(), func() { paths = present.ListMissingPaths(sess) }); err != nil {
		return err
	}
	if len(paths) > 0 && !r.lacksSetFlag {
		out.note("\n" + out.printer.Sprintf(catalog.StillToAnswer, out.printer.JoinAnd(paths)))
	}
	for _, sentence := range present.DescribeWithheldSamples(out.printer, sess) {
		out.note(sentence)
	}
	return nil
}

// formatCounterfactuals returns a numbered list of the smallest changes that meet target.
func formatCounterfactuals(out *console, sess *session.Session, target session.Target) string {
	advice := present.FindAdvice(out.printer, sess, target)
	lines := []string{out.getTheme().Title.Render(advice.Heading)}
	if advice.Note != "" {
		lines = append(lines, advice.Note)
	}
	for i, sentence := range advice.Descriptions {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, sentence))
	}
	return strings.Join(lines, "\n  ")
}

// mergedJSON encodes non-empty JSON objects as one object that has all their members, in order.
type mergedJSON []any

func (objects mergedJSON) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(objects))
	for i, object := range objects {
		var buffer bytes.Buffer
		if err := session.WriteJSON(&buffer, object); err != nil {
			return nil, err
		}
		encoded := bytes.TrimSpace(buffer.Bytes())
		members[i] = encoded[1 : len(encoded)-1]
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}
