package report

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/figure"
)

// newGrantSession returns a session of testdata/grant.toml with answers, each as NAME=VALUE.
func newGrantSession(t *testing.T, answers ...string) *session.Session {
	t.Helper()
	program, err := library.Open("testdata/grant")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	for _, answer := range answers {
		name, text, _ := strings.Cut(answer, "=")
		if validationErr := sess.SetFromFlag(name, text); validationErr != nil {
			t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", name, text, validationErr)
		}
	}
	return sess
}

// newOversizedSession returns a session with a long name, and count each of defaults, overrides and
// charts. Their labels are "Default N.", "Setting N." and "Chart N.", followed by labelSuffix.
func newOversizedSession(t *testing.T, count int, labelSuffix string) *session.Session {
	t.Helper()
	source := "goals = ['total']\nmetadata = ['name']\nfacts.name = { ask = 'Name?', type = 'text' }\n"
	var terms []string
	for i := range count {
		source += fmt.Sprintf("facts.d%[1]d = { label = 'Default %[1]d.%[2]s', ask = 'D?', default = 1 }\n", i, labelSuffix)
		source += fmt.Sprintf("facts.s%[1]d = { label = 'Setting %[1]d.%[2]s', default = 1 }\n", i, labelSuffix)
		source += fmt.Sprintf("charts.c%[1]d = { kind = 'bars', title = 'Chart %[1]d.%[2]s', show = ['d%[1]d', 'total'] }\n", i, labelSuffix)
		terms = append(terms, fmt.Sprintf("d%[1]d + s%[1]d", i))
	}
	source += fmt.Sprintf("facts.total.formula = %q\n", strings.Join(terms, " + "))
	program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{"a.toml": []byte(source)})})
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	answers := map[string]string{"name": strings.Repeat("WESTERN Holdings 西部控股 ", 12)}
	for i := range count {
		answers[fmt.Sprint("s", i)] = "2"
	}
	for name, text := range answers {
		if validationErr := sess.SetFromFlag(name, text); validationErr != nil {
			t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", name, text, validationErr)
		}
	}
	return sess
}

func TestAnswerThatDiffersFromDerivedValueIsAnOverride(t *testing.T) {
	const source = `goals = ["gearing"]
facts.gearing = { ask = "Gearing?", type = "number", unit = "%", derive = "debt / 1000" }
facts.debt = { ask = "Debt?", type = "number" }`
	program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{"a.toml": []byte(source)})})
	if err != nil {
		t.Fatal(err)
	}
	for debt, expected := range map[string][]row{"600": nil, "?": nil, "950": {{Label: "gearing", Text: "60%, where the other answers give 95%"}}} {
		sess := session.New(program, session.Unattended)
		for name, text := range map[string]string{"gearing": "60%", "debt": debt} {
			if validationErr := sess.SetFromFlag(name, text); validationErr != nil {
				t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", name, text, validationErr)
			}
		}
		summary := New(sess, i18n.Printer{}, testMetadata).Summary
		var actual []row
		for _, block := range summary[len(summary)-1].Blocks {
			actual = append(actual, block.Rows...)
		}
		if !reflect.DeepEqual(actual, expected) {
			t.Errorf("with debt = %s, the overrides are %v, expected %v", debt, actual, expected)
		}
	}
}

