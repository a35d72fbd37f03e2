package batch_test

import (
	"strings"
	"testing"

	"idss/consult/batch"
	"idss/kb/randbase"
)

func TestUnfamiliarAnswersAreNoted(t *testing.T) {
	base := randbase.MustLoad(t, `goals = ["risky"]
facts.term = { ask = "Term?", type = "number", familiar = "[6..60]" }
facts.rooms = { ask = "Rooms?", type = "number", familiar = "< 3, 5" }
facts.sector = { ask = "Sector?", choices = { farm = {}, other = { fallback = true }, shop = {} } }
facts.risky.formula = "sector = 'farm' or term > 36"
`)
	for row, expected := range map[string]string{
		"60,5,Shop":  "true,decided,",
		"61,2,shop":  `true,decided,"term: 61 is outside the range seen in training, 6 to 60"`,
		"12,4,shop":  "false,decided,rooms: 4 is not among the values seen in training",
		"12,2,mine":  `false,decided,"sector: unfamiliar category, not seen in training"`,
		",?,farm":    "true,decided,term: the value is missing; rooms: the value is missing",
		"NA,2,farm":  "true,decided,term: the value is missing",
		"12,2,#REF!": `,invalid,"sector: ""#REF!"" is not one of the choices: farm, other or shop"`,
	} {
		var output strings.Builder
		_, err := runBatch(t.Context(), base, strings.NewReader("term,rooms,sector\n"+row+"\n"), &output, batch.Options{})
		if err != nil || !strings.HasSuffix(output.String(), ","+expected+"\n") {
			t.Errorf("runBatch(%q) = %q, %v, expected the suffix %q", row, output.String(), err, expected)
		}
	}
}
