package model

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
)

// GetFamilyTitle implements job.MethodNamer.
func (presenter) GetFamilyTitle() catalog.Message { return catalog.InventoryLearning }

// GetMethodName implements job.MethodNamer.
func (presenter) GetMethodName(spec kb.Job) string {
	return string(spec.(*jobspec.Model).Config.Method())
}

// BuildExample implements job.ExampleBuilder. A method other than the declared one gets its default
// settings.
func (presenter) BuildExample(baseName string, spec kb.Job, methodName string) (*kb.Base, error) {
	example := *spec.(*jobspec.Model)
	if method := learner.Method(methodName); method != example.Config.Method() {
		config, err := learner.NewConfig(method)
		if err != nil {
			return nil, err
		}
		example.Config = config
	}
	return example.NewTrainingBase(baseName, example.Fact.Name, example.Fact.Label), nil
}

// InspectCache implements job.CacheManager.
func (cacheLoader) InspectCache(spec kb.Job) (job.CacheState, []string, func(i18n.Printer) string) {
	model := spec.(*jobspec.Model)
	trained, paths := model.Cache.Get(), model.Cache.ListStoredPaths()
	switch {
	case trained != nil:
		return job.CacheCurrent, paths, func(printer i18n.Printer) string { return printer.FormatModelQuality(trained, model.Target) }
	case paths != nil:
		return job.CacheStale, paths, nil
	}
	return job.CacheMissing, nil, nil
}

// ClearCache implements job.CacheManager.
func (cacheLoader) ClearCache(spec kb.Job) error { return spec.(*jobspec.Model).Cache.Clear() }
