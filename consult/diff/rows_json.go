package diff

import (
	"cmp"

	"idss/consult/session"
	"idss/kb/value"
)

// BuildJSON returns the report for session.WriteJSON.
func (r *RowReport) BuildJSON() (report session.Object) {
	report.Add("row_count", r.rowCount)
	report.Add("changed_count", r.changed.rowCount)
	report.Add("uncompared_count", r.uncomparedCount)
	if r.summand != nil {
		r.addSums(&report, &r.changed)
		report.Add("unsummed_count", r.unsummedCount)
	}
	transitions := []session.Object{}
	for i := range r.goals {
		for _, t := range r.tables[i].listTransitions() {
			transitions = append(transitions, r.buildTransitionJSON(&r.goals[i], t))
		}
	}
	report.Add("transitions", transitions)
	changes := []session.Object{}
	for _, change := range r.changes {
		for _, goalChange := range change.goals {
			changes = append(changes, r.buildChangeJSON(change, goalChange))
		}
	}
	report.Add("changes", changes)
	report.Add("unshared", r.interfaceDiff.buildJSON())
	report.Add("warnings", r.listWarningTexts())
	return r.mergeAssumptions().AppendJSON(report)
}

// addSums adds the sums of total to object: "sum", and "new_sum" if both versions have the summand.
func (r *RowReport) addSums(object *session.Object, total *rowTotal) {
	for i, version := range r.summand.listVersions() {
		object.Add([]string{"sum", "new_sum"}[i], numberToJSON(total.sums[version]))
	}
}

func numberToJSON(number value.Value) any {
	return session.ValueToJSON(nil, numberSpec, cmp.Or(number, value.Int(0)))
}

// addOutcomes adds the name of goal and its outcomes to object. A status is added unless it is "decided".
func addOutcomes(object *session.Object, goal *sharedGoal, outcomes [2]goalOutcome) {
	object.Add("goal", goal.facts[New].Name)
	object.Add("old", outcomes[Old].toJSON(goal.facts[Old]))
	object.Add("new", outcomes[New].toJSON(goal.facts[New]))
	for version, outcome := range outcomes {
		if outcome.status != statusDecided {
			object.Add(versionPrefixes[version]+"status", statusNames[outcome.status])
		}
	}
}

func (r *RowReport) buildTransitionJSON(goal *sharedGoal, t *transition) (object session.Object) {
	addOutcomes(&object, goal, t.outcomes)
	object.Add("change", kindNames[t.kind])
	object.Add("row_count", t.rowCount)
	if !t.netChange.IsZero() {
		object.Add("net_change", numberToJSON(t.netChange))
	}
	if r.summand != nil {
		r.addSums(&object, &t.rowTotal)
	}
	return object
}

func (r *RowReport) buildChangeJSON(row rowChange, change goalChange) (object session.Object) {
	if r.comparesCases {
		object.Add("case", row.label)
	} else {
		object.Add("row", row.line)
	}
	addOutcomes(&object, change.goal, change.outcomes)
	for version, prefix := range versionPrefixes {
		object.Add(prefix+"because", change.reasons[version][r.Printer.Lang])
		if change.reasonCodes[version] != nil {
			object.Add(prefix+"reason_codes", change.reasonCodes[version])
		}
	}
	return object
}

// listWarningTexts returns each warning of the report's view, followed by its details.
func (r *RowReport) listWarningTexts() []string {
	texts := []string{}
	for _, warning := range r.listWarnings(r.Printer) {
		texts = append(append(texts, warning.Text), warning.Details...)
	}
	return texts
}
