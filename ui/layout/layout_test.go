package layout

import (
	"math/rand/v2"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

const red, reset = "\x1b[31m", "\x1b[m"

func TestLayout(t *testing.T) {
	approved := red + "APPROVED" + reset
	for name, c := range map[string]struct{ actual, expected string }{
		"a style takes no room":     {Truncate(approved, 8), approved},
		"nor when fitted":           {Fit(approved, 8, 1), approved},
		"nor when wrapped":          {Wrap(approved, 8), approved},
		"a cut style is closed":     {Truncate(approved, 5), red + "APPR…" + reset},
		"Chinese above Latin":       {Fit("贷款\nloan", 5, 3), "贷款 \nloan \n     "},
		"half a character":          {Pad("贷款风险", 4), "贷… "},
		"to the right":              {PadLeft("贷款", 6), "  贷款"},
		"a cropped style":           {Fit(red+"a\nb"+reset, 2, 1), red + "a" + reset + " "},
		"no room":                   {Fit("a", 0, 3) + Pad("a", -1) + Wrap("a", 0), ""},
		"controls":                  {Sanitize("a\x1b]0;title\a\x1b[2Jb\n\u202ec\xff\u009b"), "ab \uFFFDc\uFFFD\uFFFD"},
		"words":                     {Wrap("lend the firm  1,200.50 now", 14), "lend the firm\n1,200.50 now"},
		"paragraphs and indents":    {Wrap("  a b\n\nc", 3), "  a\nb\n\nc"},
		"a comma stays behind":      {Wrap("贷款风险，很低。", 8), "贷款风\n险，很\n低。"},
		"brackets hold on":          {Wrap("风险度（很低）", 8), "风险度\n（很低）"},
		"a number among Chinese":    {Wrap("金额为1,200.50元", 10), "金额为\n1,200.50元"},
		"a number keeps its 万":      {Wrap("借款500万", 7), "借款\n500万"},
		"a word longer than this":   {Wrap("abcdefg hi", 3), "abc\ndef\ng\nhi"},
		"a long word, then a comma": {Wrap("abcdefgh，好", 4), "abcd\nefg\nh，\n好"},
		"a style over two lines":    {Wrap(red+"aa bb"+reset, 2), red + "aa" + reset + "\n" + red + "bb" + reset},
	} {
		if c.actual != c.expected {
			t.Errorf("%s: result = %q, expected %q", name, c.actual, c.expected)
		}
	}
}

func TestWrapAndFitOnRandomText(t *testing.T) {
	words := []string{"贷款", "风险，", "（低）", "度。", " loan ", "为1,200.50元", " " + red + "APPROVED" + reset + " ", " cafe\u0301, ", "👍🏽"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range r.IntN(20) {
			text += words[r.IntN(len(words))]
		}
		width, height := 1+r.IntN(30), 1+r.IntN(5)
		wrapped := Wrap(text, width)
		if lipgloss.Width(wrapped) > width {
			t.Fatalf("Wrap(%q, %d) = %q, expected no wider line", text, width, wrapped)
		}
		if width >= 8 {
			checkBreaks(t, ansi.Strip(text), ansi.Strip(wrapped))
		}
		fitted := Fit(Wrap(text, 12), width, height)
		for line := range strings.SplitSeq(fitted, "\n") {
			if ansi.StringWidth(line) != width || lipgloss.Height(fitted) != height {
				t.Fatalf("Fit(%q, %d, %d) = %q, expected exactly that size", text, width, height, fitted)
			}
		}
	}
}

// FuzzWrap requires that lines fit, and that no character of a sanitized text is lost.
func FuzzWrap(f *testing.F) {
	f.Add("贷款 500万（loan），cafe\u0301 1,200.50\x1b[31m 👍🏽", uint8(5))
	f.Fuzz(func(t *testing.T, text string, extraWidth uint8) {
		text, width := Sanitize(text), 4+int(extraWidth)
		wrapped := Wrap(text, width)
		if lipgloss.Width(wrapped) > width {
			t.Fatalf("Wrap(%q, %d) = %q, expected no wider line", text, width, wrapped)
		}
		if stripSpace := strings.NewReplacer(" ", "", "\n", ""); stripSpace.Replace(wrapped) != stripSpace.Replace(text) {
			t.Fatalf("Wrap(%q) = %q, expected only spacing to change", text, wrapped)
		}
	})
}

func checkBreaks(t *testing.T, text, wrapped string) {
	t.Helper()
	if strings.Join(strings.Fields(text), "") != strings.Join(strings.Fields(wrapped), "") {
		t.Fatalf("Wrap(%q) = %q, expected only spacing to change", text, wrapped)
	}
	for _, part := range []string{"loan", "1,200.50", "APPROVED", "cafe\u0301,", "\n，", "\n。", "\n）", "（\n"} {
		if strings.Count(text, part) != strings.Count(wrapped, part) {
			t.Fatalf("Wrap(%q) = %q, expected %d of %q", text, wrapped, strings.Count(text, part), part)
		}
	}
}
