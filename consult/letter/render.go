package letter

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/value"
)

// A ValueError says why a session has no letter. Its text is in the printer's language.
type ValueError struct{ Text string }

func (e *ValueError) Error() string { return e.Text }

// A renderer evaluates formulas for one session.
type renderer struct {
	*Template
	printer  i18n.Printer
	sess     *session.Session
	bindings []infer.Binding // one for each variable
	// errorCells holds the variables whose cell is a spreadsheet error, such as #N/A.
	errorCells []*formula.Local
}

// newRenderer binds each column variable to the result of getCell for its header.
func (t *Template) newRenderer(printer i18n.Printer, sess *session.Session, getCell func(header string) (text string, isError bool)) renderer {
	r := renderer{Template: t, printer: printer, sess: sess}
	for _, v := range t.variables {
		binding := infer.Binding{Local: v.local, Value: t.today}
		if v.header != "" {
			text, isError := getCell(v.header)
			binding.Value = value.String(strings.TrimSpace(value.Normalize(text)))
			if isError {
				r.errorCells = append(r.errorCells, v.local)
			}
		}
		r.bindings = append(r.bindings, binding)
	}
	return r
}

// Render returns the letter of sess, a session of the program from LoadProgram. It runs the jobs that the
// formulas need. Any error is a *ValueError.
func (t *Template) Render(printer i18n.Printer, sess *session.Session) ([]byte, error) {
	r := t.newRenderer(printer, sess.WithoutOpenLists(), nil)
	for _, external := range t.body.formulas {
		r.sess.ResolveJobs(r.newThunk(external.Node))
	}
	return r.renderBody()
}

func (r renderer) renderBody() ([]byte, error) {
	texts, err := r.formatFormulas(r.body.formulas, r.formatValue)
	if err != nil {
		return nil, err
	}
	letter, err := r.encode(texts)
	if err != nil {
		return nil, &ValueError{r.printer.FormatError(err)}
	}
	if r.hasByteOrderMark && !strings.HasPrefix(letter, byteOrderMark) {
		letter = byteOrderMark + letter
	}
	return []byte(letter), nil
}

// formatFormulas returns the text of each of formulas, or an error that names each that has no value.
func (r renderer) formatFormulas(formulas []*load.ExternalFormula, format func(*formula.Node, value.Value) string) ([]string, error) {
	var texts, failures []string
	for _, external := range formulas {
		verdict := r.sess.Eval.EvalPossible(r.newThunk(external.Node), external.Node.Type)
		cause := r.describeFailure(external.Node, verdict.Value)
		if cause == "" {
			texts = append(texts, format(external.Node, verdict.Value))
			continue
		}
		failure := r.printer.FormatField("{"+value.SanitizeLine(external.Text)+"}", cause)
		if !slices.Contains(failures, failure) {
			failures = append(failures, failure)
		}
	}
	if failures != nil {
		return nil, &ValueError{strings.Join(failures, r.printer.Sprintf(catalog.ClauseSeparator))}
	}
	return texts, nil
}

func (r renderer) newThunk(node *formula.Node) infer.Thunk {
	return func() value.Value { return r.sess.Eval.Root.EvalFormula(node, r.bindings...) }
}

// describeFailure returns why formulaValue, the value of node, can't be in a letter, or "" if it can.
func (r renderer) describeFailure(node *formula.Node, formulaValue value.Value) string {
	switch {
	case slices.ContainsFunc(r.errorCells, func(local *formula.Local) bool { return refersTo(node, local) }):
		return r.printer.Sprintf(catalog.LetterErrorCell)
	case formulaValue.IsError():
		return r.printer.FormatEvalError(r.sess.Eval, formulaValue)
	case formulaValue.IsNA():
		return r.printer.Sprintf(catalog.Inapplicable)
	case !isDetermined(node.Type, formulaValue):
		return r.printer.Sprintf(catalog.LetterUndetermined)
	case r.isBlank(node, formulaValue):
		return r.printer.Sprintf(catalog.LetterBlank)
	}
	return ""
}

// isDetermined reports whether formulaValue, of type valueType, and each of its items has one definite value.
func isDetermined(valueType value.Type, formulaValue value.Value) bool {
	if !formulaValue.IsConcrete() || valueType.IsUndecided(formulaValue) {
		return false
	}
	for i, part := range formulaValue.Items() {
		if !isDetermined(valueType.PartType(i), part) {
			return false
		}
	}
	return true
}

// formatValue formats formulaValue, the value of node. A text keeps its line breaks, as an address needs.
func (r renderer) formatValue(node *formula.Node, formulaValue value.Value) string {
	if node.Type.Kind == value.Text {
		return value.Sanitize(formulaValue.Text())
	}
	if branch := r.resolveConditionals(node); branch.Kind != formula.Const { // a constant takes the format of the other branch
		node = branch
	}
	return r.printer.FormatFormulaValue(r.sess.Eval.Root, node, formulaValue)
}

// formatNameValue is like formatValue, but writes a number without grouping or unit.
func (r renderer) formatNameValue(node *formula.Node, formulaValue value.Value) string {
	if node.Type.Kind == value.Number {
		return node.Type.Format(formulaValue)
	}
	return r.formatValue(node, formulaValue)
}
