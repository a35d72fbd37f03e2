package picture

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/view"
	"idss/ui/theme"
)

// drawGeneticContent returns the picture of content without styles or trailing spaces.
func drawGeneticContent(content view.Content, width, height int) string {
	lines := strings.Split(ansi.Strip(New(Context{Theme: theme.Plain()}, content).Draw(width, height)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// newBitTable returns a table of one group, with a row for each of chromosomes.
func newBitTable(cut int, chromosomes ...string) view.ChromosomeTable {
	group := view.ChromosomeGroup{Cuts: []int{cut}, FocusLocus: cut}
	for _, chromosome := range chromosomes {
		row := view.ChromosomeRow{Label: view.Fragment{Text: "P"}, Cells: view.Line{{Text: "值\x1b[2J"}, {Text: "1.5"}}}
		for _, bit := range chromosome {
			row.Loci = append(row.Loci, view.Fragment{Text: string(bit)})
		}
		group.Rows = append(group.Rows, row)
	}
	columns := []view.ChromosomeColumn{{Title: "x", IsElastic: true, DropOrder: 2}, {Title: "F", IsNumeric: true}}
	return view.ChromosomeTable{Columns: columns, Groups: []view.ChromosomeGroup{group}}
}

var (
	testWheel = view.Wheel{
		Slices: []view.WheelSlice{{Label: "P1", Share: 0.25}, {Label: "P2"}, {Label: "P3", Share: 0.75}},
		Draws:  []view.WheelDraw{{Position: 0.1}, {Position: 0.5, SliceIndex: 2}},
	}
	testTournaments = view.Tournaments{{Contestants: [2]view.Contestant{{Label: "P1", Fitness: "0.4"}, {Label: "P10", Fitness: "2.0"}}, WinnerIndex: 1, Purpose: "C1"}}
	testBars        = view.SelectionBars{Bars: []view.SelectionBar{{Label: "P2", Value: 2}, {Label: "P1", Value: 1}}, CutoffIndex: 1, CutoffLabel: "cut"}
)

func TestGeneticPictures(t *testing.T) {
	for _, test := range []struct {
		content       view.Content
		width, height int
		expected      string
	}{
		{newBitTable(2, "0000", "1111"), 20, 5, "          x     F\nP  00┃00  值  1.5\nP  11┃11  值  1.5"},
		{newBitTable(40, strings.Repeat("0", 40)+strings.Repeat("1", 40)), 24, 3, "                       F\nP …000000┃111111111… 1.5"},
		{testWheel, 20, 5, "  ▼       ▼\n█████▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒\n P1        P3\n0.100 → P1\n0.500 → P3"},
		{testTournaments, 30, 2, "P1  0.4 ─╮\nP10 2.0 ━┷━ P10 → C1"},
		{testBars, 13, 3, "P2 ██████\n╍╍╍╍╍╍╍╍╍ cut\nP1 ███"},
	} {
		if actual := drawGeneticContent(test.content, test.width, test.height); actual != test.expected {
			t.Errorf("Draw(%d, %d) of %T =\n%s\nexpected\n%s", test.width, test.height, test.content, actual, test.expected)
		}
	}
}

func TestRoundWheelRunsClockwiseFromTheTop(t *testing.T) {
	const height = 16
	p := newWheelPicture(Context{}, testWheel)
	for offset, expected := range map[[2]float64]int{{5, -5}: 0, {5, 5}: 2, {-5, 5}: 2, {-5, -5}: 2} {
		if actual, isInside := p.findSliceAtOffset(offset[0], offset[1], 10); actual != expected || !isInside {
			t.Errorf("findSliceAtOffset(%v) = %d, %t, expected %d, true", offset, actual, isInside, expected)
		}
	}
	actual := drawGeneticContent(testWheel, 60, height)
	if lines := strings.Split(actual, "\n"); len(lines) != height || !strings.Contains(lines[height-1], "▲") {
		t.Errorf("Draw(60, %d) =\n%s\nexpected the pointer of the draw 0.5 on the last line", height, actual)
	}
}

func TestGeneticPicturesFitAnySize(t *testing.T) {
	contents := []view.Content{
		newBitTable(290, strings.Repeat("01", 150), strings.Repeat("10", 150)), testWheel, testTournaments, testBars,
		view.ChromosomeTable{}, view.Wheel{}, view.Tournaments{}, view.SelectionBars{},
	}
	for _, content := range contents {
		for _, width := range []int{0, 1, 2, 7, 20, 33, 51, 200} {
			for _, height := range []int{1, 2, 3, 9, 60} {
				New(Context{}, content).Measure(width)
				actual := drawGeneticContent(content, width, height)
				for i, line := range strings.Split(actual, "\n") {
					if i >= height || ansi.StringWidth(line) > width {
						t.Fatalf("Draw(%d, %d) of %T =\n%s\nexpected it to fit", width, height, content, actual)
					}
				}
			}
		}
	}
}
