package explain

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
)

// A ForwardTrace presents a session as forward chaining: from the given facts to every derived
// fact, whether or not a goal needs it. It reads the backward-chaining evaluation in dependency
// order, so the two always agree.
type ForwardTrace struct {
	Given       []Addition `json:"given"`
	Steps       []Addition `json:"steps"`
	IsTruncated bool       `json:"cut_short,omitempty"` // entries beyond MaxNodes were dropped

	printer i18n.Printer
	eval    *infer.Eval
	records map[*kb.Frame][]*infer.Record
}

// An Addition is one insertion into working memory: a fact, or rows of a relation.
type Addition struct {
	Fact string `json:"fact"`
	// Value is the fact's value or the first MaxChildren rows, converted for session.WriteJSON.
	Value any `json:"value"`
	// Rules holds the names of the rules that fired.
	Rules []string `json:"rules,omitempty"`
	Text  string   `json:"text"`
	// Origin names the rule or formula that made the addition. Explain builds its explanation.
	Origin  string       `json:"-"`
	Explain func() *Node `json:"-"`
}

// TraceForward returns the forward trace of sess, without changing its answers.
func TraceForward(printer i18n.Printer, sess *session.Session) *ForwardTrace {
	sess.Outcome()
	eval := sess.WithoutOpenLists().Clone().Eval // cloned, as extra reads would change the defaults that sess reports
	trace := &ForwardTrace{Given: []Addition{}, Steps: []Addition{}, printer: printer, eval: eval, records: map[*kb.Frame][]*infer.Record{}}
	defer eval.SetStepBudget(expandStepBudget)()
	trace.collectRecords(eval.Root)
	var formulas []*formula.Node
	for _, frame := range sess.Base.Frames {
		for _, fact := range frame.Facts {
			formulas = append(formulas, formula.NewFactRef(fact))
		}
	}
	for _, fact := range kb.TransitiveDependencies(formulas, nil) {
		if fact.IsHidden && fact.Formula != nil {
			if stratum, ok := fact.Formula.Extension.(*kb.Stratum); ok {
				trace.addStratum(stratum)
			}
		} else if !fact.IsHidden && kb.GetRelation(fact) == nil {
			for _, record := range trace.records[fact.Frame] {
				trace.addFact(record.Ref(fact))
			}
		}
	}
	return trace
}

// collectRecords indexes record and its descendants by frame.
func (t *ForwardTrace) collectRecords(record *infer.Record) {
	t.records[record.Frame] = append(t.records[record.Frame], record)
	for _, fact := range record.Frame.Facts {
		if fact.RecordFrame() != nil && !fact.IsHidden && (fact.IsQuestion() || fact.Job != nil && !fact.IsRunnable()) {
			for _, child := range record.Ref(fact).Records() {
				t.collectRecords(child)
			}
		}
	}
}

// appendBounded appends the result of addition to list, or sets IsTruncated if list is full.
func (t *ForwardTrace) appendBounded(list *[]Addition, addition func() Addition) {
	if len(*list) < MaxNodes {
		*list = append(*list, addition())
	} else {
		t.IsTruncated = true
	}
}

var originMessages = map[infer.Source]catalog.Message{
	infer.Computed: catalog.ByFormula, infer.Derived: catalog.ByFormula, infer.FromElse: catalog.ByElse, infer.NoRule: catalog.ByElse, infer.FromOptimization: catalog.BySolution,
}

