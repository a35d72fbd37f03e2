package tui

import (
	"context"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"idss/ui/signals"
)

// An editorCommand is a [tea.ExecCommand] during which ctrl+c reaches only the editor.
type editorCommand struct{ *exec.Cmd }

// newEditorCommand returns the command that opens file at line. editor is the path of a
// program, or else a command line. The process is sent SIGTERM when ctx is cancelled.
func newEditorCommand(ctx context.Context, editor, file string, line int) editorCommand {
	file, _ = filepath.Abs(file) // so that it can't be taken for a flag
	var cmd *exec.Cmd
	if _, err := exec.LookPath(editor); err == nil {
		cmd = exec.CommandContext(ctx, editor, buildEditorArgs(editor, file, line)...)
	} else {
		cmd = buildShellCommand(ctx, editor, buildEditorArgs(parseProgramPath(editor), file, line))
	}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return editorCommand{cmd}
}

func (c editorCommand) Run() error {
	restore := signals.DiscardInterrupts()
	defer restore()
	return c.Cmd.Run()
}

func (c editorCommand) SetStdin(r io.Reader)  { c.Stdin = r }
func (c editorCommand) SetStdout(w io.Writer) { c.Stdout = w }
func (c editorCommand) SetStderr(w io.Writer) { c.Stderr = w }

var firstShellWord = regexp.MustCompile(`^(?:"[^"]*"|'[^']*'|\\ |\S)*`)

// parseProgramPath returns the first word of commandLine, without its quotes.
func parseProgramPath(commandLine string) string {
	return strings.NewReplacer(`"`, "", "'", "").Replace(firstShellWord.FindString(commandLine))
}

// buildEditorArgs returns the arguments with which the editor at programPath opens file at line.
func buildEditorArgs(programPath, file string, line int) []string {
	name := strings.ToLower(programPath[strings.LastIndexAny(programPath, `/\`)+1:])
	position := file + ":" + strconv.Itoa(line)
	switch strings.TrimSuffix(name, filepath.Ext(name)) {
	case "code", "codium":
		return []string{"--goto", position}
	case "subl", "zed", "hx":
		return []string{position}
	case "notepad":
		return []string{file}
	case "notepad++":
		return []string{"-n" + strconv.Itoa(line), file}
	}
	return []string{"+" + strconv.Itoa(line), file}
}
