package cli

import (
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/typo"
)

// checkFlagSyntax rejects two errors that pflag accepts: a long flag with one dash, which
// it reads as a shorthand and a value, and a flag that it would take as another's value.
func checkFlagSyntax(printer i18n.Printer, flags *pflag.FlagSet, args []string) error {
	for index := 0; index < len(args) && args[index] != "--"; index++ {
		if err := checkSingleDash(printer, flags, args[index]); err != nil {
			return err
		}
		flag := lookUpFlag(flags, args[index])
		if flag == nil || flag.NoOptDefVal != "" || index+1 == len(args) {
			continue
		}
		index++
		if isFlag(flags, args[index]) {
			return errors.New(printer.Sprintf(catalog.FlagValueIsFlag, flag.Name, args[index]))
		}
	}
	return nil
}

var singleDashWord = regexp.MustCompile(`^-[a-zA-Z][^=]`)

// checkSingleDash rejects -output, -out and -ouput=x, and accepts -oout.csv and -o=x.
func checkSingleDash(printer i18n.Printer, flags *pflag.FlagSet, arg string) error {
	if !singleDashWord.MatchString(arg) {
		return nil
	}
	name, _, hasValue := strings.Cut(arg[1:], "=")
	longName := matchLongFlag(flags, name)
	switch {
	case longName != "":
		return errors.New(printer.Sprintf(catalog.FlagSingleDash, "-"+name, longName))
	case hasValue && takesShortValue(flags, arg):
		return errors.New(printer.Sprintf(catalog.FlagAttachedValue, "-"+name, arg[2:], arg[:2]))
	}
	return nil
}

// matchLongFlag returns the long flag that name spells, misspells or abbreviates, or "".
// A name with a dot or a slash is a shorthand and a path.
func matchLongFlag(flags *pflag.FlagSet, name string) string {
	if strings.ContainsAny(name, `./\`) {
		return ""
	}
	var longNames []string
	flags.VisitAll(func(flag *pflag.Flag) { longNames = append(longNames, flag.Name) })
	for _, longName := range longNames {
		if strings.HasPrefix(longName, name) {
			return longName
		}
	}
	return typo.FindClosest(name, longNames)
}

// lookUpFlag returns the flag that arg names with no attached value, or nil.
func lookUpFlag(flags *pflag.FlagSet, arg string) *pflag.Flag {
	switch {
	case strings.HasPrefix(arg, "--"):
		return flags.Lookup(arg[2:])
	case len(arg) == 2 && arg[0] == '-':
		return flags.ShorthandLookup(arg[1:])
	}
	return nil
}

// takesShortValue reports whether arg begins with the shorthand of a flag that takes a value.
func takesShortValue(flags *pflag.FlagSet, arg string) bool {
	flag := lookUpFlag(flags, arg[:min(2, len(arg))])
	return flag != nil && flag.NoOptDefVal == ""
}

var longFlagPattern = regexp.MustCompile(`^--($|[a-zA-Z][\w-]*($|=))`)

// isFlag reports whether arg is "--", has the form of a long flag, or is one of flags with
// a single dash. Values such as -, -5 and "-- a comment" are not flags.
func isFlag(flags *pflag.FlagSet, arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return longFlagPattern.MatchString(arg) || takesShortValue(flags, arg) ||
		strings.HasPrefix(name, "-") && (lookUpFlag(flags, name) != nil || flags.Lookup(name[1:]) != nil)
}
