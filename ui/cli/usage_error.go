package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/typo"
)

// A usageError is an error in the command line itself. Its exit code is exitUsage.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usageErrorf(format catalog.Message, args ...any) error {
	return usageError{localizedErrorf(format, args...)}
}

// localizedErrorf is fmt.Errorf with a format that is translated when it is shown.
func localizedErrorf(format catalog.Message, args ...any) error { return localizedError{format, args} }

type localizedError struct {
	format catalog.Message
	args   []any
}

func (e localizedError) Localize(printer i18n.Printer) string {
	args := slices.Clone(e.args)
	for i, arg := range args {
		if inner, ok := arg.(error); ok {
			args[i] = printer.FormatError(inner)
		}
	}
	return printer.Sprintf(e.format, args...)
}

func (e localizedError) Error() string { return e.Localize(i18n.Printer{}) }

// suggestName suggests the one of names that word may be a typo of, or else lists them all.
func suggestName(word string, names []string) error {
	if closest := typo.FindClosest(word, names); closest != "" {
		return localizedErrorf(catalog.UsageSuggestion, closest)
	}
	return localizedErrorf(catalog.UsageExpectedOneOf, strings.Join(names, ", "))
}

// convertFlagError converts pflag's error err to a usageError that can be translated.
func convertFlagError(cmd *cobra.Command, err error) error {
	if flagErr, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return newUnknownFlagError(cmd, cmp.Or(flagErr.GetSpecifiedShortnames(), "-"+flagErr.GetSpecifiedName()))
	}
	if flagErr, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return usageErrorf(catalog.UsageMissingValue, flagErr.GetFlag().Name)
	}
	if flagErr, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return newUnknownFlagError(cmd, flagErr.GetSpecifiedFlag()[1:])
	}
	if flagErr, ok := errors.AsType[*pflag.InvalidValueError](err); ok && flagErr.GetFlag().NoOptDefVal != "" {
		return usageErrorf(catalog.UsageUnexpectedValue, flagErr.GetFlag().Name)
	} else if ok {
		return usageErrorf(catalog.UsageInvalidValue, flagErr.GetFlag().Name, syntax.Truncate(flagErr.GetValue(), 40), flagErr.Unwrap())
	}
	return usageError{err}
}

// newUnknownFlagError reports the unknown flag whose text after the first dash is afterDash.
func newUnknownFlagError(cmd *cobra.Command, afterDash string) error {
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if closest := typo.FindClosest(strings.TrimLeft(afterDash, "-"), names); closest != "" {
		return usageErrorf(catalog.UsageMisspelledFlag, afterDash, closest)
	}
	return usageErrorf(catalog.UsageUnknownFlag, afterDash)
}

// wrapArgumentErrors makes cmd and its subcommands report invalid arguments with their usage line,
// unless the error is already a usageError.
func wrapArgumentErrors(cmd *cobra.Command) {
	if checkArgs := cmd.Args; checkArgs != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			err := checkArgs(cmd, args)
			if _, isUsageError := errors.AsType[usageError](err); err == nil || isUsageError {
				return err
			}
			return usageErrorf(catalog.UsageSyntax, formatUsageLine(cmd))
		}
	}
	for _, subcommand := range cmd.Commands() {
		wrapArgumentErrors(subcommand)
	}
}

// markMutuallyExclusive makes cmd reject the flags firstName and secondName together.
func markMutuallyExclusive(cmd *cobra.Command, firstName, secondName string) {
	previousPreRun := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed(firstName) && cmd.Flags().Changed(secondName) {
			return usageErrorf(catalog.UsageExclusiveFlags, firstName, secondName)
		}
		if previousPreRun != nil {
			return previousPreRun(cmd, args)
		}
		return nil
	}
}

// checkBaseArgument accepts the arguments of a command that takes a base and nothing else.
func checkBaseArgument(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return usageErrorf(catalog.UsageMissingBase, formatUsageLine(cmd))
	case len(args) > 1 && strings.Contains(args[1], "=") && cmd.Flag("set") != nil:
		return usageErrorf(catalog.UsageUnexpectedArgument, args[1])
	}
	return cobra.ExactArgs(1)(cmd, args)
}

// checkBaseAndNameArguments accepts a base, optionally followed by the name of a problem or a model.
func checkBaseAndNameArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 2 && !strings.Contains(args[1], "=") {
		return nil
	}
	return checkBaseArgument(cmd, args)
}

// rejectUnknownCommand returns an error that suggests a subcommand of parent, unless args is empty.
func (a *app) rejectUnknownCommand(parent *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := a.library.Locate(args[0]); err == nil && !parent.HasParent() {
		return usageErrorf(catalog.UsageBaseAsCommand, args[0], i18n.QuoteForShell(args[0]))
	}
	var names []string
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	return usageErrorf(catalog.UsageUnknownCommand, args[0], suggestName(args[0], names))
}
