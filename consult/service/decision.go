package service

import (
	"context"
	"slices"
	"strings"

	"idss/consult/present"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// Run decides request by the base called request.BaseName, as "idss run --json" does. It stops as soon as
// ctx is done.
func (r *Registry) Run(ctx context.Context, request Request) (*present.Decision, error) {
	version, err := r.getRequestedVersion(request)
	if err != nil {
		return nil, err
	}
	sess := version.newUnattendedSession()
	if err := request.mergeAnswers(ctx, sess); err != nil {
		return nil, err
	}
	if err := request.setGoals(sess); err != nil {
		return nil, err
	}
	return request.computeDecision(ctx, sess, version.Fingerprint)
}

// getRequestedVersion returns the current version of the base called request.BaseName.
func (r *Registry) getRequestedVersion(request Request) (*Version, error) {
	if request.BaseName == "" {
		return nil, request.newMissingFieldError("base")
	}
	return r.Get(request.Printer, request.BaseName)
}

// mergeAnswers adds r.Answers to sess. It leaves ctx as the context of sess, so that every later
// evaluation of the request also stops when ctx is done.
func (r Request) mergeAnswers(ctx context.Context, sess *session.Session) error {
	sess.Eval.SetContext(ctx)
	sess.EnforcesLocks = true
	if r.Answers == nil {
		return nil
	}
	for _, entry := range r.Answers.Items {
		if err := r.checkPathAccess(sess, entry.Key); err != nil {
			return err
		}
	}
	validationErr := sess.MergeAndValidateAnswers(r.Answers)
	if validationErr != nil && ctx.Err() == nil {
		return validationErr
	}
	return ctx.Err()
}

// checkPathAccess returns an error if key is a path into a data file that no question offers for editing.
// An answer there would copy all the file's rows into the answers of a case.
func (r Request) checkPathAccess(sess *session.Session, key string) error {
	if !sess.IsFieldPath(key) {
		return nil
	}
	container := sess.Base.Root.MatchFact(key[:strings.IndexAny(key, ".[")])
	if container != nil && container.GetDataSource() != nil && !container.IsAsked {
		return r.newHiddenDataError(container)
	}
	return nil
}

// checkFactAccess returns an error if the value of fact can hold a data file's rows or columns, unless
// the base declares it as a goal.
func (r Request) checkFactAccess(base *kb.Base, fact *kb.Fact) error {
	if fact.Type.Kind < value.List || slices.Contains(base.Goals, fact) {
		return nil
	}
	readsFile := func(dependency *kb.Fact) bool { return dependency.GetDataSource() != nil }
	if slices.ContainsFunc(kb.ListDependencies([]*kb.Fact{fact}), readsFile) {
		return r.newHiddenDataError(fact)
	}
	return nil
}

func (r Request) newHiddenDataError(fact *kb.Fact) error {
	return NewError(r.Printer, Forbidden, catalog.ServiceDataHidden, r.Printer.Quote(fact.Name))
}

// setGoals gives sess the goals in r.Goals, if there are any.
func (r Request) setGoals(sess *session.Session) error {
	if r.Goals == nil {
		return nil
	}
	if validationErr := sess.SetGoals(r.Goals); validationErr != nil {
		return validationErr
	}
	for _, goal := range sess.Goals {
		if err := r.checkFactAccess(sess.Base, goal); err != nil {
			return err
		}
	}
	return nil
}

// computeDecision returns the result of sess, with the explanations that r asks for. fingerprint is that
// of the session's base.
func (r Request) computeDecision(ctx context.Context, sess *session.Session, fingerprint string) (_ *present.Decision, err error) {
	options := present.DecisionOptions{Explain: r.Explain, Fingerprint: fingerprint}
	options.WhyNot, err = r.parseTarget(sess, "why_not", r.WhyNot)
	if err != nil {
		return nil, err
	}
	options.Want, err = r.parseTarget(sess, "target", r.Target)
	if err != nil {
		return nil, err
	}
	return present.ComputeDecision(ctx, r.Printer, sess, options)
}

// parseTarget parses text, the value of the field called name. It returns the zero Target for "".
func (r Request) parseTarget(sess *session.Session, name, text string) (session.Target, error) {
	switch {
	case text == "":
		return session.Target{}, nil
	case strings.IndexAny(text, session.OperatorChars) < 1:
		return session.Target{}, NewError(r.Printer, InvalidRequest, catalog.ServiceInvalidTarget, r.Printer.Quote(name))
	}
	target, validationErr := session.ParseTarget(sess, text)
	if validationErr != nil {
		return target, validationErr
	}
	return target, r.checkFactAccess(sess.Base, target.Fact)
}
