package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/tree"
	"idss/kb/value"
)

// maxListedClasses limits the classes whose counts a node shows, and the categories of a test.
const maxListedClasses = 4

func (t treeView) buildDiagram(printer i18n.Printer) view.Content {
	var legend []string
	if counts := t.Nodes[0].ClassCounts; counts != nil && len(counts) <= maxListedClasses {
		names := make([]string, len(counts))
		for class := range names {
			names[class] = printer.FormatEncodedValue(t.spec.Target, float64(class))
		}
		legend = append(legend, printer.Sprintf(catalog.DecisionCounts, strings.Join(names, ":")))
	}
	legend = append(legend, printer.ListLegendEntries(catalog.DecisionLegend, catalog.DiagramLegend)...)
	return view.TreeDiagram{Root: t.buildNode(printer, 0, ""), Legend: legend}
}

func (t treeView) buildNode(printer i18n.Printer, index int, edgeLabel string) *view.DiagramNode {
	node := t.Nodes[index]
	result := &view.DiagramNode{EdgeLabel: edgeLabel, IsFocus: index == t.focusIndex}
	counts := formatClassCounts(node)
	isPruned := slices.ContainsFunc(t.appliedPrunings, func(pruning tree.Pruning) bool { return pruning.NodeIndex == index })
	if isPruned {
		counts += " ×"
	}
	if isPruned || node.Yes == 0 || node.Yes >= t.nodeCount {
		result.Lines = []view.Fragment{t.formatPrediction(printer, node), {Text: counts}}
		return result
	}
	if node.Yes >= len(t.Nodes) {
		result.OmittedCount = 2
	} else {
		counts += " Δ" + formatGain(t.ComputeGain(index))
		result.Children = []*view.DiagramNode{
			t.buildNode(printer, node.Yes, printer.Sprintf(catalog.DecisionPasses)),
			t.buildNode(printer, node.Yes+1, printer.Sprintf(catalog.DecisionFails)),
		}
	}
	result.Lines = []view.Fragment{{Text: t.formatTest(printer, node.Test), Tone: view.TitleTone}, {Text: counts}}
	return result
}

func (t treeView) formatPrediction(printer i18n.Printer, node tree.SnapshotNode) view.Fragment {
	if node.ClassCounts == nil {
		return view.Fragment{Text: "→ " + i18n.FormatApproximate(node.Value), Tone: view.AccentTone}
	}
	return view.Fragment{Text: "→ " + printer.FormatEncodedValue(t.spec.Target, node.Value), Tone: view.SeriesTone(int(node.Value))}
}

// formatClassCounts returns the count of each class, or the row count if there are none or many.
func formatClassCounts(node tree.SnapshotNode) string {
	if node.ClassCounts == nil || len(node.ClassCounts) > maxListedClasses {
		return "n=" + strconv.Itoa(node.Support)
	}
	counts := make([]string, len(node.ClassCounts))
	for class, count := range node.ClassCounts {
		counts[class] = strconv.Itoa(count)
	}
	return strings.Join(counts, ":")
}

func formatGain(gain float64) string {
	if math.Abs(gain) < 1 {
		return strconv.FormatFloat(gain, 'f', 3, 64)
	}
	return i18n.FormatApproximate(gain)
}

func (t treeView) formatTest(printer i18n.Printer, test tree.Test) string {
	input := t.spec.Inputs[test.Column]
	name := value.SanitizeLine(input.Name)
	switch {
	case test.Kind == tree.IsEmpty:
		return printer.Sprintf(catalog.DecisionIsMissing, name)
	case test.Kind == tree.InRange && test.Limit.Closed:
		return name + " ≤ " + printer.FormatEncodedValue(input, test.Limit.Value)
	case test.Kind == tree.InRange:
		return name + " < " + printer.FormatEncodedValue(input, test.Limit.Value)
	}
	var categories []string
	for category, isMember := range test.Set {
		if isMember && len(categories) <= maxListedClasses {
			categories = append(categories, printer.FormatEncodedValue(input, float64(category)))
		}
	}
	if len(categories) > maxListedClasses {
		categories[maxListedClasses] = "…"
	}
	return name + " = " + value.SanitizeLine(strings.Join(categories, "|"))
}
