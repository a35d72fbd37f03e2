package metaheuristic

// An enumeration is the generate-and-test strategy: it evaluates every candidate in order.
type enumeration struct {
	*Run
	buffer, lastBatch []*Solution
}

func resolveEnumerationConfig(c *Config, s *layout) (candidateCount int, err error) {
	if i := s.findContinuousGene(); i >= 0 && c.Bits == 0 {
		return 0, &GeneError{i, ErrContinuous}
	}
	if c.Evaluations == Auto && s.size > maxEnumeration {
		return 0, ErrTooManyCandidates
	}
	c.Evaluations = int64(min(s.size, float64(replaceAuto(c.Evaluations, maxEnumeration))))
	return 1, nil // the batch size adapts to the memory limit
}

func newEnumeration(r *Run) strategy {
	n := min(256, r.layout.size, float64(maxLoci/(r.layout.locusCount+1)))
	return &enumeration{Run: r, buffer: r.layout.allocateSolutions(int(n))}
}

func (e *enumeration) population() []*Solution { return e.lastBatch }

func (e *enumeration) step(limit int) []*Solution {
	batch := e.buffer[:e.beginStep(limit)]
	first := uint64(e.progress.Work)
	e.pool.runBatch(len(batch), func(w *worker, i int) {
		w.setNthCandidate(batch[i].Candidate, first+uint64(i))
		w.evaluate(batch[i])
	})
	e.lastBatch = batch
	return batch
}

func (e *enumeration) beginStep(limit int) (trialCount int) { return min(limit, len(e.buffer)) }

func (e *enumeration) evaluateTrial(w *worker, index int) *Solution {
	w.setNthCandidate(e.buffer[index].Candidate, uint64(e.progress.Work))
	w.evaluate(e.buffer[index])
	e.lastBatch = e.buffer[:index+1]
	return e.buffer[index]
}

// CountCandidates returns the number of candidates in the search space, possibly +Inf.
func (r *Run) CountCandidates() float64 { return r.layout.size }

// setNthCandidate sets c to the candidate with index n. In mixed radix, n has one digit per gene
// and one per swap of a Fisher-Yates shuffle.
func (s *layout) setNthCandidate(c Candidate, n uint64) {
	for i, g := range s.Genes {
		radix := uint64(s.countValues(g))
		c.Values[i] = s.decode(g, n%radix)
		n /= radix
	}
	for _, permutation := range c.Permutations {
		for i := range permutation {
			radix := uint64(i + 1)
			j := i - int(n%radix)
			permutation[i] = permutation[j]
			permutation[j] = int32(i)
			n /= radix
		}
	}
}
