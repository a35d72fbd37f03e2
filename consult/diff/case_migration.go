package diff

import (
	"context"
	"errors"
	"iter"
	"slices"

	"idss/consult/cases"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
)

// A MigratedCase is a saved case, with its answers, overrides and data, in two versions of its base.
type MigratedCase struct {
	Name     string
	Sessions [2]*session.Session
	// Err is set, and Sessions are nil, if the case could not be read.
	Err error

	dropped [2][]cases.DroppedInput
}

// ListCases returns the names of the cases in store that were saved from any of bases, the most recent
// first. With an error for a corrupt case, it still returns the others.
func ListCases(store *cases.Store, bases ...*kb.Base) (names []string, err error) {
	var origins []string
	for _, base := range bases {
		if origin := cases.GetOrigin(base); !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	for _, origin := range origins {
		summaries, listErr := store.List(cases.Filter{Origin: origin})
		err = errors.Join(err, listErr)
		for _, summary := range summaries {
			names = append(names, summary.Name)
		}
	}
	return names, err
}

// MigrateCases yields each of the cases called names in both programs, until ctx is done. It does not
// change the store.
func MigrateCases(ctx context.Context, store *cases.Store, names []string, programs [2]*infer.Program) iter.Seq[MigratedCase] {
	return func(yield func(MigratedCase) bool) {
		for _, name := range names {
			if ctx.Err() != nil || !yield(migrateCase(ctx, store, name, programs)) {
				return
			}
		}
	}
}

func migrateCase(ctx context.Context, store *cases.Store, name string, programs [2]*infer.Program) MigratedCase {
	saved, err := store.Get(name)
	if err != nil {
		return MigratedCase{Name: name, Err: err}
	}
	migrated := MigratedCase{Name: name}
	for version, program := range programs {
		migrated.Sessions[version], migrated.dropped[version], err = saved.MigrateTo(program)
		if err != nil {
			return MigratedCase{Name: name, Err: err}
		}
		RunJobsSilently(ctx, migrated.Sessions[version])
	}
	return migrated
}

// RunJobsSilently makes sess complete its jobs on demand, without showing progress, until ctx is done.
func RunJobsSilently(ctx context.Context, sess *session.Session) {
	sess.RunJob = func(_ infer.Ref, run job.Run) error { return job.RunToCompletion(ctx, run) }
}
