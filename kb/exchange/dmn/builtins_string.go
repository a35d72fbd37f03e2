package dmn

import (
	"regexp"
	"strconv"
	"strings"

	"idss/kb/catalog"
)

func addStringBuiltins() {
	addBuiltin("string(from)", convertToString)
	addFormula("substring(string: string, start position: number)", "text_from($1, $2)", stringType, isPartial)
	addFormula("substring(string: string, start position: number, length: number)", "substring($1, $2, $3)", stringType, isPartial)
	addFormula("string length(string: string)", "length($1)", numberType, isTotal)
	addFormula("trim(string: string)", "trim($1)", stringType, isTotal)
	addFormula("is blank(string: string)", "(trim($1) = '')", booleanType, isTotal)
	addFormula("upper case(string: string)", "upper($1)", stringType, isTotal)
	addFormula("lower case(string: string)", "lower($1)", stringType, isTotal)
	addFormula("substring before(string: string, match: string)", "text_before($1, $2)", stringType, isTotal)
	addFormula("substring after(string: string, match: string)", "text_after($1, $2)", stringType, isTotal)
	addFormula("contains(string: string, match: string)", "contains($1, $2)", booleanType, isTotal)
	addFormula("starts with(string: string, match: string)", "starts_with($1, $2)", booleanType, isTotal)
	addFormula("ends with(string: string, match: string)", "ends_with($1, $2)", booleanType, isTotal)
	addPatternBuiltin("matches(input: string, pattern: string", "matches($1, $2)", booleanType)
	addPatternBuiltin("replace(input: string, pattern: string, replacement: string", "replace($1, $2, $3)", stringType)
	addPatternBuiltin("split(string: string, delimiter: string", "split($1, $2)", newNonNullListType(stringType))
	joinStrings := func(t *translator, arguments []expression) expression {
		delimiter := newConstant(stringType, "")
		if len(arguments) > 1 && !arguments[1].isNull() {
			delimiter = arguments[1]
		}
		return newStrictResult(t.callHelper("join_applicable", arguments[0], delimiter.toOptional()), stringType, arguments[0])
	}
	addBuiltin("string join(list: strings)", joinStrings)
	addBuiltin("string join(list: strings, delimiter: string)", joinStrings)
}

func convertToString(_ *translator, arguments []expression) expression {
	from := arguments[0]
	if from.typ.kind == stringKind || from.isNull() {
		return from
	}
	if !from.typ.isScalar() {
		failMismatch(from.typ, stringType)
	}
	return expression{fragment: newAtom("text(%s)", from.code), typ: stringType, mayBeNA: from.mayBeNA, mayFail: from.mayFail}
}

// addPatternBuiltin adds a function whose second parameter is a regular expression, with and without
// flags after the parameters in declaration.
func addPatternBuiltin(declaration, template string, resultType *dataType) {
	apply := func(t *translator, arguments []expression) expression {
		if arguments[1].isConstant {
			subtractsClass := strings.Contains(arguments[1].literal, "-[") && strings.Contains(arguments[1].literal, "]]")
			if _, err := regexp.Compile(arguments[1].literal); err != nil || subtractsClass {
				fail(catalog.DMNUnsupportedPattern.Fill(strconv.Quote(arguments[1].literal)))
			}
		}
		result := newStrictResult(t.fillTemplate(template, arguments...), resultType, arguments...)
		result.mayFail = result.mayFail || !arguments[1].isConstant && !result.isNull()
		return result
	}
	addBuiltin(declaration+")", apply)
	addBuiltin(declaration+", flags: string)", func(t *translator, arguments []expression) expression {
		last := len(arguments) - 1
		arguments[1] = t.applyPatternFlags(arguments[1], arguments[last])
		return apply(t, arguments[:last])
	})
}

// applyPatternFlags returns pattern with flags, which must be constant, written into it.
func (t *translator) applyPatternFlags(pattern, flags expression) expression {
	inlineFlags := strings.NewReplacer("x", "", "q", "").Replace(flags.literal)
	switch {
	case !flags.isConstant && !flags.isNull(), inlineFlags != flags.literal && !pattern.isConstant:
		fail(catalog.DMNUnsupportedPattern.Fill(flags.code))
	case strings.Trim(inlineFlags, "ism") != "":
		return nullExpression
	case strings.Contains(flags.literal, "q"):
		pattern = newConstant(stringType, regexp.QuoteMeta(pattern.literal))
	case strings.Contains(flags.literal, "x"): // white space is ignored outside a character class
		spaceOrClass := regexp.MustCompile(`(\[(?:\\.|[^\]\\])*\])|\s`)
		pattern = newConstant(stringType, spaceOrClass.ReplaceAllString(pattern.literal, "$1"))
	}
	switch {
	case inlineFlags == "":
		return pattern
	case pattern.isConstant:
		return newConstant(stringType, "(?"+inlineFlags+")"+pattern.literal)
	}
	return t.applyArithmetic(newConstant(stringType, "(?"+inlineFlags+")"), "+", pattern)
}
