package session

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// An Edit is a new answer to one question.
type Edit struct {
	Path  string
	Fact  *kb.Fact
	Value value.Value
	// Previous is the value before the edit, or zero if the question had none.
	Previous value.Value
}

// A Counterfactual is a set of edits that together meet a target.
type Counterfactual []Edit

// Limits on the counterfactual search.
const (
	MaxCounterfactuals = 5
	// maxCandidates limits the counterfactuals from which the results are selected.
	maxCandidates = 20
	// maxActionableInputs limits the answers that the search may edit.
	maxActionableInputs = 300
	// The budgets count evaluation steps, for one subset of the inputs and for the whole search.
	subsetStepBudget         = 6_000
	counterfactualStepBudget = 200_000
	// predictionStepCost is the steps charged for one model prediction, which limits a search to
	// about 2,000 predictions.
	predictionStepCost = 100
)

// FindCounterfactuals returns up to MaxCounterfactuals diverse, minimal sets of edits that meet
// target, the smallest first. Each has been verified by evaluation. If there is none, the
// SatResult says whether that is proved. If target is already met, the result is one empty
// counterfactual.
func FindCounterfactuals(sess *Session, target Target) ([]Counterfactual, infer.SatResult) {
	sess.ResolveJobs(target.NewCondition(sess.Eval.Root))
	pinned := sess.Clone()
	pinned.Restore(pinDerivedAnswers(sess), sess.overrides)
	search := &counterfactualSearch{original: pinned, scratch: sess.Clone(), infeasibleCache: map[string]bool{}}
	search.scratch.Eval.JobCallCost = predictionStepCost
	search.scratch.DeferJobs = true
	search.condition = target.NewCondition(search.scratch.Eval.Root)
	if search.scratch.Eval.Settle(search.condition).IsTrue() {
		return []Counterfactual{{}}, infer.Satisfiable
	}
	dependencies := kb.TransitiveDependencies([]*formula.Node{formula.NewFactRef(target.Fact)}, func(fact *kb.Fact) bool {
		return fact.Frame == sess.Base.Root && !getItem(sess.overrides, fact.Slot).IsZero()
	})
	inputs, isExhaustive := listActionableInputs(sess, dependencies)
	search.canPrune = isExhaustive
	search.actionable = findActionableRanges(sess, inputs)
	unrestricted, satResult := search.findAssignment(inputs, counterfactualStepBudget/4)
	if satResult == infer.Unsatisfiable && isExhaustive {
		return nil, satResult
	}
	if satResult == infer.Satisfiable {
		search.minimizeAndAdd(unrestricted)
	}
	fallback := search.results
	search.results = nil
	for size := 1; size <= len(inputs) && (search.results == nil || size <= len(search.results[0])+1); size++ {
		search.searchSubsets(inputs, nil, size)
	}
	if search.results == nil {
		search.results = fallback
	}
	if search.results == nil {
		return nil, infer.SatUnknown
	}
	return selectDiverse(search.results, dependencies), infer.Satisfiable
}

// selectDiverse returns the best MaxCounterfactuals of changes. A candidate whose numbers feed the
// same facts as a better one's, like the components of one score, is selected only if there are
// too few others.
func selectDiverse(changes []Counterfactual, dependencies []*kb.Fact) []Counterfactual {
	compare := func(a, b Counterfactual) int { return cmp.Or(len(a)-len(b), cmp.Compare(a.distance(), b.distance())) }
	slices.SortStableFunc(changes, compare)
	readerIDs := map[*kb.Fact]int{}
	for _, fact := range slices.Backward(dependencies) {
		for _, node := range fact.ListFormulas() {
			kb.WalkWithCallees(node, func(node *formula.Node) { readerIDs[kb.GetReferencedFact(node)] = fact.ID })
		}
	}
	var distinct, duplicates []Counterfactual
	var seen [][]int
	for _, candidate := range changes {
		var signature []int
		for _, edit := range candidate {
			if edit.Fact.Type.Kind == value.Number {
				signature = append(signature, readerIDs[edit.Fact])
			} else {
				signature = append(signature, edit.Fact.ID)
			}
		}
		signature = slices.Compact(slices.Sorted(slices.Values(signature)))
		if slices.ContainsFunc(seen, func(other []int) bool { return slices.Equal(other, signature) }) {
			duplicates = append(duplicates, candidate)
		} else {
			distinct = append(distinct, candidate)
			seen = append(seen, signature)
		}
	}
	selected := append(distinct, duplicates...)[:min(len(changes), MaxCounterfactuals)]
	slices.SortStableFunc(selected, compare)
	return selected
}

// distance sums the relative change of each edited number. Any other edit counts as 0.25.
func (c Counterfactual) distance() (total float64) {
	for _, edit := range c {
		total += 0.25
		if edit.Previous.IsConcrete() && edit.Fact.Type.Kind == value.Number {
			previous, current := edit.Previous.Float64(), edit.Value.Float64()
			total += max(current-previous, previous-current)/max(previous, -previous, current, -current, 1e-300) - 0.25
		}
	}
	return total
}

// isEditableScalar reports whether the variant of ref that applies is a scalar that is not declared fixed.
func isEditableScalar(ref infer.Ref) bool {
	fact, _ := ref.SelectVariant()
	return !fact.IsFixed && fact.Type.Kind < value.List
}

// listJobInputs returns the facts that a run or a query depends on. The effect of changing one is
// unknown until the job is run again.
func listJobInputs(sess *Session) []*kb.Fact {
	var jobs []*formula.Node
	for _, fact := range sess.Base.Facts {
		if fact.Job != nil {
			jobs = append(jobs, formula.NewFactRef(fact))
		}
	}
	return kb.TransitiveDependencies(jobs, nil)
}

// listActionableInputs returns a no-op edit for each question among dependencies that the search
// may change. isExhaustive reports whether assigning values to them covers every possible change.
func listActionableInputs(sess *Session, dependencies []*kb.Fact) (inputs []Edit, isExhaustive bool) {
	isExhaustive, jobInputs := true, listJobInputs(sess)
	isDependency, isTestedByKnown := map[*kb.Fact]bool{}, map[*kb.Fact]bool{}
	for _, fact := range dependencies {
		isDependency[fact] = true
		for _, node := range fact.ListFormulas() {
			kb.WalkWithCallees(node, func(node *formula.Node) {
				if node.Kind == formula.Known {
					isTestedByKnown[kb.GetReferencedFact(node.Args[0])] = true
				}
			})
		}
	}
	shouldDescend := func(container infer.Ref) bool {
		if !isDependency[container.Fact] || container.Fact.IsFixed {
			return false
		}
		isExhaustive = isExhaustive && isShortList(container)
		return isShortList(container)
	}
	walkQuestions(sess.Eval.Root, shouldDescend, func(ref infer.Ref) {
		switch fact := ref.Fact; {
		case !isDependency[fact] || fact.IsFixed || !isAsked(ref) || !fact.IsAskedWhole():
		case !isEditableScalar(ref) || slices.Contains(jobInputs, fact) || len(inputs) == maxActionableInputs:
			isExhaustive = false
		default:
			previous := ref.Answer()
			if !previous.IsConcrete() {
				previous = ref.Value()
				if !previous.IsConcrete() {
					previous = value.Value{}
					isExhaustive = isExhaustive && !isTestedByKnown[fact]
				}
			}
			inputs = append(inputs, Edit{ref.Path(), fact, previous, previous})
		}
	})
	return inputs, isExhaustive
}
