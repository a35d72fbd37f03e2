package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/jobspec"
	"idss/kb/method"
	learner "idss/kb/method/model"
	"idss/kb/value"
)

// maxClusterColumns limits the inputs that a table of clusters shows.
const maxClusterColumns = 30

// A runViewer is the job.RunViewer of a model's training.
type runViewer struct{ training *Training }

func (presenter) NewRunViewer(run job.Run, _ job.RunHost) job.RunViewer {
	common := runViewer{run.(*Training)}
	if common.training.HasNetwork() {
		return networkViewer{common}
	}
	switch common.training.Config().Method() {
	case learner.Hopfield, learner.BAM:
		return &memoryViewer{runViewer: common}
	case learner.Tree:
		return &treeViewer{runViewer: common}
	case learner.Scorecard:
		return scorecardViewer{common}
	case learner.Linear:
		return linearViewer{common}
	case learner.Boltzmann:
		return boltzmannViewer{common}
	case learner.ART, learner.Competitive:
		return clusterViewer{common}
	default:
		return common
	}
}

// GetCompletionMessage implements job.TrainingRun.
func (t *Training) GetCompletionMessage() catalog.Message {
	switch t.Config().Method() {
	case learner.Hopfield, learner.BAM:
		return catalog.StopPatternsStored
	case learner.Tree:
		return catalog.StopTreeGrown
	case learner.Linear:
		return catalog.StopFitted
	default:
		return catalog.StopEpochsCompleted
	}
}

func (v runViewer) Traits() job.RunTraits {
	algorithm := v.training.Config().Method()
	traits := job.RunTraits{
		Method: i18n.LearnerNames[algorithm], StepFormat: catalog.LiveEpoch, WorkFormat: catalog.LiveSamples,
	}
	if slices.Contains([]learner.Method{learner.Tree, learner.Scorecard, learner.Linear, learner.Hopfield, learner.BAM}, algorithm) {
		traits.StepFormat = catalog.LiveStep
	}
	if algorithm == learner.Tree {
		traits.MetricsFormat = catalog.Unpruned
	}
	return traits
}

func (v runViewer) ListSettings() []method.Setting {
	return new(v.training.Config()).Settings()
}

func (v runViewer) SetTracing(isEnabled bool) { v.training.SetTracing(isEnabled) }

// Capture shows the current state.
func (v runViewer) Capture() job.Capture {
	return job.Capture{Phases: []job.Phase{{Panes: v.captureConfusionPanes()}}}
}

// captureConfusionPanes returns the pane of the confusion matrix, if the model has one.
func (v runViewer) captureConfusionPanes() (panes []job.Localizer[view.Pane]) {
	snapshot, spec := v.training.TakeSnapshot(), v.training.Spec
	if countedRows := sumCounts(snapshot.Confusion); countedRows > 0 {
		title := catalog.ConfusionMatrix
		if v.training.Config().Method() == learner.Tree {
			title = catalog.Pruned
		}
		panes = append(panes, job.NewPane(title, view.MainRegion, func(printer i18n.Printer) view.Content {
			matrix := buildConfusionMatrix(printer, spec, snapshot.Confusion)
			matrix.Caption = formatConfusionCaption(printer, snapshot)
			return matrix
		}))
	}
	return panes
}

// formatConfusionCaption says which rows the confusion matrix of snapshot counts, and how many of them
// are classified correctly.
func formatConfusionCaption(printer i18n.Printer, snapshot learner.Snapshot) string {
	correctCount, rowCount := 0, sumCounts(snapshot.Confusion)
	for class, counts := range snapshot.Confusion {
		correctCount += counts[class]
	}
	message := catalog.OnTraining
	if snapshot.Validated {
		message = catalog.OnValidation
	} else if rowCount < snapshot.Rows {
		message = catalog.OnTrainingSample
	}
	return printer.Sprintf(message, printer.FormatInt(correctCount), printer.FormatInt(rowCount))
}

// BuildTrainedModel summarizes training, a training of spec.
func BuildTrainedModel(printer i18n.Printer, spec *jobspec.Model, training *learner.Training) view.TrainedModel {
	trained := training.Model()
	summary := view.TrainedModel{Method: printer.Sprintf(i18n.LearnerNames[trained.Method]), Quality: printer.FormatModelQuality(trained, spec.Target)}
	if counts := trained.Report.HeldOut.Confusion; len(counts) > 0 {
		summary.HeldOut = new(buildConfusionMatrix(printer, spec, counts))
	}
	if clusters := trained.Report.Clusters; clusters != nil {
		summary.Parameters = new(buildClusterTable(printer, spec, clusters))
	}
	if card := trained.GetScorecard(); card != nil && len(card.Attributes) > 0 {
		summary.Parameters = new(buildAttributeTable(printer, spec, card))
	}
	if trained.GetLinearModel() != nil {
		summary.Parameters = new(buildCoefficientTable(printer, spec, trained))
	}
	if heldOut := trained.Report.HeldOut; heldOut.HasRanking {
		summary.Quality = printer.JoinSentences(summary.Quality, printer.Sprintf(catalog.HeldOutRanking, heldOut.AUC, heldOut.KS))
	}
	if training.HasNetwork() && training.IsWorkedExample() {
		summary.Trace = buildWeightUpdate(printer, training.TakeNetworkSnapshot())
	}
	return summary
}

func sumCounts(counts [][]int) (sum int) {
	for _, count := range slices.Concat(counts...) {
		sum += count
	}
	return sum
}

func buildConfusionMatrix(printer i18n.Printer, spec *jobspec.Model, counts [][]int) view.ConfusionMatrix {
	matrix := view.ConfusionMatrix{Counts: counts}
	for class := range counts {
		matrix.Classes = append(matrix.Classes, printer.FormatEncodedValue(spec.Target, float64(class)))
	}
	return matrix
}

// buildClusterTable returns the size and the centroid of each of clusters.
func buildClusterTable(printer i18n.Printer, spec *jobspec.Model, clusters []learner.Cluster) figure.Table {
	inputs := spec.Inputs[:min(len(spec.Inputs), maxClusterColumns)]
	table := figure.Table{Columns: []figure.Column{{Title: "#", Numeric: true}, {Title: printer.Sprintf(catalog.GroupCases), Numeric: true}}}
	for _, input := range inputs {
		table.Columns = append(table.Columns, figure.Column{Title: input.Name, Numeric: input.Levels == nil})
	}
	for i, cluster := range clusters {
		row := []string{strconv.Itoa(i + 1), printer.FormatInt(cluster.Rows)}
		for j, input := range inputs {
			switch coordinate := cluster.Centre[j]; {
			case math.IsNaN(coordinate):
				row = append(row, "–")
			case input.Format.Type.Kind == value.Number:
				row = append(row, i18n.FormatApproximate(coordinate))
			default:
				row = append(row, printer.FormatEncodedValue(input, coordinate))
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// countFilledCells returns the length of a bar that fills ratio of width cells. ratio is clamped to
// [0, 1], and NaN counts as 0.
func countFilledCells(ratio float64, width int) int {
	if ratio > 0 {
		return int(math.Round(min(ratio, 1) * float64(width)))
	}
	return 0
}

// formatRatioBar returns a bar that fills ratio of width cells, padded with spaces.
func formatRatioBar(ratio float64, width int) string {
	filledCount := countFilledCells(ratio, width)
	return strings.Repeat("━", filledCount) + strings.Repeat(" ", width-filledCount)
}
