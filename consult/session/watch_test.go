package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"idss/consult/session"
	"idss/kb/load"
)

func TestWatcherDetectsChangesToEveryFile(t *testing.T) {
	dir, saveCount := t.TempDir(), 0
	save := func(name, text string) {
		saveCount++
		path, modTime := filepath.Join(dir, name), time.Unix(int64(saveCount), 0)
		if os.WriteFile(path, []byte(text), 0o600) != nil || os.Chtimes(path, modTime, modTime) != nil || os.Chtimes(dir, modTime, modTime) != nil {
			t.Fatalf("writing %s failed", name)
		}
	}
	const main = "goals = ['y']\ninclude = ['x.toml']\nfacts.y.type = 'number'\ntables.t = { then = 'y', from = 't.csv' }\n"
	save("main.toml", main)
	save("x.toml", "facts.x.type = 'number'")
	save("t.csv", "x,y\n1,2\n")
	base, err := load.Open(filepath.Join(dir, "main.toml"))
	if err != nil {
		t.Fatal(err)
	}
	w := &session.Watcher{Base: base}
	for _, step := range []struct{ file, text, expected string }{
		{"t.csv", "x,y\n1,3\n", "loaded"}, // before the first poll
		{"main.toml", main, ""},
		{"x.toml", "facts.x.type = 'nmber'", "nmber"},
		{"x.toml", "facts.x.type = 'number'", "loaded"},
		{"main.toml", strings.Replace(main, "x.toml", "new.toml", 1), "new.toml"},
		{"new.toml", "facts.x.type = 'integer'", "loaded"},
	} {
		save(step.file, step.text)
		var actual []string
		for range 4 {
			if program, err := w.Poll(); err != nil {
				actual = append(actual, err.Error())
			} else if program != nil {
				actual = append(actual, "loaded")
				w = &session.Watcher{Base: program.Base}
			}
		}
		if len(actual) != min(1, len(step.expected)) || !strings.Contains(strings.Join(actual, ""), step.expected) {
			t.Errorf("Poll() after writing %q to %s = %q, expected %q", step.text, step.file, actual, step.expected)
		}
	}
}
