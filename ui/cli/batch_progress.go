package cli

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/batch"
	"idss/kb/data"
	"idss/ui/layout"
)

const progressBarInterval = 100 * time.Millisecond

// showProgress draws a progress bar on stderr until hide is called. It draws nothing unless
// stderr is a terminal to which no rows are written.
func (a *app) showProgress(rowBatch *batch.Batch, table *data.Table, writesRowsToStdout bool) (hide func()) {
	if a.plain || !isTerminal(a.stderr) || a.isDumbTerminal || writesRowsToStdout && isTerminal(a.stdout) {
		return func() {}
	}
	done := make(chan struct{})
	startTime := time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		ticks := time.Tick(progressBarInterval)
		for {
			readBytes, totalBytes := table.Progress()
			bar := a.formatProgressBar(readBytes, totalBytes, rowBatch.GetWrittenCount(), time.Since(startTime))
			fmt.Fprint(a.stderr, "\r"+layout.Truncate(bar, max(getTerminalWidth(a.stderr), 20)-1)+ansi.EraseLineRight)
			select {
			case <-ticks:
			case <-done:
				fmt.Fprint(a.stderr, "\r"+ansi.EraseLineRight)
				return
			}
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}

// formatProgressBar shows only rowCount and elapsed if totalBytes is 0, as it is for a pipe or a
// database.
func (a *app) formatProgressBar(readBytes, totalBytes int64, rowCount int, elapsed time.Duration) string {
	const barWidth = 30
	styles := a.getStreamTheme(a.stderr)
	status := a.printer.FormatRowCount(rowCount) + styles.Muted.Render(" · "+elapsed.Truncate(time.Second).String())
	if totalBytes == 0 {
		return status
	}
	percent := int(min(100, 100*readBytes/totalBytes))
	filledWidth := barWidth * percent / 100
	return fmt.Sprintf("%s%s %3d%%  %s", styles.Accent.Render(strings.Repeat("━", filledWidth)), styles.Rule.Render(strings.Repeat("─", barWidth-filledWidth)), percent, status)
}
