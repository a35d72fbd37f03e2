package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"

	reference "github.com/BurntSushi/toml"
	"github.com/pelletier/go-toml/v2"
)

func TestInvalidTOMLIsRejectedWithPositionAndCause(t *testing.T) {
	for document, expected := range map[string]string{
		"[a]\n[b]\n[a]":                     `t:3:2: "a" is given twice; the first is on line 1`,
		"a.b = 1\n[a]":                      `t:2:2: the table "a" is defined by a dotted key on line 1`,
		"[a]\nb.c.d = 1\n[a.b.c]":           `t:3:6: the table "c" is defined by a dotted key on line 2`,
		"[a.b]\n[a]\nb.c = 1":               `t:3:1: the table "b" has a header on line 1`,
		"[[a.b]]\n[a]\nb.c = 1":             `t:3:1: the table "b" has a header on line 1`,
		"[[a]]\n[a]":                        `t:2:2: "a" is given twice`,
		"a = []\n[[a]]":                     `t:2:3: "a" is given twice`,
		"a = 2027-02-29":                    `t:1:5: 2027-02-29 is not a valid date or time: impossible date`,
		"a = [2027-1-1]":                    `t:1:6: 2027-1-1 is not a valid date or time: dates are expected to have the format YYYY-MM-DD`,
		"a = 24:00:00":                      `t:1:5: 24:00:00 is not a valid date or time: hour`,
		"a = 2027-01-01 10:61:00":           `t:1:5: 2027-01-01 10:61:00 is not a valid date or time: minutes`,
		"a = {b = 2027-01-01T10:00:00+1:0}": `t:1:10: 2027-01-01T10:00:00+1:0 is not a valid date or time: invalid date-time timezone`,
		"a = 012":                           `t:1:5: integers cannot have leading zeroes`,
	} {
		_, errs := ParseTOML(&File{Name: "t", Text: document})
		if !strings.HasPrefix(errs.Error(), expected) {
			t.Errorf("ParseTOML(%q) = %q, expected the prefix %q", document, errs.Error(), expected)
		}
	}
}

func isValidForReference(document string) bool {
	var decoded map[string]any
	return reference.Unmarshal([]byte(document), &decoded) == nil
}

func TestScalarValidityMatchesReference(t *testing.T) {
	scalars := strings.Fields(`0 -0 +1 1_000 1__0 1_ _1 00 -01 0x1F 0x 0xG -0x1 0o8 0o17 0b2 0b1_0 1. .5 1.e3 1e 1e+3 1e_3 1.5.2 01.5 inf -nan Inf 1,5
		true True tru "a" "\q" "\uD800" "\u00e9" 'a "a 2028-02-29 2100-02-29 2027-00-10 2027-04-31 2027-01-001 2027-01-01T 2027-01-01Z
		10:30 10:30:15.5 10:30:15. 10:3 10:60:00 10:30:61 10:30:00Z 2027-01-01T10:30:00 2027-01-01t10:30:00z 2027-01-01T10:30:00-03:30
		2027-01-01T10:30:00+03 2027-01-01T10:30:00+25:00 2027-01-01T25:00:00Z 2027-13-01T10:00:00Z [1,] [,] [1,,2] {a=1,a=2} {a=1,a.b=2}`)
	for _, scalar := range scalars {
		document := "key = " + scalar + "\n"
		_, errs := ParseTOML(&File{Text: document})
		if expected := isValidForReference(document); (errs == nil) != expected {
			t.Errorf("ParseTOML(%q) = %v, expected valid = %t", document, errs, expected)
		}
	}
}

// The reference accepts some redefinitions that the specification forbids, so a document
// is compared only if pelletier's own decoder gives the same verdict.
func TestTableValidityMatchesReferences(t *testing.T) {
	keys := []string{"a", "b", "a.a", "a.b", "b.a", "a.b.a", "a.b.b"}
	statements := []string{"[K]", "[K]", "[[K]]", "K = 1", "K = {}", "K = { a.b = 1 }", "K = [{}]"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		document := ""
		for range 2 + random.IntN(4) {
			document += strings.Replace(statements[random.IntN(len(statements))], "K", keys[random.IntN(len(keys))], 1) + "\n"
		}
		var decoded map[string]any
		expected := isValidForReference(document)
		if expected != (toml.Unmarshal([]byte(document), &decoded) == nil) {
			continue
		}
		_, errs := ParseTOML(&File{Text: document})
		if (errs == nil) != expected {
			t.Fatalf("ParseTOML(%q) = %v, expected valid = %t", document, errs, expected)
		}
	}
}

func TestRadixIntegerKeepsAllDigits(t *testing.T) {
	const document, expected = "a = 0x1_0000_0000_0000_0000", "18446744073709551616"
	root, errs := ParseTOML(&File{Text: document})
	if errs != nil || root.Get("a").Text != expected {
		t.Errorf("ParseTOML(%q) = %q, %v, expected %s", document, root.Get("a").Text, errs, expected)
	}
}

func TestKeysAndStringsAreNormalized(t *testing.T) {
	const document = "\"Zoe\u0308\" = \"Rene\u0301e\\u00a0Roy\u00a0and marker\""
	root, errs := ParseTOML(&File{Text: document})
	node := root.Get("Zo\u00eb")
	if errs != nil || node == nil {
		t.Fatalf("ParseTOML(%q) = %v, %v, expected the key in NFC", document, root.Items, errs)
	}
	if expected := "Ren\u00e9e Roy and marker"; node.Text != expected {
		t.Errorf("ParseTOML(%q) has the text %+q, expected %+q", document, node.Text, expected)
	}
	if expected := "Rene\u0301e\u00a0Roy\u00a0and marker"; node.GetOriginalText() != expected {
		t.Errorf("GetOriginalText() = %+q, expected %+q", node.GetOriginalText(), expected)
	}
	start := strings.Index(node.Text, "marker")
	position := node.SubstringSpan(start, len(node.Text))
	if actual := document[position.From:position.To]; actual != "marker" {
		t.Errorf("SubstringSpan(%d, %d) covers %q, expected \"marker\"", start, len(node.Text), actual)
	}
}
