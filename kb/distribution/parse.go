// Package distribution parses the distribution of an answer, from a base, a flag or the screen.
package distribution

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/method/montecarlo"
	"idss/kb/typo"
	"idss/kb/value"
)

// IsAllowedFor reports whether fact is a question that takes one certain value.
func IsAllowedFor(fact *kb.Fact) bool {
	return fact.IsQuestion() && fact.Type.Kind < value.List && fact.HypothesisType == nil && fact.DecisionVariable == nil
}

// NeedsCategorical reports whether categorical is the only family that suits the type of fact.
func NeedsCategorical(fact *kb.Fact) bool { return fact.Type.Kind != value.Number || fact.IsEnumerated }

// Parse parses text, such as "normal(10, 2)", as a distribution of the answer to fact.
// It validates the parameters if they are all constant. The error is a [catalog.Error] or a
// [kb.ValidationError].
func Parse(fact *kb.Fact, text string) (*kb.Distribution, error) {
	if !IsAllowedFor(fact) {
		return nil, catalog.NewError(catalog.DistributionNotScalar)
	}
	text = strings.TrimSpace(text)
	family, arguments, err := splitDistribution(text)
	if err != nil {
		return nil, err
	}
	distribution := &kb.Distribution{Text: text, Family: string(family)}
	if family == montecarlo.Categorical {
		err = parseOutcomes(distribution, fact, arguments)
	} else {
		err = parseParameters(distribution, fact, arguments)
	}
	if err != nil {
		return nil, err
	}
	var constants []float64
	for _, parameter := range distribution.Parameters {
		if !parameter.IsConcrete() {
			return distribution, nil
		}
		constants = append(constants, parameter.Value.Float64())
	}
	if family == montecarlo.Categorical {
		return distribution, family.Validate(constants)
	}
	_, err = montecarlo.NewSampler(family, constants, GetBounds(fact.Domain), nil)
	return distribution, err
}

// GetBounds returns the least and greatest numbers of allowed, which must not be empty.
func GetBounds(allowed value.Domain) montecarlo.Bounds {
	return montecarlo.Bounds{Min: allowed.Intervals.Lo().Value.Float64(), Max: allowed.Intervals.Hi().Value.Float64(), IsInteger: allowed.IntegersOnly}
}

var fullWidthPunctuation = strings.NewReplacer("（", "(", "）", ")", "，", ",", "：", ":")

// splitDistribution returns the family that text names, and the text of each argument.
func splitDistribution(text string) (montecarlo.Family, []string, error) {
	name, rest, _ := strings.Cut(fullWidthPunctuation.Replace(text), "(")
	argumentList, isClosed := strings.CutSuffix(rest, ")")
	if !isClosed {
		return "", nil, catalog.NewError(catalog.DistributionMalformed.Fill(text))
	}
	family := montecarlo.Family(strings.ToLower(strings.TrimSpace(name)))
	if slices.Contains(montecarlo.Families, family) {
		return family, splitAtTopLevel(argumentList, ','), nil
	}
	var names []string
	for _, known := range montecarlo.Families {
		names = append(names, string(known))
	}
	message := catalog.DistributionUnknownFamily.Fill(string(family), strings.Join(names, ", "))
	if closest := typo.FindClosest(string(family), names); closest != "" {
		message = catalog.DidYouMean.Fill(message, closest)
	}
	return "", nil, catalog.NewError(message)
}

