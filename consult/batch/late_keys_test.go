package batch_test

import (
	"strings"
	"testing"

	"idss/consult/batch"
	"idss/consult/session"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/randbase"
)

func TestLateKeysFromPipeAreRead(t *testing.T) {
	base := randbase.MustLoad(t, `
goals = ["accept"]
facts.income = { ask = "Income?", type = "number" }
facts.bankrupt = { ask = "Bankrupt?", label = "Insolvent", type = "bool", default = false }
facts.accept.formula = "income > 10 and not bankrupt"
`)
	const firstRowCount = 30_000 // more than one chunk
	lateRows := [][2]string{
		{`{"income":20,"bankrupt":true}`, "20,true,false,decided,"},
		{`{"income":20,"insolvent":true}`, "20,true,false,decided,"},
		{`{"income":20,"bankrpt":true}`, `#VALUE! (row 30003) 20,false,,invalid,"bankrpt: the key resembles`},
		{`{"incom":20}`, `#VALUE!,false,,invalid,"incom: the key resembles`},
		{`{"income":20,"clerk":"Wu"}`, "20,false,true,decided,default for Insolvent"},
	}
	input := strings.Repeat(`{"income":20}`+"\n", firstRowCount)
	for _, row := range lateRows {
		input += row[0] + "\n"
	}
	var out strings.Builder
	table, err := data.Open(t.Context(), data.NewStreamSource("stdin", strings.NewReader(input)), data.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b, err := batch.New(t.Context(), session.New(infer.Compile(base), session.Unattended), table, batch.Options{})
	if err != nil {
		t.Fatal(err)
	}
	writer, err := data.NewWriter(&out, data.CSV, table, b.ListOutputColumns())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := b.Run(t.Context(), writer); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")[1+firstRowCount:]
	for i, row := range lateRows {
		if !strings.HasPrefix(lines[i], row[1]) {
			t.Errorf("output for %s = %s, expected it to begin with %s", row[0], lines[i], row[1])
		}
	}
}
