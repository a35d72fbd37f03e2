package cases

import (
	"sync"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
)

// A ProgramLoader loads and compiles a base, as session.Load does.
type ProgramLoader func(kb.SourceRoot) (*infer.Program, error)

// Reopen restores the saved session, including its base and job results. It reads no other file.
func (saved *SavedCase) Reopen() (*session.Session, error) {
	if saved.store == nil || !saved.store.scope.isRemote {
		return saved.ReopenWith(session.Load)
	}
	return saved.ReopenWith(func(root kb.SourceRoot) (*infer.Program, error) {
		return saved.store.programs.load(root, programKey{saved.doc.Main, saved.Fingerprint})
	})
}

// ReopenWith is like Reopen, but calls loadProgram to load the case's copy of its base.
func (saved *SavedCase) ReopenWith(loadProgram ProgramLoader) (*session.Session, error) {
	program, err := loadProgram(saved.newSourceRoot())
	if err != nil {
		return nil, err
	}
	return saved.resumeSession(program)
}

// A programKey identifies a case's copy of its base.
type programKey struct{ mainFile, fingerprint string }

// A programCache holds the compiled bases of the cases that a server has reopened recently, which
// most cases share.
type programCache struct {
	mutex   sync.Mutex
	loaders map[programKey]func() (*infer.Program, error)
}

const maxCachedPrograms = 32

// load compiles root, whose files have key. Concurrent calls with one key share one compilation.
func (c *programCache) load(root kb.SourceRoot, key programKey) (*infer.Program, error) {
	c.mutex.Lock()
	loader := c.loaders[key]
	if loader == nil {
		if c.loaders == nil || len(c.loaders) >= maxCachedPrograms {
			c.loaders = map[programKey]func() (*infer.Program, error){}
		}
		loader = sync.OnceValues(func() (*infer.Program, error) { return session.Load(root) })
		c.loaders[key] = loader
	}
	c.mutex.Unlock()
	return loader()
}
