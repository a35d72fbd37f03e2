package service

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"idss/consult/author"
	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/loaded"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/jobspec"
)

// A Version is one loaded version of a served base.
type Version struct {
	*loaded.Base
	// Fingerprint is that of cases.ComputeFingerprint, or "" if a file is too large to keep in memory. Such a
	// version can't save cases, and each request reads that file from the disk again.
	Fingerprint string
	// emptySession is only ever cloned. Its clones share the data files that they have parsed.
	emptySession *session.Session
}

func newVersion(base *loaded.Base) *Version {
	fingerprint, _ := cases.ComputeFingerprint(base.Base) // logWarnings reports the failure
	return &Version{base, fingerprint, base.NewSession(session.Unattended)}
}

// newUnattendedSession returns a session with no answers.
func (v *Version) newUnattendedSession() *session.Session {
	if v.Fingerprint == "" {
		return v.NewSession(session.Unattended)
	}
	return v.emptySession.Clone()
}

// logWarnings logs what makes v slow or unable to save cases.
func (v *Version) logWarnings(logger *slog.Logger) {
	if v.Fingerprint == "" {
		logger.Warn("cases can't be saved, because a file of the base is too large", "base", v.Name)
	}
	isUntrained := func(model *jobspec.Model) bool { return model.Cache != nil && model.Cache.Get() == nil }
	if slices.ContainsFunc(jobspec.ListModels(v.Base.Base), isUntrained) {
		logger.Warn("each request trains a model again; run idss train, and restart the server", "base", v.Name)
	}
}

// A Registry holds the served bases. It is safe for concurrent use, except for two calls of Reload for one base.
type Registry struct {
	// Names holds the names of the bases, and never changes.
	Names       []string
	basesByName map[string]*servedBase
}

type servedBase struct {
	current atomic.Pointer[Version]
	watcher session.Watcher
}

// testTimeout limits the tests of one version of a base.
const testTimeout = 5 * time.Minute

// OpenRegistry loads the bases called names from library. Each is served under its file's name, and must pass
// its tests, so that a restart does not serve an edit that Reload refused.
func OpenRegistry(ctx context.Context, library session.Library, names []string) (*Registry, error) {
	r := &Registry{basesByName: map[string]*servedBase{}}
	for _, name := range names {
		base, err := loaded.New(library.OpenWithContext(ctx, name))
		if err == nil && base.SourceRoot.IsOnDisk() {
			err = checkTests(ctx, base)
		}
		if err != nil {
			return nil, err
		}
		if r.basesByName[base.Name] != nil {
			return nil, catalog.NewError(catalog.ServiceDuplicateBase.Fill(base.Name))
		}
		served := &servedBase{watcher: session.Watcher{Base: base.Base}}
		served.current.Store(newVersion(base))
		r.Names = append(r.Names, base.Name)
		r.basesByName[base.Name] = served
	}
	return r, nil
}

// List returns the current version of each base.
func (r *Registry) List() []*Version {
	versions := make([]*Version, len(r.Names))
	for i, name := range r.Names {
		versions[i] = r.basesByName[name].current.Load()
	}
	return versions
}

// Get returns the current version of the base called name. printer has the language of the error.
func (r *Registry) Get(printer i18n.Printer, name string) (*Version, error) {
	served := r.basesByName[name]
	if served == nil {
		return nil, NewError(printer, NotFound, catalog.ServiceUnknownBase, printer.Quote(name))
	}
	return served.current.Load(), nil
}

// LogWarnings logs what makes a base slow or unable to save cases.
func (r *Registry) LogWarnings(logger *slog.Logger) {
	for _, version := range r.List() {
		version.logWarnings(logger)
	}
}

// Reload polls the files of the base called name, one of r.Names, once. An edit that has been stable since the
// previous call replaces the current version, provided that it loads and passes its tests.
func (r *Registry) Reload(ctx context.Context, name string, logger *slog.Logger) {
	defer RecoverPanic(logger, func() { logger.Error("base not reloaded", "base", name) })
	served := r.basesByName[name]
	base, err := served.pollEdit(ctx)
	switch {
	case err != nil:
		logger.Error("base not reloaded", "base", name, "error", err)
	case base != nil:
		version := newVersion(base)
		served.current.Store(version)
		logger.Info("base reloaded", "base", name, "fingerprint", version.Fingerprint)
		version.logWarnings(logger)
	}
}

// pollEdit returns the edited base, or nil if there is no edit. With an error, the base must not be served.
func (s *servedBase) pollEdit(ctx context.Context) (*loaded.Base, error) {
	current := s.current.Load()
	if !current.SourceRoot.IsOnDisk() {
		return nil, nil
	}
	base, err := loaded.New(s.watcher.Poll())
	if base == nil {
		return nil, err
	}
	s.watcher.Base = base.Base // a refused edit may be corrected in a file that it added
	if base.Name != current.Name {
		return nil, errors.New("its link now leads to a file of another name, which needs a restart")
	}
	return base, checkTests(ctx, base)
}

// checkTests returns an error that names the first test of base that fails.
func checkTests(ctx context.Context, base *loaded.Base) error {
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	report, err := base.RunTests(ctx)
	index := slices.IndexFunc(report.Tests, func(result author.TestResult) bool { return !result.Passed })
	if err == nil && index >= 0 {
		return catalog.NewError(catalog.ServiceTestFails.Fill(base.Name, report.Tests[index].Name))
	}
	return err
}
