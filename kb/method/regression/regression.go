// Package regression fits a linear model by least squares, with a QR decomposition.
//
// Rows are folded into the triangular factor a block at a time, so memory does not grow with their number.
package regression

import (
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A Fit accumulates the rows of a least-squares problem.
type Fit struct {
	// columnCount counts the regressors and the target, which is last.
	columnCount int
	// rows holds the triangular factor, followed by the rows that were added since it was computed.
	rows []float64
}

// New returns a fit of regressorCount regressors that has no rows.
func New(regressorCount int) *Fit {
	columnCount := regressorCount + 1
	return &Fit{columnCount, make([]float64, columnCount*columnCount)}
}

// AddRow adds an observation.
func (f *Fit) AddRow(regressors []float64, target float64) {
	const minBlockRows = 256
	f.rows = append(append(f.rows, regressors...), target)
	if len(f.rows) >= f.columnCount*max(4*f.columnCount, f.columnCount+minBlockRows) {
		f.rows = triangularize(f.rows, f.columnCount)
	}
}

// triangularize overwrites the row-major matrix with the square factor R of its QR decomposition.
func triangularize(matrix []float64, columnCount int) []float64 {
	general := blas64.General{Rows: len(matrix) / columnCount, Cols: columnCount, Stride: columnCount, Data: matrix}
	tau, workSize := make([]float64, columnCount), []float64{0}
	lapack64.Geqrf(general, tau, workSize, -1)
	work := make([]float64, int(workSize[0]))
	lapack64.Geqrf(general, tau, work, len(work))
	for row := range columnCount {
		clear(matrix[row*columnCount:][:row])
	}
	return matrix[:columnCount*columnCount]
}

// Solve returns the coefficient of each regressor. A regressor that is a linear combination of earlier
// ones gets 0.
func (f *Fit) Solve() []float64 {
	f.rows = triangularize(f.rows, f.columnCount)
	independent := f.listIndependentColumns()
	rank := len(independent)
	var reduced []float64
	for row := range slices.Chunk(f.rows, f.columnCount) {
		for _, column := range independent {
			reduced = append(reduced, row[column])
		}
		reduced = append(reduced, row[f.columnCount-1])
	}
	reduced = triangularize(reduced, rank+1)
	coefficients := make([]float64, f.columnCount-1)
	if rank == 0 {
		return coefficients
	}
	solution := blas64.Vector{N: rank, Inc: rank + 1, Data: reduced[rank:]} // the last column
	blas64.Trsv(blas.NoTrans, blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: rank, Stride: rank + 1, Data: reduced}, solution)
	for i, column := range independent {
		coefficients[column] = solution.Data[i*solution.Inc]
	}
	return coefficients
}

// listIndependentColumns returns the regressors that are not combinations of earlier ones, by
// Gram-Schmidt orthogonalization of the triangular factor.
func (f *Fit) listIndependentColumns() (independent []int) {
	const tolerance = 1e-9
	var basis [][]float64
	for column := range f.columnCount - 1 {
		vector := make([]float64, f.columnCount)
		for row := range vector {
			vector[row] = f.rows[row*f.columnCount+column]
		}
		originalNorm := floats.Norm(vector, 2)
		for _, unit := range basis {
			floats.AddScaled(vector, -floats.Dot(unit, vector), unit)
		}
		if norm := floats.Norm(vector, 2); norm > tolerance*originalNorm {
			floats.Scale(1/norm, vector)
			basis = append(basis, vector)
			independent = append(independent, column)
		}
	}
	return independent
}