// addFact appends ref to Given or Steps, unless its value is symbolic or not applicable.
func (t *ForwardTrace) addFact(ref infer.Ref) {
	v := t.eval.Settle(ref.Value)
	if v.IsSymbolic() || v.IsNA() {
		return
	}
	trace, list := ref.Trace(), &t.Steps
	origin, derived := originMessages[trace.Source]
	if !derived && trace.Source != infer.FromRules {
		list = &t.Given
		if ref.Record.Owner != nil {
			return // the entry for the record's list covers it
		}
	}
	t.appendBounded(list, func() Addition {
		format := &formatter{Printer: t.printer, record: ref.Record}
		addition := Addition{Fact: ref.Path(), Text: format.formatStatement(format.FormatLabel(ref), &trace.Fact.FormatSpec, infer.Verdict{Value: v}), Origin: format.Sprintf(origin)}
		addition.Explain = func() *Node { return ExplainFact(t.printer, ref) }
		if ref.Fact.RecordFrame() == nil {
			addition.Value = session.ValueToJSON(t.eval, &trace.Fact.FormatSpec, v)
		}
		var citations []string
		for _, attempt := range slices.DeleteFunc(trace.Rules, isRuleFalse) {
			addition.Rules = append(addition.Rules, attempt.Name)
			citations = append(citations, FormatCitation(t.printer, attempt.Rule))
			addition.Origin = format.JoinAnd(citations)
		}
		return addition
	})
}

// addStratum appends the given rows of stratum's relations, and a step for each rule firing.
func (t *ForwardTrace) addStratum(stratum *kb.Stratum) {
	model := t.eval.EvalRelationModel(stratum.Relations[0])
	if !model.IsConcrete() {
		return
	}
	for _, rel := range stratum.Relations {
		if given := rel.GetTable(model).BaseCount(); given > 0 {
			t.appendBounded(&t.Given, func() Addition { return t.newRowsAddition(rel, 0, given) })
		}
	}
	for _, firing := range kb.GetFirings(model) {
		t.appendBounded(&t.Steps, func() Addition {
			rule := stratum.Rules[firing.Rule]
			addition := t.newRowsAddition(t.eval.Base.Relations[rule.Lowered.Head.Relation], firing.From, firing.To)
			addition.Rules = []string{rule.Name}
			addition.Origin = FormatCitation(t.printer, rule.Rule)
			return addition
		})
	}
}

// maxRowsInText limits the rows listed in an Addition's Text.
const maxRowsInText = 6

// newRowsAddition returns the addition of the rows of rel in the range [start, end).
func (t *ForwardTrace) newRowsAddition(rel *kb.Relation, start, end int) Addition {
	format := &formatter{Printer: t.printer, record: t.eval.Root}
	getRow := func(i int) infer.Row { return infer.Row{Eval: t.eval, Relation: rel, Index: start + i} }
	var rows [][]any
	var texts []string
	for i := range min(end-start, MaxChildren) {
		rows = append(rows, session.RowToJSON(getRow(i)))
		if i < maxRowsInText {
			texts = append(texts, format.formatRow(rel, getRow(i).Values()))
		}
	}
	if end-start > maxRowsInText {
		texts = append(texts, format.SprintfSpaced(catalog.MoreItems, format.FormatInt(end-start-maxRowsInText)))
	}
	text := strings.Join(texts, format.Sprintf(catalog.RowSeparator))
	return Addition{Fact: rel.Name(), Value: rows, Text: text, Explain: func() *Node {
		if end-start == 1 {
			return ExplainRow(t.printer, getRow(0))
		}
		child := &nodeBuilder{Printer: t.printer}
		child.addChildren(end-start, func(i int) *Node { return ExplainRow(t.printer, getRow(i)) })
		return child.attachChildren(&Node{Kind: Step, Text: rel.Fact.GetTitle(t.printer.Lang)})
	}}
}

// Format returns the trace as text, with one line for each addition.
func (t *ForwardTrace) Format() string {
	printer := t.printer
	lines := []string{printer.Sprintf(catalog.MemoryStarts)}
	for _, addition := range t.Given {
		lines = append(lines, "  "+addition.Text)
	}
	if len(t.Given) == 0 {
		lines = append(lines, "  "+printer.Sprintf(catalog.MemoryEmpty))
	}
	if len(t.Steps) == 0 {
		return strings.Join(append(lines, printer.Sprintf(catalog.NothingFires)), "\n")
	}
	lines = append(lines, printer.Sprintf(catalog.MemoryGrows))
	for i, addition := range t.Steps {
		lines = append(lines, "  "+printer.FormatInt(i+1)+". "+addition.Origin+" → "+addition.Text)
	}
	if t.IsTruncated {
		lines = append(lines, printer.Sprintf(catalog.Truncated))
	}
	return strings.Join(lines, "\n")
}
