package letter

import (
	"strings"
	"testing"
)

// FuzzTemplate checks that any template is rejected or rendered, and that an answer never becomes a tag.
func FuzzTemplate(f *testing.F) {
	const tag = "<zq9>"
	for _, template := range []string{
		"{{{name}}} {today} {[1, 2]}\r\n{if rate > 1 then name else ''}",
		`<title>{name}</title><a title="{name}" href="/?q={name}" id={name}><!-- {x} --><style>a{b:c}</style>{greet(name)}`,
		"| {name} | {round(fee, 1)} |\n\n[a](/?q={name}) https://a.cn/{name} <i title='{name}'>",
	} {
		f.Add(template)
	}
	f.Fuzz(func(t *testing.T, template string) {
		_, _ = renderFile(t, "a.txt", template, tag) // only a panic would be a failure
		_, _ = renderFile(t, "a.md", template, tag)  // code spans hold an answer verbatim
		letter, err := renderFile(t, "a.html", template, tag)
		if err == nil && strings.Contains(letter, tag) && !strings.ContainsAny(template, "9\\") {
			t.Errorf("renderFile(%q) = %q, expected the answer %s to be escaped", template, letter, tag)
		}
	})
}
