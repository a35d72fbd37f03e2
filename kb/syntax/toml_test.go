package syntax

import (
	"strings"
	"testing"
)

func TestInlineTableCannotBeExtended(t *testing.T) {
	const inline = "a = { b.c = 1, b.d = 2 }\n"
	if _, errs := ParseTOML(&File{Text: inline}); len(errs) > 0 {
		t.Fatal(errs)
	}
	for _, extension := range []string{"a.e = 1", "a.b.e = 1", "[a]", "[a.e]", "[[a.e]]"} {
		_, errs := ParseTOML(&File{Text: inline + extension})
		if len(errs) != 1 || !strings.Contains(errs[0].Error(), `"a" is written in braces on line 1`) {
			t.Errorf("ParseTOML(%q) = %v, expected one error about the inline table", inline+extension, errs)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	for _, n := range []int{MaxDepth, MaxDepth + 1} {
		nest := func(open, end string) string { return strings.Repeat(open, n) + "1" + strings.Repeat(end, n) }
		var messages []string
		for _, text := range []string{"a = " + nest("[", "]"), "a = " + nest("{a = ", "}"), strings.Repeat("a.", n-1) + "a = 1"} {
			_, errs := ParseTOML(&File{Text: text})
			messages = append(messages, errs.Error())
		}
		if _, err := ParseJSON(&File{Text: nest("[", "]")}); err != nil {
			messages = append(messages, err.Error())
		}
		if actual := strings.Count(strings.Join(messages, ""), "at most 64 deep"); actual != 4*(n-MaxDepth) {
			t.Errorf("parsing at depth %d reported %q, expected %d nesting errors", n, messages, 4*(n-MaxDepth))
		}
	}
}
