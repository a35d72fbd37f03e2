package randbase

import (
	"fmt"
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// An OracleResult summarizes the goals over all completions of a partial set of answers.
type OracleResult struct {
	// Values holds the distinct possible values of each goal. All errors count as one value.
	Values [][]value.Value
	// Relevant holds the paths of the unanswered questions whose answer can change a goal while
	// all other answers stay fixed.
	Relevant map[string]bool
}

// An answerState is the state of one question in a completion. A question answered "don't
// know" still has a value, but isKnown is false.
type answerState struct {
	value   value.Value // zero if the default applies
	isKnown bool
}

// A record holds the answers of the root or of one list item, in the current completion.
type record struct {
	owner  *record
	items  []*record
	index  int
	states map[*fact]*answerState
}

// A variable is a question that has several candidate states.
type variable struct {
	path       string
	current    *answerState
	candidates []answerState
}

// maxCompletions bounds the running time of the oracle.
const maxCompletions = 3000

// RunOracle evaluates the goals on every completion of answers, which must include the list of
// records. If useDefaults is true, defaults replace missing answers. It reports false if there
// are more than maxCompletions completions.
func (s *Sample) RunOracle(answers []value.Value, useDefaults bool) (OracleResult, bool) {
	root, variables, count := s.prepareCompletions(answers, useDefaults)
	if count == 0 {
		return OracleResult{}, false
	}
	result := OracleResult{make([][]value.Value, len(s.goals)), map[string]bool{}}
	for g, goal := range s.goals {
		result.Values[g] = root.enumerateGoal(goal, variables, count, result.Relevant)
	}
	return result, true
}

// prepareCompletions returns the root record for answers, its variables, and the number of
// completions, which is 0 if it exceeds maxCompletions.
func (s *Sample) prepareCompletions(answers []value.Value, useDefaults bool) (*record, []variable, int) {
	root, variables := s.root.newRecord(s.Base.Root, "", answers, useDefaults)
	if list := s.Base.Root.LookupFact(RecordListName); list != nil {
		for i, itemAnswers := range answers[list.Slot].Items() {
			item, itemVariables := s.item.newRecord(list.RecordFrame(), fmt.Sprintf("%s[%d].", RecordListName, i+1), itemAnswers.Items(), useDefaults)
			item.owner = root
			item.index = i + 1
			root.items = append(root.items, item)
			variables = append(variables, itemVariables...)
		}
	}
	count := 1
	for _, u := range variables {
		count *= len(u.candidates)
		if count > maxCompletions {
			return nil, nil, 0
		}
	}
	return root, variables, count
}

// applyCompletion sets variables to completion n, a mixed-radix number with one digit per
// variable.
func applyCompletion(variables []variable, n int) {
	for _, u := range variables {
		*u.current = u.candidates[n%len(u.candidates)]
		n /= len(u.candidates)
	}
}

// enumerateGoal returns the distinct values of goal over count completions, and adds the
// variables that can change it to relevant.
func (r *record) enumerateGoal(goal *fact, variables []variable, count int, relevant map[string]bool) (values []value.Value) {
	results := make([]value.Value, count)
	for n := range results {
		applyCompletion(variables, n)
		results[n] = r.evalFact(goal)
		stride := 1
		for _, u := range variables {
			if n/stride%len(u.candidates) > 0 && !value.Equal(results[n], results[n-stride]) {
				relevant[u.path] = true
			}
			stride *= len(u.candidates)
		}
		if !slices.ContainsFunc(values, func(v value.Value) bool { return value.Equal(v, results[n]) }) {
			values = append(values, results[n])
		}
	}
	return values
}

// newRecord returns a record of f with the given answers, and a variable for each question
// without a value. loaded is the same frame in the loaded base, and path is the prefix of the
// variables' paths.
func (f *frame) newRecord(loaded *kb.Frame, path string, answers []value.Value, useDefaults bool) (r *record, variables []variable) {
	r = &record{states: map[*fact]*answerState{}}
	for _, q := range f.facts {
		answer := value.Value{}
		if slot := loaded.LookupFact(q.name).Slot; slot < len(answers) {
			answer = answers[slot]
		}
		r.states[q] = &answerState{isKnown: true}
		switch {
		case answer.IsConcrete():
			r.states[q].value = answer
		case q.domain == nil || q.defaultTerm != nil && (answer == value.AcceptedDefault || answer.IsZero() && useDefaults):
		default:
			u := variable{path: path + q.name, current: r.states[q]}
			for _, v := range q.domain {
				u.candidates = append(u.candidates, answerState{v, false})
				if q.isReadByKnown && answer.IsZero() {
					u.candidates = append(u.candidates, answerState{v, true})
				}
			}
			variables = append(variables, u)
		}
	}
	return r, variables
}

// findOwner returns the record that holds f: r itself, or the root.
func (r *record) findOwner(f *fact) *record {
	if f.frame.owner == nil && r.owner != nil {
		return r.owner
	}
	return r
}

// evalGuard evaluates the "when" condition of f, which defaults to true.
func (r *record) evalGuard(f *fact) value.Value {
	if f.guard == nil {
		return value.True
	}
	return f.guard.eval(r)
}

// evalKnown evaluates known(f): f applies, and is answered or set by a rule.
func (r *record) evalKnown(f *fact) value.Value {
	r = r.findOwner(f)
	known := value.Bool(r.states[f].isKnown)
	for _, rule := range f.rules {
		known = evalOr(known, rule.condition.eval(r))
	}
	return evalAnd(r.evalGuard(f), known)
}

// evalFact returns the value of f in the current completion, from its guard, rules, fallback,
// default or answer.
func (r *record) evalFact(f *fact) value.Value {
	r = r.findOwner(f)
	applies := r.evalGuard(f)
	if applies.IsError() {
		return evalError
	}
	if !applies.IsTrue() {
		return value.NA
	}
	var conclusions []value.Value
	for _, rule := range f.rules {
		switch holds := rule.condition.eval(r); {
		case holds.IsError() && (f.hitPolicy != "unique" || conclusions == nil):
			return evalError
		case !holds.IsTrue():
		case f.hitPolicy == "" || f.hitPolicy == "first":
			return rule.then.eval(r)
		default:
			conclusions = append(conclusions, rule.then.eval(r))
		}
	}
	switch {
	case f.hitPolicy == "all":
		return value.NewList(conclusions)
	case conclusions != nil && f.hitPolicy == "unique":
		return getUniqueValue(conclusions)
	case conclusions == nil && f.fallback != nil:
		return f.fallback.eval(r)
	case conclusions != nil || f.hitPolicy == "sum":
		return aggregate(f.hitPolicy, conclusions)
	case f.domain == nil:
		return evalError
	case r.states[f].value.IsZero():
		return f.defaultTerm.eval(r)
	}
	return r.states[f].value
}

// getUniqueValue returns the first of conclusions, or evalError if a later one is an error or
// differs from it.
func getUniqueValue(conclusions []value.Value) value.Value {
	first := conclusions[0]
	for _, other := range conclusions[1:] {
		if other.IsError() || first.IsConcrete() && other.IsConcrete() && !value.Equal(first, other) {
			return evalError
		}
	}
	return first
}
