// Package ruleedit adds a rule to a base, from a sentence such as "if the plant is wilting
// then diagnosis is stress".
//
// [PlanInsertion] parses the sentence, using the names and labels of the base's facts, and
// finds the rules that it conflicts with. It verifies the chosen [Position] by loading the new text
// in memory, and writes nothing. The [RuleInsertion] can then be previewed on tests and saved
// cases, and written. The edit only inserts text: every existing byte is preserved.
package ruleedit

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"idss/consult/author"
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// An Error reports why a sentence cannot be added as a rule.
type Error struct {
	Reason              *catalog.Message
	Subject, Suggestion string // either may be empty
}

func newError(reason *catalog.Message, subject string) error {
	return &Error{Reason: reason, Subject: subject}
}

// Localize implements [i18n.LocalizedError].
func (e *Error) Localize(printer i18n.Printer) string {
	text, subject := printer.Sprintf(*e.Reason), value.SanitizeLine(e.Subject)
	if e.Reason == &catalog.TeachUnknown {
		subject = printer.Quote(e.Subject)
	}
	if e.Subject != "" {
		text = printer.SprintfSpaced(*e.Reason, subject)
	}
	if e.Suggestion != "" {
		text += " " + printer.Sprintf(catalog.TeachNearest, printer.Quote(e.Suggestion))
	}
	return text
}

func (e *Error) Error() string { return e.Localize(i18n.Printer{}) }

// A RuleInsertion is a validated rule with the pending edit that adds it.
type RuleInsertion struct {
	Before, After *infer.Program
	// Path is the file to write: the base's main file or, for a bundled base, its copy in the
	// working directory.
	Path string
	Line int
	Text string // the inserted text
	// Conflicts lists the rules and tables that can disagree with the new rule, in order of precedence.
	Conflicts []Conflict

	position               Position
	entries                []entry
	rule                   *parsedRule
	source                 sourceFile
	oldContent, newContent []byte
}

// PlanInsertion parses sentence and computes the edit that adds it to program's base at position.
func PlanInsertion(ctx context.Context, program *infer.Program, sentence string, position Position) (*RuleInsertion, error) {
	base := program.Base
	rule, err := parseRule(base, sentence)
	if err != nil {
		return nil, err
	}
	ins := &RuleInsertion{Before: program, Path: base.SourceRoot.FormatPath(base.SourceRoot.MainFile), rule: rule, position: position, source: parseMainFile(base)}
	rule.name = ins.source.makeUniqueRuleName(rule.facts[0])
	ins.oldContent, err = fs.ReadFile(base.SourceRoot.FS, base.SourceRoot.MainFile)
	if err != nil {
		return nil, err
	}
	if err := ins.loadWithRule(nil); err != nil { // conflicts can be computed only for a loaded rule
		return nil, err
	}
	if inserted := ins.getInsertedRule(rule.facts[0]); !ins.isSatisfiable(inserted.If) {
		return nil, newError(&catalog.TeachNeverHolds, "")
	}
	ins.entries = ins.listEntries()
	ins.Conflicts = ins.findConflicts(ctx)
	if position.Placement == Unchosen {
		return ins, ctx.Err()
	}
	index, err := ins.resolvePosition(position)
	if err != nil {
		return nil, err
	}
	return ins, cmp.Or(ctx.Err(), ins.moveTo(index))
}

// loadWithRule inserts the rule ahead of the entry before, which may be nil, and loads the
// result into ins.After.
func (ins *RuleInsertion) loadWithRule(before *syntax.Node) (err error) {
	edit := ins.source.planInsertion(ins.rule, before)
	ins.newContent, err = ins.source.applyInsertion(edit, ins.oldContent)
	if err != nil {
		return err
	}
	ins.Text = strings.Trim(edit.text, "\n")
	leadingNewlines, _, _ := strings.Cut(edit.text, ins.Text)
	ins.Line = 1 + strings.Count(ins.source.file.Text[:edit.offset]+leadingNewlines, "\n")
	ins.After, err = author.LoadWithContent(ins.Before.Base.SourceRoot, ins.newContent)
	if diagnostics, ok := errors.AsType[syntax.ErrorList](err); ok {
		return newError(&catalog.TeachInvalid, diagnostics[0].Message)
	}
	return err
}

// listRules returns the rules of fact after the insertion, and the index of the new one.
func (ins *RuleInsertion) listRules(fact *kb.Fact) ([]*kb.Rule, int) {
	all := ins.After.Base.Root.LookupFact(fact.Name).Rules
	return all, slices.IndexFunc(all, func(r *kb.Rule) bool {
		return r.Name == ins.rule.name && r.RowNumber == 0 && r.Span.File == ins.After.Base.Files[0]
	})
}

func (ins *RuleInsertion) getInsertedRule(fact *kb.Fact) *kb.Rule {
	all, i := ins.listRules(fact)
	return all[i]
}

// isSatisfiable returns false only if it can prove that no answers satisfy all of conditions.
func (ins *RuleInsertion) isSatisfiable(conditions ...*formula.Node) bool {
	e, all := ins.After.NewEval(), formula.NewAnd(conditions...)
	e.Reset(nil, nil)
	return all == nil || !e.Settle(func() value.Value { return e.Root.EvalCondition(all) }).IsFalse()
}

// NeedsCopy reports whether the base is bundled, so that Write must copy it.
func (ins *RuleInsertion) NeedsCopy() bool { return !ins.Before.Base.SourceRoot.IsOnDisk() }

// Write writes the edited file. It fails if the rule needs a position, or if the file has changed
// since the base was loaded.
func (ins *RuleInsertion) Write() error {
	if err := ins.CheckPosition(); err != nil {
		return err
	}
	if ins.NeedsCopy() {
		return CopyBundledBase(ins.After.Base)
	}
	err := atomicfile.Edit(context.Background(), ins.Path, ins.oldContent, ins.newContent)
	if errors.Is(err, atomicfile.ErrChanged) {
		return newError(&catalog.TeachChanged, ins.Path)
	}
	return err
}

// CopyBundledBase copies base and its data files into the working directory, under their own
// names.
func CopyBundledBase(base *kb.Base) error {
	if _, err := os.Lstat(base.SourceRoot.MainFile); err == nil {
		return newError(&catalog.TeachExists, base.SourceRoot.MainFile)
	}
	_, err := author.CopyBase(base, base.SourceRoot.MainFile)
	return err
}
