package tui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"idss/consult/cases"
)

const repairsBase = `title = "Repairs"
goals = ["fixed_count"]

[facts]
tickets = { list_of = "ticket", from = { file = "tickets.csv" } }
fixed_count = { label = "Tickets fixed", formula = "count(tickets, it.state = 'fixed')" }

[frames.ticket.facts]
name = { type = "text" }
state = { label = "State", choices = ["new", "quoted", "fixed"], default = "new" }
price = { label = "Price", ask = "What will it cost?", type = "number", min = 0 }

[frames.ticket.problems.work]
method = "manual"
state = ["state"]
goal = "state = 'fixed'"
moves.quote = { label = "Send the quote", if = "state = 'new' and price > 0", then = { state = "quoted" } }
moves.fix = { label = "Fix it", if = "state = 'quoted'", then = { state = "fixed" } }

[charts]
new = { kind = "table", worklist = true, title = "New", over = "where(tickets, it.state = 'new')", show = ["state", "price"] }
quoted = { kind = "table", worklist = true, title = "Quoted", over = "where(tickets, it.state = 'quoted')", show = ["state", "price"] }
`

// openRepairs opens the worklists of repairsBase, whose file has the text ticketsCSV.
func openRepairs(t *testing.T, ticketsCSV string) *terminal {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "repairs.toml", repairsBase)
	writeFile(t, "tickets.csv", ticketsCSV)
	term := openTerminal(t, Options{Library: library, Session: startSession(t, "repairs.toml")}, 80, 24)
	term.press("", "Tickets fixed: 0", "o worklists")
	term.press("o", "[Work]")
	return term
}

func TestWorklistAnswersMovesAndUndoes(t *testing.T) {
	term := openRepairs(t, "name,work\nPump,\nValve,\nBoiler,\n")
	term.press("", "[New 3]", "Quoted 0", "› Pump   │ new   │     ?")
	term.press(down+enter, "› Price", "not answered", "needs Price")
	term.press(down+enter, "What will it cost?")
	term.press("40"+enter, "› → Send the quote", "enter make the move")
	term.press(enter, "Valve is now in Quoted.", "[New 2]", "› Boiler")
	term.press("l", "[Quoted 1]", "› Valve │ quoted │    40")
	term.press(enter, "Done so far: Send the quote", "› → Fix it")
	term.press("u", "Valve is now in New.", "This table has no rows.")
	term.press("h", "[New 3]", "Valve  │ new   │    40")
}

func TestWorklistRecordLeavesStateOfIllegalMove(t *testing.T) {
	term := openRepairs(t, "name,price,work\nPump,40,quote\nValve,,\n")
	term.press("l"+enter, "[Quoted 1]", "› → Fix it")
	term.press(up+enter, "What will it cost?")
	term.press("0"+enter, "New 2", "[Quoted 0]")
}

func TestWorklistMouse(t *testing.T) {
	term := openRepairs(t, "name,price\nPump,10\nValve,20\n")
	term.click("Valve", "› Valve")
	term.click("Valve", "› → Send the quote")
	term.click("Send the quote", "Valve is now in Quoted.")
	term.click("Quoted 1", "[Quoted 1]", "› Valve")
}

func TestWorklistFiltersLongTable(t *testing.T) {
	var rows strings.Builder
	for number := range 500 {
		fmt.Fprintf(&rows, "Job %d,5\n", number+1)
	}
	term := openRepairs(t, "name,price\n"+rows.String())
	term.press("G", "› Job 500", "500/500")
	term.press("/job 321", "› Job 321")
	term.press(enter, "› → Send the quote")
	term.press(enter, "Job 321 is now in Quoted.", "[New 499]")
	term.press("l", "› Job 321 │ quoted")
}

func TestTaxCaseIsWorkedAcrossSessions(t *testing.T) {
	t.Chdir(t.TempDir())
	store := cases.NewStore(t.TempDir(), time.Now)
	t.Cleanup(func() { _ = store.Close() })
	saver, err := store.NewSaver("spring")
	if err != nil {
		t.Fatal(err)
	}
	term := openTerminal(t, Options{Library: library, Session: startSession(t, "tax-audit"), Saving: &Saving{Store: store, Saver: saver}}, 80, 24)
	term.press(enter, "Read 140 rows")
	term.press(enter, "How many hours")
	term.press(enter, "Taxpayers to audit: 5")
	term.press("o"+down+down+enter+enter, "T122 is now in Planning.")
	term.press("l"+enter+enter, "Who will lead", "It is needed for")
	term.press("Wu"+enter, "› → Assign an auditor")
	term.press(enter, "T122 is now in Examination.")
	term.press("q")
	if err := <-term.exitErr; err != nil {
		t.Fatal(err)
	}

	term = openTerminal(t, Options{Library: library, Saving: &Saving{Store: store}}, 80, 24)
	term.press("", "spring")
	term.press(enter, "Taxpayers to audit: 5")
	term.press("oll", "Selection 4", "[Examination 1]", "T122 │ examining │ Wu")
	term.press(enter+enter, "How much unpaid tax")
	term.press("5000"+enter, "› → Report the findings")
	term.press(enter, "T122 is now in Review.")
	term.press("l"+enter+enter, "Does the review uphold")
	term.press("y", "› → Decide the case")
	term.press(enter, "T122 is now in Enforcement analysis.")
	term.press("l", "payment due")
	term.press(enter+enter, "How much of it has been paid?")
	term.press("6000"+enter, "is out of range")
	term.press("\x15"+"4000"+enter, "› → Record the payment")
	term.press(enter, "T122 is updated.", "T122 │ closed")
	term.press(strings.Repeat(tabKey, 6), "Hit rate                100.0%", "Tax recovered           4,000 yuan")
}
