package view

// A Limit compares a number with a threshold that the rules of the first goal test.
type Limit struct {
	// Label names the number, and ValueText is its formatted value.
	Label, ValueText string
	// LimitText states the threshold, as in "at most 0.6".
	LimitText string
	// MarginText gives the distance to the threshold, as in "over by 0.037" or "0.078 to spare".
	MarginText string
	// ValueFraction and LimitFraction are the positions of the value and the threshold on a bar, from 0 to 1.
	ValueFraction, LimitFraction float64
	Status                       LimitStatus
	// IsDeciding is true if the comparison is part of the rule that gave the goal its value.
	IsDeciding bool
}

// A LimitStatus says on which side of its threshold a number is.
type LimitStatus uint8

// The statuses of a limit.
const (
	NeutralLimit LimitStatus = iota // the base does not say which side is better
	SatisfiedLimit
	ViolatedLimit
)
