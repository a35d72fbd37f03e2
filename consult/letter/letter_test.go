package letter

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/value"
)

const testBase = `
goals = ["name"]
[facts]
name = { type = "text" }
amount = { type = "number" }
rate = { formula = "0.04125", unit = "%" }
fee = { formula = "1.254", unit = "$", places = 2 }
[functions.greet]
args = ["recipient"]
formula = "if rate > 0 then [recipient, 'x'] else ['x']"
[functions.or_dash]
args = ["cell"]
formula = "if cell = '' then '-' else cell"
`

// loadTemplate returns a template called fileName that may read the columns headers, and a session for it.
func loadTemplate(t *testing.T, fileName, content string, headers []string) (*Template, *session.Session, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), fileName)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	template, err := ReadTemplate(path, time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC))
	if err != nil {
		return nil, nil, err
	}
	template.headers = headers
	program, err := template.LoadProgram(kb.SourceRoot{FS: fstest.MapFS{"base.toml": {Data: []byte(testBase)}}, MainFile: "base.toml"})
	if err != nil {
		return nil, nil, err
	}
	return template, session.New(program, session.Unattended), nil
}

// renderFile returns the letter of a template called fileName, given the answer to name.
func renderFile(t *testing.T, fileName, content, name string) (string, error) {
	t.Helper()
	template, sess, err := loadTemplate(t, fileName, content, nil)
	if err != nil {
		return "", err
	}
	if err := sess.SetAnswer("name", value.String(name)); err != nil {
		t.Fatal(err)
	}
	letter, err := template.Render(i18n.NewPrinter("en"), sess)
	return string(letter), err
}

func TestRender(t *testing.T) {
	const verbatim = `<?xml version="1.0"?><style>a{b:c} /* d */</style><SCRIPT>if (a<b) {{x}} // y` + "\n" + `</SCRIPT><!--[if mso]>{x}<![endif]--><i onclick="f({a:1})">`
	for _, test := range []struct{ fileName, template, name, expected string }{
		{"a.txt", "{{{name}}} {today} {[1, 2]}", "<a>", "{<a>} 2026-03-04 1, 2"},
		{"a.txt", "{name}\r\n", "a\nb\x1b[0m", "a\r\nb\uFFFD[0m\r\n"},
		{"a.txt", "\uFEFF{name}", "a", "\uFEFFa"},
		{"a.txt", "\xff\xfe{\x00n\x00a\x00m\x00e\x00}\x00", "a", "\uFEFFa"},
		{"a.txt", "{if known(name) then '' else 'x'}.", "a", "."},
		{"a.txt", "{if known(name) then rate else 0} {if 1 > 2 then rate else 0} {if rate > 1 then rate else fee}", "a", "4.125% 0% $1.25"},
		{"a.txt", "{round(rate, 2)} {round(fee, 1)} {round(fee, 3)} {fee * 2}", "a", "4% $1.30 $1.254 2.508"},
		{"a.html", `<title>{name}</title><textarea>{name}</textarea><p>{name}`, "a\nb", "<title>a\nb</title><textarea>a\nb</textarea><p>a<br>\nb"},
		{"a.md", "`{name}` {name} ``a`{name}`` `{name}", "A_1", "`A_1` A\\_1 ``a`A_1`` `A\\_1"},
		{"a.md", "  ```\n  {name}\n  ```\n{name}", "*\n_", "  ```\n  *\n  _\n  ```\n\\*<br>\\_"},
		{"a.md", "https://a.cn，{name} https://a.cn/{name}", "张", "https://a.cn，张 https://a.cn/%E5%BC%A0"},
		{"a.html", verbatim + "{name}", "<a>", verbatim + "&lt;a&gt;"},
		{"a.html", `<a title="{name}" href="/?q={name}" id={name}>`, `" &`, `<a title="&#34; &amp;" href="/?q=%22%20%26" id=&#34;&#32;&amp;>`},
		{"a.html", "{name} {if 2 &gt; 1 then 'a' else 'b'}", "<\n>", "&lt;<br>\n&gt; a"},
		{"a.html", "{name}", "é", "\uFEFFé"},
		{"a.html", `<meta charset="UTF-8">{name}`, "é", `<meta charset="UTF-8">é`},
		{"a.md", "| {name} |", "[a](b)|<i>\n$5 \\$6", `| \[a\](b)\|&lt;i&gt;<br>$5 \\$6 |`},
		{"a.md", "[a]({name}) [b](/?q={name})", "/x y)", "[a](/x%20y%29) [b](/?q=%2Fx%20y%29)"},
		{"a.md", `<i title="{name}">`, `" a`, `<i title="&#34;&#32;a">`},
	} {
		actual, err := renderFile(t, test.fileName, test.template, test.name)
		if err != nil || actual != test.expected {
			t.Errorf("renderFile(%q, %q, %q) = %q, %v, expected %q", test.fileName, test.template, test.name, actual, err, test.expected)
		}
	}
}

