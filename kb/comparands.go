package kb

import (
	"slices"

	"idss/kb/formula"
	"idss/kb/value"
)

// Comparands holds what a base's formulas compare one numeric fact with.
type Comparands struct {
	Constants []value.Value // sorted and distinct
	Formulas  []FramedFormula
}

// A FramedFormula is a formula with the frame in whose records it can be evaluated.
type FramedFormula struct {
	Frame *Frame
	Node  *formula.Node
}

// A comparisonIndex holds the comparands of each numeric fact that has any.
type comparisonIndex map[*Fact]*Comparands

// FindComparands returns what b compares fact with, or nil. The first call builds an index of all
// comparisons. It is safe for concurrent use, and the result must not be modified.
func (b *Base) FindComparands(fact *Fact) *Comparands {
	b.comparisonsOnce.Do(func() { b.comparisons = buildComparisonIndex(b.Frames) })
	return b.comparisons[fact]
}

// buildComparisonIndex finds what each numeric fact is compared with in the formulas of frames.
// Constants are sorted and distinct.
func buildComparisonIndex(frames []*Frame) comparisonIndex {
	index := comparisonIndex{}
	for _, frame := range frames {
		for _, fact := range frame.Facts {
			for _, root := range fact.ListFormulas() {
				index.addComparisons(frame, root)
			}
		}
	}
	for _, entry := range index {
		slices.SortFunc(entry.Constants, value.Compare)
		entry.Constants = slices.CompactFunc(entry.Constants, value.Equal)
	}
	return index
}

// addComparisons indexes each comparison in root, which is a formula of frame.
func (index comparisonIndex) addComparisons(frame *Frame, root *formula.Node) {
	WalkWithCallees(root, func(node *formula.Node) {
		switch node.Kind {
		case formula.In:
			for _, edge := range node.Test {
				index.addComparand(frame, node.Args[0], formula.NewConstant(edge.Value, node.Args[0].Type))
			}
		case formula.Compare:
			index.addComparand(frame, node.Args[0], node.Args[1])
			index.addComparand(frame, node.Args[1], node.Args[0])
		}
	})
}

// addComparand records that subject is compared with other, if subject is a numeric fact and other
// is a finite constant or a formula without free locals.
func (index comparisonIndex) addComparand(frame *Frame, subject, other *formula.Node) {
	fact := GetReferencedFact(subject)
	if fact == nil || subject.Type.Kind != value.Number || other.Type.Kind != value.Number {
		return
	}
	if index[fact] == nil {
		index[fact] = &Comparands{}
	}
	entry := index[fact]
	switch {
	case other.IsConcrete() && !other.Value.IsInfinite():
		entry.Constants = append(entry.Constants, other.Value)
	case other.Kind != formula.Const && !other.HasFreeLocal():
		entry.Formulas = append(entry.Formulas, FramedFormula{frame, other})
	}
}
