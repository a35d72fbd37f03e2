package service

import (
	"context"
	"errors"

	"idss/consult/cases"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// Create saves a case of the current version of the base called request.BaseName, with the answers of request.
// If request.CaseName is "", the store chooses a name. It returns after the case is on disk, and saves nothing if it fails.
func (u UserCases) Create(request Request) (*CaseResult, error) {
	version, err := u.registry.getRequestedVersion(request)
	if err != nil {
		return nil, err
	}
	if request.CaseName == "." || request.CaseName == ".." { // clients remove these segments from a URL
		return nil, NewError(u.printer, InvalidRequest, catalog.ServiceDotName)
	}
	save := func(sess *session.Session) (cases.Summary, error) { return u.userStore.Create(request.CaseName, sess) }
	return u.decideAndSave(request, version.NewSession(session.Interactive), version.Fingerprint, save)
}

// MergeAnswers adds the answers of request to the case called name, or replaces earlier ones. It returns
// after they are on disk, and saves nothing if it fails.
func (u UserCases) MergeAnswers(name string, request Request) (*CaseResult, error) {
	release, err := u.locks.acquire(u.ctx, caseKey{u.userName, name})
	if err != nil {
		return nil, err
	}
	defer release()
	for { // ends when u.ctx is done, at the latest
		result, err := u.tryMergeAnswers(name, request)
		if !errors.Is(err, cases.ErrConflict) {
			return result, err
		}
	}
}

// tryMergeAnswers returns cases.ErrConflict if an interview or another process edits the case meanwhile.
func (u UserCases) tryMergeAnswers(name string, request Request) (*CaseResult, error) {
	saved, sess, err := u.reopenCase(name)
	if err != nil {
		return nil, err
	}
	if !u.userStore.CanEdit(saved.Summary) {
		return nil, &cases.Error{Code: cases.ErrNotOwner, Subject: name}
	}
	var saver *cases.Saver
	if err := sess.RunWithContext(u.ctx, func() { saver = saved.NewSaver(sess) }); err != nil {
		return nil, err
	}
	return u.decideAndSave(request, sess, saved.Fingerprint, saver.Commit)
}

// decideAndSave merges the answers of request into sess, decides it and passes it to save. An evaluation that
// u.ctx interrupts is never saved, because u.userStore then starts no transaction.
func (u UserCases) decideAndSave(request Request, sess *session.Session, fingerprint string, save func(*session.Session) (cases.Summary, error)) (*CaseResult, error) {
	decision, err := request.mergeAndDecide(u.ctx, sess, fingerprint)
	if err != nil {
		return nil, err
	}
	answers := present.BuildAnswersByPath(sess)
	summary, err := save(sess)
	if err != nil {
		return nil, err
	}
	return new(u.newResult(decision, summary, answers)), nil
}

// mergeAndDecide merges r.Answers into sess, accepts the defaults that it needs, and returns the decision.
// r.Goals applies only to that decision, and not to sess.
func (r Request) mergeAndDecide(ctx context.Context, sess *session.Session, fingerprint string) (*present.Decision, error) {
	if err := r.mergeAnswers(ctx, sess); err != nil {
		return nil, err
	}
	if err := acceptDefaults(ctx, sess); err != nil {
		return nil, err
	}
	if r.Goals == nil {
		return r.computeDecision(ctx, sess, fingerprint)
	}
	clone := sess.Clone()
	if err := r.setGoals(clone); err != nil {
		return nil, err
	}
	if err := acceptDefaults(ctx, clone); err != nil {
		return nil, err
	}
	return r.computeDecision(ctx, clone, fingerprint)
}

// acceptDefaults answers each missing question that has a default, so that the interactive session of a
// saved case has the result of a stateless run, in whichever front end it is reopened.
func acceptDefaults(ctx context.Context, sess *session.Session) error {
	for {
		outcome, err := sess.ComputeOutcome(ctx)
		if err != nil {
			return err
		}
		var paths []string
		for _, ref := range outcome.ListMissing() {
			question := sess.DescribeQuestion(ref)
			if question.CurrentAnswer.IsZero() && question.Variant.HasDefault() {
				paths = append(paths, question.Path())
			}
		}
		isChanged := false
		for _, path := range paths { // a default that is out of bounds is rejected, and its question stays missing
			if ctx.Err() == nil && sess.SetAnswer(path, value.AcceptedDefault) == nil {
				isChanged = true
			}
		}
		if !isChanged {
			return ctx.Err()
		}
	}
}
