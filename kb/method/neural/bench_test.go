package neural

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func generateNormals(rng *rand.Rand, n int) []float32 {
	xs := make([]float32, n)
	for i := range xs {
		xs[i] = float32(rng.NormFloat64())
	}
	return xs
}

// generateData returns random rows whose class is the index of their greatest input. If classes is
// 0, the target is the product of the first two inputs.
func generateData(inputs, classes, training, heldOut int) Data {
	rng := rand.New(rand.NewPCG(1, 2))
	draw := func(n int) Rows {
		rows := Rows{X: generateNormals(rng, n*inputs), Y: make([]float32, n)}
		for i := range rows.Y {
			x := rows.X[i*inputs:]
			rows.Y[i] = x[0] * x[1]
			if classes > 0 {
				rows.Y[i] = float32(selectClass(x[:classes]))
			}
		}
		return rows
	}
	return Data{Inputs: inputs, Classes: classes, Training: draw(training), HeldOut: draw(heldOut)}
}

func BenchmarkTraining(b *testing.B) {
	for _, shape := range []struct {
		inputs, hidden, classes, batch int
		optimizer                      Optimizer
		activation                     Activation
	}{
		{61, 16, 2, 1, SGD, Logistic},
		{61, 16, 2, 32, Adam, ReLU},
		{64, 128, 10, 32, Adam, ReLU},
		{784, 256, 10, 128, Adam, ReLU},
	} {
		b.Run(fmt.Sprintf("%d-%d-%d/batch=%d", shape.inputs, shape.hidden, countOutputUnits(shape.classes), shape.batch), func(b *testing.B) {
			c := DefaultConfig()
			c.Hidden = []int{shape.hidden}
			c.Batch = shape.batch
			c.Optimizer = shape.optimizer
			c.Activation = shape.activation
			c.Epochs, c.StallLimit = 10_000_000, 0
			run := newTestTrainer(b, c, generateData(shape.inputs, shape.classes, 4096, 32))
			for b.Loop() {
				mustStep(b, run)
			}
			b.ReportMetric(float64(run.Progress().Work)/b.Elapsed().Seconds(), "samples/s")
		})
	}
}
