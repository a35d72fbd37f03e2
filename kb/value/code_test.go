package value

import "testing"

func TestIsCode(t *testing.T) {
	for cell, expected := range map[string]bool{
		"0042": true, " 00 ": true, "+0044": true, "０１２": true, "042A": true, "4000123412341234": true,
		"": false, "0": false, "0.5": false, "-0,25": false, "100": false, "45E2": false, "400012341234123": false,
		"3.14159265358979312": false, "1,000,000,000,000,000": false, "01/02/2026": false, "05 March 2026": false,
	} {
		if actual := IsCode(cell); actual != expected {
			t.Errorf("IsCode(%q) = %t, expected %t", cell, actual, expected)
		}
	}
}
