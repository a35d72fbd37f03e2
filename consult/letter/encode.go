package letter

import (
	"errors"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"idss/kb/catalog"
	"idss/kb/syntax"
)

// An encoder returns a letter, given the unescaped text of each formula. A line break in values is LF.
type encoder func(values []string) (string, error)

// newEncoder returns the encoder of body. It adds a diagnostic to body if that can't be escaped safely.
func newEncoder(format format, body *parsedText) encoder {
	switch format {
	case htmlFormat:
		return newHTMLEncoder(body)
	case markdownFormat:
		return newMarkdownEncoder(body)
	}
	lineEnding := "\n"
	if strings.Contains(body.file.Text, "\r\n") {
		lineEnding = "\r\n"
	}
	return func(values []string) (string, error) {
		return body.joinParts(func(index int) string { return strings.ReplaceAll(values[index], "\n", lineEnding) }), nil
	}
}

// escapeLines escapes each line of text, and joins them with separator.
func escapeLines(text, separator string, escape func(string) string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = escape(line)
	}
	return strings.Join(lines, separator)
}

var errUnsafeValue = catalog.NewError(catalog.LetterUnsafeValue)

const (
	// actionDelimiter can't occur in a template, which has no NUL.
	actionDelimiter = "\x00"
	// unsafeValueMarker is what html/template writes for a value that it rejects.
	unsafeValueMarker = "ZgotmplZ"
)

// htmlData holds the operands of an HTML template's actions. A verbatim part is data because
// html/template would remove its comments.
type htmlData struct {
	Verbatim []template.HTML
	Values   []any // each a string or a template.HTML
}

func newHTMLEncoder(body *parsedText) encoder {
	source, verbatim := buildHTMLSource(body)
	parsed, err := template.New("letter").Delims(actionDelimiter, actionDelimiter).Parse(source)
	declaresUTF8 := regexp.MustCompile(`(?i)charset\s*=\s*["']?utf-?8`).MatchString(body.file.Text)
	var isTextContext []bool
	if err == nil {
		isTextContext = findTextContexts(parsed, verbatim, len(body.formulas))
	}
	encode := func(values []string) (string, error) {
		var output strings.Builder
		if err := parsed.Execute(&output, htmlData{verbatim, convertHTMLValues(values, isTextContext)}); err != nil {
			return "", err
		}
		letter := output.String()
		if strings.Contains(letter, unsafeValueMarker) {
			return "", errUnsafeValue
		}
		if !declaresUTF8 && utf8.RuneCountInString(letter) < len(letter) { // a browser would guess the encoding
			return byteOrderMark + letter, nil
		}
		return letter, nil
	}
	if err == nil { // an execution reports the errors of the markup
		_, err = encode(make([]string, len(body.formulas)))
	}
	if err != nil && !errors.Is(err, errUnsafeValue) {
		body.diagnostics = append(body.diagnostics, newHTMLDiagnostic(body.file, err))
	}
	return encode
}

func buildHTMLSource(body *parsedText) (source string, verbatim []template.HTML) {
	var text strings.Builder
	formulaCount := 0
	for _, part := range body.parts {
		switch part.kind {
		case literalPart:
			text.WriteString(part.text)
		case verbatimPart:
			fmt.Fprintf(&text, "%sindex .Verbatim %d%[1]s", actionDelimiter, len(verbatim))
			verbatim = append(verbatim, template.HTML(part.text)) //nolint:gosec // the template's own markup
		case formulaPart:
			fmt.Fprintf(&text, "%sindex .Values %d%[1]s", actionDelimiter, formulaCount)
			formulaCount++
		}
	}
	return text.String(), verbatim
}

// findTextContexts reports, for each formula of parsed, whether markup is interpreted there. That is false in
// an attribute, a <title> or a <textarea>, where html/template removes or escapes a probing element.
func findTextContexts(parsed *template.Template, verbatim []template.HTML, formulaCount int) []bool {
	probes := make([]any, formulaCount)
	for i := range probes {
		probes[i] = template.HTML(fmt.Sprintf("<idss-probe-%d>", i)) //nolint:gosec // constant markup
	}
	var output strings.Builder
	_ = parsed.Execute(&output, htmlData{verbatim, probes}) // every later execution returns the same error
	isTextContext := make([]bool, formulaCount)
	for _, match := range regexp.MustCompile(`<idss-probe-(\d+)>`).FindAllStringSubmatch(output.String(), -1) {
		index, err := strconv.Atoi(match[1])
		if err == nil && index < formulaCount {
			isTextContext[index] = true
		}
	}
	return isTextContext
}

// convertHTMLValues turns each line break of values into <br>, in the contexts that interpret markup.
func convertHTMLValues(values []string, isTextContext []bool) []any {
	converted := make([]any, len(values))
	for i, text := range values {
		converted[i] = text
		if isTextContext[i] && strings.Contains(text, "\n") {
			converted[i] = template.HTML(escapeLines(text, "<br>\n", html.EscapeString)) //nolint:gosec // each line is escaped
		}
	}
	return converted
}

// newHTMLDiagnostic locates err at the end of file, because html/template gives no position for malformed markup.
func newHTMLDiagnostic(file *syntax.File, err error) *syntax.Error {
	end := len(strings.TrimSpace(file.Text))
	span := syntax.Span{File: file, From: end, To: end}
	if htmlErr, ok := errors.AsType[*template.Error](err); ok && htmlErr.ErrorCode != template.ErrEndContext {
		return span.Errorf("the HTML is malformed, so values can't be escaped: %s", htmlErr.Description)
	}
	return span.Errorf("the HTML ends inside a tag, a quoted attribute, a comment or a script; close it")
}
