//go:build unix

package signals

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopTimeout is how long SIGTSTP has to stop the process. Without job control the kernel
// discards the signal, and no SIGCONT follows.
const stopTimeout = 200 * time.Millisecond

// Suspend stops the process group, and returns when it continues or if it can't be stopped.
// The caller must have restored the terminal and saved its state: SIGTERM and SIGHUP kill
// a suspended process, as a background job can't use the terminal to shut down.
func Suspend() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	signal.Stop(terminations)
	defer notifyTerminations()
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return err
	}
	select {
	case <-continued:
	case <-time.After(stopTimeout):
	}
	return nil
}
