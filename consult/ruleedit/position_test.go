package ruleedit

import (
	"slices"
	"testing"

	"idss/kb/catalog"
)

const claimsBase = `goals = ["action"]
facts.fraud = { ask = "Fraud?", type = "bool" }
facts.cost = { ask = "Cost?", type = "number", min = 0 }
facts.action = { choices = ["pay", "inspect", "reject"], else = "pay" }
[rules]
fraudulent = { if = "fraud", then.action = "reject" }
small = { if = "cost < 50", then.action = "pay" }
large = { if = "cost > 900", then.action = "inspect" }
routine = { if = "cost < 700", then.action = "pay" }
`

func TestPositionDecidesWhichRulePrevails(t *testing.T) {
	const sentence = "if cost > 500 then action is inspect"
	_, program := writeAndLoadBase(t, claimsBase)
	for position, expected := range map[Position][]string{
		{Placement: First}:    {"overrides fraudulent", "overrides routine"},
		{After, "fraudulent"}: {"overridden_by fraudulent", "overrides routine"},
		{Before, "routine"}:   {"overridden_by fraudulent", "overrides routine"},
		{Placement: Last}:     {"overridden_by fraudulent", "overridden_by routine"},
		{}:                    {"overridden_by fraudulent", "overridden_by routine"},
	} {
		ins := must(PlanInsertion(t.Context(), program, sentence, position))
		var actual []string
		for _, conflict := range ins.Conflicts {
			actual = append(actual, string(ins.GetEffect(conflict))+" "+conflict.RuleName)
			if len(conflict.Example) == 0 {
				t.Errorf("PlanInsertion(%v) has no example for %s, expected one", position, conflict.RuleName)
			}
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("PlanInsertion(%v) has conflicts %q, expected %q", position, actual, expected)
		}
	}
	checkErrorReason(t, "writing without a position", must(PlanInsertion(t.Context(), program, sentence, Position{})).Write(), &catalog.TeachNeedsPosition)
	_, err := PlanInsertion(t.Context(), program, sentence, Position{After, "absent"})
	checkErrorReason(t, "an unknown rule", err, &catalog.TeachUnknownRule)
}
