package chart

import (
	"strings"
	"testing"

	"idss/kb/figure"
	"idss/ui/theme"
)

func TestNoLabelIsTruncatedWhileThereIsRoom(t *testing.T) {
	titles := []string{"Gross floor area", "Parking spaces", "Building height", "Plot coverage", "Distance to road"}
	var columns []Column
	for _, title := range titles {
		columns = append(columns, Column{Title: title, Numeric: true})
	}
	row := []string{"1200", "14", "9", "40%", "25"}
	words := strings.Fields(strings.Join(titles, " "))
	marks := []Mark{{Value: 12, Caption: "limit 12"}, {Value: 11, Caption: "limit 11"}, {Value: 30, Caption: "limit 30"}}
	bar := Bar{Label: "Height of the building above the road", Text: "9", Value: 9, Marks: marks}
	captions := []string{bar.Label, "limit 11", "limit 12", "limit 30"}
	for name, test := range map[string]struct {
		shape    figure.Shape
		width    int
		expected []string
	}{
		"one row":   {figure.Table{Columns: columns, Rows: [][]string{row}}, 40, titles},
		"two rows":  {figure.Table{Columns: columns, Rows: [][]string{row, row}}, 60, words},
		"gauge":     {figure.Bars{Rows: []Bar{bar}, ShowRange: true}, 50, captions},
		"bars":      {figure.Bars{Rows: []Bar{bar}}, 56, []string{bar.Label}},
		"wide bars": {figure.Bars{Rows: []Bar{bar}}, 100, captions},
	} {
		actual := Draw(theme.Plain(), test.shape, test.width, 20, 20)
		for _, expected := range test.expected {
			if !strings.Contains(actual, expected) {
				t.Errorf("Draw(%s, width %d) =\n%s\nexpected it to contain %q", name, test.width, actual, expected)
			}
		}
	}
}
