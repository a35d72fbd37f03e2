//go:build ignore

// Svg draws a captured terminal screen, from stdin, as SVG. Its argument is the width in cells.
package main

import (
	"fmt"
	"html"
	"image/color"
	"io"
	"log"
	"os"
	"strconv"
	"strings"

	"charm.land/cvt"
	uv "github.com/charmbracelet/ultraviolet"
)

// Sizes, in pixels.
const cellW, cellH, margin = 9, 19, 12

func main() {
	w, err := strconv.Atoi(strings.Join(os.Args[1:], " "))
	if err != nil {
		log.Fatal(err)
	}
	capture, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	rows := strings.Split(strings.TrimSuffix(string(capture), "\n"), "\n")
	screen := cvt.NewEmulator(w, len(rows))
	if _, err := screen.WriteString(strings.Join(rows, "\r\n")); err != nil {
		log.Fatal(err)
	}
	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">
<rect width="100%%" height="100%%" rx="8" fill="#16191f"/>
`, w*cellW+2*margin, len(rows)*cellH+2*margin)
	for y := range rows {
		for x := 0; x < w; {
			first, text, from := screen.CellAt(x, y), "", x
			for ; x < w && haveSameStyle(first, screen.CellAt(x, y)); x++ {
				text += screen.CellAt(x, y).Content
			}
			draw(text, first.Style, margin+from*cellW, margin+y*cellH, (x-from)*cellW)
		}
	}
	fmt.Println("</svg>")
}

// haveSameStyle reports whether two cells can be drawn in one piece.
func haveSameStyle(a, b *uv.Cell) bool {
	return a.Style.Equal(&b.Style) && isDots(a.Content) == isDots(b.Content) && (a.Content == " ") == (b.Content == " ")
}

func isDots(text string) bool { return text >= "\u2800" && text < "\u2900" }

func draw(text string, style uv.Style, x, y, w int) {
	if style.Bg != nil {
		fmt.Printf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s" shape-rendering="crispEdges"/>`+"\n", x, y, w, cellH, hex(style.Bg))
	}
	ink, fontAttributes := "#dde2ea", ""
	if style.Fg != nil {
		ink = hex(style.Fg)
	}
	if style.Attrs&uv.AttrBold != 0 {
		fontAttributes = ` font-weight="bold"`
	}
	if style.Attrs&uv.AttrItalic != 0 {
		fontAttributes += ` font-style="italic"`
	}
	if isDots(text) {
		fmt.Printf(`<path d="%s" stroke="%s" stroke-width="2.5" stroke-linecap="round"/>`+"\n", dots(text, x, y), ink)
	} else if strings.TrimSpace(text) != "" {
		fmt.Printf(`<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n", x, y+14, w, ink, fontAttributes, html.EscapeString(text))
	}
}

// dots returns the path of a chart's Braille dots, which few fonts draw well.
func dots(text string, x, y int) (path string) {
	for i, r := range []rune(text) {
		for bit, at := range [8][2]int{{2, 2}, {2, 7}, {2, 12}, {7, 2}, {7, 7}, {7, 12}, {2, 17}, {7, 17}} {
			if r>>bit&1 != 0 {
				path += fmt.Sprintf("M%d %dh0", x+i*cellW+at[0], y+at[1])
			}
		}
	}
	return path
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
