// Package datasource is the job kind that reads a fact's value from a file, a sheet or a query.
package datasource

import (
	"context"
	"slices"
	"strings"

	"idss/consult/datafile"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// Kind is the job kind of a fact that has "from". It has no Codec, because a saved case stores the
// file itself.
var Kind = job.Kind{Name: "file", Spec: (*kb.DataSource)(nil), Loader: loader{}, Presenter: presenter{}, Checker: checker{}}

type loader struct{}

// Load reads the table once for each combination of fact and query parameters.
func (loader) Load(request job.Request) *infer.Result {
	source := request.Spec.(*kb.DataSource)
	var params strings.Builder
	for i, arg := range request.Args {
		cell := datafile.ToCell(nil, source.Values[i].Type, arg)
		params.Write(append(cell.Text, 0xff, byte(cell.Kind)))
	}
	fact := request.Ref.Fact
	if i := slices.IndexFunc(fact.Variants, func(variant *kb.Fact) bool { return variant.Job == request.Spec }); i >= 0 {
		fact = fact.Variants[i]
	}
	ctx := request.Ref.Record.Eval().Context()
	return request.Files.ReadOnce(ctx, fact, params.String(), func() *infer.Result { return readFact(ctx, request.Files, fact, source, request.Args) })
}

// readFact reads the value of fact from source. A failure becomes a failed result.
func readFact(ctx context.Context, files *datafile.Set, fact *kb.Fact, source *kb.DataSource, args []value.Value) *infer.Result {
	var report datafile.Report
	report.File, report.Replaced = files.Locate(source)
	table, err := files.Open(ctx, source, args, columns.NewFactFinder(fact).IsKnownHeader)
	if err == nil {
		report.ReadResult, err = files.ReadTable(table, fact, report.Replaced)
	} else if source.IsOptional && fact.Ask.In(value.English) == "" && data.IsMissingTable(err) {
		return &infer.Result{Value: value.NA}
	}
	if err != nil {
		return job.NewFailedResult(err)
	}
	return &infer.Result{Value: report.Value, Report: report}
}

type presenter struct{}

func (presenter) Explain(node *job.Node, _ infer.Ref, result *infer.Result) {
	if result == nil {
		return
	}
	if _, ok := result.Report.(datafile.Report); ok {
		node.DescribeFileResult()
	}
}

func (presenter) ListMethods() []job.Method { return nil }
