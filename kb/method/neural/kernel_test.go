package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A kernel is one implementation of the product and of the Adam update.
type kernel struct {
	accumulate func(p *product)
	applyAdam  func(s adamStep, weights, gradient, mean, square []float32)
}

func TestPortableKernel(t *testing.T) {
	checkKernel(t, kernel{(*product).accumulatePortable, adamStep.applyPortable})
}

// checkKernel compares k with the textbook formulas, computed in float64.
func checkKernel(t *testing.T, k kernel) {
	t.Run("product", func(t *testing.T) { checkProduct(t, k) })
	t.Run("adam", func(t *testing.T) { checkAdam(t, k) })
}

func checkProduct(t *testing.T, k kernel) {
	rng := rand.New(rand.NewPCG(3, 4))
	for trial := range 300 {
		p := generateProduct(rng, trial%2 == 0)
		expected := slices.Clone(p.c.data)
		for row := range roundUp(p.rows, tileRows) {
			for column := range panelWidth {
				sum := 0.0
				for i := range p.depth {
					sum += float64(p.a[row*p.rowStride+i*p.columnStride]) * float64(p.b.data[i*p.b.stride+column])
				}
				expected[row*p.c.stride+column] += float32(sum)
			}
		}
		k.accumulate(p)
		assertNear(t, "c", p.c.data, 1e-4, expected...)
	}
}

// generateProduct returns random operands with random padding, which a kernel must not modify.
func generateProduct(rng *rand.Rand, isTransposed bool) *product {
	p := &product{rows: 1 + rng.IntN(20), depth: 1 + rng.IntN(40)}
	rows := roundUp(p.rows, tileRows)
	p.rowStride, p.columnStride = p.depth+rng.IntN(5), 1
	if isTransposed {
		p.rowStride, p.columnStride = 1, rows+rng.IntN(5)
	}
	p.a = generateNormals(rng, rows*p.rowStride+p.depth*p.columnStride)
	p.b.stride, p.c.stride = panelWidth+rng.IntN(20), panelWidth+rng.IntN(20)
	p.b.data, p.c.data = generateNormals(rng, p.depth*p.b.stride), generateNormals(rng, (rows+1)*p.c.stride)
	return p
}

func checkAdam(t *testing.T, k kernel) {
	const size = tileRows * panelWidth
	rng := rand.New(rand.NewPCG(5, 6))
	var actual, expected struct{ weights, gradient, mean, square [size]float32 }
	for update := 1; update < 50; update++ {
		copy(actual.gradient[:], generateNormals(rng, size))
		step := newAdamStep(0.01, 0.5, update)
		for i := range size {
			gradient := float64(actual.gradient[i])
			mean := 0.9*float64(actual.mean[i]) + 0.1*gradient
			square := 0.999*float64(actual.square[i]) + 0.001*gradient*gradient
			expected.weights[i] = step.decayFactor*actual.weights[i] + step.rate*float32(mean/(math.Sqrt(square)+1e-8))
			expected.gradient[i] = gradientFloor
			expected.mean[i] = float32(mean)
			expected.square[i] = float32(square)
		}
		k.applyAdam(step, actual.weights[:], actual.gradient[:], actual.mean[:], actual.square[:])
		assertNear(t, "weights", actual.weights[:], 1e-6, expected.weights[:]...)
		assertNear(t, "gradient", actual.gradient[:], 0, expected.gradient[:]...)
		assertNear(t, "mean", actual.mean[:], 1e-6, expected.mean[:]...)
		assertNear(t, "square", actual.square[:], 1e-6, expected.square[:]...)
	}
}

func TestAdamsFirstStepIsTheRate(t *testing.T) {
	weights := []float32{1, 1}
	newAdamStep(0.01, 0, 1).applyPortable(weights, []float32{50, -0.2}, make([]float32, 2), make([]float32, 2))
	assertNear(t, "weights", weights, 1e-6, 1.01, 0.99)
}
