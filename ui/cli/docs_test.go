package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fencedBlockPattern = regexp.MustCompile("(?ms)^```(\\w*)([^\n]*)\n(.*?)^```$")
	// A block names its file after its language, or in a comment on its first line.
	fenceFileNamePattern   = regexp.MustCompile(`([\w./-]+\.\w+)"?$`)
	commentFileNamePattern = regexp.MustCompile(`^# ([\w./-]+\.\w+)\n`)
	shellPromptPattern     = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n`)
	trailingSpacePattern   = regexp.MustCompile(`(?m) +$`)
)

// TestDocs runs each page in order, in its own temporary directory. It writes the blocks that name
// a file, and runs the commands of console blocks.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			runner := pageRunner{t: t, directory: t.TempDir(), homeDirectory: t.TempDir()}
			for _, block := range fencedBlockPattern.FindAllStringSubmatch(string(text), -1) {
				runner.runBlock(block[1], block[2], block[3])
			}
		})
	}
}

// A pageRunner runs the fenced blocks of one page of the manual.
type pageRunner struct {
	t                        *testing.T
	directory, homeDirectory string
	lastExitCode             int // which the next command sees as $?
}

func (r *pageRunner) runBlock(language, info, body string) {
	if language == "console" {
		outputs := shellPromptPattern.Split(body, -1)[1:]
		for i, command := range shellPromptPattern.FindAllStringSubmatch(body, -1) {
			r.runCommand(command[1], outputs[i])
		}
	} else if name := append(fenceFileNamePattern.FindStringSubmatch(info), commentFileNamePattern.FindStringSubmatch(body)...); name != nil {
		path := filepath.Join(r.directory, name[1])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(body), 0o600)); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *pageRunner) runCommand(command, expected string) {
	cmd := exec.CommandContext(r.t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", r.lastExitCode, command))
	cmd.Dir = r.directory
	cmd.Env = append(os.Environ(), "LC_ALL=C", "IDSS_HOME="+r.homeDirectory)
	actual, err := cmd.CombinedOutput()
	r.lastExitCode, err = getExitCode(err)
	if err != nil {
		r.t.Fatal(err)
	}
	isElidedFailure := strings.TrimSpace(expected) == "..." && r.lastExitCode != exitSuccess && r.lastExitCode != exitUndecided
	if isElidedFailure || !matchesOutput(expected, string(actual)) {
		r.t.Errorf("$ %s\nexited with %d, and printed:\n%s\nexpected, as the page shows:\n%s", command, r.lastExitCode, actual, expected)
	}
}

// matchesOutput reports whether actual matches expected, in which "..." matches any text, and on a
// line of its own any number of lines.
func matchesOutput(expected, actual string) bool {
	normalize := func(text string) string {
		return strings.Trim(trailingSpacePattern.ReplaceAllString(text, ""), "\n") + "\n"
	}
	var pattern strings.Builder
	for line := range strings.Lines(normalize(expected)) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)?`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*"))
		}
	}
	return regexp.MustCompile(`(?s)^` + pattern.String() + `$`).MatchString(normalize(actual))
}

func TestMatchesOutput(t *testing.T) {
	for _, test := range []struct {
		expected, actual string
		isMatch          bool
	}{
		{"a\n...\nd", "a\nb\nc\nd\n", true},
		{"a\n...\nd", "a\nd", true},
		{"took ... s", "took 12 s  \n", true},
		{"a\n...\nd", "a\nb\ne", false},
		{"a.c", "abc", false},
		{"a", "a\nb", false},
		{"", "a", false},
	} {
		if isMatch := matchesOutput(test.expected, test.actual); isMatch != test.isMatch {
			t.Errorf("matchesOutput(%q, %q) = %v, expected %v", test.expected, test.actual, isMatch, test.isMatch)
		}
	}
}
