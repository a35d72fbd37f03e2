package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/x/term"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/data"
	"idss/kb/value"
	"idss/ui/render"
	"idss/ui/signals"
	"idss/ui/theme"
)

// A console is the standard streams, with the global flags that say how to write to them.
type console struct {
	hasPrintedJSON bool
	ctx            context.Context // canceled by a signal; see signals.CheckTermination
	stdin          io.Reader
	stdout, stderr io.Writer
	isDumbTerminal bool

	printer     i18n.Printer
	json, plain bool

	scanner *bufio.Scanner // created by getLineScanner
}

// isTerminal reports whether stream, a reader or a writer, is a terminal.
func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// getTerminalWidth returns the width of stream in cells, or 0 if it is not a terminal.
func getTerminalWidth(stream io.Writer) int {
	file, isFile := stream.(*os.File)
	if !isFile {
		return 0
	}
	width, _, _ := term.GetSize(file.Fd())
	return width
}

// isFullScreen reports whether a command may take over the terminal.
func (c *console) isFullScreen() bool {
	return !c.plain && !c.json && isTerminal(c.stdin) && isTerminal(c.stdout) && !c.isDumbTerminal
}

// getWidth returns the maximum width of a line of the result, in cells.
func (c *console) getWidth() int {
	const defaultWidth, maxWidth = 80, 120
	if width := getTerminalWidth(c.stdout); width > 0 {
		return min(width, maxWidth)
	}
	return defaultWidth
}

// getTheme returns the theme for stdout.
func (c *console) getTheme() theme.Theme { return c.getStreamTheme(c.stdout) }

func (c *console) getStreamTheme(stream io.Writer) theme.Theme {
	file, isFile := stream.(*os.File)
	if c.plain || !isFile {
		return theme.Plain()
	}
	return theme.ForFile(file)
}

// newStdinReader returns a reader of stdin whose reads fail once c.ctx is done.
func (c *console) newStdinReader() io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(c.ctx, func() { writer.CloseWithError(c.ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, c.stdin)
		writer.CloseWithError(err)
	}()
	return reader
}

// getLineScanner returns the scanner of stdin, which is shared so that no buffered line is lost.
func (c *console) getLineScanner() *bufio.Scanner {
	if c.scanner == nil {
		c.scanner = bufio.NewScanner(c.newStdinReader())
		c.scanner.Buffer(nil, maxAnswersBytes)
		c.scanner.Split(newLineSplitter())
	}
	return c.scanner
}

// newLineSplitter returns [bufio.ScanLines] in linear time. ScanLines alone searches a long line
// from its start after each read.
func newLineSplitter() bufio.SplitFunc {
	searchedBytes := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searchedBytes:], '\n') < 0 {
			searchedBytes = len(data)
			return 0, nil, nil
		}
		searchedBytes = 0
		return bufio.ScanLines(data, atEOF)
	}
}

// print writes text and a newline to stdout, with control characters replaced.
func (c *console) print(text string) error { return c.printStyled(value.Sanitize(text)) }

// printStyled is print for text that was sanitized before it was styled. After SIGTERM or SIGHUP
// it writes nothing, and neither does printJSON.
func (c *console) printStyled(text string) error {
	if err := signals.CheckTermination(c.ctx); err != nil {
		return err
	}
	_, err := fmt.Fprintln(c.stdout, text)
	return err
}

// printJSON writes result to stdout as JSON.
func (c *console) printJSON(result any) error {
	if err := signals.CheckTermination(c.ctx); err != nil {
		return err
	}
	c.hasPrintedJSON = true
	return session.WriteJSON(c.stdout, result)
}

// printResult prints result as JSON if --json is set, and otherwise prints text.
func (c *console) printResult(result any, text string) error {
	if c.json {
		return c.printJSON(result)
	}
	return c.print(text)
}

// note writes text and a newline to stderr, with control characters replaced and without the
// password of a connection URL that it quotes.
func (c *console) note(text string) { fmt.Fprintln(c.stderr, value.Sanitize(data.RedactURLs(text))) }

// ignoreInterrupt returns the context for writing the best result so far, which Ctrl+C asks
// for. Any other signal still cancels it.
func (c *console) ignoreInterrupt() context.Context {
	if errors.Is(context.Cause(c.ctx), context.Canceled) {
		return context.WithoutCancel(c.ctx)
	}
	return c.ctx
}

// newRenderContext returns the context for text that is printed to standard output.
func (c *console) newRenderContext() render.Context {
	return render.Context{Printer: c.printer, Theme: c.getTheme()}
}
