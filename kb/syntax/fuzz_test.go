package syntax

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"idss/kb/value"
)

// toGoValue converts n to the value that a decoder would return. convertScalar converts
// scalars other than strings.
func toGoValue(n *Node, convertScalar func(*Node) any) any {
	switch n.Kind {
	case String:
		return n.GetOriginalText()
	case Array:
		items := []any{}
		for _, item := range n.Items {
			items = append(items, toGoValue(item, convertScalar))
		}
		return items
	case Table:
		items := map[string]any{}
		for _, item := range n.Items {
			items[item.Key] = toGoValue(item, convertScalar)
		}
		return items
	}
	return convertScalar(n)
}

// eraseNonStrings replaces each non-string scalar in the decoded value v with nil.
func eraseNonStrings(v any) any {
	switch v := v.(type) {
	case string:
	case []any:
		for i := range v {
			v[i] = eraseNonStrings(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = eraseNonStrings(v[key])
		}
	default:
		return nil
	}
	return v
}

// assertValidSpans checks that an error can be formatted at every key, value and substring
// under n.
func assertValidSpans(t *testing.T, n *Node) {
	for _, span := range []Span{n.Span, n.KeySpan, n.SubstringSpan(0, len(n.Text)), n.SubstringSpan(len(n.Text)/2, len(n.Text))} {
		if span.From < 0 || span.From > span.To || span.To > len(span.File.Text) || !strings.Contains(span.Errorf("here").Error(), "^") {
			t.Fatalf("the span of %q = %d to %d, expected a printable span within the file", n.Text, span.From, span.To)
		}
	}
	for _, item := range n.Items {
		assertValidSpans(t, item)
	}
}

// mayNormalizeKeys reports whether the keys of document may differ from those of a decoder
// that doesn't normalize.
func mayNormalizeKeys(document string) bool {
	return value.Normalize(document) != document || regexp.MustCompile(`\\[uUx].*".*[=:\]]`).MatchString(document)
}

func FuzzTOML(f *testing.F) {
	f.Add("a = 1_0\n# note\n[b.\"年\"]\nc = [0x1f, 'x', {d = 2026-01-02, e.f = true}]\n[[g]]\nh = \"\"\"\na\\\n  \\u5317\\e\"\"\"\n[[g]]\n[g.i]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		if n, errs := ParseTOML(&File{Text: QuoteKey(text) + " = " + QuoteString(text)}); errs != nil || n.Get(value.Normalize(text)).GetOriginalText() != text {
			t.Fatalf("ParseTOML of the quoted text %s = %v, expected it to round-trip", QuoteString(text), errs)
		}
		file, expected := &File{Text: text}, map[string]any{}
		n, errs := ParseTOML(file)
		valid := toml.Unmarshal([]byte(text), &expected) == nil
		if message := errs.Error(); errs != nil {
			if valid && !strings.Contains(message, "nest at most") && !mayNormalizeKeys(text) {
				t.Fatalf("ParseTOML(%q) = %s, expected no error", text, message)
			}
			return
		}
		if actual := toGoValue(n, func(*Node) any { return nil }); valid && !mayNormalizeKeys(text) && !reflect.DeepEqual(actual, eraseNonStrings(expected)) {
			t.Fatalf("ParseTOML(%q) = %v, expected %v", text, actual, expected)
		}
		assertValidSpans(t, n)
		for _, s := range ParseLayout(file) {
			if s.From >= s.To {
				t.Fatalf("ParseLayout(%q) includes %+v, expected From < To", text, s)
			}
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [1.10, -4e-7, null, true], "b": {"\u5317\/": "x\n\ud83d\ude00"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		n, parseErr := ParseJSON(&File{Text: text})
		if valid := json.Valid([]byte(text)); parseErr != nil {
			if message := parseErr.Error(); valid && !strings.Contains(message, "given twice") && !strings.Contains(message, "nest at most") {
				t.Fatalf("ParseJSON(%q) = %s, expected no error", text, message)
			}
			return
		} else if !valid {
			t.Fatalf("ParseJSON(%q) succeeded, expected an error", text)
		}
		var expected any
		d := json.NewDecoder(strings.NewReader(text))
		d.UseNumber()
		actual := toGoValue(n, func(n *Node) any { return map[Kind]any{Number: json.Number(n.Text), Bool: n.Text == "true"}[n.Kind] })
		if err := d.Decode(&expected); err != nil || !mayNormalizeKeys(text) && !reflect.DeepEqual(actual, expected) {
			t.Fatalf("ParseJSON(%q) = %v, expected %v", text, actual, expected)
		}
		assertValidSpans(t, n)
	})
}
