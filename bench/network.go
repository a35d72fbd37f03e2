package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"

	"golang.org/x/sys/unix"

	"idss/consult/job"
	"idss/kb/method/neural"
)

func init() { topics["network"] = benchmarkNetwork }

// A networkShape is the layer sizes and batch size of a network with one hidden layer.
type networkShape struct{ inputs, hidden, classes, batchSize int }

const trainingRowCount = 4096

// benchmarkNetwork times training on simulated rows whose class is the index of their largest input.
// Rates are per second of CPU time, and therefore per core.
func benchmarkNetwork(h *harness) {
	small := networkShape{61, 16, 2, 1}
	fannRate := h.measureFANNRate(small)
	h.reportComparison("61-16-1, a sample at a time", perSecond, small.measureRate(), "FANN", fannRate, 2)
	h.reportComparison("61-16-1, our default batch", perSecond, networkShape{61, 16, 2, 32}.measureRate(), "FANN", fannRate, 2)
	for _, shape := range []networkShape{{61, 16, 2, 32}, {64, 128, 10, 32}, {784, 256, 10, 128}} {
		label := fmt.Sprintf("%d-%d, %d classes, batch %d", shape.inputs, shape.hidden, shape.classes, shape.batchSize)
		idssRate := shape.measureRate()
		h.reportComparison(label, perSecond, idssRate, "scikit-learn", shape.measurePythonRate("sklearn"), 2)
		h.reportComparison("", perSecond, idssRate, "PyTorch", shape.measurePythonRate("torch"), 2)
	}
}

// measurePythonRate returns the training samples per second of module, or 0 if it is not installed.
func (n networkShape) measurePythonRate(module string) float64 {
	interpreter := findPython(module)
	if interpreter == "" {
		return 0
	}
	return parseLastNumber(runCommand(interpreter, append([]string{"network.py", module}, formatFields(n)...)...).stdout)
}

// measureRate returns the training samples per second of idss. As for the peers, it is the best of
// three runs.
func (n networkShape) measureRate() (best float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	var rows neural.Rows
	for range trainingRowCount {
		for range n.inputs {
			rows.X = append(rows.X, float32(rng.NormFloat64()))
		}
		first := rows.X[len(rows.X)-n.inputs:][:n.classes]
		rows.Y = append(rows.Y, float32(slices.Index(first, slices.Max(first))))
	}
	config := neural.DefaultConfig()
	config.Hidden = []int{n.hidden}
	config.Batch = n.batchSize
	config.Epochs = 10
	config.StallLimit = 0 // disables early stopping
	if n.batchSize == 1 {
		config.Optimizer = neural.SGD
		config.Activation = neural.Logistic
		config.Loss = neural.Squared
	}
	heldOut := neural.Rows{X: rows.X[:32*n.inputs], Y: rows.Y[:32]}
	for range 3 {
		run := must(neural.New(config, neural.Data{Inputs: n.inputs, Classes: n.classes, Training: rows, HeldOut: heldOut}))
		startSeconds := getCPUSeconds()
		check(job.RunToCompletion(context.Background(), run))
		best = max(best, float64(run.Progress().Work)/(getCPUSeconds()-startSeconds))
	}
	return best
}

func getCPUSeconds() float64 {
	var t unix.Timespec
	check(unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t))
	return float64(t.Nano()) / 1e9
}

const fannProgram = `#include <floatfann.h>
#include <time.h>

int main(void) {
	struct fann *net = fann_create_standard(3, INPUTS, HIDDEN, 1);
	struct fann_train_data *rows = fann_create_train(ROWS, INPUTS, 1);
	for (int i = 0; i < ROWS; i++) {
		for (int j = 0; j < INPUTS; j++) rows->input[i][j] = 2.0 * rand() / RAND_MAX - 1;
		rows->output[i][0] = rows->input[i][1] > rows->input[i][0];
	}
	fann_set_training_algorithm(net, FANN_TRAIN_INCREMENTAL);
	double best = 0;
	for (int run = 0; run < 3; run++) {
		clock_t start = clock();
		for (int epoch = 0; epoch < 10; epoch++) fann_train_epoch(net, rows);
		best = fmax(best, 10.0 * ROWS * CLOCKS_PER_SEC / (clock() - start));
	}
	printf("%f\n", best);
}
`

// measureFANNRate returns the training samples per second of FANN, or 0 if the C compiler or libfann
// is missing.
func (h *harness) measureFANNRate(shape networkShape) float64 {
	build := exec.Command("cc", "-O2", fmt.Sprint("-DINPUTS=", shape.inputs), fmt.Sprint("-DHIDDEN=", shape.hidden), fmt.Sprint("-DROWS=", trainingRowCount),
		h.writeFile("fann.c", fannProgram), "-o", h.getPath("fann"), "-lfloatfann", "-lm")
	if build.Run() != nil {
		return 0
	}
	return parseLastNumber(runCommand(h.getPath("fann")).stdout)
}