// splitAtTopLevel splits text at each separator outside brackets and quotes, and trims the parts.
func splitAtTopLevel(text string, separator rune) (parts []string) {
	start, depth, quote := 0, 0, rune(0)
	for offset, r := range text {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '\'' || r == '"' || r == '`':
			quote = r
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == separator && depth == 0:
			parts = append(parts, strings.TrimSpace(text[start:offset]))
			start = offset + 1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// parseParameters sets the parameters of a continuous distribution from arguments.
func parseParameters(distribution *kb.Distribution, fact *kb.Fact, arguments []string) error {
	if NeedsCategorical(fact) {
		return catalog.NewError(catalog.DistributionNeedsCategorical.Fill(distribution.Family))
	}
	names := montecarlo.Family(distribution.Family).ListParameters()
	if len(arguments) != len(names) || slices.Contains(arguments, "") || slices.ContainsFunc(arguments, value.IsCode) {
		return catalog.NewError(catalog.DistributionArguments.Fill(distribution.Family, strings.Join(names, ", ")))
	}
	for i, argument := range arguments {
		parameter, err := parseParameter(fact, &fact.FormatSpec, names[i], argument)
		if err != nil {
			return err
		}
		distribution.Parameters = append(distribution.Parameters, parameter)
	}
	return checkPercentages(fact, distribution.Parameters, arguments)
}

// checkPercentages rejects a literal among arguments whose scale is in doubt: a percentage beside
// amounts, which may be meant as relative to them, or a bare 1 beside percentages.
func checkPercentages(fact *kb.Fact, parameters []*formula.Node, arguments []string) error {
	percentageIndex := -1
	hasAmount := fact.Unit != value.LocalizedText{}
	bareOneIndex := -1
	for i, parameter := range parameters {
		switch {
		case parameter.IsConcrete() && strings.TrimRight(arguments[i], "%％") != arguments[i]:
			percentageIndex = i
		case !parameter.IsConcrete() || math.Abs(parameter.Value.Float64()) > 1:
			hasAmount = true
		case math.Abs(parameter.Value.Float64()) == 1:
			bareOneIndex = i
		}
	}
	isFraction := fact.IsPercent() || value.NewClosedInterval(value.Int(-1), value.Int(1)).Contains(fact.Domain.Intervals.Hi().Value)
	switch {
	case percentageIndex >= 0 && hasAmount && !isFraction:
		return catalog.NewError(catalog.DistributionRelative.Fill(arguments[percentageIndex], formula.QuoteName(fact.Name)))
	case percentageIndex >= 0 && bareOneIndex >= 0 && fact.IsPercent():
		return answer.NewAmbiguousPercentError(fact, parameters[bareOneIndex].Value, arguments[bareOneIndex])
	}
	return nil
}

// parseOutcomes sets the outcomes and probabilities of a categorical distribution from arguments.
func parseOutcomes(distribution *kb.Distribution, fact *kb.Fact, arguments []string) error {
	for _, argument := range arguments {
		parts := splitAtTopLevel(argument, ':')
		if len(parts) < 2 {
			return catalog.NewError(catalog.DistributionArguments.Fill(distribution.Family, "a: 0.7, b: 0.3"))
		}
		name := strings.Trim(strings.Join(parts[:len(parts)-1], ":"), `'"`)
		outcome, validationErr := answer.ParseWithNotation(fact, name, answer.Notation{Percent: answer.AsFraction, IgnoresFallback: true})
		switch {
		case validationErr != nil:
			return validationErr
		case !outcome.IsConcrete() || slices.ContainsFunc(distribution.Outcomes, func(other value.Value) bool { return value.Equal(other, outcome) }):
			return catalog.NewError(catalog.DistributionBadOutcome.Fill(name))
		}
		probability, err := parseParameter(fact, &value.FormatSpec{Type: value.Type{Kind: value.Number}}, name, parts[len(parts)-1])
		if err != nil {
			return err
		}
		distribution.Outcomes = append(distribution.Outcomes, outcome)
		distribution.Parameters = append(distribution.Parameters, probability)
	}
	return nil
}

// getMultiplierPattern matches a literal such as 100万, which a formula never converts to a fact's unit.
var getMultiplierPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d[千万亿]`) })

// parseParameter parses text, the argument called name, as a number in the format spec, or else as a
// formula of the record of fact.
func parseParameter(fact *kb.Fact, spec *value.FormatSpec, name, text string) (*formula.Node, error) {
	literal, literalErr := spec.Parse(text, false)
	if literalErr == nil {
		literal, validationErr := answer.ApplyPercentNotation(fact, spec, literal, text, answer.AsFraction)
		if validationErr != nil {
			return nil, validationErr
		}
		return formula.NewConstant(literal, spec.Type), nil
	}
	if value.GetMultiplierWord(spec.Unit.In(value.Chinese)) != "" && getMultiplierPattern().MatchString(text) {
		return nil, catalog.NewError(catalog.DistributionMultiplier.Fill(name, spec.Unit.In(value.Chinese)))
	}
	scope := frameScope{fact.Frame}
	tree, syntaxErr := formula.Parse(text, func(name string) bool { return scope.Lookup(name) != nil })
	if syntaxErr != nil {
		return nil, catalog.NewError(catalog.DistributionBadArgument.Fill(name, text, syntaxErr.Message))
	}
	checker := formula.Checker{Scope: scope}
	typed := checker.CheckAs(tree, spec.Type)
	if len(checker.Errors) > 0 {
		return nil, catalog.NewError(catalog.DistributionBadArgument.Fill(name, text, checker.Errors[0].Message))
	}
	return typed, nil
}
