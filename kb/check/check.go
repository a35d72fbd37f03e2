// Package check analyzes a base statically, for gaps, overlaps, rules that can never fire and
// similar defects.
//
// Findings are sound: one that says that something can happen has example answers,
// and one that says that it cannot is based on an exhaustive search. A check that exceeds its step
// budget is reported as Inconclusive.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Severity is the importance of a finding.
type Severity string

// The severities. Only an Error fails a check.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Kind classifies a finding.
type Kind string

// The kinds of finding.
const (
	Gap                Kind = "gap"
	Overlap            Kind = "overlap"
	Shadowed           Kind = "shadowed"
	NeverHolds         Kind = "never_holds"
	Unreachable        Kind = "unreachable"
	NeverAsked         Kind = "never_asked"
	Unused             Kind = "unused"
	DivisionByZero     Kind = "division_by_zero"
	MissingTranslation Kind = "missing_translation"
	NotApplicable      Kind = "not_applicable"
	BoundaryOverlap    Kind = "boundary_overlap"
	BoundaryGap        Kind = "boundary_gap"
	TimeGap            Kind = "time_gap"
	TimeOverlap        Kind = "time_overlap"
	Units              Kind = "units"
	Deadlock           Kind = "deadlock"
	Unreadable         Kind = "unreadable"
	Inconclusive       Kind = "unsettled"
)

// Severity returns the severity of findings of this kind.
func (k Kind) Severity() Severity {
	switch k {
	case Gap, Overlap:
		return Error
	case Inconclusive:
		return Note
	}
	return Warning
}

// Finding is one result of the analysis.
type Finding struct {
	Kind    Kind
	Span    syntax.Span
	Message string
	Fact    *kb.Fact // the affected fact, or nil
	// Example holds answers, by slot, that demonstrate the finding. It is nil if there are none.
	Example []value.Value
}

// Analyze returns the findings for program's base, in file order. If the search cannot decide
// whether a rule fires, Analyze calls hasWitness, which reports whether a known test case fires it.
// It returns an error only if ctx is done.
func Analyze(ctx context.Context, program *infer.Program, hasWitness func(*kb.Rule) bool) ([]Finding, error) {
	c := &checker{prover: newProver(ctx, program), base: program.Base, hasWitness: hasWitness, ruleResults: map[ruleKey]*ruleResult{}, inconclusive: map[inconclusiveCheck][]Finding{}}
	c.guards = map[*kb.Fact][]*formula.Node{}
	c.getReaders = sync.OnceValue(func() map[*kb.Fact][]*kb.Fact { return indexReaders(c.base) })
	c.getRelevantQuestions = sync.OnceValue(c.findRelevantQuestions)
	for _, frame := range c.base.Frames {
		for _, primary := range frame.Facts {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, fact := range kb.WithVariants(primary) {
				c.checkGaps(fact)
				c.checkDivisions(fact)
				c.checkTableCalls(fact)
			}
			c.checkRules(primary)
			c.checkUnreachableChoices(primary)
		}
	}
	for _, result := range c.ruleResults {
		c.reportRuleResult(result)
	}
	for check, subjects := range c.inconclusive {
		c.reportInconclusive(check, subjects)
	}
	c.checkFunctionRows()
	c.checkUsage()
	c.checkTranslations()
	for _, fact := range c.base.Facts { // last, so that they do not use up the proofs' budget
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.checkInapplicableOperands(fact)
		c.checkBoundaries(fact)
		c.checkVersions(fact)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, warning := range c.base.Warnings {
		c.addFinding(Units, warning.Span, nil, nil, "%s", warning.Message)
	}
	borrowed := c.base.FindIncludedBases()
	return SortFindings(c.base, slices.DeleteFunc(c.findings, func(finding Finding) bool {
		return borrowed[finding.Span.File] && slices.Contains([]Kind{Shadowed, NeverHolds, Unreachable, NeverAsked, Unused}, finding.Kind)
	})), nil
}

type checker struct {
	*prover
	base         *kb.Base
	findings     []Finding
	hasWitness   func(*kb.Rule) bool
	ruleResults  map[ruleKey]*ruleResult
	inconclusive map[inconclusiveCheck][]Finding // each Message holds only the subject's name
	guards       map[*kb.Fact][]*formula.Node    // the cache of findFactGuards
	getReaders   func() map[*kb.Fact][]*kb.Fact

	getRelevantQuestions func() map[*kb.Fact]bool
	relevanceStepCount   int // the part of stepCount that counts against relevanceBudget
}

func (c *checker) addFinding(kind Kind, span syntax.Span, fact *kb.Fact, example []value.Value, format string, args ...any) {
	c.findings = append(c.findings, Finding{kind, span, fmt.Sprintf(format, args...), fact, example})
}

// SortFindings sorts findings in file order and removes duplicates, which arise when a frame has
// several owners.
func SortFindings(base *kb.Base, findings []Finding) []Finding {
	order := func(a, b Finding) int {
		return cmp.Or(base.CompareSpans(a.Span, b.Span), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Span == b.Span && order(a, b) == 0 })
}

// DescribeRule returns an English noun phrase that identifies rule.
func DescribeRule(rule *kb.Rule) string {
	if rule.RowNumber > 0 {
		return fmt.Sprintf("row %d of the table %q", rule.RowNumber, rule.Name)
	}
	return fmt.Sprintf("the rule %q", rule.Name)
}
