package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"idss/consult/nlu"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/tui"
)

type askOptions struct{ *consultation }

func newAskCommand(a *app) *cobra.Command {
	o := askOptions{newConsultation(a)}
	cmd := &cobra.Command{
		Use:   `ask "SENTENCE"`,
		Short: a.printer.Sprintf(catalog.AskSummary),
		Example: `  idss ask "My plant is wilting and the soil is dry"
  idss ask "AA级企业申请500万元抵押贷款，期限24个月，能批吗？" --json`,
		Long:              a.printer.Sprintf(catalog.AskDetails),
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(_ *cobra.Command, args []string) error { return o.consultFromSentence(strings.Join(args, " ")) },
	}
	o.saver.addFlags(cmd)
	return cmd
}

// consultFromSentence interprets sentence, lets the user confirm the interpretation, and continues
// as a consultation. With --json it only prints the interpretations.
func (o askOptions) consultFromSentence(sentence string) error {
	interpretations, err := session.CallOrAbandon(o.ctx, func() ([]*nlu.Interpretation, error) {
		return nlu.Interpret(o.library, ".", sentence)
	})
	switch {
	case errors.Is(err, nlu.ErrTooLong):
		return errors.New(o.printer.Sprintf(catalog.SentenceTooLong, o.printer.FormatInt(nlu.MaxSentenceLength)))
	case err != nil:
		return err
	case o.json:
		return o.printJSON(nlu.BuildJSON(interpretations))
	case len(interpretations) == 0:
		o.note(o.printer.Sprintf(catalog.SentenceNone))
		return errors.Join(printBases(o.app), exitStatus(exitUndecided))
	}
	if err := o.saver.begin(); err != nil {
		return err
	}
	if o.isFullScreen() {
		return o.runScreens(tui.Options{Interpretations: interpretations}, present.DecisionOptions{})
	}
	prompt := interpretationPrompt{newPrompter(o.app)}
	interpretation := prompt.chooseInterpretation(interpretations)
	if interpretation == nil {
		return errors.Join(prompt.reportEndOfInput(), exitStatus(exitUndecided))
	}
	prompt.confirmInterpretation(interpretation)
	return o.run(o.configureSession(interpretation.NewSession()))
}

// An interpretationPrompt lets the user choose and correct an interpretation in plain mode.
type interpretationPrompt struct{ *prompter }

// chooseInterpretation asks which of interpretations is meant. It returns nil if the input ends.
func (p interpretationPrompt) chooseInterpretation(interpretations []*nlu.Interpretation) *nlu.Interpretation {
	if len(interpretations) == 1 {
		return interpretations[0]
	}
	p.note(p.printer.Sprintf(catalog.SentenceAmbiguous))
	for i, interpretation := range interpretations {
		p.note(fmt.Sprintf("  %d  %s", i+1, p.formatBaseName(interpretation)))
	}
	for {
		line, ok := p.readLine()
		if !ok {
			return nil
		}
		if number, _ := strconv.Atoi(width.Fold.String(line)); number >= 1 && number <= len(interpretations) {
			return interpretations[number-1]
		}
		p.note("✗ " + p.printer.Sprintf(catalog.SentenceNumber, len(interpretations)))
	}
}

func (p interpretationPrompt) formatBaseName(interpretation *nlu.Interpretation) string {
	return p.printer.Localize(interpretation.Base.Title) + " · " + value.SanitizeLine(interpretation.GetBaseName())
}

// confirmInterpretation shows interpretation and applies corrections, NAME=VALUE or ?GOAL, until
// the user accepts it.
func (p interpretationPrompt) confirmInterpretation(interpretation *nlu.Interpretation) {
	p.note(p.formatBaseName(interpretation))
	p.noteInterpretation(interpretation)
	for {
		line, _ := p.readLine()
		if line == "" || isYes(line) {
			p.note("")
			return
		}
		name, text, isAnswer := strings.Cut(width.Fold.String(line), "=")
		name, isGoal := strings.CutPrefix(name, "?")
		if isAnswer == isGoal {
			p.note("✗ " + p.printer.Sprintf(catalog.SentencePlain))
			continue
		}
		validationErr := applyCorrection(interpretation, strings.TrimSpace(name), strings.TrimSpace(text), isGoal)
		if p.checkAccepted(validationErr) {
			p.noteInterpretation(interpretation)
		}
	}
}

// applyCorrection makes the fact called name the goal if isGoal, and otherwise answers it with text.
func applyCorrection(interpretation *nlu.Interpretation, name, text string, isGoal bool) *kb.ValidationError {
	fact, validationErr := interpretation.Base.Root.ResolveFact(name)
	switch {
	case validationErr != nil:
		return validationErr
	case isGoal:
		interpretation.Goal = fact
		return nil
	}
	return interpretation.SetAnswer(fact, text)
}

func (p interpretationPrompt) noteInterpretation(interpretation *nlu.Interpretation) {
	printer := p.printer
	p.note("  " + printer.FormatField(printer.Sprintf(catalog.SentenceGoal), interpretation.Goal.GetTitle(printer.Lang)))
	for _, answer := range interpretation.Answers {
		p.note("  " + printer.FormatField(answer.Fact.GetTitle(printer.Lang), answer.Format(printer)))
	}
	p.note(strings.TrimSpace(interpretation.FormatWarning(printer) + "\n" + printer.Sprintf(catalog.SentenceConfirm) + " " + printer.Sprintf(catalog.SentencePlain)))
}
