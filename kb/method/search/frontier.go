package search

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// An entry is a node in the frontier.
type entry struct {
	node               int
	priority, estimate float64
}

// compareEntries orders entries by priority, then heuristic estimate, then insertion order.
func compareEntries(a, b entry) int {
	if a.priority != b.priority {
		return cmp.Compare(a.priority, b.priority)
	}
	return cmp.Or(cmp.Compare(a.estimate, b.estimate), a.node-b.node)
}

// A frontier determines which node is expanded next.
type frontier interface {
	Len() int
	push(entry)
	pop() entry
	// peek returns up to n next entries without removing them.
	peek(n int) []entry
}

type entries []entry

func (e entries) Len() int           { return len(e) }
func (e entries) peek(n int) []entry { return e[:min(n, len(e))] }
func (e *entries) push(x entry)      { *e = append(*e, x) }

func (e *entries) pop() entry {
	x := (*e)[0]
	*e = (*e)[1:]
	return x
}

// A queue is a FIFO frontier.
type queue struct{ entries }

// A stack is a LIFO frontier.
type stack struct{ entries }

func (s *stack) pop() entry {
	x := s.entries[s.Len()-1]
	s.entries = s.entries[:s.Len()-1]
	return x
}

func (s *stack) peek(n int) []entry {
	top := slices.Clone(s.entries[max(0, s.Len()-n):])
	slices.Reverse(top)
	return top
}

// A priorityQueue is a frontier that pops the lowest priority value first.
type priorityQueue struct{ stack }

func (q *priorityQueue) Less(i, j int) bool { return compareEntries(q.entries[i], q.entries[j]) < 0 }
func (q *priorityQueue) Swap(i, j int)      { q.entries[i], q.entries[j] = q.entries[j], q.entries[i] }
func (q *priorityQueue) Push(x any)         { q.entries.push(x.(entry)) }
func (q *priorityQueue) Pop() any           { return q.stack.pop() }
func (q *priorityQueue) push(x entry)       { heap.Push(q, x) }
func (q *priorityQueue) pop() entry         { return heap.Pop(q).(entry) }

// peek sorts only the first n levels of the heap, which contain its n smallest entries.
func (q *priorityQueue) peek(n int) []entry {
	return entries(slices.SortedFunc(slices.Values(q.entries.peek(1<<n)), compareEntries)).peek(n)
}

// A hillClimbFrontier holds at most one entry: the best that improves on the last one popped.
type hillClimbFrontier struct {
	entries
	bestPriority float64
}

func (f *hillClimbFrontier) push(x entry) {
	if x.priority < f.bestPriority {
		f.entries = entries{x}
		f.bestPriority = x.priority
	}
}

func newFrontier(m Method) frontier {
	switch m {
	case Depth:
		return &stack{}
	case Greedy, AStar:
		return &priorityQueue{}
	case Climb:
		return &hillClimbFrontier{bestPriority: math.Inf(1)}
	}
	return &queue{}
}
