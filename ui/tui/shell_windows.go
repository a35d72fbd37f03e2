package tui

import (
	"context"
	"os/exec"

	"golang.org/x/sys/windows"
)

// buildShellCommand splits commandLine, which must not be empty, by Windows' quoting rules,
// and appends args.
func buildShellCommand(ctx context.Context, commandLine string, args []string) *exec.Cmd {
	argv, err := windows.DecomposeCommandLine(commandLine)
	if err != nil {
		return &exec.Cmd{Err: err}
	}
	return exec.CommandContext(ctx, argv[0], append(argv[1:], args...)...)
}
