//go:build unix

package tui

import (
	"fmt"
	"strings"
	"testing"

	"charm.land/cvt"
)

// The keys of a form, as a terminal sends them.
const (
	f3, f4           = "\x1bOR", "\x1bOS"
	shiftTab, ctrlN  = "\x1b[Z", "\x0e"
	pageUp, pageDown = "\x1b[5~", "\x1b[6~"
)

// openLoan opens a new case of the loan base at its first question after the metadata.
func openLoan(t *testing.T, width, height int) *terminal {
	t.Helper()
	term := openTerminal(t, Options{Session: startSession(t, "loan")}, width, height)
	term.skipLoanMetadata()
	return term
}

// skipLoanMetadata leaves the metadata of a new loan case empty.
func (term *terminal) skipLoanMetadata() {
	term.t.Helper()
	term.press("", "borrower's name?")
	term.press(enter+enter, "management?")
}

// waitUntilAbsent waits until text is not on the screen.
func (term *terminal) waitUntilAbsent(text string) {
	term.t.Helper()
	term.waitUntil("no "+text, func(e *cvt.Emulator) bool { return !strings.Contains(e.String(), text) })
}

// openVanHire opens testdata/form.toml at its first scene, for the customer Ann.
func openVanHire(t *testing.T, width, height int) *terminal {
	t.Helper()
	term := openTerminal(t, Options{Session: startSession(t, "testdata/form")}, width, height)
	term.press("", "Who is hiring?")
	term.press("Ann"+enter, "Van hire · Ann", "How old is the driver?")
	return term
}

func TestFormShowsEveryFieldWithItsReason(t *testing.T) {
	term := openVanHire(t, 80, 24)
	term.press("", "Points      depends on Has points", "Phone *", "* required", "Age → Safe driver → Offer", "van, car or bicycle")
	term.press("54"+enter+"n", "✓ Age         54  ━━━━━━━━━━━━──", "! Points      doesn't apply because", "Skipped, as not applicable: Points.", "Which phone number?")
}

func TestMovingKeepsValidTextAndRejectsInvalidText(t *testing.T) {
	term := openVanHire(t, 80, 24)
	term.press("300"+down, "✗ Age         › 300", "out of range")
	term.press("\x7f"+down, "✓ Age         30", "Any penalty points?")
	term.press(down+down, "Which phone number?")
	term.press("555 0100"+pageDown, "How much is saved?")
	term.press(shiftTab, "› 555 0100")
	term.press(pageUp, "› Ann")
	term.press(ctrlN+"\x15"+ctrlN, "Any penalty points?")
	term.waitUntilAbsent("✓ Age")
}

func TestEnterReturnsToFieldThatIsStillNeeded(t *testing.T) {
	term := openVanHire(t, 80, 24)
	term.press(down+"n", "Which phone number?")
	term.press("555"+enter, "Back to an earlier field", "How old is the driver?")
}

func TestSkippedFieldIsAnnouncedAndCanBeFilledIn(t *testing.T) {
	term := openVanHire(t, 80, 24)
	term.press("30\rn555\r2000\r", "! Bonus    can't change the result", "answer: Bonus.", "What is the income?")
	term.press(up, "How large is the bonus?", "Press enter to leave it empty.")
	term.press("70"+enter, "✓ Bonus    70", "What is the income?")
	term.waitUntilAbsent("Skipped")
}

func TestDerivedFieldShowsOperandsUntilAnswered(t *testing.T) {
	term := openVanHire(t, 80, 24)
	term.press("30\rn555\r2000\r", "press f3 to derive")
	term.press(f3, "to be derived", "· Hours", "· Wage", "How many hours?")
	term.press("40\r20\r", "= Income   800 derived", "At which branch?")
	term.press(up+up+up, "› ", "800 · derived", "replaces the derived value")
	term.press("900"+down, "✓ Income   900")
	term.waitUntilAbsent("· Hours")
}

