package formula

import (
	"math/bits"
	"slices"

	"idss/kb/value"
)

// evalPercentile implements percentile as the spreadsheet function PERCENTILE.INC.
func evalPercentile(list, fraction, _ value.Value) value.Value {
	switch {
	case len(list.Items()) == 0:
		return value.NewError(value.EmptyList)
	case fraction.Sign() < 0 || value.Compare(fraction, one) > 0:
		return value.NewError(value.InvalidFraction)
	}
	return computePercentile(slices.Clone(list.Items()), fraction)
}

// computePercentile interpolates between the order statistics of numbers, which must not be empty.
// fraction must be from 0 to 1. It reorders numbers.
func computePercentile(numbers []value.Value, fraction value.Value) value.Value {
	position := value.Mul(fraction, value.Int(int64(len(numbers)-1)))
	rank := value.Floor.ApplyUnary(position)
	index := rank.Ordinal()
	partitionAtRank(numbers, index)
	weight := value.Sub(position, rank)
	if weight.Sign() == 0 {
		return numbers[index]
	}
	next := slices.MinFunc(numbers[index+1:], value.Compare)
	return value.Add(value.Mul(numbers[index], value.Sub(one, weight)), value.Mul(next, weight))
}

// partitionAtRank reorders numbers so that none before index is greater than numbers[index], and
// none after it is less. It is quickselect, with a sort as the bound on its worst case.
func partitionAtRank(numbers []value.Value, index int) {
	low, high := 0, len(numbers)-1
	for remainingPasses := 4 * bits.Len(uint(len(numbers))); low < high; remainingPasses-- {
		if remainingPasses == 0 {
			slices.SortFunc(numbers[low:high+1], value.Compare)
			return
		}
		pivot := numbers[index]
		left, right := low, high
		for left <= right {
			for value.Compare(numbers[left], pivot) < 0 {
				left++
			}
			for value.Compare(numbers[right], pivot) > 0 {
				right--
			}
			if left <= right {
				numbers[left], numbers[right] = numbers[right], numbers[left]
				left++
				right--
			}
		}
		if right < index {
			low = left
		}
		if index < left {
			high = right
		}
	}
}
