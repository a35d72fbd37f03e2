package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// A complete decision table needs no else. While its columns are symbolic, however, no single
// row is certain to hold, so "no rule holds" appears to be a possible error. That error would
// propagate to the goal, and branch-and-prune could exclude it only by visiting every box.
// This file checks whether the undetermined rules are jointly exhaustive.

// Limits on that check: the number of rules, and the step budget for each rule.
const (
	maxCoverageRules     = 64
	coverageStepsPerRule = 32
)

// An intervalTest is the condition that the value of fact is in intervals.
type intervalTest struct {
	fact      *kb.Fact
	intervals value.IntervalSet
}

// extractIntervalTests returns each rule's condition as a conjunction of interval tests, or
// nil for a condition that has another form.
func extractIntervalTests(rules []*kb.Rule) [][]intervalTest {
	rows := make([][]intervalTest, len(rules))
	for i, rule := range rules {
		for _, condition := range rule.If.Conjuncts() {
			fact, intervals := asIntervalTestOrNegation(condition)
			rows[i] = append(rows[i], intervalTest{fact, intervals})
			if fact == nil {
				rows[i] = nil
				break
			}
		}
	}
	return rows
}

// isExhaustive reports whether at least one of firings holds for every assignment of the
// unknowns. It returns false if the check exceeds its limits.
func (set *ruleSet) isExhaustive(r *Record, firings []firing) bool {
	if len(firings) < 2 || len(firings) > maxCoverageRules {
		return false
	}
	var rows [][]intervalTest
	for _, f := range firings {
		if tests := set.tests()[f.rule]; f.holds.Domain().MayFail() {
			return false
		} else if tests != nil {
			rows = append(rows, tests)
		}
	}
	budget := coverageStepsPerRule * len(rows)
	return coversAllBoxes(r, rows, nil, &budget)
}

// coversAllBoxes partitions the domain of one fact after another at the endpoints in rows, and
// reports whether some row holds in every resulting box. All rows must already hold for the
// facts in partitioned. It returns false when budget runs out.
func coversAllBoxes(r *Record, rows [][]intervalTest, partitioned []*kb.Fact, budget *int) bool {
	var next *kb.Fact
	for _, row := range rows {
		i := slices.IndexFunc(row, func(t intervalTest) bool { return !slices.Contains(partitioned, t.fact) })
		if i < 0 {
			return true
		}
		if next == nil {
			next = row[i].fact
		}
	}
	if next == nil {
		return false
	}
	u := Unknown{Domain: r.Ref(next).Value().Domain()}
	if u.Domain.MayBeNA {
		return false
	}
	for _, t := range slices.Concat(rows...) {
		if t.fact == next {
			u.Endpoints = append(u.Endpoints, t.intervals...)
		}
	}
	return !slices.ContainsFunc(u.Partition(), func(part value.Domain) bool {
		fails := func(t intervalTest) bool {
			return t.fact == next && !(value.Domain{Intervals: t.intervals}).Covers(part)
		}
		remaining := slices.DeleteFunc(slices.Clone(rows), func(row []intervalTest) bool { return slices.ContainsFunc(row, fails) })
		*budget -= len(rows)
		return *budget < 0 || !coversAllBoxes(r, remaining, append(partitioned, next), budget)
	})
}
