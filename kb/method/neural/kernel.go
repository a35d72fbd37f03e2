package neural

import "math"

// Matrix products are computed in tiles of tileRows × panelWidth values. Every matrix is padded to
// whole tiles.
const (
	tileRows   = 4
	panelWidth = 16
)

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// A matrix is stored in row-major order: row r starts at data[r*stride].
type matrix struct {
	data   []float32
	stride int
}

func newMatrix(rows, columns int) matrix {
	stride := roundUp(columns, panelWidth)
	return matrix{make([]float32, roundUp(rows, tileRows)*stride), stride}
}

func (m matrix) row(r, columns int) []float32 { return m.data[r*m.stride:][:columns] }

// getPanelView returns the view of m that starts at column p*panelWidth.
func (m matrix) getPanelView(p int) matrix { return matrix{m.data[p*panelWidth:], m.stride} }

// A product holds the operands of c += a × b, where b and c are one panel wide. Element (i, k) of
// a is a[i*rowStride+k*columnStride], so transposing a is free.
type product struct {
	c, b                    matrix
	a                       []float32
	rowStride, columnStride int
	rows, depth             int // dimensions of a; rows is rounded up to a whole tile
}

// accumulatePortable computes c += a × b in pure Go.
func (p *product) accumulatePortable() {
	for i := range roundUp(p.rows, tileRows) {
		c := p.c.row(i, panelWidth)
		for k := range p.depth {
			if x := p.a[i*p.rowStride+k*p.columnStride]; x != 0 {
				addScaled(c, x, p.b.row(k, panelWidth))
			}
		}
	}
}

// addScaled computes sum += scale × xs.
func addScaled(sum []float32, scale float32, xs []float32) {
	for i, x := range xs[:len(sum)] {
		sum[i] += scale * x
	}
}

// An adamStep is one update of Kingma and Ba's Adam, with the weight decay of
// Loshchilov and Hutter.
type adamStep struct {
	rate        float32 // learning rate with bias correction
	decayFactor float32 // multiplies each weight
}

const (
	meanGain   = 0.1
	squareGain = 0.001
	epsilon    = 1e-8
	// Gradients are accumulated from gradientFloor instead of zero. Otherwise the moments of an
	// inactive unit decay to subnormal numbers, which are slow.
	gradientFloor = 1e-16
)

func newAdamStep(rate, decay float64, update int) adamStep {
	t := float64(update)
	return adamStep{
		rate:        float32(rate * math.Sqrt(1-math.Pow(1-squareGain, t)) / (1 - math.Pow(1-meanGain, t))),
		decayFactor: float32(1 / (1 + rate*decay)),
	}
}

// applyPortable performs the update in pure Go, and resets gradient to gradientFloor.
func (s adamStep) applyPortable(weights, gradient, mean, square []float32) {
	for i, g := range gradient {
		mean[i] += meanGain * (g - mean[i])
		square[i] += squareGain * (g*g - square[i])
		weights[i] = s.decayFactor*weights[i] + s.rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+epsilon)
		gradient[i] = gradientFloor
	}
}
