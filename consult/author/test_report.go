package author

import (
	"cmp"
	"context"
	"fmt"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
)

// A TestReport is the result of running the tests of a base. Its texts are in English.
type TestReport struct {
	PassedCount int           `json:"passed"`
	FailedCount int           `json:"failed"`
	Tests       []TestResult  `json:"tests"`
	RuleCount   int           `json:"rules"`
	Unfired     []UnfiredRule `json:"unfired"`
	// Proposed holds the result of [FiredRules.ProposeTests], if the caller asks for it.
	Proposed []string `json:"proposed,omitempty"`
}

// A TestResult is the result of one test.
type TestResult struct {
	Name     string   `json:"name"`
	Passed   bool     `json:"passed"`
	Failures []string `json:"failures,omitempty"`
}

// An UnfiredRule is a rule or a table row that no test fires.
type UnfiredRule struct {
	Rule        string `json:"rule"`
	Row         int    `json:"row,omitempty"`
	File        string `json:"file"`
	Line        int    `json:"line"`
	Description string `json:"-"`
}

// RunTests runs the tests of program's base, and adds the rules that they fire to fired. It returns
// an error only if ctx is done.
func RunTests(ctx context.Context, program *infer.Program, fired FiredRules) (TestReport, error) {
	report := TestReport{Tests: []TestResult{}, Unfired: []UnfiredRule{}}
	for _, test := range program.Base.Tests {
		failures, err := listTestFailures(ctx, program, test, fired)
		if err != nil {
			return TestReport{}, err
		}
		report.Tests = append(report.Tests, TestResult{test.Name, failures == nil, failures})
		if failures == nil {
			report.PassedCount++
		} else {
			report.FailedCount++
		}
	}
	unfired, ruleCount := fired.FindUnfired(program.Base)
	for _, rule := range unfired {
		report.Unfired = append(report.Unfired, UnfiredRule{rule.Name, rule.RowNumber, rule.Span.File.Name, rule.Span.Line(), check.DescribeRule(rule)})
	}
	report.RuleCount = ruleCount
	return report, nil
}

// listTestFailures runs test, adds the rules that it fires to fired, and returns a message for
// each failure.
func listTestFailures(ctx context.Context, program *infer.Program, test *kb.Test, fired FiredRules) (messages []string, err error) {
	sess, failures, err := session.RunTest(ctx, program, test)
	if err != nil {
		return nil, err
	}
	sess.Eval.CollectFiredRules(fired)
	for _, validationErr := range sess.ListStaleErrors() {
		messages = append(messages, fmt.Sprintf("%s: %v", test.Span, validationErr))
	}
	for _, failure := range failures {
		messages = append(messages, fmt.Sprintf("%s: %s should be %s, but is %s", failure.Span, failure.Name, failure.SourceText, formatActualValue(sess.Eval, failure)))
	}
	return messages, nil
}

// formatActualValue returns, in English, the value that a failed expectation got, or its error or
// its possible values.
func formatActualValue(eval *infer.Eval, failure session.TestFailure) string {
	var english i18n.Printer
	spec := kb.GetFormatSpec(failure.Subject)
	text := english.FormatVerdict(eval, spec, failure.Actual)
	switch actual := failure.Actual.Value; {
	case actual.IsError():
		return "a fault: " + english.FormatEvalError(eval, actual)
	case actual.IsSymbolic():
		return "undecided (" + text + ")"
	case actual.IsConcrete() && !spec.Type.ContainsRecord():
		return cmp.Or(spec.FormatInput(actual), text) // as a test writes it, with every digit
	}
	return text
}
