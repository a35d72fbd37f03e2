// Package picture draws the diagrams of the live screen: networks, chromosomes, trees and the like.
//
// A [Picture] states the sizes that suit it, so that a dashboard can lay it out, or show a table
// in its place. It is a pure function of its content and size, which it never exceeds.
package picture

import (
	"idss/consult/i18n"
	"idss/consult/view"
	"idss/ui/theme"
)

// A Context holds the language and the theme to draw in.
type Context struct {
	i18n.Printer
	theme.Theme
}

// A Picture draws one view.Content.
type Picture interface {
	// Measure returns the sizes that suit the picture if it is given width cells.
	Measure(width int) Size
	// Draw returns at most height lines of at most width cells. It is called only with a size that
	// is at least the minimum from Measure, unless its pane has no fallback.
	Draw(width, height int) string
}

// A Size is the range of sizes that suit a picture, in cells.
type Size struct {
	// MinWidth and MinHeight are the least size at which the picture is legible.
	MinWidth, MinHeight int
	// PreferredWidth and PreferredHeight are the least size at which it omits nothing. A pane that
	// has the screen to itself gets PreferredHeight, and scrolls.
	PreferredWidth, PreferredHeight int
	// IsElastic is true if the picture makes use of any further height.
	IsElastic bool
}

// New returns the picture of content, or nil if content is only text or tables.
func New(context Context, content view.Content) Picture {
	switch content := content.(type) {
	case view.Bitmaps:
		return bitmapsPicture{context, content}
	case view.WeightMatrix:
		return weightMatrixPicture{context, content}
	case view.UnitLayers:
		return unitLayersPicture{context, content}
	case view.TreeDiagram:
		return newTreePicture(context, content)
	case view.Scatter:
		return scatterPicture{context, content}
	case view.TrialLog:
		return trialLogPicture{context, content}
	case view.AcceptanceTest:
		return acceptancePicture{context, content}
	case view.ChromosomeTable:
		return newChromosomePicture(context, content)
	case view.Wheel:
		return newWheelPicture(context, content)
	case view.Tournaments:
		return newTournamentPicture(context, content)
	case view.SelectionBars:
		return selectionBarsPicture{context, content}
	case view.Network:
		return networkPicture{context, content}
	case view.Lines:
		return linesPicture{context, content}
	}
	return nil
}
