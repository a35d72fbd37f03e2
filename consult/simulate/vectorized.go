package simulate

import (
	"slices"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/value"
)

// vectorizeWorkers lets the workers evaluate trials in groups, if the goals of sess allow it and every
// input is an independent question of the root.
func (s *Simulation) vectorizeWorkers(sess *session.Session) {
	isNested := func(in *input) bool { return in.fact.Frame != sess.Base.Root }
	if len(s.plan.stages) > 0 || slices.ContainsFunc(s.plan.inputs, isNested) {
		return
	}
	program := sess.CompileVectorized()
	if program == nil {
		return
	}
	for _, w := range s.workers {
		w.vectorEval = program.NewEval()
		for range infer.VectorSize {
			answers := make([]value.Value, len(sess.Base.Root.Facts))
			copy(answers, sess.Answers())
			w.groupAnswers = append(w.groupAnswers, answers)
		}
	}
}

// runTrials runs the trials from start up to end on one worker: in groups for as long as it has a
// vectorEval, and the remainder one by one.
func (s *Simulation) runTrials(workerIndex, start, end int) {
	for ; start < end && s.workers[workerIndex].vectorEval != nil; start += infer.VectorSize {
		s.runTrialGroup(workerIndex, start, min(infer.VectorSize, end-start))
	}
	for ; start < end; start++ {
		s.runTrial(workerIndex, start)
	}
}

// runTrialGroup evaluates trialCount trials from start together. The worker's session repeats each
// one that this does not decide. If those are the majority, the worker stops evaluating groups.
func (s *Simulation) runTrialGroup(workerIndex, start, trialCount int) {
	w := s.workers[workerIndex]
	rows := w.groupAnswers[:trialCount]
	for _, in := range w.independentInputs {
		for row, answers := range rows {
			answers[in.fact.Slot] = w.selectAnswer(trial{index: start + row}, in, w.samplers[in.index])
		}
	}
	w.vectorEval.Evaluate(rows)
	repeatedCount := 0
	for row := range rows {
		if !w.vectorEval.IsDecided(row) {
			s.runTrial(workerIndex, start+row)
			repeatedCount++
			continue
		}
		for goalIndex, goal := range s.goals {
			goal.storeSample(start+row, goal.tallies[workerIndex].addResult(nil, goal.kind, w.vectorEval.GetGoal(goalIndex, row), start+row))
		}
	}
	if 2*repeatedCount > trialCount {
		w.vectorEval = nil
	}
}
