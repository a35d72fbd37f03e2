// Package learn generates a knowledge base from a file of training data.
//
// [NewTrainingPlan] infers the column types and configures a model, which the caller trains
// for as long as it chooses. [TrainingPlan.Save] then writes a base for the result: a tree as
// a self-contained decision table, and any other model as a models entry with its data and
// trained model beside it.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/dataset"
	"idss/kb/jobspec"
	"idss/kb/method/model"
	"idss/kb/value"
)

// A Request specifies the training data, the method and the output path.
type Request struct {
	File string
	kb.FileOptions
	Target         string // optional for a clustering method, which excludes that column
	BadClass       string // the one of two classes whose probability is estimated; optional
	Method         model.Method
	Output         string
	IgnoredColumns []string // never inputs
	KeptColumns    []string // inputs even if they look like IDs or leak the target
	AllowIDTarget  bool     // accept a target that looks like an ID
	Force          bool     // overwrite existing files
	Protected      []string // files that are never overwritten, in addition to File
	CacheDirectory string   // holds the model if it cannot be stored beside Output
}

// A TrainingPlan holds the encoded data, the model configuration and the output paths of a
// base to be generated.
type TrainingPlan struct {
	*jobspec.Model
	Omitted  []OmittedColumn
	Suspects []SuspectColumn
	// File is the closed table from which the data was read.
	File *data.Table

	totalLines []int

	unnamedCount int // columns omitted because they have no header
	request      Request
	headers      map[string]string // by fact name
	source       dataLocation
	basePath     string // Request.Output with symlinks resolved; the data and model go beside it
}

// NewTrainingPlan reads and encodes request.File. It writes nothing, but fails early if Save
// would have to overwrite a file without request.Force.
func NewTrainingPlan(ctx context.Context, request Request) (*TrainingPlan, error) {
	config, err := model.NewConfig(request.Method)
	if err != nil {
		return nil, err
	}
	target := normalizeHeader(request.Target)
	known := func(header string) bool { return request.Target != "" && normalizeHeader(header) == target }
	table, err := dataset.Open(ctx, data.NewFileSource(request.File), data.Options{IsKnown: known, FileOptions: request.FileOptions, ReadsAllRows: true})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(table.GetFile().CheckMappings(request.Columns, nil), checkStatedUnits(table)); err != nil {
		return nil, err
	}
	plan := &TrainingPlan{Model: &jobspec.Model{Config: config}, File: table.GetFile(), totalLines: table.TotalLines, request: request, headers: map[string]string{}}
	if err := errors.Join(plan.planOutputFiles(), plan.readColumns(table)); err != nil {
		return plan, err
	}
	if plan.source.copyPath != "" {
		plan.source.content = plan.copyUsedColumns(table)
	}
	return plan, nil
}

// checkStatedUnits returns an error if a caption above the header of table states a multiplier, and
// no mapping says which columns it applies to. A learnt base would otherwise lack that unit.
func checkStatedUnits(table *dataset.Table) error {
	for index := range table.Header {
		if table.GetMappedUnit(index) != "" {
			return nil
		}
	}
	for _, unit := range table.GetFile().StatedUnits {
		if value.GetMultiplierWord(unit) != "" {
			return fmt.Errorf("%s: %s", table.Name, catalog.LearnAmbiguousUnit.Fill(unit, unit).English())
		}
	}
	return nil
}

// makeUniqueName appends underscores to name until no column has it.
func (plan *TrainingPlan) makeUniqueName(name string) string {
	for plan.hasColumn(name) {
		name += "_"
	}
	return name
}

// hasColumn reports whether a flag or a header that says name would denote a column of the data.
func (plan *TrainingPlan) hasColumn(name string) bool {
	for columnName := range plan.headers {
		if strings.EqualFold(columnName, name) {
			return true
		}
	}
	return false
}

// GetGoalName returns the name of the fact that the generated base decides.
func (plan *TrainingPlan) GetGoalName() string {
	if plan.Target == nil {
		return plan.makeUniqueName("cluster")
	}
	return plan.Target.Name
}