func TestDecisionHasSymbolAndReasons(t *testing.T) {
	for _, test := range []struct {
		answers          string
		expectedDecision decision
		expectedReasons  []string
	}{
		{"request=600 budget=1000", decision{"Verdict: Reject", "danger", "✗"}, []string{"A grant covers at most half.", "Weight is 1. Short."}},
		{"request=800 budget=1000 years=3 members=3", decision{"Verdict: Reject", "danger", "✗"}, []string{"A grant covers at most half.", "No grant exceeds 700.", "Weight is 2. Long-term."}},
		{"request=100 budget=1000 members=3", decision{"Verdict: Visit", "warning", "!"}, []string{"Small clubs are visited."}},
		{"request=100 budget=1000 members=30", decision{"Verdict is undecided", "undecided", "?"}, []string{"Still possible: Fund or Visit.", "Needs Audited."}},
	} {
		sess := newGrantSession(t, strings.Fields(test.answers)...)
		r := New(sess, i18n.Printer{}, testMetadata)
		if r.Decision != test.expectedDecision {
			t.Errorf("New(%s).Decision = %v, expected %v", test.answers, r.Decision, test.expectedDecision)
		}
		var reasons []string
		for _, reason := range r.Summary[1].Blocks[0].Rows {
			reasons = append(reasons, reason.Text)
		}
		if !slices.Equal(reasons, test.expectedReasons) {
			t.Errorf("New(%s) has reasons %q, expected %q", test.answers, reasons, test.expectedReasons)
		}
	}
}

func TestApprovalSaysWhyEachRuleFails(t *testing.T) {
	sess := newGrantSession(t, "request=100", "budget=1000", "members=30", "audited=yes")
	checkContainsInOrder(t, New(sess, i18n.Printer{}, testMetadata).RenderMarkdown(), "# Grant review", "✓ **Verdict: Fund**", "## Reasons", "Share 0.1 ≤ 0.5.", "Request 100 ≤ 700.", "## Key figures")
}

func TestSummaryListsEveryKindOfAssumption(t *testing.T) {
	metadata := Metadata{SavedResult: "Verdict: Fund", RecomputedResult: "Verdict: Reject"}
	r := New(newGrantSession(t, "club=Otters", "request=600", "budget=1000", "members=?"), i18n.Printer{}, metadata)
	for _, text := range []string{r.RenderHTML(), r.RenderMarkdown()} {
		checkContainsInOrder(t, text, "Otters", "Grant review", "The saved result differs", "Verdict: Fund", "Club", "Otters", "Use", "—",
			"Assumed defaults", "Years", "Not known", "Members", "not needed", "Audited", "Overrides", "None.", "Signatures",
			"Answers", "The project", "Request", "600", "The people", "Members")
	}
}

func TestContinuationHasAllThatDoesNotFit(t *testing.T) {
	const count = 60
	page := New(newOversizedSession(t, count, ""), i18n.Printer{}, testMetadata).RenderHTML()
	summary, _, _ := strings.Cut(page, `<div class="details">`)
	checkContainsInOrder(t, summary, "Chart 0.", "Default 0.", "more after this page", "Setting 0.", "Signatures", "Continued from page 1")
	for i := range count {
		for _, format := range []string{"Default %d.</dt>", "Setting %d.</", "Chart %d.</figcaption>"} {
			part := fmt.Sprintf(format, i)
			if actual := strings.Count(summary, part); actual != 1 {
				t.Errorf("RenderHTML() has %q %d times, expected once", part, actual)
			}
		}
	}
}

func TestKeyFiguresGiveDistanceToLimits(t *testing.T) {
	r := New(newGrantSession(t, "request=600", "budget=1000"), i18n.Printer{}, testMetadata)
	for _, text := range []string{r.RenderHTML(), r.RenderMarkdown()} {
		checkContainsInOrder(t, text, "Key figures", "Share", "0.6", "at most 0.5", "✗ over by 0.1", "Charts")
	}
}

func TestAdjacentMarksAreAllCaptioned(t *testing.T) {
	marks := []figure.Mark{{Value: 50, Caption: "floor 50"}, {Value: 51, Caption: "target 51"}, {Value: 52, Caption: "cap 52"}}
	element, _ := renderSVG(figure.Bars{Rows: []figure.Bar{{Label: "a", Value: 1, Max: 100, Marks: marks}}, ShowRange: true}, "", 680)
	checkContainsInOrder(t, element, "floor 50", "target 51", "cap 52")
}
