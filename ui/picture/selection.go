package picture

import (
	"image"
	"math"
	"strings"

	"idss/consult/view"
	"idss/ui/canvas"
	"idss/ui/layout"
)

// A tournamentPicture draws each tournament as a bracket.
type tournamentPicture struct {
	Context
	cards cardGrid
}

func newTournamentPicture(context Context, tournaments view.Tournaments) tournamentPicture {
	labelWidth, fitnessWidth := 0, 0
	for _, tournament := range tournaments {
		for _, contestant := range tournament.Contestants {
			labelWidth = max(labelWidth, canvas.MeasureText(contestant.Label))
			fitnessWidth = max(fitnessWidth, canvas.MeasureText(contestant.Fitness))
		}
	}
	p := tournamentPicture{Context: context}
	for _, tournament := range tournaments {
		card := make(view.Lines, 2)
		for i, contestant := range tournament.Contestants {
			text := layout.Pad(contestant.Label, labelWidth) + " " + layout.PadLeft(contestant.Fitness, fitnessWidth)
			card[i] = view.Line{{Text: text + " ─" + [2]string{"╮", "╯"}[i], Tone: view.MutedTone}}
			if i == tournament.WinnerIndex {
				card[i] = view.Line{{Text: text + " ━" + [2]string{"┯", "┷"}[i] + "━ " + contestant.Label, Tone: view.GoodTone}, {Text: " → " + tournament.Purpose, Tone: view.MutedTone}}
			}
		}
		p.cards = append(p.cards, card)
	}
	return p
}

func (p tournamentPicture) Measure(width int) Size {
	cardWidth, cardHeight := p.cards.measureCard()
	height := cardHeight * divideRoundingUp(len(p.cards), p.cards.countColumns(width))
	return Size{MinWidth: cardWidth, MinHeight: min(height, 5), PreferredWidth: 2*cardWidth + cardGap, PreferredHeight: height}
}

func (p tournamentPicture) Draw(width, height int) string {
	c := canvas.New(width, height)
	p.cards.draw(c, p.Context, image.Rect(0, 0, width, height))
	return c.Render(p.Theme)
}

// A selectionBarsPicture draws view.SelectionBars, in several columns if one is too short.
type selectionBarsPicture struct {
	Context
	view.SelectionBars
}

const minSelectionBarWidth, maxSelectionBarWidth = 3, 40

func (p selectionBarsPicture) Measure(width int) Size {
	const maxSingleColumnHeight = 21
	cards := p.buildCards(minSelectionBarWidth)
	cardWidth, _ := cards.measureCard()
	height := max(min(len(cards), maxSingleColumnHeight), divideRoundingUp(len(cards), cards.countColumns(width)))
	return Size{MinWidth: cardWidth, MinHeight: min(height, 5), PreferredWidth: cardWidth + 10, PreferredHeight: height}
}

func (p selectionBarsPicture) Draw(width, height int) string {
	cards := p.buildCards(minSelectionBarWidth)
	cardWidth, _ := cards.measureCard()
	columnCount := max(1, divideRoundingUp(len(cards), max(1, height)))
	freeWidth := max(0, (width+cardGap)/columnCount-cardGap-cardWidth)
	c := canvas.New(width, height)
	p.buildCards(min(minSelectionBarWidth+freeWidth, maxSelectionBarWidth)).draw(c, p.Context, image.Rect(0, 0, width, height))
	return c.Render(p.Theme)
}

// buildCards returns a line for each bar, of which the longest has barWidth cells, and one for the
// cutoff.
func (p selectionBarsPicture) buildCards(barWidth int) (cards cardGrid) {
	labelWidth, maxValue := 0, math.SmallestNonzeroFloat64
	for _, bar := range p.Bars {
		labelWidth = max(labelWidth, canvas.MeasureText(bar.Label))
		maxValue = max(maxValue, bar.Value)
	}
	for i, bar := range p.Bars {
		if p.CutoffLabel != "" && i == p.CutoffIndex {
			cards = append(cards, view.Lines{{{Text: strings.Repeat("╍", labelWidth+1+barWidth) + " " + p.CutoffLabel, Tone: view.WarningTone}}})
		}
		line := view.Line{{Text: layout.Pad(bar.Label, labelWidth+1)}, {Text: formatShareBar(bar.Value/maxValue, barWidth) + " ", Tone: bar.Tone}}
		cards = append(cards, view.Lines{append(line, bar.Note...)})
	}
	return cards
}

// formatShareBar returns a bar that fills share, from 0 to 1, of width cells, padded with spaces.
func formatShareBar(share float64, width int) string {
	eighths := min(max(0, int(math.Round(8*share*float64(width)))), 8*width)
	bar := strings.Repeat("█", eighths/8)
	if eighths%8 > 0 {
		bar += string('█' + rune(8-eighths%8))
	}
	return layout.Pad(bar, width)
}
