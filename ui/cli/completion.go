package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// registerFlagCompletion panics if cmd has no flag called name.
func registerFlagCompletion(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err)
	}
}

// appendCompletion appends word and its description to completions if word begins with prefix.
func appendCompletion(completions []cobra.Completion, prefix, word, description string) []cobra.Completion {
	if !strings.HasPrefix(word, prefix) {
		return completions
	}
	return append(completions, cobra.CompletionWithDesc(value.SanitizeLine(word), value.SanitizeLine(description)))
}

// completeFirstArgument restricts complete to a command's first argument.
func completeFirstArgument(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, prefix)
	}
}

// A completer completes the names of bases, facts, cases and columns for a shell.
type completer struct{ *app }

// completeBase completes the first argument to a base. The shell lists files if none matches.
func (c completer) completeBase(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return completeFirstArgument(c.completeAnyBase)(cmd, args, prefix)
}

// completeBaseThenFact completes the first argument to a base, and the second to one of its facts
// that filter accepts.
func (c completer) completeBaseThenFact(filter func(*kb.Fact) bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) == 1 {
			return c.completeFact(filter)(cmd, args, prefix)
		}
		return c.completeBase(cmd, args, prefix)
	}
}

// completeAnyBase completes an argument at any position, or a flag's value, to a base.
func (c completer) completeAnyBase(_ *cobra.Command, _ []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, base := range listBaseSummaries(c.library, c.printer) {
		completions = appendCompletion(completions, prefix, base.Name, base.Title)
	}
	return completions, cobra.ShellCompDirectiveDefault
}

func (c completer) completeCase(_ *cobra.Command, _ []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
	summaries, _ := c.store.List(cases.Filter{Words: prefix})
	for _, summary := range summaries {
		completions = appendCompletion(completions, prefix, summary.Name, summary.FormatOutcome(c.printer))
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

// listFacts returns the visible facts that filter accepts, of the base or saved case that args[0]
// names. It returns nil if that does not load.
func (c completer) listFacts(cmd *cobra.Command, args []string, filter func(*kb.Fact) bool) []*kb.Fact {
	var sess *session.Session
	switch {
	case len(args) == 0:
	case cmd.Parent().Name() == "cases":
		_, sess, _ = c.reopenCase(args[0])
	default:
		sess, _ = c.openSession(args[0], session.Interactive)
	}
	if sess == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(sess.Base.Root.Facts), func(fact *kb.Fact) bool { return fact.IsHidden || !filter(fact) })
}

func acceptAnyFact(*kb.Fact) bool { return true }

func isDerived(fact *kb.Fact) bool { return !fact.IsQuestion() || len(fact.Rules) > 0 }

// completeFact completes to the facts that filter accepts.
func (c completer) completeFact(filter func(*kb.Fact) bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
		for _, fact := range c.listFacts(cmd, args, filter) {
			completions = appendCompletion(completions, prefix, fact.Name, fact.GetTitle(c.printer.Lang))
		}
		return completions, cobra.ShellCompDirectiveNoFileComp
	}
}

// completeAssignment completes to NAME= for the facts that filter accepts, and then to the fact's
// choices, or after @ to a file.
func (c completer) completeAssignment(filter func(*kb.Fact) bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
		name, text, hasName := strings.Cut(prefix, "=")
		if path, ok := strings.CutPrefix(text, "@"); ok {
			return completePath(name+"=@", path)
		}
		for _, fact := range c.listFacts(cmd, args, filter) {
			if !hasName {
				completions = appendCompletion(completions, prefix, fact.Name+"=", fact.GetTitle(c.printer.Lang))
			} else if spec := getItemFormatSpec(fact); fact.Name == name && (spec.Type.Kind == value.Choice || spec.Type.Kind == value.Boolean) {
				for choice := range spec.Type.Domain().Intervals.Values() {
					completions = appendCompletion(completions, prefix, name+"="+spec.Type.Format(choice), c.printer.FormatValue(spec, choice))
				}
			}
		}
		if !hasName {
			return completions, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return completions, cobra.ShellCompDirectiveNoFileComp
	}
}

// completeColumn completes to the columns of the file that is the first argument, read as flags
// direct. It skips any but a regular file, as a pipe would block the shell.
func (c completer) completeColumn(flags *dataFileFlags) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) == 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		if info, err := os.Stat(args[0]); err != nil || !info.Mode().IsRegular() {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		table, err := data.Open(c.ctx, data.NewFileSource(args[0]), data.Options{FileOptions: flags.getInputOptions(args[0])})
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		defer table.Close()
		for _, header := range table.Header {
			completions = appendCompletion(completions, prefix, header, "")
		}
		return completions, cobra.ShellCompDirectiveNoFileComp
	}
}

// completePath completes pathPrefix to a file. The shell cannot, because flagPrefix precedes it in
// the same word.
func completePath(flagPrefix, pathPrefix string) (completions []cobra.Completion, directive cobra.ShellCompDirective) {
	paths, _ := filepath.Glob(pathPrefix + "*")
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path += "/"
			directive = cobra.ShellCompDirectiveNoSpace
		}
		completions = append(completions, flagPrefix+value.SanitizeLine(path))
	}
	return completions, directive | cobra.ShellCompDirectiveNoFileComp
}

// getItemFormatSpec returns the format of one item of an answer to fact: of a list's item, or of
// the hypothesis of an uncertain fact.
func getItemFormatSpec(fact *kb.Fact) *value.FormatSpec {
	spec := fact.FormatSpec
	spec.Type = spec.Type.ItemType()
	if spec.HypothesisType != nil {
		return spec.HypothesisSpec()
	}
	return &spec
}
