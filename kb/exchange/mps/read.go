package mps

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/syntax"
)

// An Error is a fault at one line of a file.
type Error struct {
	Line    int
	Message catalog.Message
}

func (e *Error) Error() string { return catalog.MPSAtLine.Fill(e.Line, e.Message).English() }

// Parse parses text in free format or, if that fails and its lines are aligned, in fixed format,
// whose names may contain spaces.
func Parse(text string) (*Model, *Error) {
	model, err := parseLines(text, strings.Fields)
	if err == nil || !isAligned(text) {
		return model, err
	}
	model, fixedErr := parseLines(text, splitFixedFields)
	if fixedErr != nil && fixedErr.Line <= err.Line {
		return nil, err
	}
	return model, fixedErr
}

func isDataLine(line string) bool { return line != "" && (line[0] == ' ' || line[0] == '\t') }

// isAligned reports whether each data line of text is blank outside the fields of the fixed format.
func isAligned(text string) bool {
	for line := range strings.Lines(text) {
		if isDataLine(line) && countNonblank(line) != countNonblank(strings.Join(splitFixedFields(line), "")) {
			return false
		}
	}
	return true
}

func countNonblank(text string) int { return len(strings.Join(strings.Fields(text), "")) }

// splitFixedFields returns the fields of line that are not blank.
func splitFixedFields(line string) (fields []string) {
	for _, field := range fixedFields {
		if text := strings.TrimSpace(line[min(field.start, len(line)):min(field.end, len(line))]); text != "" {
			fields = append(fields, text)
		}
	}
	return fields
}

// parseLines parses text, with splitFields dividing each data line.
func parseLines(text string, splitFields func(line string) []string) (*Model, *Error) {
	p, lineNumber := newParser(), 0
	for line := range strings.Lines(text) {
		lineNumber++
		var err *catalog.Message
		switch {
		case line[0] == '*' || strings.TrimSpace(line) == "":
		case isDataLine(line):
			err = p.parseData(splitFields(line))
		default:
			err = p.parseUnindented(strings.Fields(line))
		}
		if err == nil && p.section == columnsSection {
			err = p.checkObjective()
		}
		if err != nil {
			return nil, &Error{lineNumber, *err}
		}
		if p.section == endSection {
			return p.finish(), nil
		}
	}
	return nil, &Error{max(1, lineNumber), catalog.MPSNoEnd}
}

// checkObjective returns an error if OBJNAME has named anything but a declared N row.
func (p *parser) checkObjective() *catalog.Message {
	name := p.model.ObjectiveName
	if row := p.rows[name]; name != "" && (row == nil || row.kind != "N") {
		return newParseError(catalog.MPSBadObjective, name)
	}
	return nil
}

// A section is the keyword that heads a part of a file.
type section string

const (
	nameSection      section = "NAME"
	senseSection     section = "OBJSENSE"
	objectiveSection section = "OBJNAME"
	rowsSection      section = "ROWS"
	columnsSection   section = "COLUMNS"
	limitsSection    section = "RHS"
	rangesSection    section = "RANGES"
	boundsSection    section = "BOUNDS"
	endSection       section = "ENDATA"
)

var (
	supportedSections   = []section{nameSection, senseSection, objectiveSection, rowsSection, columnsSection, limitsSection, rangesSection, boundsSection, endSection}
	unsupportedSections = []section{"SOS", "SETS", "QUADOBJ", "QMATRIX", "QSECTION", "QCMATRIX", "CSECTION", "INDICATORS", "LAZYCONS", "USERCUTS", "GENCONS", "PWLOBJ"}
)

// newParseError returns message filled with args, each string of which is quoted.
func newParseError(message catalog.Message, args ...any) *catalog.Message {
	const maxLength = 60
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			args[i] = catalog.QuotedText.Fill(syntax.Truncate(text, maxLength))
		}
	}
	return new(message.Fill(args...))
}

// parseUnindented parses a heading or, as free format allows, a data line that is not indented.
func (p *parser) parseUnindented(fields []string) *catalog.Message {
	heading := section(strings.ToUpper(fields[0]))
	takesArgument := heading == nameSection && p.section == "" || heading == senseSection || heading == objectiveSection
	switch {
	case slices.Contains(unsupportedSections, heading):
		return newParseError(catalog.MPSUnsupported, fields[0])
	case !slices.Contains(supportedSections, heading) || len(fields) > 1 && !takesArgument:
		if len(fields) == 1 && p.section != senseSection || p.section == "" {
			return newParseError(catalog.MPSUnknownSection, fields[0])
		}
		return p.parseData(fields)
	case heading == endSection && len(p.model.Columns) == 0:
		return newParseError(catalog.MPSNoColumns)
	}
	p.section = heading
	if heading == nameSection {
		p.model.Name = strings.Join(fields[1:], " ")
	} else if len(fields) > 1 {
		return p.parseData(fields[1:])
	}
	return nil
}

// numberPattern allows Fortran's D for an exponent, and limits the exponent's size.
var numberPattern = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eEdD][-+]?0*[0-2]?\d?\d)?$`)

func parseNumber(text string) (*big.Rat, *catalog.Message) {
	const maxLength = 100
	if len(text) > maxLength || !numberPattern.MatchString(text) {
		return nil, newParseError(catalog.MPSNotNumber, text)
	}
	x, _ := new(big.Rat).SetString(strings.ReplaceAll(strings.ToLower(text), "d", "e"))
	return x, nil
}

// infinity is the least magnitude that stands for no limit.
var infinity, _ = new(big.Rat).SetString("1e20")

// parseLimit is like parseNumber, but returns nil for an infinite limit. sign is that of the limit.
func parseLimit(text string) (limit *big.Rat, sign int, err *catalog.Message) {
	if word := strings.ToLower(strings.TrimLeft(text, "+-")); word == "inf" || word == "infinity" {
		text = strings.TrimRight(text, "INFTYinfty") + "1e30"
	}
	limit, err = parseNumber(text)
	if err != nil {
		return nil, 0, err
	}
	if new(big.Rat).Abs(limit).Cmp(infinity) >= 0 {
		return nil, limit.Sign(), nil
	}
	return limit, limit.Sign(), nil
}
