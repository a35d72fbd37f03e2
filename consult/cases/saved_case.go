package cases

import (
	"database/sql"
	"encoding/json"
	"errors"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
)

// A SavedCase is a case read from the store, with all the contents that it refers to.
type SavedCase struct {
	Summary
	// Fingerprint identifies the version of the base that the case used. See [ComputeFingerprint].
	Fingerprint string

	store          *Store
	cacheDirectory string
	stored         *storedState
	doc            document
	contents       map[string][]byte
	// isDecoded is true if doc is valid JSON, and none of its contents is missing.
	isDecoded bool
}

// Get reads the case called name, and verifies its checksums and content hashes.
func (s *Store) Get(name string) (found *SavedCase, err error) {
	err = s.withCase(accessRead, name, func(_ *sql.Tx, saved *SavedCase) error {
		if !saved.isIntact() || saved.Name != name {
			return &Error{ErrCorruptCase, name}
		}
		found = saved
		return nil
	})
	return found, err
}

// withCase calls work in a transaction, with the case called name, which may be corrupt.
func (s *Store) withCase(mode accessMode, name string, work func(*sql.Tx, *SavedCase) error) error {
	isFound := false
	err := s.withTransaction(mode, func(tx *sql.Tx) error {
		state, err := s.scope.readNamedState(tx, name)
		if state == nil || err != nil {
			return err
		}
		isFound = true
		saved, err := readSavedCase(tx, state)
		if err != nil {
			return err
		}
		saved.store = s
		saved.cacheDirectory = s.CacheDirectory
		return work(tx, saved)
	})
	if err == nil && !isFound {
		return &Error{ErrNotFound, name}
	}
	return err
}

// readSavedCase reads the contents of the case that is stored as state, and decodes its document.
func readSavedCase(tx *sql.Tx, state *storedState) (*SavedCase, error) {
	saved := &SavedCase{Summary: state.Summary, stored: state, contents: map[string][]byte{}}
	if err := saved.readContents(tx); err != nil {
		return nil, err
	}
	saved.isDecoded = saved.decodeDocument(state.encodedDocument)
	return saved, nil
}

func (saved *SavedCase) isIntact() bool { return saved.stored.hasValidChecksums && saved.isDecoded }

// verifyAbsent returns errBadRow if the case called name may exist but is hidden by
// corruption.
func verifyAbsent(tx *sql.Tx, name string) error {
	var isHidden bool
	err := tx.QueryRow(`select exists (select 1 from cases where name = ?)
		or exists (select 1 from pragma_integrity_check('cases') where integrity_check != 'ok')`, name).Scan(&isHidden)
	if err == nil && isHidden {
		return errBadRow
	}
	return err
}

// decodeDocument decodes encoded into saved.doc. It returns false if the JSON is invalid or a
// content is missing.
func (saved *SavedCase) decodeDocument(encoded []byte) bool {
	if json.Unmarshal(encoded, &saved.doc) != nil || !saved.resolveContents() {
		return false
	}
	saved.Fingerprint = fingerprintFiles(saved.doc.Files)
	return true
}

// readContents loads the case's contents. It recomputes each hash, so a modified content
// counts as missing.
func (saved *SavedCase) readContents(tx *sql.Tx) error {
	return forEachRow(tx, "select bytes from holds join contents using (hash) where id = ?", []any{saved.stored.id}, func(row *sql.Rows) error {
		var bytes sql.RawBytes
		err := row.Scan(&bytes)
		saved.contents[newBlob(bytes).hash] = append([]byte{}, bytes...)
		return err
	})
}

