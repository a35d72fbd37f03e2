package data

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"
)

// maxObjectLines is how many lines an object in JSON Lines may span. It bounds the work that each
// malformed line causes.
const maxObjectLines = 200

// readJSONLines returns a record for each object or other nonblank line in the next run of lines.
func (t *textReader) readJSONLines() (batch []jsonRecord, err error) {
	lines, line, err := t.readRows(measureCompleteRecords)
	for err == nil && lines != "" {
		text, remaining, _ := cutRecord(lines)
		if !isBlank(text) {
			batch = append(batch, jsonRecord{line, strings.Trim(text, jsonWhitespace)})
		}
		line += 1 + countLines(text)
		lines = remaining
	}
	return batch, err
}

// measureCompleteRecords returns the length in bytes of the prefix of lines that precedes an object
// whose end has not arrived.
func measureCompleteRecords(lines string) int {
	for remaining := lines; remaining != ""; {
		_, next, isIncomplete := cutRecord(remaining)
		if isIncomplete {
			return len(lines) - len(remaining)
		}
		remaining = next
	}
	return len(lines)
}

// cutRecord splits lines after its first line, or after the valid object that starts there and spans
// several. isIncomplete is true if lines ends inside such an object.
func cutRecord(lines string) (text, remaining string, isIncomplete bool) {
	text, remaining = cutLine(lines)
	trimmed := strings.Trim(text, jsonWhitespace)
	if !strings.HasPrefix(trimmed, "{") || strings.HasSuffix(trimmed, "}") && strings.Count(trimmed, "{") <= strings.Count(trimmed, "}") {
		return text, remaining, false
	}
	beyond := remaining
	for i := 1; i < maxObjectLines && beyond != ""; i++ {
		_, beyond = cutLine(beyond)
	}
	decoder := jsontext.NewDecoder(strings.NewReader(lines[:len(lines)-len(beyond)]), decoderOptions...)
	if err := decoder.SkipValue(); err != nil {
		return text, remaining, beyond == "" && errors.Is(err, io.ErrUnexpectedEOF)
	}
	end := int(decoder.InputOffset())
	tail, remaining := cutLine(lines[end:])
	return lines[:end+len(tail)], remaining, false
}
