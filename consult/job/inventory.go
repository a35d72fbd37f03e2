package job

import (
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
)

// A MethodNamer is a Presenter that can tell which of its methods a job uses.
type MethodNamer interface {
	// GetMethodName returns the Name of the Method that spec declares.
	GetMethodName(spec kb.Job) string
	// GetFamilyTitle returns the heading under which the kind's methods are listed.
	GetFamilyTitle() catalog.Message
}

// An ExampleBuilder is a Presenter whose method cannot be changed with the option "method".
type ExampleBuilder interface {
	// BuildExample returns a base called baseName whose only goal is the job spec, run with the
	// method called methodName. Running that job writes no file.
	BuildExample(baseName string, spec kb.Job, methodName string) (*kb.Base, error)
}

// A CacheState says whether a job's result is stored on disk.
type CacheState uint8

// The cache states.
const (
	CacheMissing CacheState = iota
	CacheStale              // the stored result is damaged, or is for other data or settings
	CacheCurrent
)

// A CacheManager is a Loader whose stored results can be inspected and deleted.
type CacheManager interface {
	// InspectCache returns the state of the stored result of spec, and the files that hold it.
	// quality is nil unless state is CacheCurrent.
	InspectCache(spec kb.Job) (state CacheState, paths []string, quality func(i18n.Printer) string)
	// ClearCache deletes the files that InspectCache lists.
	ClearCache(spec kb.Job) error
}