// resolveContents reports whether every content that saved.doc refers to is present. It moves
// long answers from saved.contents into the document.
func (saved *SavedCase) resolveContents() bool {
	doc, isComplete, contents := &saved.doc, true, saved.contents
	saved.contents = map[string][]byte{}
	requireContent := func(hash string) {
		isComplete = isComplete && contents[hash] != nil
		saved.contents[hash] = contents[hash]
	}
	requireContent(doc.getContentHash(doc.Main))
	for name, a := range doc.Answers {
		if a.Kind == valuecodec.KindContentRef {
			var long valuecodec.Value
			err := json.Unmarshal(contents[a.Text], &long)
			doc.Answers[name] = long
			isComplete = isComplete && err == nil
		}
	}
	for _, file := range doc.UserFiles {
		requireContent(file.Content)
	}
	for path := range doc.Files {
		requireContent(doc.getContentHash(path))
	}
	for _, stored := range doc.Results {
		requireContent(stored.Content)
	}
	return isComplete
}

// newSourceRoot returns the saved files of the base as an in-memory file system.
func (saved *SavedCase) newSourceRoot() kb.SourceRoot {
	files := map[string][]byte{}
	for name := range saved.doc.Files {
		files[name] = saved.contents[saved.doc.getContentHash(name)]
	}
	return kb.SourceRoot{FS: kb.NewMemoryFS(files), MainFile: saved.doc.Main, IsArchived: true, CacheDirectory: saved.cacheDirectory}
}

// resumeSession is Reopen for a program that was loaded from saved.newSourceRoot.
func (saved *SavedCase) resumeSession(program *infer.Program) (*session.Session, error) {
	state, err := saved.decodeState(program.Base)
	if err != nil {
		return nil, err
	}
	reopened := session.Resume(program, state)
	for _, stored := range saved.doc.Results {
		ref, findErr := reopened.FindFact(stored.Path)
		if findErr != nil || ref.Fact.Job == nil {
			return nil, &Error{ErrCorruptCase, saved.Name}
		}
		result, err := stored.decode(ref.Fact, saved.contents[stored.Content])
		if err != nil {
			return nil, errors.Join(&Error{ErrCorruptCase, saved.Name}, err)
		}
		reopened.StoreJobResult(stored.Path, result)
	}
	return reopened, nil
}

// decodeState decodes the saved answers, overrides, goals and files against base, which must
// be the saved version.
func (saved *SavedCase) decodeState(base *kb.Base) (session.Snapshot, error) {
	answers, answersOK := saved.doc.Answers.Decode(base.Root)
	overrides, overridesOK := saved.doc.Overrides.Decode(base.Root)
	sources, sourcesOK := decodeSources(saved.doc.Sources)
	var goalResolver migrator
	state := session.Snapshot{
		Base: base, Goals: goalResolver.migrateGoals(base, saved.doc.Goals), Answers: answers.Items(), Overrides: overrides.Items(),
		Sources: sources, OpenLists: saved.doc.Filling, Replacements: map[string]datafile.File{},
	}
	for sample, file := range saved.doc.UserFiles {
		state.Replacements[sample] = datafile.File{Path: file.Path, Name: file.Name, FileOptions: file.FileOptions, IsArchived: true, Content: new(saved.contents[file.Content])}
	}
	if !answersOK || !overridesOK || !sourcesOK || goalResolver.dropped != nil {
		return state, &Error{ErrCorruptCase, saved.Name}
	}
	return state, nil
}

type cachedBase struct {
	*kb.Base
	fingerprint string
}

// MigrateTo is [Migrate] without the cost of reopening the case first.
func (saved *SavedCase) MigrateTo(program *infer.Program) (*session.Session, []DroppedInput, error) {
	cached := saved.store.lastBase.Load()
	if cached == nil || cached.fingerprint != saved.Fingerprint || cached.SourceRoot.MainFile != saved.doc.Main {
		base, err := load.Load(saved.newSourceRoot())
		if err != nil {
			return nil, nil, err
		}
		cached = &cachedBase{base, saved.Fingerprint}
		saved.store.lastBase.Store(cached)
	}
	state, err := saved.decodeState(cached.Base)
	if err != nil {
		return nil, nil, err
	}
	after, dropped := migrateState(state, program)
	return after, dropped, nil
}
