package formula

import (
	"slices"

	"idss/kb/series"
	"idss/kb/value"
)

// maxMatrixSize is the greatest number of rows that principal_eigenvector accepts.
const maxMatrixSize = 100

// newEigenvectorBuiltin returns the builtin principal_eigenvector(rows).
func newEigenvectorBuiltin() Builtin {
	list := value.ListType(numberType)
	return Builtin{
		Name:       "principal_eigenvector",
		Usage:      "principal_eigenvector(rows)",
		Eval:       liftSeries(list, evalPrincipalEigenvector),
		params:     []value.Type{value.ListType(list)},
		resultType: list,
	}
}

// evalPrincipalEigenvector implements principal_eigenvector for a concrete list of rows.
func evalPrincipalEigenvector(matrix, _, _ value.Value) value.Value {
	size := len(matrix.Items())
	switch {
	case size == 0:
		return value.NewError(value.EmptyList)
	case size > maxMatrixSize:
		return value.NewError(value.ListTooLong)
	}
	rows := make([][]float64, size)
	for i, row := range matrix.Items() {
		switch {
		case hasNAItem(row):
			return value.NewError(value.NotApplicable)
		case len(row.Items()) != size:
			return value.NewError(value.IndexOutOfRange)
		}
		rows[i] = toFloats(row)
		if slices.Min(rows[i]) <= 0 {
			return value.NewError(value.Undefined)
		}
	}
	return fromFloats(series.FindPrincipalEigenvector(rows))
}
