package dmn

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// getFactName returns the name of the fact for n. That of an imported node is qualified only if it
// is taken.
func (t *translator) getFactName(n *node) string {
	if t.factNames[n] == "" {
		title := n.getTitle()
		if _, isTaken := t.labels[title]; isTaken && n.model != t.model {
			title = n.model.prefix + "." + title
		}
		t.factNames[n] = t.reserveName(title)
		t.labels[t.factNames[n]] = n.getTitle()
	}
	return t.factNames[n]
}

// predefinedNames mean something else in the formulas that translations consist of.
var predefinedNames = []string{"it", "index", "not_applicable", "because"}

// reserveName returns an unused name for a fact, which is title if possible.
func (t *translator) reserveName(title string) string {
	name := makeUnique(sanitizeName(syntax.Truncate(title, maxNameLength)), " ", t.isReservedName)
	t.labels[name] = ""
	return name
}

// maxNameLength is in characters, and leaves a name of any script within formula.MaxNameBytes.
const maxNameLength = 80

func (t *translator) isReservedName(name string) bool {
	_, isFact := t.labels[name]
	return isFact || slices.Contains(predefinedNames, name) || slices.Contains(t.locals, name)
}

// reserveLocal returns a name for a loop variable or a parameter that hides no other name.
func (t *translator) reserveLocal(title string) string {
	name := makeUnique(toIdentifier(title), "_", func(name string) bool {
		// An imported or undeclared input reserves its name only when it is first read.
		return t.isReservedName(name) || t.importedNames[name] || t.inputTypes[inputKey{name: name}] != nil
	})
	t.locals = append(t.locals, name)
	return name
}

func (t *translator) releaseLocal(name string) {
	t.locals = slices.DeleteFunc(t.locals, func(local string) bool { return local == name })
}

// makeUnique returns name or, if isReserved accepts that, name with separator and the lowest free number.
func makeUnique(name, separator string, isReserved func(string) bool) string {
	unique := name
	for suffix := 2; isReserved(unique); suffix++ {
		unique = name + separator + strconv.Itoa(suffix)
	}
	return unique
}

// isReservedFunctionName reports whether a function called name would hide one that translations call.
func isReservedFunctionName(name string) bool {
	return slices.ContainsFunc(formula.Builtins, func(builtin formula.Builtin) bool { return builtin.Name == name }) ||
		slices.ContainsFunc(helpers, func(helper function) bool { return helper.name == name })
}

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

var getWordBoundaryPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z])([A-Z])`) })

// toIdentifier returns title as a lower-case name that needs no quotes in a formula.
func toIdentifier(title string) string {
	words := getWordBoundaryPattern().ReplaceAllString(syntax.Truncate(title, 60), "$1 $2")
	identifier := strings.ToLower(strings.Join(strings.FieldsFunc(words, isSeparator), "_"))
	if identifier == "" || formula.QuoteName(identifier) != identifier {
		return "_" + value.Normalize(identifier) // it starts with a digit, or is a keyword
	}
	return identifier
}

// quoteName returns the formula that names the fact or field for the DMN name.
func quoteName(name string) string { return formula.QuoteName(sanitizeName(name)) }

// sanitizeName replaces what a name of a base cannot contain.
func sanitizeName(name string) string {
	return cmp.Or(strings.ReplaceAll(value.SanitizeLine(value.Normalize(name)), "`", "'"), "_")
}
