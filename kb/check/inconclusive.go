package check

import (
	"fmt"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/syntax"
)

// inconclusiveReason explains why a check was neither proved nor disproved.
type inconclusiveReason string

const (
	reasonArithmetic inconclusiveReason = "the arithmetic is too complex to analyse"
	reasonJob        inconclusiveReason = "it depends on a data file, a model or a solution"
	reasonListLength inconclusiveReason = "it depends on the number of records"
	reasonBudget     inconclusiveReason = "the base is too large to search further"
)

// inconclusiveCheck groups the inconclusive results in one file. question has a %s for their
// subjects.
type inconclusiveCheck struct {
	question string
	reason   inconclusiveReason
	file     *syntax.File
}

// The values of inconclusiveCheck.question.
const (
	gapQuestion      = "some rule always gives %s"
	overlapQuestion  = "%s can overlap another"
	divisionQuestion = "%s can divide by zero"
	rowQuestion      = "a row matches each call in %s"
	firesQuestion    = "%s can ever affect the result"
)

func (p *prover) getInconclusiveReason(target searchTarget) inconclusiveReason {
	switch {
	case target.dependsOnJob:
		return reasonJob
	case target.dependsOnListLength:
		return reasonListLength
	case p.stepCount > softTotalBudget:
		return reasonBudget
	}
	return reasonArithmetic
}

// recordInconclusive records that question was not decided for subject. With reasonArithmetic it is
// reported separately, because the author may be able to simplify the formula; other results are
// grouped by reason.
func (c *checker) recordInconclusive(question string, reason inconclusiveReason, span syntax.Span, fact *kb.Fact, subject string) {
	check := inconclusiveCheck{question, reason, span.File}
	finding := Finding{Span: span, Fact: fact, Message: subject}
	if reason == reasonArithmetic {
		c.reportInconclusive(check, []Finding{finding})
	} else {
		c.inconclusive[check] = append(c.inconclusive[check], finding)
	}
}

// maxSubjectsPerNote is the maximum number of subjects that one note names.
const maxSubjectsPerNote = 12

// reportInconclusive adds one note for all of subjects, at the first of them.
func (c *checker) reportInconclusive(check inconclusiveCheck, subjects []Finding) {
	var names []string
	subjects = SortFindings(c.base, subjects)
	for _, s := range subjects[:min(len(subjects), maxSubjectsPerNote)] {
		names = append(names, s.Message)
	}
	if more := len(subjects) - maxSubjectsPerNote; more > 0 {
		names = append(names, fmt.Sprint(more, " more"))
	}
	if n := len(names) - 2; n >= 0 {
		names = slices.Replace(names, n, n+2, names[n]+" or "+names[n+1])
	}
	advice := ""
	if check.question == firesQuestion {
		advice = ". A test that fires a rule, with no override, proves that it can fire"
	}
	c.addFinding(Inconclusive, subjects[0].Span, subjects[0].Fact, nil, "couldn't determine whether "+check.question+": %s%s", strings.Join(names, ", "), check.reason, advice)
}
