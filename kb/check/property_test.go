package check_test

import (
	"fmt"
	"slices"
	"testing"

	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// findingToEvent returns the oracle's event for finding, and whether finding says that it can
// happen. ok is false if the oracle has no such event.
func findingToEvent(finding check.Finding) (event randbase.Event, happens, ok bool) {
	eventKind, ok := map[check.Kind]string{check.Gap: "gap", check.Overlap: "clashes", check.Shadowed: "fires", check.NeverHolds: "holds"}[finding.Kind]
	if !ok || finding.Fact.Frame.Owner != nil {
		return event, false, false
	}
	ruleIndex := slices.IndexFunc(finding.Fact.Rules, func(r *kb.Rule) bool { return r.Span == finding.Span })
	return randbase.Event{Kind: eventKind, Fact: finding.Fact.Name, Rule: max(ruleIndex, 0)}, finding.Kind.Severity() == check.Error, true
}

// addEmptyList sets the sample's list of records to the empty list if example leaves it unanswered,
// as the oracle requires.
func addEmptyList(sample *randbase.Sample, example []value.Value) []value.Value {
	if list := sample.Base.Root.LookupFact(randbase.RecordListName); list != nil && !example[list.Slot].IsList() {
		example[list.Slot] = value.NewRawList(nil)
	}
	return example
}

func TestFindingsAreSound(t *testing.T) {
	randbase.ForEachSample(t, 150, func(sample *randbase.Sample) error { return verifyFindings(t, sample) })
}

func FuzzCheck(f *testing.F) {
	f.Add(uint32(1))
	f.Fuzz(func(t *testing.T, seed uint32) {
		sample := randbase.New(t, int(seed))
		if err := verifyFindings(t, sample); err != nil {
			t.Errorf("%v in\n%s", err, sample.TOML)
		}
	})
}

// verifyFindings compares the findings for sample with a brute-force enumeration.
func verifyFindings(t *testing.T, sample *randbase.Sample) error {
	seen, _ := sample.CountEvents(sample.GenerateAnswers(0, false))
	for _, finding := range mustAnalyze(t, infer.Compile(sample.Base)) {
		switch event, happens, ok := findingToEvent(finding); {
		case ok && happens:
			if shown, all := sample.CountEvents(addEmptyList(sample, finding.Example)); shown[event] != all {
				return fmt.Errorf("Analyze() has the example %s, expected one that demonstrates %q", sample.FormatAnswers(finding.Example), finding.Message)
			}
		case ok && seen[event] > 0:
			return fmt.Errorf("Analyze() reports %q, but enumeration finds a counterexample", finding.Message)
		}
	}
	return nil
}

func TestFindingsAreComplete(t *testing.T) {
	var defectCount, inconclusiveCount int
	randbase.ForEachSample(t, 200, func(sample *randbase.Sample) error {
		seen, all := sample.CountEvents(sample.GenerateAnswers(0, false))
		if all == 0 || sample.Base.Root.LookupFact(randbase.RecordListName) != nil {
			return nil
		}
		findings := mustAnalyze(t, infer.Compile(sample.Base))
		for _, fact := range sample.Base.Root.Facts {
			expected := []check.Finding{{Kind: check.Gap, Span: fact.Span}}[:min(1, seen[randbase.Event{Kind: "gap", Fact: fact.Name}])]
			for i, rule := range fact.Rules {
				happens := func(eventKind string) bool {
					return seen[randbase.Event{Kind: eventKind, Fact: fact.Name, Rule: i}] > 0
				}
				switch {
				case happens("clashes"):
					expected = append(expected, check.Finding{Kind: check.Overlap, Span: rule.Span})
				case !happens("holds"):
					expected = append(expected, check.Finding{Kind: check.NeverHolds, Span: rule.Span})
				case !happens("fires"):
					expected = append(expected, check.Finding{Kind: check.Shadowed, Span: rule.Span})
				}
			}
			for _, defect := range expected {
				has := func(kind check.Kind) bool {
					return slices.ContainsFunc(findings, func(finding check.Finding) bool { return finding.Kind == kind && finding.Span == defect.Span })
				}
				defectCount++
				if !has(defect.Kind) && !has(check.Inconclusive) {
					return fmt.Errorf("Analyze() has no finding at %[2]s, expected %[1]s", defect.Kind, defect.Span)
				}
				if !has(defect.Kind) {
					inconclusiveCount++
				}
			}
		}
		return nil
	})
	t.Logf("%d of %d inconclusive", inconclusiveCount, defectCount)
	if inconclusiveCount*20 >= defectCount {
		t.Errorf("Analyze() is inconclusive for %d of %d defects, expected under 5%%", inconclusiveCount, defectCount)
	}
}
