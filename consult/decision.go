package consult

import (
	"context"
	"encoding/json"
	"errors"

	"idss/consult/explain"
	"idss/consult/session"
)

// A Decision is a snapshot of a case's result. Later answers do not change it.
type Decision struct {
	// IsDecided is true if every goal is.
	IsDecided bool
	Goals     []Goal
	// Missing holds the paths of the unanswered questions that can still change a goal.
	Missing []string
	// Assumptions describes the defaults, sample data and changed settings that the result depends on.
	Assumptions []string
}

// A Goal is one of the facts that a base decides.
type Goal struct {
	Name, Label string
	IsDecided   bool
	// Value is the goal's value in JSON. It is null if the goal is undecided or does not apply.
	Value json.RawMessage
	// Text is the value as a user reads it, or else the values that are still possible.
	Text string
}

// Decide returns the result of the answers so far. It returns an error if a goal has no value
// because of a failed job, a problem without a solution, a conflict between rules or an undefined
// operation.
func (s *Session) Decide(ctx context.Context) (*Decision, error) {
	if err := s.dialogue.RunPendingJobs(ctx); err != nil {
		return nil, err
	}
	if err := s.sess.Err(); err != nil {
		return nil, localizeError(s.printer, err)
	}
	outcome := s.sess.Outcome()
	decision := &Decision{IsDecided: outcome.Status == session.Decided}
	for _, source := range outcome.Goals {
		goal, err := s.buildGoal(source)
		if err != nil {
			return nil, err
		}
		decision.Goals = append(decision.Goals, goal)
	}
	for _, question := range outcome.ListMissing() {
		decision.Missing = append(decision.Missing, question.Path())
	}
	for _, group := range s.sess.Assumptions().FormatGroups(s.printer) {
		for _, row := range group.Rows {
			decision.Assumptions = append(decision.Assumptions, s.printer.FormatField(group.Title, s.printer.FormatField(row.Label, row.Text)))
		}
	}
	return decision, nil
}

// buildGoal converts goal to its public form. It returns an error if the goal's value is one.
func (s *Session) buildGoal(goal session.Goal) (Goal, error) {
	result := goal.Verdict.Value
	if result.IsError() {
		return Goal{}, errors.New(s.printer.FormatEvalError(s.sess.Eval, result))
	}
	encoded, err := json.Marshal(session.ValueToJSON(s.sess.Eval, &goal.Fact.FormatSpec, result))
	return Goal{
		Name:      goal.Fact.Name,
		Label:     s.printer.FormatLabel(goal.Ref),
		IsDecided: goal.IsDecided(),
		Value:     encoded,
		Text:      s.printer.FormatFactVerdict(goal.Ref, goal.Verdict),
	}, err
}

// Explain returns an indented text that shows how the fact at path got its value, or why it has
// none. Call it after Decide, which completes the jobs.
func (s *Session) Explain(path string) (string, error) {
	ref, notFound := s.sess.FindFact(path)
	if notFound != nil {
		return "", localizeError(s.printer, notFound)
	}
	roots := []*explain.Node{explain.ExplainFact(s.printer, ref)}
	explain.ExpandTrees(s.printer, roots)
	return explain.FormatTrees(roots), nil
}
