package diff

import (
	"cmp"
	"maps"
	"slices"

	"idss/kb/value"
)

// maxTransitionCount limits the pairs of values that are counted separately for one goal.
const maxTransitionCount = 1000

// A rowTotal counts some rows, and totals their summand in each version.
type rowTotal struct {
	rowCount int
	sums     [2]value.Value // zero if no row has contributed
}

func (t *rowTotal) add(other *rowTotal) {
	t.rowCount += other.rowCount
	if other.sums == [2]value.Value{} {
		return
	}
	isSameSum := t.sums[Old] == t.sums[New] && other.sums[Old] == other.sums[New]
	t.sums[Old] = addNumbers(t.sums[Old], other.sums[Old])
	if isSameSum {
		t.sums[New] = t.sums[Old]
	} else {
		t.sums[New] = addNumbers(t.sums[New], other.sums[New])
	}
}

// addNumbers is value.Add for operands that may be the zero Value, which contributes nothing.
func addNumbers(a, b value.Value) value.Value {
	if a.IsZero() || b.IsZero() {
		return cmp.Or(a, b)
	}
	return value.Add(a, b)
}

// A transition is the rows in which a goal has the same two outcomes.
type transition struct {
	rowTotal
	outcomes [2]goalOutcome // without values in a grouped table
	kind     changeKind
	// netChange is the total of new minus old, over rows in which a number has increased or decreased.
	netChange value.Value
}

type transitionKey struct {
	values   [2]value.Key
	statuses [2]outcomeStatus
	kind     changeKind
}

// A transitionTable counts the transitions of one goal.
type transitionTable struct {
	transitions map[transitionKey]*transition
	// cache holds recent transitions by hashTransition, because a lookup in the map costs as much as a few rules.
	cache [128]*transition
	// isGrouped is true if values are ignored, so that rows are counted only by status and kind.
	isGrouped bool
}

func newTransitionTable(isGrouped bool) transitionTable {
	return transitionTable{transitions: map[transitionKey]*transition{}, isGrouped: isGrouped}
}

// add counts the rows of addend, and groups the table once it exceeds maxTransitionCount.
func (t *transitionTable) add(addend *transition) {
	outcomes := addend.outcomes
	if t.isGrouped {
		outcomes[Old].value, outcomes[New].value = value.Value{}, value.Value{}
	}
	cached := &t.cache[hashTransition(&outcomes, addend.kind)%uint(len(t.cache))]
	if *cached == nil || (*cached).kind != addend.kind || (*cached).outcomes != outcomes {
		*cached = t.findOrInsert(outcomes, addend.kind)
	}
	entry := *cached
	entry.add(&addend.rowTotal)
	entry.netChange = addNumbers(entry.netChange, addend.netChange)
	if len(t.transitions) > maxTransitionCount {
		*t = t.group()
	}
}

// hashTransition is a cheap hash, which distinguishes only integers and the ordinals of choices.
func hashTransition(outcomes *[2]goalOutcome, kind changeKind) uint {
	oldOrdinal, _ := outcomes[Old].value.FastInt64()
	newOrdinal, _ := outcomes[New].value.FastInt64()
	return uint(oldOrdinal*25+newOrdinal*5) + uint(kind)
}

func (t *transitionTable) findOrInsert(outcomes [2]goalOutcome, kind changeKind) *transition {
	key := transitionKey{kind: kind}
	for version, outcome := range outcomes {
		key.statuses[version] = outcome.status
		key.values[version] = outcome.value.Key()
	}
	entry := t.transitions[key]
	if entry == nil {
		entry = &transition{outcomes: outcomes, kind: kind}
		t.transitions[key] = entry
	}
	return entry
}

// group returns a grouped copy of t.
func (t *transitionTable) group() transitionTable {
	grouped := newTransitionTable(true)
	grouped.merge(t)
	return grouped
}

func (t *transitionTable) merge(other *transitionTable) {
	if other.isGrouped && !t.isGrouped {
		*t = t.group()
	}
	for _, addend := range other.listTransitions() { // in order, because a sum that has overflowed is rounded
		t.add(addend)
	}
}

// listTransitions returns the transitions in order of their old and then their new outcome.
func (t *transitionTable) listTransitions() []*transition {
	return slices.SortedFunc(maps.Values(t.transitions), func(a, b *transition) int {
		return cmp.Or(compareOutcomes(a.outcomes[Old], b.outcomes[Old]), compareOutcomes(a.outcomes[New], b.outcomes[New]), cmp.Compare(a.kind, b.kind))
	})
}

// compareOutcomes orders two outcomes of one fact.
func compareOutcomes(a, b goalOutcome) int {
	if a.value.IsZero() || b.value.IsZero() {
		return cmp.Compare(a.status, b.status)
	}
	return value.Compare(a.value, b.value)
}

// A rowTally counts compared rows.
type rowTally struct {
	rowCount, uncomparedCount int
	// unsummedCount counts the rows whose summand has no value.
	unsummedCount int
	changed       rowTotal
	tables        []transitionTable // by goal
}

func newRowTally(goalCount int) (t rowTally) {
	for range goalCount {
		t.tables = append(t.tables, newTransitionTable(false))
	}
	return t
}

// addRow counts a row with a transition for each goal, and reports whether it changes. sums holds its summand.
func (t *rowTally) addRow(transitions []transition, sums [2]value.Value) (isChanged bool) {
	total, isUncompared := rowTotal{1, sums}, false
	for i := range transitions {
		transitions[i].rowTotal = total
		t.tables[i].add(&transitions[i])
		isChanged = isChanged || transitions[i].kind.isChange()
		isUncompared = isUncompared || transitions[i].kind == kindUncompared
	}
	t.rowCount++
	if isChanged {
		t.changed.add(&total)
	} else if isUncompared {
		t.uncomparedCount++
	}
	return isChanged
}

// moveRowsFrom moves the rows of other to t. other then groups the goals that t does.
func (t *rowTally) moveRowsFrom(other *rowTally) {
	t.rowCount += other.rowCount
	t.uncomparedCount += other.uncomparedCount
	t.unsummedCount += other.unsummedCount
	t.changed.add(&other.changed)
	for i := range t.tables {
		t.tables[i].merge(&other.tables[i])
		other.tables[i] = newTransitionTable(t.tables[i].isGrouped)
	}
	*other = rowTally{tables: other.tables}
}

// compareGoals fills transitions, which has an element for each of goals, from the two versions of a row.
func compareGoals(goals []sharedGoal, rows [2]scoredRow, transitions []transition) {
	for i := range goals {
		goal, t := &goals[i], &transitions[i]
		t.outcomes = [2]goalOutcome{readOutcome(rows[Old], goal.facts[Old], i), readOutcome(rows[New], goal.facts[New], i)}
		compared := t.outcomes
		if goal.hasConvertedParts && compared[Old].status == statusDecided {
			compared[Old].value = encodeAsText(convertToJSON(rows[Old].GetSession().Eval, goal.facts, goal.facts[Old].Type, rows[Old].GetValue(i), 0))
		}
		t.kind = goal.classify(&compared)
		t.netChange = value.Value{}
		if t.kind == kindIncreased || t.kind == kindDecreased {
			t.netChange = value.Sub(t.outcomes[New].value, goal.convertToNewUnit(t.outcomes[Old].value))
		}
	}
}
