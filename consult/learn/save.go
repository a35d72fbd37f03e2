package learn

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"idss/kb/atomicfile"
	"idss/kb/data"
	"idss/kb/dataset"
	"idss/kb/method/model"
)

// A dataLocation is where the generated base reads its training data.
type dataLocation struct {
	relativePath string // relative to the base's directory
	copyPath     string // where to write a copy, or "" if the base can read the original
	content      []byte // of the copy
}

// planOutputFiles checks that the output files can be written, and sets plan.basePath and
// plan.source.
func (plan *TrainingPlan) planOutputFiles() (err error) {
	request := plan.request
	dir := filepath.Dir(request.Output)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("the output directory %s does not exist", dir)
	}
	if filepath.Ext(request.Output) != ".toml" {
		return fmt.Errorf("the output file %s must end in .toml", request.Output)
	}
	if err := atomicfile.Check(plan.newTarget(request.Output)); err != nil || isSelfContained(request.Method) {
		return err
	}
	isServer := data.IsDatabaseURL(request.File)
	if info, err := os.Stat(request.File); !isServer && (err != nil || !info.Mode().IsRegular()) {
		return fmt.Errorf("a %s model needs its data in a file that it can read again, and %s isn't one", request.Method, request.File)
	}
	plan.basePath, err = atomicfile.ResolvePath(request.Output)
	if err != nil {
		return err
	}
	dir = filepath.Dir(plan.basePath)
	if relativePath, err := filepath.Rel(resolvePath(dir), resolvePath(request.File)); err == nil && !isServer && filepath.IsLocal(relativePath) && !strings.ContainsAny(filepath.ToSlash(relativePath), `:\`) {
		plan.source.relativePath = filepath.ToSlash(relativePath)
		return nil
	}
	plan.source.relativePath = strings.NewReplacer(":", "-", `\`, "-").Replace(plan.getBaseName()) + ".data.csv"
	plan.source.copyPath = filepath.Join(dir, plan.source.relativePath)
	return atomicfile.Check(plan.newTarget(plan.source.copyPath))
}

// isSelfContained reports whether a base holds all of a model of method, and so needs no other file.
func isSelfContained(method model.Method) bool {
	return method == model.Tree || method == model.Scorecard || method == model.Linear
}

func (plan *TrainingPlan) getBaseName() string {
	return strings.TrimSuffix(filepath.Base(plan.basePath), ".toml")
}

// resolvePath returns the absolute form of path, with symlinks resolved as a base's source
// root resolves them.
func resolvePath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path, _ = filepath.Abs(path)
	return path
}

// newTarget returns the write policy for path. An earlier output is not overwritten without
// Force, because the user may have edited it.
func (plan *TrainingPlan) newTarget(path string) atomicfile.Target {
	return atomicfile.Target{Path: path, Inputs: []string{plan.request.File}, Protected: plan.request.Protected, Force: plan.request.Force}
}

// copyUsedColumns returns the inputs and the target as CSV, and nothing else of table's file.
func (plan *TrainingPlan) copyUsedColumns(table *dataset.Table) []byte {
	columns := slices.Clone(plan.Inputs)
	if plan.Target != nil {
		columns = append(columns, plan.Target)
	}
	var indexes []int
	for _, column := range columns {
		indexes = append(indexes, table.FindColumn(plan.headers[column.Name]))
	}
	return table.FormatCSV(indexes, columns)
}

// SavedFiles names the files that Save wrote. All but Base may be "".
type SavedFiles struct{ Base, Data, Model string }

// Save writes the base with training's best model so far. If it fails or ctx is canceled, the
// existing base, data and model are unchanged.
func (plan *TrainingPlan) Save(ctx context.Context, training *model.Training) (SavedFiles, error) {
	m, saved := training.Model(), SavedFiles{Base: plan.request.Output, Data: plan.source.copyPath}
	var outputs []atomicfile.Output
	if !isSelfContained(m.Method) {
		cache := model.NewCache(filepath.Dir(plan.basePath), plan.getBaseName(), plan.getModelName(), training.Config(), plan.Data)
		cache.GlobalDirectory = plan.request.CacheDirectory
		cache.DataFiles = []string{plan.request.File}
		output, err := cache.PrepareOutput(m)
		if err != nil {
			return SavedFiles{}, err
		}
		saved.Model = output.Path
		outputs = append(outputs, output)
	}
	if saved.Data != "" {
		outputs = append(outputs, atomicfile.Output{Target: plan.newTarget(saved.Data), Content: plan.source.content})
	}
	outputs = append(outputs, atomicfile.Output{Target: plan.newTarget(saved.Base), Content: []byte(plan.formatBase(training))})
	return saved, atomicfile.Write(ctx, outputs...)
}

func (plan *TrainingPlan) getModelName() string { return plan.makeUniqueName("learnt") }
