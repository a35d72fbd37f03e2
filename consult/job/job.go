// Package job defines what a kind of job supplies, and holds the registry of kinds.
//
// A job computes a fact's value outside the evaluator: it reads a file, trains a model, or solves a
// problem. The loader stores its specification, a [kb.Job], in the fact. The evaluator only reports
// that a result is missing. Every other package finds the behavior for a specification with
// [GetKind], and never tests its type.
//
// Each kind is a subpackage that exports one [Kind]. Package builtin registers them.
package job

import (
	"fmt"
	"reflect"
	"slices"

	"idss/kb"
	"idss/kb/load"
)

// A Kind is the behavior of one type of job. It needs a Runner, a Loader or both.
type Kind struct {
	// Name identifies the kind in saved cases, and so must never change.
	Name string
	// Spec is a nil pointer of the type of the kind's specifications.
	Spec kb.Job
	// Key is the key of a fact that declares such a job, and Parse parses its value. Both are empty
	// if the syntax is part of the loader.
	Key   string
	Parse load.JobParser

	Runner    Runner
	Loader    Loader
	Presenter Presenter
	// Codec stores results in saved cases. If it is nil, a reopened case computes them again.
	Codec Codec
	// Checker, if not nil, contributes findings to the check of a base.
	Checker Checker
}

var (
	kinds       []*Kind
	kindsBySpec = map[reflect.Type]*Kind{}
)

// Register adds kind to the registry, and its Key to the loader. It must be called during package
// initialization. It panics if kind lacks a Presenter or both a Runner and a Loader, or
// if its Name or Spec is already registered.
func Register(kind Kind) {
	specType := reflect.TypeOf(kind.Spec)
	if kind.Presenter == nil {
		panic(fmt.Sprintf("job.Register: kind %q has no Presenter", kind.Name))
	}
	if kind.Runner == nil && kind.Loader == nil {
		panic(fmt.Sprintf("job.Register: kind %q has neither a Runner nor a Loader", kind.Name))
	}
	if kindsBySpec[specType] != nil || slices.ContainsFunc(kinds, func(other *Kind) bool { return other.Name == kind.Name }) {
		panic(fmt.Sprintf("job.Register: the name %q or the Spec %v is already registered", kind.Name, specType))
	}
	if kind.Key != "" {
		load.RegisterJobKey(kind.Key, kind.Parse)
	}
	kinds = append(kinds, &kind)
	kindsBySpec[specType] = &kind
}

// GetKind returns the kind of spec, which must not be nil. It panics if none is registered, which
// means that the program does not import package builtin.
func GetKind(spec kb.Job) *Kind {
	kind := kindsBySpec[reflect.TypeOf(spec)]
	if kind == nil {
		panic(fmt.Sprintf("job.GetKind: no kind is registered for %T; import idss/consult/job/builtin", spec))
	}
	return kind
}

// ListKinds returns the kinds in order of registration.
func ListKinds() []*Kind { return slices.Clone(kinds) }
