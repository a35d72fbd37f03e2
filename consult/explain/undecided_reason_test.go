package explain_test

import (
	"testing"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/value"
)

const permitBase = `goals = ["permit"]
facts.flooded = { ask = "Flooded?", type = "bool" }
facts.listed = { ask = "Listed?", type = "bool" }
facts.plot = { label = { en = "Plot area", zh = "地块面积" }, ask = "Plot?", type = "number", min = 0 }
facts.height = { label = { en = "Height", zh = "高度" }, ask = "Height?", type = "number" }
facts.built = { formula = "900 / max(plot, 1)", unit = "%" }
facts.objections = { combine = "all", choices = { flood = "Flood zone", heritage = "Heritage" } }
facts.permit = { choices = ["grant", "refuse"], else = "grant" }
rules.flood = { if = "flooded", then.objections = "flood" }
rules.heritage = { if = "listed", then.objections = "heritage" }
rules.objected = { if = "count(objections) > 0", then.permit = "refuse", because = { en = "Objections: {objections}. A height of {height} is no excuse.", zh = "异议：{objections}。高度{height}不是理由。" } }
`

func TestTextsThatMentionUndecidedValues(t *testing.T) {
	program, err := session.Load(kb.SourceRoot{FS: kb.NewMemoryFS(map[string][]byte{"permit.toml": []byte(permitBase)}), MainFile: "permit.toml"})
	if err != nil {
		t.Fatal(err)
	}
	root := program.Base.Root
	answers := make([]value.Value, len(root.Facts))
	answers[root.LookupFact("flooded").Slot] = value.True
	eval := program.NewEval()
	eval.Reset(answers, nil)
	for lang, expected := range map[value.Lang]string{
		value.English: "Objections: Flood zone. Height is not known.",
		value.Chinese: "异议：Flood zone。高度未知。",
	} {
		actual := explain.FormatDecidingReasons(i18n.Printer{Lang: lang}, eval.Root.Ref(root.LookupFact("permit")))
		if actual != expected {
			t.Errorf("FormatDecidingReasons(permit) = %q, expected %q", actual, expected)
		}
	}
	built := eval.Root.Ref(root.LookupFact("built"))
	if actual, expected := (i18n.Printer{}).FormatFactVerdict(built, built.Verdict()), "not known (needs Plot area)"; actual != expected {
		t.Errorf("FormatFactVerdict(built) = %q, expected %q", actual, expected)
	}
}

func TestReasonOmitsHeadingOfUnknownValue(t *testing.T) {
	const base = `goals = ["ok"]
facts.losses = { label = { en = "Most points lost", zh = "扣分最多的特征" }, ask = "?", type = "text" }
facts.ok = { type = "bool" }
rules.pass = { if = "true", then.ok = true, because = "`
	for _, test := range []struct {
		lang             value.Lang
		reason, expected string
	}{
		{value.English, "It passes. Most points lost: {losses}.", "It passes."},
		{value.Chinese, "通过。扣分最多：{losses}。", "通过。"},
		{value.English, "Most points lost: {losses}.", "Most points lost is not known."},
		{value.English, "It passes: {losses}.", "It passes: Most points lost is not known."},
	} {
		files := map[string][]byte{"base.toml": []byte(base + test.reason + `" }`)}
		program, err := session.Load(kb.SourceRoot{FS: kb.NewMemoryFS(files), MainFile: "base.toml"})
		if err != nil {
			t.Fatal(err)
		}
		goal := session.New(program, session.Unattended).Eval.Root.Ref(program.Base.Root.LookupFact("ok"))
		actual := explain.FormatDecidingReasons(i18n.Printer{Lang: test.lang}, goal)
		if actual != test.expected {
			t.Errorf("FormatDecidingReasons(%q) = %q, expected %q", test.reason, actual, test.expected)
		}
	}
}
