package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var (
	linkPattern      = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	headingPattern   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	nonAnchorPattern = regexp.MustCompile(`[^\pL\pN _-]`)
)

// readProse returns the text of page without its fenced blocks.
func readProse(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Error(err)
	}
	return fencedBlockPattern.ReplaceAllString(string(text), "")
}

func listAnchors(text string) (anchors []string) {
	for _, heading := range headingPattern.FindAllStringSubmatch(text, -1) {
		anchors = append(anchors, strings.ReplaceAll(nonAnchorPattern.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestDocsLinks(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, link := range linkPattern.FindAllStringSubmatch(readProse(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !slices.Contains(listAnchors(readProse(t, target)), link[2]) {
				t.Errorf("%s links to %s, expected an existing file and anchor", page, link[0][1:])
			}
		}
	}
}

func TestDocsNameEveryCommandAndFlag(t *testing.T) {
	page := readProse(t, "../../docs/commands.md")
	for _, cmd := range listCommands(newRootCommand(newTestApp(t, ""))) {
		names := []string{cmd.CommandPath()}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		for _, name := range names {
			if !regexp.MustCompile(name + "[ `]").MatchString(page) {
				t.Errorf("commands.md does not mention %s, expected it for %s", name, cmd.CommandPath())
			}
		}
	}
}
