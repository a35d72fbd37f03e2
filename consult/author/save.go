package author

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing/fstest"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A WriteError reports why a test or a base was not written. Subject is a name or a path.
type WriteError struct {
	Reason  catalog.Message
	Subject string
}

// Localize implements [i18n.LocalizedError].
func (e *WriteError) Localize(printer i18n.Printer) string {
	return printer.Sprintf(e.Reason, value.SanitizeLine(e.Subject))
}

func (e *WriteError) Error() string { return e.Localize(i18n.Printer{}) }

// CheckWritable returns a *WriteError if base is bundled, and so has no file to append a test
// to.
func CheckWritable(base *kb.Base) error {
	if base.SourceRoot.Directory == "" {
		return &WriteError{catalog.TestBundled, base.Name}
	}
	return nil
}

// SaveTest appends the finished session sess to the current content of its base's main file,
// as a test that expects each goal's present value. If name is empty, one is generated.
func SaveTest(ctx context.Context, sess *session.Session, name string) (*kb.Test, error) {
	if err := CheckWritable(sess.Base); err != nil {
		return nil, err
	}
	path := sess.Base.SourceRoot.FormatPath(sess.Base.SourceRoot.MainFile)
	outcome, err := sess.ComputeOutcome(ctx)
	if err != nil {
		return nil, err
	}
	if outcome.Status == session.NeedsAnswer || outcome.Status == session.Running {
		return nil, &WriteError{catalog.TestUnfinished, path}
	}
	before, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	currentBase, err := load.Open(path)
	switch {
	case err != nil:
		return nil, err
	case collectTestNames(currentBase)[name]:
		return nil, &WriteError{catalog.TestNameExists, name}
	case hasInlineTests(currentBase.Files[0]):
		return nil, &WriteError{catalog.TestCannotAppend, path}
	}
	var expect session.Object
	for _, goal := range outcome.Goals {
		expect.Add(goal.Fact.Name, buildExpectation(goal.Ref))
	}
	after := appendSection(before, formatTest(cmp.Or(name, collectTestNames(currentBase).reserveUnique("case")), sess, expect))
	sourceRoot := currentBase.SourceRoot
	sourceRoot.CacheDirectory = sess.Base.SourceRoot.CacheDirectory
	test, err := runLastTest(ctx, sourceRoot, after)
	if err != nil {
		return nil, err
	}
	err = atomicfile.Edit(ctx, path, before, after)
	if errors.Is(err, atomicfile.ErrChanged) {
		return nil, &WriteError{catalog.TestChanged, path}
	}
	return test, err
}

// hasInlineTests reports whether file has tests = {…}, an inline table that TOML does not
// allow to be extended.
func hasInlineTests(file *syntax.File) bool {
	root, _ := syntax.ParseTOML(file)
	tests := root.Get("tests")
	return tests != nil && strings.HasPrefix(strings.TrimLeft(file.Text[tests.KeySpan.To:], " \t"), "=")
}

// appendSection returns file followed by a blank line and text, using file's line endings.
func appendSection(file []byte, text string) []byte {
	text = "\n" + text
	if !bytes.HasSuffix(file, []byte("\n")) {
		text = "\n" + text
	}
	if bytes.Contains(file, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return slices.Concat(file, []byte(text))
}

// runLastTest loads the base with text as its main file, and returns its last test if that
// passes.
func runLastTest(ctx context.Context, sourceRoot kb.SourceRoot, text []byte) (*kb.Test, error) {
	program, err := LoadWithContent(sourceRoot, text)
	if err != nil {
		return nil, errors.Join(&WriteError{catalog.TestCannotAppend, sourceRoot.FormatPath(sourceRoot.MainFile)}, err)
	}
	test := program.Base.Tests[len(program.Base.Tests)-1]
	sess, failures, err := session.RunTest(ctx, program, test)
	if err != nil {
		return nil, err
	}
	if failures != nil || len(sess.ListStaleErrors()) > 0 {
		return nil, &WriteError{catalog.TestDiffers, sourceRoot.FormatPath(sourceRoot.MainFile)}
	}
	return test, nil
}

// LoadWithContent loads the base at sourceRoot with text in place of its main file.
func LoadWithContent(sourceRoot kb.SourceRoot, text []byte) (*infer.Program, error) {
	sourceRoot.FS = overlayFS{sourceRoot.FS, fstest.MapFS{sourceRoot.MainFile: {Data: text}}}
	return session.Load(sourceRoot)
}

// An overlayFS is a file system in which some files are replaced.
type overlayFS struct {
	fs.FS
	replacements fstest.MapFS
}

func (o overlayFS) Open(name string) (fs.File, error) {
	if o.replacements[name] != nil {
		return o.replacements.Open(name)
	}
	return o.FS.Open(name)
}
