package service

import (
	"cmp"
	"context"
	"errors"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/report"
	"idss/consult/session"
)

// Cases offers the saved cases of the served bases. It is safe for concurrent use.
type Cases struct {
	registry *Registry
	store    *cases.Store
	locks    caseLocks
}

// NewCases returns the cases in store whose base is in registry.
func NewCases(registry *Registry, store *cases.Store) *Cases {
	return &Cases{registry: registry, store: store}
}

// UserCases is one user's access to [Cases]. A case that the user may not read is reported as missing.
type UserCases struct {
	*Cases
	ctx       context.Context
	userName  string
	userStore *cases.Store
	printer   i18n.Printer
}

// unnamedUser owns the cases of a server that has no users file and can't determine its own user's name.
const unnamedUser = "local"

// ForUser returns the access of user for one request, whose work stops when ctx is done. Its texts are in
// the language of printer.
func (c *Cases) ForUser(ctx context.Context, user User, printer i18n.Printer) UserCases {
	user.Name = cmp.Or(user.Name, unnamedUser)
	return UserCases{c, ctx, user.Name, c.registry.RestrictStore(c.store, user).WithContext(ctx), printer}
}

// RestrictStore returns the handle to store through which user reaches the cases of the served bases.
func (r *Registry) RestrictStore(store *cases.Store, user User) *cases.Store {
	return store.ForUser(user.Name, user.IsApprover, r.Names)
}

// A CaseList is one page of cases, most recently updated first.
type CaseList struct {
	Cases []cases.SummaryJSON `json:"cases"`
	// TotalCount counts the matching cases on all pages.
	TotalCount int `json:"total_count"`
	// Warning names the corrupt cases, which are not listed.
	Warning string `json:"warning,omitzero"`
}

// List returns the page of cases that filter selects. Its Offset and Limit are not negative, and a Limit of
// 0 selects an empty page.
func (u UserCases) List(filter cases.Filter) (list CaseList, err error) {
	list.Cases = []cases.SummaryJSON{}
	list.TotalCount, err = u.userStore.Count(filter)
	if err != nil || filter.Limit == 0 {
		return list, err
	}
	summaries, err := u.userStore.List(filter)
	for _, summary := range summaries {
		list.Cases = append(list.Cases, summary.BuildJSON(u.printer))
	}
	if errors.Is(err, cases.ErrCorruptCase) {
		list.Warning = u.printer.FormatError(err)
		return list, nil
	}
	return list, err
}

// A CaseResult is the decision of a saved case, with its summary and its answers.
type CaseResult struct {
	*present.Decision
	Case    cases.SummaryJSON `json:"case"`
	Answers session.Object    `json:"answers"`
	// IsBaseChanged is true if the case has another version of its base than the one that is served.
	IsBaseChanged bool `json:"base_changed,omitzero"`
}

// newResult returns the result of the case of summary. decision has the fingerprint of the case's base.
func (u UserCases) newResult(decision *present.Decision, summary cases.Summary, answers session.Object) CaseResult {
	current, err := u.registry.Get(u.printer, summary.Base)
	return CaseResult{decision, summary.BuildJSON(u.printer), answers, err == nil && current.Fingerprint != decision.Fingerprint}
}

// CaseDetails adds to a CaseResult what an approver reviews.
type CaseDetails struct {
	CaseResult
	// Revision identifies this case in this state, or in an earlier one if it was edited during the request.
	Revision string `json:"revision"`
	// SavedResult is set only if recomputing gives another result than was saved.
	SavedResult session.Object `json:"saved_result,omitzero"`
	// Warning is set if the audit log fails verification.
	Warning string `json:"warning,omitzero"`
}

// Get returns the case called name, decided by its own version of the base.
func (u UserCases) Get(name string) (*CaseDetails, error) {
	verified, err := u.loadAndVerifyCase(name)
	if err != nil {
		return nil, err
	}
	decision, err := Request{Printer: u.printer}.computeDecision(u.ctx, verified.sess, verified.Fingerprint)
	if err != nil {
		return nil, err
	}
	result := u.newResult(decision, verified.Summary, present.BuildAnswersByPath(verified.sess))
	details := &CaseDetails{CaseResult: result, Revision: verified.log.GetLastRevision()}
	if verified.discrepancy != nil {
		details.SavedResult = verified.discrepancy.Saved.BuildJSON(u.printer)
	}
	if verified.log.Violation != nil {
		details.Case.Approval = nil
		details.Warning = verified.log.FormatApproval(u.printer)
	}
	return details, nil
}

// CaseAnswers holds the answers of a case, by path.
type CaseAnswers struct {
	Answers session.Object `json:"answers"`
}

// GetAnswers returns the answers of the case called name.
func (u UserCases) GetAnswers(name string) (result CaseAnswers, err error) {
	_, sess, err := u.reopenCase(name)
	if err != nil {
		return result, err
	}
	err = sess.RunWithContext(u.ctx, func() { result.Answers = present.BuildAnswersByPath(sess) })
	return result, err
}

// GetHistory returns the audit log of the case called name, oldest entry first.
func (u UserCases) GetHistory(name string) ([]cases.Entry, error) {
	log, err := u.userStore.ReadAuditLog(name)
	if err != nil {
		return nil, err
	}
	return append([]cases.Entry{}, log.Entries...), nil
}

// BuildReport returns the report of the case called name.
func (u UserCases) BuildReport(name string) (built *report.Report, err error) {
	verified, err := u.loadAndVerifyCase(name)
	if err != nil {
		return nil, err
	}
	err = verified.sess.RunWithContext(u.ctx, func() { built = report.NewForCase(verified.SavedCase, verified.sess, verified.log, u.printer) })
	return built, err
}

// Approve signs off the case called name. It fails if the case was edited after request.Revision, or if
// recomputing changes its result.
func (u UserCases) Approve(name string, request Request) (cases.SummaryJSON, error) {
	if request.Revision == "" {
		return cases.SummaryJSON{}, request.newMissingFieldError("revision")
	}
	summary, err := u.userStore.ApproveReviewed(u.ctx, name, request.Revision)
	return summary.BuildJSON(u.printer), err
}

// Delete deletes the case called name, which may be corrupt.
func (u UserCases) Delete(name string) error { return u.userStore.Delete(name) }
