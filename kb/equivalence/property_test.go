package equivalence_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"idss/kb"
	"idss/kb/equivalence"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/randbase"
	"idss/kb/value"
)

func newEval(base *kb.Base, answers []value.Value) *infer.Eval {
	eval := infer.Compile(base).NewEval()
	eval.UseDefaults = true
	eval.Reset(answers, nil)
	return eval
}

func compareBases(bases [2]*kb.Base) []equivalence.GoalResult {
	var goals [][2]*kb.Fact
	for _, goal := range bases[equivalence.Old].Goals {
		goals = append(goals, [2]*kb.Fact{goal, bases[equivalence.New].Root.LookupFact(goal.Name)})
	}
	results, _ := equivalence.Compare(context.Background(), equivalence.Versions{newEval(bases[equivalence.Old], nil), newEval(bases[equivalence.New], nil)}, goals)
	return results
}

var mutablePattern = regexp.MustCompile(`\b\d+\b|<=|>=|!=| < | > | and | or | \+ | - |\btrue\b|\bfalse\b|\bmin\(|\bmax\(`)

var replacements = map[string]string{
	"<=": "<", ">=": ">", "!=": "=", " < ": " <= ", " > ": " >= ", " and ": " or ", " or ": " and ",
	" + ": " - ", " - ": " + ", "true": "false", "false": "true", "min(": "max(", "max(": "min(",
}

var formulaPattern = regexp.MustCompile(`^(if|then|else|formula|when|default)\b`)

var removablePattern = regexp.MustCompile(`^(else|when|default)\b`)

// mutate returns the base of s with one constant or operator changed or one key removed, or nil if the
// result does not load.
func mutate(s *randbase.Sample) (*kb.Base, string) {
	lines := strings.Split(s.TOML, "\n")
	index := s.IntN(len(lines))
	matches := mutablePattern.FindAllStringIndex(lines[index], -1)
	if matches == nil || !formulaPattern.MatchString(lines[index]) {
		return nil, ""
	}
	if removablePattern.MatchString(lines[index]) && s.IntN(3) == 0 {
		line := lines[index]
		return loadLines(slices.Delete(lines, index, index+1)), line + " removed"
	}
	match := matches[s.IntN(len(matches))]
	token := lines[index][match[0]:match[1]]
	replacement := replacements[token]
	if number, err := strconv.Atoi(token); err == nil {
		replacement = strconv.Itoa(number + 1)
	}
	lines[index] = lines[index][:match[0]] + replacement + lines[index][match[1]:]
	return loadLines(lines), lines[index]
}

// loadLines returns the base with lines, or nil if it does not load.
func loadLines(lines []string) *kb.Base {
	base, _ := load.Load(kb.SourceRoot{FS: fstest.MapFS{"base.toml": {Data: []byte(strings.Join(lines, "\n"))}}, MainFile: "base.toml"})
	return base
}

// satisfies reports whether the answers of evals meet condition.
func satisfies(evals [2]*infer.Eval, condition equivalence.Condition) bool {
	for _, fallback := range condition.Fallbacks {
		if fallback.Fact.Frame.Owner == nil && evals[equivalence.Old].Root.Ref(fallback.Fact).Answer().IsConcrete() {
			return false
		}
	}
	for _, list := range condition.Lists {
		if len(evals[equivalence.Old].Root.Answers()[list.Slot].Items()) != condition.ListLength {
			return false
		}
	}
	return !slices.ContainsFunc(condition.Restrictions, func(r equivalence.Restriction) bool {
		record := evals[r.Side].Root
		if r.RecordPath != "" {
			records := record.Ref(record.Frame.LookupFact(randbase.RecordListName)).Records()
			record = records[slices.IndexFunc(records, func(item *infer.Record) bool { return item.Path() == r.RecordPath })]
		}
		switch {
		case r.Role == value.RoleKnown:
			return !r.Domain.Covers(value.Bool(record.Ref(r.Fact).Answer() != value.DontKnow).Domain())
		case r.Role == value.RoleAnswer && record.Ref(r.Fact).Answer().IsConcrete():
			return !r.Domain.Covers(record.Ref(r.Fact).Answer().Domain())
		case r.Role == value.RoleAnswer && r.Fact.Default != nil: // which the other version may use where this one does not apply
			return !r.Domain.Covers(record.EvalFormula(r.Fact.Default).Domain())
		case r.Fact != nil:
			return !r.Domain.Covers(record.Ref(r.Fact).Value().Domain())
		}
		return !r.Domain.Covers(record.EvalFormula(r.Node).Domain())
	})
}

