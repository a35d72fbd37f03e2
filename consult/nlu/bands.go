package nlu

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"idss/kb"
	"idss/kb/value"
)

// A band is a choice whose label is a range of numbers, such as "4 to 6 years".
type band struct {
	choice    string
	low, high float64 // inclusive
	unit      string
}

// bandPattern matches a label that is a range. Its groups are "under", a number, a second number,
// the unit and "or more".
var bandPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(under |below |less than |不足)? ?([\d.]+|an?\b) ?(?:(?:to|[-–至到]) ?([\d.]+))? ?(\S+?)( or more| and over|及以上)?$`)
})

// listBands returns the choices of fact that are ranges in one unit, or nil if there are fewer than
// two.
func listBands(fact *kb.Fact) (bands []band) {
	if fact.Type.Kind != value.Choice {
		return nil
	}
	for _, option := range getOptions(fact) {
		parsed, ok := parseBand(option.Label.In(value.English))
		if ok && (bands == nil || strings.TrimSuffix(parsed.unit, "s") == strings.TrimSuffix(bands[0].unit, "s")) {
			parsed.choice = option.Name
			bands = append(bands, parsed)
		}
	}
	if len(bands) < 2 {
		return nil
	}
	return bands
}

// parseBand parses label as "under 5 kg", "5 to 9 kg" or "10 kg or more".
func parseBand(label string) (band, bool) {
	groups := bandPattern().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(label, ",", "")))
	if groups == nil {
		return band{}, false
	}
	first, err := strconv.ParseFloat(groups[2], 64)
	if err != nil { // an article
		first = 1
	}
	switch {
	case groups[1] != "":
		return band{low: 0, high: math.Nextafter(first, 0), unit: groups[4]}, true
	case groups[5] != "":
		return band{low: first, high: math.Inf(1), unit: groups[4]}, true
	}
	second, err := strconv.ParseFloat(groups[3], 64)
	return band{low: first, high: second, unit: groups[4]}, err == nil
}

// findBand returns the name of the only choice in bands that contains quantity, or "". If direction
// is -1 or 1, the choice must contain every number below or above quantity instead.
func findBand(bands []band, quantity amount, direction int) (choice string) {
	spec := value.FormatSpec{Type: value.Type{Kind: value.Number}, Unit: quantity.unitName}
	parsed, err := spec.Parse(quantity.text, false)
	if err != nil {
		return ""
	}
	low, high := parsed.Float64(), parsed.Float64()
	switch direction {
	case -1:
		low, high = 0, math.Nextafter(high, 0)
	case 1:
		high = math.Inf(1)
	}
	for _, candidate := range bands {
		if low < candidate.low || high > candidate.high {
			continue
		}
		if choice != "" {
			return ""
		}
		choice = candidate.choice
	}
	return choice
}

// getBoundDirection returns -1 if the number at tokens is an upper bound, as in "under 5", 1 if it
// is a lower bound, and otherwise 0.
func (s *sentence) getBoundDirection(tokens span) int {
	before := s.tokenAt(tokens.from - 1)
	switch {
	case before.role == roleBound && before.isOneOf(" under below les fewer 不到 不足 少于 小于 低于 "):
		return -1
	case before.role == roleBound && before.isOneOf(" above mor 超过 多于 大于 高于 至少 "), s.tokenAt(tokens.to).key == "以上":
		return 1
	}
	return 0
}

// inferBandUnit returns the unit of bands, with its spelling in the Chinese label of fact's choice.
func inferBandUnit(fact *kb.Fact, bands []band) value.LocalizedText {
	unit := value.LocalizedText{bands[0].unit}
	for _, option := range getOptions(fact) {
		if parsed, ok := parseBand(option.Label[value.Chinese]); ok {
			unit[value.Chinese] = parsed.unit
		}
	}
	return unit
}
