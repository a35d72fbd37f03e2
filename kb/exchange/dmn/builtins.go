package dmn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// A signature is one way to call a built-in function of FEEL.
type signature struct {
	// parameters holds the names, and types the types, which are nil where any value is accepted.
	parameters []string
	types      []*dataType
	// isVariadic is true if further positional arguments have the type of the last parameter.
	isVariadic bool
	apply      func(t *translator, arguments []expression) expression
}

// builtins holds the signatures of each built-in function, by name.
var builtins map[string][]signature

// builtins is assigned in init because its functions translate expressions, which refer to it.
func init() {
	builtins = map[string][]signature{}
	addNumberBuiltins()
	addStringBuiltins()
	addListBuiltins()
	addAggregateBuiltins()
	addContextBuiltins()
	addDateBuiltins()
}

// unsupportedNames holds the names of FEEL that have several words, and are not translated.
var unsupportedNames = []string{"date and time", "days and time duration", "time offset", "met by", "overlaps before", "overlaps after", "finished by", "started by", "start included", "end included"}

func listBuiltinNames() []string {
	return slices.AppendSeq(slices.Clone(unsupportedNames), maps.Keys(builtins))
}

var parameterTypes = map[string]*dataType{
	"number": numberType, "string": stringType, "boolean": booleanType, "date": dateType, "list": anyListType, "context": {kind: contextKind},
	"numbers": newNonNullListType(numberType), "strings": newNonNullListType(stringType), "booleans": newNonNullListType(booleanType),
}

// addBuiltin adds a signature that is declared like "substring(string: string, start position: number)".
// A parameter with no type accepts any value, and "..." after the last one makes it variadic.
func addBuiltin(declaration string, apply func(t *translator, arguments []expression) expression) {
	name, parameters, _ := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
	parameters, isVariadic := strings.CutSuffix(parameters, "...")
	added := signature{isVariadic: isVariadic, apply: apply}
	for parameter := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == ',' }) {
		parameterName, typeName, _ := strings.Cut(strings.TrimSpace(parameter), ": ")
		added.parameters = append(added.parameters, parameterName)
		added.types = append(added.types, parameterTypes[typeName])
	}
	builtins[name] = append(builtins[name], added)
}

// Whether a formula can be an error although its arguments are valid.
const isTotal, isPartial = false, true

// addFormula adds a built-in that is null if an argument is. In template, $1 is the first argument.
// A nil resultType stands for the type of that argument.
func addFormula(declaration, template string, resultType *dataType, mayFail bool) {
	addBuiltin(declaration, func(t *translator, arguments []expression) expression {
		result := newStrictResult(t.fillTemplate(template, arguments...), cmp.Or(resultType, arguments[0].typ), arguments...)
		if mayFail {
			return result.withFailure()
		}
		return result
	})
}

// fillTemplate returns template, which is a call, with arguments for $1 and so on. It defines the
// function that is called, if that is a helper.
func (t *translator) fillTemplate(template string, arguments ...expression) fragment {
	var replacements []string
	for i, argument := range arguments {
		replacements = append(replacements, fmt.Sprint("$", i+1), argument.code)
	}
	name, _, _ := strings.Cut(template, "(")
	t.base.addHelper(name, t.owner)
	return newAtom("%s", strings.NewReplacer(replacements...).Replace(template))
}

// callHelper returns the call of one of helpers.
func (t *translator) callHelper(name string, arguments ...expression) fragment {
	codes := make([]string, len(arguments))
	for i, argument := range arguments {
		codes[i] = argument.code
	}
	t.base.addHelper(name, t.owner)
	return newAtom("%s(%s)", name, strings.Join(codes, ", "))
}

// callBuiltin translates call with the first of signatures that takes its arguments.
func (t *translator) callBuiltin(name string, signatures []signature, call *feel.Node, s *scope) expression {
	if name == "flatten" && len(call.Args) == 2 {
		return t.flatten(call.Args[1], s)
	}
	for _, candidate := range signatures {
		nodes, isMatched := matchArguments(call, candidate.parameters)
		isExtended := candidate.isVariadic && call.Names == nil && len(nodes) > len(candidate.parameters)
		if !isExtended && (!isMatched || len(nodes) != len(candidate.parameters) || slices.Contains(nodes, nil)) {
			continue
		}
		arguments := t.translateAll(nodes, s)
		for i, argument := range arguments {
			if typ := candidate.types[min(i, len(candidate.types)-1)]; typ != nil {
				arguments[i] = t.coerceToType(argument, typ)
			}
		}
		return candidate.apply(t, arguments)
	}
	fail(catalog.DMNWrongArguments.Fill(name))
	return nullExpression
}
