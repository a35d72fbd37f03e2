package tui

import (
	"slices"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"idss/ui/layout"
)

func TestMarkersSurviveLayout(t *testing.T) {
	for name, test := range map[string]struct {
		compose  func(text string) string
		expected [][3]int // y, startX and endX of each region
	}{
		"PadLeft":  {func(text string) string { return layout.PadLeft(text, 12) }, [][3]int{{0, 3, 12}}},
		"Truncate": {func(text string) string { return layout.Truncate(text, 6) + " tail" }, [][3]int{{0, 0, 6}}},
		"Wrap":     {func(text string) string { return layout.JoinColumns(layout.Wrap("a "+text, 6), 8, "b\nc") }, [][3]int{{0, 2, 6}, {1, 0, 4}}},
		"Sanitize": {layout.Sanitize, nil},
	} {
		const text = "贷款 term"
		m := &mouseMap{}
		frame := m.extractRegions(test.compose(m.mark(text, mouseHandler{})))
		if expected := ansi.Strip(test.compose(text)); frame != expected {
			t.Errorf("%s: extractRegions() = %q, expected %q", name, frame, expected)
		}
		var actual [][3]int
		for _, region := range m.regions {
			actual = append(actual, [3]int{region.y, region.startX, region.endX})
		}
		if !slices.Equal(actual, test.expected) {
			t.Errorf("%s: regions = %v, expected %v", name, actual, test.expected)
		}
	}
}

func TestInnermostMarkerWins(t *testing.T) {
	rc := renderContext{mouse: &mouseMap{}}
	stale := rc.markClickable("s", func() { t.Error("a click called a handler of an earlier frame") })
	rc.mouse.reset()
	actual := ""
	inner := rc.markClickable("b", func() { actual += "i" })
	rc.mouse.extractRegions(rc.markClickable("a"+inner+"c", func() { actual += "o" }) + stale)
	for x := range 4 {
		if onClick := rc.mouse.findHandler(x, 0).onClick; onClick != nil {
			onClick(nil)
		}
	}
	if expected := "oio"; actual != expected {
		t.Errorf("clicks on cells 0 to 3 called %q, expected %q", actual, expected)
	}
}
