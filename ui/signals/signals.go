// Package signals owns the process's signal dispositions.
//
// SIGINT is an interrupt, after which a command may still report its best result so far.
// SIGTERM and SIGHUP are terminations, after which it must write no result.
package signals

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// ShutdownTimeout is how long a command has to return after a termination. The process
// then exits, so that a blocked read or write can't outlive the signal.
const ShutdownTimeout = 2 * time.Second

var extraShutdownTime atomic.Int64

// ExtendShutdownTimeout gives a server extra time to complete its requests. Call it before any signal.
func ExtendShutdownTimeout(extra time.Duration) { extraShutdownTime.Store(int64(extra)) }

// A Termination is the cause of a context that SIGTERM or SIGHUP cancelled. It does not
// match [context.Canceled], which commands treat as an interrupt.
type Termination struct{ Signal syscall.Signal }

func (t Termination) Error() string { return "received signal: " + t.Signal.String() }

// ExitCode returns 128 plus the signal's number.
func (t Termination) ExitCode() int { return 128 + int(t.Signal) }

// CheckTermination returns the [Termination] that cancelled ctx, or nil if there is none.
func CheckTermination(ctx context.Context) error {
	termination, ok := errors.AsType[Termination](context.Cause(ctx))
	if !ok {
		return nil
	}
	return termination
}

// hangupTimeout is how long SIGHUP may follow the failure of a read from a closed terminal.
const hangupTimeout = 500 * time.Millisecond

// WaitForHangup gives SIGHUP time to cancel ctx if err is EIO. When a terminal closes, the
// kernel fails reads from it before it sends the signal.
func WaitForHangup(ctx context.Context, err error) {
	if !errors.Is(err, syscall.EIO) {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(hangupTimeout):
	}
}

var (
	interrupts   = make(chan os.Signal, 1)
	terminations = make(chan os.Signal, 1)
)

// InstallHandlers returns a context that the first signal cancels. After an interrupt, a
// second signal ends the process at once. Call it once in a process.
func InstallHandlers() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signal.Notify(interrupts, os.Interrupt)
	notifyTerminations()
	go func() {
		select {
		case <-interrupts:
			signal.Stop(interrupts)
			signal.Stop(terminations)
			cancel(context.Canceled)
		case received := <-terminations:
			termination := Termination{received.(syscall.Signal)}
			cancel(termination)
			time.Sleep(ShutdownTimeout + time.Duration(extraShutdownTime.Load()))
			os.Exit(termination.ExitCode())
		}
	}()
	return ctx
}

// notifyTerminations leaves SIGHUP ignored if the process inherited that, as under nohup.
func notifyTerminations() {
	signal.Notify(terminations, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(terminations, syscall.SIGHUP)
	}
}

// DiscardInterrupts discards SIGINT and SIGQUIT until restore is called. A child process
// started in between still receives them, which it would not after [signal.Ignore].
func DiscardInterrupts() (restore func()) {
	discarded := make(chan os.Signal, 1)
	signal.Notify(discarded, os.Interrupt, syscall.SIGQUIT)
	signal.Stop(interrupts)
	return func() {
		// Stop waits for the delivery of pending signals, which must not reach interrupts.
		signal.Ignore(os.Interrupt)
		signal.Stop(discarded)
		signal.Notify(interrupts, os.Interrupt)
	}
}
