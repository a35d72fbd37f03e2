package validate

import (
	"strconv"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A viewBuilder formats a result in one language.
type viewBuilder struct {
	*Result
	i18n.Printer
}

// BuildView returns r in the language of printer.
func (r *Result) BuildView(printer i18n.Printer) *view.Validation {
	b := viewBuilder{r, printer}
	title := printer.Sprintf(catalog.ValidateTitle, value.SanitizeLine(r.sess.Base.Name))
	validation := &view.Validation{
		Title:       printer.Sprintf(catalog.HeadlineWithBad, title, quoteCell(printer, r.getBadClass().name)),
		Metrics:     b.listMetrics(),
		Setup:       b.listSetup(),
		Warnings:    b.listWarnings(),
		Assumptions: present.BuildAssumptions(printer, r.actual.assumptions),
		Panels:      []view.ValidationPanel{b.buildROCPanel(), b.buildCalibrationPanel(), b.buildCutoffPanel()},
	}
	if r.baseline != nil {
		validation.Panels = append(validation.Panels, b.buildStabilityPanel())
	}
	return validation
}

func formatMetric(metric float64) string { return strconv.FormatFloat(metric, 'f', 3, 64) }

func (b viewBuilder) listMetrics() []view.ValidationField {
	fields := []view.ValidationField{
		{Label: "AUC", Text: formatMetric(b.auc)},
		{Label: b.Sprintf(catalog.ValidateGini), Text: formatMetric(b.computeGini())},
		{Label: "KS", Text: formatMetric(b.ks)},
	}
	if b.baseline != nil {
		fields = append(fields, view.ValidationField{Label: "PSI", Text: b.Sprintf(classifyPSI(b.stability.PSI), formatMetric(b.stability.PSI))})
	}
	return fields
}

// classifyPSI returns the conventional reading of psi, as a format for its value.
func classifyPSI(psi float64) catalog.Message {
	switch {
	case psi < 0.1:
		return catalog.ValidateStable
	case psi < 0.25:
		return catalog.ValidateModerateShift
	}
	return catalog.ValidateMajorShift
}

var badSourceMessages = map[badSource]catalog.Message{
	fromFlag:   catalog.ValidateBadFromFlag,
	fromBase:   catalog.ValidateBadFromBase,
	fromRarity: catalog.ValidateBadFromRarity,
}

func (b viewBuilder) listSetup() []view.ValidationField {
	bad := b.getBadClass()
	badSource := badSourceMessages[b.badSource]
	if b.badSource == fromRarity && 2*bad.rowCount == b.actual.countUsedRows() {
		badSource = catalog.ValidateBadFromTie
	}
	rows := b.Sprintf(catalog.ValidateBadRows, b.describePopulation(b.actual), b.FormatInt(bad.rowCount), i18n.FormatPercent(b.getBadRate()))
	fields := []view.ValidationField{
		{Label: b.Sprintf(catalog.ValidateData), Text: rows},
		{Label: b.Sprintf(catalog.ValidateBadOutcome), Text: b.Sprintf(badSource, value.SanitizeLine(b.actual.outcomeHeader), quoteCell(b.Printer, bad.name))},
		{Label: b.Sprintf(catalog.ValidateScore), Text: b.describeScore()},
	}
	if b.baseline != nil {
		fields = append(fields, view.ValidationField{Label: b.Sprintf(catalog.ValidateBaseline), Text: b.describePopulation(b.baseline)})
	}
	return fields
}

func (b viewBuilder) describePopulation(population *Population) string {
	return b.Sprintf(catalog.ValidatePopulation, b.FormatRowCount(population.countUsedRows()), population.fileName)
}

// describeScore names the score and its risky direction.
func (b viewBuilder) describeScore() string {
	var direction string
	switch {
	case !isNumeric(b.fact):
		direction = b.SprintfSpaced(catalog.ValidateRiskiest, b.formatScore(b.scores[len(b.scores)-1]))
	case b.isHigherRiskier:
		direction = b.Sprintf(catalog.ValidateHigherRiskier)
	default:
		direction = b.Sprintf(catalog.ValidateLowerRiskier)
	}
	if !isProbability(b.fact) {
		direction = b.Sprintf(catalog.ValidateInferred, direction)
	}
	return b.fact.GetTitle(b.Lang) + b.Sprintf(catalog.ClauseSeparator) + direction
}

func (b viewBuilder) listWarnings() (warnings []view.ValidationWarning) {
	if b.auc <= 0.5 {
		warnings = append(warnings, view.ValidationWarning{Text: b.Sprintf(catalog.ValidateNoSkill)})
	}
	if isProbability(b.fact) && !b.hasPredictions {
		warnings = append(warnings, view.ValidationWarning{Text: b.Sprintf(catalog.ValidateOutOfRange)})
	}
	for _, population := range []*Population{b.actual, b.baseline} {
		if population != nil {
			warnings = append(warnings, b.listPopulationWarnings(population)...)
		}
	}
	return warnings
}

// listPopulationWarnings describes the columns, the excluded rows and the unfamiliar rows of population.
func (b viewBuilder) listPopulationWarnings(population *Population) (warnings []view.ValidationWarning) {
	if len(population.columnWarnings) > 0 {
		warnings = append(warnings, view.ValidationWarning{Text: b.Sprintf(catalog.ValidateColumns, population.fileName), Details: population.columnWarnings})
	}
	addRowWarning := func(message catalog.Message, rowCount int, reasons []ReasonCount) {
		if rowCount > 0 {
			text := b.Sprintf(message, b.FormatInt(rowCount), b.FormatRowCount(population.summary.CountRows()), population.fileName)
			warnings = append(warnings, view.ValidationWarning{Text: text, Details: formatReasonCounts(b.Printer, reasons)})
		}
	}
	addRowWarning(catalog.ValidateExcluded, population.countExcludedRows(), population.listExclusions(b.Printer))
	addRowWarning(catalog.ValidateUnfamiliar, population.summary.UnfamiliarRowCount, population.listUnfamiliar(b.Printer))
	return warnings
}

func (b viewBuilder) formatScore(score value.Value) string {
	return b.FormatValue(&b.fact.FormatSpec, score)
}

// formatRange formats the scores of the ranks from minRank to maxRank.
func (b viewBuilder) formatRange(minRank, maxRank float64) string {
	least, greatest := b.getScoreRange(minRank, maxRank)
	leastText, greatestText := b.formatScore(least), b.formatScore(greatest)
	if leastText == greatestText {
		return leastText
	}
	return leastText + " – " + greatestText
}
