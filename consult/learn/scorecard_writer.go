package learn

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/method/scorecard"
	"idss/kb/method/tree"
	"idss/kb/value"
)

// A scorecardWriter writes a scorecard as a table of points for each attribute.
type scorecardWriter struct {
	*baseWriter
	card *scorecard.Card
	// The names of the facts that it declares.
	scoreName, cutoffName, pointsName, attributesName, reasonsName string
}

// writeScorecard writes the rules for the goal, the facts that add up the score, and the tables.
func (w *baseWriter) writeScorecard() {
	s := scorecardWriter{
		baseWriter: w, card: w.model.GetScorecard(),
		scoreName: w.makeUniqueName("score"), cutoffName: w.makeUniqueName("cutoff"), pointsName: w.makeUniqueName("points"),
		attributesName: w.makeUniqueName("attributes"), reasonsName: w.makeUniqueName("reasons"),
	}
	w.writeProbabilityFact(fmt.Sprintf("1 / (1 + %d * 2 ^ float((%s - %d) / %d))", scorecard.ReferenceOdds, s.scoreName, scorecard.ReferenceScore, scorecard.PointsToDouble))
	s.writeDecision()
	s.writeScore()
	if len(s.card.Attributes) == 0 {
		return
	}
	s.writeReasons()
	w.writeLine("\n# A table for each attribute, the strongest first. Its best bin has 0 points, so that any other")
	w.writeLine("# shows what it costs. The reason in each row counts its training cases.")
	for _, attribute := range s.card.Attributes {
		s.writeAttribute(attribute)
	}
}

func (s scorecardWriter) writeLabel(message catalog.Message, args ...string) {
	s.writeLocalized("label", func(printer i18n.Printer) string { return printer.SprintfSpaced(message, args...) })
}

// writeDecision writes the cut-off and the rules that compare the score with it.
func (s scorecardWriter) writeDecision() {
	s.writeLine("\n# At this cut-off the two outcomes are equally likely. Raise it to be more cautious;")
	s.writeLine("# idss validate shows the effect.\n[facts.%s]", s.cutoffName)
	s.writeLabel(catalog.ScorecardCutoff)
	s.writeLine("default = %d\nfixed = true", scorecard.GetCutoff())
	writeRule := func(name, relation string, class int, reason catalog.Message) {
		s.writeLine("\n[rules.%s]\nif = \"%s %s %s\"", name, s.scoreName, relation, s.cutoffName)
		s.writeLine("then.%s = %s", formatKey(s.GetGoalName()), quoteString("="+formatLiteral(s.Target, s.getChoiceNames(s.Target).cells[class])))
		s.writeLocalized("because", func(printer i18n.Printer) string {
			text := printer.Sprintf(reason, "{"+s.scoreName+"}", "{"+s.cutoffName+"}")
			if len(s.card.Attributes) == 0 {
				return text
			}
			return printer.JoinSentences(text, printer.Sprintf(catalog.ScorecardMostLost, "{"+s.reasonsName+"}"))
		})
	}
	writeRule("low_score", "<", s.findPositiveClass(), catalog.ScorecardBelow)
	writeRule("high_score", ">=", 1-s.findPositiveClass(), catalog.ScorecardNotBelow)
}

func (s scorecardWriter) writeScore() {
	s.writeLine("\n# A score of %d means odds of %d to 1 against %s, and every %d points double them.",
		scorecard.ReferenceScore, scorecard.ReferenceOdds, quoteString(s.Target.Levels[s.findPositiveClass()]), scorecard.PointsToDouble)
	s.writeLine("[facts.%s]", s.scoreName)
	s.writeLabel(catalog.ScorecardScore)
	terms := []string{strconv.Itoa(s.card.TopScore)}
	for _, attribute := range s.card.Attributes {
		terms = append(terms, quoteName(s.getPointsName(attribute)))
	}
	s.writeLine("formula = %s", formatSum(terms))
}

