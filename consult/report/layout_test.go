package report

import (
	"strings"
	"testing"
)

func TestCountLines(t *testing.T) {
	const fontSize, width = 10, 110 // 20 narrow characters to a line
	for text, expected := range map[string]float64{
		"":                                       1,
		"short text":                             1,
		"a\nb":                                   2,
		"incomprehensible yet incomprehensibly":  2,
		"overwhelming overwhelming overwhelming": 3,
		"0 to " + strings.Repeat("9", 30):        3,
		"0 至" + strings.Repeat("九", 15):          2,
	} {
		if actual := countLines(text, fontSize, width); actual != expected {
			t.Errorf("countLines(%q, %d, %d) = %g, expected %g", text, fontSize, width, actual, expected)
		}
	}
}
