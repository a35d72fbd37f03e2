package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/i18n"
	"idss/consult/ruleedit"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/ui/render"
	"idss/ui/theme"
)

type teachOptions struct {
	*app
	write         bool
	reason        string
	before, after string
	first, last   bool
}

func newTeachCommand(a *app) *cobra.Command {
	o := &teachOptions{app: a}
	cmd := &cobra.Command{
		Use:   `teach BASE "RULE"`,
		Short: a.printer.Sprintf(catalog.TeachSummary),
		Example: `  idss teach plant "if wilting and light is sun then diagnosis is scorch"
  idss teach plant "如果（植物正在枯萎）而且并非（叶子有黄斑）则（植物缺少足够的水）"
  idss teach policy.toml "if arrears >= 2 then advice = careful" --after bankrupt --write`,
		Long: a.printer.Sprintf(catalog.TeachDetails),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usageErrorf(catalog.UsageTeachSyntax)
			}
			return nil
		},
		ValidArgsFunction: completer{a}.completeBase,
		RunE:              func(_ *cobra.Command, args []string) error { return o.insertRule(args[0], args[1]) },
	}
	cmd.Flags().BoolVar(&o.write, "write", false, a.printer.Sprintf(catalog.FlagWrite))
	cmd.Flags().StringVar(&o.reason, "because", "", a.printer.Sprintf(catalog.FlagTeachBecause))
	cmd.Flags().StringVar(&o.before, "before", "", a.printer.Sprintf(catalog.FlagTeachBefore))
	cmd.Flags().StringVar(&o.after, "after", "", a.printer.Sprintf(catalog.FlagTeachAfter))
	cmd.Flags().BoolVar(&o.first, "first", false, a.printer.Sprintf(catalog.FlagTeachFirst))
	cmd.Flags().BoolVar(&o.last, "last", false, a.printer.Sprintf(catalog.FlagTeachLast))
	return cmd
}

// getPosition returns the position that the flags give. At most one may be set.
func (o *teachOptions) getPosition() (position ruleedit.Position, err error) {
	isSetByPlacement := map[ruleedit.Placement]bool{ruleedit.Before: o.before != "", ruleedit.After: o.after != "", ruleedit.First: o.first, ruleedit.Last: o.last}
	for placement, isSet := range isSetByPlacement {
		if !isSet {
			continue
		}
		if position.Placement != ruleedit.Unchosen {
			return position, usageErrorf(catalog.UsageTeachPosition)
		}
		position = ruleedit.Position{Placement: placement, RuleName: o.before + o.after}
	}
	return position, nil
}

// insertRule previews the rule in sentence, and with --write adds it to the base called baseName.
func (o *teachOptions) insertRule(baseName, sentence string) error {
	position, err := o.getPosition()
	if err != nil {
		return err
	}
	program, err := o.library.OpenWithContext(o.ctx, baseName)
	if err != nil {
		return err
	}
	insertion, err := ruleedit.PlanInsertion(o.ctx, program, ruleedit.AppendReason(sentence, o.reason), position)
	if err != nil {
		return err
	}
	preview, err := insertion.ComputePreview(o.ctx, o.store, nil)
	if err != nil {
		return err
	}
	closingNote := o.printer.Sprintf(catalog.TeachUnsaved)
	if err := insertion.CheckPosition(); err != nil {
		closingNote = o.printer.FormatError(err) + "\n" + closingNote
	}
	if o.write {
		if err := insertion.Write(); err != nil {
			return err
		}
		closingNote = insertion.FormatConfirmation(o.printer)
	}
	if o.json {
		return o.printJSON(ruleInsertionJSON{
			File: insertion.Path, Line: insertion.Line, Text: insertion.Text, Written: o.write, Conflicts: buildConflictsJSON(insertion),
			Tests: buildChangesJSON(o.printer, preview.Tests), Cases: buildChangesJSON(o.printer, preview.Cases),
		})
	}
	defer o.note("\n" + closingNote)
	plain := render.Context{Printer: o.printer, Theme: theme.Plain()}
	return o.print(plain.RenderRulePreview(preview, o.getWidth()))
}

type ruleInsertionJSON struct {
	File      string         `json:"file"`
	Line      int            `json:"line"`
	Text      string         `json:"text"`
	Written   bool           `json:"written"`
	Conflicts []conflictJSON `json:"conflicts"`
	Tests     []changeJSON   `json:"tests"`
	Cases     []changeJSON   `json:"cases"`
}

type conflictJSON struct {
	Rule    string          `json:"rule"`
	Effect  ruleedit.Effect `json:"effect"`
	Example session.Object  `json:"example,omitempty"`
}

func buildConflictsJSON(insertion *ruleedit.RuleInsertion) []conflictJSON {
	results := []conflictJSON{}
	for _, conflict := range insertion.Conflicts {
		results = append(results, conflictJSON{conflict.RuleName, insertion.GetEffect(conflict), conflict.Example})
	}
	return results
}

type changeJSON struct {
	Name          string         `json:"name"`
	Before        session.Object `json:"before"`
	After         session.Object `json:"after"`
	StartsFailing bool           `json:"breaks,omitempty"`
	StartsPassing bool           `json:"mends,omitempty"`
	Error         string         `json:"error,omitempty"`
}

func buildChangesJSON(printer i18n.Printer, changes []ruleedit.Change) []changeJSON {
	results := []changeJSON{}
	for _, change := range changes {
		result := changeJSON{Name: change.Name, StartsFailing: change.StartsFailing, StartsPassing: change.StartsPassing}
		if change.Err != nil {
			result.Error = printer.FormatError(change.Err)
		}
		for _, difference := range change.Differences {
			result.Before.Add(difference.Name, difference.Before.ToJSON())
			result.After.Add(difference.Name, difference.After.ToJSON())
		}
		results = append(results, result)
	}
	return results
}
