package picture

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/view"
)

func buildTestTree(depth int) *view.DiagramNode {
	node := &view.DiagramNode{EdgeLabel: "走法\x1b[2J", Lines: []view.Fragment{{Text: "node"}}}
	for range 3 * min(depth, 1) {
		node.Children = append(node.Children, buildTestTree(depth-1))
	}
	return node
}

func TestTreeKeepsFocusInViewAtAnySize(t *testing.T) {
	root := buildTestTree(4)
	root.Children[2].Children[1].Children[2].IsFocus = true
	drawn := New(Context{}, view.TreeDiagram{Root: root, Legend: []string{"legend"}})
	for _, width := range []int{30, 50, 140} {
		for _, height := range []int{1, 5, 15, 40} {
			text := drawn.Draw(width, height)
			if !strings.Contains(text, "[node]") || strings.Count(text, "\n") >= height || strings.Contains(text, "\x1b[2J") {
				t.Errorf("Draw(%d, %d) = %q, expected sanitized text that fits and has the focus", width, height, text)
			}
			for line := range strings.Lines(text) {
				if actual := ansi.StringWidth(line); actual > width {
					t.Errorf("Draw(%d, %d) has a line of width %d, expected at most %d", width, height, actual, width)
				}
			}
		}
	}
}

func BenchmarkTree(b *testing.B) {
	drawn := New(Context{}, view.TreeDiagram{Root: buildTestTree(5)})
	for b.Loop() {
		drawn.Draw(140, 54)
	}
}
