package tree

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A splitFinder finds the best split of one node. A group of rows scores the squared norm of its
// label sum divided by its size; a higher total over the groups means a lower remaining impurity.
type splitFinder struct {
	data       *trainingData
	minSupport int

	center        float64   // subtracted from numeric labels, for precision
	labelSums     []float64 // sum of the node's labels, per component
	sumOfSquares  float64   // sum of the squared labels
	rowCount      float64
	topComponents []int // the most frequent label components

	left, right []float64
	scores      []float64 // score of the cut after each cell, from the last scanCuts
	groups      []categoryGroup
	sortedCells []cell
}

// A categoryGroup holds the cells of one category.
type categoryGroup struct {
	cells []cell
	mean  float64
}

// maxOrderings limits the number of classes by whose frequency the categories are sorted.
const maxOrderings = 4

func newSplitFinder(d *trainingData, minSupport, rowCount int) splitFinder {
	componentCount := max(d.target.Levels, 1)
	return splitFinder{
		data: d, minSupport: minSupport, scores: make([]float64, rowCount),
		labelSums: make([]float64, componentCount), left: make([]float64, componentCount), right: make([]float64, componentCount),
	}
}

// setNode prepares s for the node with the given cells and predicted value.
func (s *splitFinder) setNode(cells []cell, value float64) {
	if s.data.target.Levels == 0 {
		s.center = value
	}
	s.rowCount = float64(len(cells))
	s.sumOfSquares = 0
	clear(s.labelSums)
	for _, c := range cells {
		l := s.data.labels[c.row]
		w := l.weight - s.center
		s.labelSums[l.component] += w
		s.sumOfSquares += w * w
	}
	s.topComponents = s.topComponents[:0]
	for component, sum := range s.labelSums {
		if sum > 0 || len(s.labelSums) == 1 {
			s.topComponents = append(s.topComponents, component)
		}
	}
	slices.SortStableFunc(s.topComponents, func(a, b int) int { return cmp.Compare(s.labelSums[b], s.labelSums[a]) })
	if len(s.topComponents) == 2 {
		s.topComponents = s.topComponents[:1] // the other class gives the same order reversed
	}
	s.topComponents = s.topComponents[:min(len(s.topComponents), maxOrderings)]
}

func squaredNorm(v []float64) (sum float64) {
	for _, x := range v {
		sum += x * x
	}
	return sum
}

// scoreFeature returns the score of the best split on feature, or -Inf if there is none. Ties go
// to the split with the wider rank gap, which generalizes better.
func (s *splitFinder) scoreFeature(feature int, cells []cell) float64 {
	if !hasDistinctValues(cells) {
		return math.Inf(-1)
	}
	if s.data.features[feature].Levels > 0 {
		score, _ := s.scoreCategorySplit(cells)
		return score
	}
	score, index := s.scanCuts(cells)
	all := s.data.getSortedCells()[feature]
	gap := float64(cells[index+1].rank-cells[index].rank) / float64(all[len(all)-1].rank+1)
	return score + 1e-12*s.sumOfSquares*gap
}

// scanCuts scores a cut between every two adjacent ranks, and returns the best score and the index
// of the last cell before that cut.
func (s *splitFinder) scanCuts(cells []cell) (best float64, index int) {
	best = math.Inf(-1)
	copy(s.right, s.labelSums)
	clear(s.left)
	labels, left, right, center := s.data.labels, s.left, s.right, s.center
	a, b, n := 0.0, squaredNorm(right), float64(len(cells))
	for i, c := range cells[:max(len(cells)-s.minSupport, 0)] {
		l := labels[c.row]
		w := l.weight - center
		x, y := left[l.component], right[l.component]
		left[l.component], right[l.component] = x+w, y-w
		a += w * (x + x + w)
		b -= w * (y + y - w)
		if c.rank == cells[i+1].rank || i+1 < s.minSupport {
			continue
		}
		k := float64(i + 1)
		score := (a*(n-k) + b*k) / (k * (n - k))
		s.scores[i] = score
		if score > best || score == best && 2*k <= n { // on a tie, the most central cut keeps the tree shallow
			best, index = score, i
		}
	}
	return best, index
}

