package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks text into lines of at most width cells, preserving its line breaks and styles. It breaks at
// spaces and next to Chinese characters. Unless there is no alternative, it does not break before closing
// punctuation, after opening punctuation, or inside a number or Latin word.
func Wrap(text string, width int) string {
	if width <= 0 {
		return ""
	}
	var wrapped []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\t", " "), "\n") {
		wrapped = append(wrapped, wrapParagraph(splitGlyphs(paragraph), width)...)
	}
	lines := splitStyledLines(strings.Join(wrapped, "\n"))
	for i, line := range lines {
		lines[i] = Truncate(line, width) // one character may be wider than the line
	}
	return strings.Join(lines, "\n")
}

// A glyph is a visible character with the zero-width accents and escape sequences that follow it.
type glyph struct {
	text  string
	first rune
	width int
}

// splitGlyphs splits s into the units that occupy cells. A style sequence stays with the glyph
// before it.
func splitGlyphs(s string) []glyph {
	var glyphs []glyph
	start := 0
	for offset := 0; offset < len(s); {
		seq, width, n, _ := ansi.DecodeSequence(s[offset:], ansi.NormalState, nil)
		if width > 0 || offset == 0 {
			first, _ := utf8.DecodeRuneInString(seq)
			glyphs = append(glyphs, glyph{first: first, width: width})
			start = offset
		}
		offset += max(n, 1)
		glyphs[len(glyphs)-1].text = s[start:offset]
	}
	return glyphs
}

// wrapParagraph breaks glyphs into lines of at most width cells. It returns at least one line.
func wrapParagraph(glyphs []glyph, width int) []string {
	var lines []string
	isMidWord := false
	for len(glyphs) > 0 || lines == nil {
		n := findLineBreak(glyphs, width)
		if isMidWord && n > 1 && n < len(glyphs) && isClosingPunctuation(glyphs[n]) {
			n-- // the word is split already, so its last letter can go with the punctuation
		}
		isMidWord = n < len(glyphs) && getBreakPenalty(glyphs[n-1], glyphs[n]) == splitsWord
		lines = append(lines, joinTrimmed(glyphs[:n]))
		glyphs = glyphs[n:]
	}
	return lines
}

// findLineBreak returns the number of glyphs on the next line: up to the last break with the lowest
// penalty. Spaces may exceed width, because they are trimmed.
func findLineBreak(glyphs []glyph, width int) int {
	bestIndex, minPenalty, usedWidth := 1, splitsWord, 0
	for i, g := range glyphs {
		if usedWidth > 0 && g.first != ' ' {
			if penalty := getBreakPenalty(glyphs[i-1], g); penalty <= minPenalty {
				bestIndex, minPenalty = i, penalty
			}
			if usedWidth+g.width > width {
				return bestIndex
			}
		}
		usedWidth += g.width
	}
	return len(glyphs)
}

// A breakPenalty ranks a possible line break. Lower is better.
type breakPenalty int

const (
	noPenalty  breakPenalty = iota
	splitsPair              // separates an opening bracket from its content, or 500 from 万
	orphansPunctuation
	splitsWord
)

func getBreakPenalty(before, after glyph) breakPenalty {
	switch {
	case before.first != ' ' && before.width < 2 && after.width < 2:
		return splitsWord
	case isClosingPunctuation(after):
		return orphansPunctuation
	case unicode.In(before.first, unicode.Ps, unicode.Pi),
		unicode.IsDigit(before.first) && strings.ContainsRune("万亿", after.first):
		return splitsPair
	}
	return noPenalty
}

func isClosingPunctuation(g glyph) bool {
	return unicode.In(g.first, unicode.Pe, unicode.Pf) || strings.ContainsRune("，。、；：！？．％…,.;:!?%", g.first)
}

// joinTrimmed concatenates glyphs without trailing spaces, but keeps the escape sequences attached to
// those.
func joinTrimmed(glyphs []glyph) string {
	parts := make([]string, len(glyphs))
	for i, g := range glyphs {
		parts[i] = g.text
	}
	for i := len(glyphs) - 1; i >= 0 && glyphs[i].first == ' '; i-- {
		parts[i] = parts[i][1:]
	}
	return strings.Join(parts, "")
}