func TestRenderErrors(t *testing.T) {
	for _, test := range []struct{ fileName, template, name, expected string }{
		{"a.txt", "{amount} {amount}", "a", "{amount}: undetermined"},
		{"a.txt", "{[1, amount]}", "a", "{[1, amount]}: undetermined"},
		{"a.txt", "{1 / 0}", "a", "zero"},
		{"a.txt", "{name}", " ", "{name}: blank"},
		{"a.txt", "{if rate > 0 then name else ''}", " ", "blank"},
		{"a.md", "`{name}`", "a`b", "Markdown code"},
		{"a.txt", "\r\n\r\n {nmae}", "a", `a.txt:3:3: unknown name "nmae"`},
		{"a.txt", "a\n\xe9", "a", "a.txt:2:1: this file is not UTF-8"},
		{"a.txt", "{\x00}\x00", "a", "not UTF-8"},
		{"a.txt", "\n", "a", "empty"},
		{"a.txt", strings.Repeat("{1}\n", maxFormulas+1), "a", "a.txt:1001:2: a template can have at most 1000 formulas"},
		{"a.docx", "a", "a", "must be an .html, .md or .txt file"},
		{"a.html", `<a href="{name}">`, "javascript:f()", "not a safe URL"},
		{"a.md", `[a]({name})`, "JavaScript:f()", "not a safe URL"},
		{"a.html", "\n<a href=\"{name}", "a", "a.html:2:15: the HTML ends inside a tag"},
	} {
		actual, err := renderFile(t, test.fileName, test.template, test.name)
		if !strings.Contains(fmt.Sprint(err), test.expected) {
			t.Errorf("renderFile(%q, %q, %q) = %q, %v, expected an error with %q", test.fileName, test.template, test.name, actual, err, test.expected)
		}
	}
}

func TestRenderCells(t *testing.T) {
	cellsByHeader := map[string]string{"filled": "a", "empty": "", "failed": "#N/A", "Today": "b"}
	for _, test := range []struct{ template, expected string }{
		{"{if rate > 0 then filled else empty}", "a"},
		{"{if empty = '' then '' else empty}.", "."},
		{"{or_dash(empty)}", "-"},
		{"{today} {Today}", "2026-03-04 b"},
		{"{if rate < 0 then filled else empty}", "{if rate < 0 then filled else empty}: blank"},
		{"{greet(empty)}", "{greet(empty)}: blank"},
		{"{or_dash(failed)}", "{or_dash(failed)}: the cell is a spreadsheet error"},
	} {
		template, sess, err := loadTemplate(t, "a.txt", test.template, slices.Collect(maps.Keys(cellsByHeader)))
		if err != nil {
			t.Fatal(err)
		}
		getCell := func(header string) (string, bool) { return cellsByHeader[header], header == "failed" }
		actual, err := template.newRenderer(i18n.NewPrinter("en"), sess, getCell).renderBody()
		if err != nil {
			actual = []byte(err.Error())
		}
		if string(actual) != test.expected {
			t.Errorf("renderBody(%q) = %q, expected %q", test.template, actual, test.expected)
		}
	}
}

func TestReserveName(t *testing.T) {
	names := nameSet{}
	for line, test := range []struct{ stem, expected string }{
		{"..", "row-0.txt"},
		{"../../a", "_.._a.txt"},
		{`C:\a`, "C__a.txt"},
		{".profile", "profile.txt"},
		{"-rf", "rf.txt"},
		{"nul", "_nul.txt"},
		{"COM1.x", "_COM1.x.txt"},
		{"a\nb\u202e. ", "a b_.txt"},
		{strings.Repeat("张", 100), strings.Repeat("张", 40) + ".txt"},
		{strings.Repeat("张", 101), strings.Repeat("张", 40) + "-row-9.txt"},
		{"é-row-12", "é-row-12.txt"},
		{"é", "é.txt"},
		{"E\u0301", "É-row-12-row-12.txt"},
	} {
		if actual, _ := names.reserveName(test.stem, ".txt", line); actual != test.expected {
			t.Errorf("reserveName(%q) = %q, expected %q", test.stem, actual, test.expected)
		}
	}
}