// scoreCategorySplit returns the score of the best category subset and the label component that
// orders it. Sorting categories by one component's mean and cutting is exact for regression and
// two classes. The score is reduced by the gain expected by chance from that many categories.
func (s *splitFinder) scoreCategorySplit(cells []cell) (best float64, component int) {
	best = math.Inf(-1)
	for _, candidate := range s.topComponents {
		score, _ := s.scanCuts(s.sortCategories(cells, candidate))
		variance := s.sumOfSquares / s.rowCount
		if s.data.target.Levels > 0 {
			p := s.labelSums[candidate] / s.rowCount
			variance = 2 * p * (1 - p)
		}
		score -= 2 / math.Pi * variance * float64(len(s.groups)-2)
		if score > best {
			best, component = score, candidate
		}
		if len(s.groups) <= 2 {
			break
		}
	}
	return best, component
}

// sortCategories returns cells with their categories sorted by the mean of a label component.
func (s *splitFinder) sortCategories(cells []cell, component int) []cell {
	s.groups = s.groups[:0]
	for len(cells) > 0 {
		n, sum := 0, 0.0
		for ; n < len(cells) && cells[n].rank == cells[0].rank; n++ {
			if l := s.data.labels[cells[n].row]; l.component == component {
				sum += l.weight - s.center
			}
		}
		s.groups = append(s.groups, categoryGroup{cells[:n], sum / float64(n)})
		cells = cells[n:]
	}
	slices.SortStableFunc(s.groups, func(a, b categoryGroup) int { return cmp.Compare(a.mean, b.mean) })
	s.sortedCells = s.sortedCells[:0]
	for _, g := range s.groups {
		s.sortedCells = append(s.sortedCells, g.cells...)
	}
	return s.sortedCells
}

// buildTest returns the best test on feature, which must have a valid split.
func (s *splitFinder) buildTest(feature int, cells []cell) Test {
	f := s.data.features[feature]
	if f.Levels > 0 {
		_, component := s.scoreCategorySplit(cells)
		cells = s.sortCategories(cells, component)
		_, index := s.scanCuts(cells)
		return Test{Column: f.input, Kind: InSet, Set: buildCategorySet(f.Column, cells[:index+1], cells[index+1:])}
	}
	first, last := s.findNearBestCuts(cells)
	value := func(i int) float64 { return f.Values[cells[i].row] }
	return Test{Column: f.input, Kind: InRange, Limit: chooseThreshold(value(first), value(last+1), value(len(cells)-1)-value(0))}
}

// buildCategorySet returns the categories of the smaller of a and b, so that unseen categories
// follow the majority.
func buildCategorySet(column Column, a, b []cell) []bool {
	if len(b) < len(a) {
		a = b
	}
	set := make([]bool, column.Levels)
	for _, c := range a {
		set[int(column.Values[c.row])] = true
	}
	return set
}

// findNearBestCuts returns the contiguous range of cuts around the best one whose scores are
// within noise of it.
func (s *splitFinder) findNearBestCuts(cells []cell) (first, last int) {
	score, best := s.scanCuts(cells)
	minScore := score - min(0.005*(score-squaredNorm(s.labelSums)/s.rowCount), 4*max(s.sumOfSquares-score, 0)/s.rowCount)
	findEnd := func(step int) int {
		end := best
		for i := best + step; i+1 >= s.minSupport && i < len(cells)-s.minSupport; i += step {
			if cells[i].rank == cells[i+1].rank {
				continue
			}
			if s.scores[i] < minScore {
				break
			}
			end = i
		}
		return end
	}
	return findEnd(-1), findEnd(1)
}

// chooseThreshold returns the upper bound with the fewest significant digits that includes a and
// excludes b. If the gap exceeds 2% of spread, the range of all values, the bound keeps a margin
// from both.
func chooseThreshold(a, b, spread float64) Bound {
	gap, middle := b-a, a/2+b/2
	margin := 0.0
	if gap > spread/50 {
		margin = gap / 5
	}
	top := int(math.Log10(max(math.Abs(a), math.Abs(b)))) + 1
	for exponent := top; exponent > top-17; exponent-- {
		for _, lead := range []float64{10, 5} {
			step := lead * math.Pow10(exponent)
			// Parsing decimal text gives the float nearest to the decimal value.
			digits := strconv.FormatFloat(math.Round(middle/step)*lead, 'f', 0, 64)
			t, _ := strconv.ParseFloat(digits+"e"+strconv.Itoa(exponent), 64)
			// No value of this precision lies between adjacent values such as 3 and 4.
			if lead == 10 && step <= 1 && math.Abs(gap-step) < step*1e-6 && (t == a || t == b) {
				return Bound{a, true}
			}
			if t >= a+margin && t <= b-margin {
				return Bound{t + 0, t < b} // adding 0 turns -0 into 0
			}
		}
	}
	return Bound{a, true}
}
