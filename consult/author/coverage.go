package author

import (
	"context"
	"fmt"
	"slices"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// FiredRules is a set of rules, as filled by [infer.Eval.CollectFiredRules].
type FiredRules map[*kb.Rule]bool

// FindUnfired returns the rules and table rows of base that are not in fired, in file order,
// and the total count. A rule with several conclusions counts as fired if any of them fired.
// Rules of a borrowed base are excluded, because its own tests cover them.
func (fired FiredRules) FindUnfired(base *kb.Base) (unfired []*kb.Rule, ruleCount int) {
	var rules []*kb.Rule
	for _, fact := range base.Facts {
		rules = append(rules, fact.Rules...)
		if fact.Formula != nil {
			if s, ok := fact.Formula.Extension.(*kb.Stratum); ok {
				for _, p := range s.Rules {
					rules = append(rules, p.Rule)
				}
			}
		}
	}
	covered, borrowed := fired.collectSpans(), base.FindIncludedBases()
	rules = slices.DeleteFunc(rules, func(rule *kb.Rule) bool { return borrowed[rule.Span.File] })
	slices.SortStableFunc(rules, func(a, b *kb.Rule) int { return base.CompareSpans(a.Span, b.Span) })
	rules = slices.CompactFunc(rules, func(a, b *kb.Rule) bool { return a.Span == b.Span })
	ruleCount = len(rules)
	return slices.DeleteFunc(rules, func(rule *kb.Rule) bool { return covered[rule.Span] }), ruleCount
}

// collectSpans returns the source spans of the rules. The conclusions of one written rule
// share a span.
func (fired FiredRules) collectSpans() map[syntax.Span]bool {
	places := map[syntax.Span]bool{}
	for rule := range fired {
		places[rule.Span] = true
	}
	return places
}

// ProposeTests returns TOML tests that fire rules which are not in fired, and adds the rules
// that they fire to fired. Each test expects the base's current result, which the author must
// review. Once ctx is done the result is incomplete, so the caller must check ctx.Err.
func (fired FiredRules) ProposeTests(ctx context.Context, program *infer.Program) (tests []string) {
	proposer, covered, taken := check.NewTestGenerator(ctx, program), fired.collectSpans(), collectTestNames(program.Base)
	borrowed := program.Base.FindIncludedBases()
	isUnfired := func(rule *kb.Rule) bool { return !covered[rule.Span] }
	for _, fact := range program.Base.Facts {
		for i, rule := range fact.Rules {
			if covered[rule.Span] || borrowed[rule.Span.File] || ctx.Err() != nil {
				continue
			}
			sess, ref := buildSessionForRule(ctx, program, proposer, fact, i, isUnfired)
			if sess == nil {
				continue
			}
			expect, newlyFired := session.Object{}, FiredRules{}
			expect.Add(ref.Path(), buildExpectation(ref))
			sess.Eval.CollectFiredRules(newlyFired)
			if newlyFired[rule] && ctx.Err() == nil {
				tests = append(tests, formatTest(taken.reserveUnique(formatTestName(rule)), sess, expect))
				for rule := range newlyFired {
					fired[rule] = true
					covered[rule.Span] = true
				}
			}
		}
	}
	return tests
}

func formatTestName(rule *kb.Rule) string {
	if rule.RowNumber > 0 {
		return fmt.Sprintf("fires_%s_row_%d", rule.Name, rule.RowNumber)
	}
	return "fires_" + rule.Name
}

// buildSessionForRule returns a session that should fire fact.Rules[ruleIndex], and the
// reference to fact in it. The session is nil if there is none. It also has the further
// answers that fact's value needs, and has evaluated nothing yet.
func buildSessionForRule(ctx context.Context, program *infer.Program, proposer check.TestGenerator, fact *kb.Fact, ruleIndex int, isUnfired func(*kb.Rule) bool) (*session.Session, infer.Ref) {
	answers, path := proposer.FindFiringAnswers(fact, ruleIndex, isUnfired)
	if path == "" {
		return nil, infer.Ref{}
	}
	sess := session.New(program, session.Unattended)
	sess.Eval.SetContext(ctx)
	sess.Restore(answers, nil)
	for {
		ref, validationErr := sess.FindFact(path)
		if validationErr != nil || len(sess.ListStaleErrors()) > 0 {
			return nil, ref
		}
		sess.ResolveJobs(ref.Value)
		ref, _ = sess.FindFact(path)
		unknowns := sess.Eval.FindUnknownRefs(ref.Verdict().Value)
		i := slices.IndexFunc(unknowns, func(q infer.Ref) bool {
			return q.Fact.IsAsked && !q.Fact.IsMetadata && q.Answer().IsZero() && q.Fact.IsAskedWhole()
		})
		if i < 0 || sess.SetAnswer(unknowns[i].Path(), chooseSimplestAnswer(sess.DescribeQuestion(unknowns[i]), proposer.GetTypicalAnswer(unknowns[i].Fact))) != nil {
			sess = sess.Clone()
			ref, _ = sess.FindFact(path)
			return sess, ref
		}
	}
}

// chooseSimplestAnswer returns an empty list or the allowed value nearest to typical, or
// "don't know" if neither applies to question.
func chooseSimplestAnswer(question session.Question, typical value.Value) value.Value {
	switch v, ok := question.Allowed.FindNearest(typical); {
	case question.Fact.HypothesisType != nil:
	case question.Fact.Type.Kind == value.List && question.Variant.Length == nil:
		return value.NewRawList(nil)
	case ok && question.Fact.Type.Kind < value.List && question.Fact.Type.Kind != value.Text:
		return v
	}
	return value.DontKnow
}
