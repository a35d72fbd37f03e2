package value

import "testing"

func TestFractionsParseAndFormat(t *testing.T) {
	spec := &FormatSpec{Type: Type{Kind: Number}, UsesFractions: true}
	for text, expected := range map[string]string{
		"1/3": "1/3", "2 / 4": "1/2", "１／７": "1/7", "5/2": "2.5", "0": "0", "0.123": "0.123",
		"1/0": "an error", "1/": "an error", "1/3/2026": "an error",
	} {
		actual := "an error"
		if v, err := spec.Parse(text, false); err == nil {
			actual = spec.FormatInput(v)
		}
		if actual != expected {
			t.Errorf("FormatInput(Parse(%q)) = %s, expected %s", text, actual, expected)
		}
	}
}
