package metaheuristic

import (
	"runtime"
	"sync/atomic"
	"time"
)

// idleTimeout is how long an idle worker goroutine polls for the next batch before it exits.
const idleTimeout = 200 * time.Microsecond

// A workerPool distributes batches of jobs across cores.
//
// A generation of a cheap objective takes about as long as waking a goroutine. Worker goroutines
// therefore spin while waiting for the next batch, and exit after idleTimeout. The caller also
// runs jobs, so it never waits for a goroutine to start.
//
// method.RunParallel starts goroutines for each call, which suits longer work. In place of this
// pool, it makes BenchmarkRun 7% to 50% slower on two idle cores.
type workerPool struct {
	workers []*worker // workers[0] belongs to the calling goroutine
	tuner   parallelismTuner
	current atomic.Pointer[jobBatch]
}

type jobBatch struct {
	job                     func(w *worker, i int)
	size, chunkSize         int64
	claimedCount, doneCount atomic.Int64
	panicValue              atomic.Pointer[any]
}

func newWorkerPool(newWorker func() *worker) *workerPool {
	p := &workerPool{workers: make([]*worker, runtime.GOMAXPROCS(0))}
	for i := range p.workers {
		p.workers[i] = newWorker()
	}
	return p
}

// runBatch runs job(w, 0) … job(w, jobCount-1) and waits for them. If a job panics, runBatch
// panics with the same value after all work has stopped, for Step to recover.
func (p *workerPool) runBatch(jobCount int, job func(w *worker, i int)) {
	if len(p.workers) == 1 || p.tuner.isSerial() {
		for i := range jobCount {
			job(p.workers[0], i)
		}
		return
	}
	b := &jobBatch{job: job, size: int64(jobCount), chunkSize: int64(max(1, jobCount/(5*len(p.workers))))}
	p.current.Store(b)
	for _, w := range p.workers[1:min(jobCount, len(p.workers))] {
		if !w.busy.Load() {
			w.busy.Store(true)
			go p.pollBatches(w)
		}
	}
	for b.runChunk(p.workers[0]) {
	}
	for spins := 1; b.doneCount.Load() < b.size; spins++ {
		if spins%(1<<14) == 0 {
			runtime.Gosched() // a worker goroutine may be waiting for this core
		}
	}
	if cause := b.panicValue.Load(); cause != nil {
		panic(*cause)
	}
}

// pollBatches runs jobs on w from each new batch, until none arrives for idleTimeout.
func (p *workerPool) pollBatches(w *worker) {
	defer w.busy.Store(false)
	var last *jobBatch
	for idleSince := time.Now(); time.Since(idleSince) < idleTimeout; {
		if b := p.current.Load(); b != last {
			for b.runChunk(w) {
			}
			last = b
			idleSince = time.Now()
		}
	}
}

// runChunk claims and runs the next chunk of jobs on w, and reports whether more may remain.
func (b *jobBatch) runChunk(w *worker) bool {
	from := b.claimedCount.Add(b.chunkSize) - b.chunkSize
	to := min(from+b.chunkSize, b.size)
	if from >= to {
		return false
	}
	defer func() {
		if cause := recover(); cause != nil {
			b.panicValue.Store(new(cause))
			b.doneCount.Add(max(0, b.size-b.claimedCount.Swap(b.size))) // cancel the unclaimed jobs
		}
		b.doneCount.Add(to - from)
	}()
	for i := from; i < to; i++ {
		b.job(w, int(i))
	}
	return true
}
