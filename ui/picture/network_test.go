package picture

import (
	"strings"
	"testing"

	"charm.land/lipgloss/v2"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/ui/theme"
)

// newNetworkPicture returns a fully connected network that holds at most 16 units of each layer.
func newNetworkPicture(widths ...int) Picture {
	var network view.Network
	for i, width := range widths {
		layer := view.NetworkLayer{UnitCount: width}
		for to := range min(width, 16) {
			layer.Units = append(layer.Units, view.NetworkUnit{Number: to + 1, Name: "很长的\x1b[2J输入名称", Value: "O 0.5", Detail: "θ 0.1→0.2"})
			if i == 0 {
				continue
			}
			for from := range network.Layers[i-1].Units {
				layer.Edges = append(layer.Edges, view.NetworkEdge{From: from, To: to, Weight: float64(from - to), Label: "0.25"})
			}
		}
		network.Layers = append(network.Layers, layer)
	}
	return New(Context{i18n.NewPrinter("en"), theme.Plain()}, network)
}

func TestNetworkFitsEverySize(t *testing.T) {
	for _, widths := range [][]int{{1, 1}, {3, 2, 1}, {500, 128, 17, 10}} {
		for width := 1; width < 130; width += 16 {
			for height := 1; height < 50; height += 3 {
				actual := newNetworkPicture(widths...).Draw(width, height)
				if lipgloss.Width(actual) > width || lipgloss.Height(actual) > height || strings.Contains(actual, "\x1b[2J") {
					t.Fatalf("Draw(%d, %d) of %v = %q, expected plain text within that size", width, height, widths, actual)
				}
			}
		}
	}
}

func TestNetworkCountsOmittedUnits(t *testing.T) {
	actual := newNetworkPicture(500, 128, 1).Draw(50, 15)
	if !strings.Contains(actual, "+494") || !strings.Contains(actual, "+122") {
		t.Errorf("Draw(50, 15) =\n%s\nexpected the counts +494 and +122", actual)
	}
}

func TestCrowdedNetworkLabelsFewEdgesWithTheirUnits(t *testing.T) {
	actual := newNetworkPicture(4, 6, 4).Draw(60, 15)
	if count := strings.Count(actual, ":0.25"); count < 2 || count > 2*strongestLabelCount {
		t.Errorf("Draw() =\n%s\nexpected 2 to 6 labels that name their units", actual)
	}
}

func TestWeightMatrixUsesTheTonesOfEdges(t *testing.T) {
	for _, weight := range []float64{-1, 1} {
		if _, actual := chooseWeightShade(weight, 1); actual != selectWeightTone(weight) {
			t.Errorf("chooseWeightShade(%v, 1) has tone %v, expected %v", weight, actual, selectWeightTone(weight))
		}
	}
}
