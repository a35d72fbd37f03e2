package simulate

import (
	"fmt"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/distribution"
	"idss/kb/infer"
	"idss/kb/value"
)

// An inputKey identifies the inputs that differ only in their record.
type inputKey struct {
	fact         *kb.Fact
	distribution *kb.Distribution
}

// listInputs describes the distributions of the simulation, and the answers that replace one. A field
// that has the same distribution in many records is listed once.
func (b viewBuilder) listInputs(summaries []goalSummary) (inputs []view.RiskInput) {
	const maxListedRecords = 3
	inputsByPath := map[string]*input{}
	for _, in := range b.plan.inputs {
		inputsByPath[in.path] = in
	}
	candidates := b.settings.listCandidates(b.medianSession)
	recordCounts := map[inputKey]int{}
	getKey := func(ref infer.Ref) inputKey { return inputKey{ref.Fact, b.settings.getDistribution(ref)} }
	for _, ref := range candidates {
		recordCounts[getKey(ref)]++
	}
	for _, ref := range candidates {
		described := describeInput(b.printer, b.settings, ref)
		in := inputsByPath[described.Path]
		if in != nil {
			described.Text = b.noteTruncation(value.SanitizeLine(in.formatDistributions()), in)
		}
		if in != nil && hasNoEffect(in, summaries) {
			described.Text = b.printer.SprintfSpaced(catalog.RiskNoEffect, described.Text)
		}
		switch recordCount := recordCounts[getKey(ref)]; {
		case recordCount == 0 || in == nil && (described.Distribution != "" || !ref.Value().IsConcrete()):
			continue
		case recordCount > maxListedRecords && in != nil:
			described.Label = b.printer.Sprintf(catalog.RiskManyRecords, ref.Fact.GetTitle(b.printer.Lang), b.printer.FormatInt(recordCount))
			recordCounts[getKey(ref)] = 0
		}
		inputs = append(inputs, described)
	}
	return inputs
}

// hasNoEffect reports whether the sensitivity analysis has measured in, and it moves no goal.
func hasNoEffect(in *input, summaries []goalSummary) bool {
	isMeasured := false
	for _, summary := range summaries {
		for _, swing := range summary.swings {
			if swing.input == in && swing.getSize() > 0 {
				return false
			}
			isMeasured = isMeasured || swing.input == in
		}
	}
	return isMeasured
}

// noteTruncation appends to text the share of the distribution of in that its bounds exclude.
func (b viewBuilder) noteTruncation(text string, in *input) string {
	const minNotedMass = 0.001
	number, isNumber := b.workers[0].samplers[in.index].(*numberSampler)
	if !isNumber || number.sampler.GetTruncatedMass() < minNotedMass {
		return text
	}
	allowed := b.printer.FormatRange(&in.fact.FormatSpec, number.parameters.allowed.Intervals)
	return b.printer.SprintfSpaced(catalog.RiskTruncated, text, allowed, i18n.FormatPercent(number.sampler.GetTruncatedMass()))
}

func describeInput(printer i18n.Printer, settings Settings, ref infer.Ref) view.RiskInput {
	described := view.RiskInput{Path: ref.Path(), Label: printer.FormatLabel(ref)}
	if distribution := settings.getDistribution(ref); distribution != nil {
		described.Distribution = value.SanitizeLine(distribution.Text)
		described.Text = described.Distribution
	} else if v := ref.Value(); v.IsConcrete() {
		described.Text = printer.SprintfSpaced(catalog.RiskFixed, value.SanitizeLine(printer.FormatValue(&ref.Fact.FormatSpec, v)))
	} else {
		described.Text = printer.Sprintf(catalog.RiskUnanswered)
	}
	return described
}

// ListEditableInputs returns the questions of sess that a user can give a distribution on screen.
func ListEditableInputs(printer i18n.Printer, sess *session.Session, settings Settings) (inputs []view.RiskInput) {
	for _, ref := range session.NewScenario(sess).ListQuestions() {
		isPlainText := ref.Fact.Type.Kind == value.Text && settings.getDistribution(ref) == nil
		if distribution.IsAllowedFor(ref.Fact) && !isPlainText {
			described := describeInput(printer, settings, ref)
			described.Suggestion = suggestDistribution(sess, ref)
			inputs = append(inputs, described)
		}
	}
	return inputs
}

// suggestDistribution returns a starting point for the distribution of ref, or "".
func suggestDistribution(sess *session.Session, ref infer.Ref) string {
	if variant, _ := ref.SelectVariant(); variant.Distribution != nil {
		return variant.Distribution.Text
	}
	current, spec := ref.Value(), &ref.Fact.FormatSpec
	if distribution.NeedsCategorical(ref.Fact) {
		return suggestOutcomes(spec, sess.DescribeQuestion(ref).Options, current)
	}
	if !current.IsConcrete() || current.Sign() == 0 {
		return ""
	}
	margin := value.Div(value.Abs.ApplyUnary(current), value.Int(5))
	bounds := []value.Value{value.Sub(current, margin), current, value.Add(current, margin)}
	var texts []string
	for _, bound := range bounds {
		if ref.Fact.Domain.IntegersOnly {
			bound = value.Round.Apply(bound, value.Int(0))
		}
		if nearest, ok := ref.Fact.Domain.FindNearest(bound); ok {
			bound = nearest
		}
		texts = append(texts, spec.FormatInput(bound))
	}
	return "triangular(" + strings.Join(texts, ", ") + ")"
}

// suggestOutcomes returns a categorical distribution that gives current 80%, and up to two other
// options the rest.
func suggestOutcomes(spec *value.FormatSpec, options []value.Value, current value.Value) string {
	index := slices.IndexFunc(options, func(option value.Value) bool { return value.Equal(option, current) })
	if index < 0 || len(options) < 2 {
		return ""
	}
	neighbors := options[max(0, index-1):min(len(options), index+2)]
	var parts []string
	for _, option := range neighbors {
		probability := 0.2 / float64(len(neighbors)-1)
		if value.Equal(option, current) {
			probability = 0.8
		}
		parts = append(parts, fmt.Sprintf("%s: %.1f", spec.Type.Format(option), probability))
	}
	return "categorical(" + strings.Join(parts, ", ") + ")"
}
