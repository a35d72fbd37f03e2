package cases

import (
	"encoding/json"
	"maps"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A Conclusion is the result of a case, in a form that needs no base to be shown.
type Conclusion struct {
	Status session.Status `json:"status"`
	// Headline is the first goal and its value, or empty if that is undecided.
	Headline value.LocalizedText `json:"headline"`
	// Severity is that of the first goal's value.
	Severity value.Severity `json:"severity,omitzero"`
	// Tags holds the markers of [session.Assumptions.FormatTags].
	Tags value.LocalizedText `json:"tags"`
	// Goals is nil for a case from format 1, which stored only the status and the headline.
	Goals []GoalValue `json:"goals,omitempty"`
	// Assumptions holds the members of [session.Assumptions.AppendJSON], except "defaults".
	Assumptions map[string]json.RawMessage `json:"assumptions,omitempty"`
}

// A GoalValue is the value of one goal.
type GoalValue struct {
	Name string `json:"name"`
	// Value is the result of [session.ValueToJSON], so it is null for an undecided goal.
	Value json.RawMessage `json:"value"`
	// Text is the goal's label and value, or empty for an undecided goal.
	Text value.LocalizedText `json:"text"`
}

const maxHeadlineLength = 200

// computeConclusion returns the current result of sess without starting a job.
func computeConclusion(sess *session.Session) Conclusion {
	outcome := sess.PeekOutcome()
	conclusion := Conclusion{Status: outcome.Status}
	for _, goal := range outcome.Goals {
		conclusion.Goals = append(conclusion.Goals, computeGoalValue(goal))
	}
	if len(conclusion.Goals) > 0 {
		conclusion.Headline = conclusion.Goals[0].Text
		conclusion.Severity = outcome.Goals[0].Fact.Type.GetSeverity(outcome.Goals[0].Verdict.Value)
	}
	if conclusion.Headline != (value.LocalizedText{}) || isFinished(conclusion.Status) {
		conclusion.setAssumptions(sess.Assumptions())
	}
	return conclusion
}

func computeGoalValue(goal session.Goal) GoalValue {
	goalValue := GoalValue{Name: goal.Fact.Name, Value: encodeJSON(goal.ToJSON())}
	if goal.IsDecided() {
		goalValue.Text = i18n.FormatInEachLanguage(func(printer i18n.Printer) string {
			return syntax.Truncate(printer.FormatField(printer.FormatLabel(goal.Ref), printer.FormatFactVerdict(goal.Ref, goal.Verdict)), maxHeadlineLength)
		})
	}
	return goalValue
}

func (c *Conclusion) setAssumptions(assumptions session.Assumptions) {
	c.Tags = i18n.FormatInEachLanguage(assumptions.FormatTags)
	assumptions.Defaults = nil // there may be one for each record of a long list
	_ = json.Unmarshal(encodeJSON(assumptions.AppendJSON(nil)), &c.Assumptions)
}

// encodeJSON encodes a result of [session.ValueToJSON] or a [session.Object], which cannot
// fail.
func encodeJSON(jsonValue any) json.RawMessage {
	encoded, _ := json.Marshal(jsonValue)
	return encoded
}

func isFinished(status session.Status) bool {
	return status == session.Decided || status == session.Undetermined
}

// formatTaggedHeadline returns the value of Summary.Headline.
func (c Conclusion) formatTaggedHeadline() value.LocalizedText {
	return i18n.FormatInEachLanguage(func(printer i18n.Printer) string {
		headline, tags := c.Headline[printer.Lang], c.Tags[printer.Lang]
		switch {
		case tags == "":
			return headline
		case headline == "":
			return printer.Sprintf(catalog.Tagged, printer.Sprintf(catalog.CaseUndecided), tags)
		}
		return printer.Sprintf(catalog.Tagged, headline, tags)
	})
}

// FormatHeadline returns the result as a listing shows it.
func (c Conclusion) FormatHeadline(printer i18n.Printer) string {
	return Summary{Status: c.Status, Headline: c.formatTaggedHeadline()}.FormatOutcome(printer)
}

// BuildJSON returns the members "status", "headline", "severity" and "goals", and those of the assumptions.
func (c Conclusion) BuildJSON(printer i18n.Printer) (report session.Object) {
	var goals session.Object
	for _, goal := range c.Goals {
		goals.Add(goal.Name, goal.Value)
	}
	report.Add("status", c.Status)
	report.Add("headline", printer.Localize(c.formatTaggedHeadline()))
	if c.Severity != value.NoSeverity && int(c.Severity) < len(value.SeverityNames) {
		report.Add("severity", value.SeverityNames[c.Severity])
	}
	report.Add("goals", goals)
	for _, name := range slices.Sorted(maps.Keys(c.Assumptions)) {
		report.Add(name, c.Assumptions[name])
	}
	return report
}
