// Package builtin registers the job kinds that idss ships with. Import it for that side effect.
package builtin

import (
	"idss/consult/job"
	"idss/consult/job/bootstrap"
	"idss/consult/job/datasource"
	"idss/consult/job/model"
	"idss/consult/job/optimization"
	"idss/consult/job/search"
)

func init() {
	job.Register(datasource.Kind)
	job.Register(model.Kind)
	job.Register(optimization.Kind)
	job.Register(search.Kind)
	job.Register(bootstrap.Kind)
}
