package service

import (
	"log/slog"
	"runtime/debug"
)

// RecoverPanic, when deferred, stops a panic and calls onPanic. It logs only the stack, because the
// panic's value may hold an answer.
func RecoverPanic(logger *slog.Logger, onPanic func()) {
	if recover() != nil {
		LogPanic(logger)
		onPanic()
	}
}

// LogPanic logs the stack of the panic from which its caller has recovered.
func LogPanic(logger *slog.Logger) { logger.Error("internal error", "stack", string(debug.Stack())) }
