package session_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"idss/consult/session"
	"idss/kb/value"
	"idss/knowledge"
)

func TestListByGroupFollowsIndexOrder(t *testing.T) {
	base := &fstest.MapFile{Data: []byte(`goals = ["x"]`)}
	library := session.Library{Bundled: fstest.MapFS{
		"a.toml": base, "b.toml": base, "c.toml": base,
		"parts/library.toml": {Data: []byte(`
top = { title.en = "Top", bases = { c.en = "sea", gone.en = "lost" } }
end = { title.en = "End", bases = { b.en = "bee" } }`)},
	}}
	var actual []string
	for _, b := range library.ListByGroup() {
		actual = append(actual, b.Group.In(value.English)+"/"+b.Name+"/"+b.Topic.In(value.English))
	}
	if expected := []string{"Top/c/sea", "End/b/bee", "End/a/"}; !slices.Equal(actual, expected) {
		t.Errorf("ListByGroup() = %v, expected %v", actual, expected)
	}
}

func TestEveryBundledBaseIsInTheIndex(t *testing.T) {
	files, err := filepath.Glob("../../knowledge/*.toml")
	if err != nil || len(files) == 0 {
		t.Fatalf("Glob(knowledge/*.toml) = %v, %v, expected the bundled bases", files, err)
	}
	var expected, actual []string
	for _, file := range files {
		expected = append(expected, strings.TrimSuffix(filepath.Base(file), ".toml"))
	}
	for _, entry := range (session.Library{Bundled: knowledge.Files}).ListByGroup() {
		actual = append(actual, entry.Name)
		if slices.Contains(entry.Group[:], "") || slices.Contains(entry.Topic[:], "") {
			t.Errorf("ListByGroup() gives %s group %q and topic %q, expected both in every language from knowledge/parts/library.toml",
				entry.Name, entry.Group, entry.Topic)
		}
	}
	slices.Sort(actual)
	slices.Sort(expected)
	if !slices.Equal(actual, expected) {
		t.Errorf("ListByGroup() = %v, expected %v", actual, expected)
	}
}
