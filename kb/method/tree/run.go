package tree

import (
	"math"
	"math/rand/v2"
	"slices"

	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/duplicates"
)

// Config limits a tree's size.
type Config struct {
	Depth   int
	Leaves  int
	Support int
}

// DefaultConfig returns limits loose enough that pruning determines the size.
func DefaultConfig() Config { return Config{Depth: 40, Leaves: 4000, Support: 1} }

// Settings returns the settings bound to the fields of c.
func (c *Config) Settings() []method.Setting {
	return []method.Setting{
		method.BindInt(&c.Depth, "depth", 1, 200, catalog.DescribeTreeDepth),
		method.BindInt(&c.Leaves, "leaves", 1, 1_000_000, catalog.DescribeLeaves),
		method.BindInt(&c.Support, "support", 1, 1_000_000, catalog.DescribeSupport),
	}
}

const (
	// With fewer rows than this, cross-validation is too noisy and the tree is not pruned.
	minRowsToPrune = 30
	// foldRowBudget is the approximate total number of rows for all cross-validation trees. On
	// larger data, a single 20% fold selects the leaf penalty as well as ten folds do.
	foldRowBudget = 3000
	maxFolds      = 10
	// A smaller tree is preferred if its loss is at most lossTolerance times the minimum. For classes
	// the factor is brierTolerance, provided that the tree keeps all but maxGainSacrifice of the best
	// one's improvement on a single leaf.
	lossTolerance    = 1.01
	brierTolerance   = 1.04
	maxGainSacrifice = 0.05
)

// A Run grows a tree. Its metrics are the mean loss (Brier score or squared error) of
// the unpruned trees, on the training rows and under cross-validation.
type Run struct {
	config   Config
	builders []*treeBuilder // the full tree, then one per fold
	progress method.Progress

	// The arguments of New, and the number of levels grown since the trees were started.
	data   *trainingData
	rows   []int
	groups duplicates.Groups
	seed   uint64
	depth  int
}

// New returns a run that learns target from the given rows of inputs. There must be at least one
// row and one input, and target must not be missing in rows.
func New(config Config, inputs []Column, target Column, rows []int, seed uint64) *Run {
	r := &Run{config: config, data: newTrainingData(inputs, target, rows), rows: rows, groups: findDuplicates(inputs), seed: seed}
	r.startTrees(1)
	r.updateMetrics()
	return r
}

// startTrees replaces the full tree, and those of at least minFoldCount folds, by single leaves.
func (r *Run) startTrees(minFoldCount int) {
	r.builders = []*treeBuilder{newTreeBuilder(r.data, r.config, r.rows, nil)}
	if len(r.rows) >= minRowsToPrune {
		r.addFoldBuilders(minFoldCount)
	}
	r.depth = 0
	r.progress.Budget = r.progress.Work + int64(r.config.Depth)*int64(len(r.rows))
}

// restartWithLargerLeaves starts the finished trees again, with a higher minimum support, if pruning
// leaves nearly all rows of a rare class in one leaf of the common class. The best splits of such data
// isolate a few rare rows, which doesn't generalize, whereas large leaves can still rank the risk.
func (r *Run) restartWithLargerLeaves() {
	const minRareRowCount, maxRareShare, minMissedShare, rareRowsPerLeaf = 20, 0.1, 0.85, 2
	const minFoldCount = 5
	root := r.builders[0].nodes[0]
	if root.classCounts == nil || r.config.Support != DefaultConfig().Support {
		return
	}
	rowCount := float64(len(r.rows))
	rareRowCount := rowCount - slices.Max(root.classCounts)
	if rareRowCount < minRareRowCount || rareRowCount > maxRareShare*rowCount {
		return
	}
	commonClass := float64(findMaxIndex(root.classCounts))
	missesRareRows := func(n Node) bool {
		return n.Yes == 0 && n.Value == commonClass && float64(n.Support)*(1-slices.Max(n.Shares)) > minMissedShare*rareRowCount
	}
	if !slices.ContainsFunc(r.Tree().Nodes, missesRareRows) {
		return
	}
	isTracing := r.builders[0].isTracing
	r.config.Support = int(rareRowsPerLeaf * rowCount / rareRowCount)
	r.startTrees(minFoldCount) // one fold holds too few rare rows to select a penalty
	r.builders[0].isTracing = isTracing
	r.progress.StopReason = method.Running
}

