package tui

import (
	"testing"

	"idss/kb/catalog"
)

func TestHelpLineKeepsPinnedKeys(t *testing.T) {
	keys := []binding{
		bindKey("enter", catalog.KeyOpen, nil), bindKey("esc", catalog.KeyBack, nil),
		bindKey("q", catalog.KeyQuit, nil).pinToHelpLine(), bindKey("/", catalog.KeyFilter, nil),
	}
	for w, expected := range map[int]string{
		41: "enter open · esc back · q quit · / filter",
		40: "enter open · esc back · q quit …",
		25: "enter open · q quit …",
		8:  "q quit …",
	} {
		if actual := (renderContext{}).renderHelpLine(keys, w); actual != expected {
			t.Errorf("renderHelpLine(keys, %d) = %q, expected %q", w, actual, expected)
		}
	}
}
