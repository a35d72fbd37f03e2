package bootstrap

import (
	"encoding/json"
	"strconv"

	"idss/consult/job"
	"idss/consult/valuecodec"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
)

// A report is the infer.Report of a bootstrap.
type report struct {
	infer.ReportMarker
	seed int64
}

type presenter struct{}

// Explain states the replicate count and the seed, and adds the parameters' estimates.
func (presenter) Explain(node *job.Node, ref infer.Ref, result *infer.Result) {
	if result == nil {
		job.ExplainPending(node, ref)
		return
	}
	if finished, ok := result.Report.(report); ok && result.Value.IsList() {
		node.Text = node.FormatLabel(ref)
		node.AddLeaf(view.StepNode, node.Sprintf(catalog.BootstrapSummary, node.FormatInt(len(result.Value.Items())), strconv.FormatInt(finished.seed, 10)))
	}
	fact, _ := ref.SelectVariant()
	for _, parameter := range fact.Job.(*spec).parameters {
		node.AddFact(ref.Record.Ref(kb.GetReferencedFact(parameter)))
	}
}

// ListMethods returns nil, because a bootstrap has no choice of method.
func (presenter) ListMethods() []job.Method { return nil }

// A storedResult is the JSON form of a result.
type storedResult struct {
	Statistics valuecodec.Value `json:"statistics"`
	Seed       int64            `json:"seed"`
}

type codec struct{}

// Encode implements job.Codec.
func (codec) Encode(fact *kb.Fact, result *infer.Result) ([]byte, error) {
	return json.Marshal(storedResult{valuecodec.Encode(&fact.FormatSpec, result.Value), result.Report.(report).seed})
}

// Decode implements job.Codec.
func (codec) Decode(fact *kb.Fact, content []byte) (*infer.Result, error) {
	var stored storedResult
	if err := json.Unmarshal(content, &stored); err != nil {
		return nil, err
	}
	statistics, ok := stored.Statistics.Decode(&fact.FormatSpec)
	if !ok {
		return nil, valuecodec.ErrMismatch
	}
	return &infer.Result{Value: statistics, Report: report{seed: stored.Seed}}, nil
}
