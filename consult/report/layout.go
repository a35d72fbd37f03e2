package report

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Dimensions in CSS pixels, which must agree with page.html. It fixes every line height, so that
// only the number of lines has to be estimated.
const (
	pageWidth, pageHeight = 680.0, 1009.0 // A4, less the margins
	contentWidth          = 580.0         // beside the section titles
	halfWidth             = 280.0
	textSize, lineHeight  = 12.0, 16.0
	rowPadding            = 3.0
	blockGap              = 4.0
	sectionPadding        = 13.0
	// svgScale is the size of an SVG user unit.
	svgScale = 0.85
)

// measureWidth estimates the width of one line of text at fontSize. It errs on the high side.
func measureWidth(text string, fontSize float64) float64 {
	const cellWidth, capitalExtra = 0.54, 0.18 // in em
	capitalCount := 0
	for _, r := range text {
		if 'A' <= r && r <= 'Z' {
			capitalCount++
		}
	}
	return fontSize * (cellWidth*float64(ansi.StringWidth(text)) + capitalExtra*float64(capitalCount))
}

// countLines estimates the lines of text, set at fontSize and wrapped to width.
func countLines(text string, fontSize, width float64) (lineCount float64) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		offset := 0.0 // from the start of the paragraph, along its wrapped lines
		for word := range strings.FieldsSeq(paragraph) {
			wordWidth, lineEnd := measureWidth(word, fontSize), width*math.Ceil(offset/width)
			if offset+wordWidth > lineEnd && !hasWideCharacters(word) {
				offset = lineEnd
			}
			offset += wordWidth + spaceWidth*fontSize
		}
		lineCount += max(1, math.Ceil((offset-spaceWidth*fontSize)/width))
	}
	return lineCount
}

// spaceWidth is the width of a space, in em.
const spaceWidth = 0.4

// hasWideCharacters reports whether word has CJK characters, between which a line can break.
func hasWideCharacters(word string) bool {
	return ansi.StringWidth(word) > utf8.RuneCountInString(word)
}

// IsCompact reports whether b is set in two columns, which requires several pairs that each fit
// on one line of a column.
func (b block) IsCompact() bool {
	return b.Style == pairStyle && len(b.Rows) > 1 && !slices.ContainsFunc(b.Rows, func(r row) bool {
		return measureWidth(r.Label+"  "+r.FormatValue(), textSize) > halfWidth || strings.Contains(r.Text, "\n")
	})
}

// estimateHeight returns the height of b, with its title.
func (b block) estimateHeight() float64 {
	height := blockGap
	if b.Title != "" {
		height += lineHeight
	}
	switch {
	case b.Style == labelStyle:
		return height + lineHeight*countLines(joinLabels(b.Rows), textSize, contentWidth)
	case b.IsCompact():
		return height + (lineHeight+rowPadding)*math.Ceil(float64(len(b.Rows))/2)
	}
	for _, r := range b.Rows {
		height += rowPadding + lineHeight*countRowLines(r, b.Style)
	}
	return height
}

func countRowLines(r row, style blockStyle) float64 {
	count := func(text string, widthFraction float64) float64 {
		return countLines(text, textSize, widthFraction*contentWidth-12)
	}
	switch style {
	case sentenceStyle:
		return count(r.Text, 1)
	case limitStyle:
		return max(count(r.Label, 0.3), count(r.Text, 0.16), count(r.Limit, 0.27), count(r.Note, 0.27))
	}
	return max(count(r.Label, 0.34), count(r.FormatValue(), 0.66))
}

// selectFontSize returns the size for a heading or a decision: normalSize, or less if text is long.
func selectFontSize(text string, normalSize float64) float64 {
	if measureWidth(text, normalSize) > 1.5*contentWidth {
		return 15
	}
	return normalSize
}

// HeadingSize returns the font size of r.Heading.
func (r *Report) HeadingSize() float64 { return selectFontSize(r.Heading, 24) }

// DecisionSize returns the font size of r.Decision.
func (r *Report) DecisionSize() float64 { return selectFontSize(r.Decision.Text, 20) }

// estimateFixedHeight returns the height of all that is on the first page besides the summary.
func (r *Report) estimateFixedHeight() float64 {
	const headerPadding, decisionPadding, signatureHeight, lineSpacing = 18, 42, 140, 1.25
	const identityMargins = 48
	identity := ""
	for _, field := range r.Identity {
		identity += field.Label + " " + field.Text + " "
	}
	height := headerPadding + decisionPadding + signatureHeight + lineHeight*countLines(identity, textSize, pageWidth-identityMargins)
	height += lineHeight * countLines(r.Title, textSize, contentWidth-60)
	height += lineSpacing * r.HeadingSize() * countLines(r.Heading, 1.1*r.HeadingSize(), pageWidth)
	height += max(30, lineSpacing*r.DecisionSize()*countLines(r.Decision.Text, 1.1*r.DecisionSize(), contentWidth))
	if r.Discrepancy != nil {
		height += 2*lineHeight + block{Rows: r.Discrepancy}.estimateHeight()
	}
	return height
}
