package view

// A Network is a layered neural network, drawn from its inputs on the left to its outputs.
type Network struct {
	Layers []NetworkLayer
}

// A NetworkLayer holds the first units of a layer, which has UnitCount in all.
type NetworkLayer struct {
	UnitCount int
	Units     []NetworkUnit
	// Edges lead from the previous layer.
	Edges []NetworkEdge
}

// A NetworkUnit is one unit of a Network.
type NetworkUnit struct {
	// Number identifies the unit in formulas. Name is "" unless the unit is an input.
	Number int
	Name   string
	// Value is the figure that the current phase is about, and Detail is shown if there is room.
	Value, Detail string
}

// A NetworkEdge is a weight between the units at the indexes From and To of adjacent layers.
type NetworkEdge struct {
	From, To int
	Weight   float64
	Label    string
}

func (Network) isContent() {}
