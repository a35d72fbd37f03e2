package value

import "testing"

func TestNormalizeHeaderUnit(t *testing.T) {
	for header, expected := range map[string]string{
		"t": "t", "万吨": "万吨", "000 t": "thousand t", "'000 tonnes": "thousand tonnes", "1,000 tons": "thousand tons",
		"×10⁴ t": "万t", "10^6 kg": "million kg", "in tonnes": "tonnes", "kg/1000 hooks": "kg/1000 hooks", "1": "", "%": "", "": "",
	} {
		if actual := NormalizeHeaderUnit(header); actual != expected {
			t.Errorf("NormalizeHeaderUnit(%q) = %q, expected %q", header, actual, expected)
		}
	}
}

func TestParseConvertsMeasureWithMultiplier(t *testing.T) {
	for _, c := range []struct{ unit, text, expected string }{
		{"t", "8万吨", "80000"}, {"万吨", "80000 t", "8"}, {"万吨", "8万", "8"}, {"万吨", "八万吨", "8"},
		{"千吨", "8万吨", "80"}, {"kg", "1.5 thousand tonnes", "1500000"}, {"thousand t", "80 kt", "80"},
	} {
		spec := (&FormatSpec{Type: Type{Kind: Number}}).WithUnit(c.unit)
		actual, err := spec.Parse(c.text, false)
		if err != nil || spec.Type.Format(actual) != c.expected {
			t.Errorf("Parse(%q) in %s = %v, %v, expected %s", c.text, c.unit, actual, err, c.expected)
		}
	}
}
