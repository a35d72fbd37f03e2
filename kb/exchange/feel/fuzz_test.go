package feel

import "testing"

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`if a b > 1 then "x\u00e9" else -2 ** 3`, `for i in 1..3, j in [1, 2] return {k: i, "l m": j}.k`, `not(]1..5[, < 3, ? = null)`,
		`f(a: 1, b c: function(x: list<number>) x[item > 1])`, `x instance of context<a: string> and y between 1 and 2 /* note */`, `@"2020-01-01"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, parse := range []func(string, *Names) (*Node, *SyntaxError){ParseExpression, ParseTests} {
			var names Names
			names.Add("a-b c")
			root, err := parse(source, &names)
			if (root == nil) == (err == nil) || err != nil && (err.Offset < 0 || err.Offset > len(source)) {
				t.Errorf("parsing %q gives %v and %v, expected a tree or an error inside the source", source, root, err)
			}
		}
	})
}