func findDuplicates(inputs []Column) duplicates.Groups {
	var columns [][]float64
	for _, input := range inputs {
		columns = append(columns, input.Values)
	}
	return duplicates.Find(columns)
}

// addFoldBuilders adds a tree for each cross-validation fold. Copies of a row are in the same fold.
func (r *Run) addFoldBuilders(minFoldCount int) {
	groups, rows := r.groups, r.rows
	shuffled := groups.SelectRepresentatives(rows)
	rand.New(rand.NewPCG(r.seed, 0)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	foldCount := min(max(foldRowBudget/len(rows), minFoldCount), maxFolds, len(shuffled))
	size := len(shuffled) / max(foldCount, 5)
	if size == 0 {
		return
	}
	for fold := range foldCount {
		from, to := fold*size, (fold+1)*size
		trainingRows := groups.Expand(slices.Concat(shuffled[:from], shuffled[to:]), rows)
		heldOutRows := groups.Expand(slices.Clone(shuffled[from:to]), rows)
		r.builders = append(r.builders, newTreeBuilder(r.data, r.config, trainingRows, heldOutRows))
	}
}

// Step grows every tree by one level.
func (r *Run) Step() error {
	p := &r.progress
	if p.StopReason != method.Running {
		return nil
	}
	err := method.RunParallel(len(r.builders), func(i int) { r.builders[i].growLevel() })
	p.Steps++
	r.depth++
	p.Work += int64(r.builders[0].nodes[0].Support)
	switch {
	case err != nil || r.depth == r.config.Depth:
		p.StopReason = method.BudgetExhausted
	case !slices.ContainsFunc(r.builders, func(b *treeBuilder) bool { return len(b.frontier) > 0 }):
		p.StopReason = method.Completed
	}
	if err == nil && p.StopReason != method.Running {
		r.restartWithLargerLeaves()
	}
	r.updateMetrics()
	return err
}

// Progress returns the run's progress. Each level adds the number of rows to Work.
func (r *Run) Progress() method.Progress { return r.progress }

func (r *Run) updateMetrics() {
	heldOutLoss := 0.0
	for _, b := range r.builders[1:] {
		heldOutLoss += b.heldOutLoss
	}
	r.progress.Metrics = r.listMeanLosses(r.builders[0].loss, heldOutLoss)
}

// ListPrunedMetrics returns the run's metrics for the pruned Tree.
func (r *Run) ListPrunedMetrics() []method.Metric {
	penalty, _ := r.selectLeafPenalty()
	return r.listMeanLosses(r.builders[0].prune(penalty)[0].loss, r.crossValidate(penalty))
}

// listMeanLosses returns the metrics for the given total losses.
func (r *Run) listMeanLosses(trainingLoss, heldOutLoss float64) []method.Metric {
	heldOutCount := 0
	for _, b := range r.builders[1:] {
		heldOutCount += b.heldOutCount
	}
	return []method.Metric{
		{Name: method.Loss, Value: max(trainingLoss, 0) / float64(r.builders[0].nodes[0].Support)},
		{Name: method.HeldOutLoss, Value: max(heldOutLoss, 0) / float64(heldOutCount)},
	}
}

// Tree returns a pruned copy of the tree grown so far.
func (r *Run) Tree() *Tree {
	fullTree := r.builders[0]
	penalty, capped := r.selectLeafPenalty()
	t := fullTree.buildPrunedTree(fullTree.prune(penalty), r.selectPriorWeight(penalty))
	t.Capped = capped
	return t
}

// selectLeafPenalty returns the cost-complexity penalty per leaf, as a fraction of the root's
// loss: the highest one whose cross-validated loss is near the minimum. capped reports
// that the limit on leaves excluded a better penalty.
func (r *Run) selectLeafPenalty() (penalty float64, capped bool) {
	var penalties, losses []float64
	fullTree, oversizedLoss := r.builders[0], math.Inf(1)
	for penalty := 1.0; ; penalty *= 0.8 {
		if penalty < 1e-9 {
			penalty = 0
		}
		root := fullTree.prune(penalty)[0]
		if root.leaves > r.config.Leaves {
			oversizedLoss = min(oversizedLoss, r.crossValidate(penalty))
		} else {
			penalties = append(penalties, penalty)
			losses = append(losses, r.crossValidate(penalty))
		}
		if penalty == 0 || root.loss <= fullTree.loss {
			break
		}
	}
	switch {
	case len(penalties) == 0:
		return math.Inf(1), true
	case len(r.builders) == 1:
		return penalties[len(penalties)-1], oversizedLoss == 0
	}
	minLoss := slices.Min(losses)
	maxLoss := minLoss * lossTolerance
	if fullTree.target.Levels > 0 {
		// Even a strong predictor of a rare class lowers the Brier score only slightly.
		maxLoss = min(minLoss*brierTolerance, minLoss+maxGainSacrifice*(losses[0]-minLoss))
	}
	return penalties[slices.IndexFunc(losses, func(loss float64) bool { return !(loss > maxLoss) })], oversizedLoss*lossTolerance < minLoss
}

// crossValidate returns the total held-out loss of the fold trees pruned with penalty.
func (r *Run) crossValidate(penalty float64) (loss float64) {
	for _, b := range r.builders[1:] {
		loss += b.prune(penalty)[0].heldOutLoss
	}
	return loss
}

// A subtree summarizes the optimal pruning of a node under some penalty.
type subtree struct {
	cost, loss, heldOutLoss float64
	leaves                  int
}

// prune returns the minimum-cost subtree of each node under penalty. The result is valid until the
// next call.
func (b *treeBuilder) prune(penalty float64) []subtree {
	penalty *= b.nodes[0].loss
	b.pruned = slices.Grow(b.pruned[:0], len(b.nodes))[:len(b.nodes)]
	for i := len(b.nodes) - 1; i >= 0; i-- {
		n := &b.nodes[i]
		best := subtree{n.loss + penalty, n.loss, n.heldOutLoss, 1}
		if n.Yes != 0 {
			yes, no := &b.pruned[n.Yes], &b.pruned[n.Yes+1]
			if yes.cost+no.cost < best.cost*(1-1e-12) {
				best = subtree{yes.cost + no.cost, yes.loss + no.loss, yes.heldOutLoss + no.heldOutLoss, yes.leaves + no.leaves}
			}
		}
		b.pruned[i] = best
	}
	return b.pruned
}

// buildPrunedTree returns a Tree of the nodes that pruned retains, in breadth-first order. Class
// probabilities are smoothed with priorWeight.
func (b *treeBuilder) buildPrunedTree(pruned []subtree, priorWeight float64) *Tree {
	t := &Tree{StandIns: b.imputedValues}
	probabilities := b.computeLeafProbabilities(pruned, priorWeight)
	for kept, i := []int{0}, 0; i < len(kept); i++ {
		n := &b.nodes[kept[i]]
		out := Node{Outcome: n.Outcome}
		if pruned[kept[i]].leaves > 1 {
			out.Test = n.Test
			out.Yes = len(kept)
			kept = append(kept, n.Yes, n.Yes+1)
		} else if b.target.Levels > 0 {
			out.Shares = probabilities[kept[i]]
			out.Value = float64(findMaxIndex(out.Shares))
		}
		t.Nodes = append(t.Nodes, out)
	}
	return t
}