// writeReasons writes the facts that name the attributes which cost the most points.
func (s scorecardWriter) writeReasons() {
	const maxReasonCount = 3
	var points, names []string
	for _, attribute := range s.card.Attributes {
		points = append(points, quoteName(s.getPointsName(attribute)))
		names = append(names, "'"+strings.NewReplacer("'", "’", "＇", "’").Replace(s.Inputs[attribute.Input].Name)+"'")
	}
	s.writeLine("\n[facts.%s]", s.reasonsName)
	s.writeLabel(catalog.ScorecardReasons)
	s.writeLine(`formula = """
if min(%[1]s) >= 0 then '-'
else join(each(
  sort(where(range(1, count(%[1]s)), %[1]s[it] < 0), %[1]s[it])[1..%[3]d],
  concat(%[2]s[it], ' (', %[1]s[it], ')')), ', ')"""`, s.pointsName, s.attributesName, maxReasonCount)
	s.writeLine("\n# These two lists are in the same order.")
	s.writeLine("[facts.%s]\nformula = %s", s.pointsName, formatLongFormula(strings.Split("["+strings.Join(points, ",\n")+"]", "\n")))
	s.writeLine("\n[facts.%s]\nformula = %s", s.attributesName, formatLongFormula(strings.Split("["+strings.Join(names, ",\n")+"]", "\n")))
}

func (s scorecardWriter) getPointsName(attribute scorecard.Attribute) string {
	return s.makeInputFactName(attribute.Input, "points")
}

// writeAttribute writes the fact and the table for the points of attribute.
func (s scorecardWriter) writeAttribute(attribute scorecard.Attribute) {
	column, pointsName := s.Inputs[attribute.Input], s.getPointsName(attribute)
	s.writeLine("\n[facts.%s]", formatKey(pointsName))
	s.writeLabel(catalog.ScorecardPointsFor, column.Name)
	s.writeLine("type = \"number\"\ncombine = \"unique\"")
	grid := [][]string{{"known(" + quoteName(column.Name) + ")", quoteName(column.Name), quoteName(pointsName), "because.en", "because.zh"}}
	addRow := func(isKnown bool, cell string, bin scorecard.Bin) {
		row := []string{strconv.FormatBool(isKnown), cell, strconv.Itoa(bin.Points)}
		for lang := range value.LangCodes {
			row = append(row, describeBin(i18n.Printer{Lang: value.Lang(lang)}, bin))
		}
		grid = append(grid, row)
	}
	for i, bin := range attribute.Bins {
		addRow(true, s.formatBinCell(attribute, i), bin)
	}
	if fallback := s.getFallbackName(column); fallback != "" {
		addRow(true, fallback, scorecard.Bin{Points: attribute.NeutralPoints})
	}
	addRow(false, "-", attribute.Missing)
	s.writeLine("\n[tables.%s]\nthen = [%s]\nrows = '''\n%s'''", formatKey(pointsName), quoteString(pointsName), formatGrid(grid))
}

// describeBin returns the reason in the row of bin.
func describeBin(printer i18n.Printer, bin scorecard.Bin) string {
	if bin.RowCount == 0 {
		return printer.Sprintf(catalog.ScorecardNoCases)
	}
	return printer.SprintfSpaced(catalog.ScorecardBinCases, printer.FormatInt(bin.PositiveCount), printer.FormatInt(bin.RowCount), i18n.FormatPercent(float64(bin.PositiveCount)/float64(bin.RowCount)))
}

// formatBinCell returns the table cell that matches the known values in the bin at binIndex.
func (s scorecardWriter) formatBinCell(attribute scorecard.Attribute, binIndex int) string {
	column := s.Inputs[attribute.Input]
	if column.Levels != nil {
		return s.formatChoiceCell(column, attribute.ListLevels(binIndex), false)
	}
	if len(attribute.Bins) == 1 {
		return "-"
	}
	limits := slices.Concat([]float64{math.Inf(-1)}, attribute.Limits, []float64{math.Inf(1)})
	return formatInterval(column, tree.Bound{Value: limits[binIndex], Closed: true}, tree.Bound{Value: limits[binIndex+1]})
}
