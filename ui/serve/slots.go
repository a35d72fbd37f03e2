package serve

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A slotPool limits the work in progress. One user can hold at most half of its slots, so that the others are
// still served. It is safe for concurrent use.
type slotPool struct {
	capacity int64
	slots    *semaphore.Weighted

	mutex        sync.Mutex
	countsByUser map[string]int64
}

func newSlotPool(capacity int64) *slotPool {
	return &slotPool{capacity: capacity, slots: semaphore.NewWeighted(capacity), countsByUser: map[string]int64{}}
}

// tryAcquire takes count slots for userName without waiting, and reports whether it did.
func (p *slotPool) tryAcquire(userName string, count int64) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.countsByUser[userName]+count > p.capacity/2 || !p.slots.TryAcquire(count) {
		return false
	}
	p.countsByUser[userName] += count
	return true
}

// release returns count slots that userName holds.
func (p *slotPool) release(userName string, count int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.countsByUser[userName] -= count
	p.slots.Release(count)
}

// drain waits until every slot is released or ctx is done. No slot can be acquired afterwards.
func (p *slotPool) drain(ctx context.Context) error { return p.slots.Acquire(ctx, p.capacity) }
