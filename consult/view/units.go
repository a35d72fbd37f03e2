package view

// Bitmaps shows patterns of the same size side by side.
type Bitmaps struct {
	Panels []Bitmap
	// ColumnCount is the width of each image. If it is 0, RowLabels names each pixel, which has a row
	// to itself.
	ColumnCount int
	RowLabels   []string
	// WrongLabel names the wrong pixels in the legend.
	WrongLabel string
}

// A Bitmap is one pattern of Bitmaps.
type Bitmap struct {
	Title, Note string
	IsFocused   bool
	// Pixels is in row-major order. It is nil for a pattern that is not available yet.
	Pixels []Pixel
}

// A Pixel has a Value from 0 (off) to 1 (on), or NaN if it is unknown.
type Pixel struct {
	Value   float64
	IsWrong bool
}

// A WeightMatrix shows signed weights as numbers if there is room, and otherwise as shades.
type WeightMatrix struct {
	RowLabels []string
	// Weights holds the first rows and columns of a matrix of RowCount by ColumnCount.
	Weights               [][]float64
	RowCount, ColumnCount int
}

// UnitLayers shows the hidden units of a Boltzmann machine above its visible units.
type UnitLayers struct {
	Hidden, Visible UnitLayer
	// VisibleNames may be shorter than Visible.Units.
	VisibleNames []string
	// Edges holds the connections to draw, the most important first.
	Edges []UnitEdge
}

// A UnitLayer holds the first Units of a layer of UnitCount.
type UnitLayer struct {
	Title     string
	Units     []StochasticUnit
	UnitCount int
	IsFocused bool
}

// A StochasticUnit has a Probability of being on, and a State of 0 or 1. Either may be NaN, if it is
// not computed.
type StochasticUnit struct{ Probability, State float64 }

// A UnitEdge joins the units at two indexes.
type UnitEdge struct {
	Hidden, Visible int
	Weight          float64
	IsFocused       bool
}

func (Bitmaps) isContent()      {}
func (WeightMatrix) isContent() {}
func (UnitLayers) isContent()   {}
