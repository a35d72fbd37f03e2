package kb

import (
	"idss/kb/formula"
	"idss/kb/syntax"
)

// Job specifies a value that is computed outside the evaluator, such as a file to read or an
// optimization to run. The evaluator reports that the result is missing, and the session resolves
// it.
type Job interface {
	// Dependencies returns the formulas that must have values before the job can run.
	Dependencies() []*formula.Node
}

// ImmediateJob is a Job that needs no run. It is resolved during evaluation, with the values of its
// Dependencies as arguments.
type ImmediateJob interface {
	Job
	// MarkImmediate does nothing. It distinguishes the interface from Job.
	MarkImmediate()
}

// TableJob is a Job that reads a table from a data file.
type TableJob interface {
	Job
	// GetDataSource returns the table's source.
	GetDataSource() *DataSource
}

// ColumnJob is a TableJob that chooses the columns that it reads, instead of reading the fields of
// its fact.
type ColumnJob interface {
	TableJob
	// HasColumn reports whether header denotes a column that the job reads.
	HasColumn(header string) bool
	// ListInputNames returns the names of the input columns, which are also names of root facts.
	ListInputNames() []string
}

// JobSpec returns the fact's job or, if the user makes the moves of its search, the job that can
// analyze that search. It returns nil if there is neither.
func (f *Fact) JobSpec() Job {
	if f.IsMoveList() {
		return f.ManualProblem.Spec
	}
	return f.Job
}

// IsRunnable reports whether the fact has a JobSpec that needs a run.
func (f *Fact) IsRunnable() bool {
	spec := f.JobSpec()
	_, isImmediate := spec.(ImmediateJob)
	return spec != nil && !isImmediate
}

// ListJobFormulas returns the formulas that a run of the fact's JobSpec evaluates.
func (f *Fact) ListJobFormulas() []*formula.Node {
	if problem := f.Problem(); problem != nil {
		return problem.Formulas
	}
	if f.Job != nil {
		return f.Job.Dependencies()
	}
	return nil
}

// GetInputTable returns the source of the table that the fact's job reads, or nil.
func (f *Fact) GetInputTable() *DataSource {
	if reader, ok := f.Job.(TableJob); ok {
		return reader.GetDataSource()
	}
	return nil
}

// GetDataSource returns the source of the table that is the fact's value, or nil.
func (f *Fact) GetDataSource() *DataSource {
	source, _ := f.Job.(*DataSource)
	return source
}

// JobCall is a formula extension that queries the result of a job, as a prediction queries a
// trained model. The first argument of its node is the job's fact. Apply returns the symbolic value
// that covers every possible result.
type JobCall interface {
	formula.Extension
	// JobFact returns the root fact whose job is queried.
	JobFact() *Fact
}

// DataSource specifies a table in a data file under the base's SourceRoot.
type DataSource struct {
	Span syntax.Span
	File string // the path in SourceRoot.FS
	FileOptions
	// IsOptional makes a missing table yield "not applicable" instead of an error.
	IsOptional bool
	// IsLenient makes an unparsable cell unknown instead of rejecting the file.
	IsLenient bool
	// Params names the query's parameters, and Values holds the fact bound to each.
	Params []string
	Values []*formula.Node
	// Header holds the column names that were read, if the source is in Base.TableSources.
	Header []string
}

// Dependencies returns the facts that are bound to the query's parameters.
func (f *DataSource) Dependencies() []*formula.Node { return f.Values }

// MarkImmediate implements ImmediateJob.
func (*DataSource) MarkImmediate() {}

// GetDataSource implements TableJob.
func (f *DataSource) GetDataSource() *DataSource { return f }
