package session_test

import (
	"fmt"
	"slices"
	"testing"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// forEachRandomSession calls check with several partly answered sessions of each random base, and
// the brute-force result for each.
func forEachRandomSession(t *testing.T, dontKnow bool, check func(*session.Session, randbase.OracleResult) error) {
	randbase.ForEachSample(t, 200, func(sample *randbase.Sample) error {
		program := infer.Compile(sample.Base)
		for i, answerProbability := range []float64{0, 0.3, 0.5, 0.7, 1} {
			answers, mode := sample.GenerateAnswers(answerProbability, dontKnow), session.Mode(i%2)
			truth, ok := sample.RunOracle(answers, mode == session.Unattended)
			if !ok {
				continue
			}
			sess := session.New(program, mode)
			sess.Restore(answers, nil)
			if err := check(sess, truth); err != nil {
				return fmt.Errorf("mode %d, %s: %w", mode, sample.FormatAnswers(answers), err)
			}
		}
		return nil
	})
}

func checkDomainsCoverOracle(sess *session.Session, truth randbase.OracleResult) error {
	for i, goal := range sess.Outcome().Goals {
		for _, v := range truth.Values[i] {
			if settled := goal.Verdict.Value; !settled.IsSymbolic() && !value.Equal(settled, v) || !goal.Possible.Covers(v.Domain()) {
				return fmt.Errorf("domain of %s excludes %s, expected it to be included", goal.Path(), english.FormatValue(&goal.Fact.FormatSpec, v))
			}
		}
	}
	return nil
}

func TestGoalDomainCoversEveryCompletion(t *testing.T) {
	forEachRandomSession(t, true, func(sess *session.Session, truth randbase.OracleResult) error {
		if err := checkDomainsCoverOracle(sess, truth); err != nil || sess.Base.Root.LookupFact(randbase.RecordListName) == nil {
			return err
		}
		if validationErr := sess.SetAnswer(randbase.RecordListName, value.Value{}); validationErr != nil {
			return validationErr
		}
		return checkDomainsCoverOracle(sess, truth)
	})
}

func TestGoalIsConcreteWhenAllCompletionsAgree(t *testing.T) {
	forEachRandomSession(t, true, func(sess *session.Session, truth randbase.OracleResult) error {
		for i, goal := range sess.Outcome().Goals {
			if goal.Verdict.Value.IsSymbolic() != (len(truth.Values[i]) > 1) {
				return fmt.Errorf("%s: IsSymbolic() = %v with %d possible values, expected true only for several", goal.Path(), goal.Verdict.Value.IsSymbolic(), len(truth.Values[i]))
			}
			for option := range goal.Possible.Intervals.Values() {
				if goal.Fact.Type.Kind != value.Choice && goal.Fact.Type.Kind != value.Boolean {
					break
				}
				if !slices.Contains(truth.Values[i], option) {
					return fmt.Errorf("domain of %s includes %s, expected it to be excluded", goal.Path(), english.FormatValue(&goal.Fact.FormatSpec, option))
				}
			}
		}
		return nil
	})
}

func TestListMissingReturnsRelevantQuestions(t *testing.T) {
	forEachRandomSession(t, false, func(sess *session.Session, truth randbase.OracleResult) error {
		outcome := sess.Outcome()
		missing := listPaths(outcome.ListMissing())
		if len(missing) != len(truth.Relevant) || slices.ContainsFunc(missing, func(path string) bool { return !truth.Relevant[path] }) {
			return fmt.Errorf("ListMissing() = %v, expected %v", missing, truth.Relevant)
		}
		if len(missing) > 0 && (!slices.Contains(missing, outcome.Next.Path()) || outcome.MaxRemaining < len(missing)) {
			return fmt.Errorf("Next = %s and MaxRemaining = %d, expected a member and at least the length of %v", outcome.Next.Path(), outcome.MaxRemaining, missing)
		}
		return nil
	})
}

func TestNoIrrelevantQuestionAfterDontKnow(t *testing.T) {
	forEachRandomSession(t, true, func(sess *session.Session, truth randbase.OracleResult) error {
		for _, path := range listPaths(sess.Outcome().ListMissing()) {
			if !truth.Relevant[path] {
				return fmt.Errorf("ListMissing() includes %s, expected only relevant questions", path)
			}
		}
		return nil
	})
}

// The user knows every answer or accepts its default. The unattended session gets all the answers,
// and the interactive one only those that it asks for.
func TestInteractiveSessionMatchesUnattended(t *testing.T) {
	randbase.ForEachSample(t, 400, func(sample *randbase.Sample) error {
		program := infer.Compile(sample.Base)
		unattended, sess := session.New(program, session.Unattended), session.New(program, session.Interactive)
		unattended.Restore(sample.GenerateAnswers(1, false), nil)
		for _, fact := range sample.Base.Root.Questions {
			if fact.HasDefault() && sample.IntN(2) == 0 {
				_ = unattended.SetAnswer(fact.Name, value.Value{})
			}
		}
		for outcome := sess.Outcome(); outcome.Status == session.NeedsAnswer; outcome = sess.Outcome() {
			ref, _ := unattended.FindFact(outcome.Next.Path())
			answer := ref.Answer()
			if answer.IsZero() {
				answer = value.AcceptedDefault
			}
			if validationErr := sess.SetAnswer(ref.Path(), answer); validationErr != nil {
				return validationErr
			}
		}
		if actual, expected := formatDecidedGoals(sess), formatDecidedGoals(unattended); actual != expected {
			return fmt.Errorf("%s: interactive goals = %s, expected the unattended %s", sample.FormatAnswers(unattended.Answers()), actual, expected)
		}
		return nil
	})
}

// formatDecidedGoals formats the path and value of each decided goal.
func formatDecidedGoals(sess *session.Session) (text string) {
	for _, goal := range sess.Outcome().Goals {
		if goal.IsDecided() {
			text += goal.Path() + " = " + english.FormatValue(&goal.Fact.FormatSpec, goal.Verdict.Value) + "; "
		}
	}
	return text
}
