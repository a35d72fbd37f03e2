package formula

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"idss/kb/value"
)

// maxPatternGroups limits the capturing groups of a pattern, because every match stores the
// offsets of every group.
const maxPatternGroups = 100

// listPatternBuiltins returns the built-in functions that search a text.
func listPatternBuiltins() []Builtin {
	twoTexts, threeTexts := []value.Type{textType, textType}, []value.Type{textType, textType, textType}
	return []Builtin{
		{Name: "find", Usage: "find(text, part)", Eval: liftToSymbolic(countDomain, evalFind), params: twoTexts, resultType: numberType},
		{Name: "matches", Usage: "matches(text, pattern)", params: twoTexts, resultType: boolType, check: newPatternCheck(boolType.Domain(), evalMatches)},
		{Name: "replace", Usage: "replace(text, pattern, replacement)", params: threeTexts, resultType: textType, check: newPatternCheck(textType.Domain().WithError(value.TextTooLong), evalReplace)},
		{Name: "split", Usage: "split(text, pattern)", params: twoTexts, resultType: value.ListType(textType), check: newPatternCheck(textType.Domain(), evalSplit)},
	}
}

// evalFind implements find: it returns the 1-based index, in runes, of the first part in text, or 0.
func evalFind(text, part, _ value.Value) value.Value {
	prefix, _, found := strings.Cut(text.Text(), part.Text())
	if !found {
		return zero
	}
	return value.Int(int64(utf8.RuneCountInString(prefix) + 1))
}

// A patternFunc implements a function of a regular expression for concrete arguments.
type patternFunc func(pattern *regexp.Regexp, text, replacement string) value.Value

// A patternCall is one call site of a function whose second argument is a regular expression. It
// is safe for concurrent use.
type patternCall struct {
	apply        patternFunc
	resultDomain value.Domain // of the items, if returnsList is true
	returnsList  bool
	lastPattern  atomic.Pointer[regexp.Regexp] // the most recently compiled pattern
}

// newPatternCheck returns a Builtin.check that gives each call its own patternCall, and compiles a
// constant pattern.
func newPatternCheck(resultDomain value.Domain, apply patternFunc) func(*Checker, *Node, *Builtin) *Node {
	return func(c *Checker, n *Node, builtin *Builtin) *Node {
		call := &patternCall{apply: apply, resultDomain: resultDomain, returnsList: builtin.resultType.Kind == value.List}
		bound := *builtin
		bound.Eval = call.eval
		typed := c.checkScalarCall(n, &bound)
		if typed.Kind != Call || !typed.Args[1].IsConcrete() {
			return typed
		}
		_, err := call.compilePattern(typed.Args[1].Value.Text())
		if err != nil {
			c.Errorf(n.Args[1], "invalid regular expression: %v", err)
		}
		return typed
	}
}

// compilePattern returns the regular expression for source, reusing the previous one if it can.
func (call *patternCall) compilePattern(source string) (*regexp.Regexp, error) {
	pattern := call.lastPattern.Load()
	if pattern != nil && pattern.String() == source {
		return pattern, nil
	}
	pattern, err := regexp.Compile(source)
	if syntaxError, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("%s in %q", syntaxError.Code, syntaxError.Expr)
	}
	if err != nil {
		return nil, err
	}
	if pattern.NumSubexp() > maxPatternGroups {
		return nil, fmt.Errorf("it has %d capturing groups, and the limit is %d", pattern.NumSubexp(), maxPatternGroups)
	}
	call.lastPattern.Store(pattern)
	return pattern, nil
}

// eval implements Builtin.Eval. An invalid pattern is an Undefined error.
func (call *patternCall) eval(text, source, replacement value.Value) value.Value {
	resultDomain := call.resultDomain
	var pattern *regexp.Regexp
	if source.IsText() {
		var err error
		pattern, err = call.compilePattern(source.Text())
		if err != nil {
			return value.NewError(value.Undefined)
		}
	} else {
		resultDomain = resultDomain.WithError(value.Undefined)
	}
	apply := func(text, _, replacement value.Value) value.Value {
		return call.apply(pattern, text.Text(), replacement.Text())
	}
	result := value.ApplyLifted(resultDomain, apply, text, source, replacement)
	if call.returnsList && result.IsSymbolic() {
		return newSummaryList(result, value.NewOpaque(countDomain, result))
	}
	return result
}

func evalMatches(pattern *regexp.Regexp, text, _ string) value.Value {
	return value.Bool(pattern.MatchString(text))
}

func evalSplit(pattern *regexp.Regexp, text, _ string) value.Value {
	parts := pattern.Split(text, -1)
	items := make([]value.Value, len(parts))
	for i, part := range parts {
		items[i] = value.String(part)
	}
	return value.NewRawList(items)
}

func evalReplace(pattern *regexp.Regexp, text, replacement string) value.Value {
	var result strings.Builder
	offset := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		result.WriteString(text[offset:match[0]])
		expandReplacement(&result, replacement, text, match)
		if result.Len() > value.MaxTextBytes {
			return value.NewError(value.TextTooLong)
		}
		offset = match[1]
	}
	result.WriteString(text[offset:])
	return newLimitedText(value.Normalize(result.String()))
}

// expandReplacement appends replacement to result, with $0 to $9 replaced by the groups whose
// offsets in text are in match. A group that did not match is empty. It stops once result exceeds
// value.MaxTextBytes.
func expandReplacement(result *strings.Builder, replacement, text string, match []int) {
	for i := 0; i < len(replacement) && result.Len() <= value.MaxTextBytes; i++ {
		var next byte
		if i+1 < len(replacement) {
			next = replacement[i+1]
		}
		switch {
		case replacement[i] == '\\' && (next == '\\' || next == '$'):
			result.WriteByte(next)
			i++
		case replacement[i] == '$' && next >= '0' && next <= '9':
			start := 2 * int(next-'0')
			if start < len(match) && match[start] >= 0 {
				result.WriteString(text[match[start]:match[start+1]])
			}
			i++
		default:
			result.WriteByte(replacement[i])
		}
	}
}
