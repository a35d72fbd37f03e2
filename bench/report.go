package main

import "fmt"

// A unit is the unit of a reported value.
type unit struct {
	name           string
	isHigherBetter bool
}

var (
	perSecond      = unit{"/s", true}
	seconds        = unit{" s", false}
	millis         = unit{" ms", false}
	megabytes      = unit{" MB", false}
	unitless       = unit{"", false}
	percentGap     = unit{"%", false}
	percentCorrect = unit{"%", true}
)

func (u unit) format(x float64) string {
	switch {
	case x >= 1e6:
		return fmt.Sprintf("%.3gM%s", x/1e6, u.name)
	case x >= 1e3 && u.isHigherBetter:
		return fmt.Sprintf("%.3gk%s", x/1e3, u.name)
	case x >= 1e3:
		return fmt.Sprintf("%.0f%s", x, u.name)
	}
	return fmt.Sprintf("%.3g%s", x, u.name)
}

func formatStatus(isMet bool) string {
	if isMet {
		return "met"
	}
	return "MISSED"
}

// reportComparison prints actual, peerValue and their ratio. peerValue is 0 if the peer is not
// installed. target is the required ratio, or 0 for none.
func (h *harness) reportComparison(label string, u unit, actual float64, peer string, peerValue, target float64) {
	if peerValue == 0 {
		fmt.Fprintf(h.out, "  %s\t%s\t%s isn't installed\t\t\n", label, u.format(actual), peer)
		return
	}
	ratio := peerValue / actual
	if u.isHigherBetter {
		ratio = actual / peerValue
	}
	targetText := ""
	if target > 0 {
		targetText = fmt.Sprintf("target %g×: %s", target, formatStatus(ratio >= target))
	}
	fmt.Fprintf(h.out, "  %s\t%s\t%s %s\t%.3g×\t%s\n", label, u.format(actual), peer, u.format(peerValue), ratio, targetText)
}

// reportTarget prints actual, and whether it meets target.
func (h *harness) reportTarget(label string, u unit, actual, target float64) {
	isMet := actual == target || actual > target == u.isHigherBetter
	fmt.Fprintf(h.out, "  %s\t%s\t\t\ttarget %s: %s\n", label, u.format(actual), u.format(target), formatStatus(isMet))
}
