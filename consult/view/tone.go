package view

// A Tone is the role of a mark in a picture. The theme gives each a style.
type Tone int

const (
	PlainTone    Tone = iota
	MutedTone         // secondary text
	FaintTone         // axes, edges and tracks; not for text
	TitleTone         // headings
	AccentTone        // the most important marks
	FocusTone         // the item that the current phase acts on
	SelectedTone      // like FocusTone, with a background
	GoodTone
	WarningTone
	BadTone
	firstSeriesTone
)

// SeriesTone returns the tone of the series, class or cluster at index.
func SeriesTone(index int) Tone { return firstSeriesTone + Tone(index) }

// SeriesIndex is the inverse of SeriesTone. isSeries is false for any other tone.
func (t Tone) SeriesIndex() (index int, isSeries bool) {
	return int(t - firstSeriesTone), t >= firstSeriesTone
}

var seriesSymbols = []rune("●×▲○■+◇□ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz?")

// SeriesSymbol returns the symbol that identifies the series at index without color.
func SeriesSymbol(index int) rune { return seriesSymbols[min(index, len(seriesSymbols)-1)] }

// A Fragment is a piece of text in one tone.
type Fragment struct {
	Text string
	Tone Tone
}

// A Line is a sequence of fragments.
type Line []Fragment

// Lines is text that is aligned by its builder, such as worked formulas. A line that is too long is
// wrapped.
type Lines []Line

func (Lines) isContent() {}