func evalOutcomes(evals [2]*infer.Eval, result equivalence.GoalResult) (outcomes [2]value.Value) {
	for side, eval := range evals {
		outcomes[side] = eval.Root.Ref(result.Facts[side]).Verdict().Value
	}
	return outcomes
}

// checkAnswers returns an error if result describes the complete answers of evals wrongly.
func checkAnswers(bases [2]*kb.Base, evals [2]*infer.Eval, result equivalence.GoalResult) error {
	outcomes := evalOutcomes(evals, result)
	if outcomes[equivalence.Old].IsSymbolic() || outcomes[equivalence.New].IsSymbolic() {
		return nil
	}
	isListed := slices.ContainsFunc(result.Undetermined, func(u equivalence.Undetermined) bool { return satisfies(evals, u.Condition) })
	for _, difference := range result.Differences {
		if !satisfies(evals, difference.Condition) {
			continue
		}
		isListed = true
		expected := evalOutcomes(newEvals(bases, difference.Example), result)
		if difference.Kind == equivalence.Uniform && len(difference.Fallbacks) == 0 && !slices.EqualFunc(outcomes[:], expected[:], value.Equal) {
			return fmt.Errorf("the outcomes are %v in a uniform region whose example gives %v", outcomes, expected)
		}
	}
	if !isListed && !value.Equal(outcomes[equivalence.Old], outcomes[equivalence.New]) {
		return fmt.Errorf("the outcomes %v differ outside every region", outcomes)
	}
	return nil
}

func newEvals(bases [2]*kb.Base, answers [2][]value.Value) [2]*infer.Eval {
	return [2]*infer.Eval{newEval(bases[equivalence.Old], answers[equivalence.Old]), newEval(bases[equivalence.New], answers[equivalence.New])}
}

func TestCompareAgreesWithBruteForce(t *testing.T) {
	var equivalentCount, differentCount, undeterminedCount int
	randbase.ForEachSample(t, 40, func(s *randbase.Sample) error {
		bases, line := [2]*kb.Base{s.Base, nil}, ""
		for attempt := 0; bases[equivalence.New] == nil && attempt < 200; attempt++ {
			bases[equivalence.New], line = mutate(s)
		}
		if bases[equivalence.New] == nil || len(bases[equivalence.New].Facts) != len(s.Base.Facts) {
			return nil
		}
		for _, result := range compareBases(bases) {
			switch {
			case result.Differences != nil:
				differentCount++
			case result.Undetermined != nil:
				undeterminedCount++
			default:
				equivalentCount++
			}
			if err := checkResult(s, bases, result); err != nil {
				return fmt.Errorf("goal %s, with the line %s: %w", result.Facts[equivalence.Old].Name, line, err)
			}
		}
		return nil
	})
	t.Logf("%d equivalent, %d different, %d undetermined", equivalentCount, differentCount, undeterminedCount)
	if equivalentCount == 0 || differentCount == 0 || 5*undeterminedCount > equivalentCount+differentCount {
		t.Errorf("%d goals are equivalent, %d different and %d undetermined; expected some of the first two, and few of the last", equivalentCount, differentCount, undeterminedCount)
	}
}

// checkResult checks each example of result, and then result against random complete answers.
func checkResult(s *randbase.Sample, bases [2]*kb.Base, result equivalence.GoalResult) error {
	for _, difference := range result.Differences {
		evals := newEvals(bases, difference.Example)
		outcomes := evalOutcomes(evals, result)
		isComplete := !slices.Contains(difference.Example[equivalence.Old], value.DontKnow)
		if value.Equal(outcomes[equivalence.Old], outcomes[equivalence.New]) || isComplete && !satisfies(evals, difference.Condition) {
			return fmt.Errorf("the example %s gives %v, or is outside its region", s.FormatAnswers(difference.Example[equivalence.Old]), outcomes)
		}
	}
	evals := newEvals(bases, [2][]value.Value{})
	for range 150 {
		answers := s.GenerateAnswers(1, false)
		for _, fact := range s.Base.Root.Questions {
			if fact.HasDefault() && (!fact.IsAsked || s.IntN(3) == 0) {
				answers[fact.Slot] = value.Value{}
			}
		}
		for _, eval := range evals {
			eval.Reset(answers, nil)
		}
		if err := checkAnswers(bases, evals, result); err != nil {
			return fmt.Errorf("for %s: %w", s.FormatAnswers(answers), err)
		}
	}
	return nil
}
