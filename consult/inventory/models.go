package inventory

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/catalog"
)

// A Model is a job that needs a run: a trained model, an optimization or a search.
type Model struct {
	Base *Base
	Fact *kb.Fact
	// State and StoredPaths describe the stored result, if the model IsTrainable.
	State       job.CacheState
	StoredPaths []string

	cache   job.CacheManager // nil for a problem
	quality func(i18n.Printer) string
	method  job.Method
	use     Use
}

// A Method is an algorithm in the job registry.
type Method struct {
	job.Method
	// examples holds the models of the method's kind: first those that declare it, and within each
	// group the bundled ones first.
	examples []*Model
	uses     []Use
	group    catalog.Message // the title of the method's kind
}

func listModels(bases []*Base) (models []*Model) {
	for _, base := range bases {
		for _, fact := range base.Version.Facts {
			if fact.IsRunnable() {
				models = append(models, newModel(base, fact))
			}
		}
	}
	return models
}

func newModel(base *Base, fact *kb.Fact) *Model {
	spec := fact.JobSpec()
	model := &Model{Base: base, Fact: fact, method: findMethod(spec)}
	model.use = Use{Base: base, Goals: base.findGoalsNeeding([]*kb.Fact{fact})}
	for _, other := range base.Version.Facts {
		if other != fact && !other.IsHidden && slices.Contains(listReferencedFacts(other), fact) {
			model.use.Facts = append(model.use.Facts, other)
		}
	}
	model.cache, _ = job.GetKind(spec).Loader.(job.CacheManager)
	if model.cache != nil {
		model.State, model.StoredPaths, model.quality = model.cache.InspectCache(spec)
	}
	return model
}

// findMethod returns the method that spec declares, or the zero Method if its kind names none.
func findMethod(spec kb.Job) job.Method {
	presenter := job.GetKind(spec).Presenter
	namer, ok := presenter.(job.MethodNamer)
	if !ok {
		return job.Method{}
	}
	for _, method := range presenter.ListMethods() {
		if method.Name == namer.GetMethodName(spec) {
			return method
		}
	}
	return job.Method{}
}

func listMethods(models []*Model) (methods []*Method) {
	for _, kind := range job.ListKinds() {
		candidates := slices.DeleteFunc(slices.Clone(models), func(model *Model) bool { return job.GetKind(model.Fact.JobSpec()) != kind })
		for _, declared := range kind.Presenter.ListMethods() {
			method := newMethod(declared, candidates)
			method.group = catalog.Message{kind.Name, kind.Name}
			if namer, ok := kind.Presenter.(job.MethodNamer); ok {
				method.group = namer.GetFamilyTitle()
			}
			methods = append(methods, method)
		}
	}
	return methods
}

// newMethod returns the item of declared. models holds those of its kind.
func newMethod(declared job.Method, models []*Model) *Method {
	method := &Method{Method: declared, examples: slices.Clone(models)}
	for _, model := range models {
		if model.method.Name == declared.Name {
			method.uses = addUse(method.uses, model.Base, model.Fact)
		}
	}
	computeRank := func(model *Model) (rank int) {
		if model.method.Name != declared.Name {
			rank += 2
		}
		if !isBundled(model.Base.Root) {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(method.examples, func(a, b *Model) int { return computeRank(a) - computeRank(b) })
	return method
}

// IsTrainable reports whether a completed run of m is stored for later sessions.
func (m *Model) IsTrainable() bool { return m.cache != nil }

// Clear deletes StoredPaths. m must be trainable.
func (m *Model) Clear() error { return m.cache.ClearCache(m.Fact.JobSpec()) }

// IsStored reports whether a file holds a current result of m now, unlike State, which is as of Load.
func (m *Model) IsStored() bool {
	state, paths, _ := m.cache.InspectCache(m.Fact.JobSpec())
	return state == job.CacheCurrent && paths != nil
}
