package diff

import (
	"testing"

	"idss/kb/value"
)

func TestManyDistinctNumbersAreGrouped(t *testing.T) {
	const rowCount = 3 * maxTransitionCount
	total, chunk := newRowTally(1), newRowTally(1)
	cent := value.Div(value.Int(1), value.Int(100))
	for i := range int64(rowCount) {
		outcomes := [2]goalOutcome{{value: value.Int(i)}, {value: value.Int(i + 2)}}
		chunk.addRow([]transition{{outcomes: outcomes, kind: kindIncreased, netChange: value.Int(2)}}, [2]value.Value{cent, cent})
		if i%700 == 0 {
			total.moveRowsFrom(&chunk)
		}
	}
	total.moveRowsFrom(&chunk)
	transitions := total.tables[0].listTransitions()
	if len(transitions) != 1 {
		t.Fatalf("listTransitions() has %d transitions, expected 1", len(transitions))
	}
	actual := transitions[0]
	if actual.rowCount != rowCount || !value.Equal(actual.netChange, value.Int(2*rowCount)) || !value.Equal(actual.sums[New], value.Int(rowCount/100)) {
		t.Errorf("listTransitions()[0] has %d rows, netChange %v and sum %v, expected %d, %d and %d",
			actual.rowCount, actual.netChange.Float64(), actual.sums[New].Float64(), rowCount, 2*rowCount, rowCount/100)
	}
}