func TestSkippedMetadataIsEditedFromAnswers(t *testing.T) {
	term := openVanHire(t, 80, 24)
	term.press("30\rn555\r2000\r900\r", "At which branch?")
	term.press(enter, "What is the rent?")
	term.press("100"+enter, "[Result]")
	term.press(tabKey+tabKey+tabKey+tabKey, "[Answers]", "not given")
	term.press(enter, "At which branch?")
	term.press("Leeds"+enter, "[Answers]", "Leeds")
}

func TestControlWEditsTextAndOtherwiseExplains(t *testing.T) {
	term := openTerminal(t, Options{Session: startSession(t, "testdata/form")}, 80, 24)
	term.press("Ann Smith"+ctrlW+"Jones"+enter, "Van hire · Ann Jones")
	term.press(ctrlW, "Age goes into")
	term.press(esc+"4"+f4, "Age goes into", "› 4")
}

func TestMovingKeepsCheckedOptions(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "extras.toml", `goals = ["total"]
facts.extras = { ask = "Which extras?", list_of = "choice", choices = ["roof", "ramp"] }
facts.days = { ask = "How many days?", type = "integer" }
facts.total = { formula = "count(extras) * days" }
`)
	term := openTerminal(t, Options{Session: startSession(t, "extras.toml")}, 80, 24)
	term.press("2"+down, "✓ extras  ramp", "How many days?")
}

func TestLongFormScrolls(t *testing.T) {
	t.Chdir(t.TempDir())
	base, terms := `goals = ["total"]`+"\n", []string{}
	for index := range 300 {
		base += fmt.Sprintf("facts.item%d = { ask = \"Cost %d?\", type = \"number\" }\n", index, index)
		terms = append(terms, fmt.Sprint("item", index))
	}
	writeFile(t, "long.toml", base+`facts.total.formula = "sum([`+strings.Join(terms, ", ")+`])"`)
	term := openTerminal(t, Options{Session: startSession(t, "long.toml")}, 80, 24)
	term.press(strings.Repeat(down, 40)+"7"+enter, "Cost 41?", "✓ item40   7", "↑ 27  ↓ 257")
	term.scroll("item30", wheelUp, 20, "↑ 7  ↓ 277", "Cost 41?")
	term.press("5", "▌ item41   › 5")
}

func TestWideTerminalOutlinesTheOtherForms(t *testing.T) {
	term := openVanHire(t, 140, 40)
	term.press("30\rn555\r", "✓ The driver", "▌ The budget", "Phone                        555")
}

const tripBase = `goals = ["is_long"]
metadata = ["traveller"]
scenes.trip = { title = "The trip", ask = ["outward", "homeward"] }
facts.traveller = { ask = "Who travels?", type = "text" }
facts.outward = { ask = "How far out?", type = "number", min = 0 }
facts.homeward = { ask = "How far home?", type = "number", min = 0 }
facts.is_long.formula = "outward + homeward > 100"
`

func TestReloadKeepsTextOfOptionalField(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "trip.toml", tripBase)
	term := openTerminal(t, Options{Session: startSession(t, "trip.toml")}, 80, 24)
	term.press("Bo", "› Bo")
	writeFile(t, "trip.toml", strings.Replace(tripBase, "Who travels?", "Who is going?", 1))
	term.press("", "Who is going?", "› Bo")
}

func TestResultAnnouncesFieldsSkippedAtTheEnd(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "trip.toml", tripBase)
	term := openTerminal(t, Options{Session: startSession(t, "trip.toml")}, 80, 24)
	term.press(enter+"150"+enter, "[Result]", "doesn't depend on the answer: homeward.")
}

func TestClickFocusesFieldAndPicksChoice(t *testing.T) {
	term := openVanHire(t, 140, 40)
	term.press("30", "› 30")
	term.click("Has points", "✓ Age         30", "Any penalty points?")
	term.click("2  No", "Has points  › no", "doesn't apply")
	term.click("2  No", "Which phone number?")
	term.click("Rent", "What is the rent?", "▌ The budget")
	term.click("About this case", "Who is hiring?")
}
