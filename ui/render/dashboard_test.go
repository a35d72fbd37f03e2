package render

import (
	"strings"
	"testing"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/figure"
)

func newTestPane(title string, region view.Region, content view.Content) view.Pane {
	return view.Pane{
		Title: title, Region: region,
		BuildContent:  func(int) view.Content { return content },
		BuildFallback: func(int) view.Content { return view.Paragraph{Text: "fallback"} },
	}
}

var testPanes = []view.Pane{
	newTestPane("Map", view.MainRegion, view.Scatter{Layers: []view.Layer{{IsLine: true, Points: []figure.Point{{}, {X: 1, Y: 1}}}}}),
	newTestPane("Formulas", view.MainRegion, view.Lines{{{Text: "a = 1"}}, {{Text: "b = 2"}}}),
	newTestPane("Curve", view.SideRegion, view.Figures{figure.Plot{Series: []figure.Series{{Points: []figure.Point{{}, {X: 1, Y: 1}}}}}}),
	newTestPane("Hidden", view.TabRegion, view.Paragraph{Text: "text"}),
}

func TestDashboardFillsItsSize(t *testing.T) {
	for _, size := range [][2]int{{50, 20}, {78, 17}, {138, 33}} {
		actual := Context{}.RenderDashboard(testPanes, size[0], size[1])
		if width, height := lipgloss.Size(actual); width != size[0] || height != size[1] {
			t.Errorf("RenderDashboard(%v) is %d×%d, expected to fill its size:\n%s", size, width, height, actual)
		}
		if !strings.Contains(actual, "b = 2") || strings.Contains(actual, "fallback") || strings.Contains(actual, "Hidden") {
			t.Errorf("RenderDashboard(%v) =\n%s\nexpected the formulas, and no fallback or tab-only pane", size, actual)
		}
	}
}

func TestDashboardFallsBackWhenSmall(t *testing.T) {
	for _, size := range [][2]int{{20, 20}, {78, 6}} {
		if actual := (Context{}).RenderDashboard(testPanes, size[0], size[1]); !strings.Contains(actual, "fallback") {
			t.Errorf("RenderDashboard(%v) =\n%s\nexpected the fallback", size, actual)
		}
	}
}

func TestDashboardNeverExceedsItsSize(t *testing.T) {
	for width := 4; width < 100; width += 3 {
		for height := 1; height < 20; height++ {
			actual := Context{}.RenderDashboard(testPanes, width, height)
			if actualWidth, actualHeight := lipgloss.Size(actual); actualWidth > width || actualHeight > height {
				t.Fatalf("RenderDashboard(%d, %d) is %d×%d:\n%s", width, height, actualWidth, actualHeight, actual)
			}
		}
	}
}

func TestFillerUsesOnlyUnneededHeight(t *testing.T) {
	filler := testPanes[2]
	filler.IsFiller = true
	for i, expected := range []bool{false, true} {
		actual := Context{}.RenderDashboard([]view.Pane{testPanes[i], filler}, 78, 17)
		if strings.Contains(actual, "Curve") != expected {
			t.Errorf("RenderDashboard() =\n%s\nexpected the filler to be shown: %v", actual, expected)
		}
	}
}

func TestDashboardShowsSmallMatrixWholeOrOmitsIt(t *testing.T) {
	matrix := view.ConfusionMatrix{Caption: "rows", Classes: []string{"a", "b"}, Counts: [][]int{{1, 2}, {3, 44}}}
	panes := []view.Pane{testPanes[0], testPanes[2], newTestPane("Matrix", view.SideRegion, matrix)}
	for height := 8; height < 30; height++ {
		actual := Context{}.RenderDashboard(panes, 78, height)
		if strings.Contains(actual, "Matrix") != strings.Contains(actual, "✓44") {
			t.Errorf("RenderDashboard(78, %d) =\n%s\nexpected the whole matrix or none of it", height, actual)
		}
	}
}
