package knowledge_test

import (
	"slices"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/value"
	"idss/knowledge"
)

// The bundled bases' own tests serve as cases.
func TestSuccessViolatesNoLimit(t *testing.T) {
	library, printer := session.Library{Bundled: knowledge.Files}, i18n.Printer{}
	isViolated := func(limit view.Limit) bool { return limit.Status == view.ViolatedLimit }
	for _, name := range []string{"loan", "trade-credit", "process-monitor", "fishery", "plant", "tutor"} {
		program, err := library.OpenOrigin(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range program.Base.Tests {
			sess := session.New(program, session.Unattended)
			sess.Goals = sess.Goals[:1] // the others have no limits, and may need long runs
			sess.Restore(test.Given.Items(), test.Overrides)
			limits := present.ListLimits(printer, sess)
			if present.BuildResult(printer, sess).Headline.Severity == value.Success && slices.ContainsFunc(limits, isViolated) {
				t.Errorf("ListLimits(%s, test %s) = %+v, expected no violated limit", name, test.Name, limits)
			}
		}
	}
}

// Below a score of 70 the grade factor rises, so the risk passes its limit before the grade is refused.
func TestLoanScoreMarginIncludesGradeFactor(t *testing.T) {
	program, err := session.Library{Bundled: knowledge.Files}.OpenOrigin("loan")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	const answers = `management=90 strength=80 structure=40 earnings=80 prospects=80 amount=320万 months=27
		security=guarantee guarantor=weak_firm project=high loans=none`
	for answer := range strings.FieldsSeq(answers) {
		path, text, _ := strings.Cut(answer, "=")
		validationErr := sess.SetFromFlag(path, text)
		if validationErr != nil {
			t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", path, text, validationErr)
		}
	}
	limits := present.ListLimits(i18n.Printer{}, sess)
	isExpected := func(limit view.Limit) bool {
		return limit.Label == "Firm's score" && limit.LimitText == "at least 70" && limit.MarginText == "1.5 to spare"
	}
	if !slices.ContainsFunc(limits, isExpected) {
		t.Errorf("ListLimits() = %+v, expected Firm's score at least 70, 1.5 to spare", limits)
	}
}
