// Package letter fills in a user's template with the values of a case, or of each row of a batch.
//
// [ReadTemplate] splits a file into literal text and formulas. [Template.LoadProgram] loads a base
// together with those formulas, so that they are checked and evaluated like the base's own.
// [Template.Render] then gives the letter of one session, and a [Merge] writes one for each row of a table.
// A formula without a definite value is a [ValueError], and never part of a letter.
package letter

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/syntax"
	"idss/kb/value"
)

const (
	// MaxTemplateBytes leaves room for embedded images.
	MaxTemplateBytes = 16 << 20
	maxFormulas      = 1000
	byteOrderMark    = "\uFEFF"
	todayName        = "today"
)

// A Template is a parsed letter. After LoadProgram it is safe for concurrent use.
type Template struct {
	path             string
	format           format
	extension        string // of each letter in a merge
	body             parsedText
	fileNamePattern  parsedText // empty unless the output path has formulas
	hasByteOrderMark bool
	encode           encoder

	today   value.Value
	headers []string
	// variables holds the names that the formulas may use besides those of the base.
	variables []variable
}

// A variable is a column of the input, or today's date if header is "".
type variable struct {
	local  *formula.Local
	header string
}

// ReadTemplate reads the template at path, whose extension gives its format. LoadProgram reports its syntax
// errors. now is the value of "today".
func ReadTemplate(path string, now time.Time) (*Template, error) {
	format, isKnown := detectFormat(path)
	if !isKnown {
		return nil, catalog.NewError(catalog.LetterUnknownFormat.Fill(path))
	}
	input, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	file, err := syntax.ReadFile(path, input, MaxTemplateBytes)
	if err != nil {
		return nil, err
	}
	if offset := strings.IndexByte(file.Text, 0); offset >= 0 {
		return nil, syntax.Span{File: file, From: offset, To: offset + 1}.Errorf("this file is not UTF-8 text; save it again with that encoding")
	}
	if strings.TrimSpace(file.Text) == "" {
		return nil, catalog.NewError(catalog.LetterEmptyTemplate.Fill(path))
	}
	t := &Template{path: path, format: format, extension: filepath.Ext(path), body: parseText(file, format), hasByteOrderMark: startsWithByteOrderMark(input)}
	if len(t.body.formulas) > maxFormulas {
		return nil, t.body.formulas[maxFormulas].Span.Errorf("a template can have at most %d formulas", maxFormulas)
	}
	t.encode = newEncoder(format, &t.body)
	t.today, err = (&value.FormatSpec{Type: value.Type{Kind: value.Date}}).Parse(now.Format(time.DateOnly), false)
	return t, err
}

// startsWithByteOrderMark reports whether file has the mark of UTF-8 or UTF-16.
func startsWithByteOrderMark(file *os.File) bool {
	start := make([]byte, len(byteOrderMark))
	_, _ = file.ReadAt(start, 0) // a shorter file leaves zeros
	return slices.ContainsFunc([]string{byteOrderMark, "\xff\xfe", "\xfe\xff"}, func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) })
}

// CheckOutputPath returns an error if path has the extension of a format that t is not escaped for.
func (t *Template) CheckOutputPath(path string) error {
	format, isKnown := detectFormat(path)
	isDocument := slices.Contains([]string{".pdf", ".doc", ".docx", ".csv", ".xlsx", ".json", ".jsonl"}, strings.ToLower(filepath.Ext(path)))
	if isKnown && format != t.format || isDocument {
		return catalog.NewError(catalog.LetterWrongExtension.Fill(path, filepath.Ext(t.path)))
	}
	return nil
}

// LoadProgram loads the base in sourceRoot with the formulas of t, and binds t to that program in place of
// any earlier one. It returns all the errors of t as a [syntax.ErrorList].
func (t *Template) LoadProgram(sourceRoot kb.SourceRoot) (*infer.Program, error) {
	base, err := load.Load(sourceRoot)
	if err != nil {
		return nil, err
	}
	return t.extendBase(base)
}

// extendBase loads base again, with the formulas of t.
func (t *Template) extendBase(base *kb.Base) (*infer.Program, error) {
	t.declareVariables(base)
	var locals []*formula.Local
	for _, v := range t.variables {
		locals = append(locals, v.local)
	}
	extended, err := load.LoadWithFormulas(base.SourceRoot, t.listFormulas(), locals)
	diagnostics, isDiagnosticList := err.(syntax.ErrorList) //nolint:errorlint // Load does not wrap it
	if err != nil && !isDiagnosticList {
		return nil, err
	}
	diagnostics = slices.Concat(diagnostics, t.body.diagnostics, t.fileNamePattern.diagnostics)
	if len(diagnostics) > 0 {
		slices.SortStableFunc(diagnostics, func(a, b *syntax.Error) int { return a.Span.From - b.Span.From })
		return nil, diagnostics
	}
	t.variables = slices.DeleteFunc(t.variables, func(v variable) bool {
		return !slices.ContainsFunc(t.listFormulas(), func(f *load.ExternalFormula) bool { return refersTo(f.Node, v.local) })
	})
	return infer.Compile(extended), nil
}

// declareVariables declares today's date, and then each header, as written and in snake case. A fact of base
// takes precedence over them, and an earlier declaration over a later one.
func (t *Template) declareVariables(base *kb.Base) {
	t.variables = nil
	isDeclared := map[string]bool{"": true}
	declare := func(name, header string, kind value.Kind) {
		if !isDeclared[name] && base.Root.LookupFact(name) == nil {
			t.variables = append(t.variables, variable{&formula.Local{Name: name, Type: value.Type{Kind: kind}}, header})
		}
		isDeclared[name] = true
	}
	declare(todayName, "", value.Date)
	for _, header := range t.headers {
		declare(value.Normalize(header), header, value.Text)
	}
	for _, header := range t.headers {
		declare(toSnakeCase(header), header, value.Text)
	}
}

func (t *Template) listFormulas() []*load.ExternalFormula {
	return slices.Concat(t.body.formulas, t.fileNamePattern.formulas)
}

// AppendGoals returns goals followed by the other facts that the formulas of t need.
func (t *Template) AppendGoals(goals []*kb.Fact) []*kb.Fact {
	goals = slices.Clone(goals)
	for _, external := range t.listFormulas() {
		for _, fact := range external.Facts {
			if !slices.Contains(goals, fact) {
				goals = append(goals, fact)
			}
		}
	}
	return goals
}
