package report

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/figure"
	"idss/kb/value"
	"idss/knowledge"
)

var (
	library      = session.Library{Bundled: knowledge.Files}
	testMetadata = Metadata{Name: "q3", Date: time.Date(2026, 3, 4, 5, 6, 0, 0, time.UTC), Fingerprint: "f00d"}
)

// newAllChartsSession returns a session with a chart of each kind, whose first depot is called
// name.
func newAllChartsSession(t *testing.T, name string) *session.Session {
	program, err := library.Open("testdata/every")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Interactive)
	quoted, _ := json.Marshal(name)
	depots := fmt.Sprintf(`[{"name": %s, "east": 9, "north": 1, "kind": "hub"}, {"name": "b", "east": 2, "north": 7, "kind": "spoke"}]`, quoted)
	if sess.SetFromFlag("depots", depots) != nil || sess.SetFromFlag("margin", "0.125") != nil || sess.SetAnswer("share", value.AcceptedDefault) != nil || sess.SetOverride("weight", "2") != nil {
		t.Fatal("setting the answers returned a ValidationError, expected nil")
	}
	return sess
}

func checkContainsInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		_, remainder, found := strings.Cut(text, part)
		if !found {
			t.Fatalf("remaining text =\n%s\nexpected it to contain %q", text, part)
		}
		text = remainder
	}
}

func TestReportSectionOrder(t *testing.T) {
	sess := newAllChartsSession(t, "Ash")
	r := New(sess, i18n.Printer{}, testMetadata)
	for _, text := range []string{r.RenderHTML(), r.RenderMarkdown()} {
		checkContainsInOrder(t, text, "Depots &lt;b&gt;", "q3", "2026-03-04 05:06", "Conclusion", "Busiest: Ash", "Load", "1.04", "Charts", "Profit in Ash", "-22",
			"Assumed defaults", "45.6%", "Overrides", "weight", "2", "Prepared by", "Reviewed by", "Approved by", "Answers", "0.125", "Appendix: Explanation", "every.toml:19")
		checkContainsInOrder(t, text, "Fingerprint", "f00d")
	}
	checkContainsInOrder(t, New(sess, i18n.Printer{Lang: value.Chinese}, testMetadata).RenderHTML(), `lang="zh"`, "结论", "最忙：Ash", "采用的默认值", "审批人", "指纹", "推理过程")
	if validationErr := sess.SetAnswer("margin", value.Value{}); validationErr != nil {
		t.Fatal(validationErr)
	}
	checkContainsInOrder(t, New(sess, i18n.Printer{}, testMetadata).RenderMarkdown(), "Still to answer", "Margin?")
}

// extractSVGs returns the SVG elements of page, and checks that each is well formed.
func extractSVGs(t *testing.T, page string) []string {
	found := regexp.MustCompile(`(?s)<svg.*?</svg>`).FindAllString(page, -1)
	for _, svg := range found {
		if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Errorf("xml.Unmarshal(%s) = %v, expected valid XML with finite numbers", svg, err)
		}
	}
	return found
}

func TestUserTextIsEscaped(t *testing.T) {
	const markupText = "<script>alert(1)</script>\"><img src=x>|*a*[b](c)`d`&lt;\x1b[2J http://e"
	r := New(newAllChartsSession(t, markupText), i18n.Printer{}, Metadata{Name: markupText})
	page, markdown := r.RenderHTML(), r.RenderMarkdown()
	if n := len(extractSVGs(t, page)); n != 7 {
		t.Errorf("len(extractSVGs()) = %d, expected 7", n)
	}
	if found := regexp.MustCompile("<script|<img|\x1b|href|url\\(").FindString(page + markdown); found != "" {
		t.Errorf("the rendered report contains %q, expected it to be escaped", found)
	}
	checkContainsInOrder(t, page, "&lt;script&gt;alert(1)&lt;/script&gt;&#34;&gt;&lt;img src=x&gt;|*a*[b](c)`d`&amp;lt;")
	checkContainsInOrder(t, markdown, "&lt;img src=x&gt;\\|\\*a\\*\\[b\\](c)\\`d\\`&amp;lt;", `http\://e`)
	for text, expected := range map[string]string{"1. a": `1\. a`, "- a": `\- a`, "---": `\---`, "# a\nb": `\# a b`, "-1.5": "-1.5", "www.a.b": `www\.a.b`} {
		if actual := EscapeMarkdown(text); actual != expected {
			t.Errorf("EscapeMarkdown(%q) = %q, expected %q", text, actual, expected)
		}
	}
}

func TestBundledBases(t *testing.T) {
	for _, name := range library.Names() {
		program, err := library.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		sess := session.New(program, session.Unattended)
		sess.DeferJobs = true // skips the jobs
		for _, given := range []value.Value{{}, sess.Base.Tests[0].Given} {
			sess.Restore(given.Items(), nil)
			r := New(sess, i18n.Printer{}, testMetadata)
			extractSVGs(t, r.RenderHTML())
			checkContainsInOrder(t, r.RenderMarkdown(), EscapeMarkdown(r.Decision.Text), "Explanation")
		}
	}
}

func TestLimitsColumnRequiresMarks(t *testing.T) {
	for expected, marks := range map[string][]figure.Mark{
		"| Item | Value |\n|---|---:|\n| a | 1 |\n\n":                        nil,
		"| Item | Value | Limits |\n|---|---:|---|\n| a | 1 | limit 2 |\n\n": {{Value: 2, Caption: "limit 2"}},
	} {
		table, m := new(Report).tabulateBars([]figure.Bar{{Label: "a", Text: "1", Marks: marks}}), &markdownWriter{}
		m.writeTable(table.Columns, table.Rows)
		if m.String() != expected {
			t.Errorf("writeTable() = %q, expected %q", m.String(), expected)
		}
	}
}
