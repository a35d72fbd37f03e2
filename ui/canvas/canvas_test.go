package canvas

import (
	"image"
	"testing"

	"idss/consult/view"
	"idss/ui/theme"
)

func TestDrawing(t *testing.T) {
	const tone = view.PlainTone
	for name, test := range map[string]struct {
		draw     func(c *Canvas)
		expected string
	}{
		"clipped at both ends":     {func(c *Canvas) { c.DrawText(-2, 0, "abcdefghij", tone) }, "cdefgh"},
		"wide character past edge": {func(c *Canvas) { c.DrawText(1, 0, "贷款额", tone) }, " 贷款"},
		"wide character before it": {func(c *Canvas) { c.DrawText(-1, 0, "贷款", tone) }, " 款"},
		"combining mark":           {func(c *Canvas) { c.DrawRightText(3, 0, "x\u0304y", tone) }, " x\u0304y"},
		"escape sequence":          {func(c *Canvas) { c.DrawText(0, 0, "\x1b[2Ja", tone) }, "a"},
		"halves overwritten": {func(c *Canvas) {
			c.DrawText(0, 0, "贷款额", tone)
			c.DrawText(1, 0, "年", tone)
		}, " 年 额"},
		"dots merge": {func(c *Canvas) {
			c.DrawLine(image.Pt(-4, 0), image.Pt(3, 0), tone)
			c.SetDot(image.Pt(0, 3), tone)
		}, "⡉⠉"},
	} {
		c := New(6, 1)
		test.draw(c)
		if actual := c.Render(theme.Plain()); actual != test.expected {
			t.Errorf("%s: Render() = %q, expected %q", name, actual, test.expected)
		}
	}
}

func TestRenderStylesEachRunOnce(t *testing.T) {
	styles, c := theme.Dark(), New(4, 1)
	c.DrawFragments(0, 0, view.Line{{Text: "ab", Tone: view.GoodTone}, {Text: "c", Tone: view.SeriesTone(1)}})
	c.SetTint(2, 0, 0)
	expected := styles.Good.Render("ab") + styles.AddTint(styles.Series(1), 0).Render("c")
	if actual := c.Render(styles); actual != expected {
		t.Errorf("Render() = %q, expected %q", actual, expected)
	}
}
