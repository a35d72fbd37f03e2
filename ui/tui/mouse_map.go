package tui

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A marker is an OSC 8 hyperlink whose URL is a handler's ID, or is empty to end a region. The
// layout functions give it no width, keep it when they truncate, and reopen it after a line break.
// Sanitized text cannot contain one.
const (
	markerPrefix = "\x1b]8;;"
	markerSuffix = "\a"
	endMarker    = markerPrefix + markerSuffix
)

// A mouseHandler holds the callbacks of a marked block. Either may be nil.
type mouseHandler struct {
	onClick func(*app)
	onWheel func(step int)
}

// A mouseRegion is the cells of line y from startX up to, but not including, endX.
type mouseRegion struct {
	y, startX, endX int
	handler         mouseHandler
}

// A mouseMap maps the cells of the last frame to their handlers.
type mouseMap struct {
	// firstID is the ID of handlers[0]. IDs are never reused, so a marker in cached text is inert.
	firstID  int
	handlers []mouseHandler
	regions  []mouseRegion
}

// reset discards the handlers and regions of the last frame.
func (m *mouseMap) reset() { *m = mouseMap{firstID: m.firstID + len(m.handlers)} }

// mark registers handler and encloses each non-empty line of block in its markers. If m is nil, it
// returns block.
func (m *mouseMap) mark(block string, handler mouseHandler) string {
	if m == nil {
		return block
	}
	startMarker := markerPrefix + strconv.Itoa(m.firstID+len(m.handlers)) + markerSuffix
	m.handlers = append(m.handlers, handler)
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = startMarker + strings.ReplaceAll(line, endMarker, startMarker) + endMarker
		}
	}
	return strings.Join(lines, "\n")
}

// extractRegions records the marked regions of frame, and returns frame without its markers.
func (m *mouseMap) extractRegions(frame string) string {
	lines := strings.Split(frame, "\n")
	for y, line := range lines {
		segments := strings.Split(line, markerPrefix)
		if len(segments) == 1 {
			continue
		}
		x := ansi.StringWidth(segments[0])
		for i := 1; i < len(segments); i++ {
			id, text, _ := strings.Cut(segments[i], markerSuffix)
			endX := x + ansi.StringWidth(text)
			m.addRegion(id, mouseRegion{y: y, startX: x, endX: endX})
			segments[i], x = text, endX
		}
		lines[y] = strings.Join(segments, "")
	}
	return strings.Join(lines, "\n")
}

// addRegion records region if it is not empty and idText names a handler of this frame.
func (m *mouseMap) addRegion(idText string, region mouseRegion) {
	id, err := strconv.Atoi(idText)
	index := id - m.firstID
	if err == nil && index >= 0 && index < len(m.handlers) && region.startX < region.endX {
		region.handler = m.handlers[index]
		m.regions = append(m.regions, region)
	}
}

// findHandler returns the handler of the cell at x and y, which is zero if the cell has none.
func (m *mouseMap) findHandler(x, y int) mouseHandler {
	for _, region := range m.regions {
		if region.y == y && region.startX <= x && x < region.endX {
			return region.handler
		}
	}
	return mouseHandler{}
}
