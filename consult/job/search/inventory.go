package search

import (
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/jobspec"
)

// GetFamilyTitle implements job.MethodNamer.
func (presenter) GetFamilyTitle() catalog.Message { return catalog.InventorySearch }

// GetMethodName implements job.MethodNamer.
func (presenter) GetMethodName(spec kb.Job) string {
	return spec.(*jobspec.Search).Search.MethodConfig.MethodName()
}
