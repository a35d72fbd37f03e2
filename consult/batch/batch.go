// Package batch evaluates a base for each row of a table.
//
// [New] matches the table's columns to the base's questions, and rejects the table before any
// work if a required one is missing. [Batch.Run] then distributes chunks of rows to workers,
// each with its own session, and writes their output blocks in input order. The number of
// chunks in flight is bounded, so memory does not grow with the file, and a row from a pipe is
// written as soon as it has been scored. Only a row that may be a total waits for the
// preceding chunks. A [Pair] scores each row with two bases in the same pass.
package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"idss/kb/columns"
	"idss/kb/data"
)

// A task carries one chunk of rows from the reader, through a worker, to the writer.
type task struct {
	chunk  data.Chunk
	buffer rowBuffer
	done   chan error

	tallies             []tally       // of this chunk's rows, by batch
	predecessorsWritten chan struct{} // closed once the preceding rows are written
}

// A tally accumulates the rows that one batch has scored.
type tally struct {
	summary *Summary
	totals  *columns.Totals
}

// A rowBuffer holds the results of one chunk until the preceding chunks have been flushed.
type rowBuffer interface {
	// add appends the result of row, which each batch's scorer has just scored.
	add(scorers []*scorer, row *data.Row)
	// flush delivers the results and empties the buffer.
	flush() error
}

// A blockBuffer holds rows that are encoded for out.
type blockBuffer struct {
	out   *data.Writer
	block *data.Block
}

func (b blockBuffer) add(scorers []*scorer, row *data.Row) {
	b.block.Add(scorers[0].convertRow(row, b.out), scorers[0].cells...)
}

func (b blockBuffer) flush() error { return b.out.Write(b.block) }

// Run scores every row and writes it to out, which the caller must commit. After an error, the
// summary covers the rows that were written.
func (b *Batch) Run(ctx context.Context, out *data.Writer) (*Summary, error) {
	tallies, err := scoreRows(ctx, []*Batch{b}, func() rowBuffer { return blockBuffer{out, out.NewBlock()} })
	summary := tallies[0].summary
	if err == nil {
		out.SetSummary(summary.listSheetRows(b.Printer))
	}
	return summary, err
}

// scoreRows scores every row with each of batches, which share one table, into buffers from
// newBuffer, and flushes them in input order. It returns a tally for each batch.
func scoreRows(ctx context.Context, batches []*Batch, newBuffer func() rowBuffer) ([]tally, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := runtime.GOMAXPROCS(0)
	inFlight := 2*workers + 2
	freeBuffers, ordered, pending := make(chan rowBuffer, inFlight), make(chan *task, inFlight), make(chan *task, inFlight)
	for range inFlight {
		freeBuffers <- newBuffer()
	}
	var tallies []tally
	for _, b := range batches {
		tallies = append(tallies, tally{b.newSummary(), b.layout.NewTotals()})
	}
	for range workers {
		go processTasks(ctx, batches, tallies, pending)
	}
	go readChunks(ctx, batches[0].table, freeBuffers, ordered, pending)
	for {
		t, err := receiveOrCancel(ctx, ordered)
		if err != nil {
			return tallies, err
		}
		close(t.predecessorsWritten)
		taskErr, err := receiveOrCancel(ctx, t.done)
		if errors.Is(taskErr, io.EOF) {
			return tallies, nil
		}
		if err := errors.Join(err, taskErr); err != nil {
			return tallies, err
		}
		if err := t.buffer.flush(); err != nil {
			return tallies, err
		}
		for i, b := range batches {
			tallies[i].summary.merge(t.tallies[i].summary)
			tallies[i].totals.Merge(t.tallies[i].totals)
			b.writtenCount.Store(int64(tallies[i].summary.CountRows()))
		}
		freeBuffers <- t.buffer
	}
}

func receiveOrCancel[T any](ctx context.Context, from <-chan T) (v T, err error) {
	select {
	case v = <-from:
	case <-ctx.Done():
	}
	return v, ctx.Err()
}

// readChunks sends a task for each chunk to ordered and pending, and a last one to ordered
// with the error that ends the table. Each task holds one of freeBuffers, which guarantees
// space in both channels.
func readChunks(ctx context.Context, table *data.Table, freeBuffers <-chan rowBuffer, ordered, pending chan<- *task) {
	defer close(pending)
	for {
		buffer, err := receiveOrCancel(ctx, freeBuffers)
		if err != nil {
			return
		}
		t := &task{buffer: buffer, done: make(chan error, 1), predecessorsWritten: make(chan struct{})}
		ordered <- t
		if err := callWithRecover(func() (err error) { t.chunk, err = table.Next(); return err }); err != nil {
			t.done <- err
			return
		}
		pending <- t
	}
}

// processTasks scores the rows of each of tasks into its buffer, and reports on its done channel.
// written holds each batch's tally of the rows that have been flushed.
func processTasks(ctx context.Context, batches []*Batch, written []tally, tasks <-chan *task) {
	var scorers []*scorer // allocated in this goroutine, so that workers share no cache line
	groupSize := 1
	for _, b := range batches {
		scorers = append(scorers, b.newScorer())
		groupSize = max(groupSize, b.getGroupSize())
	}
	rows := make([]data.Row, groupSize)
	for t := range tasks {
		t.done <- callWithRecover(func() error {
			for i, s := range scorers {
				s.beginTask(ctx, t, written[i].totals)
			}
			return t.scoreChunk(scorers, rows)
		})
	}
}

// beginTask gives s a new tally for the chunk of t. priorTotals covers the preceding chunks once they
// have been written.
func (s *scorer) beginTask(ctx context.Context, t *task, priorTotals *columns.Totals) {
	s.summary = s.newSummary()
	s.totals = s.totals.Fork()
	t.tallies = append(t.tallies, tally{s.summary, s.totals})
	s.waitForPriorTotals = func() *columns.Totals {
		if _, err := receiveOrCancel(ctx, t.predecessorsWritten); err != nil {
			return nil
		}
		return priorTotals
	}
}

// scoreChunk scores the rows of t in groups, for which rows is the storage.
func (t *task) scoreChunk(scorers []*scorer, rows []data.Row) error {
	rowCount := 0
	for row := range t.chunk {
		row.CloneInto(&rows[rowCount])
		rowCount++
		if rowCount < len(rows) {
			continue
		}
		if err := t.scoreGroup(scorers, rows); err != nil {
			return err
		}
		rowCount = 0
	}
	return t.scoreGroup(scorers, rows[:rowCount])
}

func (t *task) scoreGroup(scorers []*scorer, rows []data.Row) error {
	for _, s := range scorers {
		s.readGroup(rows)
	}
	for rowIndex := range rows {
		for _, s := range scorers {
			if err := s.scoreRow(&rows[rowIndex], rowIndex); err != nil {
				return err
			}
		}
		t.buffer.add(scorers, &rows[rowIndex])
	}
	return nil
}

// callWithRecover calls work and converts a panic to an error, so that a partial output file
// is still removed.
func callWithRecover(work func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return work()
}

// GetWrittenCount returns the number of rows written so far. It is safe for concurrent use.
func (b *Batch) GetWrittenCount() int { return int(b.writtenCount.Load()) }
