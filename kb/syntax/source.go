// Package syntax parses TOML and JSON into a common tree, in which every key and value has a
// source span and every number keeps its digits.
package syntax

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"idss/kb/value"
)

// A File is a named source text.
type File struct {
	Name string // as shown in messages
	Text string
	// IsGrid is true of a spreadsheet rendered as text, with CellSeparator between cells. Its
	// lines are numbered from 0, and its columns are cells.
	IsGrid bool
	// Sheet is the worksheet or database table of a grid, if it has one.
	Sheet string

	lineOffsetsOnce sync.Once
	lineOffsets     []int // byte offset of the start of each line
}

// CellSeparator separates the cells of a File with IsGrid set.
const CellSeparator = " │ "

// ReadFile reads a File from r, which must be UTF-8, or UTF-16 with a byte-order mark. It
// returns an error if the decoded text exceeds maxBytes.
func ReadFile(name string, r io.Reader, maxBytes int) (*File, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(maxBytes)+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > maxBytes:
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", name, maxBytes>>20)
	}
	file := &File{Name: name, Text: string(text)}
	if !utf8.Valid(text) {
		validLength := 0
		for r, size := utf8.DecodeRune(text); r != utf8.RuneError || size != 1; r, size = utf8.DecodeRune(text[validLength:]) {
			validLength += size
		}
		return nil, Span{file, validLength, validLength + 1}.Errorf("this file is not UTF-8; save it again with that encoding")
	}
	return file, nil
}

// A Span is the byte range [From, To) of a file.
type Span struct {
	File     *File
	From, To int
}

// Line returns the line number of s.From, counted from 1.
func (s Span) Line() int {
	file := s.File
	file.lineOffsetsOnce.Do(func() {
		offset := 0
		for line := range strings.Lines(file.Text) {
			file.lineOffsets = append(file.lineOffsets, offset)
			offset += len(line)
		}
	})
	line, _ := slices.BinarySearch(file.lineOffsets, s.From+1)
	if file.IsGrid {
		line--
	}
	return max(line, 1)
}

// splitLine returns the line that contains s.From, split at that offset.
func (s Span) splitLine() (before, after string) {
	text := s.File.Text
	from := min(s.From, len(strings.TrimSuffix(text, "\n")))
	after, _, _ = strings.Cut(text[from:], "\n")
	return text[strings.LastIndexByte(text[:from], '\n')+1 : from], strings.TrimSuffix(after, "\r")
}

// Column returns the column of s.From, counted from 1 in runes, or in cells for a grid.
func (s Span) Column() int {
	before, _ := s.splitLine()
	if s.File.IsGrid {
		return strings.Count(before, CellSeparator) + 1
	}
	return utf8.RuneCountInString(before) + 1
}

// String formats s as file:line.
func (s Span) String() string { return fmt.Sprintf("%s:%d", s.File.Name, s.Line()) }

// Errorf returns an Error located at s.
func (s Span) Errorf(format string, args ...any) *Error {
	return &Error{s, fmt.Sprintf(format, args...)}
}

// An Error is a diagnostic with a source location.
type Error struct {
	Span    Span
	Message string
}

// Error returns "file:line:column: message", followed by the source line with the span
// underlined.
func (e *Error) Error() string {
	const contextLength = 70 // characters shown on each side
	before, after := e.Span.splitLine()
	marked := after[:min(len(after), max(e.Span.To-e.Span.From, 0))]
	if left := []rune(before[max(0, len(before)-2*utf8.UTFMax*contextLength):]); len(left) > contextLength {
		before = "…" + string(left[len(left)-contextLength:])
	}
	before = value.SanitizeLine(before)
	after = value.SanitizeLine(Truncate(after, contextLength))
	return fmt.Sprintf("%s:%d: %s\n    %s%s\n    %s%s", value.SanitizeLine(e.Span.String()), e.Span.Column(), value.SanitizeLine(Truncate(e.Message, 600)),
		before, after, strings.Repeat(" ", ansi.StringWidth(before)), strings.Repeat("^", max(1, ansi.StringWidth(Truncate(marked, contextLength)))))
}

// Truncate shortens text to maxRunes runes, and appends an ellipsis if it removed any.
func Truncate(text string, maxRunes int) string {
	for i := range text {
		maxRunes--
		if maxRunes < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// An ErrorList is a list of diagnostics that are reported together.
type ErrorList []*Error

// IsDiagnostic reports whether err is, or wraps, an Error or an ErrorList.
func IsDiagnostic(err error) bool {
	_, isSingle := errors.AsType[*Error](err)
	_, isList := errors.AsType[ErrorList](err)
	return isSingle || isList
}

// MaxReportedErrors is the number of errors that ErrorList.Error prints in full.
const MaxReportedErrors = 200

func (errs ErrorList) Error() string {
	var b strings.Builder
	for _, e := range errs[:min(len(errs), MaxReportedErrors)] {
		b.WriteString(e.Error() + "\n")
	}
	if len(errs) > MaxReportedErrors {
		fmt.Fprintf(&b, "… and %d more\n", len(errs)-MaxReportedErrors)
	}
	return strings.TrimSuffix(b.String(), "\n")
}
