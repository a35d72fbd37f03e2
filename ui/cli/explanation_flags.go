package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
)

// explanationFlags holds --explain, --why-not and --want.
type explanationFlags struct {
	explain      bool
	whyNot, want string
}

func (f *explanationFlags) addFlags(a *app, cmd *cobra.Command) {
	addExplainFlag(a, cmd, &f.explain)
	addTargetFlag(a, cmd, &f.whyNot, "why-not", a.printer.Sprintf(catalog.FlagWhyNot))
	addTargetFlag(a, cmd, &f.want, "want", a.printer.Sprintf(catalog.FlagWant))
}

// fullWidthOperatorReplacer converts the operators that a Chinese input method types to ASCII.
var fullWidthOperatorReplacer = strings.NewReplacer("＝", "=", "＜", "<", "＞", ">")

// addTargetFlag adds a flag called name that stores one comparison, such as risk<=3, in text.
func addTargetFlag(a *app, cmd *cobra.Command, text *string, name, usage string) {
	cmd.Flags().Func(name, usage, func(arg string) error {
		arg = fullWidthOperatorReplacer.Replace(arg)
		if *text != "" {
			return usageErrorf(catalog.UsageRepeatedFlag)
		}
		if strings.IndexAny(arg, session.OperatorChars) < 1 {
			return usageErrorf(catalog.UsageInvalidTarget)
		}
		*text = arg
		return nil
	})
	registerFlagCompletion(cmd, name, completer{a}.completeAssignment(isDerived))
}

// parse resolves the flags' targets in the base of sess.
func (f *explanationFlags) parse(sess *session.Session) (options present.DecisionOptions, err error) {
	options.Explain = f.explain
	options.WhyNot, err = parseOptionalTarget(sess, f.whyNot)
	if err != nil {
		return options, err
	}
	options.Want, err = parseOptionalTarget(sess, f.want)
	return options, err
}

// parseOptionalTarget returns the zero Target if text is empty.
func parseOptionalTarget(sess *session.Session, text string) (session.Target, error) {
	if text == "" {
		return session.Target{}, nil
	}
	target, validationErr := session.ParseTarget(sess, text)
	if validationErr != nil {
		return target, validationErr
	}
	return target, nil
}
