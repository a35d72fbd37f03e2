package series

import "slices"

// squaringCount is the number of times that FindPrincipalEigenvector squares a matrix. The power
// 2^64 separates any two eigenvalues that float64 can tell apart.
const squaringCount = 64

// FindPrincipalEigenvector returns the eigenvector of the greatest eigenvalue of the square matrix
// rows, scaled to sum to 1. Every entry must be positive, which makes that vector unique and
// positive (Perron's theorem). It is the power method by repeated squaring, which never subtracts,
// so that small components are as accurate as large ones.
func FindPrincipalEigenvector(rows [][]float64) []float64 {
	size := len(rows)
	power, square := slices.Concat(rows...), make([]float64, size*size)
	scaleToUnitSum(power)
	for range squaringCount {
		clear(square)
		for i := range size {
			for k, factor := range power[i*size:][:size] {
				for j, entry := range power[k*size:][:size] {
					square[i*size+j] += factor * entry
				}
			}
		}
		scaleToUnitSum(square)
		power, square = square, power
	}
	vector := make([]float64, size)
	for index, entry := range power {
		vector[index/size] += entry
	}
	return vector
}

func scaleToUnitSum(entries []float64) {
	var total float64
	for _, entry := range entries {
		total += entry
	}
	for i := range entries {
		entries[i] /= total
	}
}
