//go:build !amd64

package neural

func (p *product) accumulate() { p.accumulatePortable() }

func (s adamStep) apply(weights, gradient, mean, square []float32) {
	s.applyPortable(weights, gradient, mean, square)
}
