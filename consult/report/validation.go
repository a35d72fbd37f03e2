package report

import (
	_ "embed"
	"html/template"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/value"
)

//go:embed validation.html
var validationTemplate string

// A validationPage is the data of validation.html.
type validationPage struct {
	*view.Validation
	Lang       string
	StyleSheet template.CSS
}

// RenderValidationHTML returns validation, which is in the language of printer, as a self-contained
// HTML page with no scripts.
func RenderValidationHTML(validation *view.Validation, printer i18n.Printer) string {
	funcs := template.FuncMap{"drawPanel": drawPanelPlot}
	t := template.Must(template.New("").Funcs(funcs).Parse(validationTemplate))
	var b strings.Builder
	if err := t.Execute(&b, validationPage{validation, value.LangCodes[printer.Lang], template.CSS(styleSheet)}); err != nil {
		panic(err) // only a bug in the template can cause this
	}
	return value.Sanitize(b.String())
}

// drawPanelPlot returns the plot of panel as an SVG element.
func drawPanelPlot(panel view.ValidationPanel) template.HTML {
	const width = 360
	element, _ := renderSVG(panel.Plot, panel.Title, width)
	return template.HTML(element) // drawText has escaped its text
}
