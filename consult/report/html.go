package report

import (
	_ "embed"
	"html/template"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/explain"
	"idss/kb/catalog"
	"idss/kb/value"
)

//go:embed page.html
var pageTemplate string

//go:embed page.css
var styleSheet string

// A page is the data of page.html.
type page struct {
	*Report
	FirstPage, Continuation, Details []pageSection
	// Footer identifies the report at the foot of each printed page.
	Footer     string
	StyleSheet template.CSS
}

// RenderHTML returns the report as a self-contained HTML page with no scripts.
func (r *Report) RenderHTML() string {
	const maxFooterWidth = 80
	data := page{Report: r, Footer: ansi.Truncate(r.Heading, maxFooterWidth, "…"), StyleSheet: template.CSS(styleSheet)}
	data.FirstPage, data.Continuation = paginate(r.Summary, pageHeight-r.estimateFixedHeight())
	for _, s := range r.Details {
		data.Details = append(data.Details, pageSection{Title: s.Title, Blocks: s.Blocks})
	}
	t := template.Must(template.New("").Funcs(r.buildTemplateFuncs()).Parse(pageTemplate))
	var b strings.Builder
	if err := t.Execute(&b, data); err != nil {
		panic(err) // only a bug in the template can cause this
	}
	return value.Sanitize(b.String())
}

// drawNodePlot returns the plot of an explanation's node as an SVG element.
func drawNodePlot(node *explain.Node) template.HTML {
	const width = 620
	element, _ := renderSVG(*node.Plot, node.Text, width)
	return template.HTML(element)
}

func (r *Report) buildTemplateFuncs() template.FuncMap {
	printer := r.printer
	newTranslator := func(m catalog.Message) func() string { return func() string { return printer.Sprintf(m) } }
	return template.FuncMap{
		"lang":            func() string { return value.LangCodes[printer.Lang] },
		"translate":       func(m catalog.Message) string { return printer.Sprintf(m) },
		"formatDeferred":  func(count int) string { return printer.Sprintf(catalog.ReportDeferred, printer.FormatInt(count)) },
		"drawPlot":        drawNodePlot,
		"joinLabels":      joinLabels,
		"signatories":     func() []catalog.Message { return signatories },
		"signatureFields": func() []catalog.Message { return signatureFields },
		"appendix": func() string {
			return printer.Sprintf(catalog.ReportAppendix, printer.Sprintf(catalog.ReportExplanation))
		},
		"conclusion":   newTranslator(catalog.ReportConclusion),
		"continued":    newTranslator(catalog.ReportContinued),
		"discrepancy":  newTranslator(catalog.ReportDiscrepancy),
		"documentKind": newTranslator(catalog.ReportKind),
		"none":         newTranslator(catalog.ReportNone),
		"signatures":   newTranslator(catalog.ReportSignatures),
	}
}
