package neural

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -pkg neural -out ../vector_amd64.s -stubs ../vector_amd64.go

var hasVectorSupport = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// accumulate computes c += a × b, with AVX-512 or AVX2 if available.
func (p *product) accumulate() {
	if !hasVectorSupport {
		p.accumulatePortable()
		return
	}
	rows := roundUp(p.rows, tileRows)
	c, a := p.c.data[:(rows-1)*p.c.stride+panelWidth], p.a[:(rows-1)*p.rowStride+(p.depth-1)*p.columnStride+1]
	b, done := getCheckedPointer(p.b.data, (p.depth-1)*p.b.stride+panelWidth), 0
	if blocks := rows / (2 * tileRows); cpu.X86.HasAVX512F && blocks > 0 { // same summation order as AVX2
		productAVX512(&c[0], &a[0], b, p.c.stride, p.rowStride, p.columnStride, p.b.stride, blocks, p.depth)
		done = blocks * 2 * tileRows
	}
	if done < rows {
		productAVX2(&c[done*p.c.stride], &a[done*p.rowStride], b, p.c.stride, p.rowStride, p.columnStride, p.b.stride, (rows-done)/tileRows, p.depth)
	}
}

// apply is applyPortable, with AVX2 if available.
func (s adamStep) apply(weights, gradient, mean, square []float32) {
	if !hasVectorSupport {
		s.applyPortable(weights, gradient, mean, square)
		return
	}
	const lanes = 8
	n := len(gradient)
	adamAVX2(getCheckedPointer(weights, n), getCheckedPointer(gradient, n), getCheckedPointer(mean, n), getCheckedPointer(square, n), n/lanes,
		s.rate, s.decayFactor, meanGain, squareGain, epsilon, gradientFloor)
}

// getCheckedPointer returns &xs[0] after the bounds check that assembly omits: it panics if xs has
// fewer than n elements.
func getCheckedPointer(xs []float32, n int) *float32 {
	_ = xs[n-1]
	return &xs[0]
}
