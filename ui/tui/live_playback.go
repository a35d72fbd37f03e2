package tui

import (
	"math"
	"time"

	tea "charm.land/bubbletea/v2"

	"idss/consult/live"
	"idss/kb/catalog"
)

// stepRates holds the speeds in steps per second, the fastest first.
var stepRates = []int{math.MaxInt32, 1000, 200, 50, 10, 3, 1}

const (
	// maxPhasedRate is the highest of stepRates that counts phases, and so shows each of them.
	maxPhasedRate = 10
	// throttledFrameRate is the number of batches per second at the other limited rates.
	throttledFrameRate = 10
	// minBatchTimeout is the least duration of a batch at full speed.
	minBatchTimeout = 100 * time.Millisecond
	// batchToDisplayRatio is the least ratio of a batch's duration to the time taken to display it.
	// It bounds the overhead of the screen.
	batchToDisplayRatio = 50
)

// A moveKind is the distance of a forward move through a run.
type moveKind uint8

const (
	phaseMove moveKind = iota // to the next phase
	stepMove                  // to the end of the next generation, epoch or other step, or to the next breakpoint
)

// isOver reports whether the run has completed or failed, wherever the cursor is.
func (s *liveScreen) isOver() bool { return s.err != nil || s.timeline.GetLatest().IsOver() }

// isEndShown reports whether the run is over, and the cursor is at its last phase.
func (s *liveScreen) isEndShown() bool { return s.isOver() && s.timeline.IsAtEnd() }

// advance makes the queued moves, and then plays on unless the run is paused. If a batch is in
// progress, it interrupts that instead, and finishBatch calls it again.
func (s *liveScreen) advance() {
	if s.run == nil {
		return
	}
	s.timerID++
	s.panePager.refresh()
	if s.isBusy {
		s.run.SetInterrupted(true)
		return
	}
	s.applyQueuedMoves()
	if len(s.queuedMoves) > 0 {
		s.startBatch(s.newMoveBatch(s.queuedMoves[0]))
		return
	}
	if !s.isPaused {
		s.play()
	}
}

// getBreakpointName returns the name of the event at which a stepMove ends, or the zero Message.
func (s *liveScreen) getBreakpointName() catalog.Message {
	return s.timeline.GetLatest().Traits.BreakpointName
}

// newMoveBatch returns the batch that a move of kind needs.
func (s *liveScreen) newMoveBatch(kind moveKind) live.Batch {
	if kind == stepMove && s.getBreakpointName() != (catalog.Message{}) {
		return live.Batch{StepCount: math.MaxInt32, IsTraced: true, StopsAtBreakpoint: true}
	}
	return live.Batch{StepCount: 1, IsTraced: kind == phaseMove}
}

// applyQueuedMoves moves the cursor as far as the timeline allows.
func (s *liveScreen) applyQueuedMoves() {
	for len(s.queuedMoves) > 0 {
		moveCursor := s.timeline.MoveForward
		if s.queuedMoves[0] == stepMove {
			moveCursor = s.timeline.SkipForward
		}
		if !moveCursor() {
			break
		}
		s.queuedMoves = s.queuedMoves[1:]
	}
	if s.isOver() {
		s.queuedMoves = nil
	}
}

// play schedules the next phase or batch at the current speed.
func (s *liveScreen) play() {
	rate := stepRates[s.speedIndex]
	if rate > maxPhasedRate {
		s.timeline.SeekEnd()
	}
	startBatch := func() { s.startBatch(live.Batch{StepCount: rate / throttledFrameRate}) }
	switch {
	case s.isEndShown():
	case s.speedIndex == 0:
		startBatch()
	case rate > maxPhasedRate:
		s.startTimer(time.Second/throttledFrameRate, startBatch)
	default:
		s.startTimer(time.Second/time.Duration(rate), func() { s.queueMove(phaseMove) })
	}
}

func (s *liveScreen) queueMove(kind moveKind) {
	s.queuedMoves = append(s.queuedMoves, kind)
	s.advance()
}

// startTimer calls action after delay, unless the run has advanced, restarted or closed by then.
func (s *liveScreen) startTimer(delay time.Duration, action func()) {
	timerID, run := s.timerID, s.run
	s.queueCommand(tea.Tick(delay, func(time.Time) tea.Msg {
		return callbackMsg(func() {
			if s.timerID == timerID && s.run == run {
				action()
			}
		})
	}))
}

// startBatch runs batch in the background, and sets its timeout.
func (s *liveScreen) startBatch(batch live.Batch) {
	batch.Timeout = max(minBatchTimeout, batchToDisplayRatio*(s.timeline.GetLatest().CaptureTime+s.renderTime))
	ctx, run := s.ctx, s.run
	run.SetInterrupted(false)
	s.isBusy = true
	// A batch that no move awaits shows its result, unless the user has stepped back.
	isAwaited := len(s.queuedMoves) > 0
	s.queueCommand(func() tea.Msg {
		snapshot := run.RunBatch(ctx, batch)
		return callbackMsg(func() {
			if run == s.run {
				s.finishBatch(snapshot, !isAwaited && s.timeline.IsAtEnd())
			}
		})
	})
}

// finishBatch adds snapshot to the timeline, and continues the run or leaves the screen.
func (s *liveScreen) finishBatch(snapshot live.Snapshot, seeksEnd bool) {
	s.isBusy = false
	s.err = snapshot.Err
	s.timeline.Append(snapshot)
	if seeksEnd {
		s.timeline.SeekEnd()
	}
	if s.isOver() && s.err == nil && !s.staysOpen && s.topScreen() == s {
		s.leave()
		return
	}
	s.advance()
}
