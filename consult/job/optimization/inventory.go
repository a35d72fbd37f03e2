package optimization

import (
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/jobspec"
)

// GetFamilyTitle implements job.MethodNamer.
func (presenter) GetFamilyTitle() catalog.Message { return catalog.InventoryOptimization }

// GetMethodName implements job.MethodNamer.
func (presenter) GetMethodName(spec kb.Job) string {
	return spec.(*jobspec.Optimization).Optimization.MethodConfig.MethodName()
}
