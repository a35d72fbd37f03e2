//go:build unix

package tui

import (
	"context"
	"os/exec"
)

// buildShellCommand has sh run commandLine followed by args, which it does not interpret.
// The trap keeps sh waiting for a program that handles ctrl+c.
func buildShellCommand(ctx context.Context, commandLine string, args []string) *exec.Cmd {
	script := "trap : INT QUIT; " + commandLine + ` "$@"`
	return exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", script, "sh"}, args...)...)
}
