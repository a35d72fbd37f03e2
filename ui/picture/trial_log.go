package picture

import (
	"idss/consult/view"
	"idss/ui/canvas"
	"idss/ui/layout"
)

const (
	minTrialLogHeight, preferredTrialLogHeight = 6, 9
	// minTrialValuesWidth is the width below which the last columns are dropped, to leave room for
	// the values.
	minTrialValuesWidth = 24
	trialColumnGap      = 2
)

type trialLogPicture struct {
	Context
	log view.TrialLog
}

// Measure does not depend on the number of rows, so that the layout stays still as the log grows.
func (trialLogPicture) Measure(int) Size {
	return Size{MinHeight: minTrialLogHeight, PreferredHeight: preferredTrialLogHeight, IsElastic: true}
}

func (p trialLogPicture) Draw(width, height int) string {
	c := canvas.New(width, height)
	rows := p.log.Rows[:max(0, min(len(p.log.Rows), height-1))]
	x := 0
	for i, columnWidth := range p.fitColumns(rows, width) {
		drawCell := func(y int, text string, tone view.Tone) {
			if p.log.Columns[i].Numeric {
				c.DrawRightText(x+columnWidth, y, text, tone)
			} else {
				c.DrawText(x, y, layout.Truncate(text, columnWidth), tone)
			}
		}
		drawCell(0, p.log.Columns[i].Title, view.MutedTone)
		for rowIndex, row := range rows {
			drawCell(1+rowIndex, row[i], p.getCellTone(rowIndex, i))
		}
		x += columnWidth + trialColumnGap
	}
	return c.Render(p.Theme)
}

func (p trialLogPicture) getCellTone(rowIndex, columnIndex int) view.Tone {
	switch {
	case columnIndex == view.TrialOutcomeColumn:
		return p.log.Tones[rowIndex]
	case rowIndex == 0:
		return view.FocusTone
	}
	return view.PlainTone
}

// fitColumns returns the widths of the columns that fit in width. The values take what the others
// leave.
func (p trialLogPicture) fitColumns(rows [][]string, width int) []int {
	widths := make([]int, len(p.log.Columns))
	freeWidth := width + trialColumnGap
	for i, column := range p.log.Columns {
		widths[i] = canvas.MeasureText(column.Title)
		for _, row := range rows {
			widths[i] = max(widths[i], canvas.MeasureText(row[i]))
		}
		freeWidth -= widths[i] + trialColumnGap
	}
	valuesWidth := widths[view.TrialValuesColumn]
	for len(widths) > view.TrialValuesColumn+1 && valuesWidth+freeWidth < min(valuesWidth, minTrialValuesWidth) {
		freeWidth += widths[len(widths)-1] + trialColumnGap
		widths = widths[:len(widths)-1]
	}
	widths[view.TrialValuesColumn] = max(0, valuesWidth+freeWidth)
	return widths
}
