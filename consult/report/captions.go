package report

import "slices"

// A caption is a text below a bar, with its horizontal extent.
type caption struct {
	text, color string
	left, right float64
}

// newCaption returns a caption that starts at left, shifted if necessary to stay inside the image.
func (s *svgWriter) newCaption(text string, left float64, color string) caption {
	width := measureText(text)
	left = max(0, min(left, s.width-width))
	return caption{text, color, left, left + width}
}

// fitsIn reports whether c overlaps no caption of line.
func (c caption) fitsIn(line []caption) bool {
	return !slices.ContainsFunc(line, func(other caption) bool { return c.left < other.right+charWidth && other.left < c.right+charWidth })
}

// stackCaptions assigns each caption to the first line in which it fits.
func stackCaptions(captions []caption) (lines [][]caption) {
	for _, c := range captions {
		if i := slices.IndexFunc(lines, c.fitsIn); i >= 0 {
			lines[i] = append(lines[i], c)
		} else {
			lines = append(lines, []caption{c})
		}
	}
	return lines
}

// addScaleCaptions adds those of endpoints that fit to the first line.
func addScaleCaptions(lines [][]caption, endpoints ...caption) [][]caption {
	if lines == nil {
		lines = make([][]caption, 1)
	}
	for _, endpoint := range endpoints {
		if endpoint.fitsIn(lines[0]) {
			lines[0] = append(lines[0], endpoint)
		}
	}
	return lines
}

func (s *svgWriter) drawCaptions(lines [][]caption) {
	const captionHeight = 18
	for _, line := range lines {
		for _, c := range line {
			s.drawText((c.left+c.right)/2, s.y+8, "middle", c.color, c.text)
		}
		s.y += captionHeight
	}
}
